package lockstep

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"rookery/engine/message"
	"rookery/lockstep/canon"
)

// A Way is how a letter travels.
type Way uint8

// The ways.
const (
	ByHand    Way = iota // as text, which the player may or may not pass on
	ByMailbox            // which has stored it
	Directly             // to the opponent's program, which has read it
)

// A Delivery is how far a home's messages have got.
type Delivery uint8

// The deliveries.
const (
	WaitingHere Delivery = iota
	AtMailbox
	Delivered
)

func (d Delivery) String() string { return [...]string{"waiting", "mailbox", "delivered"}[d] }

// Post is the state of a match's correspondence.
type Post struct {
	_        struct{} `cbor:",toarray"`
	Delivery Delivery
	Held     int // messages in this home's record
	// Owed says that there is a letter to send which neither a mailbox nor the opponent has had.
	Owed bool
	// Behind says that the opponent holds something that this home lacks, and will send it when it hears so.
	Behind bool
	// SentMilli is when a letter last left, and NewsMilli when one last had news, in Unix milliseconds.
	SentMilli, NewsMilli int64
}

// A postbook is a home's private account of a match's letters.
type postbook struct {
	Serial serial  `cbor:"1,keyasint"` // the highest that was written or heard
	Heard  serial  `cbor:"2,keyasint"`
	Theirs tallies `cbor:"3,keyasint"`
	// Sent is what both homes held when a letter last left, this one's first.
	Sent      [2]tallies `cbor:"4,keyasint"`
	SentMilli int64      `cbor:"5,keyasint,omitempty"`
	NewsMilli int64      `cbor:"6,keyasint,omitempty"`
	Mailed    tally      `cbor:"7,keyasint,omitzero"`  // this home's own messages that a mailbox has taken
	Receipt   bool       `cbor:"8,keyasint,omitempty"` // is owed
	Left      []outset   `cbor:"9,keyasint,omitempty"` // by lane
}

func (m *Match) ownSeat() Seat { return Seat(count(m.identities[Host] == nil)) }

func (m *Match) storePost() { m.store(item{Post: &m.post}) }

func (m *Match) postView() Post {
	book, own, held := m.post, m.ownSeat(), m.record.tallies()
	p := Post{
		Held: len(m.record.messages), Behind: book.Theirs.exceed(held), SentMilli: book.SentMilli, NewsMilli: book.NewsMilli,
	}
	switch {
	case book.Theirs[own] == held[own]:
		p.Delivery = Delivered
	case book.Mailed == held[own]:
		p.Delivery = AtMailbox
	}
	// An answer that would only repeat the last letter is left unsent, so two homes that cannot agree fall silent.
	p.Owed = book.Receipt
	if held.exceed(book.Theirs) {
		p.Owed = book.Sent != [2]tallies{held, book.Theirs}
	}
	return p
}

func (m *Match) receipt(now Instant) Letter {
	m.post.Serial = max(m.post.Serial+1, serial(max(0, now.Wall.UnixMilli())))
	return Letter{Match: Reference(m.record.id[:]), Serial: m.post.Serial, Holds: m.record.tallies()}
}

func (m *Match) sendReceipt(now Instant) { m.send(frame{Receipt: new(m.receipt(now))}) }

// ErrNotByPost says that a match has no letters.
var ErrNotByPost = message.Errorf("only a slow or untimed match against another device is played by letter")

// Write gives the letter that the opponent needs now. Call Posted once it has left.
func (m *Match) Write(way Way, now Instant) (Letter, error) {
	if !m.byPost() {
		return Letter{}, ErrNotByPost
	}
	l, size := m.receipt(now), 0
	for _, held := range m.record.beyond(m.post.Theirs) {
		size += len(held.Body) + len(held.Signature) + 8
		if size > maxLetter {
			break
		}
		if way == ByHand && m.record.nodes[held.id] != nil {
			held.envelope = abridge(held.envelope)
		}
		l.Messages = append(l.Messages, held.envelope)
	}
	for _, t := range m.timers {
		if way != ByHand && t.head.slow && l.HasNews() {
			l.Waited = append(l.Waited, millis(m.waitedByPost(t, now)))
		}
	}
	return l, nil
}

