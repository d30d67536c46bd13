package games_test

import (
	"crypto/sha256"
	"embed"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/ladders"
)

// These are the tests that make test-cross runs on every processor. The files are embedded, so they need no file system.

var update = flag.Bool("update", false, "write the records of a new rules version, and the computer's hashes")

//go:embed testdata
var testdata embed.FS

// A record is a seeded game, with a digest of the state hash after each of its actions.
type record struct {
	Options engine.Options `json:"options,omitempty"`
	Seed    uint8          `json:"seed"`
	Level   engine.Level   `json:"level"`
	Limit   int            `json:"limit,omitempty"` // actions in each lane; 0 plays to the end
	Actions string         `json:"actions"`
	Digest  string         `json:"digest"`
}

// isLarge marks the games of which the emulated processors are too slow to play six whole ones for each option.
func isLarge(e games.Entry) bool { return len(e.Options) > 1 }

// trials covers each word of each option, at random and with a search.
func trials(e games.Entry) (all []record) {
	settings := []engine.Options{nil}
	for _, o := range e.Options {
		for _, word := range o.Words {
			if word != o.Default {
				settings = append(settings, engine.Options{o.Name: word})
			}
		}
		if o.Max > o.Min && o.Words == nil {
			settings = append(settings, engine.Options{o.Name: strconv.Itoa(o.Max)})
		}
	}
	for i, options := range settings {
		levels := []engine.Level{0, 0, 0, 1, 1, 2}
		if isLarge(e) && i > 0 {
			levels = []engine.Level{engine.Level(i % 2)}
		}
		for _, level := range levels {
			r := record{Options: options, Seed: uint8(len(all)), Level: level}
			if isLarge(e) && (level == 0 || i > 0) {
				r.Limit = 120 / max(1, len(e.Lanes))
			}
			all = append(all, r)
		}
	}
	return all
}

// playOut plays every lane to its end, and gives the record with its actions and digest filled in.
func playOut(t *testing.T, rules engine.Rules, r record, choose func(engine.Game, engine.Brief) engine.Action) record {
	t.Helper()
	lanes, err := rules.Start(engine.Setup{Options: r.Options, Seed: sha256.Sum256([]byte{r.Seed})})
	if err != nil {
		t.Fatal(err)
	}
	var actions []string
	digest, random := sha256.New(), rand.NewPCG(uint64(r.Seed), 0)
	for _, g := range lanes {
		for last := len(actions) + r.Limit; g.Turn() != engine.TurnOver && (r.Limit == 0 || len(actions) < last); {
			var step engine.Step
			if side := g.Turn().First(); side == engine.Nobody {
				step, err = g.Resolve(engine.Seed(digest.Sum(nil)))
			} else {
				action := choose(g, engine.Brief{Side: side, Level: r.Level, Seed: random.Uint64()})
				actions = append(actions, string(action))
				step, err = g.Apply(side, action)
			}
			if err != nil {
				t.Fatalf("seed %d, action %d: %v", r.Seed, len(actions), err)
			}
			g = step.Next
			_, _ = fmt.Fprint(digest, engine.StateHash(g), int64(step.Pause), g.Outcome())
		}
	}
	r.Actions, r.Digest = strings.Join(actions, " "), fmt.Sprintf("%x", digest.Sum(nil))
	return r
}

func selfPlay(t *testing.T, e games.Entry, briefly bool) (records []record) {
	t.Helper()
	for _, r := range trials(e) {
		if briefly {
			r.Limit = 30 / max(1, len(e.Lanes))
		}
		records = append(records, playOut(t, e.Rules(), r, e.Choose))
	}
	return records
}

func save[T any](t *testing.T, path string, value T) {
	t.Helper()
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	encoder := json.NewEncoder(file)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(value); err != nil {
		t.Fatal(err)
	}
}

func load[T any](t *testing.T, path string) (value T) {
	t.Helper()
	data, err := testdata.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		t.Fatalf("%v; go test -update writes it", err)
	}
	return value
}

// If this fails, stored matches no longer verify. So -update never rewrites a version's records.
func TestPinnedRecordsOfEveryRulesVersionReplay(t *testing.T) {
	for _, e := range games.All() {
		for version := engine.RulesVersion(1); version <= e.Version(); version++ {
			path := fmt.Sprintf("testdata/%s-%d.json", e.Name, version)
			if _, err := testdata.ReadFile(path); err != nil && *update && version == e.Version() {
				save(t, path, selfPlay(t, e, false))
				continue
			}
			rules, _ := games.Lookup(e.Name, version)
			for _, want := range load[[]record](t, path) {
				left := strings.Fields(want.Actions)
				got := playOut(t, rules, want, func(engine.Game, engine.Brief) (next engine.Action) {
					if len(left) > 0 {
						next, left = engine.Action(left[0]), left[1:]
					}
					return next
				})
				if got.Digest != want.Digest {
					t.Errorf("%s, seed %d: the digest is %s", path, want.Seed, got.Digest)
				}
			}
		}
	}
}

// A layout's number must mean the same start in every release.
func TestPinnedLayoutsStayTheSame(t *testing.T) {
	const path = "testdata/layouts.json"
	got := map[string]string{}
	for _, e := range games.All() {
		for version := engine.RulesVersion(1); version <= e.Version() && e.Audit != nil; version++ {
			rules, _ := games.Lookup(e.Name, version)
			digest := sha256.New()
			for layout := range ladders.Layouts {
				for _, guns := range []string{"100", "75", "50", "25", "0"} {
					lanes, err := rules.Start(engine.Setup{Options: engine.Options{
						"layout": strconv.Itoa(layout + 1), "guns": guns,
					}})
					if err != nil {
						t.Fatal(err)
					}
					for _, g := range lanes {
						digest.Write(g.AppendState(nil))
					}
				}
			}
			got[fmt.Sprintf("%s-%d", e.Name, version)] = fmt.Sprintf("%x", digest.Sum(nil))
		}
	}
	want := load[map[string]string](t, path)
	if *update {
		maps.Copy(got, want)
		save(t, path, got)
	} else if !maps.Equal(got, want) {
		t.Errorf("the layouts' hashes are %v", got)
	}
}

// The computer may change from one release to the next, but not from one processor to another.
func TestPinnedComputerPlaysTheSameGames(t *testing.T) {
	const path = "testdata/computer.json"
	got := map[string]string{}
	for _, e := range games.All() {
		got[e.Name] = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, selfPlay(t, e, isLarge(e)))))
	}
	if *update {
		save(t, path, got)
		return
	}
	want := load[map[string]string](t, path)
	for name, hash := range got {
		if hash != want[name] {
			t.Errorf("%s: the games' hash is %s", name, hash)
		}
	}
}
