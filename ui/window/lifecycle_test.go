package window

import (
	"runtime"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/window/internal/nav"
)

func TestAPhoneComesBackToItsMatchAndItsLobbyWhetherItWasFrozenOrEnded(t *testing.T) {
	white, black := newDesk(t).seated()
	black.presence.onPhone = true
	white.moves("e2e4")
	black.wantScore("e4")
	black.presence.toBackground()
	black.presence.setUnattended(true)
	black.presence.left = black.presence.left.Add(-time.Hour)
	black.presence.toForeground()
	if black.presence.unattended {
		t.Error("the player is still away")
	}
	black.moves("e7e5")
	white.moves("g1f3")

	black.presence.toBackground()
	black.quit()
	black = black.sit(black.home.Dir)
	black.moves("b8c6")
	white.wantScore("e4 e5 Nf3 Nc6")
}

// A series is matches of every game in turn, alternately on one device and against the computer.
type series struct {
	*shell
	// until returns once its condition, which it runs on the widgets' thread, holds.
	until func(what string, holds func() bool)
}

func (s series) play(from, to int) {
	const plies = 8
	for number := from; number < to; number++ {
		entry, begun := games.All()[number%len(games.All())], false
		var answered *lockstep.Ply
		var side engine.Side
		s.until("played "+entry.Name, func() bool {
			if !begun {
				begun, s.choice.Level, s.choice.Colour = true, 1, "white"
				s.opener.Start(entry.Name,
					[]home.Opponent{home.OnThisDevice, home.OnThisDevice, home.VersusComputer}[number%3])
			}
			m := s.match()
			if m == nil {
				return false
			}
			if !s.underWay() || s.mover() == engine.Nobody || len(m.Line) > plies {
				return len(m.Line) > 1
			}
			if answered != m.Shown || side != s.mover() {
				answered, side = m.Shown, s.mover()
				s.move(entry.Choose(m.Shown.Step.Next, engine.Brief{Side: side, Level: 1, Seed: uint64(number)}))
			}
			return false
		})
		s.until("resigned", func() bool { return !s.underWay() || s.do(lockstep.Resign{}) == nil })
		s.until("left", func() bool {
			s.stage.LeaveNow(nav.Play)
			return true
		})
	}
}

func TestAHundredGamesLeaveNoGoroutineBehind(t *testing.T) {
	const slack = 5 // libp2p's come and go
	u := alone(t)
	u.network()
	before := runtime.NumGoroutine()
	series{u.shell, u.until}.play(0, 100)
	for deadline := time.Now().Add(patience); runtime.NumGoroutine() > before+slack; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines have become %d", before, runtime.NumGoroutine())
		}
	}
}
