package lockstep

import (
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"io"
	"slices"

	"rookery/engine"
	"rookery/lockstep/canon"
)

// Config is what a match needs from the program that runs it.
type Config struct {
	Catalogue Catalogue
	// Identities are the keys of the seats played here: one online, both in a local match, none for a spectator.
	Identities []ed25519.PrivateKey
	Random     io.Reader
}

// Output is what a match asks for. All of Store must be on disk, synced, before any of Send leaves or any of
// Events is shown. If storing fails, drop all of it and call Rewind.
type Output struct {
	Store  []Item
	Send   [][]byte
	Events []Event
	// Echo holds the opponent's new entries. If its identity is connected from two devices, each must learn
	// what the other has signed before it signs something else.
	Echo [][]byte
}

// A Match is one home's part in a match. It is a deterministic state machine, and not safe for concurrent use.
type Match struct {
	catalogue  Catalogue
	record     *Record
	identities [2]ed25519.PrivateKey // by seat; nil for a seat played elsewhere
	random     io.Reader
	secrets    []Secret
	choices    map[sealedTurn]choice
	timers     []timer // by lane
	lastChange Instant
	result     Result      // as last announced
	drained    [2]progress // at the last Drain but one, and at the last
	peer       peer
	elsewhere  bool // an entry of ours came that we did not write
	out        Output
}

// Resume starts a match from all that is stored of it, beginning with the items from Terms.Open.
// It also gives the events that those items already hold.
func Resume(config Config, stored []Item, now Instant) (m *Match, past []Event, err error) {
	record, private, err := replay(config.Catalogue, stored)
	if err != nil {
		return nil, nil, err
	}
	m = &Match{
		catalogue: config.Catalogue, random: config.Random,
		lastChange: now, result: Result{Standing: Unfinished}, peer: peer{apartSince: now},
	}
	for _, identity := range config.Identities {
		seat := slices.IndexFunc(record.terms.Players[:], func(p Player) bool { return p.Key == KeyOf(identity) })
		if seat < 0 {
			return nil, nil, errors.New("the match belongs to another identity")
		}
		m.identities[seat] = identity
	}
	m.peer.levelled = m.local()
	past = m.load(record, private, now)
	m.drained[1] = m.progress()
	m.Tick(now)
	return m, past, nil
}

func (m *Match) load(record *Record, private []item, now Instant) (past []Event) {
	m.record, m.secrets, m.choices, m.timers = record, nil, map[sealedTurn]choice{}, nil
	m.startTimers(now)
	for _, it := range private {
		switch {
		case it.Secret != nil:
			m.secrets = append(m.secrets, *it.Secret)
		case it.Choice != nil:
			m.choices[it.Choice.Turn] = *it.Choice
		case it.Mark != nil && int(it.Mark.Lane) < len(m.timers) && !m.local():
			// A local match stands still while it is closed.
			m.timers[it.Mark.Lane].restore(*it.Mark, now)
		}
	}
	past, record.events = record.events, nil
	return past
}

// progress is the part of a match's state that a replay of its items does not give back exactly.
type progress struct {
	timers   []timer
	result   Result
	levelled bool
}

func (m *Match) progress() progress {
	return progress{slices.Clone(m.timers), m.result, m.peer.levelled}
}

// Drain hands over, and forgets, what the calls since the last Drain ask for.
func (m *Match) Drain() Output {
	out := m.out
	m.out, m.drained = Output{}, [2]progress{m.drained[1], m.progress()}
	return out
}

// Rewind undoes the calls whose output was last drained and could not be stored. The clocks have run on meanwhile.
// The peer's frames among those calls are lost, so call Linked when it is time to try again.
func (m *Match) Rewind(stored []Item, now Instant) error {
	record, private, err := replay(m.catalogue, stored)
	if err != nil {
		return err
	}
	before := m.drained[0]
	m.load(record, private, now)
	for lane, t := range before.timers {
		t.head, t.restarted = record.head(Lane(lane)), true
		m.timers[lane] = t
	}
	m.result, m.peer.levelled = before.result, before.levelled
	m.drained[1] = m.progress()
	return nil
}

// Tick does whatever is due without the player: reveals, agreed offers, an own flag. Call it at the Deadline.
func (m *Match) Tick(now Instant) {
	m.revealSecrets(now)
	for lane := range m.record.lanes {
		for m.writeDue(Lane(lane), now) {
		}
	}
	m.testify(now)
	m.out.Events, m.record.events = append(m.out.Events, m.record.events...), nil
	if result := m.record.Result(); result != m.result {
		if m.result = result; result.Over() {
			m.out.Events = append(m.out.Events, Ended{result})
		}
	}
	if m.result.Over() {
		m.askOnce(now)
	}
}

func (m *Match) local() bool { return m.identities[Host] != nil && m.identities[Guest] != nil }

func (m *Match) plays(side engine.Side) bool {
	return side < engine.Nobody && m.identities[m.record.seatOf(side)] != nil
}

// cannotWrite says why no entry may be signed now.
func (m *Match) cannotWrite() error {
	switch {
	case m.record.Result().Over():
		return errOver
	case m.elsewhere:
		return errors.New("this identity is playing the match on another device")
	case !m.peer.levelled:
		// The home may be a restored backup, and must not sign a second entry for a place that it has forgotten.
		return errors.New("wait until the opponent is reached and says what it holds")
	}
	return nil
}

