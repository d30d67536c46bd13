package lockstep

import (
	"crypto/subtle"
	"fmt"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep/canon"
)

// errOutOfOrder marks a message that depends on one that the record lacks.
var errOutOfOrder = message.Errorf("the message is out of order")

// A Record is the signed messages of one match, each checked and replayed as it is added.
// Its result depends on which messages it holds, never on the order in which they came.
type Record struct {
	id    MatchID
	terms Terms
	rules engine.Rules

	messages []heldMessage // in the order added, so each follows what it depends on
	held     map[engine.Hash]bool
	bytes    [2]int // by seat
	entries  int

	secrets  [2]*Secret
	sides    [2]engine.Side // by seat; the host counts as White until the colours are drawn
	lanes    [][]*node      // the line of each lane; nil until both secrets are in
	nodes    map[engine.Hash]*node
	places   map[place]bool
	punctual map[*node]bool   // the turns of a slow match that were played in time, on any branch
	written  [][2]EntryNumber // each side's highest entry in each lane

	notes
	offenders [2]bool // by seat
	faults    []*fault
	forks     [2]int // each seat's entries beyond one for a place

	ruling   Ruling // the latest
	rulings  int
	decisive engine.Hash // the ids of the claims, answers and rulings, XORed

	events []Event
}

type heldMessage struct {
	envelope
	id engine.Hash
}

// A place is where one player may sign only one entry.
type place struct {
	lane   Lane
	number EntryNumber
	seat   Seat
}

// newRecord starts a record from its first two messages, the terms as each seat signed them.
func newRecord(catalogue Catalogue, opening []envelope) (*Record, error) {
	if len(opening) < 2 {
		return nil, message.Errorf("the signed terms are missing")
	}
	terms, err := canon.Decode[Terms](opening[0].Body)
	if err != nil {
		return nil, message.Errorf("the terms are unreadable: %w", err)
	}
	r := &Record{
		id: terms.ID(), terms: terms, sides: [2]engine.Side{engine.White, engine.Black},
		held: map[engine.Hash]bool{}, nodes: map[engine.Hash]*node{}, places: map[place]bool{},
		punctual: map[*node]bool{},
		notes:    notes{offers: map[engine.Hash][]heldOffer{}, answers: map[charge]answer{}},
	}
	for seat, m := range opening[:2] {
		if err := m.verify(r.id, terms.Players); err != nil {
			return nil, err
		}
		if m.id(r.id) != terms.envelope(Seat(seat), Signature{}).id(r.id) {
			return nil, message.Errorf("the record does not open with both players' terms")
		}
		r.hold(m, m.id(r.id))
	}
	if r.rules, err = terms.rules(catalogue); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Record) player(side engine.Side) Player { return r.terms.Players[r.seatOf(side)] }

func (r *Record) seatOf(side engine.Side) Seat {
	if r.sides[Host] == side {
		return Host
	}
	return Guest
}

func (r *Record) head(lane Lane) *node { return r.lanes[lane][len(r.lanes[lane])-1] }

func (r *Record) heads() (ids []engine.Hash) {
	for lane := range r.lanes {
		ids = append(ids, r.head(Lane(lane)).id)
	}
	return ids
}

func (r *Record) hold(m envelope, id engine.Hash) {
	r.messages = append(r.messages, heldMessage{m, id})
	r.held[id] = true
	r.bytes[m.Signer] += len(m.Body) + len(m.Signature)
}

// add checks a message and merges it. After an error the record is as it was.
func (r *Record) add(m envelope) (added bool, err error) {
	if err := m.verify(r.id, r.terms.Players); err != nil {
		return false, err
	}
	return r.addVerified(m)
}

func (r *Record) addVerified(m envelope) (added bool, err error) {
	id, vouchings := m.id(r.id), len(r.vouchings)
	switch {
	case r.held[id]:
		return false, nil
	case m.Kind == kindRuling:
		if err = r.addRuling(m); err == nil {
			r.markDecisive(id)
		}
	case r.bytes[m.Signer]+len(m.Body) > maxBytesEach && (m.Kind != kindNote || len(m.Body) > maxTerse):
		err = message.Errorf("a player may add at most %d MiB to a match", maxBytesEach>>20)
	case m.Kind == kindSecret:
		err = r.addSecret(m)
	case m.Kind == kindEntry:
		err = r.addEntry(m, id)
	case m.Kind == kindNote:
		err = r.addNote(m, id)
	default:
		err = message.Errorf("these are not the terms of this match")
	}
	if err != nil {
		return false, err
	}
	r.hold(m, id)
	// An entry that extends a line only makes its branch better.
	if n := r.nodes[id]; r.forks != [2]int{} && (n != nil && !r.onLine(n) || len(r.vouchings) > vouchings) {
		r.retrace()
	}
	return true, nil
}

func (r *Record) markDecisive(id engine.Hash) { subtle.XORBytes(r.decisive[:], r.decisive[:], id[:]) }

