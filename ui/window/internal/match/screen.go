// Package match is the match screen: one board with its players, moves and panel, over a Source.
// It knows no source, names a game only to choose its board, and knows no other screen.
package match

import (
	"slices"

	"rookery/ui/internal/collection"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/sandbox"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/chessboard"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/flickboard"
	"rookery/ui/window/internal/guard"
	"rookery/ui/window/internal/ladderboard"
	"rookery/ui/window/internal/match/cursor"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/match/frame"
	"rookery/ui/window/internal/match/panel"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/people"
	"rookery/ui/window/internal/sound"
	"rookery/ui/window/internal/tavreliboard"
	"rookery/ui/window/internal/thread"
)

// fields makes the board of each family of games.
var fields = map[games.Family]func(field.Match) field.Field{
	games.Chess:   func(m field.Match) field.Field { return chessboard.NewField(m) },
	games.Flick:   func(m field.Match) field.Field { return flickboard.NewField(m) },
	games.Tavreli: func(m field.Match) field.Field { return tavreliboard.NewField(m) },
	games.Ladders: func(m field.Match) field.Field { return ladderboard.NewField(m) },
}

// A Host is the window around a screen.
type Host interface {
	// Leave closes the screen for a tab. It asks first if clocks are running.
	Leave(to nav.Tab)
	// LeaveNow does not ask.
	LeaveNow(to nav.Tab)
	// SetUp closes the screen for the board editor.
	SetUp(game games.Entry, position string)
	// Current is the tab from which the screen was opened.
	Current() nav.Tab
	// Interrupt adds to the panel what calls the player elsewhere.
	Interrupt(*Screen, *notice.Notice)
	// RulesOf and Preferences give pages to be shown while the match goes on.
	RulesOf(games.Entry) fyne.CanvasObject
	Preferences() fyne.CanvasObject
	// ShowPlayer gives another player's details, after some that only the match knows.
	ShowPlayer(player person.Known, facts ...string)
}

// Env is what every screen is given.
type Env struct {
	Home    *home.Home
	Thread  *thread.Thread
	Dialogs dialogs.Dialogs
	Presses *guard.Presses
	Sound   sound.Speaker
	Host    Host
	People  *people.Book

	Collection *collection.Collection
}

// A Screen shows what its source gives. Its thread stops when it is closed.
type Screen struct {
	*cursor.Cursor
	Env
	Source Source
	Field  field.Field
	Frame  *frame.Frame
	Banner *panel.Banner

	subject   Subject
	players   players
	endToTell bool
}

// New makes a screen whose source is Still until another is set.
func New(env Env, subject Subject) *Screen {
	env.Thread = env.Thread.Child()
	s := &Screen{Cursor: cursor.New(subject.View, subject.Near), Env: env, subject: subject}
	s.Source, s.players = Still{s}, players{screen: s, warned: map[warning]bool{}}
	s.Banner = &panel.Banner{Thread: s.Thread, Changed: s.ShowPanel}
	s.Field = fields[s.Game.Family](field.Match{
		Cursor: s.Cursor, Screen: s, Banner: s.Banner,
		Thread: s.Thread, Dialogs: s.Dialogs, Sound: s.Sound, Settings: s.Home.Settings.Get,
	})
	controls := frame.Controls{
		Back: func() { s.Leave(s.Host.Current()) }, Flip: s.TurnRound, Share: func() { Share(s) }, Pick: s.replay,
		First: func() { s.Browse(0) }, Previous: func() { s.Browse(s.Index() - 1) },
		Next: func() { s.Browse(s.Index() + 1) }, Last: s.BrowseToEnd,
		Rules: s.OpenRules, Settings: s.OpenSettings, Player: s.players.showDetails, Covered: s.ShowPanel,
	}
	beside := panel.New(s.Presses, s.Dialogs, s.typedMove, s.Game.Example)
	s.Frame = frame.New(s.Field, beside, controls, subject.Chat, s.View.Terms.Conditions.Time.Timed())
	return s
}

// Subject is what the screen was made with.
func (s *Screen) Subject() Subject { return s.subject }

// OpenRules shows the game's in the drawer.
func (s *Screen) OpenRules() { s.Frame.OpenDrawer(words.Lookup(s.Game.Title), s.Host.RulesOf(s.Game)) }

// OpenSettings shows them in the drawer.
func (s *Screen) OpenSettings() { s.Frame.OpenDrawer(words.Say("Settings"), s.Host.Preferences()) }

// Begin is called once the screen is in the window.
func (s *Screen) Begin() {
	s.Show()
	s.Source.Begin()
}

// Close ends the screen and its source.
func (s *Screen) Close(putAside bool) {
	field.Halt(s.Field)
	s.Thread.Stop()
	s.Source.Close(putAside)
}

// Leave asks the host to, unless another screen has already taken this one's place.
func (s *Screen) Leave(to nav.Tab) {
	if !s.Thread.Stopped() {
		s.Host.Leave(to)
	}
}

// Seat implements field.Screen.
func (s *Screen) Seat() field.Seat { return s.Source.Seat() }

// MoverIn implements field.Screen.
func (s *Screen) MoverIn(lane lockstep.Lane) engine.Side { return s.Source.Mover(lane) }

// Act implements field.Screen.
func (s *Screen) Act(lane lockstep.Lane, after *lockstep.Ply, action engine.Action) {
	s.Source.Act(lane, after, action)
}

