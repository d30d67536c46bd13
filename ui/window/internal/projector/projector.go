// Package projector fills the window with a tournament's pairings, standings and live boards, to be read from across a room.
// It changes nothing in the tournament, and knows no other screen.
package projector

import (
	"time"

	"fyne.io/fyne/v2/theme"

	"fyne.io/fyne/v2"

	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/services"
	"rookery/ui/internal/tournament"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/bracket"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/thread"
)

// Config is what a screen shows, and how it is left.
type Config struct {
	Env           match.Env // of the boards
	Tournament    *tournament.Tournament
	Network       *services.Online
	Reminder      func() (notice.Notice, bool) // of the player's own game
	Leave         func()
	LetPhonesJoin func()
	OnPhone       bool
}

const (
	gap       = 12
	pageLasts = 8 * time.Second
	// The boards change at every so many pages.
	pagesToABoard = 3
)

// A Screen shows one tournament.
type Screen struct {
	Content *fyne.Container

	config                               Config
	thread                               *thread.Thread
	state                                *tourney.Tournament
	back, phones, full                   *look.Button
	title, progress, large, announcement *look.Text
	standings, pairings                  *bigTable
	bracket                              *bracket.Bracket
	boards                               *boards
	poster                               *poster
	podium                               *podium
}

// New makes a screen that has yet to begin.
func New(config Config) *Screen {
	window := config.Env.Dialogs.Window
	p := &Screen{
		config: config, thread: config.Env.Thread.Child(), state: config.Tournament.State(),
		back: look.IconButton("back", config.Leave), phones: look.NewButton(words.Say("Let phones join"), config.LetPhonesJoin),
		full:  look.NewButton(words.Say("Full screen"), func() { window.SetFullScreen(!window.FullScreen()) }),
		title: look.Strong(""), progress: look.Small(""), large: look.Strong(""), announcement: look.Strong("").Centred(),
		standings: newBigTable(column{width: 1.4}, column{}, column{width: 1.7, align: fyne.TextAlignTrailing, bold: true}),
		pairings: newBigTable(column{width: 1.4, bold: true}, column{align: fyne.TextAlignTrailing},
			column{width: 1.9, align: fyne.TextAlignCenter, bold: true}, column{}),
		bracket: bracket.New(1), poster: newPoster(), podium: newPodium(),
	}
	p.large.Align, p.announcement.Colour = fyne.TextAlignTrailing, theme.ColorNamePrimary
	p.boards = newBoards(config, p.thread, p.Refresh)
	p.Content = look.Custom(look.SmallestWindow, p.arrange, p.back, p.title, p.progress, p.large, p.phones, p.full,
		p.announcement,
		p.pairings.Container, p.standings.Container, p.bracket.Container, p.boards.Container, p.poster.Container,
		p.podium.Container)
	return p
}

// Close lets go of the matches.
func (p *Screen) Close() {
	p.thread.Stop()
	p.boards.dropAll()
}

// Begin is called once the screen is in the window. It turns the pages from then on.
func (p *Screen) Begin() {
	p.Refresh()
	p.thread.After(pageLasts, func() {
		p.standings.page++
		p.pairings.page++
		p.bracket.Page++
		if p.pairings.page%pagesToABoard == 0 {
			p.boards.turn()
		}
		p.Begin()
	})
}

// Refresh catches up with the tournament.
func (p *Screen) Refresh() {
	p.state = p.config.Tournament.State()
	p.showHeader()
	p.boards.keepUp()
	p.arrange(p.Content.Size())
	names := p.config.Env.People.AmongField(p.state)
	p.standings.show(words.Say("Standings"), standingRows(p.state, names))
	p.pairings.show(describe.Round(p.state, len(p.state.Played)), pairingRows(p.state, names))
	p.bracket.Show(p.state, names)
	if p.state.Over {
		p.podium.show(p.state, names)
	}
}

func (p *Screen) showHeader() {
	t, state := p.config.Tournament, p.state
	progress, large := describe.List(describe.Progress(state), describe.Charter(state.Charter)), ""
	switch {
	case state.Over:
	case len(state.Played) == 0:
		large = t.Code()
	case state.Paused:
		large = words.Say("Paused")
	case state.Format == tourney.Arena:
		large = describe.Countdown(t.ArenaLeft())
	}
	phones := p.config.Network.Serving.Status()
	if phones.Problem != nil {
		phones.URLs, progress = nil, notice.Sentence(phones.Problem)
	}
	if due, is := p.config.Reminder(); is {
		progress = words.Say("%s. %s", due.Title, due.Detail)
	}
	p.title.Set(describe.Tournament(state.Charter))
	p.progress.Set(progress)
	p.large.Set(large)
	p.announcement.Set(lockstep.PlainText(state.Announcement.Text, tourney.MaxAnnouncement))
	p.poster.show(phones)
}
