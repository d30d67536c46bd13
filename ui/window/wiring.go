package window

import (
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/services"
	"rookery/ui/window/internal/attendance"
	"rookery/ui/window/internal/connection"
	"rookery/ui/window/internal/correspondence"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/editor"
	"rookery/ui/window/internal/history"
	"rookery/ui/window/internal/invite"
	"rookery/ui/window/internal/lobby"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/netcheck"
	"rookery/ui/window/internal/opener"
	"rookery/ui/window/internal/options"
	"rookery/ui/window/internal/phones"
	"rookery/ui/window/internal/play"
	"rookery/ui/window/internal/ratings"
	"rookery/ui/window/internal/rules"
	"rookery/ui/window/internal/search"
	"rookery/ui/window/internal/settings"
	"rookery/ui/window/internal/thread"
	"rookery/ui/window/internal/tourneys"
)

// wireServices makes the parts that outlive any screen.
func wireServices(s *shell, d dialogs.Dialogs) {
	dismiss := func() { s.notices.problem = nil }
	s.choice = options.Last(options.Env{
		Home: s.home, Thread: s.thread, Report: s.report, Failed: s.reportLater, Dismiss: dismiss, LayOut: s.pages.LayOut,
	})
	s.connection = connection.New(s.home, s.thread, connection.Hooks{
		Restarting: func() {
			s.challenges.Update(nil)
			s.attendance.Drop()
			s.search.Cancel()
		},
		Started: func(run *thread.Thread, network *services.Online) {
			run.Post(s.presence.announce)
			network.Serving.Resume()
			s.attendance.Resume(run, network)
		},
		Changed: s.networkChanged,
	})
	s.presence = &presence{
		thread: s.thread, connection: s.connection, report: s.report, attend: s.stage.attend, onPhone: s.platform.onPhone,
	}
	desk := &correspondence.Desk{
		Home: s.home, Thread: s.thread, Connection: s.connection, People: s.people, Notify: s.notify, Changed: s.refresh,
	}
	s.letters = correspondence.Letters{Desk: desk, Dialogs: d, Report: s.report, Read: func(id lockstep.MatchID) {
		if s.stage.match == nil {
			s.opener.OpenByID(id)
		}
	}}
	s.internet = &connection.Internet{
		Connection: s.connection, Dialogs: d, ByPost: desk.NeedsInternet,
		InUse: func() bool { return s.search.Current() != nil || s.stage.match != nil || s.attendance.IsVisiting() },
	}
	s.search = &search.Search{
		Thread: s.thread, Connection: s.connection, Internet: s.internet, Player: s.choice.OnlinePlayer,
		Report: s.report, Dismiss: dismiss, Changed: s.refresh, Found: s.stage.Play,
		Left: func() {
			if s.stage.match == nil {
				s.pages.Show(nav.Play)
			}
		}, People: s.people,
		FoundTournament: func(to p2p.Destination) { s.attendance.Visit(to) },
	}
	s.challenges = &search.Challenges{Search: s.search, People: s.people}
	s.attendance = &attendance.Attendance{
		Home: s.home, Thread: s.thread, Connection: s.connection, Search: s.search,
		People: s.people, Sound: s.play, Report: s.report, Changed: s.refresh, OnBoard: s.stage.onBoard,
		Opened: func() {
			if s.stage.match == nil {
				s.pages.Show(nav.Tourney)
			}
		},
	}
	s.opener = &opener.Opener{
		Home: s.home, Thread: s.thread, Choice: s.choice, Search: s.search, Internet: s.internet,
		Connection: s.connection, Stage: s.stage, Show: s.pages.Show, Report: s.report,
	}
	s.importer = &history.Importer{
		Home: s.home, Collection: s.collection, Errands: &history.Errands{Thread: s.thread, Report: s.report}, Dialogs: d,
	}
}

