package lockstep

import (
	"cmp"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"io"
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep/canon"
)

// Config is what a match needs from the program that runs it.
type Config struct {
	Catalogue Catalogue
	// Identities are the keys of the seats played here: one online, both in a local match, none for a spectator.
	Identities []ed25519.PrivateKey
	Random     io.Reader
	// LastOnline is when the program, whatever it had open, was last on the network before its present spell there.
	LastOnline time.Time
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
	catalogue        Catalogue
	record           *Record
	identities       [2]ed25519.PrivateKey // by seat; nil for a seat played elsewhere
	random           io.Reader
	secrets          []Secret
	choices          map[sealedTurn]choice
	kept             map[engine.Hash]keptMove // by the head that each follows
	timers           []timer                  // by lane
	own              attendance
	offline, unsaved bool
	lastChange       Instant
	result           Result      // as last announced
	drained          [2]progress // at the last Drain but one, and at the last
	peer             peer
	post             postbook
	lastOnline       time.Time // before the present absence
	elsewhere        bool      // an entry of ours came that we did not write
	out              Output
}

// Resume starts a match from all that is stored of it, beginning with the items from Terms.Open.
// It also gives the events that those items already hold.
func Resume(config Config, stored []Item, now Instant) (m *Match, past []Event, err error) {
	record, private, err := replay(config.Catalogue, stored, (*Record).add)
	if err != nil {
		return nil, nil, err
	}
	m = &Match{
		catalogue: config.Catalogue, random: config.Random, lastOnline: config.LastOnline,
		lastChange: now, result: Result{Standing: Unfinished}, peer: peer{apartSince: now},
	}
	for _, identity := range config.Identities {
		seat := slices.IndexFunc(record.terms.Players[:], func(p Player) bool { return p.Key == KeyOf(identity) })
		if seat < 0 {
			return nil, nil, message.Errorf("the match belongs to another identity")
		}
		m.identities[seat] = identity
	}
	m.peer.levelled, m.peer.round = m.local(), round(now.Wall.UnixMilli())
	past = m.load(record, private, now)
	var last *alibi
	marked := map[Lane]bool{}
	for _, it := range private {
		last = cmp.Or(it.Alibi, last)
		if it.Mark != nil {
			marked[it.Mark.Lane] = true
		}
	}
	m.recall(last, config.LastOnline, now)
	for lane := range Lane(len(m.timers)) {
		if !marked[lane] && (m.mayBeClaimed() || record.terms.Conditions.Time.Slow()) && !record.Result().Over() {
			m.storeMark(lane)
		}
	}
	m.drained[1] = m.progress()
	m.Tick(now)
	return m, past, nil
}

