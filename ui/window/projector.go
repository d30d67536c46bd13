package window

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

const (
	mostBoards = 4
	pageLasts  = 8 * time.Second
)

// A projector fills the window with a tournament's standings and live boards, to be read from across a room.
type projector struct {
	shell      *shell
	tournament *attending
	ctx        context.Context
	stop       context.CancelFunc

	content             *fyne.Container
	title, progress     *look.Text
	standings, pairings *bigTable
	grid                *fyne.Container
	tiles               []*tile
	opening             map[lockstep.MatchID]bool
	round               int
}

func (s *shell) project() {
	p := &projector{
		shell: s, tournament: s.attending, title: look.Heading("").Lines(1), progress: look.Small("").Lines(1),
		standings: newBigTable(), pairings: newBigTable(), grid: container.NewWithoutLayout(), opening: map[lockstep.MatchID]bool{},
	}
	p.ctx, p.stop = context.WithCancel(s.ctx)
	p.title.Points, p.progress.Points = 30, 18
	back, full := look.IconButton("back", s.leaveProjector), buttons(plain("Full screen", func() { s.window.SetFullScreen(!s.window.FullScreen()) }))[0]
	look.SetVisible(full, !s.onPhone)
	header := look.RowAround(1, back, look.Column(0, p.title, p.progress), full)
	p.content = look.Custom(smallestWindow, func(size fyne.Size) {
		const margin = 12
		free := region{margin, margin, size.Width - 2*margin, size.Height - 2*margin}
		free.top(68, margin).holds(header)
		p.arrange(free)
	}, header, p.standings.Container, p.pairings.Container, p.grid)
	s.projector = p
	s.fill(p.content)
	p.turnPages()
}

func (s *shell) closeProjector() {
	if p := s.projector; p != nil {
		p.stop()
		for _, t := range p.tiles {
			t.match.close()
		}
		s.projector = nil
	}
}

func (s *shell) leaveProjector() {
	s.closeProjector()
	s.window.SetFullScreen(false)
	s.fill(s.frame)
	s.show(tourneyTab)
}

func (p *projector) turnPages() {
	p.refresh()
	p.shell.after(p.ctx, pageLasts, func() {
		p.standings.page++
		p.pairings.page++
		p.turnPages()
	})
}

func (p *projector) arrange(free region) {
	const gap = 12
	look.SetVisible(p.pairings.Container, len(p.tiles) == 0 && len(p.pairings.rows) > 0)
	table := free
	switch {
	case len(p.tiles) == 0 && len(p.pairings.rows) == 0:
	case free.width > free.height:
		table.width = whole(free.width * 0.36)
		free.x, free.width = free.x+table.width+gap, free.width-table.width-gap
	default:
		table = free.top(whole(free.height*0.4), gap)
	}
	table.holds(p.standings.Container)
	free.holds(p.pairings.Container)
	free.holds(p.grid)
	shown, columns := p.fit(free, gap)
	for i, t := range p.tiles {
		look.SetVisible(t.Container, i < shown)
		if i < shown {
			width, height := (free.width+gap)/float32(columns), (free.height+gap)/float32((shown+columns-1)/columns)
			look.Place(t.Container, float32(i%columns)*width, float32(i/columns)*height, width-gap, height-gap)
		}
	}
}

// fit shows as many boards as can be read, in whichever grid makes them largest.
func (p *projector) fit(free region, gap float32) (shown, columns int) {
	for shown = len(p.tiles); shown > 1; shown-- {
		var largest float32
		for across := 1; across <= shown; across++ {
			width, height := (free.width+gap)/float32(across)-gap, (free.height+gap)/float32((shown+across-1)/across)-gap
			if side := p.tiles[0].sideIn(width, height); side > largest && side >= leastTileBoard && width >= leastTileWidth {
				columns, largest = across, side
			}
		}
		if columns > 0 {
			return shown, columns
		}
	}
	return 1, 1
}

func (p *projector) refresh() {
	state := p.tournament.State()
	p.title.Set(app.TournamentTitle(state.Charter))
	p.progress.Set(app.ProgressWords(state) + " · " + app.CharterWords(state.Charter))
	if due, summoned := p.shell.summons(); summoned {
		p.progress.Set(due.title + ". " + due.detail)
	}
	var standings, pairings []bigRow
	for _, s := range state.Standings() {
		standings = append(standings, bigRow{[3]string{fmt.Sprint(s.Rank), s.Label(), s.Points.String()}, " #" + s.Key.Fingerprint()})
	}
	for _, g := range state.Current().Games {
		score := ""
		if !g.Open() {
			score, _, _ = strings.Cut(app.ScoreWords(g), " ")
		}
		if g.NeedsRuling() {
			score = "?"
		}
		pairings = append(pairings, bigRow{cells: [3]string{fmt.Sprint(g.Board.Number), app.PairWords(state, g), score}})
	}
	for _, key := range state.Current().Byes {
		pairings = append(pairings, bigRow{cells: [3]string{"", app.EntrantOf(state, key).Label(), "bye"}})
	}
	p.standings.show(standings)
	p.pairings.show(pairings)
	// A finished board stays until its place is needed, or the next round is drawn.
	if p.round != len(state.Played) {
		p.round = len(state.Played)
		p.drop(func(*tile) bool { return true })
	}
	live := p.tournament.Live()
	for _, m := range live {
		if p.opening[m.ID] || slices.ContainsFunc(p.tiles, func(t *tile) bool { return t.match.view.ID == m.ID }) {
			continue
		}
		if len(p.tiles)+len(p.opening) >= mostBoards {
			p.drop(func(t *tile) bool {
				return !slices.ContainsFunc(live, func(m app.LiveMatch) bool { return m.ID == t.match.view.ID })
			})
		}
		if len(p.tiles)+len(p.opening) < mostBoards {
			p.open(m)
		}
	}
	for _, t := range p.tiles {
		t.showResult()
	}
	p.content.Layout.Layout(p.content.Objects, p.content.Size())
}

func (p *projector) drop(gone func(*tile) bool) {
	p.tiles = slices.DeleteFunc(p.tiles, func(t *tile) bool {
		if gone(t) {
			t.match.close()
			p.grid.Remove(t.Container)
		}
		return gone(t)
	})
}

func (p *projector) open(live app.LiveMatch) {
	s, network := p.shell, p.shell.network()
	p.opening[live.ID] = true
	s.background(func() func() {
		table, err := live.Watch(p.ctx, network)
		return func() {
			// One that fails is tried again at the next change.
			delete(p.opening, live.ID)
			switch {
			case err != nil:
			case p.ctx.Err() != nil:
				s.workers.Go(table.Close)
			default:
				t := newTile(newLiveMatch(s, table))
				p.tiles = append(p.tiles, t)
				p.grid.Add(t.Container)
				t.match.begin()
				p.refresh()
			}
		}
	})
}
