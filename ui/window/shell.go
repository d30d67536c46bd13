package window

import (
	"cmp"
	"context"
	"errors"
	"time"

	"rookery/ui/internal/online"
	"rookery/ui/internal/person"
	"rookery/ui/window/internal/people"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/lockstep"
	"rookery/ui/internal/collection"
	"rookery/ui/internal/home"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/attendance"
	"rookery/ui/window/internal/connection"
	"rookery/ui/window/internal/correspondence"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/guard"
	"rookery/ui/window/internal/history"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/after"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/opener"
	"rookery/ui/window/internal/options"
	"rookery/ui/window/internal/search"
	"rookery/ui/window/internal/settings"
	"rookery/ui/window/internal/sound"
	"rookery/ui/window/internal/thread"
)

// platform is what tests replace.
type platform struct {
	post      func(func()) // runs a function on the thread that owns the widgets
	play      func(_ sound.Sound, _ sound.Force, loudness float64)
	language  words.Language           // the system's
	notify    func(title, text string) // through the system
	stayAwake func(bool)               // keeps the screen on
	// doubleClick is the longest gap between two presses that are meant as one.
	doubleClick time.Duration
	// onPhone means, above all, that the system stops a program in the background.
	onPhone bool
}

// The shell puts the window's parts together, and passes news between them. No screen is given it.
// Only the widgets' thread touches it.
type shell struct {
	platform platform
	window   fyne.Window
	home     *home.Home
	thread   *thread.Thread

	stage    *stage
	pages    *pages
	notices  *noticeBar
	presence *presence
	choice   *options.Choice
	opener   *opener.Opener
	importer *history.Importer
	people   *people.Book
	networking

	collection *collection.Collection
}

// networking is what the window does on the network, on whichever screen it is.
type networking struct {
	connection *connection.Connection
	internet   *connection.Internet
	search     *search.Search
	challenges *search.Challenges
	attendance *attendance.Attendance
	letters    correspondence.Letters
}

// awaited reports that others count on this device outside any match: for a game that may start, or as their way in.
func (n networking) awaited() bool {
	return n.search.Current() != nil || n.attendance.Busy() || n.connection.Phones().Guests > 0
}

// newShell fills a window, which shows no page until start.
func newShell(window fyne.Window, h *home.Home, p platform) *shell {
	words.Use(cmp.Or(h.Settings.Get().Language, p.language))
	settings.Apply(h.Settings.Get())
	s := &shell{platform: p, window: window, home: h, thread: thread.New(p.post), stage: &stage{}}
	s.pages = newPages(window.Canvas(), s.refresh)
	s.people = &people.Book{Home: h, Thread: s.thread, Present: s.present, Changed: s.renamed}
	s.collection = collection.Open(h.Library, func() string { return h.Settings.Get().Name })
	env := match.Env{
		People: s.people, Home: h, Thread: s.thread, Sound: s.play, Host: s.stage, Collection: s.collection,
		Dialogs: dialogs.Dialogs{Window: window, Thread: s.thread, Report: s.report},
		Presses: &guard.Presses{Window: window, Thread: s.thread, DoubleClick: p.doubleClick},
	}
	wireServices(s, env.Dialogs)
	s.notices = newNoticeBar(s.pages.body, env.Presses, s.networking)
	s.notices.problem = h.Settings.Problem
	*s.stage = stage{
		stayAwake: p.stayAwake, onPhone: p.onPhone,
		env: env, pages: s.pages, notices: s.notices, networking: s.networking,
		paged: s.pages.tabs.around(s.notices.main),
		next:  after.Ways{Choice: s.choice, Starter: s.opener, Search: s.search, Tournament: s.attendance},
	}
	wireScreens(s, env)

	keys := keyboard{window.Canvas(), s.stage}
	s.restoreSize()
	window.SetContent(container.NewStack(s.stage.paged))
	window.SetCloseIntercept(func() { s.stage.confirmQuitting(window.Close) })
	window.Canvas().SetOnTypedKey(keys.typedKey)
	window.Canvas().SetOnTypedRune(keys.typedRune)
	return s
}

