package tourney

import (
	"crypto/ed25519"
	"crypto/sha256"
	"slices"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
)

const topic = "tourney"

// The reasons for which nobody is admitted.
var (
	ErrOver    = message.Errorf("the tournament is over")
	ErrFull    = message.Errorf("the tournament is full, with %d players", maxPlayers)
	ErrStarted = message.Errorf("a knockout takes no more players once it has started")
)

// An Entry is one signed link of a tournament's chain.
type Entry []byte

// Author checks the signature, and nothing else.
func (e Entry) Author() (lockstep.Key, error) {
	author, _, err := lockstep.CheckStatement(topic, e)
	return author, err
}

// Follows reports that the entry is made for the end of a chain.
func (e Entry) Follows(chain []Entry) bool {
	var head engine.Hash
	if len(chain) > 0 {
		head = sha256.Sum256(chain[len(chain)-1])
	}
	_, l, err := read(e)
	return err == nil && l.Previous == head
}

// A Decision is what an entry says. It has exactly one of its fields, but for the notice, the warrant and the time.
type Decision struct {
	Charter  *Charter      `cbor:"1,keyasint,omitempty"` // in the first entry only
	Admit    *Entrant      `cbor:"2,keyasint,omitempty"` // a new player, or one who comes back
	Withdraw *lockstep.Key `cbor:"3,keyasint,omitempty"`
	Pair     *Draw         `cbor:"4,keyasint,omitempty"`
	Record   []byte        `cbor:"5,keyasint,omitempty"` // exported
	Rule     *Ruling       `cbor:"6,keyasint,omitempty"`
	End      bool          `cbor:"7,keyasint,omitempty"`
	Replay   *Board        `cbor:"8,keyasint,omitempty"` // a game of the current round begins anew
	// Notice goes with a ruling or a replay, and says the same in the form that a match's record takes.
	Notice lockstep.SignedRuling `cbor:"9,keyasint,omitempty"`
	Rename *Entrant              `cbor:"10,keyasint,omitempty"`

	Controls *Controls     `cbor:"11,keyasint,omitempty"`
	Rest     *Rest         `cbor:"12,keyasint,omitempty"`
	Extend   int           `cbor:"13,keyasint,omitempty"` // by rounds, or an arena by minutes
	Rate     []Seeding     `cbor:"14,keyasint,omitempty"`
	Enrol    *Entrant      `cbor:"15,keyasint,omitempty"` // a player with no device
	Move     *Move         `cbor:"16,keyasint,omitempty"`
	Deputy   *lockstep.Key `cbor:"17,keyasint,omitempty"` // zero for none
	Chair    *lockstep.Key `cbor:"18,keyasint,omitempty"`
	Announce *Announcement `cbor:"19,keyasint,omitempty"`
	// Elapsed is how long an arena has run.
	Elapsed lockstep.Millis `cbor:"20,keyasint,omitempty"`
	// Warrant goes with the naming of a deputy.
	Warrant lockstep.Warrant `cbor:"21,keyasint,omitempty"`
}

type link struct {
	_        struct{} `cbor:",toarray"`
	Previous engine.Hash
	Decision Decision
}

// A Tournament is the state after a chain of entries. It is immutable.
type Tournament struct {
	ID ID
	Officers
	Charter
	Controls
	Field        []Player // in the order of entry
	Played       []Round  // the last may be under way
	Over         bool
	Extra        int             // rounds or minutes that have been added
	Elapsed      lockstep.Millis // of an arena, at the last entry
	Announcement Announcement
	Notices      []lockstep.SignedRuling
	Weight

	starters  int // in the field at the first draw
	catalogue lockstep.Catalogue
}

// Found signs the first entry of a new tournament.
func Found(organiser ed25519.PrivateKey, charter Charter) Entry {
	return new(Tournament).Sign(organiser, Decision{Charter: &charter})
}

// Sign makes the next entry. Apply says whether it is valid.
func (t *Tournament) Sign(officer ed25519.PrivateKey, d Decision) Entry {
	switch ruling, due := t.noticeOf(d); {
	case d.Deputy != nil && *d.Deputy != lockstep.Key{}:
		d.Warrant = lockstep.NewWarrant(officer, *d.Deputy, engine.Hash(t.ID))
	case due && lockstep.KeyOf(officer) == t.Organiser:
		d.Notice = ruling.Sign(officer)
	case due:
		d.Notice = ruling.SignUnder(t.warrant, officer)
	}
	return lockstep.State(officer, topic, link{Previous: t.Head, Decision: d})
}

