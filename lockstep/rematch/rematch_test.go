package rematch

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
)

// Each line of a script is a player and what it does, or a wait. Stances arrive at once.
func TestScripts(t *testing.T) {
	for script, want := range map[string]string{
		"":                                   "wait | choose",
		"winner proposes":                    "offered | proposed",
		"winner proposes; loser accepts":     "seating | proposed",
		"loser passes; winner passes":        "choose | wait",
		"winner proposes; loser passes":      "offered | proposed",
		"wait 100s; loser passes; wait 100s": "wait | choose",
		"winner leaves":                      "closed: your opponent has left | closed: you have left",
		"wait 106s":                          "closed: the time for a rematch has run out | closed: the time for a rematch has run out",
		// A seat that is in play is closed only by its outcome.
		"winner proposes; loser accepts; winner leaves; winner seated; loser seated": "agreed | agreed",
	} {
		if got := play(script); got != want {
			t.Errorf("%s: %s", script, got)
		}
	}
}

func play(script string) string {
	players := [2]lockstep.Player{{Key: lockstep.Key{1}, Name: "Loser"}, {Key: lockstep.Key{2}, Name: "Winner"}}
	v := lockstep.View{
		Terms:   lockstep.Terms{Players: players, Conditions: lockstep.Conditions{Game: "standard", Version: 1}},
		Players: players, Linked: true,
		Result: lockstep.Result{Standing: lockstep.Proved, Outcome: engine.Win(engine.Black, engine.Checkmate)},
	}
	now := time.Unix(1e9, 0)
	loser := Begin(games.Lookup, v, players[0].Key, StepLasts, now)
	winner := Begin(games.Lookup, v, players[1].Key, StepLasts, now)
	for line := range strings.SplitSeq(script, "; ") {
		who, what, _ := strings.Cut(line, " ")
		// A step that is refused shows in the states.
		switch talk := map[string]*Talk{"loser": loser, "winner": winner}[who]; what {
		case "proposes":
			talk.Propose(Proposal{Conditions: v.Swapped(players[1].Key)}, now)
		case "accepts":
			_, _ = talk.Accept(now)
		case "passes":
			_ = talk.Pass(now)
		case "leaves":
			talk.Leave(now)
		case "seated":
			talk.Seated(lockstep.MatchID{1}, nil, now)
		default:
			span, _ := time.ParseDuration(what)
			now = now.Add(span)
		}
		loser.Tick(now)
		winner.Tick(now)
		loser.Hear(winner.Stance(), now)
		winner.Hear(loser.Stance(), now)
	}
	show := func(s State) string { return strings.TrimSuffix(fmt.Sprint(s.Step, ": ", s.Why), ": <nil>") }
	return show(loser.State()) + " | " + show(winner.State())
}
