package live

import (
	"fmt"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/prompt"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
)

// noticeOf puts a prompt on the panel.
func noticeOf(p prompt.Prompt, button func(prompt.Choice) notice.Action) notice.Notice {
	n := notice.Notice{Title: p.Title, Detail: p.Detail, Alarming: p.Alarming, Routine: p.Routine}
	for _, choice := range p.Choices {
		if choice.Kind == prompt.Accept {
			n.Offer = notice.Offer{Subject: fmt.Sprint(choice.Intent), Accept: button(choice).Do}
		} else {
			n.Actions = append(n.Actions, button(choice).OnlyIf(!choice.Disabled))
		}
	}
	return n
}

func backToLive(s *match.Screen) notice.Action {
	return notice.Primary(words.Say("Back to live"), s.BrowseToEnd)
}

// buttons gives each of a player's choices its label, and carries it out.
type buttons struct {
	played    *Played
	overruled func(lockstep.View) bool
	waitsAt   *lockstep.Ply
}

func (b *buttons) situation() prompt.Situation {
	p, now := b.played, b.played.feed.situation()
	now.Side, now.Local, now.Shared = p.side(), p.Table.Local(), p.Table.Shared()
	now.Overruled, now.WaitsAt = b.overruled(now.View), b.waitsAt
	_, now.CanUndo = p.Table.Undoer(now.View, now.Lane)
	return now
}

func (b *buttons) action(choice prompt.Choice) notice.Action {
	p, s := b.played, b.played.Screen
	table, view, lane, side := p.Table, s.View, s.Lane, p.side()
	asking := func(do func() error) func() {
		return func() { p.ask(choice.Kind, do, func() {}) }
	}
	intend := asking(func() error { return table.Do(side, choice.Intent) })
	binding := func(a notice.Action) notice.Action {
		a.Binds = true
		return a
	}
	confirm := words.Say("Press again to confirm.")
	switch choice.Kind {
	case prompt.Undo:
		return notice.Plain(words.Say("Undo"), asking(func() error { return table.Undo(lane) }))
	case prompt.Hint:
		find := func() (engine.Action, error) { return table.Hint(s.Thread.Context(), view, lane) }
		return notice.Action{Label: words.Say("Hint"), Do: func() { s.Suggest(find) }, Spare: true}
	case prompt.AgreeDraw:
		agree := asking(func() error { return table.Agree(side, lane, lockstep.DrawOffer) })
		return s.Banner.Twice(choice.Kind, notice.Plain(words.Say("Draw"), agree), words.Say("Draw?"), confirm)
	case prompt.OfferDraw:
		return s.Banner.Twice(choice.Kind, notice.Plain(words.Say("Draw"), intend), words.Say("Draw?"), confirm)
	case prompt.ClaimWin:
		return binding(notice.Primary(words.Say("Claim"), asking(func() error { return table.ClaimWins(side) })))
	case prompt.KeepWaiting:
		return notice.Plain(words.Say("Keep waiting"), func() {
			b.waitsAt = prompt.ClaimableAt(view)
			s.ShowPanel()
		})
	case prompt.BackToLive:
		return backToLive(s)
	case prompt.Standings:
		return notice.Primary(words.Say("Standings"), func() { s.Host.LeaveNow(nav.Tourney) })
	case prompt.Accept:
		return notice.Primary(words.Say("Accept"), intend)
	case prompt.Decline:
		return notice.Plain(words.Say("Decline"), intend)
	case prompt.Takeback:
		return notice.Plain(words.Say("Takeback"), intend)
	case prompt.ClaimDraw:
		return binding(notice.Primary(words.Say("Claim draw"), intend))
	case prompt.Abort:
		return binding(notice.Plain(words.Say("Abort"), intend))
	default:
		text := confirm
		if len(view.Lanes) > 1 {
			text = words.Say("Press again to resign the whole match as %s.", describe.Side(side))
		}
		return s.Banner.Twice(choice.Kind, notice.Plain(words.Say("Resign"), intend).OnlyIf(!choice.Disabled),
			words.Say("Resign?"), text)
	}
}