func read(e Entry) (lockstep.Key, link, error) {
	if len(e) > MaxEntry {
		return lockstep.Key{}, link{}, message.Errorf("an entry is at most %d KiB", MaxEntry>>10)
	}
	author, l, err := lockstep.ReadStatement[link](topic, e)
	d, things := l.Decision, 0
	for _, present := range []bool{
		d.Charter != nil, d.Admit != nil, d.Withdraw != nil, d.Pair != nil,
		d.Record != nil, d.Rule != nil, d.End, d.Replay != nil, d.Rename != nil,
		d.Controls != nil, d.Rest != nil, d.Extend != 0, d.Rate != nil, d.Enrol != nil, d.Move != nil,
		d.Deputy != nil, d.Chair != nil, d.Announce != nil,
	} {
		if present {
			things++
		}
	}
	if err == nil && things != 1 {
		err = message.Errorf("it must hold exactly one decision")
	}
	return author, l, err
}

// Open reads a tournament's first entry.
func Open(catalogue lockstep.Catalogue, first Entry) (*Tournament, error) {
	organiser, l, err := read(first)
	switch {
	case err != nil:
		return nil, message.Errorf("entry 1: %w", err)
	case l.Decision.Charter == nil || l.Previous != engine.Hash{}:
		return nil, message.Errorf("entry 1 is not a charter")
	}
	if err := l.Decision.Charter.Check(catalogue); err != nil {
		return nil, err
	}
	head := sha256.Sum256(first)
	return &Tournament{
		ID: head, Officers: Officers{Organiser: organiser, Chair: organiser}, Charter: *l.Decision.Charter,
		Weight: Weight{Length: 1, Head: head}, catalogue: catalogue,
	}, nil
}

// Apply checks the next entry, with any record in it, and gives the state after it.
func (t *Tournament) Apply(e Entry) (*Tournament, error) {
	author, l, err := read(e)
	next := *t
	next.Weight = t.Weight.after(l.Decision, e)
	switch {
	case err != nil:
		return nil, err
	case !t.maySign(author, l.Decision):
		return nil, message.Errorf("it is not signed by the organiser")
	case l.Previous != t.Head:
		return nil, message.Errorf("it does not follow the last entry")
	case t.Length == maxEntries:
		return nil, message.Errorf("a tournament holds at most %d entries", maxEntries)
	}
	if err := next.decide(l.Decision); err != nil {
		return nil, err
	}
	return &next, nil
}

// Allows says why a decision of the chair's would be refused.
func (t *Tournament) Allows(d Decision) error { return new(*t).decide(d) }

// decide copies whatever it changes, because earlier states share it.
func (t *Tournament) decide(d Decision) error {
	if d.Notice != nil {
		t.Notices = append(slices.Clip(t.Notices), d.Notice)
	}
	t.Elapsed = max(t.Elapsed, min(d.Elapsed, t.Lasts()))
	switch {
	case d.Record != nil:
		return t.record(d.Record)
	case d.Rule != nil:
		return t.rule(*d.Rule)
	case t.Over:
		return ErrOver
	case d.Replay != nil:
		return t.replay(*d.Replay)
	case d.Admit != nil:
		return t.admit(*d.Admit)
	case d.Rename != nil:
		return t.rename(*d.Rename)
	case d.Withdraw != nil:
		return t.withdraw(*d.Withdraw)
	case d.Pair != nil:
		return t.pair(*d.Pair)
	case d.Controls != nil:
		t.Controls = *d.Controls
		return nil
	case d.Rest != nil:
		return t.rest(*d.Rest)
	case d.Extend != 0:
		return t.extend(d.Extend)
	case d.Rate != nil:
		return t.rate(d.Rate)
	case d.Enrol != nil:
		return t.enrol(*d.Enrol)
	case d.Move != nil:
		return t.move(*d.Move)
	case d.Deputy != nil:
		return t.name(*d.Deputy, d.Warrant)
	case d.Chair != nil:
		return t.seat(*d.Chair)
	case d.Announce != nil:
		return t.announce(*d.Announce)
	case d.End:
		t.Over = true
		return nil
	}
	return message.Errorf("a tournament has one charter")
}
