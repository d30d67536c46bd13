package window

import (
	"slices"
	"strings"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/sound"
)

// A warning is one sounding of low time.
type warning struct {
	lane    lockstep.Lane
	side    engine.Side
	inSetup bool
}

// showStrips also arranges to be called again when the running clock's text next changes.
func (m *matchScreen) showStrips() {
	if m.clockTimer != nil {
		m.clockTimer.Stop()
	}
	var ticks []time.Duration
	keepTime := func(lane lockstep.Lane, side engine.Side, left time.Duration) {
		if left > 0 {
			ticks = append(ticks, m.untilTick(lane, side, left))
		}
	}
	for side := range engine.Nobody {
		strip := m.strips[side^m.bottom()]
		name, computer := m.name(side), false
		if player := m.view.Players[side]; !m.local {
			// A phone has no room for a computer's mark beside the name, so it goes underneath.
			name, computer = strings.TrimSuffix(name, lockstep.ComputerMark), player.Computer
			strip.name.Tail = " " + lockstep.Player{Key: player.Key}.Label()
		}
		strip.name.Set(name)
		if m.shown == nil {
			continue
		}
		now := m.field.standing(side)
		if computer {
			now.words = strings.TrimSuffix("Computer · "+now.words, " · ")
		}
		strip.showStanding(side, now)
		if left, counting := m.field.countdown(side); counting {
			strip.showClock(left, true)
			keepTime(m.lane, side, left)
			continue
		}
		if !m.view.Terms.Conditions.Time.Timed() {
			strip.hideClock()
			continue
		}
		left, running := m.view.Clock(m.lane, side, time.Now()), m.head().Running == side
		if !m.underWay() && m.cursor != following {
			left = m.shown.Clocks[side]
		}
		strip.showClock(left, running)
		if running {
			keepTime(m.lane, side, left)
		}
	}
	for lane := range lockstep.Lane(len(m.view.Lanes)) {
		if side := m.view.Lanes[lane].Running; m.shown != nil && m.runsForPlayer(lane) {
			keepTime(lane, side, m.view.Clock(lane, side, time.Now()))
		}
	}
	if len(ticks) > 0 {
		m.clockTimer = m.shell.after(m.ctx, slices.Min(ticks), func() {
			m.showStrips()
			m.field.tick()
		})
	}
}

// runsForPlayer reports that a person here has a clock running in a lane.
func (m *matchScreen) runsForPlayer(lane lockstep.Lane) bool {
	side := m.view.Lanes[lane].Running
	return m.underWay() && side != engine.Nobody && m.table.Humans(m.view)[side]
}

// untilTick is how soon a running clock's text changes. It also sounds the warning of low time.
func (m *matchScreen) untilTick(lane lockstep.Lane, side engine.Side, left time.Duration) time.Duration {
	unit := time.Second
	if left < app.LowTime {
		unit /= 10
		// A setup's countdown and the clock each warn once.
		if warned := (warning{lane, side, engine.SetupTime(m.shown.Step.Next) > 0}); !m.lowSounded[warned] && side == m.side() {
			m.lowSounded[warned] = true
			m.shell.sound(sound.LowTime)
		}
	}
	// A clock that stands still during a pause would otherwise be looked at every millisecond.
	return max(left%unit+time.Millisecond, unit/10)
}
