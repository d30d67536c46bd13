package term

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/home"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/study"
)

// eachRelease gives what a release stored, and a copy of its home. Those folders are never changed; a release with a
// new format adds one.
func eachRelease(t *testing.T, test func(t *testing.T, release, home string)) {
	t.Helper()
	homes, _ := filepath.Glob("testdata/released/*/home")
	if len(homes) == 0 {
		t.Fatal("no release is stored")
	}
	for _, stored := range homes {
		t.Run(filepath.Base(filepath.Dir(stored)), func(t *testing.T) {
			home := t.TempDir()
			if err := os.CopyFS(home, os.DirFS(stored)); err != nil {
				t.Fatal(err)
			}
			test(t, filepath.Dir(stored), home)
		})
	}
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// lacks names the first part of a JSON value that another does not have. More fields, and more at the end of a list,
// are no break. Nor are the fields that are named as changed.
func lacks(got, want json.RawMessage, changed ...string) string {
	var gotFields, wantFields map[string]json.RawMessage
	var gotList, wantList []json.RawMessage
	switch {
	case json.Unmarshal(want, &wantFields) == nil && wantFields != nil && json.Unmarshal(got, &gotFields) == nil:
		for name, value := range wantFields {
			if missing := lacks(gotFields[name], value, changed...); missing != "" && !slices.Contains(changed, name) {
				return "." + name + missing
			}
		}
	case json.Unmarshal(want, &wantList) == nil && wantList != nil && json.Unmarshal(got, &gotList) == nil &&
		gotList != nil && len(gotList) >= len(wantList):
		for i, value := range wantList {
			if missing := lacks(gotList[i], value, changed...); missing != "" {
				return fmt.Sprintf("[%d]%s", i, missing)
			}
		}
	case bytes.HasPrefix(want, []byte(`"[Event `)):
		if got, want := pgnParts(got), pgnParts(want); !slices.Equal(got, want) {
			return fmt.Sprintf(" is %q, not %q", got, want)
		}
	case !bytes.Equal(got, want):
		return fmt.Sprintf(" is %s, not %s", got, want)
	}
	return ""
}

// pgnParts leaves out the two things that the changelog says of written PGN: Termination, and the extra tags' order.
func pgnParts(value json.RawMessage) (parts []string) {
	var text string
	_ = json.Unmarshal(value, &text) // any other value has no parts
	const roster = 7
	for block := range strings.SplitSeq(text, "\n\n") {
		lines := strings.Split(block, "\n")
		if strings.HasPrefix(block, "[Event ") && len(lines) > roster {
			lines = slices.DeleteFunc(lines, func(tag string) bool { return strings.HasPrefix(tag, "[Termination ") })
			slices.Sort(lines[roster:])
		}
		parts = append(parts, lines...)
	}
	return parts
}

func TestLacksAllowsOnlyAdditions(t *testing.T) {
	const want = `{"a":[1,{"b":null}]}`
	for got, breaks := range map[string]bool{
		`{"z":0,"a":[1,{"b":null,"c":2},3]}`: false, `{"a":[1,{}]}`: true, `{"a":[1]}`: true,
		`{"a":["1",{"b":null}]}`: true, `{"a":null}`: true, `[]`: true,
	} {
		if missing := lacks([]byte(got), []byte(want)); (missing != "") != breaks {
			t.Errorf("%s: %q", got, missing)
		}
	}
}

// newRules holds the fields that the changelog says differ under a game's second version.
var newRules = map[string][]string{
	"state flick setup:fortress setup:phalanx": {"hash", "position", "pieces"},
	"state hunt --option layout=7":             {"hash", "position"},
	"layouts siege":                            {"hash", "tanks"},
}

func TestAReleasedHomeOpensWholeAndItsCommandsAnswerAsTheyDid(t *testing.T) {
	eachRelease(t, func(t *testing.T, release, home string) {
		t.Helper()
		for line := range bytes.Lines(read(t, release, "answers.jsonl")) {
			var want struct {
				Args   []string
				Input  string
				Status int
				Lines  json.RawMessage
			}
			if err := json.Unmarshal(line, &want); err != nil {
				t.Fatal(err)
			}
			var out, errOut strings.Builder
			status := Main(append(want.Args, "--json", "--home", home), strings.NewReader(want.Input), &out, &errOut)
			got := "[" + strings.ReplaceAll(strings.TrimSpace(out.String()), "\n", ",") + "]"
			var changed []string
			if filepath.Base(release) == "0.1.0" {
				want.Lines = bytes.ReplaceAll(want.Lines, []byte("Classic five"), []byte("Classic 5D"))
				changed = newRules[strings.Join(want.Args, " ")]
			}
			missing := lacks([]byte(got), want.Lines, changed...)
			if missing != "" || status != want.Status {
				t.Errorf("%v: status %d, line %.500s\n%s", want.Args, status, missing, errOut.String())
			}
		}
	})
}

func TestReleasedSettingsLoseNothingWhenTheyAreStoredAgain(t *testing.T) {
	eachRelease(t, func(t *testing.T, release, dir string) {
		t.Helper()
		h, err := home.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		defer h.Close()
		if err := h.Settings.Change(func(s *home.Settings) { s.Solve("standard", "Castling") }); err != nil ||
			h.Settings.Problem != nil {
			t.Fatal(err, h.Settings.Problem)
		}
		now := read(t, dir, "settings.json")
		if missing := lacks(now, read(t, release, "home", "settings.json")); missing != "" ||
			!bytes.Contains(now, []byte("Castling")) {
			t.Errorf("%s\n%s", missing, now)
		}
	})
}

func TestAReleasedAnalysisLosesNothingWhenItIsStoredAgain(t *testing.T) {
	var stored int
	eachRelease(t, func(t *testing.T, release, dir string) {
		t.Helper()
		start, err := study.Position(games.All()[0], engine.Setup{})
		rig.Check(t, err)
		matches := rig.OpenHome(t, dir).Library
		paths, _ := fs.Glob(os.DirFS(dir), "studies/*.json")
		for _, path := range paths {
			subject := start
			if summary, err := matches.Find(strings.TrimSuffix(filepath.Base(path), ".json")); err == nil {
				record, _, err := matches.Record(summary.ID)
				rig.Check(t, err)
				subject.View = record.View()
			}
			file, err := study.Open(dir, subject)
			rig.Check(t, errors.Join(err, os.Remove(filepath.Join(dir, path))))
			file.Unsaved()
			rig.Check(t, file.Changes()())
			if missing := lacks(read(t, dir, path), read(t, release, "home", path)); missing != "" {
				t.Errorf("%s: %s", path, missing)
			}
			stored++
		}
	})
	if stored == 0 {
		t.Error("no release has stored one")
	}
}

func TestAReleasedRecordOfEveryGameVerifiesAndIsWhatItsHomeExports(t *testing.T) {
	verified := map[string]bool{}
	eachRelease(t, func(t *testing.T, release, home string) {
		t.Helper()
		records, _ := fs.Glob(os.DirFS(release), "records/*.record")
		for _, path := range records {
			var out, exported bytes.Buffer
			var verdict struct{ Match, Standing string }
			if Main([]string{"verify", "--json", filepath.Join(release, path)}, nil, &out, &out) != exitOK ||
				json.Unmarshal(out.Bytes(), &verdict) != nil || verdict.Standing != "proved" {
				t.Fatalf("%s: %s", path, &out)
			}
			Main([]string{"export", verdict.Match, "--home", home}, nil, &exported, io.Discard)
			if !bytes.Equal(exported.Bytes(), read(t, release, path)) {
				t.Errorf("%s is not what the home exports", path)
			}
			verified[strings.TrimSuffix(filepath.Base(path), ".record")] = true
		}
	})
	for _, game := range games.All() {
		if !verified[game.Name] {
			t.Errorf("%s has no stored record", game.Name)
		}
	}
}
