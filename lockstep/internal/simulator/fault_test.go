package simulator

import (
	"crypto/ed25519"
	"slices"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/internal/matchfile"
)

func (w *world) scheduleFault() {
	w.after(w.upTo(2*w.plan.faultEvery), func() {
		if !w.playing {
			return
		}
		if h := pick(w, w.homes[:]...); h.reachable() {
			h.suffer()
		}
		w.scheduleFault()
	})
}

func (h *home) suffer() {
	if h.plan.onlyLongPartitions {
		if h.network.connected && h.oneIn(3) {
			h.partition(time.Minute + h.upTo(time.Minute))
		}
		return
	}
	lasting := func(fault func(time.Duration)) func() { return func() { fault(h.outage()) } }
	briefly := func() { h.fillDisk(h.upTo(5 * time.Second)) }
	// A third peer may hold what a restored home has lost, which is a scene of its own.
	last := h.restore
	if h.plan.witnessed {
		last = h.exchange
	}
	pick(h.world, lasting(h.partition), h.lightFuse, h.lightFuse, h.doomNextWrite, h.crash, briefly, briefly,
		lasting(h.sleep), lasting(h.freeze), lasting(h.loseNetwork), h.setClock, h.backUp, last)()
}

func (w *world) partition(span time.Duration) {
	w.tell("a partition begins")
	w.count(partitioned)
	w.network.partitions++
	w.reconnect()
	w.after(span, func() {
		w.tell("a partition ends")
		w.network.partitions--
		w.reconnect()
	})
}

func (h *home) lightFuse() { h.fuse = 1 + h.random.IntN(8) }

// doomNextWrite aims at the one moment when a write can tear, which a fuse seldom hits.
func (h *home) doomNextWrite() { h.disk.doomed = true }

func (h *home) fillDisk(span time.Duration) {
	d := h.disk
	if d.full {
		return
	}
	h.tell("%s's disk is full", h.name)
	d.full, d.lateError = true, h.oneIn(2)
	if !h.plan.scripted && h.oneIn(3) {
		h.lightFuse()
	}
	h.after(span, func() { d.full = false })
}

// sleep stops the monotonic clock along with the program.
func (h *home) sleep(span time.Duration) {
	h.tell("%s sleeps for %v", h.name, span)
	h.count(slept)
	h.suspend(span, span)
}

// freeze stops only the program, as a phone or a debugger does.
func (h *home) freeze(span time.Duration) {
	h.tell("%s is frozen for %v", h.name, span)
	h.count(frozen)
	h.suspend(span, 0)
}

func (h *home) suspend(span, unseen time.Duration) {
	h.asleep, h.wakesAt, h.faulted = true, h.now+span, true
	h.after(span, func() {
		h.asleep, h.awakeLess = false, h.awakeLess+unseen
		h.reconnect()
	})
	h.reconnect()
}

// findingOut is how long a link may take, once it is down, to tell that its own device is cut off.
const findingOut = 5 * time.Second

// loseNetwork is an outage on one side only. The other home still reaches its neighbours.
func (h *home) loseNetwork(span time.Duration) {
	if h.offline {
		return
	}
	h.tell("%s has no network for %v", h.name, span)
	h.count(cutOff)
	h.offline, h.faulted = true, true
	h.reconnect()
	report := func() { h.driver.SetOffline(h.offline) }
	h.schedule(event{at: h.now + silenceLimit + h.upTo(findingOut), home: h, run: report})
	h.after(span, func() {
		h.tell("%s has its network again", h.name)
		h.offline = false
		if h.driver != nil {
			h.schedule(event{at: h.now, home: h, run: report})
		}
		h.reconnect()
	})
}

func (h *home) setClock() {
	jump, way := h.upTo(pick(h.world, 5*time.Second, time.Minute, 48*time.Hour)), clockForward
	if h.oneIn(2) {
		jump, way = -jump, clockBack
	}
	h.tell("%s's clock jumps by %v", h.name, jump)
	h.count(way)
	h.wallError, h.faulted = h.wallError+jump, true
}

func (h *home) backUp() {
	h.tell("%s is backed up", h.name)
	h.backup = slices.Clone(h.disk.cached)
}

// restore takes longer than a stream outlives its program, so nothing that the home sent is still on its way.
func (h *home) restore() {
	h.tell("%s is restored from its backup", h.name)
	h.count(restored)
	h.cancel(func(e event) bool { return e.home == h.opponent() && e.frame })
	before := h.saved
	h.disk = newDisk(h, h.backup)
	h.saved = h.disk.stored().Items
	h.forgive(before[len(h.saved):])
	h.stop()
}

func (d *disk) stored() matchfile.Stored {
	s, _, err := matchfile.Parse(d.cached)
	if err != nil {
		violated("the %s's file is unreadable: %w", d.home.name, err)
	}
	return s
}

// playApart gives the items of a second copy of the home, which makes a move that nobody hears of.
func (h *home) playApart() []lockstep.Item {
	both := []ed25519.PrivateKey{h.identity, h.opponent().identity}
	// With both keys it does not wait to be level.
	twin, _, err := lockstep.Resume(lockstep.Config{Catalogue: games.Lookup, Identities: both, Random: h.source},
		h.saved, h.instant())
	if err == nil {
		err = twin.Do(h.side(), h.move(0, h.view.Lanes[0].Ply.Step.Next), h.instant())
	}
	own := slices.DeleteFunc(must(twin, err).Drain().Store, func(item lockstep.Item) bool {
		m := unwrap(item).Message
		return m == nil || m.Signer != h.seat
	})
	return append(slices.Clone(h.saved), own[0])
}

// takeOver puts another copy in the home's place.
func (h *home) takeOver(items []lockstep.Item) {
	h.tell("a second copy of the %s takes over", h.name)
	h.disk, h.saved = newDisk(h, matchfile.Encode(matchfile.Stored{Items: items})), items
	h.stopFor(silenceLimit + h.upTo(time.Second))
}
