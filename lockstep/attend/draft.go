package attend

import (
	"slices"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

// ErrHeldUp says why a tournament that has a round left does not draw it.
var ErrHeldUp = message.Errorf("no round can be drawn until somebody who sits out plays on")

// A Draft is the next round's draw before it is signed. The chair's changes hold for as long as the rules allow them.
type Draft struct {
	of       engine.Hash // the chain's head
	draw     tourney.Draw
	possible bool
	changed  int // the number of the round that the chair has changed
}

// Of gives the draw, if a round could begin now.
func (d *Draft) Of(state *tourney.Tournament) (_ tourney.Draw, possible bool) {
	if d.of == state.Head {
		return d.draw, d.possible
	}
	d.of = state.Head
	if d.changed != len(state.Played)+1 || state.Allows(tourney.Decision{Pair: &d.draw}) != nil {
		d.draw, d.possible, d.changed = tourney.Draw{}, false, 0
		if state.RoundDone() && !state.Over {
			d.draw, d.possible = state.NextDraw()
		}
	}
	return d.draw, d.possible
}

// Swap has two players change places, or colours if they meet.
func (d *Draft) Swap(state *tourney.Tournament, a, b lockstep.Key) error {
	draw, possible := d.Of(state)
	switch named := draw.Players(); {
	case !possible || named == nil:
		return message.Errorf("no draw is waiting: it can be changed before a round that is paused, or starts on a press")
	case !slices.Contains(named, a) || !slices.Contains(named, b):
		return message.Errorf("both players must be in the draw")
	}
	draw = draw.Swapped(a, b)
	if err := state.Allows(tourney.Decision{Pair: &draw}); err != nil {
		return err
	}
	d.draw, d.changed = draw, len(state.Played)+1
	return nil
}

// Start signs it.
func (d *Draft) Start(state *tourney.Tournament) (none tourney.Decision, _ error) {
	_, decidersDue := state.Deciders()
	switch draw, possible := d.Of(state); {
	case possible:
		return tourney.Decision{Pair: &draw}, nil
	case state.Over:
		return none, tourney.ErrOver
	case !state.RoundDone() || decidersDue || state.Format == tourney.Arena && len(state.Played) > 0:
		return none, message.Errorf("the round has already started")
	case state.HeldUp():
		return none, ErrHeldUp
	case len(state.Played) == 0:
		return none, message.Errorf("a tournament needs at least two players")
	}
	return none, message.Errorf("no round is left to play: add one, or end the tournament")
}
