package simulator

import (
	"crypto/ed25519"
	"slices"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/lockstep/internal/driver"
)

// A device is a copy of a home whose program runs for a moment now and then, and plays by post.
type device struct {
	*home
	post          *postalService
	items, backup []lockstep.Item
	lastOnline    time.Duration
}

// start mostly finds the match still open, since a replay checks every signature.
func (d *device) start() {
	if d.driver != nil && !d.oneIn(12) {
		d.driver.Tick()
		return
	}
	d.driver = must(driver.Start(driver.Config{
		Match: lockstep.Config{
			Catalogue: games.Lookup, Identities: []ed25519.PrivateKey{d.identity}, Random: d.source,
			LastOnline: epoch.Add(d.lastOnline + d.wallError),
		},
		Stored: d.items, Now: d.instant,
		Append: func(items []lockstep.Item) error {
			d.items = append(slices.Clip(d.items), items...)
			return nil
		},
		Notify: func(u driver.Update) {
			d.view = u.View
			d.countUpdate(u)
			if u.View.Result.Standing == lockstep.Forfeit || u.View.Elsewhere {
				violated("the %s forfeits, or stops signing:\n%s", d.name, u.View.Report)
			}
		},
	}))
}

func (d *device) take(step driver.Step) {
	if err := d.driver.Take(step); err != nil {
		violated("the %s refuses an honest letter: %w", d.name, err)
	}
}

// write gives a letter as it travels, and a function to call once it has left.
func (d *device) write(way lockstep.Way) (_ parcel, left func()) {
	var l lockstep.Letter
	d.take(func(m *lockstep.Match, now lockstep.Instant) (err error) {
		l, err = m.Write(way, now)
		return err
	})
	d.tell("%s writes by way %d: %d messages", d.name, way, len(l.Messages))
	return parcel{string(l.Subject()), canon.Encode(l), d.now}, func() {
		d.take(func(m *lockstep.Match, now lockstep.Instant) error {
			m.Posted(l, way, now)
			return nil
		})
	}
}

func (d *device) read(p parcel, way lockstep.Way) {
	arrival := lockstep.Arrival{Way: way, Away: d.now - d.lastOnline}
	if way == lockstep.ByMailbox {
		arrival.Held = d.now - p.at
	}
	d.tell("%s reads %+v", d.name, arrival)
	d.take(func(m *lockstep.Match, now lockstep.Instant) error {
		_, err := m.Read(must(canon.Read[lockstep.Letter](p.data)), arrival, now)
		return err
	})
}

// visit is one run of the program: it reads what has come, the player acts, and it sends.
func (d *device) visit() {
	d.start()
	online := !d.post.lettersOnly && !d.oneIn(d.post.offlineOneIn)
	d.post.deliver(d, online)
	for range 2 * len(d.view.Lanes) {
		if intent := d.intent(); intent != nil && d.playing && !d.idle {
			d.plan.intents--
			d.tell("%s wants %T%+v: %v", d.name, intent, intent, d.driver.Do(d.side(), intent))
		}
	}
	d.post.accept(d, online)
	if online {
		d.lastOnline = d.now
	}
}

// owes reports that the program would send a letter now: it has news, or a day has passed.
func (d *device) owes() bool {
	p := d.view.Post
	return p.Owed || !d.view.Delivered && d.instant().Wall.Sub(time.UnixMilli(p.SentMilli)).Abs() > day
}

// exchange is two programs that run at once.
func (d *device) exchange(other *device) {
	d.start()
	other.start()
	for turn := 0; turn < 2 || d.view.Post.Owed || other.view.Post.Owed; turn++ {
		if turn == 12 {
			violated("the homes never fall silent")
		}
		if turn < 2 || d.view.Post.Owed {
			p, left := d.write(lockstep.Directly)
			other.read(p, lockstep.Directly)
			left()
		}
		d, other = other, d
	}
}

func signatures(items []lockstep.Item) map[lockstep.Signature]bool {
	held := map[lockstep.Signature]bool{}
	for _, item := range items {
		if m := unwrap(item).Message; m != nil {
			held[m.Signature] = true
		}
	}
	return held
}
