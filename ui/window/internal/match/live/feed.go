// Package live has the match screen's sources for a match that is running: one that is played here, and one that is
// watched. It decides nothing about the match, and knows no other screen.
package live

import (
	"slices"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/prompt"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/cursor"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/sound"
)

// A Watched match is one that can only be followed.
type Watched interface {
	Changed() <-chan struct{}
	Take() []session.Update
	View() lockstep.View
	Status(lockstep.View) string
	Close()
}

// A feed brings a table's updates to the screen.
type feed struct {
	screen *match.Screen
	table  Watched
	heard  func(lockstep.Event) // after the screen has had it
	failed func(error)
}

// follow has catchUp called now, and at each change.
func (f feed) follow(catchUp func()) {
	catchUp()
	t := f.screen.Thread
	t.Go(func() { t.Follow(f.table.Changed, 0, catchUp) })
}

// take reports whether there was anything new. If so, the caller shows it.
func (f feed) take() bool {
	s, updates := f.screen, f.table.Take()
	for _, u := range updates {
		before := s.View
		s.View = asPlayed(u.View)
		for _, event := range eventsAsPlayed(s.Cursor, before, u) {
			f.absorb(before, event)
			f.heard(event)
		}
		if u.Problem != nil {
			f.failed(u.Problem)
		}
		for _, lane := range describe.LaneNews(s.Game, before, s.View) {
			if lane != s.Lane && !s.View.Result.Over() {
				s.Banner.Inform(describe.Lane(s.Game, s.View, lane))
				s.Sound.Play(sound.Notice)
			}
		}
	}
	return len(updates) > 0
}

func (f feed) absorb(before lockstep.View, event lockstep.Event) {
	s := f.screen
	switch e := event.(type) {
	case lockstep.Acted:
		if e.Lane == s.Lane {
			s.Banner.Clear()
		}
		s.Field.Acted(e.Ply)
	case lockstep.TookBack:
		if e.Lane == s.Lane {
			s.Banner.Clear()
			field.Halt(s.Field)
			s.Field.Cancel()
			s.Follow()
		}
	case lockstep.Said:
		if !s.View.Here[e.Side] {
			s.Hear(e)
		}
	case lockstep.Ended:
		s.Banner.Clear()
		if e.Result.Outcome != before.Result.Outcome {
			s.Frame.CloseDrawer()
			s.AnnounceEnd()
		}
	}
}

// situation is as much of it as an onlooker has.
func (f feed) situation() prompt.Situation {
	s := f.screen
	now := prompt.Situation{
		Game: s.Game, View: s.View, Lane: s.Lane, Side: engine.Nobody,
		Browsing: !s.Following(), Status: f.table.Status(s.View),
	}
	if s.View.Started() {
		now.Alert = s.Field.Alert()
	}
	return now
}

// asPlayed puts each unsent move on its board. To the player it is made, though it is signed only when the opponent is
// reached.
func asPlayed(v lockstep.View) lockstep.View {
	v.Lanes = slices.Clone(v.Lanes)
	for i, lane := range v.Lanes {
		if lane.Kept != nil {
			v.Lanes[i].Ply = lane.Kept
		}
	}
	return v
}

// eventsAsPlayed gives an update's events with an unsent move happening when it is made, and not again when it is signed.
func eventsAsPlayed(c *cursor.Cursor, before lockstep.View, u session.Update) (events []lockstep.Event) {
	unsentIn := func(lane lockstep.Lane) *lockstep.Ply {
		if !before.Started() {
			return nil
		}
		return before.Lanes[lane].Kept
	}
	for _, event := range u.Events {
		e, acted := event.(lockstep.Acted)
		unsent := unsentIn(e.Lane)
		switch {
		case !acted || unsent == nil || unsent.Number != e.Ply.Number || unsent.Hash != e.Ply.Hash:
			events = append(events, event)
		case c.Shown == unsent:
			c.Shown = e.Ply
		}
	}
	for i, lane := range u.View.Lanes {
		if lane.Kept != nil && unsentIn(lockstep.Lane(i)) == nil {
			events = append(events, lockstep.Acted{Lane: lockstep.Lane(i), Ply: lane.Kept})
		}
	}
	return events
}
