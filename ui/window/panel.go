package window

import (
	"cmp"
	"errors"
	"time"

	"fyne.io/fyne/v2/widget"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/ui/internal/app"
)

const (
	newsLasts    = 6 * time.Second
	confirmLasts = 4 * time.Second
)

// banner is the passing state of the panel beside the board.
type banner struct {
	news      *notice
	armed     string // the button that has had its first press
	armings   int
	patientAt *lockstep.Ply // where the player chose to keep waiting
}

func (m *matchScreen) clearBanner() { m.news, m.armed = nil, "" }

func (m *matchScreen) inform(text string) { m.announce(&notice{detail: text}, true) }

// warn shows an error. A failed save stays until a move succeeds.
func (m *matchScreen) warn(err error) {
	m.announce(&notice{detail: sentence(err), alarming: true}, !errors.Is(err, session.ErrNotSaved))
}

func (m *matchScreen) announce(news *notice, passing bool) {
	m.news = news
	m.showPanel()
	if passing {
		m.shell.after(m.ctx, newsLasts, func() {
			if m.news == news {
				m.news = nil
				m.showPanel()
			}
		})
	}
}

// twice makes an action wait for a second press.
func (m *matchScreen) twice(a action) action {
	if a.do == nil {
		return a
	}
	if m.armed == a.label {
		return action{label: a.label + "?", do: a.do, importance: widget.DangerImportance}
	}
	return plain(a.label, func() {
		m.armed = a.label
		m.armings++
		arming := m.armings
		m.showPanel()
		m.shell.after(m.ctx, confirmLasts, func() {
			if m.armings == arming {
				m.armed = ""
				m.showPanel()
			}
		})
	})
}

func (m *matchScreen) intent(intent lockstep.Intent) func() { return func() { m.do(intent) } }

func (m *matchScreen) showPanel() {
	var n notice
	switch {
	case m.underWay() && m.engineFailure != nil:
		n = m.engineNotice()
	case m.underWay():
		n = m.playNotice()
	case m.field.suspense():
	case m.study != nil && m.step.Step != app.TheyProposed:
		n = m.study.notice()
	default:
		n = m.resultNotice()
	}
	if m.shown != nil {
		m.field.amend(&n)
	}
	if other, ok := m.shell.opponentNotice(); ok && !m.underWayOnline() {
		n = notice{title: cmp.Or(other.title, n.title), detail: other.detail, offer: other.offer, actions: other.actions}
	}
	m.addSummons(&n)
	if m.news != nil {
		n.detail, n.alarming = m.news.detail, m.news.alarming
	}
	if m.armed != "" {
		n.detail, n.alarming = "Press again to confirm.", false
		if m.armed == "Resign" && len(m.view.Lanes) > 1 {
			n.detail = "Press again to resign the whole match as " + m.side().Title() + "."
		}
	}
	if m.overlay != nil && m.overlay.Visible() {
		// Accept must appear anew when the cover goes, and not lie in wait under it.
		n.offer = offer{}
	}
	m.panel.show(n)
}

func (m *matchScreen) resultNotice() notice {
	result := m.view.Result
	n := notice{title: app.OutcomeWords(result.Outcome), detail: app.StandingWords(result)}
	review := plain("Review", m.beginReview).onlyIf(len(m.line) > 1 && result.Over() && m.study == nil)
	switch {
	case m.view.Report != "":
		n.detail, n.alarming = "The two programs disagree.", true
		n.actions = []action{primary("Save report", func() { m.shell.saveAs(m.view.ID.Short()+"-report.txt", []byte(m.view.Report)) }), review}
	case m.table == nil:
		n.actions = []action{review, plain("Share", m.share).onlyIf(m.shown != nil)}
	case m.local && m.hasLayouts():
		n.actions = []action{primary("Next game", m.nextGame), review}
	case m.watching():
		n.actions = []action{primary("Back", func() { m.leave(m.shell.tabs.current) }), review}
	default:
		m.addSequel(&n, review)
	}
	return n
}

