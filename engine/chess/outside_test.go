package chess

import (
	"slices"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/internal/outside"
)

var rulesByName = map[string]Rules{"standard": Standard(), "chess960": Chess960()}

func TestGeneratedGamesReplayWithTheirSAN(t *testing.T) {
	type row struct {
		Variant, Reason string
		Start           string `json:"start_fen"`
		Final           string `json:"final_fen"`
		UCI, SAN        []string
	}
	endings := map[string]engine.Reason{"checkmate": engine.Checkmate, "stalemate": engine.Stalemate, "insufficient": engine.DeadPosition}
	played := 0
	for _, r := range outside.JSON[row](t, "generated/games.jsonl") {
		rules, ok := rulesByName[r.Variant]
		if !ok {
			continue
		}
		g := start(t, rules, r.Start)
		for i, move := range r.UCI {
			s, err := step(g, move)
			if err != nil || s.Label != r.SAN[i] {
				t.Fatalf("%s: %s is %q (%v), want %s", g.FEN(), move, s.Label, err, r.SAN[i])
			}
			g = s.Next.(*Game)
		}
		if played++; g.FEN() != r.Final || g.Outcome().Reason != endings[r.Reason] {
			t.Errorf("ends in %s by %q, want %s by %s", g.FEN(), g.Outcome().Reason, r.Final, r.Reason)
		}
	}
	if played != 80 {
		t.Errorf("played %d games, want 80", played)
	}
}

func TestPositionsThatBrokeOtherPrograms(t *testing.T) {
	type row struct {
		Why, Game, Position string
		Actions             []string
		Want                struct {
			Refused  bool
			Position string
			Legal    int `json:"legal_count"`
			Claims   []engine.Reason
		}
	}
	for _, r := range outside.JSON[row](t, "reported.jsonl") {
		if r.Game != "standard" {
			continue
		}
		last := len(r.Actions) - 1
		s, err := step(play(t, start(t, Standard(), r.Position), strings.Join(r.Actions[:last], " ")), r.Actions[last])
		if (err != nil) != r.Want.Refused {
			t.Errorf("%s: %v", r.Why, err)
		}
		if g, ok := s.Next.(*Game); ok &&
			(g.FEN() != r.Want.Position || len(g.Moves()) != r.Want.Legal || !slices.Equal(g.Claims(), r.Want.Claims)) {
			t.Errorf("%s: %s with %d moves and claims %v", r.Why, g.FEN(), len(g.Moves()), g.Claims())
		}
	}
}

func TestCannotWinIsNeverSaidOfASideThatCan(t *testing.T) {
	for _, line := range outside.Lines(t, "endings/cha-test-vector.txt") {
		g := start(t, Standard(), line[3:])
		for side := range engine.Nobody {
			if line[side] != '-' && g.CannotWin(side) {
				t.Errorf("%v can win %s", side, g.FEN())
			}
		}
	}
}
