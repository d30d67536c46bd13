package simulator

import (
	"slices"
	"time"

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
	if !h.plan.onlyLongPartitions {
		pick(h.world, func() { h.partition(h.outage()) }, h.lightFuse, h.lightFuse, h.doomNextWrite, h.crash,
			h.fillDisk, h.fillDisk, h.sleep, h.setClock, h.backUp, h.restore)()
	} else if h.network.connected && h.oneIn(3) {
		h.partition(time.Minute + h.upTo(time.Minute))
	}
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

func (h *home) fillDisk() {
	d := h.disk
	if d.full {
		return
	}
	h.tell("%s's disk is full", h.name)
	d.full, d.lateError = true, h.oneIn(2)
	if h.oneIn(3) {
		h.lightFuse()
	}
	h.after(h.upTo(5*time.Second), func() { d.full = false })
}

func (h *home) sleep() {
	span := h.outage()
	h.tell("%s sleeps for %v", h.name, span)
	h.count(slept)
	h.asleep, h.wakesAt = true, h.now+span
	h.after(span, func() {
		h.asleep, h.awakeLess = false, h.awakeLess+span
		h.reconnect()
	})
	h.reconnect()
}

func (h *home) setClock() {
	jump, way := h.upTo(pick(h.world, 5*time.Second, time.Minute, 48*time.Hour)), clockForward
	if h.oneIn(2) {
		jump, way = -jump, clockBack
	}
	h.tell("%s's clock jumps by %v", h.name, jump)
	h.count(way)
	h.wallError += jump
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
