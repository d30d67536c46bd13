package flickboard

import (
	"time"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/ui/window/internal/sound"
)

// hurry is how much faster a reel runs while another waits, since the waiting one may be on the player's clock.
const hurry = 3

// A Scene is an event of the game, with the board that it left.
type Scene struct {
	Event engine.Event
	After *flick.Game
	Own   bool // the player has just fired it, and needs no wind-up
}

// A reel is something to watch. It changes only what is drawn: the state is already the one after it.
type reel struct {
	length  time.Duration
	before  *flick.Game // nil if the reel gives nothing away
	caption string
	noises  []noise // in order of time
	draw    func(r *renderer, at time.Duration)
}

// after gives the reel with a silent one before it.
func (r reel) after(first reel) reel {
	second := r.draw
	r.length += first.length
	for i := range r.noises {
		r.noises[i].at += first.length
	}
	r.draw = func(view *renderer, at time.Duration) {
		if at < first.length {
			first.draw(view, at)
		} else {
			second(view, at-first.length)
		}
	}
	return r
}

type noise struct {
	at    time.Duration
	sound sound.Sound
	force sound.Force
}

// playback is the queue of reels. The first is playing.
type playback struct {
	reels     []reel
	at        time.Duration
	animation *fyne.Animation
}

// Playing reports that the board is not yet still.
func (p *playback) Playing() bool { return len(p.reels) > 0 }

// Caption says what is playing.
func (p *playback) Caption() string { return p.reels[0].caption }

// atRest is the last still board that has been shown.
func (b *Board) atRest() *flick.Game {
	for _, r := range b.reels {
		if r.before != nil {
			return r.before
		}
	}
	return b.state.Game
}

// Play shows scenes again, without changing the state. The player has asked for them, so they run even with motion off.
func (b *Board) Play(scenes ...Scene) {
	b.Stop()
	b.deselect()
	b.reels = b.reelsOf(nil, scenes)
	b.run()
}

// Stop goes straight to the still board.
func (b *Board) Stop() {
	b.pause()
	b.reels, b.at = nil, 0
}

func (b *Board) pause() {
	if b.animation != nil {
		b.animation.Stop()
		b.animation = nil
	}
}

// reelsOf is given the pieces that were drawn before the scenes, so that armies that arrive together fade in together.
func (b *Board) reelsOf(drawn []flick.Piece, scenes []Scene) (reels []reel) {
	for i, scene := range scenes {
		switch e := scene.Event.(type) {
		case flick.Shot:
			shot := shooting(e)
			if !scene.Own {
				shot = shot.after(windingUp(e))
			}
			reels = append(reels, shot)
		case flick.KingMove:
			reels = append(reels, stepping(e, scene.After))
		case flick.Arrival:
			if scene.After.SetupTime() == 0 || i == len(scenes)-1 && b.state.Army == nil {
				reels = append(reels, unveiling(drawn, scene.After))
			}
		}
	}
	return reels
}

func (b *Board) start(reels ...reel) {
	if b.state.Motion {
		b.reels = append(b.reels, reels...)
		b.run()
		return
	}
	// With motion off, a shot is its hardest hit.
	for _, r := range reels {
		var loudest noise
		for _, n := range r.noises {
			if n.sound > loudest.sound || n.sound == loudest.sound && n.force > loudest.force {
				loudest = n
			}
		}
		if loudest.force > 0 {
			b.OnSound(loudest.sound, loudest.force)
		}
	}
}

// run plays the first reel from where it stands.
func (b *Board) run() {
	b.pause()
	if !b.Playing() {
		return
	}
	from, left := b.at, b.reels[0].length-b.at
	animation := &fyne.Animation{Duration: max(left, time.Millisecond), Curve: fyne.AnimationLinear}
	if len(b.reels) > 1 {
		animation.Duration /= hurry
	}
	animation.Tick = func(progress float32) {
		if b.animation == animation {
			b.seek(from + time.Duration(float64(left)*float64(progress)))
		}
	}
	b.animation = animation
	b.Animate(animation)
}

// seek moves the playing reel on to a time, and makes the sounds that it passes.
func (b *Board) seek(to time.Duration) {
	playing := &b.reels[0]
	// Hits within one frame would sound as one, so only the hardest of each kind is struck.
	var forces [sound.Wound + 1]sound.Force
	for len(playing.noises) > 0 && playing.noises[0].at <= to {
		n := playing.noises[0]
		forces[n.sound], playing.noises = max(forces[n.sound], n.force), playing.noises[1:]
	}
	for s, force := range forces {
		if force > 0 {
			b.OnSound(sound.Sound(s), force)
		}
	}
	b.at = to
	if to < playing.length {
		b.Refresh()
		return
	}
	b.reels, b.at = b.reels[1:], 0
	b.run()
	b.changed()
}
