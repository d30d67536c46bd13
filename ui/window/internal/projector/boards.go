package projector

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/online"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/frame"
	"rookery/ui/window/internal/match/live"
	"rookery/ui/window/internal/thread"
)

const mostBoards = 4

// boards are the matches that are watched. If more are being played than fit, they take turns.
type boards struct {
	*fyne.Container
	config  Config
	thread  *thread.Thread
	changed func()

	tiles   []*tile
	opening map[lockstep.MatchID]bool
	round   int
	first   int // of the live matches
	shown   int
}

// A tile is one match that is watched.
type tile struct {
	*frame.Tile
	screen *match.Screen
	table  live.Watched
}

func newBoards(config Config, on *thread.Thread, changed func()) *boards {
	return &boards{
		Container: container.NewWithoutLayout(), config: config, thread: on, changed: changed,
		opening: map[lockstep.MatchID]bool{},
	}
}

func (b *boards) dropAll() { b.drop(func(*tile) bool { return true }) }

func (b *boards) turn() {
	if len(b.config.Tournament.Live()) > b.shown {
		b.first += b.shown
		b.dropAll()
	}
}

func (b *boards) keepUp() {
	// A finished board stays until its place is needed, or the next round is drawn.
	if round := len(b.config.Tournament.State().Played); b.round != round {
		b.round, b.first = round, 0
		b.dropAll()
	}
	running := b.config.Tournament.Live()
	for i := range running {
		m := running[(b.first+i)%len(running)]
		if b.opening[m.ID] || slices.ContainsFunc(b.tiles, func(t *tile) bool { return t.screen.View.ID == m.ID }) {
			continue
		}
		if len(b.tiles)+len(b.opening) >= b.shown {
			b.drop(func(t *tile) bool {
				return !slices.ContainsFunc(running, func(m online.LiveMatch) bool { return m.ID == t.screen.View.ID })
			})
		}
		if len(b.tiles)+len(b.opening) < mostBoards {
			b.open(m)
		}
	}
	for _, t := range b.tiles {
		if result := t.table.View().Result; result.Over() {
			t.Result.Set(describe.Result(result))
		}
	}
}

func (b *boards) arrange(free look.Region) {
	free.Holds(b.Container)
	var columns int
	b.shown, columns = b.fit(free)
	width, height := (free.Width+gap)/float32(columns), (free.Height+gap)/float32((b.shown+columns-1)/columns)
	for i, t := range b.tiles {
		look.SetVisible(t.Container, i < b.shown)
		if i < b.shown {
			look.Place(t.Container, float32(i%columns)*width, float32(i/columns)*height, width-gap, height-gap)
		}
	}
}

// fit shows as many boards as can be read, in whichever grid makes them largest.
func (b *boards) fit(free look.Region) (shown, columns int) {
	for shown = len(b.tiles); shown > 1; shown-- {
		var largest float32
		for across := 1; across <= shown; across++ {
			width, height := (free.Width+gap)/float32(across)-gap, (free.Height+gap)/float32((shown+across-1)/across)-gap
			if side, legible := b.tiles[0].SideIn(width, height); legible && side > largest {
				columns, largest = across, side
			}
		}
		if columns > 0 {
			return shown, columns
		}
	}
	return 1, 1
}

func (b *boards) drop(gone func(*tile) bool) {
	b.tiles = slices.DeleteFunc(b.tiles, func(t *tile) bool {
		if gone(t) {
			t.screen.Close(false)
			b.Remove(t.Container)
		}
		return gone(t)
	})
}

func (b *boards) open(m online.LiveMatch) {
	b.opening[m.ID] = true
	// The window's thread outlives the screen's, and closes a table that comes too late.
	env := b.config.Env
	env.Thread.Background(func() func() {
		table, err := b.config.Network.Spectating.Watch(b.thread.Context(), m)
		return func() {
			// One that fails is tried again at the next change.
			delete(b.opening, m.ID)
			switch {
			case err != nil:
			case b.thread.Stopped():
				env.Thread.Go(table.Close)
			default:
				screen := live.Watch(env, table)
				t := &tile{frame.NewTile(screen.Frame), screen, table}
				b.tiles = append(b.tiles, t)
				b.Add(t.Container)
				screen.Begin()
				b.changed()
			}
		}
	})
}
