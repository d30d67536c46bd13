package lockstep

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"rookery/engine"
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

// An outset is the last move that has left the home. The opponent's days begin then, and again when it is sure to have.
type outset struct {
	_    struct{} `cbor:",toarray"`
	Head shortID
	Sure bool
}

func (m *Match) ownSeat() Seat { return Seat(count(m.identities[Host] == nil)) }

func (m *Match) storePost() { m.store(item{Post: &m.post}) }

func (m *Match) postView() Post {
	book, own, held := m.post, m.ownSeat(), m.record.tallies()
	p := Post{Held: len(m.record.messages), Behind: book.Theirs.exceed(held), SentMilli: book.SentMilli, NewsMilli: book.NewsMilli}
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

// setOut begins the opponent's days in each lane of a slow match whose last entry has just left.
func (m *Match) setOut(sure bool, now Instant) {
	left := make([]outset, len(m.timers))
	copy(left, m.post.Left)
	for lane, t := range m.timers {
		if o := m.outsetOf(t); t.head.slow && !m.plays(t.head.writer()) && (o == nil || sure && !o.Sure) {
			left[lane] = outset{Head: shortID(t.head.id[:]), Sure: sure}
			m.post.Left = left
			m.beginTurn(t.head, now)
		}
	}
}

// outsetOf is nil unless a lane's head has left the home.
func (m *Match) outsetOf(t timer) *outset {
	if lane := int(t.head.lane); lane < len(m.post.Left) && m.post.Left[lane].Head == shortID(t.head.id[:]) {
		return &m.post.Left[lane]
	}
	return nil
}

// waitedByPost is how long the opponent could have had its turn.
func (m *Match) waitedByPost(t timer, now Instant) time.Duration {
	if o := m.outsetOf(t); o != nil && o.Sure && m.record.idles(t.head) {
		return t.used(now)
	}
	return 0
}

// due is when a slow turn's days run out.
func (m *Match) due(t timer) time.Time {
	begun := t.head.slow && m.record.idles(t.head) && m.underWay() && (m.plays(t.head.writer()) || m.outsetOf(t) != nil)
	if !begun || m.local() {
		return time.Time{}
	}
	return t.since.Wall.Add(t.head.pause + m.record.idleLimit()).Round(0)
}

func boundedWait(said Millis) time.Duration { return min(said, millis(2*idleLimit)).Duration() }

// backdate charges the player here for a turn that had begun while the home was away. Nothing else counts against it,
// so a move that travels slowly costs neither player any time.
func (m *Match) backdate(lane Lane, begun time.Duration, now Instant) {
	if t := &m.timers[lane]; t.head.slow && m.plays(t.head.writer()) && begun > t.used(now) {
		t.since = now.less(begun + t.head.pause)
		m.storeMark(lane)
	}
}

// chargeAbsence does the same for a turn that has come over the link.
func (m *Match) chargeAbsence(now Instant) {
	if m.peer.levelled || m.peer.holds == nil {
		return
	}
	for lane, head := range m.peer.holds.Heads[:min(len(m.peer.holds.Heads), len(m.timers))] {
		if head.ID == m.timers[lane].head.id {
			m.backdate(Lane(lane), min(boundedWait(head.Elapsed), now.Wall.Sub(m.lastOnline)), now)
		}
	}
}

// A Glance is what a list shows of a player's match by post, and what says that it has a letter to send.
type Glance struct {
	_    struct{} `cbor:",toarray"`
	Post Post
	// Turn says that the match waits for the player: to act, or to answer an offer.
	Turn bool
	// DueMilli is when the first of the days that the match waits on run out, in Unix milliseconds; 0 if none have begun.
	DueMilli int64
}

// Glance sums up a view for the player whose home it is.
func (v View) Glance() Glance {
	g, own := Glance{Post: v.Post}, engine.Side(count(v.Here[engine.Black]))
	g.Turn = len(v.Waiting(own)) > 0 || slices.ContainsFunc(v.Lanes, func(l LaneView) bool {
		return slices.ContainsFunc(l.Offers, func(o Offer) bool { return o.By != own })
	})
	for _, l := range v.Lanes {
		if !l.Due.IsZero() && l.CanAct[own] == (len(v.Waiting(own)) > 0) {
			g.DueMilli = min(l.Due.UnixMilli(), cmp.Or(g.DueMilli, l.Due.UnixMilli()))
		}
	}
	return g
}

// Glance needs no identity, and signs nothing. It is given the items that the record was replayed from.
func (r *Record) Glance(stored []Item, player Key) Glance {
	var private []item
	for _, data := range stored {
		if it, err := canon.Decode[item](data); err == nil && it.Message == nil {
			private = append(private, it)
		}
	}
	m, now := &Match{result: r.Result()}, Instant{Wall: r.terms.Date()}
	m.identities[r.terms.SeatOf(player)] = []byte{}
	m.load(r, private, now)
	return m.View(now).Glance()
}
