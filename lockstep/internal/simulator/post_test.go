package simulator

import (
	"maps"
	"slices"
	"testing"
	"time"

	"rookery/engine"
	"rookery/lockstep"
)

const day = 24 * time.Hour

const (
	mailLost      feature = "post: a mailbox loses its mail"
	letterTwice   feature = "post: a letter comes twice"
	letterStale   feature = "post: a letter comes after a later one"
	metDirectly   feature = "post: the programs meet"
	secondDevice  feature = "post: a second device"
	postRestored  feature = "post: a restored backup"
	postForked    feature = "post: a move gives way to another"
	claimLapsed   feature = "post: a claim lapses"
	clockWrong    feature = "post: a clock is set"
	absenceLoses  feature = "post: a long absence loses"
	untimedByPost feature = "post: untimed"
)

// A parcel is a letter on its way. At is when it was left at the mailbox, or when it will be pasted.
type parcel struct {
	subject string
	data    []byte
	at      time.Duration
}

// A postalService is the mailbox, and the messenger through which people pass letters.
type postalService struct {
	*world
	devices            []*device
	mailbox, messenger [2][]parcel // by addressee
	lettersOnly        bool
	offlineOneIn       int
	limit              time.Duration
	// lost holds what restored backups had signed. If that never reached anybody, a move in time is gone for good.
	lost map[lockstep.Signature]bool
}

func (s *postalService) deliver(d *device, online bool) {
	if online {
		for _, p := range s.mailbox[d.seat] {
			d.read(p, lockstep.ByMailbox)
		}
		s.mailbox[d.seat] = nil
	}
	var later []parcel
	for _, p := range s.messenger[d.seat] {
		if p.at > s.now {
			later = append(later, p)
			continue
		}
		if later != nil {
			s.count(letterStale)
		}
		d.read(p, lockstep.ByHand)
		if s.oneIn(5) {
			s.count(letterTwice)
			p.at += s.upTo(5 * day)
			later = append(later, p)
		}
	}
	s.messenger[d.seat] = later
}

func (s *postalService) accept(d *device, online bool) {
	to := d.seat.Other()
	switch {
	case online && d.owes():
		p, left := d.write(lockstep.ByMailbox)
		s.mailbox[to] = append(slices.DeleteFunc(s.mailbox[to], func(old parcel) bool { return old.subject == p.subject }), p)
		left()
	case !online && (d.view.Post.Delivery == lockstep.WaitingHere || d.view.Post.Behind):
		p, left := d.write(lockstep.ByHand)
		p.at += s.upTo(pick(s.world, time.Minute, time.Hour, 3*s.limit))
		s.messenger[to] = append(s.messenger[to], p)
		left()
	}
}

// openByPost gives each player a device, and lets the match start as it does after an invite.
func (w *world) openByPost(seed uint64, days lockstep.Days) *postalService {
	w.drawPlan(seed)
	w.plan.conditions.Time, w.plan.claims = lockstep.TimeControl{Days: days}, true
	w.seat(lockstep.Terms{})
	s := &postalService{world: w, limit: max(days.Duration(), day), offlineOneIn: 1 << 30, lost: map[lockstep.Signature]bool{}}
	for _, h := range w.homes {
		h.wallError = pick(w, 0, 0, -day, day)
		s.devices = append(s.devices, &device{home: h, post: s, items: h.saved, backup: h.saved})
	}
	s.devices[0].exchange(s.devices[1])
	return s
}

// attend has a player look in at least four times for each move's days.
func (s *postalService) attend(d *device) {
	s.after(s.upTo(s.limit/4), func() {
		if !d.asleep {
			before := d.view
			d.visit()
			if before.Result.Standing == lockstep.Claimed && !d.view.Result.Over() {
				s.count(claimLapsed)
			}
		}
		s.attend(d)
	})
}

func (s *postalService) fail() {
	d := pick(s.world, s.devices...)
	switch s.random.IntN(6) {
	case 0:
		s.tell("the mailbox loses its mail")
		s.count(mailLost)
		s.mailbox = [2][]parcel{}
	case 1:
		d.backup = d.items
	case 2:
		s.tell("%s is restored", d.name)
		s.count(postRestored)
		maps.Copy(s.lost, signatures(d.items))
		d.items, d.driver = d.backup, nil
	case 3:
		// A clock that jumps forward makes its own player late, so only the opponent's claims could show it.
		s.tell("%s's clock is set back", d.name)
		s.count(clockWrong)
		d.wallError -= s.upTo(2 * day)
	case 4:
		if other := pick(s.world, s.devices...); other.seat != d.seat && !s.lettersOnly {
			s.count(metDirectly)
			d.exchange(other)
		}
	default:
		if len(s.devices) == 2 {
			s.tell("%s is copied to a second device", d.name)
			s.count(secondDevice)
			twin, copied := *d, *d.home
			twin.home, copied.name, copied.driver = &copied, d.name+"'s twin", nil
			s.devices = append(s.devices, &twin)
			s.attend(&twin)
		}
	}
}

