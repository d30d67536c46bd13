package flick

import (
	"strconv"
	"time"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

const (
	// WindUp is how long a shot is announced to whoever watches it.
	WindUp = 500 * time.Millisecond
	// Fade is how long the removed pieces take to leave, once the board is still.
	Fade = 500 * time.Millisecond
)

// An Aim is a shot that has not been fired.
type Aim struct {
	Striker ID
	Angle   Angle
}

// Shot is the event of a shot.
type Shot struct {
	Aim
	Before  *Game
	Removed []Piece // as they stood before; the striker is not listed
	Damage  [2]Life // by side
}

// Cue is the sound of a capture if the shot removed more than the striker.
func (s Shot) Cue() engine.Cue {
	if len(s.Removed) > 0 {
		return engine.CueCapture
	}
	return engine.CueMove
}

// MayFire reports whether a piece could be fired on its side's turn.
func (g *Game) MayFire(id ID) bool {
	if g.roles[id] != board.King {
		return g.roles[id] != board.NoRole
	}
	for p := range g.Army(id.Side()) {
		if p.ID != id {
			return false
		}
	}
	return true
}

func (g *Game) shooters(side engine.Side) (pieces []Piece) {
	for p := range g.Army(side) {
		if g.MayFire(p.ID) {
			pieces = append(pieces, p)
		}
	}
	return pieces
}

func (g *Game) checkStriker(side engine.Side, id ID) error {
	switch {
	case id.Side() != side:
		return message.Errorf("%v is %s's piece, and it is %s's turn: a side fires only its own pieces",
			id, id.Side().Name(), side.Name())
	case g.roles[id] == board.NoRole:
		return message.Errorf("%v is not on the board: a piece that has fallen or been fired cannot be fired", id)
	case !g.MayFire(id):
		return message.Errorf("%v is the king, who may be fired only when he is his side's last piece", id)
	}
	return nil
}

// Action is the action that fires the shot.
func (a Aim) Action() engine.Action {
	return engine.Action(a.Striker.String() + ">" + strconv.Itoa(int(a.Angle)))
}

func (a Aim) after(g *Game) Game {
	var f flight
	f.start(g, a.Striker, a.Angle)
	f.land(g)
	return f.next
}

func (a Aim) play(g *Game) engine.Step {
	var f flight
	f.start(g, a.Striker, a.Angle)
	f.land(g)
	next, shot := f.next, Shot{Aim: a, Before: g}
	for p := range g.Pieces() {
		if next.roles[p.ID] == board.NoRole && p.ID != a.Striker {
			shot.Removed = append(shot.Removed, p)
		}
	}
	for side := range engine.Nobody {
		shot.Damage[side] = g.life[side] - next.life[side]
	}
	pause := f.world.Elapsed().Duration() + Fade
	if g.version >= Guarded {
		pause += WindUp
	}
	return engine.Step{Next: &next, Label: shot.label(), Events: []engine.Event{shot}, Pause: pause}
}

// label names the striker and its square, the number of enemies felled, and the life taken from their king.
func (s Shot) label() string {
	striker, enemy := s.Before.Piece(s.Striker), s.Striker.Side().Other()
	label, felled := string(striker.Role.Letter())+SquareUnder(striker.At).String(), 0
	for _, p := range s.Removed {
		if p.ID.Side() == enemy && p.Role != board.King {
			felled++
		}
	}
	if felled > 0 {
		label += " ×" + strconv.Itoa(felled)
	}
	if damage := s.Damage[enemy]; damage > 0 {
		label += " −" + strconv.Itoa(int(damage))
		if damage == s.Before.life[enemy] {
			label += "#"
		}
	}
	return label
}
