package after

import (
	"strings"
	"time"

	"fyne.io/fyne/v2/dialog"

	"rookery/lockstep"
	"rookery/lockstep/rematch"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/nextgame"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/options"
	"rookery/ui/window/internal/sound"
)

// online follows a match against another device.
type online struct {
	Ways
	screen *match.Screen
	table  Table

	summed    lockstep.Result   // the result that figures are about
	figures   string            // the new rating, and the score between the two
	rematch   *nextgame.Rematch // nil where none can follow
	step      rematch.State
	goesOn    bool // to an arena's next game, in a moment
	saying    bool // something is on its way into the talk
	rulesForm *dialog.CustomDialog
}

func (o *online) Ended() {
	s, view := o.screen, o.screen.View
	if o.summed == view.Result {
		return
	}
	if !o.summed.Over() {
		o.goOnSoon()
	}
	o.summed = view.Result
	s.Thread.Background(func() func() {
		aftermath := s.Home.Library.Aftermath(view)
		return func() {
			o.figures = aftermath.Words()
			s.Frame.Result.ShowRating(aftermath.RatingWords())
			s.People.Reload()
			s.ShowPanel()
		}
	})
	if o.rematch != nil {
		return
	}
	o.rematch = o.table.Rematch()
	if o.rematch != nil {
		o.step = o.rematch.State()
		s.Thread.Go(func() { s.Thread.Follow(o.rematch.Changed, 0, o.stepChanged) })
		o.countDown()
	}
}

// goOnSoon leaves an arena's player a moment to see the result.
func (o *online) goOnSoon() {
	const moment = 2 * time.Second
	s := o.screen
	if !o.Tournament.InArena() || !o.Tournament.Has(s.View.Terms) {
		return
	}
	o.goesOn = true
	s.Thread.After(moment, func() {
		if o.goesOn && o.Tournament.InArena() {
			o.goesOn = false
			o.Tournament.Ready()
		}
	})
}

func (o *online) Close() {
	if o.rematch != nil {
		o.rematch.Leave()
	}
}

func (o *online) countDown() {
	o.screen.ShowPanel()
	if o.step.Step != rematch.Closed {
		o.screen.Thread.After(time.Second, o.countDown)
	}
}

func (o *online) stepChanged() {
	before, now := o.step, o.rematch.State()
	o.step = now
	if now.Step != before.Step && o.rulesForm != nil {
		o.rulesForm.Hide()
	}
	switch {
	case !now.Differs(before), now.Granted():
	case now.Step == rematch.Agreed:
		o.Search.Open(now.Match)
	case now.Step == rematch.TheyProposed || now.Step == rematch.YouChoose:
		o.screen.Sound.Play(sound.Notice)
	}
	o.screen.ShowPanel()
}

// say takes a step of the talk in the background, because a proposal may have to start an engine.
func (o *online) say(step func() error) {
	if o.saying {
		return
	}
	o.saying = true
	o.screen.Thread.Background(func() func() {
		err := step()
		return func() {
			o.saying = false
			o.screen.Banner.Warn(err)
			o.stepChanged()
		}
	})
}

func (o *online) Offer(n *notice.Notice, review notice.Action) {
	n.Urgent = o.step.Step == rematch.TheyProposed && !o.step.Granted()
	quiet := (o.step.Step == rematch.YouChoose || o.step.Step == rematch.TheyChoose) && !o.step.Asked && !o.step.Wished
	// A small panel cuts the end, so the step goes before the figures.
	if o.rematch != nil && !quiet {
		n.Detail += "\n" + describe.Rematch(o.step, time.Now())
	}
	n.Detail = strings.TrimSpace(n.Detail + "\n" + o.figures)
	switch {
	case o.Tournament.Has(o.screen.View.Terms):
		o.offerNextRound(n, review)
	case o.rematch == nil:
		n.Actions = []notice.Action{
			notice.Primary(words.Say("Rematch"), o.challenge), review, notice.Plain(words.Say("New game"), o.quit),
		}
	default:
		o.offerRematch(n, review)
	}
}

