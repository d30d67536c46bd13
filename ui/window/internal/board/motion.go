package board

import (
	"time"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/tavreli"
)

const (
	slideTime = 200 * time.Millisecond
	blastTime = 450 * time.Millisecond
)

// motion only changes where pieces are drawn. The state has already changed, so input never waits for it.
type motion struct {
	animation *fyne.Animation
	progress  float32
	origins   map[chess.Square]fyne.Position // where the piece now on each square comes from
	counts    [chess.NoSquare]int            // how many of a tower's pieces are on their way
	victims   []chess.Capture
	blast     *chess.Blast
}

func slideIn(event engine.Event) (slide chess.Slide, count int, ok bool) {
	if e, ok := event.(tavreli.Slide); ok {
		return chess.Slide{From: e.From, To: e.To}, e.Count, true
	}
	slide, ok = event.(chess.Slide)
	return slide, 0, ok
}

func (b *Board) motionOf(events []engine.Event, undone bool) motion {
	m := motion{origins: map[chess.Square]fyne.Position{}}
	for i, event := range events {
		if e, count, ok := slideIn(event); ok {
			m.counts[e.To] = count
			switch {
			case undone && e.From > chess.NoSquare:
			case undone:
				m.origins[e.From], m.counts[e.From] = b.Centre(e.To), count
			case i == 0 && b.dropped:
			case e.From > chess.NoSquare:
				m.origins[e.To] = b.pocketOf(b.state.Game.Mover().Other()).Centre(chess.Role(e.From - chess.NoSquare))
			default:
				m.origins[e.To] = b.Centre(e.From)
			}
		}
		switch e := event.(type) {
		case chess.Capture:
			// A captor that explodes does so where it lands.
			if slide := events[0].(chess.Slide); e.At == slide.From {
				e.At = slide.To
			}
			m.victims = append(m.victims, e)
		case chess.Blast:
			m.blast = &e
		}
	}
	if undone || b.dropped && m.blast == nil {
		m.victims, m.blast = nil, nil
	}
	return m
}

func (b *Board) slideBack(to chess.Square, from fyne.Position) {
	m := motion{origins: map[chess.Square]fyne.Position{to: from}}
	if to < chess.NoSquare {
		m.counts[to] = b.split
	}
	b.start(m)
}

// hold draws a dropped piece where it landed, for the moment that it takes to store its move.
func (b *Board) hold(m move) {
	b.start(motion{})
	if m.From < chess.NoSquare {
		b.motion.origins, b.motion.counts[m.From] = map[chess.Square]fyne.Position{m.From: b.Centre(m.To)}, m.count
	}
}

func (b *Board) start(m motion) {
	if b.motion.animation != nil {
		b.motion.animation.Stop()
	}
	b.motion = (motion{})
	if len(m.origins) == 0 && m.blast == nil || !b.state.Motion {
		return
	}
	m.animation = &fyne.Animation{Duration: slideTime, Curve: fyne.AnimationEaseOut}
	if m.blast != nil {
		m.animation.Duration = blastTime
	}
	m.animation.Tick = func(progress float32) {
		if b.motion.animation != m.animation {
			return
		}
		b.motion.progress = progress
		if progress >= 1 {
			b.motion = motion{}
		}
		b.Refresh()
	}
	b.motion = m
	m.animation.Start()
}

// pieceCentre is where the piece on a square is drawn now, and whether it is on its way.
func (b *Board) pieceCentre(s chess.Square) (fyne.Position, bool) {
	to := b.Centre(s)
	from, sliding := b.motion.origins[s]
	if !sliding {
		return to, false
	}
	return from.AddXY((to.X-from.X)*b.motion.progress, (to.Y-from.Y)*b.motion.progress), true
}
