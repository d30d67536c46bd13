package lockstep

import (
	"crypto/subtle"
	"errors"
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep/canon"
)

// A frame is what peers exchange. It holds one of its fields, or else one that a later version has added.
type frame struct {
	Message *envelope `cbor:"1,keyasint,omitempty"`
	Holds   *holdings `cbor:"2,keyasint,omitempty"`
	Stalled bool      `cbor:"3,keyasint,omitempty"` // the sender cannot save, and counts as away until its next holdings
	Receipt *Letter   `cbor:"4,keyasint,omitempty"` // in a match by post, a letter with no message
}

// holdings say what a peer has, so that the other can send the rest. Duplicates, gaps and reconnects are all this one case.
type holdings struct {
	Ask   bool      `cbor:"1,keyasint,omitempty"` // for the other's holdings in return
	Heads []headRef `cbor:"2,keyasint,omitempty"`
	// Rest is the short ids of the messages outside the lanes' lines. With only a digest of them, a resync would
	// have to send them all, and might never end over a relay that carries less than that on one circuit.
	Rest []byte      `cbor:"3,keyasint,omitempty"`
	All  engine.Hash `cbor:"4,keyasint"` // the ids of all messages, XORed
	// Round is the sender's, and Echo the other's as the sender last heard it.
	Round round `cbor:"5,keyasint,omitempty"`
	Echo  round `cbor:"6,keyasint,omitempty"`
}

// A round changes whenever a home parts from its opponent. Holdings that do not echo it may have lain in a buffer all
// through a sleep.
type round int64

type headRef struct {
	Number EntryNumber `cbor:"1,keyasint,omitempty"`
	ID     engine.Hash `cbor:"2,keyasint"`
	// Elapsed is how long the turn has lasted there. After an outage the mover may have only just seen it begin.
	Elapsed Millis `cbor:"3,keyasint,omitempty"`
}

// A shortID is enough of a message's id to tell it from the others of its match.
type shortID [8]byte

// maxListed is room for every note and ruling that a match may hold. Only a cheat's entries can add to them.
const maxListed = 2*(maxTalk+maxEndings+maxAnswers) + maxEndings + 100

func (r *Record) digest() (all engine.Hash) {
	for _, held := range r.messages {
		subtle.XORBytes(all[:], all[:], held.id[:])
	}
	return all
}

func (h *holdings) listed() map[shortID]bool {
	listed := map[shortID]bool{}
	for ids := h.Rest; len(ids) >= len(shortID{}); ids = ids[len(shortID{}):] {
		listed[shortID(ids)] = true
	}
	return listed
}

// peer is what we know of the other end of the link.
type peer struct {
	linked bool
	// heard says that the peer has said what it holds since the link came up, and since either home was last away.
	heard                  bool
	heardSince, apartSince Instant
	holds                  *holdings
	round                  round
	// levelled says that, since this home was last away, it has once held all that the peer does.
	levelled bool
	askedAt  int // the record's length when we last asked
	// unanswered says that a stream has opened and the peer has not said what it holds. Chat waits for that, to stay in
	// order.
	unanswered bool
}

// Linked says that a new stream is open. Frames sent before may have been lost.
func (m *Match) Linked(now Instant) {
	m.pass(now)
	m.peer.linked, m.peer.unanswered, m.offline = true, true, false
	m.ask(now)
	m.Tick(now)
}

// Unlinked says that no stream is left.
func (m *Match) Unlinked(now Instant) {
	m.pass(now)
	m.peer.linked = false
	m.part(now)
	m.markApart(now)
	m.Tick(now)
}

func (m *Match) markApart(now Instant) {
	if m.peer.heard && m.peer.levelled {
		m.peer.apartSince = now
	}
	m.peer.heard = false
	for lane := range m.timers {
		m.timers[lane].broken = true
	}
}

