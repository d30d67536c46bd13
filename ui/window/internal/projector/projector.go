// Package projector fills the window with a tournament's standings and live boards, to be read from across a room.
// It changes nothing in the tournament, and knows no other screen.
package projector

import (
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/online"
	"rookery/ui/internal/person"
	"rookery/ui/internal/services"
	"rookery/ui/internal/tournament"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/frame"
	"rookery/ui/window/internal/match/live"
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

// A Screen shows one tournament.
type Screen struct {
	Content *fyne.Container

	config              Config
	thread              *thread.Thread
	title, progress     *look.Text
	standings, pairings *bigTable
	grid                *fyne.Container
	poster              *poster
	phones              *look.Button
	tiles               []*tile
	opening             map[lockstep.MatchID]bool
	round               int
}

// A tile is one match that is watched.
type tile struct {
	*frame.Tile
	screen *match.Screen
	table  live.Watched
}

// New makes a screen that has yet to begin.
func New(config Config) *Screen {
	p := &Screen{
		config: config, thread: config.Env.Thread.Child(),
		title: look.Heading("").Lines(1), progress: look.Small("").Lines(1),
		standings: newBigTable(), pairings: newBigTable(), grid: container.NewWithoutLayout(),
		poster: newPoster(), phones: look.NewButton(words.Say("Let phones join"), config.LetPhonesJoin),
		opening: map[lockstep.MatchID]bool{},
	}
	p.title.At(look.DisplayPoints - look.Tight)
	p.progress.At(look.LeadPoints)
	window := config.Env.Dialogs.Window
	full := look.NewButton(words.Say("Full screen"), func() { window.SetFullScreen(!window.FullScreen()) })
	look.SetVisible(full, !config.OnPhone)
	header := look.RowAround(1, look.IconButton("back", config.Leave), look.Column(0, p.title, p.progress), p.phones, full)
	p.Content = look.Custom(look.SmallestWindow, func(size fyne.Size) {
		const margin = 12
		free := look.Rect(margin, margin, size.Width-2*margin, size.Height-2*margin)
		const roomForPhones = 800
		if wanted := p.poster.url == "" && size.Width >= roomForPhones; wanted != p.phones.Visible() {
			look.SetVisible(p.phones, wanted)
			header.Refresh()
		}
		free.Top(68, margin).Holds(header)
		p.arrange(free)
	}, header, p.standings.Container, p.pairings.Container, p.grid, p.poster.Container)
	return p
}

// Close lets go of the matches.
func (p *Screen) Close() {
	p.thread.Stop()
	p.drop(func(*tile) bool { return true })
}

const (
	mostBoards = 4
	pageLasts  = 8 * time.Second
)

// Begin is called once the screen is in the window. It turns the pages from then on.
func (p *Screen) Begin() {
	p.Refresh()
	p.thread.After(pageLasts, func() {
		p.standings.page++
		p.pairings.page++
		p.Begin()
	})
}

func (p *Screen) arrange(free look.Region) {
	const gap = 12
	look.SetVisible(p.pairings.Container, len(p.tiles) == 0 && len(p.pairings.rows) > 0)
	table := free
	switch {
	case len(p.tiles) == 0 && len(p.pairings.rows) == 0:
	case free.Width > free.Height:
		table.Width = look.Whole(free.Width * 0.36)
		free.X, free.Width = free.X+table.Width+gap, free.Width-table.Width-gap
	default:
		table = free.Top(look.Whole(free.Height*0.4), gap)
	}
	p.poster.takeFrom(&table)
	table.Holds(p.standings.Container)
	free.Holds(p.pairings.Container)
	free.Holds(p.grid)
	shown, columns := p.fit(free, gap)
	for i, t := range p.tiles {
		look.SetVisible(t.Container, i < shown)
		if i < shown {
			width, height := (free.Width+gap)/float32(columns), (free.Height+gap)/float32((shown+columns-1)/columns)
			look.Place(t.Container, float32(i%columns)*width, float32(i/columns)*height, width-gap, height-gap)
		}
	}
}

// fit shows as many boards as can be read, in whichever grid makes them largest.
func (p *Screen) fit(free look.Region, gap float32) (shown, columns int) {
	for shown = len(p.tiles); shown > 1; shown-- {
		var largest float32
		for across := 1; across <= shown; across++ {
			width, height := (free.Width+gap)/float32(across)-gap, (free.Height+gap)/float32((shown+across-1)/across)-gap
			if side, legible := p.tiles[0].SideIn(width, height); legible && side > largest {
				columns, largest = across, side
			}
		}
		if columns > 0 {
			return shown, columns
		}
	}
	return 1, 1
}

// Refresh catches up with the tournament.
func (p *Screen) Refresh() {
	state := p.config.Tournament.State()
	p.title.Set(describe.Tournament(state.Charter))
	p.progress.Set(describe.Progress(state) + " · " + describe.Charter(state.Charter))
	phones := p.config.Network.Serving.Status()
	if phones.Problem != nil {
		phones.URLs = nil
		p.progress.Set(notice.Sentence(phones.Problem))
	}
	p.poster.show(phones.URL())
	if due, is := p.config.Reminder(); is {
		p.progress.Set(words.Say("%s. %s", due.Title, due.Detail))
	}
	var standings, pairings []bigRow
	names := p.config.Env.People.AmongField(state)
	for _, s := range state.Standings() {
		player := person.In(state, s.Key)
		standings = append(standings,
			bigRow{[3]string{fmt.Sprint(s.Rank), names.Name(player), s.Points.String()}, names.Mark(player)})
	}
	for _, g := range state.Current().Games {
		score := ""
		if !g.Open() {
			score = describe.BareScore(g)
		}
		if g.NeedsRuling() {
			score = "?"
		}
		pairings = append(pairings, bigRow{cells: [3]string{fmt.Sprint(g.Board.Number), describe.Pair(names, state, g), score}})
	}
	for _, key := range state.Current().Byes {
		pairings = append(pairings, bigRow{cells: [3]string{"", names.Name(person.In(state, key)), words.Say("bye")}})
	}
	p.standings.show(standings)
	p.pairings.show(pairings)
	// A finished board stays until its place is needed, or the next round is drawn.
	if p.round != len(state.Played) {
		p.round = len(state.Played)
		p.drop(func(*tile) bool { return true })
	}
	running := p.config.Tournament.Live()
	for _, m := range running {
		if p.opening[m.ID] || slices.ContainsFunc(p.tiles, func(t *tile) bool { return t.screen.View.ID == m.ID }) {
			continue
		}
		if len(p.tiles)+len(p.opening) >= mostBoards {
			p.drop(func(t *tile) bool {
				return !slices.ContainsFunc(running, func(m online.LiveMatch) bool { return m.ID == t.screen.View.ID })
			})
		}
		if len(p.tiles)+len(p.opening) < mostBoards {
			p.open(m)
		}
	}
	for _, t := range p.tiles {
		if result := t.table.View().Result; result.Over() {
			t.Result.Set(describe.Result(result))
		}
	}
	p.Content.Layout.Layout(p.Content.Objects, p.Content.Size())
}

func (p *Screen) drop(gone func(*tile) bool) {
	p.tiles = slices.DeleteFunc(p.tiles, func(t *tile) bool {
		if gone(t) {
			t.screen.Close(false)
			p.grid.Remove(t.Container)
		}
		return gone(t)
	})
}

func (p *Screen) open(m online.LiveMatch) {
	p.opening[m.ID] = true
	// The window's thread outlives the screen's, and closes a table that comes too late.
	env := p.config.Env
	env.Thread.Background(func() func() {
		table, err := p.config.Network.Spectating.Watch(p.thread.Context(), m)
		return func() {
			// One that fails is tried again at the next change.
			delete(p.opening, m.ID)
			switch {
			case err != nil:
			case p.thread.Stopped():
				env.Thread.Go(table.Close)
			default:
				screen := live.Watch(env, table)
				t := &tile{frame.NewTile(screen.Frame), screen, table}
				p.tiles = append(p.tiles, t)
				p.grid.Add(t.Container)
				screen.Begin()
				p.Refresh()
			}
		}
	})
}
