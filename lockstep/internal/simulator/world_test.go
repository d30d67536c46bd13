package simulator

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"io"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"sort"
	"time"

	"rookery/engine"
	"rookery/lockstep"
)

var epoch = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

// A world is one run. Nothing in it is concurrent, and every choice comes from its one source of randomness.
type world struct {
	source *rand.ChaCha8
	random *rand.Rand
	now    time.Duration
	agenda []event // by time, and then in the order added

	plan    plan
	homes   [2]*home
	witness witness
	network network
	ledger  ledger
	// playing is true until the players stop, and the faults with them.
	playing bool

	seen  tally
	trace hash.Hash
	story io.Writer // nil unless the run is told
}

type event struct {
	at     time.Duration
	home   *home // if set, the event waits while it sleeps and is dropped if it stops
	signal bool  // it comes from the link
	frame  bool
	run    func()
}

// A report is all that is left of a run.
type report struct {
	seen    tally
	trace   engine.Hash // of every frame, write and step, with its time
	failure error
}

// A violation is a broken promise. It is thrown as a panic, to end the run wherever it is found.
type violation struct{ error }

func violated(format string, args ...any) { panic(violation{fmt.Errorf(format, args...)}) }

func must[T any](value T, err error) T {
	if err != nil {
		violated("%w", err)
	}
	return value
}

// A script is what happens in a run.
type script func(w *world, seed uint64)

func simulate(play script, seed uint64, story io.Writer) (r report) {
	source := rand.NewChaCha8(sha256.Sum256(binary.BigEndian.AppendUint64(nil, seed)))
	w := &world{
		source: source, random: rand.New(source), playing: true, seen: tally{},
		trace: sha256.New(), story: story, ledger: newLedger(),
	}
	defer func() {
		r.seen, r.trace = w.seen, engine.Hash(w.trace.Sum(nil))
		switch cause := recover().(type) {
		case nil:
		case violation:
			r.failure = fmt.Errorf("%s at %v: %w", w.plan.game.Name, w.now, cause.error)
		default:
			r.failure = fmt.Errorf("%s at %v: panic: %v\n%s", w.plan.game.Name, w.now, cause, debug.Stack())
		}
	}()
	play(w, seed)
	return r
}

// everyFault mixes the faults at random.
func everyFault(w *world, seed uint64) {
	w.drawPlan(seed)
	w.open()
	w.scheduleFault()
	for w.stillPlaying() {
		w.advance()
	}
	w.conclude()
}

// conclude has everybody meet, and agree.
func (w *world) conclude() {
	w.playing = false
	w.meet()
	limit := w.now + time.Minute
	// A flag may fall while they talk.
	for told := false; !told; told = w.witness.view().Bearing == w.homes[lockstep.Host].view.Bearing || w.now > limit {
		w.spread()
		w.meet()
	}
	w.checkAgreement()
}

// runUntil reports whether something came to hold within a span.
func (w *world) runUntil(span time.Duration, holds func() bool) bool {
	end := w.now + span
	for !holds() {
		if len(w.agenda) == 0 || w.agenda[0].at > end {
			w.now = end
			return false
		}
		w.advance()
	}
	return true
}

func (w *world) runFor(span time.Duration) { w.runUntil(span, func() bool { return false }) }

const (
	longestPlay    = 10 * time.Minute
	longestMeeting = 10 * time.Minute
)

func (w *world) stillPlaying() bool {
	over := w.homes[lockstep.Host].view.Result.Over() && w.homes[lockstep.Guest].view.Result.Over()
	return w.plan.intents > 0 && w.now < longestPlay && !over
}

// meet lets every fault run its course, and the homes talk until they fall silent.
// It opens no stream of its own, so a home that forgets to ask for what it lacks stays behind.
func (w *world) meet() {
	for _, h := range w.homes {
		h.fuse, h.disk.doomed = 0, false
	}
	limit := w.now + longestMeeting
	for quietSince := w.now; w.now < quietSince+quietTime && len(w.agenda) > 0 || w.busy(); {
		if w.now > limit || len(w.agenda) == 0 {
			violated("the homes never fall silent")
		}
		if w.busy() {
			quietSince = w.agenda[0].at
		} else if w.agenda[0].at > quietSince+quietTime {
			return
		}
		w.advance()
	}
}

// quietTime outlasts the rest after a failed save.
const quietTime = 1500 * time.Millisecond

func (w *world) busy() bool {
	return !w.network.connected || w.homes[lockstep.Host].disk.full || w.homes[lockstep.Guest].disk.full ||
		slices.ContainsFunc(w.agenda, func(e event) bool { return e.signal })
}

func (w *world) schedule(e event) {
	w.agenda = slices.Insert(w.agenda, sort.Search(len(w.agenda), func(i int) bool { return w.agenda[i].at > e.at }), e)
}

func (w *world) after(delay time.Duration, run func()) {
	w.schedule(event{at: w.now + delay, run: run})
}

func (w *world) cancel(doomed func(event) bool) { w.agenda = slices.DeleteFunc(w.agenda, doomed) }

func (w *world) advance() {
	e := w.agenda[0]
	w.agenda, w.now = w.agenda[1:], e.at
	switch {
	case e.home == nil:
		e.run()
	case e.home.asleep:
		e.at = e.home.wakesAt
		w.schedule(e)
	default:
		e.home.step(e.run)
	}
}

func (w *world) tell(format string, args ...any) {
	line := fmt.Appendf(nil, "%12.3f  %s\n", w.now.Seconds(), fmt.Sprintf(format, args...))
	w.trace.Write(line)
	if w.story != nil {
		_, _ = w.story.Write(line)
	}
}

func (w *world) oneIn(n int) bool { return w.random.IntN(n) == 0 }

func (w *world) upTo(limit time.Duration) time.Duration {
	return 1 + time.Duration(w.random.Int64N(int64(limit)))
}

// outage is mostly brief, and sometimes long enough for a claim.
func (w *world) outage() time.Duration {
	if w.oneIn(4) {
		return 30*time.Second + w.upTo(2*time.Minute)
	}
	return w.upTo(5 * time.Second)
}

func (w *world) bytes32() (b [32]byte) {
	must(w.source.Read(b[:]))
	return b
}

func pick[T any](w *world, from ...T) T { return from[w.random.IntN(len(from))] }
