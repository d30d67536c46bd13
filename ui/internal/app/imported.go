package app

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/pgn"
	"rookery/lockstep"
	"rookery/ui/internal/sandbox"
)

// Unsigned is the standing of a game that came as PGN.
const Unsigned lockstep.Standing = "imported"

// asRecorded is the reason for a result that only a file gives.
const asRecorded engine.Reason = "recorded"

// An Imported is a game that came as PGN. Nobody has signed it, so it counts for no rating.
type Imported struct {
	*pgn.Game
	ID lockstep.MatchID // the hash of its clean text, with the tags in the order in which they are stored
}

// Imported gives the games that came as PGN, the latest file first. It holds only one at a time.
func (l *Library) Imported() iter.Seq2[Imported, error] {
	return func(yield func(Imported, error) bool) {
		entries, err := os.ReadDir(l.imports)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			yield(Imported{}, err)
			return
		}
		for _, entry := range slices.Backward(entries) {
			if filepath.Ext(entry.Name()) == ".pgn" && !eachImported(filepath.Join(l.imports, entry.Name()), yield) {
				return
			}
		}
	}
}

func eachImported(path string, yield func(Imported, error) bool) bool {
	file, err := os.Open(path)
	if err != nil {
		return yield(Imported{}, err)
	}
	defer file.Close()
	var text []byte
	for g, err := range (PGNReader{}).Games(path, file) {
		var game Imported
		if err == nil {
			text = g.AppendUnsorted(text[:0])
			game = Imported{g, sha256.Sum256(text)}
		} else {
			err = fmt.Errorf("%w; mend that file, or delete it and import its games again", err)
		}
		if !yield(game, err) {
			return false
		}
	}
	return true
}

// FindImported looks a game up by its id, or by as much of the id's start as tells it apart.
func (l *Library) FindImported(prefix string) (found Imported, _ error) {
	start := strings.ToLower(strings.TrimSpace(prefix))
	for g, err := range l.Imported() {
		switch {
		case err != nil || start == "" || !strings.HasPrefix(g.ID.String(), start):
		case found.Game != nil && found.ID != g.ID:
			return found, fmt.Errorf("several imported games begin with %q: give more of the id", prefix)
		default:
			found = g
		}
	}
	if found.Game == nil {
		return found, fmt.Errorf("%w %.70q", ErrNoMatch, prefix)
	}
	return found, nil
}

// Name is a side's player.
func (g Imported) Name(side engine.Side) string {
	return cmp.Or(lockstep.PlainText(g.Tag(side.Title()), lockstep.MaxName), "?")
}

// Title names the players, White first.
func (g Imported) Title() string { return g.Name(engine.White) + " – " + g.Name(engine.Black) }

// Occasion gives the game, and what the file knows of the event and the date.
func (g Imported) Occasion() string {
	words := []string{GameTitle(g.Rules())}
	for _, name := range []string{"Event", "Date"} {
		if known := strings.TrimRight(g.Tag(name), "?."); known != "" {
			words = append(words, known)
		}
	}
	return lockstep.PlainText(strings.Join(words, " · "), 120)
}

// Outcome is the file's result.
func (g Imported) Outcome() engine.Outcome {
	return map[pgn.Result]engine.Outcome{
		pgn.WhiteWins: engine.Win(engine.White, asRecorded), pgn.BlackWins: engine.Win(engine.Black, asRecorded), pgn.Drawn: engine.Draw(asRecorded),
	}[g.Result]
}

// View shows the main line as a finished match is shown.
func (g Imported) View() (lockstep.View, error) {
	v := lockstep.View{ID: g.ID, Result: lockstep.Result{Standing: Unsigned, Outcome: g.Outcome()}}
	v.Terms.Conditions.Game = g.Rules()
	start, err := g.Recount()
	if err != nil {
		return v, err
	}
	ply := &lockstep.Ply{Step: engine.Step{Next: start}}
	for _, action := range g.Actions() {
		if ply, err = sandbox.Branch(ply, action); err != nil {
			return v, err
		}
	}
	if played := ply.Step.Next.Outcome(); played.Over() && pgn.ResultOf(played) == g.Result {
		v.Result.Outcome = played
	}
	for side := range engine.Nobody {
		v.Players[side].Name = g.Name(side)
	}
	v.Lanes = []lockstep.LaneView{{Ply: ply, Running: engine.Nobody}}
	return v, nil
}
