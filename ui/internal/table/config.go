package table

import (
	"time"

	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/session"
	"rookery/p2p"
)

// Options are how a front end wants a match run.
type Options struct {
	// Player, if set, takes over this home's seat in an online match, and an outside engine's in a local one.
	Player *Player
	// Pace is the least time that the computer takes over a move, so that people can follow.
	Pace time.Duration
}

// Config adds what the layers in between give.
type Config struct {
	Options
	Owner Owner
	// Dial is nil while the home is offline, which will do for a match by post.
	// The link calls back when its route or the opponent's version is known.
	Dial func(terms lockstep.Terms, details archive.Details, changed func()) (Link, error)
	// Courier opens the match only to merge the two records.
	Courier bool
	// Hurried is closed when the program has no more time to wait for other peers.
	Hurried <-chan struct{}
	// Silenced reports that the player must not chat now. It may be nil.
	Silenced func() bool
}

// Stored is a match as its home holds it.
type Stored struct {
	archive.Stored
	Terms      lockstep.Terms
	Match      lockstep.Config // the home's own identity first
	Store      Store
	ReportPath string
}

// A Store keeps a match's items and details.
type Store interface {
	session.Store
	SetDetails(archive.Details) error
	Close() error
}

// An Owner is told what the rest of the home follows.
type Owner interface {
	// Progressed says that an online match has begun, ended, or gained or lost its link. News is a change that its
	// record shows to others.
	Progressed(v lockstep.View, news bool)
	Closed(lockstep.MatchID)
}

// A Connection is what can be seen of a link.
type Connection interface {
	Route() p2p.Route
	// Mismatch says whether the opponent has been reached, and runs another version.
	Mismatch() p2p.Mismatch
	Addrs() []string
}

// A Link is the way to an opponent.
type Link interface {
	session.Link
	Connection
	SetErrand(p2p.Errand)
	Close()
}

// NoLink is a local match's, and has only zero values. No session is given it.
type NoLink struct{ session.Link }

// Route is direct.
func (NoLink) Route() p2p.Route { return p2p.Route{} }

// Mismatch is none.
func (NoLink) Mismatch() p2p.Mismatch { return p2p.SameVersion }

// Addrs are none.
func (NoLink) Addrs() []string { return nil }

// SetErrand does nothing.
func (NoLink) SetErrand(p2p.Errand) {}

// Close does nothing.
func (NoLink) Close() {}
