package lockstep

import (
	"bytes"
	"crypto/ed25519"
	"time"
	"unicode/utf8"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep/canon"
)

// A Catalogue finds one version of a game's rules.
type Catalogue func(game string, version engine.RulesVersion) (engine.Rules, bool)

// ErrUnsupported marks what a newer program made. It may well be valid.
var ErrUnsupported = message.Errorf("unsupported")

// ErrWrongClock marks terms whose date is far from this device's.
var ErrWrongClock = message.Errorf("one device's clock is wrong")

// A Colour is the side that the host asks for.
type Colour uint8

// The colour choices.
const (
	RandomColour Colour = iota
	HostIsWhite
	HostIsBlack
)

// Conditions are the part of the terms that a player chooses.
type Conditions struct {
	Game     string              `cbor:"1,keyasint"`
	Version  engine.RulesVersion `cbor:"2,keyasint"`
	Options  engine.Options      `cbor:"3,keyasint,omitempty"`
	Position string              `cbor:"4,keyasint,omitempty"`
	Time     TimeControl         `cbor:"5,keyasint"`
	Rated    bool                `cbor:"6,keyasint,omitempty"`
	Colour   Colour              `cbor:"7,keyasint,omitempty"`
	Private  bool                `cbor:"8,keyasint,omitempty"` // not listed, shown to spectators or passed on
}

// Check reports why no match can be played under the conditions.
func (c Conditions) Check(catalogue Catalogue) error {
	_, err := c.rules(catalogue)
	return err
}

// Equal reports whether the two would be signed alike.
func (c Conditions) Equal(other Conditions) bool {
	return bytes.Equal(canon.Encode(c), canon.Encode(other))
}

func (c Conditions) rules(catalogue Catalogue) (engine.Rules, error) {
	rules, ok := catalogue(c.Game, c.Version)
	switch {
	case !ok:
		return nil, message.Errorf("%w: this program lacks version %d of the rules of %.40q and must be updated",
			ErrUnsupported, c.Version, c.Game)
	case c.Colour > HostIsBlack:
		return nil, message.Errorf("the colour choice is not white, black or random")
	case c.Rated && c.Position != "":
		return nil, message.Errorf("a rated match cannot start from a chosen position")
	}
	if err := c.Time.check(); err != nil {
		return nil, err
	}
	_, err := rules.Start(c.setup(engine.Seed{}))
	return rules, err
}

func (c Conditions) setup(seed engine.Seed) engine.Setup {
	return engine.Setup{Options: c.Options, Position: c.Position, Seed: seed}
}

// A Player is one party to the terms.
type Player struct {
	_          struct{} `cbor:",toarray"`
	Key        Key
	Name       string // as signed; show it through Label or PlainText
	Commitment engine.Hash
	Computer   bool // by the player's own word
}

// ComputerMark follows the label of a seat that a computer plays. It comes after the fingerprint, where no name can reach.
const ComputerMark = " (computer)"

// Label is the player's name and fingerprint, and the mark of a computer.
func (p Player) Label() string {
	if p.Computer {
		return Label(p.Name, p.Key) + ComputerMark
	}
	return Label(p.Name, p.Key)
}

// Terms are what both players sign before a match.
type Terms struct {
	Conditions Conditions `cbor:"1,keyasint"`
	Players    [2]Player  `cbor:"2,keyasint"` // by seat
	UnixMilli  int64      `cbor:"3,keyasint"`
	Nonce      [16]byte   `cbor:"4,keyasint"`
	Pairing    []byte     `cbor:"5,keyasint,omitempty"` // a tournament's, opaque here
	Edition    Edition    `cbor:"6,keyasint,omitempty"`
	Arbiter    Key        `cbor:"7,keyasint,omitzero"` // who may overrule the result: the tournament's organiser
}

// An Edition fixes the rules of a match that are not its game's.
type Edition uint8

const (
	// In the first edition a resignation always loses, and a fork forfeits a match that is not finished.
	firstEdition Edition = iota
	// CurrentEdition is that of new matches.
	CurrentEdition
)

// ByPost reports that the match's messages may travel in letters, and that a player moves without the opponent.
// A tournament's game is played at the board, and in the first edition a fork forfeits.
func (t Terms) ByPost() bool {
	return !t.Conditions.Time.Timed() && t.Edition > firstEdition && t.Pairing == nil
}

// A MatchID is the hash of the unsigned terms.
type MatchID engine.Hash

func (id MatchID) String() string { return engine.Hash(id).String() }

// Short is as much of the id as people need to tell their matches apart.
func (id MatchID) Short() string { return id.String()[:8] }

// ID is the id of the match that the terms open.
func (t Terms) ID() MatchID { return MatchID(digest("match", canon.Encode(t))) }

// Date is when the host drew up the terms.
func (t Terms) Date() time.Time { return time.UnixMilli(t.UnixMilli) }

// Check reports why a player should not sign the terms now.
func (t Terms) Check(catalogue Catalogue, now time.Time) error {
	if now.Sub(t.Date()).Abs() > MaxSkew {
		return message.Errorf("the host's date, %s, is more than a day from the guest's, %s: %w",
			t.Date().UTC().Format(time.DateTime), now.UTC().Format(time.DateTime), ErrWrongClock)
	}
	_, err := t.rules(catalogue)
	return err
}

func (t Terms) rules(catalogue Catalogue) (engine.Rules, error) {
	if t.Edition > CurrentEdition {
		return nil, message.Errorf("%w: the match is of a later version of Rookery, and this one must be updated",
			ErrUnsupported)
	}
	if t.Conditions.Time.Slow() && !t.ByPost() {
		return nil, message.Errorf("a slow game cannot be played in a tournament")
	}
	if t.Players[Host].Key == t.Players[Guest].Key {
		return nil, message.Errorf("both players have the same identity")
	}
	for _, p := range t.Players {
		if utf8.RuneCountInString(p.Name) > MaxName {
			return nil, message.Errorf("a name is longer than %d characters", MaxName)
		}
	}
	return t.Conditions.rules(catalogue)
}

func (t Terms) envelope(seat Seat, signature Signature) envelope {
	return envelope{Version: protocolVersion, Kind: kindTerms, Signer: seat, Body: canon.Encode(t), Signature: signature}
}

// Sign gives one seat's signature.
func (t Terms) Sign(seat Seat, identity ed25519.PrivateKey) Signature {
	return sign(identity, t.ID(), seat, kindTerms, t).Signature
}

// Open checks both signatures and gives the first items of a stored match, with the secrets of this home's seats.
func (t Terms) Open(signatures [2]Signature, secrets ...Secret) ([]Item, error) {
	var items []Item
	for seat, signature := range signatures {
		m := t.envelope(Seat(seat), signature)
		if err := m.verify(t.ID(), t.Players); err != nil {
			return nil, err
		}
		items = append(items, canon.Encode(item{Message: &m}))
	}
	for _, secret := range secrets {
		items = append(items, canon.Encode(item{Secret: &secret}))
	}
	return items, nil
}
