package simulator

import (
	"slices"
	"syscall"
)

// A disk is one file, with a cache that outlives the program but not a power cut.
type disk struct {
	home     *home
	cached   []byte
	durable  []byte
	unsynced []change
	full     bool
	doomed   bool // the power fails during the next write
	// lateError is for a disk that takes a write and finds at the sync that it has no room, as network file systems do.
	lateError bool
}

// A change writes data at an offset, or with no data cuts the file there.
type change struct {
	at   int
	data []byte
}

func (c change) applyTo(file []byte) []byte {
	if c.data == nil {
		return file[:min(c.at, len(file))]
	}
	file = append(file, make([]byte, max(0, c.at+len(c.data)-len(file)))...)
	copy(file[c.at:], c.data)
	return file
}

func newDisk(h *home, data []byte) *disk {
	return &disk{home: h, cached: slices.Clone(data), durable: slices.Clone(data)}
}

func (d *disk) change(c change) {
	d.home.trace.Write(c.data)
	d.cached, d.unsynced = c.applyTo(d.cached), append(d.unsynced, c)
}

func (d *disk) WriteAt(b []byte, at int64) (n int, err error) {
	d.home.mayCrash(crashBeforeWrite)
	if d.full && !d.lateError {
		b, err = b[:d.home.random.IntN(len(b))], syscall.ENOSPC
	}
	d.change(change{int(at), slices.Clone(b)})
	if d.doomed {
		panic(crash{})
	}
	return len(b), err
}

func (d *disk) Truncate(size int64) error {
	d.home.mayCrash(crashBeforeTruncate)
	d.change(change{at: int(size)})
	return nil
}

func (d *disk) Sync() error {
	d.home.mayCrash(crashBeforeSync)
	if d.full && len(d.cached) > len(d.durable) {
		return syscall.ENOSPC
	}
	d.flush(len(d.unsynced))
	d.home.mayCrash(crashAfterSync)
	return nil
}

func (*disk) Close() error { return nil }

func (d *disk) flush(changes int) {
	for _, c := range d.unsynced[:changes] {
		d.durable = c.applyTo(d.durable)
	}
	d.unsynced = d.unsynced[changes:]
}

// cutPower keeps the earliest unsynced changes, and may tear the next: short, or at full length and ending in zeros.
func (d *disk) cutPower() {
	h := d.home
	h.count(powerCut)
	d.flush(h.random.IntN(len(d.unsynced) + 1))
	if len(d.unsynced) > 0 && len(d.unsynced[0].data) > 0 {
		whole := d.unsynced[0]
		torn := change{whole.at, slices.Clone(whole.data[:h.random.IntN(len(whole.data))])}
		how := pick(h.world, tornShort, tornWithZeros)
		if how == tornWithZeros {
			torn.data = append(torn.data, make([]byte, len(whole.data)-len(torn.data))...)
		}
		h.tell("%s: %s", h.name, how)
		h.count(how)
		d.durable = torn.applyTo(d.durable)
	}
	d.cached, d.unsynced, d.doomed = slices.Clone(d.durable), nil, false
}
