package match

import (
	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/export"
	"rookery/ui/internal/home"
	"rookery/ui/internal/nextgame"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/notice"
)

// A Source is where the plies on the screen come from, and where the player's actions go:
// a match that is played or watched, a replay, analysis, a puzzle, a lesson or a diagram.
type Source interface {
	// Begin is called once the screen is shown.
	Begin()
	// Close lets go of the match. One that the player has put aside does not reopen at the next launch.
	Close(putAside bool)
	Title() string
	Seat() field.Seat
	// Notice is what the panel has to say, before the board and the window add to it.
	Notice() notice.Notice
	// Tip ends the line of the lane on the board.
	Tip() *lockstep.Ply
	// Mover is the side for which the person may act in a lane now, or Nobody.
	Mover(lockstep.Lane) engine.Side
	// Turn gives the ply after which, and the side for which, a typed action is meant.
	Turn(lockstep.Lane) (*lockstep.Ply, engine.Side)
	Act(lane lockstep.Lane, after *lockstep.Ply, action engine.Action)
}

// Still is the source of a match that never changes, and in which the person has no part.
// The others embed it, and say how they differ.
type Still struct{ Screen *Screen }

// Begin implements Source.
func (Still) Begin() {}

// Close implements Source.
func (Still) Close(bool) {}

// Title gives the match's conditions.
func (s Still) Title() string {
	m := s.Screen
	if m.subject.Occasion != "" {
		return m.subject.Occasion
	}
	conditions := m.View.Terms.Conditions
	text := describe.Conditions(conditions)
	if m.View.Started() && conditions.Options["layout"] == "random" && m.Game.Layouts > 0 {
		if number := nextgame.LayoutOf(m.Head().Ply.Step.Next); number > 0 {
			text = describe.List(text, words.Say("layout %d", number))
		}
	}
	return text
}

// Seat implements Source.
func (Still) Seat() field.Seat { return field.Seat{Side: engine.Nobody} }

// Notice implements Source.
func (Still) Notice() notice.Notice { return notice.Notice{} }

// Tip implements Source.
func (s Still) Tip() *lockstep.Ply { return s.Screen.Head().Ply }

// Mover implements Source.
func (Still) Mover(lockstep.Lane) engine.Side { return engine.Nobody }

// Turn is whatever the board would take.
func (s Still) Turn(lane lockstep.Lane) (*lockstep.Ply, engine.Side) {
	m := s.Screen
	if lane == m.Lane {
		return m.Shown, m.MoverIn(lane)
	}
	return m.View.Lanes[lane].Ply, m.MoverIn(lane)
}

// Act implements Source.
func (Still) Act(lockstep.Lane, *lockstep.Ply, engine.Action) {}

// A Subject is what stays the same about a screen's match, whatever its source.
type Subject struct {
	View     lockstep.View // the first
	Near     engine.Side
	Local    bool // both seats are on one device
	Chat     bool
	Analysed bool   // it opens on the analysis board
	Occasion string // goes in the place of the conditions
	// PGN and Record are nil where there is none to share. Record runs in the background.
	PGN    func(lockstep.View) (string, error)
	Record func() ([]byte, error)
}

// SubjectOf describes a match in a home's archive, seen from the side that the home's own key plays.
func SubjectOf(h *home.Home, view lockstep.View, local bool) Subject {
	return Subject{
		View: view, Near: SideOf(view, h.Key()), Local: local, Chat: !local,
		PGN: func(v lockstep.View) (string, error) { return export.MatchPGN(v, local) },
		Record: func() ([]byte, error) {
			record, _, err := h.Library.Record(view.ID)
			if err != nil {
				return nil, err
			}
			return record.Share(), nil
		},
	}
}

// SideOf is the side that a key plays, or White if it plays neither.
func SideOf(view lockstep.View, key lockstep.Key) engine.Side {
	if view.Players[engine.Black].Key == key {
		return engine.Black
	}
	return engine.White
}
