package match

import (
	"strings"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/openings"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/match/frame"
)

func (s *Screen) showResult() {
	result, own := s.View.Result, s.Seat().Own()
	var headline string
	score := describe.Figures(tourney.ScoreOf(result.Outcome))
	switch winner := result.Outcome.Winner; {
	case !result.Scores():
		s.Frame.Result.Show(frame.Middle, describe.Outcome(result.Outcome), describe.Standing(result), "")
		return
	case winner == engine.Nobody:
		headline = words.Say("Draw")
	case own == engine.Nobody:
		headline, score = score, "" // the reason names the winner
	case own == winner:
		headline = words.Say("You won")
	default:
		headline = words.Say("You lost")
	}
	// The end is mostly in the loser's half, so that stays in sight.
	place := map[engine.Side]frame.Place{s.Bottom(): frame.Near, s.Bottom().Other(): frame.Far, engine.Nobody: frame.Middle}
	s.Frame.Result.Show(place[result.Outcome.Winner], headline, describe.Result(result), score)
}

// lastAction is told in words. In the chess games it is only named, and only if the moves are out of sight.
// The opening follows it.
func (s *Screen) lastAction(movesHidden bool) string {
	if s.Shown == nil || field.InSuspense(s.Field) {
		return ""
	}
	switch last := sandbox.ActionOf(s.Shown); {
	case last.Previous == nil || last.Side == engine.Nobody:
		return ""
	case s.Game.Family != games.Chess:
		return field.Told(s.Shown, s.Home.Settings.Get())
	case !movesHidden:
		return s.Opening().Name
	case last.Side == s.Seat().Own():
		return strings.TrimSpace(words.Say("You played %s.", last.Step.Label) + " " + s.Opening().Name)
	default:
		return strings.TrimSpace(words.Say("%s played %s.", describe.Side(last.Side), last.Step.Label) + " " + s.Opening().Name)
	}
}

// Opening is the name of the line up to the ply in sight.
func (s *Screen) Opening() openings.Opening {
	var states []engine.Game
	for _, ply := range s.Line[:min(s.Index()+1, openings.Reach)] {
		states = append(states, ply.Step.Next)
	}
	return openings.Name(s.Game, states)
}
