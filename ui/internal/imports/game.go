// Package imports brings PGN and exported records into a library, and reads the games that came as PGN.
// It needs no identity, and works beside a running program.
package imports

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/engine/pgn"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/library"
	"rookery/ui/internal/sandbox"
)

// A Game is one that came as PGN. Nobody has signed it, so it counts for no rating.
type Game struct {
	*pgn.Game
	ID lockstep.MatchID // the hash of its clean text, with the tags in the order in which they are stored
}

func folderOf(l *library.Library) string { return filepath.Join(l.Dir, "imports") }

// All gives the games that came as PGN, the latest file first. It holds only one at a time.
func All(l *library.Library) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		entries, err := os.ReadDir(folderOf(l))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			yield(Game{}, err)
			return
		}
		for _, entry := range slices.Backward(entries) {
			if filepath.Ext(entry.Name()) == ".pgn" && !eachIn(filepath.Join(folderOf(l), entry.Name()), yield) {
				return
			}
		}
	}
}

func eachIn(path string, yield func(Game, error) bool) bool {
	file, err := os.Open(path)
	if err != nil {
		return yield(Game{}, err)
	}
	defer file.Close()
	var text []byte
	for g, err := range (Reader{}).Games(path, file) {
		var game Game
		if err == nil {
			text = g.AppendUnsorted(text[:0])
			game = Game{g, sha256.Sum256(text)}
		} else {
			err = message.Errorf("%w; mend that file, or delete it and import its games again", err)
		}
		if !yield(game, err) {
			return false
		}
	}
	return true
}

// Find looks a game up by its id, or by as much of the id's start as tells it apart.
func Find(l *library.Library, prefix string) (found Game, _ error) {
	start := strings.ToLower(strings.TrimSpace(prefix))
	for g, err := range All(l) {
		switch {
		case err != nil || start == "" || !strings.HasPrefix(g.ID.String(), start):
		case found.Game != nil && found.ID != g.ID:
			return found, message.Errorf("several imported games begin with %q: give more of the id", prefix)
		default:
			found = g
		}
	}
	if found.Game == nil {
		return found, message.Errorf("%w %.70q", library.ErrNoMatch, prefix)
	}
	return found, nil
}

// Name is a side's player.
func (g Game) Name(side engine.Side) string {
	return cmp.Or(lockstep.PlainText(g.Tag(side.Title()), lockstep.MaxName), "?")
}

// Title names the players, White first.
func (g Game) Title() string { return describe.Versus(g.Name(engine.White), g.Name(engine.Black)) }

// Occasion gives the game, and what the file knows of the event and the date.
func (g Game) Occasion() string {
	facts := []string{describe.Game(g.Rules())}
	for _, name := range []string{"Event", "Date"} {
		if known := strings.TrimRight(g.Tag(name), "?."); known != "" {
			facts = append(facts, known)
		}
	}
	return lockstep.PlainText(describe.List(facts...), 120)
}

// Outcome is the file's result.
func (g Game) Outcome() engine.Outcome {
	return map[pgn.Result]engine.Outcome{
		pgn.WhiteWins: engine.Win(engine.White, describe.AsRecorded),
		pgn.BlackWins: engine.Win(engine.Black, describe.AsRecorded), pgn.Drawn: engine.Draw(describe.AsRecorded),
	}[g.Result]
}

// View shows the main line as a finished match is shown.
func (g Game) View() (lockstep.View, error) {
	v := lockstep.View{ID: g.ID, Result: lockstep.Result{Standing: describe.Unsigned, Outcome: g.Outcome()}}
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
