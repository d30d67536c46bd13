// Package post writes and reads a home's letters: those of its slow and untimed matches, and challenges to players who
// are away. It seals them, and knows nothing of how they travel.
package post

import (
	"cmp"
	"errors"
	"io/fs"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/canon"
	"rookery/lockstep/session"
	"rookery/p2p"
	"rookery/ui/internal/envelope"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/table"
)

// An Office is a home's post. It is safe for concurrent use.
type Office struct {
	Home *home.Home
	// Network is the one on which a match that comes by post is noted as played, with the name that others see.
	Network netconf.Config
	// Hear, if set, is told what each letter has done to a match.
	Hear func(session.Update)
}

// content is what an envelope holds: a letter or a word on a challenge, and where its sender asks for mail.
type content struct {
	Letter    *lockstep.Letter `cbor:"1,keyasint,omitempty"`
	Challenge *word            `cbor:"2,keyasint,omitempty"`
	Mailboxes []string         `cbor:"3,keyasint,omitempty"`
}

// A Piece is sealed, and ready to leave.
type Piece struct {
	p2p.Mail
	// Left notes the way by which it has.
	Left func(lockstep.Way) error
}

func (o Office) seal(to lockstep.Key, c content, way lockstep.Way, subject []byte) (p2p.Mail, error) {
	seal, err := envelope.To(o.Home.Identity, to)
	if err != nil {
		return p2p.Mail{}, err
	}
	if way != lockstep.ByHand {
		c.Mailboxes = o.Home.Post.Get().Mailboxes[o.Home.Key()]
	}
	return p2p.Mail{Peer: to, Slot: seal.Slot(subject), Sealed: seal.Close(canon.Encode(c))}, nil
}

// Write gives a match's letter.
func (o Office) Write(s library.Summary, way lockstep.Way) (Piece, error) {
	if !s.ByPost() {
		return Piece{}, lockstep.ErrNotByPost
	}
	var l lockstep.Letter
	if _, err := o.Home.Matches.Step(s.ID, func(m *lockstep.Match, now lockstep.Instant) (err error) {
		l, err = m.Write(way, now)
		return err
	}); err != nil {
		return Piece{}, err
	}
	mail, err := o.seal(s.Terms.Opponent(o.Home.Key()).Key, content{Letter: &l}, way, l.Subject())
	return Piece{mail, func(way lockstep.Way) error {
		_, err := o.Home.Matches.Step(s.ID, func(m *lockstep.Match, now lockstep.Instant) error {
			m.Posted(l, way, now)
			return nil
		})
		return err
	}}, err
}

// ErrUnopened marks an envelope that was changed, or is not from that player to this one.
var ErrUnopened = message.Errorf("the letter is not for this player")

var errOthersMatch = message.Errorf("the letter is about a match that its sender does not play with you")

// A Reading is what came of an envelope.
type Reading struct {
	Match lockstep.MatchID // zero for a challenge
	News  bool
	// Reply asks for a match that this home has lost. It is stored nowhere, as the next letter prompts it again.
	Reply *p2p.Mail
}

// Read takes an envelope from a player. After an error for which IsPassing holds, it is worth reading again.
func (o Office) Read(from lockstep.Key, sealed []byte, way lockstep.Way, held time.Duration) (Reading, error) {
	seal, err := envelope.From(o.Home.Identity, from)
	if err != nil {
		return Reading{}, ErrUnopened
	}
	plain, err := seal.Open(sealed)
	if err != nil {
		return Reading{}, ErrUnopened
	}
	c, err := canon.Read[content](plain)
	if err != nil {
		return Reading{}, message.Errorf("the letter is unreadable: %w", err)
	}
	var r Reading
	switch {
	case c.Letter != nil:
		r, err = o.readLetter(from, *c.Letter, lockstep.Arrival{Way: way, Held: held, Away: o.Home.Matches.Away()})
	case c.Challenge != nil:
		r, err = o.readWord(from, *c.Challenge)
	}
	if c.Mailboxes != nil && o.Corresponds(from) {
		err = cmp.Or(err, o.NoteMailboxes(from, p2p.MailboxesAt(c.Mailboxes)))
	}
	return r, err
}

// IsPassing reports a failure of this device's disk.
func IsPassing(err error) bool {
	return errors.Is(err, session.ErrNotSaved) || errors.As(err, new(*fs.PathError))
}

func (o Office) readLetter(from lockstep.Key, l lockstep.Letter, a lockstep.Arrival) (r Reading, _ error) {
	s, err := o.Home.Library.Find(l.Match.String())
	if s.Damaged() && o.Home.Matches.Mend(s.ID) {
		s, err = o.Home.Library.Summary(s.ID)
	}
	if errors.Is(err, library.ErrNoMatch) || s.Damaged() || s.Details.Imported {
		opening, whole := l.Opening(games.Lookup, o.Home.Key())
		if !whole {
			return o.askFor(from, l, a.Way)
		}
		r.News = true
		s, err = o.begin(from, opening)
	}
	switch {
	case err != nil:
		return r, err
	case !s.ByPost() || s.SideOf(from) == engine.Nobody || s.SideOf(o.Home.Key()) == engine.Nobody:
		return r, errOthersMatch
	}
	u, err := o.Home.Matches.Step(s.ID, func(m *lockstep.Match, now lockstep.Instant) error {
		news, err := m.Read(l, a, now)
		r.News = r.News || news
		return err
	})
	r.Match = s.ID
	if o.Hear != nil && u.View.Started() {
		o.Hear(u)
	}
	return r, err
}

// askFor answers nobody whom the player does not know, since that would show that the player is there.
func (o Office) askFor(from lockstep.Key, l lockstep.Letter, way lockstep.Way) (r Reading, _ error) {
	lost := message.Errorf("the letter is about match %.8s, which this home does not hold", l.Match.String())
	if l.IsUnknown() || !o.Knows(from) {
		return r, lost
	}
	reply, err := o.seal(from, content{Letter: new(l.Unknown())}, way, l.Match[:])
	r.Reply = &reply
	return r, cmp.Or(err, lost)
}

// begin stores a match that this home has signed for: one that it accepted by post, or has lost since.
func (o Office) begin(from lockstep.Key, opening *lockstep.Record) (library.Summary, error) {
	terms := opening.View().Terms
	if terms.Opponent(o.Home.Key()).Key != from {
		return library.Summary{}, errOthersMatch
	}
	token, accepted := o.acceptedToken(terms)
	if err := o.Home.Matches.Restore(opening, o.details(terms, token)); err != nil {
		return library.Summary{}, err
	}
	if accepted {
		_ = o.forget(from, token) // its token is used, so it is listed no more
	}
	return o.Home.Library.Summary(terms.ID())
}

func (o Office) details(terms lockstep.Terms, token p2p.Token) archive.Details {
	d := archive.Details{Token: home.BoundToken(terms.Players[lockstep.Host].Key, token), PutAside: true}
	if past, err := o.Home.Library.FindOpponent(terms.Opponent(o.Home.Key()).Key.String()); err == nil {
		d.Opponent = past.Last.Details.Opponent
	}
	d.Players[terms.SeatOf(o.Home.Key())] = table.Player{}.String()
	o.Network.NoteIn(&d)
	return d
}
