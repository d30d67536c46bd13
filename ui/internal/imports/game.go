// Package imports brings PGN and exported records into a library, and reads the games that came as PGN.
// It needs no identity, and works beside a running program.
package imports

import (
	"cmp"
	"strings"

	"rookery/engine"
	"rookery/engine/pgn"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/sandbox"
)

// A Game is one that came as PGN. Nobody has signed it, so it counts for no rating.
type Game struct {
	*pgn.Game
	ID lockstep.MatchID // the hash of its clean text, with the tags in the order in which they are stored
}

// A Heading is what a list says of a game. The texts are those of its tags.
type Heading struct {
	_                        struct{} `cbor:",toarray"`
	Players                  [2]string
	Event, Date, TimeControl string
	Rules                    string
	Result                   pgn.Result
	Plies                    int
}

// Heading may share memory with much of the game's file.
func (g Game) Heading() Heading {
	// A tag that is missing is as it would be written.
	return Heading{
		Players: [2]string{cmp.Or(g.Tag("White"), "?"), cmp.Or(g.Tag("Black"), "?")},
		Event:   cmp.Or(g.Tag("Event"), "?"), Date: cmp.Or(g.Tag("Date"), "????.??.??"),
		TimeControl: g.Tag("TimeControl"), Rules: g.Rules(), Result: g.Result, Plies: g.Plies(),
	}
}

// Name is a side's player.
func (h Heading) Name(side engine.Side) string {
	return cmp.Or(lockstep.PlainText(h.Players[side], lockstep.MaxName), "?")
}

// Title names the players, White first.
func (h Heading) Title() string { return describe.Versus(h.Name(engine.White), h.Name(engine.Black)) }

// Occasion gives the game, and what the file knows of the event and the date.
func (h Heading) Occasion() string {
	facts := []string{describe.Game(h.Rules)}
	for _, tag := range []string{h.Event, h.Date} {
		if known := strings.TrimRight(tag, "?."); known != "" {
			facts = append(facts, known)
		}
	}
	return lockstep.PlainText(describe.List(facts...), 120)
}

// Outcome is the file's result.
func (h Heading) Outcome() engine.Outcome {
	switch h.Result {
	case pgn.WhiteWins:
		return engine.Win(engine.White, describe.AsRecorded)
	case pgn.BlackWins:
		return engine.Win(engine.Black, describe.AsRecorded)
	case pgn.Drawn:
		return engine.Draw(describe.AsRecorded)
	}
	return engine.Outcome{}
}

// Name is its heading's.
func (g Game) Name(side engine.Side) string { return g.Heading().Name(side) }

// Title is its heading's.
func (g Game) Title() string { return g.Heading().Title() }

// Occasion is its heading's.
func (g Game) Occasion() string { return g.Heading().Occasion() }

// Outcome is its heading's.
func (g Game) Outcome() engine.Outcome { return g.Heading().Outcome() }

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