func (r *Record) addSecret(m envelope) error {
	secret, err := canon.Decode[Secret](m.Body)
	if err != nil {
		return message.Errorf("the secret is unreadable: %w", err)
	}
	if player := r.terms.Players[m.Signer]; secret.Commitment(player.Key) != player.Commitment {
		r.blame(&fault{offender: m.Signer, cause: "the opening secret does not match its commitment"})
		return nil
	}
	secrets := r.secrets
	secrets[m.Signer] = &secret
	if secrets[m.Signer.Other()] != nil {
		if err := r.start(*secrets[Host], *secrets[Guest]); err != nil {
			return err
		}
	}
	r.secrets = secrets
	return nil
}

// draw is randomness that neither player could choose or foresee.
func (r *Record) draw(purpose string, host, guest Secret) engine.Hash {
	return digest(purpose, r.id[:], host[:], guest[:])
}

func (r *Record) start(host, guest Secret) error {
	conditions := r.terms.Conditions
	games, err := r.rules.Start(conditions.setup(engine.Seed(r.draw("seed", host, guest))))
	if err != nil {
		return err
	}
	coin := r.draw("colour", host, guest)[0] & 1
	if conditions.Colour == HostIsBlack || conditions.Colour == RandomColour && coin == 1 {
		r.sides = [2]engine.Side{engine.Black, engine.White}
	}
	clocks := conditions.Time.clocks()
	r.lanes = make([][]*node, len(games))
	for lane, game := range games {
		root := &node{
			id: digest("lane", r.id[:], []byte{byte(lane)}), lane: Lane(lane), author: engine.Nobody,
			clocks: clocks, outcome: game.Outcome(), slow: conditions.Time.Slow(),
			ply: &Ply{Side: engine.Nobody, Step: engine.Step{Next: game}, Hash: engine.StateHash(game), Clocks: clocks},
		}
		root.pause = r.grace(root)
		r.nodes[root.id], r.lanes[lane] = root, []*node{root}
	}
	r.written = make([][2]EntryNumber, len(games))
	r.events = append(r.events, Started{})
	return nil
}

// addEntry keeps even an entry that the replay refuses: its signature is the evidence.
func (r *Record) addEntry(m envelope, id engine.Hash) error {
	e, err := canon.Decode[entry](m.Body)
	if err != nil {
		return message.Errorf("the entry is unreadable: %w", err)
	}
	parent := r.nodes[e.Previous]
	switch {
	case parent == nil:
		return message.Errorf("%w: entry %d follows one that is not here", errOutOfOrder, e.Number)
	case r.entries == maxEntries:
		return message.Errorf("a match holds at most %d entries", maxEntries)
	}
	r.entries++
	author := r.sides[m.Signer]
	n, breach := r.judge(parent, author, e)
	if breach != "" {
		r.blame(&fault{offender: m.Signer, cause: breach, id: id, entry: e, replayed: n.game(), refused: true})
		return nil
	}
	n.id, r.nodes[id] = id, n
	r.written[n.lane][author] = max(r.written[n.lane][author], n.number)
	at := place{n.lane, n.number, m.Signer}
	if r.places[at] {
		r.forks[m.Signer]++
	}
	r.places[at] = true
	if n.slow && n.used < r.idleLimit() {
		r.punctual[parent] = true
	}
	if parent == r.head(n.lane) {
		r.extendLine(n)
	}
	return nil
}

// judge replays an entry and compares hashes. It gives the furthest state reached, and what is wrong, if anything.
func (r *Record) judge(parent *node, author engine.Side, e entry) (reached *node, breach string) {
	n, err := r.follow(parent, author, e)
	switch {
	case err != nil:
		return parent, err.Error()
	case n.ply.Hash != e.State:
		return n, fmt.Sprintf("the state hash is %v here, but the entry says %v", n.ply.Hash, e.State)
	}
	return n, ""
}

func (r *Record) extendLine(n *node) {
	parent := n.parent
	r.lanes[n.lane] = append(r.lanes[n.lane], n)
	switch {
	case n.ply.Number > parent.ply.Number:
		r.events = append(r.events, Acted{n.lane, n.ply})
	case n.ply.Number < parent.ply.Number:
		r.events = append(r.events, TookBack{n.lane, n.number, n.ply})
	}
	if n.offersDraw && !n.outcome.Over() {
		r.events = append(r.events, Offered{n.lane, Offer{n.author, DrawOffer}})
	}
}

// onLine reports whether a node is part of its lane's line, and not of another branch.
func (r *Record) onLine(n *node) bool {
	return n != nil && int(n.number) < len(r.lanes[n.lane]) && r.lanes[n.lane][n.number] == n
}

// after gives the node that follows one on its line, if any does.
func (r *Record) after(n *node) *node {
	if line := r.lanes[n.lane]; r.onLine(n) && int(n.number)+1 < len(line) {
		return line[n.number+1]
	}
	return nil
}