func (s *shell) start(network netconf.Config) {
	if s.home.Profile() > 1 {
		s.window.SetTitle(words.Say("Rookery (profile %d)", s.home.Profile()))
	}
	s.internet.Start(network)
	s.letters.Desk.Begin()
	s.pages.Show(nav.Play)
	s.opener.Resume()
	s.people.Reload()
}

// speak takes up the language in the settings. Every page is built anew when it is shown, so little needs to be told.
func (s *shell) speak() {
	words.Use(cmp.Or(s.home.Settings.Get().Language, s.platform.language))
	s.pages.tabs.relabel()
	s.notices.accept.Button.SetText(words.Say("Accept"))
	s.rebuild(nav.Settings)
}

func (s *shell) self() person.Known {
	return person.Known{Key: s.home.Key(), Name: cmp.Or(s.connection.Config().Name, s.home.Settings.Get().PlayerName())}
}

// present lists this player and those in the lobby.
func (s *shell) present() []person.Known {
	all := []person.Known{s.self()}
	if network := s.connection.Network(); network != nil {
		for _, p := range network.Lobby.Peers() {
			all = append(all, online.Identify(p))
		}
	}
	return all
}

func (s *shell) renamed() {
	if s.stage.match != nil {
		s.stage.match.Rename()
	}
	s.refresh()
}

func (s *shell) close() {
	s.rememberSize()
	if network := s.connection.Network(); network != nil {
		network.Hurry()
	}
	s.thread.Stop()
	s.stage.clear(false)
	s.thread.Wait()
}

// refresh brings whatever fills the window up to date with the lobby, the search and the tournament.
func (s *shell) refresh() {
	s.stage.lightScreen()
	switch {
	case s.stage.match != nil:
		s.stage.match.ShowPanel()
	case s.stage.projector != nil:
		s.stage.projector.Refresh()
	default:
		if s.pages.page.Refresh != nil {
			s.pages.page.Refresh()
		}
		s.notices.show()
		s.internet.Release()
	}
}

// rebuild shows a tab's page anew, if the player is there.
func (s *shell) rebuild(t nav.Tab) {
	if s.stage.match == nil && s.pages.Current() == t {
		s.pages.Show(t)
	}
}

func (s *shell) networkChanged() {
	s.connection.FollowDesktop()
	if network := s.connection.Network(); network != nil {
		fresh := s.challenges.Update(network.Challenges.Waiting())
		if s.stage.playingOnline() {
			s.challenges.Decline()
		} else if fresh {
			s.play(sound.Notice, sound.Full)
		}
		s.pages.tabs.count(len(network.Lobby.Peers()))
	}
	s.refresh()
}

// notify tells of what has come by post, unless the player is looking at it.
func (s *shell) notify(about lockstep.MatchID, title, text string) {
	if s.home.Matches.Table(about) != nil && s.presence.left.IsZero() {
		return
	}
	s.platform.notify(title, text)
	if !s.stage.playingOnline() {
		s.play(sound.Notice, sound.Full)
	}
}

// report shows an error until it is dismissed. The player's own cancelling is not one.
func (s *shell) report(err error) {
	switch {
	case err == nil || errors.Is(err, context.Canceled):
	case s.stage.match != nil:
		s.stage.match.Banner.Warn(err)
	default:
		s.notices.setProblem(err)
	}
}

func (s *shell) play(which sound.Sound, force sound.Force) {
	if settings := s.home.Settings.Get(); settings.Sound && s.stage.projector == nil {
		s.platform.play(which, force, float64(settings.Volume)/100)
	}
}

// reportLater is report for any goroutine.
func (s *shell) reportLater(err error) { s.thread.Post(func() { s.report(err) }) }
