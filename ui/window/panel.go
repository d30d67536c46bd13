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
	if m.showPanel(); passing {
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
		return action{a.label + "?", a.do, widget.DangerImportance}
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
	case m.underWay():
		n = m.playNotice()
	case !m.field.suspense():
		n = m.resultNotice()
	}
	if m.shown != nil {
		m.field.amend(&n)
	}
	if other, ok := m.shell.opponentNotice(); ok && !m.underWayOnline() {
		n = notice{title: cmp.Or(other.title, n.title), detail: other.detail, actions: other.actions}
	}
	if m.news != nil {
		n.detail, n.alarming = m.news.detail, m.news.alarming
	}
	if m.armed != "" {
		n.detail, n.alarming = "Press again to confirm.", false
	}
	m.panel.show(n)
}

func (m *matchScreen) resultNotice() notice {
	result := m.view.Result
	n := notice{title: app.OutcomeWords(result.Outcome), detail: app.StandingWords(result.Standing)}
	review := plain("Review", func() { m.browse(0) }).onlyIf(len(m.line) > 1)
	switch {
	case m.view.Report != "":
		n.detail, n.alarming = "The two programs disagree.", true
		n.actions = []action{primary("Save report", func() { m.shell.saveAs(m.view.ID.Short()+"-report.txt", []byte(m.view.Report)) }), review}
	case m.table == nil:
		n.actions = []action{review, plain("Share", m.share).onlyIf(m.shown != nil)}
	default:
		n.actions = []action{primary("Rematch", m.rematch), review, plain("New game", func() { m.leave(playTab) })}
	}
	return n
}

// playNotice is the most pressing thing in a match that is under way.
func (m *matchScreen) playNotice() notice {
	side, abort := m.side(), plain("Abort", m.intent(lockstep.Abort{}))
	if !m.view.Started() {
		return notice{title: app.Status(m.view), actions: []action{abort.onlyIf(m.view.CanAbort)}}
	}
	lane := m.view.Lanes[0]
	n := notice{title: m.turnWords(), detail: app.Status(m.view)}
	n.alarming = n.detail != ""
	for _, offer := range lane.Offers {
		if offer.By != side && side != engine.Nobody {
			n.title, n.actions = offer.By.Title()+" offers a "+offer.Kind.String(), []action{
				primary("Accept", m.intent(lockstep.Answer{Kind: offer.Kind, Accept: true})), plain("Decline", m.intent(lockstep.Answer{Kind: offer.Kind})),
			}
			return n
		}
		n.detail = cmp.Or(n.detail, "You have offered a "+offer.Kind.String()+".")
	}
	switch {
	case lane.CanClaimWin && m.patientAt != lane.Ply:
		n.title, n.actions = side.Other().Title()+" is out of time or gone", []action{
			primary("Claim", m.intent(lockstep.ClaimWin{})), plain("Keep waiting", func() {
				m.patientAt = lane.Ply
				m.showPanel()
			}),
		}
	case m.cursor != following:
		n.actions = []action{primary("Back to live", func() { m.browse(len(m.line)) })}
	case side == engine.Nobody:
	case engine.SetupTime(lane.Ply.Step.Next) > 0:
		n.actions = []action{m.wayOut()}
	default:
		n.actions = m.playActions(&n)
	}
	return n
}

func (m *matchScreen) turnWords() string {
	mover := m.view.Lanes[0].Ply.Step.Next.Turn().Side()
	words := mover.Title() + " to move"
	if mover == m.side() && !m.sharedDevice() {
		words = "Your move"
	}
	return words + m.field.alert()
}

func (m *matchScreen) playActions(n *notice) (actions []action) {
	lane, side := m.view.Lanes[0], m.side()
	if m.local {
		_, canUndo := m.table.Undoer(m.view)
		actions = append(actions, plain("Undo", func() { m.settle(m.table.Undo()) }).onlyIf(canUndo), plain("Hint", m.hint).onlyIf(lane.CanAct[side]))
	} else if !m.view.Terms.Conditions.Rated {
		actions = append(actions, plain("Takeback", m.intent(lockstep.Propose{Kind: lockstep.TakebackOffer})).onlyIf(lane.CanTakeBack[side]))
	}
	switch claim, reason, claimable := app.DrawClaim(lane, side); {
	case claimable:
		n.detail = cmp.Or(n.detail, "You may claim a draw by "+reason+".")
		actions = append(actions, primary("Claim draw", m.intent(claim)))
	case lane.CanClaimWin:
		actions = append(actions, primary("Claim", m.intent(lockstep.ClaimWin{})))
	case m.sharedDevice():
		actions = append(actions, m.twice(plain("Draw", func() { m.settle(m.table.Agree(side, lockstep.DrawOffer)) })))
	case !m.local:
		actions = append(actions, m.twice(plain("Draw", m.intent(lockstep.Propose{Kind: lockstep.DrawOffer}))))
	}
	return append(actions, m.wayOut())
}

func (m *matchScreen) wayOut() action {
	if m.view.CanAbort {
		return plain("Abort", m.intent(lockstep.Abort{}))
	}
	return m.twice(plain("Resign", m.intent(lockstep.Resign{})))
}
