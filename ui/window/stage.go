package window

import (
	"fyne.io/fyne/v2"

	"rookery/engine/games"
	"rookery/ui/internal/person"

	"rookery/lockstep"
	"rookery/ui/internal/table"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/after"
	"rookery/ui/window/internal/match/drill"
	"rookery/ui/window/internal/match/live"
	"rookery/ui/window/internal/match/replay"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/projector"
	"rookery/ui/window/internal/sound"
)

// A stage is what fills the window: the pages with their tab bar, or else a match screen, or the projector.
// It implements match.Host and opener.Stage.
type stage struct {
	env        match.Env
	pages      *pages
	notices    *noticeBar
	networking networking
	next       after.Ways
	stayAwake  func(bool)
	onPhone    bool
	borrowed

	paged     fyne.CanvasObject
	match     *match.Screen     // nil unless it fills the window
	projector *projector.Screen // the same
	used      bool
	awake     bool
}

// borrowed are the parts of other screens that open during a match.
type borrowed struct {
	rules       func(games.Entry) fyne.CanvasObject
	preferences func() fyne.CanvasObject
	player      func(person.Known, ...string)
	editor      func(game games.Entry, position string)
}

func (b borrowed) RulesOf(game games.Entry) fyne.CanvasObject      { return b.rules(game) }
func (b borrowed) Preferences() fyne.CanvasObject                  { return b.preferences() }
func (b borrowed) ShowPlayer(player person.Known, facts ...string) { b.player(player, facts...) }

// redraw shows the match after a change to the settings.
func (s *stage) redraw() {
	if s.match != nil {
		s.match.Show()
	}
}

func (s *stage) fill(content fyne.CanvasObject) {
	// A challenge that still waits when the notices come back into sight appears anew.
	s.notices.accept.Withdraw()
	window := s.env.Dialogs.Window
	window.Canvas().Unfocus()
	look.Fill(window.Content().(*fyne.Container), content)
}

// clear closes whatever hides the pages.
func (s *stage) clear(putAside bool) {
	if s.match != nil {
		s.match.Close(putAside)
	}
	if s.projector != nil {
		s.projector.Close()
	}
	s.match, s.projector = nil, nil
	s.lightScreen()
}

// lightScreen keeps the screen on for the projector, and whenever a device that locks could cost somebody a game.
func (s *stage) lightScreen() {
	var playing bool
	if s.match != nil && s.match.Seat().UnderWay {
		// A phone would lock while its player thinks.
		control := s.match.View.Terms.Conditions.Time
		playing = control.Timed() || s.onPhone && !control.Slow()
	}
	if wanted := playing || s.projector != nil || s.networking.awaited(); wanted != s.awake {
		s.awake = wanted
		s.stayAwake(wanted)
	}
}

func (s *stage) show(m *match.Screen) {
	s.clear(true)
	s.match, s.used = m, true
	s.fill(m.Frame.Content)
	m.Begin()
	if seat := m.Seat(); seat.Online || seat.Watching {
		// The lobby's records may have moved the ratings.
		s.env.People.Reload()
	}
}

func (s *stage) playingOnline() bool {
	return s.match != nil && isLive(s.match)
}

// isLive reports an online match whose opponent waits at the board.
func isLive(m *match.Screen) bool {
	return m.Seat().Online && m.Seat().UnderWay && !m.View.Terms.Conditions.Time.Slow()
}

// onBoard gives the terms of the player's own online match, if that is shown.
func (s *stage) onBoard() (lockstep.Terms, bool) {
	if s.match == nil {
		return lockstep.Terms{}, false
	}
	return s.match.View.Terms, s.match.Seat().Online
}

func (s *stage) Play(t *table.Table) {
	if s.playingOnline() {
		// Two opponents sat down in the same instant. The second match waits on the Play screen.
		s.env.Thread.Go(t.Close)
		return
	}
	s.play(seated{t, s.networking.connection.Network()})
	if !t.Local() && !t.View().Terms.Conditions.Time.Slow() {
		s.env.Sound.Play(sound.Notice)
	}
}

func (s *stage) play(t ownMatch) {
	if !t.View().Terms.Conditions.Time.Slow() {
		s.networking.search.Cancel()
		if !t.Local() {
			s.networking.challenges.Decline()
		}
	}
	next := live.Play(s.env, t, s.networking.attendance.Overruled,
		func(m *match.Screen) live.Next { return s.next.After(m, t) })
	if s.match != nil {
		next.FollowOn(s.match)
	}
	s.show(next)
}

func (s *stage) Watch(t live.Watched) {
	if s.match != nil {
		s.env.Thread.Go(t.Close)
		return
	}
	s.show(live.Watch(s.env, t))
}

func (s *stage) Replay(subject match.Subject) {
	if !s.playingOnline() {
		s.show(replay.New(s.env, subject))
	}
}

// drill sets the mistakes of all the player's games as puzzles.
func (s *stage) drill() {
	drill.FromHistory(s.env, func(m *match.Screen) {
		if s.playingOnline() {
			m.Close(false)
		} else {
			s.show(m)
		}
	})
}

// attend tells the match whether the window is in front.
func (s *stage) attend(looking bool) {
	if s.match != nil {
		s.match.Attend(looking)
	}
}

func (s *stage) Used() bool       { return s.used }
func (s *stage) Current() nav.Tab { return s.pages.Current() }

// Interrupt is called whenever the match's panel is shown anew.
func (s *stage) Interrupt(m *match.Screen, n *notice.Notice) {
	s.lightScreen()
	if m.Seat().Online {
		s.networking.letters.Amend(m.View, n)
	}
	s.notices.interrupt(m, n)
}

func (s *stage) Leave(to nav.Tab) {
	m := s.match
	s.confirmLeaving(func() {
		if s.match == m {
			s.LeaveNow(to)
		}
	})
}

// LeaveNow closes the match first, so that the next page reads what it left.
func (s *stage) LeaveNow(to nav.Tab) {
	s.clear(true)
	s.fill(s.paged)
	s.pages.Show(to)
}

func (s *stage) SetUp(game games.Entry, position string) {
	s.LeaveNow(nav.Play)
	s.editor(game, position)
}

func (s *stage) project() {
	s.projector = projector.New(projector.Config{
		Env: s.env, Tournament: s.networking.attendance.Tournament(), Network: s.networking.connection.Network(),
		Reminder: s.networking.attendance.Reminder, Leave: s.leaveProjector, OnPhone: s.onPhone,
		LetPhonesJoin: func() { s.networking.connection.LetPhonesJoin(true, func(error) {}) }, // the screen shows a failure
	})
	s.fill(s.projector.Content)
	s.projector.Begin()
	s.lightScreen()
}

func (s *stage) leaveProjector() {
	s.env.Dialogs.Window.SetFullScreen(false)
	s.LeaveNow(nav.Tourney)
}
