package tourney

import (
	"crypto/ed25519"
	"crypto/sha256"
	"slices"
	"unicode/utf8"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
)

const topic = "tourney"

// The reasons for which nobody is admitted.
var (
	ErrOver = message.Errorf("the tournament is over")
	ErrFull = message.Errorf("the tournament is full, with %d players", maxPlayers)
)

// An Entry is one signed link of a tournament's chain.
type Entry []byte

// Author checks the signature, and nothing else.
func (e Entry) Author() (lockstep.Key, error) {
	author, _, err := lockstep.CheckStatement(topic, e)
	return author, err
}

// A Decision is what an entry says. It has exactly one of its fields, but for the notice.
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
}

type link struct {
	_        struct{} `cbor:",toarray"`
	Previous engine.Hash
	Decision Decision
}

// An Entrant is a player's key and name.
type Entrant struct {
	_    struct{} `cbor:",toarray"`
	Key  lockstep.Key
	Name string // as given; show it through Label or lockstep.PlainText
}

// Label is the name and fingerprint.
func (e Entrant) Label() string { return lockstep.Label(e.Name, e.Key) }

// A Player is an entrant who has been admitted.
type Player struct {
	Entrant
	Withdrawn bool
	renamed   int
}

// maxRenames keeps a player from filling the chain.
const maxRenames = 50

// MayBecome reports that a name would be a new one, and that the player can still change.
func (p Player) MayBecome(name string) bool {
	return name != p.Name && !p.Withdrawn && p.renamed < maxRenames
}

// A Draw is the pairings of a round.
type Draw struct {
	_     struct{}          `cbor:",toarray"`
	Pairs [][2]lockstep.Key // by side
	Byes  []lockstep.Key
}

// A Round is a draw with what has come of it.
type Round struct {
	Games []Game
	Byes  []lockstep.Key
}

// A Tournament is the state after a chain of entries. It is immutable.
type Tournament struct {
	ID        ID
	Organiser lockstep.Key
	Charter
	Field   []Player // in the order of entry
	Played  []Round  // the last may be under way
	Over    bool
	Length  int         // of the chain
	Head    engine.Hash // of the last entry
	Notices []lockstep.SignedRuling

	catalogue lockstep.Catalogue
}

// Found signs the first entry of a new tournament.
func Found(organiser ed25519.PrivateKey, charter Charter) Entry {
	return new(Tournament).Sign(organiser, Decision{Charter: &charter})
}

// Sign makes the next entry. Apply says whether it is valid.
func (t *Tournament) Sign(organiser ed25519.PrivateKey, d Decision) Entry {
	if ruling, due := t.noticeOf(d); due {
		d.Notice = ruling.Sign(organiser)
	}
	return lockstep.State(organiser, topic, link{Previous: t.Head, Decision: d})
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
		ID: head, Organiser: organiser, Charter: *l.Decision.Charter, Length: 1, Head: head, catalogue: catalogue,
	}, nil
}

