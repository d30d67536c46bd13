// Package netcheck is the screen that examines the network, and says what to do about it. It knows no other screen.
package netcheck

import (
	"strings"

	"fyne.io/fyne/v2/theme"

	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/logs"
	"rookery/ui/internal/online"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/connection"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/thread"
)

// A Screen builds the page.
type Screen struct {
	Home       *home.Home
	Thread     *thread.Thread
	Nav        nav.Navigator
	Dialogs    dialogs.Dialogs
	Connection *connection.Connection
}

// Open shows each finding as it is made. Leaving the screen lets the check run out unseen.
func (s *Screen) Open() {
	findings, status := look.Column(look.Gap), look.Small(words.Say("Checking…"))
	about := look.Caption(words.Say("Log"),
		words.Say("For a report. It has addresses, but no keys, invites, names or chat."))
	save := look.NewButton(words.Say("Save log"), func() {
		s.Dialogs.Export("rookery-log.txt", func() ([]byte, error) { return logs.Read(s.Home.Dir) })
	})
	page := look.Page(nav.BackBar(s.Nav, words.Say("Check network")), findings, status, look.Card(look.Row(about, save)))
	s.Nav.Open(nav.Page{Content: page})
	config, settings := s.Connection.Config(), s.Home.Settings.Get()
	s.Thread.Background(func() func() {
		err := online.Examine(s.Thread.Context(), config, settings, func(f p2p.Finding) {
			s.Thread.Post(func() {
				findings.Add(look.Card(look.Caption(describe.Finding(f),
					strings.TrimSpace(words.Tell(f.DetailMessage)+" "+words.Lookup(f.Advice)))))
				page.Refresh()
			})
		})
		return func() {
			status.Set(words.Say("Done."))
			if err != nil {
				status.SetIn(notice.Sentence(err), theme.ColorNameError)
			}
		}
	})
}