func (m *Match) load(record *Record, private []item, now Instant) (past []Event) {
	m.record, m.secrets, m.choices, m.kept, m.timers = record, nil, map[sealedTurn]choice{}, map[engine.Hash]keptMove{}, nil
	m.post = postbook{}
	m.startTimers(now)
	for _, it := range private {
		switch {
		case it.Secret != nil:
			m.secrets = append(m.secrets, *it.Secret)
		case it.Post != nil:
			m.post = *it.Post
		case it.Choice != nil:
			m.choices[it.Choice.Turn] = *it.Choice
		case it.Kept != nil:
			if at := record.nodes[it.Kept.After]; at != nil && at == record.head(at.lane) {
				_ = m.resumeKept(*it.Kept, at.writer()) // it was checked when it was made
			}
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
	timers []timer
	result Result
	own    attendance
}

func (m *Match) progress() progress {
	return progress{slices.Clone(m.timers), m.result, m.own}
}

// Drain hands over, and forgets, what the calls since the last Drain ask for.
func (m *Match) Drain() Output {
	out := m.out
	m.out, m.drained = Output{}, [2]progress{m.drained[1], m.progress()}
	return out
}

// Rewind undoes the calls whose output was last drained and could not be stored. The clocks have run on meanwhile.
// The home counts as away until Retry.
func (m *Match) Rewind(stored []Item, now Instant) error {
	// This runs each second while a disk is full, and the signatures have been checked.
	record, private, err := replay(m.catalogue, stored, (*Record).addVerified)
	if err != nil {
		return err
	}
	before := m.drained[0]
	m.load(record, private, now)
	for lane, t := range before.timers {
		t.head = record.head(Lane(lane))
		m.timers[lane] = t
	}
	m.result, m.own, m.unsaved = before.result, before.own, !m.local()
	m.own.alibiDue = now.Awake
	m.pass(now)
	m.drained[1] = m.progress()
	return nil
}

// Retry ends the rest after a Rewind, and asks the opponent again for whatever was dropped.
func (m *Match) Retry(now Instant) {
	m.pass(now)
	m.unsaved, m.peer.unanswered = false, true
	m.drained[1] = m.progress()
	m.ask(now)
}

// Stalled is a frame that tells the opponent that this home cannot save, and so is as good as gone.
func Stalled() []byte { return canon.Encode(frame{Stalled: true}) }

// Tick does whatever is due without the player: answers, reveals, agreed offers, an own flag. Call it at the Deadline.
func (m *Match) Tick(now Instant) {
	m.pass(now)
	m.chargeAbsence(now)
	m.answerClaims(now)
	m.level(now)
	m.revealSecrets(now)
	for lane := range m.record.lanes {
		for m.writeDue(Lane(lane), now) {
		}
	}
	m.testify(now)
	m.out.Events, m.record.events = append(m.out.Events, m.record.events...), nil
	result := m.record.Result()
	// An alibi stands still once the match is over, and may yet be needed for a claim that crossed the end.
	if m.mayBeClaimed() &&
		(now.Awake >= m.own.alibiDue && !result.Over() || result.Over() && m.own.parted && len(m.out.Store) > 0) {
		m.storeAlibi(now)
	}
	if result != m.result && result.Over() {
		m.out.Events = append(m.out.Events, Ended{result})
		m.noteDismissal(now)
	}
	m.result = result
	if result.Over() {
		m.askOnce(now)
	}
}

func (m *Match) local() bool { return m.identities[Host] != nil && m.identities[Guest] != nil }

func (m *Match) byPost() bool { return m.record.terms.ByPost() && !m.local() }

func (m *Match) plays(side engine.Side) bool {
	return side < engine.Nobody && m.identities[m.record.seatOf(side)] != nil
}

var errNotLevel = message.Errorf("wait until the opponent is reached and says what it holds")

// cannotWrite says why no entry may be signed now.
func (m *Match) cannotWrite() error {
	switch {
	case m.record.Result().Over():
		return errOver
	case m.byPost():
		// A restored backup or a second device may fork, and the move that the opponent got first stands.
	case m.elsewhere:
		return message.Errorf("this identity is playing the match on another device")
	case !m.peer.levelled:
		// The home may be a restored backup, and must not sign a second entry for a place that it has forgotten.
		// Nor does it know yet how long its clock has been running.
		return errNotLevel
	}
	return nil
}

func (m *Match) store(it item) { m.out.Store = append(m.out.Store, canon.Encode(it)) }

// publish adds one of our own messages to the record, and stores and sends it if it is new.
func (m *Match) publish(msg envelope, now Instant) error {
	said := len(m.record.chat)
	added, err := m.record.addVerified(msg)
	if added {
		m.keep(msg, now)
		if !m.peer.unanswered || len(m.record.chat) == said {
			m.send(frame{Message: &msg})
		}
	}
	return err
}

func (m *Match) keep(msg envelope, now Instant) {
	m.store(item{Message: &msg})
	if msg.Kind != kindNote {
		m.lastChange = now
	}
	m.advanceTimers(now)
}

func (m *Match) publishNote(seat Seat, n note, now Instant) error {
	return m.publish(sign(m.identities[seat], m.record.id, seat, kindNote, n), now)
}

// write completes an entry for the head of a lane and publishes it, unless the replay refuses it.
// An action that cannot be signed yet is kept.
func (m *Match) write(at *node, side engine.Side, e entry, now Instant) error {
	if err := m.cannotWrite(); errors.Is(err, errNotLevel) && e.Kind == entryAct {
		return m.keepMove(at, side, e, now)
	} else if err != nil {
		return err
	}
	e = m.placed(e, at, side, m.timers[at.lane].used(now))
	if at.slow && e.Kind == entryAct && !at.pledged(side) {
		e.Seal = m.secretChain(at.lane, side).pledge(at)
	}
	next, err := m.record.follow(at, side, e)
	if err != nil {
		return err
	}
	e.State = next.ply.Hash
	if e.Kind == entryAct && m.own.Dismissed {
		m.own.Dismissed, m.own.alibiDue = false, now.Awake
	}
	seat := m.record.seatOf(side)
	return m.publish(sign(m.identities[seat], m.record.id, seat, kindEntry, e), now)
}

func (m *Match) revealSecrets(now Instant) {
	for seat, player := range m.record.terms.Players {
		for _, secret := range m.secrets {
			if m.identities[seat] != nil && m.record.secrets[seat] == nil &&
				secret.Commitment(player.Key) == player.Commitment {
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
		e, due = entry{Kind: entryFlag}, !m.revived()
	} else if k, kept := m.kept[at.id]; kept {
		e, due = k.Entry, true
	} else if at.sealed() && at.slow {
		e, due = m.slowEntry(at, side)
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
		if _, err := io.ReadFull(m.random, share[:]); err != nil ||
			m.choose(turn, engine.Action(hex.EncodeToString(share[:]))) != nil {
			return entry{}, false
		}
	}
	c, chosen := m.choices[turn]
	if !revealing {
		return entry{Kind: entryCommit, Seal: commitment(m.record.id, at.lane, at.number+1, side, c.Action, c.Salt)}, chosen
	}
	return entry{Kind: entryReveal, Action: c.Action, Seal: c.Salt}, chosen
}

// canReveal is false if the choice has been lost with a backup or a damaged file.
func (m *Match) canReveal(at *node, side engine.Side) bool {
	c := m.choices[at.sealedTurn(side)]
	return commitment(m.record.id, at.lane, at.number-1, side, c.Action, c.Salt) == at.sealing.commitments[side]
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
