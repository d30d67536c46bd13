package match

import (
	"slices"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/match/frame"
	"rookery/ui/window/internal/sound"
)

func (p *players) countdown(side engine.Side) (left time.Duration, counting bool) {
	if own, has := p.screen.Field.(field.Countdown); has {
		return own.Countdown(side)
	}
	return 0, false
}

// A warning is one sounding of low time.
type warning struct {
	lane    lockstep.Lane
	side    engine.Side
	inSetup bool
}

func (p *players) showPlayer(strip *frame.Strip, side engine.Side) {
	m := p.screen
	name, tail, computer := p.name(side), "", false
	if player := m.View.Players[side]; !m.subject.Local {
		// A phone has no room for a computer's mark beside the name, so it goes underneath.
		name, tail, computer = p.names.Name(person.Of(player)), p.names.Mark(person.Of(player)), player.Computer
	}
	strip.ShowName(name, tail, p.ratings[side])
	if m.Shown == nil {
		return
	}
	now := m.Field.Tally(side)
	if computer && now.Words == "" {
		now.Words = words.Say("Computer")
	} else if computer {
		now.Words = describe.List(words.Say("Computer"), now.Words)
	}
	strip.ShowTally(side, now)
}

// showStrips also arranges to be called again when the running clock's text next changes.
func (p *players) showStrips() {
	m := p.screen
	seat := m.Seat()
	if p.timer != nil {
		p.timer.Stop()
	}
	var ticks []time.Duration
	keepTime := func(lane lockstep.Lane, side engine.Side, left time.Duration) {
		if left > 0 {
			ticks = append(ticks, p.untilTick(lane, side, left))
		}
	}
	for side := range engine.Nobody {
		strip := m.Frame.Strips[side^m.Bottom()]
		p.showPlayer(strip, side)
		if m.Shown == nil {
			continue
		}
		if left, counting := p.countdown(side); counting {
			strip.ShowClock(left, true)
			keepTime(m.Lane, side, left)
			continue
		}
		if guide, is := m.Source.(Guide); is {
			if left, timed := guide.Clock(side); timed {
				strip.ShowClock(left, false)
				continue
			}
		}
		if !m.View.Terms.Conditions.Time.Timed() {
			strip.HideClock()
			continue
		}
		left, running := m.View.Clock(m.Lane, side, time.Now()), m.Head().Running == side
		if !seat.UnderWay && (seat.Study || !m.Following()) {
			left = m.Shown.Clocks[side]
		}
		strip.ShowClock(left, running)
		if running {
			keepTime(m.Lane, side, left)
		}
	}
	for lane := range lockstep.Lane(len(m.View.Lanes)) {
		side := m.View.Lanes[lane].Running
		if m.Shown != nil && seat.OnClock(m.View.Lanes[lane]) {
			keepTime(lane, side, m.View.Clock(lane, side, time.Now()))
		}
	}
	if len(ticks) > 0 {
		p.timer = m.Thread.After(slices.Min(ticks), func() {
			p.showStrips()
			if floors, has := m.Field.(field.Floors); has {
				floors.Tick()
			}
		})
	}
}

// untilTick is how soon a running clock's text changes. It also sounds the warning of low time.
func (p *players) untilTick(lane lockstep.Lane, side engine.Side, left time.Duration) time.Duration {
	m := p.screen
	unit := time.Second
	if left < describe.LowTime {
		unit /= 10
		// A setup's countdown and the clock each warn once.
		if warned := (warning{lane, side, engine.SetupTime(m.Shown.Step.Next) > 0}); !p.warned[warned] &&
			side == m.Seat().Side {
			p.warned[warned] = true
			m.Sound.Play(sound.LowTime)
		}
	}
	// A clock that stands still during a pause would otherwise be looked at every millisecond.
	return max(left%unit+time.Millisecond, unit/10)
}
