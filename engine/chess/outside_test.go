package chess

import (
	"slices"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/internal/outside"
)

func variantNamed(t *testing.T, name string) Variant {
	t.Helper()
	for v := range ThreeCheck + 1 {
		if v.String() == name {
			return v
		}
	}
	t.Fatalf("there is no variant %q", name)
	return 0
}

func TestGeneratedGamesReplayWithTheirSAN(t *testing.T) {
	type row struct {
		Variant, Outcome, Reason string
		Start                    string `json:"start_fen"`
		Final                    string `json:"final_fen"`
		UCI, SAN                 []string
	}
	endings := map[string][]engine.Reason{
		"checkmate": {engine.Checkmate}, "stalemate": {engine.Stalemate}, "insufficient": {engine.DeadPosition},
		"variant": {
			engine.NoPieces, engine.Explosion, engine.HordeTaken, engine.HillReached,
			engine.RaceWon, engine.RaceTied, engine.ThirdCheck,
		},
		"maxplies": {""}, "halfmove100": {""}, "threefold": {""},
	}
	claims := map[string]engine.Reason{"halfmove100": engine.FiftyMoves, "threefold": engine.Threefold}
	winners := map[string]engine.Side{"1-0": engine.White, "0-1": engine.Black, "1/2-1/2": engine.Nobody}
	for _, r := range outside.JSON[row](t, "generated/games.jsonl") {
		g := start(t, variantNamed(t, r.Variant), r.Start)
		for i, move := range r.UCI {
			// The generator plays out a forced last capture, which is already a draw.
			if g.Outcome().Over() && (r.Reason != "insufficient" && r.Reason != "stalemate" || i < len(r.UCI)-2) {
				t.Errorf("%s %s is called %v, %d plies before its end by %s",
					r.Variant, g.FEN(), g.Outcome(), len(r.UCI)-i, r.Reason)
			}
			g = g.PlayOn()
			s, err := step(g, move)
			if read, _ := g.Parse(r.SAN[i]); err != nil || s.Label != r.SAN[i] ||
				play(t, g, string(read)).position != s.Next.(*Game).position {
				t.Fatalf("%s %s: %s is %q (%v), want %s", r.Variant, g.FEN(), move, s.Label, err, r.SAN[i])
			}
			g = s.Next.(*Game)
		}
		claim, claimable := claims[r.Reason]
		if got := g.Outcome(); g.FEN() != r.Final || !slices.Contains(endings[r.Reason], got.Reason) ||
			got.Over() && got.Winner != winners[r.Outcome] || claimable && !slices.Contains(g.Claims(), claim) {
			t.Errorf("%s ends in %s by %v, want %s by %s", r.Variant, g.FEN(), got, r.Final, r.Reason)
		}
	}
}

func TestPositionsThatBrokeOtherPrograms(t *testing.T) {
	type row struct {
		Why, Game, Position string
		Actions             []string
		Want                struct {
			Refused          bool
			Position, Winner string
			Legal            int `json:"legal_count"`
			Claims           []engine.Reason
			CannotWin        []string `json:"cannot_win"`
		}
	}
	for _, r := range outside.JSON[row](t, "reported.jsonl") {
		g := start(t, variantNamed(t, r.Game), r.Position)
		if last := len(r.Actions) - 1; r.Want.Refused {
			if _, err := step(play(t, g, strings.Join(r.Actions[:last], " ")), r.Actions[last]); err == nil {
				t.Errorf("%s: it is allowed", r.Why)
			}
			continue
		}
		g = play(t, g, strings.Join(r.Actions, " "))
		if g.FEN() != r.Want.Position || len(g.Moves()) != r.Want.Legal || !slices.Equal(g.Claims(), r.Want.Claims) ||
			g.Outcome().Over() && g.Outcome().Winner.String() != r.Want.Winner {
			t.Errorf("%s: %s with %d moves, claims %v and outcome %v",
				r.Why, g.FEN(), len(g.Moves()), g.Claims(), g.Outcome())
		}
		for side := range engine.Nobody {
			if !g.Outcome().Over() && g.CannotWin(side) != slices.Contains(r.Want.CannotWin, side.String()) {
				t.Errorf("%s: %v cannot win: %v", r.Why, side, g.CannotWin(side))
			}
		}
	}
}

func TestAFlagThatFellUnfairlyElsewhereIsADrawHere(t *testing.T) {
	for _, line := range outside.Lines(t, "endings/cha-unfair-sample.txt") {
		g := start(t, Standard, line[:strings.LastIndexByte(line, ' ')])
		if got := g.OutOfTime(g.Mover()); got != engine.Draw(engine.TimeoutDraw) {
			t.Errorf("%s: %v", line, got)
		}
	}
}