// settle has every device meet those of the opponent, and then wants them all to agree.
func (s *postalService) settle() lockstep.View {
	s.playing = false
	for range 3 {
		s.now += time.Second
		for _, d := range s.devices {
			for _, other := range s.devices {
				if d.seat != other.seat {
					d.exchange(other)
				}
			}
		}
	}
	first := s.devices[0]
	for _, d := range s.devices {
		switch {
		case !maps.Equal(signatures(d.items), signatures(first.items)) || d.view.Result != first.view.Result:
			violated("the %s has %+v and %d messages, but the host has %+v and %d",
				d.name, d.view.Result, len(signatures(d.items)), first.view.Result, len(signatures(first.items)))
		case d.view.Post.Delivery != lockstep.Delivered || d.view.Delivered != d.view.Result.Over():
			violated("the %s does not know that all is delivered", d.name)
		case d.view.Bearing.Accused != [2]bool{}:
			violated("the %s holds a claim that has no answer", d.name)
		}
	}
	return first.view
}

// diligentPlayers move as soon as they can, and claim whenever they may. However the post fails, nobody loses on time.
func diligentPlayers(w *world, seed uint64) {
	days := pick[lockstep.Days](w, 0, 1, 3, 14)
	s := w.openByPost(seed, days)
	s.lettersOnly, s.offlineOneIn = w.oneIn(4), pick(w, 8, 1<<30)
	for _, d := range s.devices {
		s.attend(d)
	}
	for visits := 0; w.plan.intents > 0 && visits < 60; visits++ {
		w.advance()
		if w.oneIn(8) {
			s.fail()
		}
	}
	v := s.settle()
	held := signatures(s.devices[0].items)
	maps.DeleteFunc(s.lost, func(signature lockstep.Signature, _ bool) bool { return held[signature] })
	switch {
	case v.Result.Standing == lockstep.Disputed:
		violated("the match is disputed")
	case days == 0:
		w.count(untimedByPost)
	case v.Result.Standing == lockstep.Claimed && len(s.lost) == 0:
		violated("a player who was always in time has lost: %+v", v.Result)
	case !v.Result.Over():
		w.checkPlayable()
	}
	if w.seen[tookBack] > 0 && v.Terms.Conditions.Rated {
		w.count(postForked)
	}
	w.countEnding(v)
}

// awayForWeeks has one player go away. The other may claim after the days and no sooner, and that is conceded.
func awayForWeeks(w *world, seed uint64) {
	s := w.openByPost(seed, pick[lockstep.Days](w, 1, 3, 14))
	w.plan.scripted = true
	stayer, leaver := s.devices[seed/16%2], s.devices[1-seed/16%2]
	for _, d := range s.devices {
		d.claims = true
		s.attend(d)
	}
	begun := func(l lockstep.LaneView) bool { return l.Begun && engine.SetupTime(l.Ply.Step.Next) == 0 }
	w.runUntil(20*s.limit, func() bool { return leaver.view.Result.Over() || slices.ContainsFunc(leaver.view.Lanes, begun) })
	leaver.asleep = true
	left := w.now
	w.runUntil(4*s.limit, func() bool { return stayer.view.Result.Over() })
	if stayer.view.Result.Standing == lockstep.Proved {
		return
	}
	if waited := w.now - left; stayer.view.Result.Standing != lockstep.Claimed || waited < s.limit {
		violated("after %v the match is %s", waited, stayer.view.Result.Standing)
	}
	w.runFor(w.upTo(10 * day))
	if w.oneIn(2) {
		leaver.visit()
	}
	if result := s.settle().Result; !result.Conceded || result.Outcome.Winner == leaver.side() {
		violated("the absent player does not concede: %+v", result)
	}
	w.count(absenceLoses)
}

func TestDiligentPlayersSurviveEveryFaultOfThePost(t *testing.T) {
	sweep(t, diligentPlayers, []feature{
		mailLost, letterTwice, letterStale, metDirectly, secondDevice, postRestored, postForked, claimLapsed, clockWrong,
		untimedByPost, hiddenSetup, chanceTurn, fifthLane, byTheRules,
	})
}

func TestALongAbsenceLosesASlowGame(t *testing.T) { sweep(t, awayForWeeks, []feature{absenceLoses}) }

func TestHomesOnTwoBranchesThatEachHoldMoreOfOneSignerComeTogether(t *testing.T) {
	const seed = 9559 // both players are restored, and a second device keeps the first line
	if r := simulate(diligentPlayers, seed, nil); r.failure != nil {
		t.Error(r.failure)
	}
}
