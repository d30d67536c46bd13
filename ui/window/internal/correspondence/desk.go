// Package correspondence is the window's slow games, challenges by post and letters, on whichever screen the player is.
// It knows no screen.
package correspondence

import (
	"slices"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/post"
	"rookery/ui/window/internal/connection"
	"rookery/ui/window/internal/people"
	"rookery/ui/window/internal/thread"
)

// A Desk follows what the home has going by post. Only the widgets' thread touches it.
type Desk struct {
	Home       *home.Home
	Thread     *thread.Thread
	Connection *connection.Connection
	People     *people.Book
	// Notify tells of news in a match, or with a zero id of a challenge.
	Notify  func(match lockstep.MatchID, title, text string)
	Changed func()

	Matches    []library.Summary // the most urgent first
	Challenges []post.Challenge

	loaded, reading, stale, ticking bool
}

// Begin follows the home until the window closes.
func (d *Desk) Begin() {
	d.Thread.Go(func() { d.Thread.Follow(d.Home.Matches.PostChanged, thread.Calmly, d.reload) })
	d.Thread.Go(func() { d.Thread.Follow(d.Home.Post.Changed, thread.Calmly, d.reload) })
}

// Office needs no network.
func (d *Desk) Office() post.Office {
	if network := d.Connection.Network(); network != nil {
		return network.Postman.Office()
	}
	return post.Office{Home: d.Home, Network: d.Home.Settings.Get().Config}
}

// tick keeps the times that are shown up to date.
func (d *Desk) tick() {
	if d.ticking || len(d.Matches) == 0 {
		return
	}
	d.ticking = true
	d.Thread.After(time.Minute, func() {
		d.ticking = false
		d.Changed()
		d.tick()
	})
}

func (d *Desk) reload() {
	if d.reading {
		d.stale = true
		return
	}
	d.reading, d.stale = true, false
	office, before := d.Office(), d.Matches
	d.Thread.Background(func() func() {
		matches, challenges := d.Home.Matches.ByPost(), office.Challenges()
		latest := slices.Clone(matches)
		for _, old := range before {
			if !slices.ContainsFunc(matches, sameAs(old)) {
				// It has been settled, perhaps by the letter that ended it.
				settled, _ := d.Home.Library.Summary(old.ID)
				latest = append(latest, settled)
			}
		}
		return func() {
			if d.loaded {
				d.announce(latest, challenges)
			}
			d.Matches, d.Challenges, d.loaded, d.reading = matches, challenges, true, false
			d.tick()
			d.Changed()
			if d.stale {
				d.reload()
			}
		}
	})
}

func sameAs(s library.Summary) func(library.Summary) bool {
	return func(other library.Summary) bool { return other.ID == s.ID }
}

// NeedsInternet reports that something which goes by post was begun there, or that this is not yet known.
func (d *Desk) NeedsInternet() bool {
	return !d.loaded || len(d.Challenges) > 0 || slices.ContainsFunc(d.Matches, func(s library.Summary) bool {
		return s.Terms.Conditions.Time.Slow() && netconf.OfMatch(s.Details).Mode == p2p.Internet
	})
}

// IsStuck reports that a player is away, and that no mailbox takes its mail.
func (d *Desk) IsStuck(player lockstep.Key) bool {
	network, err := d.Connection.State()
	return err != nil || network != nil && network.Postman.IsStuck(player)
}
