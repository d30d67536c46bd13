package window

import (
	"strings"
	"time"

	"fyne.io/fyne/v2/dialog"

	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/sound"
)

// sequel is what follows an online match.
type sequel struct {
	summed    lockstep.Result // the result that aftermath is about
	aftermath string
	rematch   *app.Rematch // nil where none can follow
	step      app.RematchState
	rulesForm *dialog.CustomDialog
}

// followUp begins the sequel once the match is over.
func (m *matchScreen) followUp() {
	s, view := m.shell, m.view
	if !view.Result.Over() || m.local || m.watching() || m.summed == view.Result {
		return
	}
	m.summed = view.Result
	s.background(func() func() {
		words := s.home.Aftermath(view).Words()
		return func() {
			m.aftermath = words
			m.showPanel()
		}
	})
	if m.rematch != nil {
		return
	}
	if m.rematch = m.table.Rematch(); m.rematch != nil {
		m.step = m.rematch.State()
		s.workers.Go(func() { s.follow(m.ctx, m.rematch.Changed, 0, m.rematchChanged) })
		m.countDown()
	}
}

func (m *matchScreen) countDown() {
	m.showPanel()
	if m.step.Step != app.Closed {
		m.shell.after(m.ctx, time.Second, m.countDown)
	}
}

func (m *matchScreen) rematchChanged() {
	before := m.step
	m.step = m.rematch.State()
	if m.step.Step != before.Step && m.rulesForm != nil {
		m.rulesForm.Hide()
	}
	switch now := m.step; {
	case now.Step == before.Step && now.Asked == before.Asked:
	case now.Step == app.Agreed:
		m.shell.openOnline(now.Match)
	case now.Step == app.TheyProposed || now.Step == app.YouChoose:
		m.shell.sound(sound.Notice)
	}
	m.showPanel()
}

func (m *matchScreen) addSequel(n *notice, review action) {
	s, r := m.shell, m.rematch
	try := func(do func() error) func() {
		return func() {
			s.report(do())
			m.rematchChanged()
		}
	}
	quit, others := plain("Quit", func() { m.leave(playTab) }), plain("New opponent", m.newOpponent)
	more := func(ways ...action) action {
		return plain("New game", func() { s.menu("New game", "", append(ways, others, quit)...) })
	}
	if m.step.Step == app.TheyProposed && m.view.Result.Standing == lockstep.Proved {
		// Accept needs the room, and that the result is proved is no news.
		n.detail = ""
	}
	// A small panel cuts the end, so the step goes before the figures.
	if r != nil {
		n.detail += "\n" + m.step.Words(time.Now())
	}
	n.detail = strings.TrimSpace(n.detail + "\n" + m.aftermath)
	switch {
	case m.inTournament():
		n.actions = []action{primary("Next round", m.nextRound), plain("Standings", m.backToTournament), review}
		if state := s.attending.State(); state.Over || len(state.Played) >= state.Planned() && !s.attending.isDue() {
			n.actions = []action{primary("Standings", m.backToTournament), review}
		}
		return
	case r == nil:
		n.actions = []action{primary("Rematch", m.playAgain), review, plain("New game", quit.do)}
		return
	}
	switch pass := try(r.Pass); m.step.Step {
	case app.YouChoose:
		yield := plain("Let them choose", pass).onlyIf(m.step.CanPass)
		n.actions = []action{primary("Rematch", try(func() error { return r.Propose(r.Usual()) })), review, more(plain("Change the rules", m.changeRules), yield)}
		if m.step.Asked {
			n.actions[1] = plain("Let them", pass)
		}
	case app.TheyChoose:
		n.actions = []action{plain("Ask to choose", pass).onlyIf(m.step.CanPass), review, more()}
	case app.TheyProposed:
		accept := primary("Accept", try(r.Accept))
		if m.step.Changed {
			// The panel may be too small for all that has changed.
			n.actions = []action{primary("See the rules", func() { s.menu("Changed rules", app.OfferWords(m.step.Proposal), accept, others, quit) }), review, more()}
		} else {
			n.offer, n.actions = offer{"rematch", accept.do}, []action{review, more()}
		}
	case app.YouProposed:
		n.actions = []action{plain("Cancel", r.Leave), review, more()}
	case app.Closed:
		n.actions = []action{plain("Challenge", m.playAgain), review, more()}
	}
}

// playAgain offers the same match with the sides swapped, outside the talk about a rematch.
func (m *matchScreen) playAgain() {
	conditions, opponent := app.Swapped(m.view, m.shell.home.Key()), m.homeSide().Other()
	if m.local {
		m.shell.startLocal(conditions, m.table.Players())
		return
	}
	m.shell.challenge(m.name(opponent), m.view.Players[opponent].Key, conditions)
}

func (m *matchScreen) newOpponent() {
	conditions := m.view.Terms.Conditions
	conditions.Colour, conditions.Private = lockstep.RandomColour, false
	m.leave(lobbyTab)
	m.shell.pair(conditions)
}

func (m *matchScreen) changeRules() {
	s, usual := m.shell, app.ChoiceOf(m.rematch.Usual())
	usual.Level, usual.Outside, usual.LocalTime = s.choice.Level, s.choice.Outside, s.choice.LocalTime
	s.choice = usual
	summary := look.Small("")
	propose := look.Primary("Propose", func() {
		conditions, err := s.choice.Conditions()
		if err == nil {
			m.rulesForm.Hide()
			s.report(m.rematch.Propose(conditions))
		}
	})
	m.rulesForm = s.popUp("Change the rules", look.Column(10, look.Row(summary, propose), gameForm(s, onlineMatch, func() { summary.Set(s.onlineChoiceWords()) })))
}

func (m *matchScreen) inTournament() bool {
	if t := m.shell.attending; t != nil && t.State() != nil && !m.watching() {
		_, belongs := t.State().GameOf(m.view.Terms)
		return belongs
	}
	return false
}

func (m *matchScreen) backToTournament() { m.shell.leaveTo(tourneyTab) }

func (m *matchScreen) nextRound() {
	m.backToTournament()
	m.shell.ready()
}