// Apply checks the next entry, with any record in it, and gives the state after it.
func (t *Tournament) Apply(e Entry) (*Tournament, error) {
	author, l, err := read(e)
	next := *t
	next.Length, next.Head = t.Length+1, sha256.Sum256(e)
	switch {
	case err != nil:
		return nil, err
	case author != t.Organiser:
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

// decide copies whatever it changes, because earlier states share it.
func (t *Tournament) decide(d Decision) error {
	if d.Notice != nil {
		t.Notices = append(slices.Clip(t.Notices), d.Notice)
	}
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
	case d.End:
		t.Over = true
		return nil
	}
	return message.Errorf("a tournament has one charter")
}

func (t *Tournament) index(key lockstep.Key) int {
	return slices.IndexFunc(t.Field, func(p Player) bool { return p.Key == key })
}

// Player finds somebody who has been admitted. Anybody else counts as withdrawn.
func (t *Tournament) Player(key lockstep.Key) (_ Player, admitted bool) {
	if i := t.index(key); i >= 0 {
		return t.Field[i], true
	}
	return Player{Entrant: Entrant{Key: key}, Withdrawn: true}, false
}

var errLongName = message.Errorf("a name is longer than %d characters", lockstep.MaxName)

func (t *Tournament) admit(e Entrant) error {
	t.Field = slices.Clone(t.Field)
	switch i := t.index(e.Key); {
	case utf8.RuneCountInString(e.Name) > lockstep.MaxName:
		return errLongName
	case i >= 0 && !t.Field[i].Withdrawn:
		return message.Errorf("%s has already joined", e.Label())
	case i >= 0:
		t.Field[i].Withdrawn = false
	case len(t.Field) == maxPlayers:
		return ErrFull
	default:
		t.Field = append(t.Field, Player{Entrant: e})
	}
	return nil
}

func (t *Tournament) rename(e Entrant) error {
	p, _ := t.Player(e.Key)
	switch {
	case utf8.RuneCountInString(e.Name) > lockstep.MaxName:
		return errLongName
	case !p.MayBecome(e.Name):
		return message.Errorf("that player cannot take that name")
	}
	t.Field = slices.Clone(t.Field)
	t.Field[t.index(e.Key)] = Player{Entrant: e, renamed: p.renamed + 1}
	return nil
}

func (t *Tournament) withdraw(key lockstep.Key) error {
	t.Field = slices.Clone(t.Field)
	switch i := t.index(key); {
	case i < 0 || t.Field[i].Withdrawn:
		return message.Errorf("that player is not in the tournament")
	case len(t.Played) == 0:
		t.Field = slices.Delete(t.Field, i, i+1)
	default:
		t.Field[i].Withdrawn = true
	}
	return nil
}

// pair checks what is fair in any draw. It does not repeat the organiser's search, which may differ between versions.
func (t *Tournament) pair(d Draw) error {
	switch {
	case !t.RoundDone():
		return message.Errorf("the last round is not finished")
	case len(d.Pairs) == 0 || len(t.Played) == maxRounds || t.Rounds > 0 && len(t.Played) == t.Rounds:
		return message.Errorf("there is no such round to play")
	case t.Format == Swiss && len(d.Byes) > 1:
		return message.Errorf("a Swiss round has at most one bye")
	}
	h, round, named := t.history(), Round{Byes: d.Byes}, slices.Clone(d.Byes)
	for _, pair := range d.Pairs {
		if white, black := t.index(pair[0]), t.index(pair[1]); white >= 0 && black >= 0 && h[white].met[black] {
			return message.Errorf("%s and %s have already met", t.Field[white].Label(), t.Field[black].Label())
		}
		named = append(named, pair[:]...)
		round.Games = append(round.Games,
			Game{Board: Board{Round: len(t.Played) + 1, Number: len(round.Games) + 1}, Players: pair})
	}
	var due []lockstep.Key
	for _, i := range t.due() {
		due = append(due, t.Field[i].Key)
	}
	slices.SortFunc(named, lockstep.Key.Compare)
	slices.SortFunc(due, lockstep.Key.Compare)
	if !slices.Equal(named, due) {
		return message.Errorf("a draw must name every player once")
	}
	t.Played = append(slices.Clip(t.Played), round)
	return nil
}

// Current is the last round that was drawn. It is empty before the start.
func (t *Tournament) Current() Round {
	if len(t.Played) == 0 {
		return Round{}
	}
	return t.Played[len(t.Played)-1]
}

// RoundDone reports that every game of the current round has a score.
func (t *Tournament) RoundDone() bool {
	return !slices.ContainsFunc(t.Current().Games, func(g Game) bool { return g.Score() == Undecided })
}

// Game looks a board up.
func (t *Tournament) Game(b Board) (Game, bool) {
	if b.Round < 1 || b.Round > len(t.Played) || b.Number < 1 || b.Number > len(t.Played[b.Round-1].Games) {
		return Game{}, false
	}
	return t.Played[b.Round-1].Games[b.Number-1], true
}

func (t *Tournament) replace(g Game) {
	t.Played = slices.Clone(t.Played)
	round := &t.Played[g.Board.Round-1]
	round.Games = slices.Clone(round.Games)
	round.Games[g.Board.Number-1] = g
}
