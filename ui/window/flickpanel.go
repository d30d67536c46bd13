package window

import (
	"cmp"
	"fmt"
	"slices"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/ui/internal/app"
)

// drawWarning is how many turns before a draw the panel begins to count them.
const drawWarning = 6

func (f *flickField) alert() string {
	mover := gameOf(f.match.view.Lanes[0].Ply).Turn().Side()
	if mover != engine.Nobody && f.match.cursor == following && f.Exposed(mover) {
		return ": the king is exposed"
	}
	return ""
}

func (f *flickField) standing(side engine.Side) standing {
	g := f.AtRest()
	if g.SetupTime() > 0 {
		return standing{}
	}
	pieces := len(slices.Collect(g.Army(side)))
	if pieces == 1 {
		return standing{words: fmt.Sprintf("%d life · 1 piece", g.Life(side))}
	}
	return standing{words: fmt.Sprintf("%d life · %d pieces", g.Life(side), pieces)}
}

func (f *flickField) selectionWords() string {
	if piece, ok := f.Selected(); ok {
		return capitalised(piece.Role.String()) + ": " + app.StatsWords(piece.Role)
	}
	return ""
}

func (f *flickField) amend(n *notice) {
	m, g := f.match, gameOf(f.match.shown)
	shot, isShot := flickShot(f.match)
	// An offer or a claim keeps the panel to itself.
	pressing := m.underWay() && (len(m.view.Lanes[0].Offers) > 0 || m.view.Lanes[0].CanClaimWin)
	switch {
	case pressing:
	case m.playing() && g.SetupTime() > 0:
		f.amendSetup(n)
	case f.suspense():
		n.title = f.Caption()
	case m.playing(), m.study != nil && m.mover() != engine.Nobody:
		f.amendPlay(n, g)
	case m.study != nil:
	case f.selectionWords() != "":
		n.detail = f.selectionWords()
	case isShot:
		if m.cursor != following {
			n.detail = shot.Striker.Side().Title() + ": " + m.shown.Step.Label
		} else if duel, fought := app.DuelWords(shot); fought && !n.alarming {
			n.detail = duel + " " + n.detail
		}
		// A fourth button would not fit. The shot's own place in the move list does the same.
		if len(n.actions) < 3 {
			n.actions = append(n.actions, plain("Watch again", func() { f.replay(m.shown) }))
		}
	}
}

func flickShot(m *matchScreen) (shot flick.Shot, ok bool) {
	if events := m.shown.Step.Events; len(events) > 0 {
		shot, ok = events[0].(flick.Shot)
	}
	return shot, ok
}

func (f *flickField) amendPlay(n *notice, g *flick.Game) {
	advice := ""
	if f.match.mover() != engine.Nobody {
		advice = "Press a piece, pull back, and let go."
	}
	if turns := g.TurnsToDraw(); turns <= drawWarning {
		advice = fmt.Sprintf("Turns to a draw, if nothing falls: %d", turns)
	}
	n.detail = cmp.Or(n.detail, f.selectionWords(), advice)
	if preview, aiming := f.Preview(); aiming {
		n.title = app.PreviewWords(g, preview)
		if !f.Pulling() {
			n.actions = []action{primary("Fire", f.Fire), plain("Cancel", f.Cancel)}
		}
	}
}
