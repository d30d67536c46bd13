package lobby

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/lockstep/tourney"
	"rookery/p2p/internal/circle"
	"rookery/p2p/internal/shortcode"
)

const (
	maxAnnouncement = 6 << 10
	// MaxSeeks is how many seeks one peer may list.
	MaxSeeks = 4
	// MaxTags is how many short codes one peer may answer to: those of its seats and its tournament, and some spent ones.
	MaxTags = 8
	// MaxRoom is the length of a room's name, in characters.
	MaxRoom = 32
)

// A Room keeps one party apart from others on its network. It is no secret and no lock. The empty one is everybody's.
type Room string

// Clean is the name as it is shown.
func (r Room) Clean() Room { return Room(lockstep.PlainText(string(r), MaxRoom)) }

// Tag is the same for names that differ only in case or spacing, and empty for the common room.
func (r Room) Tag() string {
	name := strings.ReplaceAll(cases.Fold().String(norm.NFKC.String(string(r.Clean()))), " ", "")
	if name == "" {
		return ""
	}
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(name)))
}

// A Seek is an open offer of a match.
type Seek struct {
	Token      circle.Token        `cbor:"1,keyasint"`
	Conditions lockstep.Conditions `cbor:"2,keyasint"`
	Computer   bool                `cbor:"3,keyasint,omitempty"` // will play the host's seat
}

// A Live is one player's word that a match can be watched.
type Live struct {
	Match      lockstep.MatchID    `cbor:"1,keyasint"`
	Side       engine.Side         `cbor:"2,keyasint"`
	Opponent   lockstep.Key        `cbor:"3,keyasint"`
	Conditions lockstep.Conditions `cbor:"4,keyasint"` // without the position, which may be long
}

// A Poster is an organiser's news of a tournament.
type Poster struct {
	ID      tourney.ID      `cbor:"1,keyasint"`
	Charter tourney.Charter `cbor:"2,keyasint"`
	Round   int             `cbor:"3,keyasint,omitempty"` // 0 before the start
}

// A Status is what a player tells the lobby.
type Status struct {
	Name    string  `cbor:"1,keyasint"`
	Playing bool    `cbor:"2,keyasint,omitempty"`
	Seeks   []Seek  `cbor:"3,keyasint,omitempty"`
	Away    bool    `cbor:"4,keyasint,omitempty"`
	Pairing bool    `cbor:"5,keyasint,omitempty"` // the player is also looking at others' seeks
	Live    *Live   `cbor:"6,keyasint,omitempty"`
	Poster  *Poster `cbor:"7,keyasint,omitempty"`
}

// Fits reports whether the status can be announced with any addresses.
func (s Status) Fits() bool {
	const restOfPresence = 1_200 + 2<<10 + MaxTags*(1+len(shortcode.Tag{})) + circle.NearbySigns
	return len(s.Seeks) <= MaxSeeks && len(canon.Encode(s)) <= maxAnnouncement-restOfPresence
}

// A serial orders one author's announcements. It follows the author's clock, so that it goes on after a restart.
type serial int64

// An announcement is a presence, a line of chat, or with neither a farewell. It bears its author's signature
// itself, so that it can come by gossip or from any peer that holds it.
type announcement struct {
	Serial serial          `cbor:"1,keyasint"`
	Status *Status         `cbor:"2,keyasint,omitempty"`
	Addrs  [][]byte        `cbor:"3,keyasint,omitempty"`
	Chat   *chat           `cbor:"4,keyasint,omitempty"`
	Ticket ticket          `cbor:"5,keyasint,omitempty"`
	Tags   []shortcode.Tag `cbor:"6,keyasint,omitempty"`
	// HiddenFrom has the signs of the blocked. Gossip reaches them too, so their programs are left to look away.
	HiddenFrom []byte `cbor:"7,keyasint,omitempty"`
}

// signed is an announcement that has been checked.
type signed struct {
	announcement
	author lockstep.Key
	raw    []byte
}

func readAnnouncement(topic string, data []byte) (signed, error) {
	if len(data) > maxAnnouncement {
		return signed{}, errors.New("the announcement is too large")
	}
	author, body, err := lockstep.CheckStatement(topic, data)
	if err != nil {
		return signed{}, err
	}
	a, err := canon.Read[announcement](body)
	switch {
	case err != nil:
		return signed{}, err
	case a.Status == nil:
	case a.Chat != nil || len(a.Status.Seeks) > MaxSeeks || a.Status.Live != nil && a.Status.Live.Side >= engine.Nobody:
		return signed{}, errors.New("the presence is malformed")
	default:
		a.Status.Name = lockstep.PlainText(a.Status.Name, lockstep.MaxName)
	}
	return signed{a, author, data}, nil
}
