package window

import (
	"context"
	"fmt"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/sound"
)

// following is the cursor of a screen that shows the latest ply.
const following = -1

// A matchScreen shows a match that is being played, or replays a stored one.
type matchScreen struct {
	*matchWidgets
	shell    *shell
	field    field
	table    *app.Table    // nil in a replay
	imported *app.Imported // nil unless the game came as PGN
	record   []byte        // nil unless the match is a tournament's, and not in the archive
	local    bool
	bare     bool  // it shows no match, only a position
	study    study // nil while the board is the match's own
	ctx      context.Context
	stop     context.CancelFunc

	view    lockstep.View
	lane    lockstep.Lane // the one on the board
	line    []*lockstep.Ply
	cursor  int
	shown   *lockstep.Ply
	near    engine.Side // at the bottom, unless flipped
	flipped bool

	banner
	sequel
	clockTimer *time.Timer
	lowSounded map[warning]bool
	endToSound bool

	engineFailure error
}

func newMatchScreen(s *shell, view lockstep.View, local bool) *matchScreen {
	m := &matchScreen{shell: s, view: asPlayed(view), local: local, cursor: following, lowSounded: map[warning]bool{}}
	m.ctx, m.stop = context.WithCancel(s.ctx)
	m.lane, m.field = lockstep.Lane(len(m.entry().Lanes)/2), newField(m)
	m.matchWidgets = newMatchWidgets(m)
	return m
}

func newLiveMatch(s *shell, table *app.Table) *matchScreen {
	m := newMatchScreen(s, table.View(), table.Local())
	m.table, m.hasChat = table, m.hasChat && !table.Watching()
	return m
}

func newReplay(s *shell, view lockstep.View, summary app.Summary) *matchScreen {
	m := newMatchScreen(s, view, summary.Local())
	m.near = m.homeSide()
	return m
}

func (m *matchScreen) begin() {
	m.show()
	if m.table != nil {
		m.catchUp()
		m.shell.workers.Go(func() { m.shell.follow(m.ctx, m.table.Changed, 0, m.catchUp) })
	}
	if m.underWayOnline() {
		m.watchLink()
	}
}

func (m *matchScreen) close() {
	m.field.close()
	if m.rematch != nil {
		m.rematch.Leave()
	}
	m.stop()
	switch {
	case m.table == nil:
	case m.local:
		m.table.Close()
	default:
		// It may wait for the opponent to hold the end.
		m.shell.workers.Go(m.table.Close)
	}
}

func (m *matchScreen) underWay() bool       { return m.table != nil && !m.view.Result.Over() }
func (m *matchScreen) underWayOnline() bool { return m.underWay() && !m.local && !m.watching() }
func (m *matchScreen) watching() bool       { return m.table != nil && m.table.Watching() }

// side is the one for which the buttons act, or Nobody if the person only watches.
func (m *matchScreen) side() engine.Side {
	if m.table == nil {
		return engine.Nobody
	}
	return m.table.Speaker(m.view, m.lane)
}

// ownSide is never Nobody: a person whose engine plays is on the engine's side, and any other onlooker on White's.
func (m *matchScreen) ownSide() engine.Side {
	switch side := m.side(); {
	case side != engine.Nobody:
		return side
	case m.local:
		return engine.White
	}
	return m.homeSide()
}

func (m *matchScreen) entry() games.Entry {
	entry, _ := games.Find(m.view.Terms.Conditions.Game) // the match has been replayed, so its game is known
	return entry
}

// head is the lane on the board as it stands now. The match must have started.
func (m *matchScreen) head() lockstep.LaneView { return m.view.Lanes[m.lane] }

func (m *matchScreen) turnTo(lane lockstep.Lane) {
	m.lane, m.cursor = lane, following
	m.clearBanner()
	m.show()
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
	m.catchUp()
	if err != nil {
		m.field.Cancel()
		m.warn(err)
	}
	return err == nil
}

func (m *matchScreen) move(action engine.Action) { m.act(m.lane, m.shown, action) }

func (m *matchScreen) catchUp() {
	updates := m.table.Take()
	for _, u := range updates {
		before := m.view
		m.view = asPlayed(u.View)
		m.absorb(before, u)
		for _, lane := range app.LaneNews(m.table.Game, before, m.view) {
			if lane != m.lane && !m.view.Result.Over() {
				m.inform(app.LaneWords(m.table.Game, m.view, lane))
				m.shell.sound(sound.Notice)
			}
		}
	}
	if len(updates) > 0 {
		m.followUp()
		m.show()
		m.field.caughtUp()
	} else {
		m.showTitle()
	}
}

