package drill

import (
	"context"

	"rookery/ui/internal/mistakes"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/notice"
)

// A course goes through the mistakes of all the player's games, a game to a screen.
type course struct {
	env     match.Env
	show    func(*match.Screen)
	history *mistakes.History
	warning error // the last, which waits for a screen
	seeking bool
}

// FromHistory reviews the player's games as far as is needed, and hands the screen of each that has a mistake to show.
func FromHistory(env match.Env, show func(*match.Screen)) {
	c := &course{env: env, show: show}
	c.history = &mistakes.History{
		Home: env.Home, Collection: env.Collection, Warn: func(err error) { env.Thread.Post(func() { c.warning = err }) },
	}
	c.seek()
}

func (c *course) seek() {
	if c.seeking {
		return
	}
	c.seeking = true
	on, overlays := c.env.Thread, c.env.Dialogs.Window.Canvas().Overlays()
	ctx, cancel := context.WithCancel(on.Context())
	progress := look.Body(words.Say("Looking through your games…") + "\n ")
	box := c.env.Dialogs.Ask(words.Say("Learn from your mistakes"), progress, notice.Plain(words.Say("Cancel"), cancel))
	// The keys close a pop-up without a word to it.
	shown := overlays.Top()
	closed := func() bool { return overlays.Top() != shown }
	on.Background(func() func() {
		game, err := c.history.Next(ctx, func(p mistakes.Progress) {
			on.Post(func() {
				progress.Set(p.Title + "\n" + words.Say("Reviewing: %d of %d moves", p.Judged, p.All))
				if closed() {
					cancel()
				}
			})
		})
		return func() {
			defer cancel()
			c.seeking = false
			if ctx.Err() == nil && !closed() {
				box.Hide()
				c.found(game, err)
			}
		}
	})
}

func (c *course) found(game *mistakes.Game, err error) {
	if game == nil {
		text := words.Say("Your finished games have no mistake that you have yet to solve. Play another, and come back.")
		if err != nil {
			text = notice.Sentence(err)
		} else if c.warning != nil {
			text += "\n" + notice.Sentence(c.warning)
		}
		c.env.Dialogs.PopUp(words.Say("Learn from your mistakes"), look.Body(text))
		return
	}
	m := match.New(c.env, match.Subject{View: game.View, Near: game.Side, Local: game.Local, Occasion: game.Title})
	save := func() {
		if write := game.File.Changes(); write != nil {
			m.Thread.InOrder(func() func() {
				err := write()
				return func() { m.Banner.Warn(err) }
			})
		}
	}
	c.show(m)
	if m.Thread.Stopped() {
		return
	}
	Begin(m, game.Round, Ways{Save: save, More: c.seek, Done: func() { m.Leave(m.Host.Current()) }})
	m.Banner.Warn(c.warning)
	c.warning = nil
}
