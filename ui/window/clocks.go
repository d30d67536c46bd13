package window

import (
	"time"

	"rookery/engine"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/sound"
)

// A warning is one sounding of low time.
type warning struct {
	side    engine.Side
	inSetup bool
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
		strip.showStanding(side, m.field.standing(side))
		if left, counting := m.field.countdown(side); counting {
			strip.showClock(left, true)
			m.keepTime(side, left)
			continue
		}
		if !m.view.Terms.Conditions.Time.Timed() {
			strip.hideClock()
			continue
		}
		left, running := m.view.Clock(0, side, time.Now()), m.view.Lanes[0].Running == side
		if !m.underWay() && m.cursor != following {
			left = m.shown.Clocks[side]
		}
		if strip.showClock(left, running); running {
			m.keepTime(side, left)
		}
	}
}

func (m *matchScreen) keepTime(side engine.Side, left time.Duration) {
	unit := time.Second
	if left < app.LowTime {
		unit /= 10
		// A setup's countdown and the clock each warn once.
		if warned := (warning{side, engine.SetupTime(m.shown.Step.Next) > 0}); !m.lowSounded[warned] && side == m.side() && left > 0 {
			m.lowSounded[warned] = true
			m.shell.sound(sound.LowTime)
		}
	}
	if left > 0 {
		m.clockTimer = m.shell.after(m.ctx, left%unit+time.Millisecond, m.showStrips)
	}
}
