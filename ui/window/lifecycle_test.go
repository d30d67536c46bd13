package window

import (
	"runtime"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/app"
)

func TestAPhoneComesBackToItsMatchAndItsLobbyWhetherItWasFrozenOrEnded(t *testing.T) {
	white, black := newDesk(t).seated()
	black.onPhone = true
	white.moves("e2e4")
	black.wantScore("e4")
	black.toBackground()
	black.setUnattended(true)
	black.left = black.left.Add(-time.Hour)
	black.toForeground()
	if black.unattended {
		t.Error("the player is still away")
	}
	black.moves("e7e5")
	white.moves("g1f3")

	black.toBackground()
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
		s.until("played "+entry.Name, func() bool {
			if !begun {
				begun, s.choice.Level, s.choice.Colour = true, 1, "white"
				s.start(entry.Name, []app.Opponent{app.OnThisDevice, app.OnThisDevice, app.VersusComputer}[number%3])
			}
			m := s.match
			for m.underWay() && m.mover() != engine.Nobody && len(m.line) <= plies {
				m.move(entry.Choose(m.shown.Step.Next, engine.Brief{Side: m.mover(), Level: 1, Seed: uint64(number)}))
			}
			return len(m.line) > 1
		})
		s.until("resigned", func() bool { return !s.match.underWay() || s.match.do(lockstep.Resign{}) })
		s.until("left", func() bool {
			s.leaveTo(playTab)
			return true
		})
	}
}

func TestAHundredGamesLeaveNoGoroutineBehind(t *testing.T) {
	const slack = 5 // libp2p's come and go
	u := alone(t)
	<-u.connection.ready
	before := runtime.NumGoroutine()
	series{u.shell, u.until}.play(0, 100)
	for deadline := time.Now().Add(patience); runtime.NumGoroutine() > before+slack; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines have become %d", before, runtime.NumGoroutine())
		}
	}
}