// playNotice is the most pressing thing in a match that is under way.
func (m *matchScreen) playNotice() notice {
	side := m.side()
	if !m.view.Started() {
		n := notice{title: m.table.Status(m.view)}
		if side != engine.Nobody {
			n.actions = []action{m.abort().onlyIf(m.view.CanAbort)}
		}
		return n
	}
	n := notice{title: m.turnWords(), detail: m.table.Status(m.view)}
	n.alarming = n.detail != ""
	for lane := range lockstep.Lane(len(m.view.Lanes)) {
		for _, offer := range m.view.Lanes[lane].Offers {
			what := offer.Kind.String() + app.OnBoard(m.table.Game, lane)
			if offer.By != side && side != engine.Nobody {
				n.title = offer.By.Title() + " offers a " + what
				n.offer.subject, n.offer.accept = n.title, m.intent(lockstep.Answer{Lane: lane, Kind: offer.Kind, Accept: true})
				n.actions = []action{plain("Decline", m.intent(lockstep.Answer{Lane: lane, Kind: offer.Kind}))}
				return n
			}
			if side == engine.Nobody {
				n.detail = cmp.Or(n.detail, offer.By.Title()+" has offered a "+what+".")
			}
			n.detail = cmp.Or(n.detail, "You have offered a "+what+".")
		}
	}
	switch claimable := app.Claimable(m.view); {
	case side != engine.Nobody && len(claimable) > 0 && m.patientAt != m.view.Lanes[claimable[0]].Ply:
		n.title, n.actions = side.Other().Title()+" "+app.ClaimWords(m.view), []action{
			m.claim(), plain("Keep waiting", func() {
				m.patientAt = m.view.Lanes[claimable[0]].Ply
				m.showPanel()
			}),
		}
	case m.inTournament() && m.shell.attending.Overruled(m.view):
		n.title, n.actions = "The organiser has settled this game", []action{primary("Standings", m.backToTournament)}
	case m.cursor != following:
		n.actions = []action{primary("Back to live", func() { m.browse(len(m.line)) })}
	case side == engine.Nobody:
	case engine.SetupTime(m.head().Ply.Step.Next) > 0:
		n.actions = []action{m.wayOut()}
	default:
		n.actions, n.routine = m.playActions(&n), true
	}
	return n
}

func (m *matchScreen) turnWords() string {
	turn, on := m.head().Ply.Step.Next.Turn(), app.OnBoard(m.table.Game, m.lane)
	words := turn.Side().Title() + " to move"
	switch {
	case m.head().Outcome.Over():
		return app.OutcomeWords(m.head().Outcome) + on
	case turn == engine.TurnChance:
		return "Drawing the mystery laser"
	case turn == engine.TurnBoth && m.side() == engine.Nobody:
		return "Both arrange their armies"
	case turn.Side() == m.side() && !m.sharedDevice():
		words = "Your move"
	}
	return words + on + m.field.alert()
}

func (m *matchScreen) claim() action {
	return primary("Claim", func() { m.settle(m.table.ClaimWins(m.side())) }).binding()
}

func (m *matchScreen) abort() action { return plain("Abort", m.intent(lockstep.Abort{})).binding() }

func (m *matchScreen) playActions(n *notice) (actions []action) {
	lane, side := m.head(), m.side()
	if lane.Outcome.Over() {
		// On one device, nothing on a finished board says who would be resigning.
		return []action{m.wayOut().onlyIf(!m.sharedDevice())}
	}
	n.detail = cmp.Or(n.detail, app.LaneWords(m.table.Game, m.view, m.lane))
	if m.local {
		_, canUndo := m.table.Undoer(m.view, m.lane)
		actions = append(actions, plain("Undo", func() { m.settle(m.table.Undo(m.lane)) }).onlyIf(canUndo), plain("Hint", m.hint).onlyIf(lane.CanAct[side]))
	} else if !m.view.Terms.Conditions.Rated {
		actions = append(actions, plain("Takeback", m.intent(lockstep.Propose{Lane: m.lane, Kind: lockstep.TakebackOffer})).onlyIf(lane.CanTakeBack[side]))
	}
	switch claim, reason, claimable := app.DrawClaim(m.view, m.lane, side); {
	case claimable:
		n.detail = cmp.Or(n.detail, "You may claim a draw by "+reason+".")
		actions = append(actions, primary("Claim draw", m.intent(claim)).binding())
	case len(app.Claimable(m.view)) > 0:
		actions = append(actions, m.claim())
	case m.sharedDevice():
		actions = append(actions, m.twice(plain("Draw", func() { m.settle(m.table.Agree(side, m.lane, lockstep.DrawOffer)) })))
	case !m.local:
		actions = append(actions, m.twice(plain("Draw", m.intent(lockstep.Propose{Lane: m.lane, Kind: lockstep.DrawOffer}))))
	}
	return append(actions, m.wayOut())
}

func (m *matchScreen) wayOut() action {
	if m.view.CanAbort {
		return m.abort()
	}
	return m.twice(plain("Resign", m.intent(lockstep.Resign{})))
}