func (o *online) offerNextRound(n *notice.Notice, review notice.Action) {
	standings := func() { o.screen.Host.LeaveNow(nav.Tourney) }
	n.Actions = []notice.Action{notice.Primary(words.Say("Standings"), standings), review}
	if o.goesOn && o.Tournament.InArena() {
		pausing := func(then func()) func() {
			return func() {
				o.goesOn = false
				o.Tournament.Pause()
				then()
			}
		}
		if review.Do != nil {
			review.Do = pausing(review.Do)
		}
		n.Detail = strings.TrimSpace(words.Say("Your next game starts by itself.") + "\n" + n.Detail)
		n.Actions = []notice.Action{notice.Plain(words.Say("Pause"), pausing(standings)),
			notice.Plain(words.Say("Standings"), func() {
				standings()
				o.Tournament.Ready()
			}), review}
	} else if o.Tournament.HasNextRound() {
		next := notice.Primary(words.Say("Next round"), func() {
			standings()
			o.Tournament.Ready()
		})
		n.Actions = []notice.Action{next, notice.Plain(words.Say("Standings"), standings), review}
	}
}

// offerRematch keeps each button in its place through the steps. Rematch always asks for the same match again.
func (o *online) offerRematch(n *notice.Notice, review notice.Action) {
	menu, r := o.screen.Dialogs.Menu, o.rematch
	quit, others := notice.Plain(words.Say("Quit"), o.quit), notice.Plain(words.Say("New opponent"), o.newOpponent)
	same, pass := notice.Primary(words.Say("Rematch"), nil), func() { o.say(r.Pass) }
	var ways []notice.Action
	switch step := o.step; {
	case step.Step == rematch.YouChoose:
		same.Do = func() { o.propose(r.Usual()) }
		ways = []notice.Action{
			notice.Plain(words.Say("Change the rules"), o.changeRules),
			notice.Plain(words.Say("Let them choose"), pass).OnlyIf(step.CanPass),
		}
	case step.Step == rematch.TheyChoose:
		same.Do = func() { o.say(r.Wish) }
		same = same.OnlyIf(!step.Wished)
		ways = []notice.Action{notice.Plain(words.Say("Let me choose"), pass).OnlyIf(step.CanPass)}
	case step.Step == rematch.TheyProposed && step.Changed:
		// The panel may be too small for all that has changed.
		accept := notice.Primary(words.Say("Accept"), func() { o.say(r.Accept) })
		same = notice.Primary(words.Say("See the rules"), func() {
			menu(words.Say("Changed rules"), describe.Offer(step.Proposal), accept, others, quit)
		})
	case step.Granted():
	case step.Step == rematch.TheyProposed && o.screen.Seat().Study:
		// It interrupts a review, and so comes where a hand may be on its way to another button.
		n.Offer = notice.Offer{Subject: "rematch", Accept: func() { o.say(r.Accept) }}
	case step.Step == rematch.TheyProposed:
		same.Do = func() { o.say(r.Accept) }
	case step.Step == rematch.YouProposed:
		ways = []notice.Action{notice.Plain(words.Say("Take the offer back"), r.Leave)}
	case step.Step == rematch.Closed:
		same.Do = o.challenge
	}
	n.Actions = []notice.Action{same, review, notice.Plain(words.Say("New game"), func() {
		menu(words.Say("New game"), "", append(ways, others, quit)...)
	})}
}

func (o *online) propose(conditions lockstep.Conditions) {
	o.say(func() error { return o.rematch.Propose(conditions) })
}

func (o *online) quit() { o.screen.Leave(nav.Play) }

// challenge offers the same match with the sides swapped, outside the talk about a rematch.
func (o *online) challenge() {
	s := o.screen
	opponent := match.SideOf(s.View, s.Home.Key()).Other()
	o.Search.Challenge(s.Name(opponent), s.View.Players[opponent].Key, s.View.Swapped(s.Home.Key()))
}

func (o *online) newOpponent() {
	conditions := o.screen.View.Terms.Conditions
	conditions.Colour, conditions.Private = lockstep.RandomColour, false
	o.screen.Leave(nav.Lobby)
	o.Search.Pair(conditions)
}

func (o *online) changeRules() {
	c := o.Choice.Draft()
	c.Choice = home.ChoiceOf(o.rematch.Usual())
	summary := look.Small("")
	propose := look.Primary(words.Say("Propose"), func() {
		if conditions, err := c.Conditions(); err == nil {
			o.rulesForm.Hide()
			o.propose(conditions)
		}
	})
	form := c.GameForm(options.OneMatch, func() { summary.Set(c.OnlineWords()) })
	o.rulesForm = o.screen.Dialogs.PopUp(words.Say("Change the rules"),
		look.Column(look.Margin, look.Row(summary, propose), form))
}