// Posted notes that a letter has left. One that the match has overtaken changes nothing, as the next says more.
func (m *Match) Posted(l Letter, way Way, now Instant) {
	held, before := m.record.tallies(), canon.Encode(m.post)
	if l.Holds != held {
		return
	}
	m.setOut(way != ByHand, now)
	if way != ByHand {
		m.post.Sent, m.post.SentMilli, m.post.Receipt = [2]tallies{held, m.post.Theirs}, now.Wall.UnixMilli(), false
		if l.HasNews() && m.post.Mailed != held[m.ownSeat()] {
			m.post.NewsMilli = now.Wall.UnixMilli()
		}
	}
	if way == ByMailbox {
		m.post.Mailed = held[m.ownSeat()]
	}
	if !slices.Equal(before, canon.Encode(m.post)) {
		m.storePost()
	}
}

// An Arrival is how a letter came.
type Arrival struct {
	Way  Way
	Held time.Duration // by the mailbox's account
	Away time.Duration // how long this home had been off the network
}

// Read takes a letter from the opponent, whenever and however often it comes. It answers any claim in it.
func (m *Match) Read(l Letter, a Arrival, now Instant) (news bool, refused error) {
	if !m.byPost() || l.Match != Reference(m.record.id[:]) {
		return false, ErrNotByPost
	}
	m.pass(now)
	if a.Way == ByHand {
		// Being off the network has kept nothing from a player who is written to by hand.
		m.own.Longest = 0
	}
	heads, held := m.record.heads(), len(m.record.messages)
	for _, msg := range l.Messages {
		// What follows something that this home lacks comes again, once the opponent has the receipt.
		if err := m.readMessage(msg, now); !errors.Is(err, errOutOfOrder) {
			refused = cmp.Or(refused, err)
		}
	}
	for lane, t := range m.timers {
		if lane < len(l.Waited) && a.Way != ByHand && !slices.Contains(heads, t.head.id) {
			m.backdate(Lane(lane), min(boundedWait(l.Waited[lane])+a.Held, a.Away), now)
		}
	}
	news = len(m.record.messages) > held
	m.hear(l, news, now)
	m.Tick(now)
	m.askOnce(now)
	return news, refused
}

func (m *Match) readMessage(msg envelope, now Instant) (err error) {
	if msg.Kind == kindAbridged {
		msg, err = m.record.unabridge(msg)
	} else {
		err = msg.verify(m.record.id, m.record.terms.Players)
	}
	if err == nil {
		_, err = m.merge(msg, now)
	}
	return err
}

// hear takes the opponent's word of what it holds, unless a later one has come. News shows that a letter is not old,
// whatever its writer's clock said.
func (m *Match) hear(l Letter, news bool, now Instant) {
	book, held := &m.post, m.record.tallies()
	if l.Serial < book.Heard && !news {
		return
	}
	changed := l.Holds != book.Theirs
	owed := book.Receipt || l.HasNews() || changed && l.Holds.exceed(held) && !m.peer.linked
	changed = changed || owed != book.Receipt
	book.Serial, book.Heard, book.Theirs, book.Receipt = max(book.Serial, l.Serial), l.Serial, l.Holds, owed
	if own := m.ownSeat(); l.Holds[own] == held[own] {
		m.setOut(true, now)
		book.Mailed = tally{}
	}
	if changed {
		book.NewsMilli = now.Wall.UnixMilli()
		m.storePost()
	}
}

// heardOverLink notes that the opponent holds the message that it has just sent, which was the last to be added.
func (m *Match) heardOverLink() {
	last, theirs := m.record.messages[len(m.record.messages)-1], m.post.Theirs
	theirs[last.Signer].add(last.id)
	if theirs[last.Signer] == m.record.tallies()[last.Signer] {
		m.post.Theirs = theirs
		m.storePost()
	}
}