// Receive takes a frame from the peer. A frame that gives an error has changed nothing.
func (m *Match) Receive(data []byte, now Instant) error {
	if len(data) > MaxFrame {
		return message.Errorf("the message is larger than %d KiB", MaxFrame>>10)
	}
	m.pass(now)
	held := len(m.record.messages)
	f, err := canon.Read[frame](data)
	switch {
	case err != nil:
		return message.Errorf("the message is unreadable: %w", err)
	case f.Message != nil && f.Holds != nil:
		return message.Errorf("the message is unreadable: it must hold exactly one thing")
	case f.Stalled:
		m.markApart(now)
	case f.Receipt != nil && m.byPost():
		m.hear(*f.Receipt, false, now)
	case f.Holds != nil:
		m.answer(f.Holds, now)
	case f.Message != nil:
		err = m.take(*f.Message, data, now)
	}
	m.Tick(now)
	if m.byPost() && (f.Holds != nil || len(m.record.messages) > held) {
		m.sendReceipt(now)
	}
	return err
}

// Merge adds what a copy of the record from elsewhere holds, and answers any claim in it.
func (m *Match) Merge(other *Record, now Instant) {
	m.pass(now)
	for _, held := range other.messages {
		if other.id == m.record.id {
			// What this copy has no room for is no reason to drop the rest.
			_, _ = m.merge(held.envelope, now)
		}
	}
	m.Tick(now)
	m.askOnce(now)
}

// catchingUp reports that the peer has said that it holds entries which we lack.
func (m *Match) catchingUp() bool {
	return m.peer.holds != nil && slices.ContainsFunc(m.peer.holds.Heads, func(head headRef) bool {
		return m.record.nodes[head.ID] == nil
	})
}

// level ends a parting once the home holds all that the peer has said since, and so any claim that was made meanwhile.
func (m *Match) level(now Instant) {
	if !m.own.parted || !m.peer.heard || m.peer.holds.Echo != m.peer.round || m.catchingUp() {
		return
	}
	lacking := m.peer.holds.listed()
	for _, held := range m.record.messages {
		delete(lacking, shortID(held.id[:]))
	}
	if len(lacking) > 0 {
		return
	}
	if m.settleTurns(now) {
		m.tell(false, now)
	}
	m.lastOnline = now.Wall
	m.peer.levelled, m.own = true, attendance{alibi: alibi{Dismissed: m.own.Dismissed}, seen: now, alibiDue: now.Awake}
}

func (m *Match) take(msg envelope, data []byte, now Instant) error {
	if err := msg.verify(m.record.id, m.record.terms.Players); err != nil {
		return err
	}
	forks := m.record.forks
	added, err := m.merge(msg, now)
	if errors.Is(err, errOutOfOrder) {
		m.askOnce(now)
		// During a resync a new message may overtake the old ones. It comes again after them.
		if m.catchingUp() {
			return nil
		}
	}
	if m.record.forks != forks {
		// The peer may have taken our branch for a part of its own.
		m.askOnce(now)
	}
	if added && m.byPost() {
		m.heardOverLink()
	}
	if added && msg.Kind == kindEntry && m.identities[msg.Signer] == nil {
		m.out.Echo = append(m.out.Echo, data)
	}
	return err
}

// merge takes a message whose signature has been checked.
func (m *Match) merge(msg envelope, now Instant) (added bool, err error) {
	if head, threatened := m.record.threatened(msg); threatened && m.identities[msg.Signer] == nil {
		// The move that came first stands. Past the limit on notes the opponent has long forfeited.
		_ = m.publishNote(msg.Signer.Other(), note{Kind: noteHold, Head: head.id}, now)
	}
	standing := m.record.standingClaims()
	if added, err = m.record.addVerified(msg); !added {
		return false, err
	}
	m.elsewhere = m.elsewhere || msg.Kind == kindEntry && m.identities[msg.Signer] != nil && m.peer.levelled &&
		!m.byPost()
	m.keep(msg, now)
	for _, c := range standing {
		if !m.record.holds(c) && m.identities[c.claimant] != nil && c.at == m.record.head(c.at.lane) {
			// Our claim has been contested and has lapsed, so the wait begins anew.
			m.beginTurn(c.at, now)
		}
	}
	return true, nil
}

