package session_test

import (
	"crypto/rand"
	"slices"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/session"
)

// A slowLink holds each frame for a fixed time, on the real clock.
type slowLink struct {
	signals chan session.Signal
	onWay   chan delayed
	delay   time.Duration
}

type delayed struct {
	frame []byte
	due   time.Time
}

func (l *slowLink) Signals() <-chan session.Signal { return l.signals }
func (l *slowLink) Send(frame []byte)              { l.onWay <- delayed{frame, time.Now().Add(l.delay)} }
func (*slowLink) Echo([]byte)                      {}

func (l *slowLink) carryTo(other *slowLink) {
	for d := range l.onWay {
		time.Sleep(time.Until(d.due))
		other.signals <- session.Signal{Frame: d.frame}
	}
}

// A screen is a view, and when it was shown.
type screen struct {
	lockstep.View
	shown time.Time
}

// A distantMatch is two sessions on real files, a round trip apart. The host is White.
type distantMatch struct {
	sessions [2]*session.Session
	screens  [2]chan screen
	moves    lockstep.EntryNumber
}

func startDistant(b *testing.B, roundTrip time.Duration) *distantMatch {
	b.Helper()
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	id, keys, items := opening(b, lockstep.TimeControl{Base: 600_000})
	m := &distantMatch{}
	var links [2]*slowLink
	for seat := range links {
		links[seat] = &slowLink{make(chan session.Signal, 100), make(chan delayed, 100), roundTrip / 2}
		links[seat].signals <- session.Signal{Kind: session.Up}
	}
	for seat, link := range links {
		home := archive.At(b.TempDir())
		check(home.Create(id, archive.Stored{Items: items}))
		log, _, err := home.Open(id)
		check(err)
		m.screens[seat] = make(chan screen, 100)
		m.sessions[seat], err = session.Start(session.Config{
			Match:  lockstep.Config{Catalogue: games.Lookup, Identities: keys[seat : seat+1], Random: rand.Reader},
			Stored: items, Store: log, Link: link,
			Notify: func(u session.Update) { m.screens[seat] <- screen{u.View, time.Now()} },
		})
		check(err)
		go link.carryTo(links[seat^1])
		b.Cleanup(func() {
			m.sessions[seat].Close()
			close(link.onWay)
			check(log.Close())
		})
	}
	return m
}

func (m *distantMatch) await(side engine.Side, wanted func(lockstep.LaneView) bool) screen {
	for {
		if s := <-m.screens[side]; s.Started() && wanted(s.Lanes[0]) {
			return s
		}
	}
}

// move plays a move, and gives what it cost beyond the time for which the player had the position on the screen.
// That includes whatever the opponent holds against the clock.
func (m *distantMatch) move(b *testing.B) time.Duration {
	b.Helper()
	const thought = 50 * time.Millisecond
	side := engine.Side(m.moves % 2)
	before := m.await(side, func(l lockstep.LaneView) bool { return l.CanAct[side] && l.Ply.Number == m.moves })
	lane := before.Lanes[0]
	legal := lane.Ply.Step.Next.Legal(side)
	if len(legal) == 0 {
		b.Fatal("the game is over: ask for fewer moves")
	}
	time.Sleep(thought)
	used := time.Since(before.shown)
	if err := m.sessions[side].Do(side, lockstep.Act{Action: legal[int(m.moves)*7%len(legal)]}); err != nil {
		b.Fatal(err)
	}
	m.moves++
	after := m.await(side, func(l lockstep.LaneView) bool { return l.Ply.Number == m.moves }).Lanes[0]
	return lane.Ply.Clocks[side] - after.Ply.Clocks[side] - used + lane.Lag[side]
}

// BenchmarkClockLostToLag plays with 300 ms of round trip, taking turns with a match that has none.
func BenchmarkClockLostToLag(b *testing.B) {
	far, near := startDistant(b, 300*time.Millisecond), startDistant(b, 0)
	for range 2 { // the clocks start once both have moved
		far.move(b)
		near.move(b)
	}
	var ours, baseline []time.Duration
	for b.Loop() {
		ours, baseline = append(ours, far.move(b)), append(baseline, near.move(b))
	}
	b.ReportMetric(0, "ns/op")
	for prefix, lost := range map[string][]time.Duration{"": ours, "baseline-": baseline} {
		var total time.Duration
		for _, d := range lost {
			total += d
		}
		b.ReportMetric(1000*total.Seconds()/float64(len(lost)), prefix+"mean-ms")
		b.ReportMetric(1000*slices.Max(lost).Seconds(), prefix+"worst-ms")
	}
}
