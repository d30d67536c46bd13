package p2p

import (
	"context"
	"slices"

	ma "github.com/multiformats/go-multiaddr"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/circle"
	"rookery/p2p/internal/doctor"
	"rookery/p2p/internal/link"
	"rookery/p2p/internal/lobby"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/wire"
)

type (
	// A Mode says how far a node reaches.
	Mode = reach.Mode
	// Ports are those on which a node listens.
	Ports = reach.Ports
	// Contacts are a part of a DHT's routing table, for a later run.
	Contacts = reach.Contacts
)

// The modes.
const (
	LAN      = reach.LAN
	Internet = reach.Internet
	Manual   = reach.Manual
)

// OnlyLocal keeps the addresses that are on this network.
func OnlyLocal(texts []string) []string {
	addrs := address.StoredPeer(lockstep.Key{}, texts).Addrs
	return address.Texts(slices.DeleteFunc(addrs, func(addr ma.Multiaddr) bool { return !address.IsLocal(addr) }))
}

// CheckPeers reports the first text that is not a peer's address.
func CheckPeers(texts []string) error {
	_, err := address.ParsePeers(texts)
	return err
}

type (
	// A Token is the right to take one seat.
	Token = circle.Token
	// A Circle says who may find a player from other networks.
	Circle = circle.Circle
)

// NewToken makes a token that cannot be guessed.
func NewToken() Token { return circle.NewToken() }

type (
	// A Room keeps one party apart from others on its network.
	Room = lobby.Room
	// A Status is what a player tells the lobby.
	Status = lobby.Status
	// A Seek is an open offer of a match.
	Seek = lobby.Seek
	// A Live is one player's word that a match can be watched.
	Live = lobby.Live
	// A Poster is an organiser's news of a tournament.
	Poster = lobby.Poster
	// A Line is something said in the lobby.
	Line = lobby.Line
	// A Ledger sums up the rated records that a home can share.
	Ledger = lobby.Ledger
	// A Stranger is a neighbour who runs another version.
	Stranger = lobby.Stranger
)

// The limits of one peer's seeks, and of a room's name in characters.
const (
	MaxSeeks = lobby.MaxSeeks
	MaxRoom  = lobby.MaxRoom
)

// ErrTooFast refuses a line of chat that others would drop. It can be said again in a second.
var ErrTooFast = lobby.ErrTooFast

// A Peer is another player in the lobby. The name is plain text; all else is unchecked.
type Peer struct {
	Key lockstep.Key
	Status
	addrs []ma.Multiaddr
}

// Label is the peer's name and fingerprint.
func (p Peer) Label() string { return lockstep.Label(p.Name, p.Key) }

// Invite is the way to take one of the peer's seeks.
func (p Peer) Invite(s Seek) Invite {
	return Invite{Host: p.Key, Token: s.Token, internet: slices.ContainsFunc(p.addrs, address.IsCircuit), addrs: p.addrs}
}

type (
	// A Link is a session's way to its opponent.
	Link = link.Link
	// A Route is how a link runs.
	Route = link.Route
	// A Hello asks for a match.
	Hello = link.Hello
	// An Errand is why a link dials.
	Errand = link.Errand
)

// The errands.
const (
	ToPlay    = link.ToPlay
	ToDeliver = link.ToDeliver
	ToTalk    = link.ToTalk
)

type (
	// A Service is a kind of conversation between two programs.
	Service = wire.Service
	// A Call is one conversation.
	Call = wire.Call
	// A Refusal is a reason as it travels.
	Refusal = wire.Refusal //nolint:errname // it is a code on the wire first
	// A Mismatch says how a peer's version differs from this program's.
	Mismatch = wire.Mismatch
)

// The mismatches.
const (
	SameVersion = wire.SameVersion
	Older       = wire.Older
	Newer       = wire.Newer
)

// The refusals.
const (
	ErrFailed            = wire.ErrFailed
	ErrUnreadable        = wire.ErrUnreadable
	ErrNeedsUpdate       = wire.ErrNeedsUpdate
	ErrWrongClock        = wire.ErrWrongClock
	ErrCannotSave        = wire.ErrCannotSave
	ErrSeatGone          = wire.ErrSeatGone
	ErrNotPlaying        = wire.ErrNotPlaying
	ErrPrivate           = wire.ErrPrivate
	ErrTooManySpectators = wire.ErrTooManySpectators
	ErrNoRecord          = wire.ErrNoRecord
	ErrNotAdmitted       = wire.ErrNotAdmitted
	ErrTournamentFull    = wire.ErrTournamentFull
	ErrTournamentOver    = wire.ErrTournamentOver
	ErrBadRecord         = wire.ErrBadRecord
	ErrEntryClosed       = wire.ErrEntryClosed
	ErrPlaceMoved        = wire.ErrPlaceMoved
)

// ErrRefused marks what one side has turned down. It is final, unlike a failure of the connection.
var ErrRefused = wire.ErrRefused

// Send writes a value.
func Send[T any](c *Call, value T) error { return wire.Send(c, value) }

// Receive reads a value of at most so many bytes. A refusal comes as the error.
func Receive[T any](c *Call, limit int) (T, error) { return wire.Receive[T](c, limit) }

type (
	// A Finding is the result of one check of the network.
	Finding = doctor.Finding
	// A Verdict is how a check turned out.
	Verdict = doctor.Verdict
)

// The verdicts.
const (
	Works   = doctor.Works
	Limited = doctor.Limited
	Fails   = doctor.Fails
	Skipped = doctor.Skipped
)

// Examine checks the network as far as the config's mode reaches, and reports each finding as it is made.
// It uses neither the config's identity nor its ports, so it can run beside a node.
func Examine(ctx context.Context, config Config, report func(Finding)) error {
	return doctor.Examine(ctx, config.host(), config.Room.Tag(), report)
}
