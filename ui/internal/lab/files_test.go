//go:build lab

package lab

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestTheBuiltProgramReadsEachSampleFile(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob(filepath.Join(checkout, "engine/pgn/testdata/*.pgn"))
	if len(paths) == 0 {
		t.Fatal("there are no samples")
	}
	for _, path := range paths {
		var got, want struct {
			Actions []string
			Result  string
			Tags    map[string]string
		}
		values, err := os.ReadFile(strings.TrimSuffix(path, ".pgn") + ".want.json")
		check(t, err)
		check(t, json.Unmarshal(values, &want))
		out := command(t, built("rookery-cli"), "pgn", path, "--encoding", "windows-1251", "--json", "--home", t.TempDir())
		_, game, _ := strings.Cut(out, `{"game"`)
		check(t, json.NewDecoder(strings.NewReader(`{"game"`+game)).Decode(&got))
		if !slices.Equal(got.Actions, want.Actions) || got.Result != want.Result {
			t.Errorf("%s: %s", path, out)
		}
		for name, value := range want.Tags {
			if got.Tags[name] != value {
				t.Errorf("%s: %s is %q", path, name, got.Tags[name])
			}
		}
	}
}

func TestTheBuiltProgramReadsFilesAndPositionsAsPeopleWriteThem(t *testing.T) {
	t.Parallel()
	file := func(text string) string {
		path := filepath.Join(t.TempDir(), "game.pgn")
		check(t, os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	const rooks = "r3k2r/8/8/8/8/8/8/"
	for want, args := range map[string][]string{
		"cut off":                    {"pgn", file("[Result \"1-0\"]\n\n1. e4 e5 2. Nf3 Nc6 3.")},
		"2. Nf3 Nc6":                 {"pgn", file("1. e4 e5 2. Pf3 Pc6 *")},
		"--encoding":                 {"pgn", file("[White \"\xc8\xe2\xe0\xed\"]\n\n1. e4 *")},
		rooks + "R3K2R w KQkq - 0 1": {"state", "chess", "--position", rooks + `R3K2R w KQkq - bm O-O; id "one";`},
		rooks + "R5KR w kq - 0 1":    {"state", "standard", "--position", rooks + "R5KR w KQkq - 0 1"},
		rooks + "R3K2R[Qn] w":        {"state", "Crazyhouse", "--position", rooks + "R3K2R w KQkq - 0 1 [Qn]"},
	} {
		if out := command(t, built("rookery-cli"), append(args, "--home", t.TempDir())...); !strings.Contains(out, want) {
			t.Errorf("%v lacks %q:\n%s", args, want, out)
		}
	}
}