// wireScreens gives each screen what it needs, and each tab its screen.
func wireScreens(s *shell, env match.Env) {
	home, t, d, pages, report := s.home, s.thread, env.Dialogs, s.pages, s.report
	check := &netcheck.Screen{Home: home, Thread: t, Nav: pages, Dialogs: d, Connection: s.connection}
	guests := &phones.Screen{Nav: pages, Dialogs: d, Connection: s.connection, Report: report}
	ranking := &ratings.Screen{
		Home: home, Thread: t, Nav: pages, Connection: s.connection, Choice: s.choice, Report: report, People: s.people,
	}
	learning := &rules.Screen{
		Env: env, Nav: pages, Report: report, ShowLesson: s.stage.show, StartLocal: s.opener.StartLocal,
	}
	stored := &history.Screen{
		Home: home, Thread: t, Nav: pages, Opener: s.opener, Importer: s.importer, Report: report, Ratings: ranking.Open,
		People: s.people, Collection: s.collection, Dialogs: d, Player: ranking.OpenPlayer, Puzzles: s.stage.drill,
	}
	ranking.Games = stored.ShowGamesOf
	tournaments := &tourneys.Screen{
		Home: home, Thread: t, Nav: pages, Dialogs: d, Attendance: s.attendance, Choice: s.choice, Opener: s.opener,
		Connection: s.connection, Report: report, People: s.people, Project: s.stage.project,
	}
	store := settings.Store{Home: home, Report: report, Failed: s.reportLater}
	preferences := &settings.Screen{
		Store: store, Speak: s.speak, Preferences: settings.Preferences{Store: store, Sound: s.play, Changed: s.stage.redraw},
		Network: settings.Network{
			Store: store, Connection: s.connection, Internet: s.internet, Dialogs: d, Nav: pages, CheckNetwork: check.Open,
		},
		Engine:   settings.Engine{Store: store, Thread: t, Nav: pages, Choice: s.choice, OnPhone: s.platform.onPhone},
		Identity: settings.Identity{Store: store, Thread: t, Dialogs: d},
		Muting: settings.Muting{Store: store, Dialogs: d, Changed: func() {
			s.stage.redraw()
			s.renamed()
			s.rebuild(nav.Settings)
		}},
	}
	first := &play.Screen{
		Home: home, Thread: t, Nav: pages, Choice: s.choice, Report: report,
		Start: s.opener.Start, Learn: learning.Open, Analyse: s.opener.Analyse, MatchRow: stored.MatchRow,
		ByPost: correspondence.Rows{Letters: s.letters, Search: s.search, Open: s.opener.Open}.Lists,
		Named:  func() bool { return s.connection.Config().Name != "" },
	}
	s.choice.SetUp = (&editor.Screen{Nav: pages, Back: first.Open, Analyse: s.opener.Analyse, Play: first.OpenAt}).Open
	learning.Back, s.stage.next.SetUp = first.Open, first.Open
	s.stage.borrowed = borrowed{learning.Alone, preferences.Preferences.Page, preferences.Muting.Menu, s.choice.SetUp}
	inLobby := preferences.Muting
	inLobby.Profile = ranking.OpenPlayer
	nearby := &lobby.Screen{
		Home: home, Thread: t, Nav: pages, Connection: s.connection, Internet: s.internet, Search: s.search,
		Choice: s.choice, Opener: s.opener, Presence: s.presence, Report: report, People: s.people, Self: s.self,
		Desk: s.letters.Desk,
		Links: lobby.Links{
			Ratings: ranking.Open, CheckNetwork: check.Open, Phones: guests.Open,
			PlayerMenu: inLobby.Menu, Tournaments: tournaments.Posters,
		},
	}
	invites := &invite.Screen{
		Choice: s.choice, Search: s.search, Connection: s.connection, Internet: s.internet,
		Report: report, Start: s.opener.Start, CheckNetwork: check.Open, PasteLetter: s.letters.Paste,
	}
	pages.builders = [...]func() nav.Page{
		nav.Play: first.Page, nav.Lobby: nearby.Page, nav.Invite: invites.Page,
		nav.Tourney: tournaments.Page, nav.History: stored.Page, nav.Settings: preferences.Page,
	}
}
