// Package play is the first screen, with the matches that wait, quick pairing and the games, and the page of a game
// that has been chosen. It knows no other screen, and nothing of how a match is started.
package play

import (
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/resume"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/options"
	"rookery/ui/window/internal/thread"
)

// A Screen builds the pages.
type Screen struct {
	Home     *home.Home
	Thread   *thread.Thread
	Nav      nav.Navigator
	Choice   *options.Choice
	Report   func(error)
	Start    func(game string, opponent home.Opponent)
	Learn    func(games.Entry)
	Analyse  func(games.Entry, engine.Setup)
	MatchRow func(library.Summary) fyne.CanvasObject
	// ByPost gives the games and challenges that wait for the player, and those that wait for others.
	ByPost func() (yours, theirs []cards.Item)
	// Named reports that the player's name has come with the command line.
	Named func() bool
}

// maxUnfinished keeps the games in sight. History lists the rest.
const maxUnfinished = 3

// Page builds the first screen anew.
func (s *Screen) Page() nav.Page {
	const rowWidth = 340
	unfinished := look.Grid(rowWidth, look.Break)
	unfinished.Hide()
	shelves := newShelves(s.Open)
	byPost, updateByPost := s.byPost()
	playNow := look.Primary(words.Say("Play now"), func() { s.Start(s.Choice.Game, s.Choice.Opponent) })
	page := look.Page(look.Row(look.Column(0, look.Heading("Rookery"), look.Small(s.choiceWords())), playNow),
		s.welcome(), byPost, unfinished, s.quickPairing(), shelves.Container)
	s.Thread.Background(func() func() {
		work, err := resume.Find(s.Home.Library)
		unsettled := work.Of(s.Home.Key()).Matches
		return func() {
			s.Report(err)
			for _, m := range unsettled {
				if (m.Problem != nil || !m.Result.Over() && !m.ByPost()) && len(unfinished.Objects) < maxUnfinished {
					unfinished.Add(s.MatchRow(m))
					unfinished.Show()
					page.Refresh()
				}
			}
		}
	})
	drawAhead := sync.OnceFunc(func() { shelves.drawAhead(s.Thread) })
	return nav.Page{Content: page, Refresh: func() {
		if updateByPost() {
			page.Refresh()
		}
		drawAhead()
	}}
}

func (s *Screen) choiceWords() string {
	c, computer := s.Choice, words.Say("computer, level %d", s.Choice.Level)
	if s.Choice.Computer().Engine != "" {
		computer = words.Say("outside engine")
	}
	if _, err := c.Conditions(); err != nil {
		return notice.Sentence(err)
	}
	return describe.List(c.Words(), map[home.Opponent]string{
		home.VersusComputer: computer,
		home.OnThisDevice:   words.Say("on this device"),
		home.Nearby:         words.Say("somebody nearby"),
		home.ByInvite:       words.Say("by invite"),
	}[c.Opponent])
}

// welcome asks for a name until it has been answered or skipped. It holds up no game.
func (s *Screen) welcome() fyne.CanvasObject {
	const controls = 420
	card := container.NewStack()
	if now := s.Home.Settings.Get(); now.Welcomed || now.Name != "" || s.Named() || s.Home.Settings.Problem != nil {
		card.Hide()
		return card
	}
	input := look.NewInput(words.Say("Your name"))
	input.OnSubmitted = func(name string) {
		s.Home.Settings.ChangeNow(func(settings *home.Settings) {
			settings.Name, settings.Welcomed = lockstep.PlainText(name, lockstep.MaxName), true
		}, s.Choice.Failed)
		s.Nav.Show(nav.Play)
	}
	card.Objects = append(card.Objects, look.Card(look.Beside(
		look.Caption(words.Say("Welcome. What is your name?"), words.Say("Other players will see it.")),
		look.Row(input, cards.Buttons(notice.Plain(words.Say("Save"), func() { input.OnSubmitted(input.Text) }),
			notice.Plain(words.Say("Skip"), func() { input.OnSubmitted("") }))...), controls)))
	return card
}

// quickPairing is the same match in every home, so that two who press one clock always meet.
func (s *Screen) quickPairing() fyne.CanvasObject {
	const tileWidth = 72
	chess, tiles := games.All()[0], look.Grid(tileWidth, look.Gap)
	add := func(title, speed string, tapped func()) {
		face := look.Column(0, look.Strong(title).At(look.LeadPoints).Centred(), look.Small(speed).At(look.SmallPoints).Centred())
		tile, _ := look.Tile(title, look.Inset(look.Tight, face), tapped)
		tiles.Objects = append(tiles.Objects, tile)
	}
	for _, clock := range options.Clocks() {
		add(clock, speedOf(clock), func() {
			s.Choice.Set(chess.Name, home.Nearby)
			s.Choice.Time, s.Choice.Colour, s.Choice.Rated, s.Choice.Position = clock, "random", false, ""
			s.Start(chess.Name, home.Nearby)
		})
	}
	add("…", words.Say("Other"), func() { s.open(chess, home.Nearby) })
	return look.Column(look.Gap, look.Strong(words.Say("Quick chess with whoever is nearby")), tiles)
}

// speedOf goes by the time that forty moves may take.
func speedOf(text string) string {
	clock, _ := lockstep.ParseTimeControl(text) // it is one of our own
	switch length := clock.Base.Duration() + 40*clock.Increment.Duration(); {
	case length < 3*time.Minute:
		return words.Say("Bullet")
	case length < 8*time.Minute:
		return words.Say("Blitz")
	case length < 25*time.Minute:
		return words.Say("Rapid")
	}
	return words.Say("Classical")
}