func (m *Match) send(f frame) {
	if m.peer.linked {
		m.out.Send = append(m.out.Send, canon.Encode(f))
	}
}

func (m *Match) ask(now Instant) {
	m.peer.askedAt = len(m.record.messages)
	m.tell(true, now)
}

func (m *Match) tell(ask bool, now Instant) {
	h := m.record.holdings()
	h.Ask, h.Round = ask, m.peer.round
	if m.peer.holds != nil {
		h.Echo = m.peer.holds.Round
	}
	for lane, t := range m.timers {
		if m.record.running(t.head) != engine.Nobody {
			h.Heads[lane].Elapsed = millis(m.elapsed(t, now))
		} else if t.head.slow {
			h.Heads[lane].Elapsed = millis(m.waitedByPost(t, now))
		}
	}
	m.send(frame{Holds: h})
}

// askOnce asks only if the record has grown since the last time, so two peers that cannot agree fall silent.
func (m *Match) askOnce(now Instant) {
	if m.peer.askedAt != len(m.record.messages) {
		m.ask(now)
	}
}

func (m *Match) answer(theirs *holdings, now Instant) {
	var apart time.Duration
	if !m.peer.heard {
		apart, m.peer.heard, m.peer.heardSince = now.Awake-m.peer.apartSince.Awake, m.peer.linked, now
	}
	for lane, head := range theirs.Heads[:min(len(theirs.Heads), len(m.timers))] {
		m.compareTurn(Lane(lane), head, apart, now)
	}
	m.peer.unanswered = false
	for _, msg := range m.record.lackedBy(theirs) {
		m.send(frame{Message: &msg})
	}
	// Holdings on a slow stream can come after newer ones. If they undo a delivery, only asking again shows which are true.
	wasDelivered, news := m.delivered(), m.peer.holds == nil || m.peer.holds.Round != theirs.Round
	m.peer.holds = theirs
	if doubt := wasDelivered && !m.delivered(); doubt || theirs.Ask || news {
		m.tell(doubt, now)
	}
}

// lackedBy lists what a peer with these holdings may lack, in the order in which it was added.
func (r *Record) lackedBy(theirs *holdings) (lacked []envelope) {
	shared := make([]EntryNumber, len(r.lanes))
	for lane, head := range theirs.Heads[:min(len(theirs.Heads), len(r.lanes))] {
		// A peer that is seen to be on another branch is sent the whole line: that is how a fork comes to light.
		if known := r.nodes[head.ID]; r.onLine(known) || known == nil && head.Number > r.head(Lane(lane)).number {
			shared[lane] = head.Number
		}
	}
	listed := theirs.listed()
	for _, held := range r.messages[2:] {
		if n := r.nodes[held.id]; r.onLine(n) && n.number > shared[n.lane] || !r.onLine(n) && !listed[shortID(held.id[:])] {
			lacked = append(lacked, held.envelope)
		}
	}
	return lacked
}

func (r *Record) holdings() *holdings {
	h := &holdings{All: r.digest()}
	for lane := range r.lanes {
		head := r.head(Lane(lane))
		h.Heads = append(h.Heads, headRef{Number: head.number, ID: head.id})
	}
	for _, held := range r.messages[2:] {
		if !r.onLine(r.nodes[held.id]) && len(h.Rest) < maxListed*len(shortID{}) {
			h.Rest = append(h.Rest, held.id[:len(shortID{})]...)
		}
	}
	return h
}

// delivered reports that the match is over and that the peer has said that it holds all of it.
func (m *Match) delivered() bool {
	return m.result.Over() && (m.local() || m.peer.holds != nil && m.peer.holds.All == m.record.digest() ||
		m.byPost() && m.post.Theirs == m.record.tallies())
}
