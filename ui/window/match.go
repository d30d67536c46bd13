package window

import (
	"context"
	"time"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/sound"
)

// following is the cursor of a screen that shows the latest ply.
const following = -1

// A matchScreen shows a match that is being played, or replays a stored one.
type matchScreen struct {
	*matchWidgets
	shell *shell
	table *app.Table // nil in a replay
	local bool
	ctx   context.Context
	stop  context.CancelFunc

	view    lockstep.View
	line    []*lockstep.Ply
	cursor  int
	shown   *lockstep.Ply
	near    engine.Side // at the bottom, unless flipped
	flipped bool

	banner
	clockTimer *time.Timer
	lowSounded [2]bool
}

func newMatchScreen(s *shell, view lockstep.View, local bool) *matchScreen {
	m := &matchScreen{shell: s, view: view, local: local, cursor: following}
	m.ctx, m.stop = context.WithCancel(s.ctx)
	m.matchWidgets = newMatchWidgets(m)
	return m
}

func newLiveMatch(s *shell, table *app.Table) *matchScreen {
	m := newMatchScreen(s, table.View(), table.Local())
	m.table = table
	return m
}

func newReplay(s *shell, view lockstep.View, summary app.Summary) *matchScreen {
	m := newMatchScreen(s, view, summary.Local())
	m.near = m.homeSide()
	return m
}

func (m *matchScreen) begin() {
	if m.show(); m.table != nil {
		m.catchUp()
		m.shell.workers.Go(func() { m.shell.follow(m.ctx, m.table.Changed, m.catchUp) })
	}
}

func (m *matchScreen) close() {
	switch m.stop(); {
	case m.table == nil:
	case m.local:
		m.table.Close()
	default:
		// It may wait for the opponent to hold the end.
		m.shell.workers.Go(m.table.Close)
	}
}

func (m *matchScreen) underWay() bool       { return m.table != nil && !m.view.Result.Over() }
func (m *matchScreen) underWayOnline() bool { return m.underWay() && !m.local }

// side is the one for which the buttons act, or Nobody if the person only watches.
func (m *matchScreen) side() engine.Side {
	if m.table == nil {
		return engine.Nobody
	}
	return m.table.Speaker(m.view)
}

// homeSide is the one that this home's own key plays.
func (m *matchScreen) homeSide() engine.Side {
	if m.view.Players[engine.Black].Key == m.shell.home.Key() {
		return engine.Black
	}
	return engine.White
}

func (m *matchScreen) sharedDevice() bool {
	return m.table != nil && m.table.Shared()
}

// do carries out an intent and shows its result in the same frame.
func (m *matchScreen) do(intent lockstep.Intent) bool { return m.settle(m.table.Do(m.side(), intent)) }

func (m *matchScreen) settle(err error) bool {
	m.armed = ""
	if m.catchUp(); err != nil {
		m.board.Cancel()
		m.warn(err)
	}
	return err == nil
}

func (m *matchScreen) move(action engine.Action) { m.do(lockstep.Act{Action: action, After: m.shown}) }

func (m *matchScreen) catchUp() {
	updates := m.table.Take()
	for _, u := range updates {
		m.view = u.View
		m.absorb(u)
	}
	if len(updates) > 0 {
		m.show()
		m.board.PlayPremove()
	}
}

func (m *matchScreen) absorb(u session.Update) {
	for _, event := range u.Events {
		switch e := event.(type) {
		case lockstep.Acted:
			m.clearBanner()
			m.shell.sound(soundOf(e.Ply.Step))
		case lockstep.TookBack:
			m.clearBanner()
			m.board.Cancel()
			m.cursor = following
		case lockstep.Offered:
			if !m.view.Here[e.Offer.By] {
				m.shell.sound(sound.Notice)
			}
		case lockstep.Declined:
			if e.Offer.By == m.side() {
				m.inform("Your " + e.Offer.Kind.String() + " offer was declined.")
			}
		case lockstep.Said:
			if !m.view.Here[e.Side] && !m.chat.box.Visible() {
				m.inform(m.name(e.Side) + ": " + e.Text)
			}
		case lockstep.Ended:
			m.clearBanner()
			m.shell.sound(sound.End)
		}
	}
	if u.Problem != nil {
		m.warn(u.Problem)
	}
}

func soundOf(step engine.Step) sound.Sound {
	var cue engine.Cue
	for _, event := range step.Events {
		cue = max(cue, event.Cue())
	}
	return map[engine.Cue]sound.Sound{engine.CueMove: sound.Move, engine.CueCapture: sound.Capture, engine.CueCheck: sound.Check}[cue]
}

