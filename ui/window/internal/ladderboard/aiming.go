package ladderboard

import (
	"image/color"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
	"rookery/ui/window/internal/look"
)

// This file draws what is being aimed.

func glow(p *pen, s ladders.Square) {
	if s.Floor() == p.floor {
		if p.detailed() {
			p.tint(s, goldGlow)
			p.patch(p.centre(s), 1.08, color.Transparent, gold)
			return
		}
		p.disc(p.centre(s), 2.6, goldGlow)
		p.ring(s, 2.6, look.Ink)
		p.tint(s, gold)
	}
}

func (b *Board) drawAim(p *pen) {
	if b.aim.choosingExit() {
		glow(p, b.arrival())
	}
	for _, a := range b.aim.plays {
		drawChoice(p, a.Exit)
		if a.Kind == ladders.Summon {
			drawChoice(p, a.To)
			if a.To == b.pointed {
				p.piece(chess.Piece{Side: b.game().Mover(), Role: a.Role}, a.To, 0.4)
			}
		}
	}
	for _, shot := range b.aim.shots() {
		if shot.From.Floor() != p.floor {
			continue
		}
		if b.pointed == shot.To || b.aim.target == shot.To {
			drawPreview(p, b.preview(shot))
			continue
		}
		p.line(p.centre(shot.From), p.centre(shot.To), 0.04, dangerTint)
		p.symbol("crosshair", engine.White, p.centre(shot.To), 1)
	}
	if play, ok := b.pending(); ok {
		drawPreview(p, b.preview(play))
	}
}

func drawChoice(p *pen, s ladders.Square) {
	if s.Floor() == p.floor {
		p.frame(s, choiceMark)
		p.disc(p.centre(s), 0.3, choiceMark)
	}
}

// drawPreview shows what an action would do.
func drawPreview(p *pen, events []engine.Event) {
	target := func(s ladders.Square) {
		if s.Floor() == p.floor {
			p.symbol("crosshair", engine.White, p.centre(s), 1)
		}
	}
	for _, event := range events {
		switch e := event.(type) {
		case ladders.Beam:
			p.line(p.centre(e.From), p.centre(e.To), 0.12, danger)
		case ladders.Bombing:
			for _, s := range struck(e.Floor) {
				p.tint(s, dangerTint)
			}
		case ladders.Drive:
			for i, s := range e.Route[1:] {
				p.tint(s, dangerTint)
				if s.Floor() == p.floor && e.Route[i].Floor() == p.floor {
					p.line(p.centre(e.Route[i]), p.centre(s), 0.08, danger)
				}
			}
		case ladders.Muster:
			p.frame(e.At, choiceMark)
			p.piece(e.Piece, e.At, 0.4)
		case ladders.Death:
			target(e.At)
		case ladders.Wound:
			target(e.At)
		}
	}
}
