package simulator

import (
	"crypto/ed25519"
	"errors"
	"slices"
	"syscall"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/internal/driver"
	"rookery/lockstep/internal/matchfile"
)

// A home is one player's device, and the program that runs on it.
type home struct {
	*world
	name     string
	seat     lockstep.Seat
	identity ed25519.PrivateKey

	disk   *disk
	backup []byte
	saved  []lockstep.Item // what the match file has said that it keeps
	saving []lockstep.Item // the write in progress

	driver *driver.Driver // nil while the program is not running
	view   lockstep.View
	shown  []sight
	naps   int // tells the latest nap from those that a step cut short
	fuse   int // the program crashes at this many more writes, sends and updates; 0 is never

	offline   bool // its own network is down
	asleep    bool
	wakesAt   time.Duration
	awakeLess time.Duration // the world's time less the monotonic clock
	wallError time.Duration

	lostChoice bool // with a restored backup
	faulted    bool // it has been away at some time since the match began
	mood
}

// A crash unwinds the program from wherever it is.
type crash struct{}

func (h *home) opponent() *home { return h.homes[h.seat.Other()] }

func (h *home) reachable() bool { return h.driver != nil && !h.asleep }

func (h *home) online() bool { return h.reachable() && !h.offline }

func (h *home) instant() lockstep.Instant {
	return lockstep.Instant{Wall: epoch.Add(h.now + h.wallError), Awake: h.now - h.awakeLess}
}

// mayCrash is passed before and after everything that the program does to the world.
func (h *home) mayCrash(at feature) {
	if h.fuse == 0 {
		return
	}
	h.fuse--
	if h.fuse == 0 {
		h.count(at)
		panic(crash{})
	}
}

// step runs the program for one step, and then sets its timer as a session does.
func (h *home) step(run func()) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case crash:
			h.crash()
		default:
			panic(cause)
		}
	}()
	run()
	if h.driver == nil {
		return
	}
	h.naps++
	if nap, due := h.driver.Nap(); due {
		h.setAlarm(h.naps, h.instant().Awake+nap)
	}
}

func (h *home) setAlarm(nap int, awake time.Duration) {
	h.after(max(0, awake-h.instant().Awake), func() {
		switch {
		case nap != h.naps:
		case h.asleep:
			h.after(h.wakesAt-h.now, func() { h.setAlarm(nap, awake) })
		case h.instant().Awake < awake:
			h.setAlarm(nap, awake)
		default:
			h.step(h.driver.Tick)
		}
	})
}

func (h *home) boot() {
	h.tell("%s starts", h.name)
	h.awakeLess = h.now
	if h.playing && !h.plan.scripted && h.oneIn(6) {
		h.lightFuse()
	}
	h.step(func() {
		if err := h.start(); errors.Is(err, syscall.ENOSPC) {
			h.after(h.upTo(5*time.Second), h.boot)
		} else if err != nil {
			violated("the %s cannot resume: %w", h.name, err)
		} else {
			h.reconnect()
			h.ponder()
		}
	})
}

func (h *home) start() error {
	log, stored, err := matchfile.Open(h.disk, slices.Clone(h.disk.cached))
	if err != nil {
		return err
	}
	h.checkKept(stored.Items)
	h.saved, h.saving = slices.Clone(stored.Items), nil
	first := true
	h.driver, err = driver.Start(driver.Config{
		Match:  lockstep.Config{Catalogue: games.Lookup, Identities: []ed25519.PrivateKey{h.identity}, Random: h.source},
		Stored: stored.Items, Link: h, Now: h.instant,
		Append: func(items []lockstep.Item) error { return h.save(log, items) },
		Notify: func(u driver.Update) {
			if first {
				h.checkRemembered(u.Past)
			}
			first = false
			h.show(u)
		},
	})
	return err
}

func (h *home) save(log *matchfile.Log, items []lockstep.Item) error {
	h.saving = items
	err := log.Append(items)
	h.saving = nil
	if err != nil {
		h.tell("%s cannot save", h.name)
		h.count(failedSave)
		h.faulted = true
		return err
	}
	h.saved = append(h.saved, items...)
	return nil
}

func (h *home) show(u driver.Update) {
	h.mayCrash(crashBeforeShowing)
	h.view = u.View
	h.checkUpdate(u)
	h.countUpdate(u)
}

// stop ends the program. Its disk is left to the caller.
func (h *home) stop() { h.stopFor(h.outage()) }

func (h *home) stopFor(span time.Duration) {
	h.driver, h.fuse, h.faulted = nil, 0, true
	h.naps++
	h.cancel(func(e event) bool { return e.home == h })
	h.reconnect()
	h.after(span, h.boot)
}

func (h *home) crash() {
	if !h.disk.doomed && h.oneIn(2) {
		h.tell("%s is killed", h.name)
		h.count(killed)
	} else {
		h.tell("%s loses power", h.name)
		h.disk.cutPower()
	}
	h.stop()
}
