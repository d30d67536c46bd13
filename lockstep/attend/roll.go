package attend

import (
	"time"

	"rookery/lockstep/tourney"
)

// A Doing is where a player is, as far as the organiser can tell.
type Doing string

// The doings. Away is at a device that is on, and not ready.
const (
	Offline  Doing = "offline"
	Away     Doing = "away"
	Ready    Doing = "ready"
	Playing  Doing = "playing"
	NoDevice Doing = "no_device"
)

// A Presence is one player's line in the organiser's roll.
type Presence struct {
	tourney.Player
	Doing Doing
	Board tourney.Board // of the open game, if there is one
	// Left is how long the player has before losing that by not being ready or not moving, if it is Counting.
	Left     time.Duration
	Counting bool
}

// Roll has everybody who has not withdrawn, in the order of entry.
func (o *Organiser) Roll(state *tourney.Tournament, now time.Time) (roll []Presence) {
	for _, p := range state.Field {
		if !p.Withdrawn {
			roll = append(roll, o.presence(state, p, now))
		}
	}
	return roll
}

func (o *Organiser) presence(state *tourney.Tournament, p tourney.Player, now time.Time) Presence {
	g, paired := state.GameOfPlayer(p.Key)
	open, at := paired && g.Open() && !state.Over, o.attendance(p.Device, now)
	line := Presence{
		Player: p, Doing: [...]Doing{busy: Away, waiting: Ready, toBegin: Playing, atTheBoard: Playing}[min(at, atTheBoard)],
	}
	switch {
	case open && g.ByHand():
		line.Doing = Playing
	case !p.HasDevice():
		line.Doing = NoDevice
	case !o.Hears(p.Device, now):
		line.Doing = Offline
	}
	if open {
		line.Board = g.Board
	}
	if w := o.watches[attempt{g.Board, g.Replays}]; open && w != nil && !state.Paused {
		// A player whose opponent is at the board is left to the match's own clock.
		line.Counting = at == toBegin || at == busy && w.idleSince.Before(w.last)
		line.Left = max(0, w.left(state, at, g.SideOf(p.Key), now))
	}
	return line
}
