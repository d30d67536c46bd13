package board

import (
	"time"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/chess"
)

const slideTime = 200 * time.Millisecond

// motion only changes where pieces are drawn. The state has already changed, so input never waits for it.
type motion struct {
	animation *fyne.Animation
	progress  float32
	origins   map[chess.Square]fyne.Position // where the piece now on each square comes from
	victims   []chess.Capture
}

func (b *Board) animate(events []engine.Event, undone bool) {
	m := motion{origins: map[chess.Square]fyne.Position{}}
	for i, event := range events {
		switch e := event.(type) {
		case chess.Slide:
			if undone {
				m.origins[e.From] = b.Centre(e.To)
			} else if i > 0 || !b.dropped {
				m.origins[e.To] = b.Centre(e.From)
			}
		case chess.Capture:
			if !undone && !b.dropped {
				m.victims = append(m.victims, e)
			}
		}
	}
	b.start(m)
}

func (b *Board) slideBack(to chess.Square, from fyne.Position) {
	b.start(motion{origins: map[chess.Square]fyne.Position{to: from}})
}

func (b *Board) start(m motion) {
	if b.motion.animation != nil {
		b.motion.animation.Stop()
	}
	if b.motion = (motion{}); len(m.origins) == 0 || !b.state.Motion {
		return
	}
	m.animation = &fyne.Animation{Duration: slideTime, Curve: fyne.AnimationEaseOut}
	m.animation.Tick = func(progress float32) {
		if b.motion.animation != m.animation {
			return
		}
		if b.motion.progress = progress; progress >= 1 {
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