// Refuse undoes on the board what the player had begun, and says why. It does nothing with nil.
func (s *Screen) Refuse(why error) {
	if why != nil {
		s.Field.Cancel()
		s.Banner.Warn(why)
	}
}

// Suggest shows an action that takes thought to find, unless the board has changed by then.
func (s *Screen) Suggest(find func() (engine.Action, error)) {
	ply := s.Shown
	s.Thread.Background(func() func() {
		action, err := find()
		return func() {
			if err == nil && s.Shown == ply {
				s.Point(action)
			}
		}
	})
}

// Point shows a legal action on the board, and says what it would do.
func (s *Screen) Point(action engine.Action) {
	s.Field.Suggest(action)
	if ply, err := sandbox.Branch(s.Shown, action); err == nil {
		if told := boardwords.Told(sandbox.ActionOf(ply), s.Home.Settings.Get().ChessNames); told != "" {
			s.Banner.Inform(words.Say("Hint: %s", told))
		}
	}
}

// Browse shows the ply with an index, or the nearest that there is.
func (s *Screen) Browse(index int) {
	s.Frame.Result.Dismiss()
	s.Seek(index)
	if guide, is := s.Source.(Guide); is {
		guide.Visit(s.Line[s.Index()])
	}
	s.Show()
}

// BrowseToEnd shows the latest ply.
func (s *Screen) BrowseToEnd() { s.Browse(len(s.Line)) }

// replay shows a ply again, from the board before it.
func (s *Screen) replay(index int) {
	s.Browse(index)
	if replayer, is := s.Field.(field.Replayer); is {
		replayer.Replay(s.Shown)
	}
}

// TurnRound flips the board.
func (s *Screen) TurnRound() {
	s.Frame.Result.Dismiss()
	s.Flip()
	s.Show()
}

// Name is a player's, as the screen gives it.
func (s *Screen) Name(side engine.Side) string { return s.players.name(side) }

// Hear shows a line of chat on the panel, if the chat itself is out of sight.
func (s *Screen) Hear(line lockstep.Said) {
	if r := s.players.remarkOf(line); s.players.hears(r) && !s.Frame.Chat.Box.Visible() {
		s.Banner.Inform(r.text)
		s.Frame.Unread.Set(s.Frame.Unread.Count + 1)
	}
}

// FollowOn keeps the chat of an earlier screen, if its match was between the same two.
func (s *Screen) FollowOn(earlier *Screen) {
	own := s.Home.Key()
	if earlier.Seat().Online && earlier.View.Terms.Opponent(own).Key == s.View.Terms.Opponent(own).Key {
		s.players.earlier = earlier.players.chat()
	}
}

// ShowLink tells how the link to the opponent runs.
func (s *Screen) ShowLink(route p2p.Route) {
	s.players.route = &route
	s.players.showLink()
}

// Rename looks the players up again.
func (s *Screen) Rename() {
	s.players.lookUp()
	s.ShowAround()
}

// AnnounceEnd has the end of the match heard and seen, once the board has played it out.
func (s *Screen) AnnounceEnd() { s.endToTell = true }

// Show brings everything up to date with the cursor and the source.
func (s *Screen) Show() {
	s.ShowTitle()
	if s.players.known != s.View.Players {
		s.players.lookUp()
	}
	if s.View.Started() {
		if guide, is := s.Source.(Guide); is {
			s.Stand(guide.Place())
		}
		ply := s.Trace(s.Source.Tip())
		s.Field.Draw(ply)
		s.Shown = ply
	}
	s.ShowAround()
}

// ShowTitle brings the title up to date.
func (s *Screen) ShowTitle() { s.Frame.Title.Set(s.Source.Title()) }

// ShowAround implements field.Screen. What would give away the end of a ply that is still playing out waits for it.
func (s *Screen) ShowAround() {
	if !field.InSuspense(s.Field) {
		if _, guided := s.Source.(Guide); s.View.Started() && !guided {
			s.Frame.Moves.Show(s.Line, s.Index())
		}
		if s.endToTell {
			s.endToTell = false
			s.Sound.Play(sound.End)
			s.showResult()
		}
	}
	s.players.showChat()
	s.players.showStrips()
	s.players.showLink()
	s.ShowPanel()
}

// ShowPanel has the source speak first, then the board, the window and the banner.
func (s *Screen) ShowPanel() {
	if guide, is := s.Source.(Guide); is {
		guide.ShowBeside()
	}
	s.Frame.Arrows.Update()
	var n notice.Notice
	if s.Seat().UnderWay || !field.InSuspense(s.Field) {
		n = s.Source.Notice()
	}
	own := n.Actions
	if amender, is := s.Field.(field.Amender); is && s.Shown != nil {
		amender.Amend(&n)
	}
	if n.Detail == "" && !n.Alarming {
		n.Detail = s.lastAction(n.Routine && s.Frame.Small() && !s.Seat().Study)
	}
	s.Host.Interrupt(s, &n)
	s.Banner.Amend(&n)
	asks := !slices.EqualFunc(own, n.Actions, func(a, b notice.Action) bool { return a.Label == b.Label })
	s.Frame.Call(asks || n.Urgent || n.Offer.Subject != "" || s.Banner.Warning() != "")
	if s.Frame.PanelCovered() {
		// Accept must appear anew when the cover goes, and not lie in wait under it.
		n.Offer = notice.Offer{}
	}
	s.Frame.Panel.Show(n)
}