func (m *matchScreen) name(side engine.Side) string {
	return app.PlayerWords(m.view.Players[side], m.local)
}

func (m *matchScreen) bottom() engine.Side {
	if m.flipped {
		return m.near.Other()
	}
	return m.near
}

func (m *matchScreen) flip() {
	m.flipped = !m.flipped
	m.show()
}

func (m *matchScreen) index() int {
	if m.cursor == following {
		return len(m.line) - 1
	}
	return m.cursor
}

// browse shows the ply with an index, or the nearest that there is.
func (m *matchScreen) browse(index int) {
	if m.cursor = max(index, 0); m.cursor >= len(m.line)-1 {
		m.cursor = following
	}
	m.show()
}

func (m *matchScreen) show() {
	if m.table != nil && !m.sharedDevice() {
		m.near = m.side() & 1
	}
	title := app.ConditionsWords(m.view.Terms.Conditions)
	if m.view.Linked {
		title += " · direct"
	}
	m.title.Set(title)
	if m.view.Started() {
		m.line = m.view.Lanes[0].Ply.Line()
		m.showBoard(m.line[m.index()])
		m.moves.show(m.line, m.index())
	}
	m.chat.show(m.view.Chat, m.name)
	m.showStrips()
	m.showPanel()
}

func (m *matchScreen) showBoard(ply *lockstep.Ply) {
	settings, side := m.shell.home.Settings(), m.side()
	state := board.State{
		Game: ply.Step.Next.(*chess.Game), Last: ply.Step.Events, Premover: engine.Nobody, Bottom: m.bottom(),
		UpsideDown: settings.UpsideDown && m.sharedDevice(), AutoQueen: settings.AutoQueen, Motion: settings.Motion,
	}
	if m.underWay() && m.cursor == following && side != engine.Nobody {
		if state.CanMove = m.view.Lanes[0].CanAct[side]; !m.sharedDevice() {
			state.Premover = side
		}
	}
	switch before := m.shown; {
	case before != nil && ply.Previous == before:
		m.board.Set(state, ply.Step.Events, false)
	case before != nil && before.Previous == ply:
		m.board.Set(state, before.Step.Events, true)
	default:
		m.board.Set(state, nil, false)
	}
	m.shown = ply
}

// showStrips also arranges to be called again when the running clock's text next changes.
func (m *matchScreen) showStrips() {
	if m.clockTimer != nil {
		m.clockTimer.Stop()
	}
	for side := range engine.Nobody {
		strip := m.strips[side^m.bottom()]
		if !m.local {
			strip.name.Tail = " #" + m.view.Players[side].Key.Fingerprint()
		}
		strip.name.Set(m.name(side))
		if m.shown == nil {
			continue
		}
		game := m.shown.Step.Next.(*chess.Game)
		strip.showMaterial(side, game)
		if !m.view.Terms.Conditions.Time.Timed() {
			continue
		}
		left, running := m.view.Clock(0, side, time.Now()), m.view.Lanes[0].Running == side
		if !m.underWay() && m.cursor != following {
			left = m.shown.Clocks[side]
		}
		if strip.showClock(left, running); running && left > 0 {
			m.keepTime(side, left)
		}
	}
}

func (m *matchScreen) keepTime(side engine.Side, left time.Duration) {
	unit := time.Second
	if left < app.LowTime {
		unit /= 10
		if !m.lowSounded[side] && side == m.side() {
			m.lowSounded[side] = true
			m.shell.sound(sound.LowTime)
		}
	}
	m.clockTimer = m.shell.after(m.ctx, left%unit+time.Millisecond, m.showStrips)
}

func (m *matchScreen) hint() {
	view, ply := m.view, m.shown
	m.shell.background(func() func() {
		action, err := m.table.Hint(m.ctx, view)
		return func() {
			if err == nil && m.shown == ply {
				m.board.Suggest(action)
			}
		}
	})
}

// rematch offers the same match with the sides swapped.
func (m *matchScreen) rematch() {
	conditions, own := m.view.Terms.Conditions, m.homeSide()
	conditions.Colour = [2]lockstep.Colour{engine.White: lockstep.HostIsBlack, engine.Black: lockstep.HostIsWhite}[own]
	if m.local {
		m.shell.startLocal(conditions, m.table.Players())
		return
	}
	m.shell.challenge(m.name(own.Other()), m.view.Players[own.Other()].Key, conditions)
}

func (m *matchScreen) leave(to tab) {
	m.shell.confirmLeaving(func() {
		if m.shell.match == m {
			// The match is closed first, so that the next screen reads what it left.
			m.shell.leaveMatch()
			m.shell.fill(m.shell.frame)
			m.shell.show(to)
		}
	})
}