func (m *matchScreen) absorb(before lockstep.View, u session.Update) {
	for _, event := range m.withKept(before, u) {
		switch e := event.(type) {
		case lockstep.Acted:
			if e.Lane == m.lane {
				m.clearBanner()
			}
			m.field.acted(e.Ply)
		case lockstep.TookBack:
			if e.Lane == m.lane {
				m.clearBanner()
				m.field.tookBack()
				m.cursor = following
			}
		case lockstep.Offered:
			if !m.view.Here[e.Offer.By] && !m.watching() {
				m.shell.sound(sound.Notice)
			}
		case lockstep.Declined:
			if e.Offer.By == m.side() {
				m.inform("Your " + e.Offer.Kind.String() + " offer" + app.OnBoard(m.entry(), e.Lane) + " was declined.")
			}
		case lockstep.Said:
			if !m.view.Here[e.Side] && !m.chat.box.Visible() && !m.muted(e.Side) {
				m.inform(m.name(e.Side) + ": " + e.Text)
			}
		case lockstep.Ended:
			m.clearBanner()
			m.endToSound = m.endToSound || e.Result.Outcome != before.Result.Outcome
		}
	}
	if app.EngineFailed(u.Problem) {
		m.engineFailure = u.Problem
		m.shell.sound(sound.Notice)
	} else if u.Problem != nil {
		m.warn(u.Problem)
	}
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
	// An action and the chance turn that it brings are one step.
	if next := index + 1; 0 < index && next < len(m.line) && m.line[next].Side == engine.Nobody {
		index++
		if index == m.index() {
			index -= 2
		}
	}
	if m.cursor = max(index, 0); m.cursor >= len(m.line)-1 {
		m.cursor = following
	}
	m.show()
}

// watch shows a ply again, from the board before it.
func (m *matchScreen) watch(index int) {
	m.browse(index)
	m.field.replay(m.shown)
}

func (m *matchScreen) show() {
	if m.table != nil && !m.sharedDevice() {
		m.near = m.ownSide()
	}
	m.showTitle()
	if m.view.Started() {
		if m.line = m.tip().Line(); m.cursor >= len(m.line)-1 {
			m.cursor = following
		}
		m.field.show(m.line[m.index()])
		m.shown = m.line[m.index()]
	}
	m.showAround()
}

func (m *matchScreen) conditionsWords() string {
	if m.imported != nil {
		return m.imported.Occasion()
	}
	words := app.ConditionsWords(m.view.Terms.Conditions)
	if m.view.Started() && m.view.Terms.Conditions.Options["layout"] == "random" && app.LayoutOf(m.head().Ply.Step.Next) > 0 {
		words += fmt.Sprint(" · layout ", app.LayoutOf(m.head().Ply.Step.Next))
	}
	return words
}

// showTitle puts the link first, because a small window cuts the rest.
func (m *matchScreen) showTitle() {
	title := m.conditionsWords()
	switch {
	case m.study != nil:
		title = m.study.title()
	case m.watching():
		title = "Watching · " + title
	case m.view.Linked:
		if count := m.table.Spectators(); count > 0 {
			title += fmt.Sprintf(" · %d watching", count)
		}
		title = capitalised(app.RouteWords(m.table.Route())) + " · " + title
	}
	m.title.Set(title)
}

// watchLink keeps the round trip up to date.
func (m *matchScreen) watchLink() {
	m.showTitle()
	m.shell.after(m.ctx, 2*time.Second, m.watchLink)
}

// showAround shows all but the board. What would give away the end of a step that is still playing out has to wait for it.
func (m *matchScreen) showAround() {
	if !m.field.suspense() {
		if m.view.Started() {
			m.moves.show(m.line, m.index())
		}
		if m.endToSound {
			m.endToSound = false
			m.shell.sound(sound.End)
		}
	}
	m.showChat()
	m.showStrips()
	m.showPanel()
}

func (m *matchScreen) hint() {
	view, lane := m.view, m.lane
	m.suggestWhenKnown(func() (engine.Action, error) { return m.table.Hint(m.ctx, view, lane) })
}

func (m *matchScreen) leave(to tab) {
	m.shell.confirmLeaving(func() {
		if m.shell.match == m {
			m.shell.leaveTo(to)
		}
	})
}
