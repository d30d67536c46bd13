package lockstep

import (
	"slices"
	"unicode/utf8"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep/canon"
)

// notes is what a record's notes add up to.
type notes struct {
	talk, endings, replies [2]int // by seat
	chat                   []Said
	offers                 map[engine.Hash][]heldOffer // and declines, by the head that they name
	resignations, aborts   []departure
	claims                 []claim
	answers                map[charge]answer
	vouchings              []vouching
}

type heldOffer struct {
	note
	by     engine.Side
	signed *envelope // nil for a draw offered with a move
}

// A departure is a resignation or an abort, with the heads that it names.
type departure struct {
	seat     Seat
	heads    []*node
	harmless bool // a resignation to an opponent who cannot win
}

var (
	errTooManyEndings = message.Errorf("a player may resign, abort, claim or refuse at most %d times in a match", maxEndings)
	errTooMuchTalk    = message.Errorf("a player may chat and offer at most %d times in a match", maxTalk)
	errTooManyAnswers = message.Errorf("a player may answer a claim at most %d times in a match", maxAnswers)
)

func (r *Record) addNote(m envelope, id engine.Hash) error {
	n, err := canon.Decode[note](m.Body)
	if err != nil {
		return message.Errorf("the note is unreadable: %w", err)
	}
	// Each kind has a limit of its own, so that a player who has said too much can still resign, claim or answer.
	count, limit, tooMany := &r.endings[m.Signer], maxEndings, errTooManyEndings
	switch n.Kind {
	case noteChat, noteOffer, noteDecline:
		count, limit, tooMany = &r.talk[m.Signer], maxTalk, errTooMuchTalk
	case noteConcede, noteContest:
		count, limit, tooMany = &r.replies[m.Signer], maxAnswers, errTooManyAnswers
	default:
	}
	if *count == limit {
		return tooMany
	}
	switch n.Kind {
	case noteChat, noteOffer, noteDecline:
		err = r.addTalk(m, n)
	case noteResign, noteAbort:
		err = r.addDeparture(m.Signer, n)
	case noteClaim:
		err = r.addClaim(m.Signer, n)
	case noteConcede, noteContest:
		err = r.addAnswer(m.Signer, n)
	case noteHold:
		err = r.addHold(m.Signer, n)
	case noteRefuse, noteState:
		err = r.addTestimony(m.Signer, n)
	default:
		err = message.Errorf("the note has the unknown kind %d", n.Kind)
	}
	if err != nil {
		return err
	}
	*count++
	if n.Kind == noteClaim || n.Kind >= noteConcede {
		r.markDecisive(id)
	}
	return nil
}

func (r *Record) addHold(seat Seat, n note) error {
	at, err := r.named(n.Head)
	if err == nil {
		r.vouch(seat, at)
	}
	return err
}

func (r *Record) named(id engine.Hash) (*node, error) {
	if n := r.nodes[id]; n != nil {
		return n, nil
	}
	return nil, message.Errorf("%w: the note names an entry that is not here", errOutOfOrder)
}

func (r *Record) addTalk(m envelope, n note) error {
	if r.lanes == nil {
		return message.Errorf("%w: the match has not started", errOutOfOrder)
	}
	by := r.sides[m.Signer]
	if n.Kind == noteChat {
		if utf8.RuneCountInString(n.Text) > MaxChat {
			return message.Errorf("a chat line has at most %d characters", MaxChat)
		}
		said := Said{by, PlainText(n.Text, MaxChat)}
		r.chat, r.events = append(r.chat, said), append(r.events, said)
		return nil
	}
	at, err := r.named(n.Head)
	if err != nil {
		return err
	}
	if _, err := r.checkOffer(at, n); err != nil {
		return err
	}
	_, answers := r.findOffer(at, noteOffer, by.Other(), n.Offer)
	r.offers[at.id] = append(r.offers[at.id], heldOffer{n, by, &m})
	switch {
	case at != r.head(at.lane):
	case n.Kind == noteDecline && answers:
		r.events = append(r.events, Declined{at.lane, Offer{by.Other(), n.Offer}})
	case n.Kind == noteOffer:
		if _, agreed := r.agreedOffer(at); !agreed {
			r.events = append(r.events, Offered{at.lane, Offer{by, n.Offer}})
		}
	}
	return nil
}

// findOffer looks for one side's offer, or decline, at a head.
func (r *Record) findOffer(at *node, kind noteKind, by engine.Side, what OfferKind) (heldOffer, bool) {
	if kind == noteOffer && what == DrawOffer && at.offersDraw && at.author == by && !at.outcome.Over() && !at.sealed() {
		return heldOffer{note: note{Kind: noteOffer, Head: at.id}, by: by}, true
	}
	for _, o := range r.offers[at.id] {
		if o.Kind == kind && o.by == by && o.Offer == what {
			return o, true
		}
	}
	return heldOffer{}, false
}

// openOffer is an offer that has not been declined.
func (r *Record) openOffer(at *node, by engine.Side, what OfferKind) (heldOffer, bool) {
	offer, made := r.findOffer(at, noteOffer, by, what)
	_, declined := r.findOffer(at, noteDecline, by.Other(), what)
	return offer, made && !declined
}

// agreedOffer is the waiting player's offer, if the player to move has made the same one.
func (r *Record) agreedOffer(at *node) (heldOffer, bool) {
	offers := r.offers[at.id]
	if withMove, made := r.findOffer(at, noteOffer, at.author, DrawOffer); made {
		offers = append(slices.Clip(offers), withMove)
	}
	for _, other := range offers {
		if other.Kind == noteOffer && other.by != at.writer() && slices.ContainsFunc(offers, func(own heldOffer) bool {
			return own.Kind == noteOffer && own.by != other.by && own.Offer == other.Offer && own.To == other.To
		}) {
			return other, true
		}
	}
	return heldOffer{}, false
}

func (r *Record) addDeparture(seat Seat, n note) error {
	e := departure{seat: seat}
	for lane, id := range n.Heads {
		head, err := r.named(id)
		if err != nil {
			return err
		}
		if int(head.lane) != lane {
			return message.Errorf("the note names its lanes out of order")
		}
		e.heads = append(e.heads, head)
	}
	beforeStart := n.Kind == noteAbort && len(e.heads) == 0
	switch {
	case !beforeStart && (len(e.heads) == 0 || len(e.heads) != len(r.lanes)):
		return message.Errorf("the note does not name every lane's head")
	case n.Kind == noteResign:
		e.harmless = r.terms.Edition > firstEdition && r.cannotLose(r.sides[seat], e.heads)
		r.resignations = append(r.resignations, e)
		for _, head := range e.heads {
			r.vouch(seat, head)
		}
	case slices.ContainsFunc(e.heads, (*node).bothActed):
		return message.Errorf("a match cannot be aborted once both players have acted")
	default:
		r.aborts = append(r.aborts, e)
	}
	return nil
}