func (m *Match) store(it item) { m.out.Store = append(m.out.Store, canon.Encode(it)) }

// publish adds one of our own messages to the record, and stores and sends it if it is new.
func (m *Match) publish(msg message, now Instant) error {
	said := len(m.record.chat)
	added, err := m.record.addVerified(msg)
	if added {
		if m.keep(msg, now); !m.peer.unanswered || len(m.record.chat) == said {
			m.send(frame{Message: &msg})
		}
	}
	return err
}

func (m *Match) keep(msg message, now Instant) {
	m.store(item{Message: &msg})
	if msg.Kind != kindNote {
		m.lastChange = now
		m.advanceTimers(now)
	}
}

func (m *Match) publishNote(seat Seat, n note, now Instant) error {
	return m.publish(sign(m.identities[seat], m.record.id, seat, kindNote, n), now)
}

// write completes an entry for the head of a lane and publishes it, unless the replay refuses it.
func (m *Match) write(at *node, side engine.Side, e entry, now Instant) error {
	if err := m.cannotWrite(); err != nil {
		return err
	}
	e.Lane, e.Number, e.Previous = at.lane, at.number+1, at.id
	if m.record.running(at) == side {
		t := m.timers[at.lane]
		e.Used, e.Lag = millis(min(t.used(now), at.clocks[side])), millis(t.unforgiven)
	}
	next, err := m.record.follow(at, side, e)
	if err != nil {
		return err
	}
	e.State = next.ply.Hash
	seat := m.record.seatOf(side)
	return m.publish(sign(m.identities[seat], m.record.id, seat, kindEntry, e), now)
}

func (m *Match) revealSecrets(now Instant) {
	for seat, player := range m.record.terms.Players {
		for _, secret := range m.secrets {
			if m.identities[seat] != nil && m.record.secrets[seat] == nil && secret.Commitment(player.Key) == player.Commitment {
				// The terms' check has shown that the game starts, and that is all that could fail here.
				_ = m.publish(sign(m.identities[seat], m.record.id, Seat(seat), kindSecret, secret), now)
			}
		}
	}
}

// writeDue writes the next entry of a lane if it needs no decision, and reports whether it did.
func (m *Match) writeDue(lane Lane, now Instant) bool {
	at := m.record.head(lane)
	side := at.writer()
	if !m.plays(side) || m.cannotWrite() != nil {
		return false
	}
	var e entry
	var due bool
	if m.record.running(at) == side && m.timers[lane].used(now) >= at.clocks[side] {
		if !m.underWay() {
			// Only with several lanes does a clock run so early. Nobody loses a match that never got going.
			_ = m.publishNote(m.record.seatOf(side), note{Kind: noteAbort, Heads: m.record.heads()}, now)
			return false
		}
		e, due = entry{Kind: entryFlag}, true
	} else if at.sealed() {
		e, due = m.sealedEntry(at, side)
	} else if offer, agreed := m.record.agreedOffer(at); agreed {
		e, due = entry{Kind: entryAgree, Offer: offer.signed}, true
	}
	return due && m.write(at, side, e, now) == nil
}

func (n *node) sealedTurn(side engine.Side) sealedTurn {
	return sealedTurn{Lane: n.lane, After: n.number - EntryNumber(n.sealing.written), Side: side}
}

func (m *Match) sealedEntry(at *node, side engine.Side) (entry, bool) {
	turn, revealing := at.sealedTurn(side), at.sealing.written >= 2
	if _, chosen := m.choices[turn]; !chosen && !revealing && at.game().Turn() == engine.TurnChance {
		var share [32]byte
		if _, err := io.ReadFull(m.random, share[:]); err != nil || m.choose(turn, engine.Action(hex.EncodeToString(share[:]))) != nil {
			return entry{}, false
		}
	}
	c, chosen := m.choices[turn]
	if !revealing {
		return entry{Kind: entryCommit, Seal: commitment(m.record.id, at.lane, at.number+1, side, c.Action, c.Salt)}, chosen
	}
	return entry{Kind: entryReveal, Action: c.Action, Seal: c.Salt}, chosen
}

func (m *Match) choose(turn sealedTurn, action engine.Action) error {
	c := choice{Turn: turn, Action: action}
	if _, err := io.ReadFull(m.random, c.Salt[:]); err != nil {
		return err
	}
	m.choices[turn] = c
	m.store(item{Choice: &c})
	return nil
}

// testify refuses an entry that our replay refuses, and answers the opponent's refusal, each time with our state.
// Only the first fault is answered: it has already ended the match.
func (m *Match) testify(now Instant) {
	if len(m.record.faults) == 0 {
		return
	}
	f := m.record.faults[0]
	seat := f.offender.Other()
	if f.replayed == nil || f.answered[seat] || m.identities[seat] == nil {
		return
	}
	state := f.replayed.AppendState(nil)
	n := note{Kind: noteState, Head: f.id, State: state[:min(len(state), maxState)]}
	if f.refused {
		n.Kind, n.Text = noteRefuse, PlainText(f.cause, MaxChat)
	}
	// The fault stands without the note, so a full record loses nothing by refusing it.
	_ = m.publishNote(seat, n, now)
}
