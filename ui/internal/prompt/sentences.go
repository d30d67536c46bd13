package prompt

import (
	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
)

func (s Situation) turnWords() string {
	switch turn := s.head().Ply.Step.Next.Turn(); {
	case s.head().Outcome.Over():
		return describe.OnBoard(s.Game, s.Lane, describe.Outcome(s.head().Outcome))
	case turn == engine.TurnChance:
		return words.Say("Drawing the mystery laser")
	case turn == engine.TurnBoth && s.Side == engine.Nobody:
		return words.Say("Both arrange their armies")
	case turn.Side() == s.Side && !s.Shared:
		return s.alerted(describe.OnBoard(s.Game, s.Lane, words.Say("Your move")))
	default:
		return s.alerted(describe.OnBoard(s.Game, s.Lane, words.Say("%s to move", describe.Side(turn.Side()))))
	}
}

func (s Situation) alerted(turn string) string {
	if s.Alert == "" {
		return turn
	}
	return words.Say("%s: %s", turn, s.Alert)
}

func (s Situation) claimWords() string {
	if s.View.Terms.Conditions.Time.Slow() {
		return words.Say("%s is out of time", describe.Side(s.Side.Other()))
	}
	if c := s.View.Terms.Conditions; c.Rated && !c.Time.Timed() {
		return words.Say("%s has stopped moving", describe.Side(s.Side.Other()))
	}
	return words.Say("%s is out of time or gone", describe.Side(s.Side.Other()))
}

func (s Situation) offerWords(lane lockstep.Lane, offer lockstep.Offer) string {
	by, draw := describe.Side(offer.By), offer.Kind == lockstep.DrawOffer
	switch {
	case s.Side == engine.Nobody && draw:
		return words.Say("%s.", describe.OnBoard(s.Game, lane, words.Say("%s has offered a draw", by)))
	case s.Side == engine.Nobody:
		return words.Say("%s.", describe.OnBoard(s.Game, lane, words.Say("%s has offered a takeback", by)))
	case s.Side == offer.By && draw:
		return words.Say("%s.", describe.OnBoard(s.Game, lane, words.Say("You have offered a draw")))
	case s.Side == offer.By:
		return words.Say("%s.", describe.OnBoard(s.Game, lane, words.Say("You have offered a takeback")))
	case draw:
		return describe.OnBoard(s.Game, lane, words.Say("%s offers a draw", by))
	}
	return describe.OnBoard(s.Game, lane, words.Say("%s offers a takeback", by))
}
