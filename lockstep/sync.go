package lockstep

import (
	"crypto/subtle"
	"errors"
	"fmt"
	"slices"

	"rookery/engine"
	"rookery/lockstep/canon"
)

// A frame is what peers exchange. It holds exactly one of its fields.
type frame struct {
	Message *message  `cbor:"1,keyasint,omitempty"`
	Holds   *holdings `cbor:"2,keyasint,omitempty"`
}

// holdings say what a peer has, so that the other can send the rest. Duplicates, gaps and reconnects are all this one case.
type holdings struct {
	_     struct{} `cbor:",toarray"`
	Ask   bool     // for the other's holdings in return
	Heads []headRef
	// Rest is the short ids of the messages outside the lanes' lines. With only a digest of them, a resync would
	// have to send them all, and might never end over a relay that carries less than that on one circuit.
	Rest []byte
	All  engine.Hash // the ids of all messages, XORed
}

type headRef struct {
	_      struct{} `cbor:",toarray"`
	Number EntryNumber
	ID     engine.Hash
	// Counted is what the sender holds against the mover's turn. After an outage the mover may have only just seen it begin.
	Counted Millis
}

// A shortID is enough of a message's id to tell it from the others of its match.
type shortID [8]byte

// maxListed is room for every note that a match may hold. Only a cheat's entries can add to them.
const maxListed = 2*(maxTalk+maxEndings) + 100

func (r *Record) digest() (all engine.Hash) {
	for _, held := range r.messages {
		subtle.XORBytes(all[:], all[:], held.id[:])
	}
	return all
}

// peer is what we know of the other end of the link.
type peer struct {
	linked      bool
	apartSince  Instant
	linkedSince Instant
	holds       *holdings
	// levelled says that, since this match was resumed, we have once held every entry that the peer does.
	levelled bool
	askedAt  int // the record's length when we last asked
	// unanswered says that a stream has opened and the peer has not said what it holds. Chat waits for that, to stay in order.
	unanswered bool
}

// Linked says that a new stream is open. Frames sent before may have been lost.
func (m *Match) Linked(now Instant) {
	if !m.peer.linked {
		m.peer.linked, m.peer.linkedSince = true, now
	}
	m.peer.unanswered = true
	m.ask(now)
	m.Tick(now)
}

// Unlinked says that no stream is left.
func (m *Match) Unlinked(now Instant) {
	if m.peer.linked && m.peer.levelled {
		m.peer.apartSince = now
	}
	m.peer.linked = false
	m.Tick(now)
}

// Receive takes a frame from the peer. A frame that gives an error has changed nothing.
func (m *Match) Receive(data []byte, now Instant) error {
	if len(data) > MaxFrame {
		return fmt.Errorf("the message is larger than %d KiB", MaxFrame>>10)
	}
	f, err := canon.Decode[frame](data)
	switch {
	case err != nil:
		return fmt.Errorf("the message is unreadable: %w", err)
	case (f.Message == nil) == (f.Holds == nil):
		return errors.New("the message is unreadable: it must hold exactly one thing")
	case f.Holds != nil:
		m.answer(f.Holds, now)
	default:
		err = m.merge(*f.Message, data, now)
	}
	m.peer.levelled = m.peer.levelled || m.peer.holds != nil && !m.catchingUp()
	m.Tick(now)
	return err
}

// catchingUp reports that the peer has said that it holds entries which we lack.
func (m *Match) catchingUp() bool {
	return m.peer.holds != nil && slices.ContainsFunc(m.peer.holds.Heads, func(head headRef) bool { return m.record.nodes[head.ID] == nil })
}

func (m *Match) merge(msg message, data []byte, now Instant) error {
	added, err := m.record.add(msg)
	if errors.Is(err, errOutOfOrder) {
		// During a resync a new message may overtake the old ones. It comes again after them.
		if m.askOnce(now); m.catchingUp() {
			return nil
		}
	}
	if added {
		m.elsewhere = m.elsewhere || msg.Kind == kindEntry && m.identities[msg.Signer] != nil && m.peer.levelled
		if m.keep(msg, now); msg.Kind == kindEntry && m.identities[msg.Signer] == nil {
			m.out.Echo = append(m.out.Echo, data)
		}
	}
	return err
}

func (m *Match) send(f frame) {
	if m.peer.linked {
		m.out.Send = append(m.out.Send, canon.Encode(f))
	}
}

func (m *Match) ask(now Instant) {
	m.peer.askedAt = len(m.record.messages)
	m.tell(m.record.holdings(), true, now)
}

func (m *Match) tell(h *holdings, ask bool, now Instant) {
	h.Ask = ask
	for lane, t := range m.timers {
		h.Heads[lane].Counted = millis(max(0, t.counted(now)))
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
	r, ours := m.record, m.record.holdings()
	shared := make([]EntryNumber, len(r.lanes))
	for lane := range r.lanes {
		if lane < len(theirs.Heads) {
			// A peer that is seen to be on another branch is sent the whole line: that is how a fork comes to light.
			head := theirs.Heads[lane]
			if known := r.nodes[head.ID]; r.onLine(known) || known == nil && head.Number > r.head(Lane(lane)).number {
				shared[lane] = head.Number
			}
			if t := &m.timers[lane]; head.ID == t.head.id {
				t.behind = min(max(0, head.Counted), maxBase).Duration() - t.used(now)
			}
		}
		// We stopped between storing our entry and sending it, so the opponent's turn only begins now.
		if head := r.head(Lane(lane)); m.peer.holds == nil && shared[lane] < head.number && !m.plays(head.writer()) {
			m.restartTimer(Lane(lane), now)
		}
	}
	listed := map[shortID]bool{}
	for ids := theirs.Rest; len(ids) >= len(shortID{}); ids = ids[len(shortID{}):] {
		listed[shortID(ids)] = true
	}
	m.peer.unanswered = false
	for _, held := range r.messages[2:] {
		if n := r.nodes[held.id]; r.onLine(n) && n.number > shared[n.lane] || !r.onLine(n) && !listed[shortID(held.id[:])] {
			m.send(frame{Message: &held.message})
		}
	}
	// Holdings on a slow stream can come after newer ones. If they undo a delivery, only asking again shows which are true.
	wasDelivered := m.delivered()
	m.peer.holds = theirs
	if doubt := wasDelivered && !m.delivered(); doubt || theirs.Ask {
		m.tell(ours, doubt, now)
	}
}

func (r *Record) holdings() *holdings {
	h := &holdings{Heads: []headRef{}, Rest: []byte{}, All: r.digest()}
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
	return m.result.Over() && (m.local() || m.peer.holds != nil && m.peer.holds.All == m.record.digest())
}
