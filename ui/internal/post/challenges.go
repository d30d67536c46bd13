package post

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/person"
	"rookery/ui/internal/table"
)

// A challenge by post takes three trips: the host's offer, the guest's acceptance, and the match's first letter.

const (
	// Lasts is how long a challenge waits, and how long a match that has no news is written about.
	Lasts = 30 * 24 * time.Hour
	// maxEach bounds the challenges that are kept from one player, and maxStrangers those from all who are not friends.
	maxEach, maxStrangers = 8, 32
)

// An offer is a challenge as its host made it.
type offer struct {
	Token      p2p.Token           `cbor:"1,keyasint"`
	Conditions lockstep.Conditions `cbor:"2,keyasint"`
	Name       string              `cbor:"3,keyasint"`
	Commitment engine.Hash         `cbor:"4,keyasint"`
}

// A word is all that one side has to say of a challenge, so it can be repeated.
type word struct {
	Offer      offer                `cbor:"1,keyasint"`
	FromGuest  bool                 `cbor:"2,keyasint,omitempty"`
	Closed     bool                 `cbor:"3,keyasint,omitempty"`
	Acceptance *lockstep.Acceptance `cbor:"4,keyasint,omitempty"`
}

func offerOf(c home.Challenge) offer {
	o, _ := canon.Read[offer](c.Offer) // one that is spoilt has no game, and cannot be accepted
	return o
}

// speaks reports that this home has something to say of a challenge. A stranger hears nothing until the player answers.
func speaks(c home.Challenge) bool { return !c.Incoming || c.Closed || c.Acceptance != nil }

// A Challenge is one that is open, to the player or from the player.
type Challenge struct {
	person.Known
	Conditions         lockstep.Conditions
	Incoming, Accepted bool
	Delivery           lockstep.Delivery // of the player's offer or acceptance

	token p2p.Token
}

// ID tells it from every other.
func (c Challenge) ID() string { return fmt.Sprintf("%v%x", c.Key, c.token) }

// Is reports the same challenge, at whatever stage.
func (c Challenge) Is(other Challenge) bool { return c.ID() == other.ID() }

// Challenges lists them, the oldest first.
func (o Office) Challenges() (list []Challenge) {
	settings := o.Home.Settings.Get()
	for _, c := range o.Home.Post.Get().Challenges {
		if made := offerOf(c); !c.Closed && !expired(c) && !settings.Blocks(c.Key) {
			list = append(list, Challenge{
				settings.Called(c.Known), made.Conditions, c.Incoming, c.Acceptance != nil, c.Delivery, made.Token,
			})
		}
	}
	return list
}

func expired(c home.Challenge) bool { return time.Since(c.Made) > Lasts }

func (o Office) find(peer lockstep.Key, token p2p.Token) (home.Challenge, bool) {
	all := o.Home.Post.Get().Challenges
	if i := slices.IndexFunc(all, is(peer, token)); i >= 0 {
		return all[i], true
	}
	return home.Challenge{}, false
}

func is(peer lockstep.Key, token p2p.Token) func(home.Challenge) bool {
	return func(c home.Challenge) bool { return c.Key == peer && offerOf(c).Token == token }
}

func (o Office) revise(peer lockstep.Key, token p2p.Token, change func(*home.Challenge)) error {
	return o.Home.Post.Change(func(bag *home.Postbag) {
		if i := slices.IndexFunc(bag.Challenges, is(peer, token)); i >= 0 {
			change(&bag.Challenges[i])
		}
	})
}

func (o Office) forget(peer lockstep.Key, token p2p.Token) error {
	return o.Home.Post.Change(func(bag *home.Postbag) { bag.Challenges = slices.DeleteFunc(bag.Challenges, is(peer, token)) })
}

func (o Office) keep(c home.Challenge) error {
	c.Made = time.Now()
	return o.Home.Post.Change(func(bag *home.Postbag) {
		bag.Challenges = slices.DeleteFunc(bag.Challenges, expired)
		if !slices.ContainsFunc(bag.Challenges, is(c.Key, offerOf(c).Token)) {
			bag.Challenges = append(bag.Challenges, c)
		}
	})
}

func (o Office) self(secret lockstep.Secret) lockstep.Player {
	name := cmp.Or(lockstep.PlainText(o.Network.Name, lockstep.MaxName), o.Home.Settings.Get().PlayerName())
	return home.Party(o.Home.Key(), name, secret, table.Player{})
}

// Challenge leaves one for a player to find.
func (o Office) Challenge(to person.Known, conditions lockstep.Conditions) error {
	if err := conditions.Check(games.Lookup); err != nil {
		return err
	}
	token := p2p.NewToken()
	host := o.self(o.Home.SecretFor(o.Home.Key(), token))
	return o.keep(home.Challenge{Known: to, Offer: canon.Encode(offer{token, conditions, host.Name, host.Commitment})})
}

// Close declines a challenge, or withdraws it.
func (o Office) Close(c Challenge) error {
	return o.revise(c.Key, c.token, func(c *home.Challenge) { c.Closed, c.Sent = true, time.Time{} })
}

// Accept signs for a match, which begins when the host has read that. One with a clock needs both players present.
func (o Office) Accept(c Challenge) (id lockstep.MatchID, _ error) {
	stored, found := o.find(c.Key, c.token)
	switch {
	case !found || stored.Closed || !stored.Incoming:
		return id, message.Errorf("that challenge has been withdrawn")
	case stored.Acceptance != nil:
		return id, message.Errorf("that challenge has been accepted")
	case c.Conditions.Time.Timed():
		return id, message.Errorf("a match with a clock needs both players online: challenge back")
	}
	made, secret := offerOf(stored), o.Home.SecretFor(c.Key, c.token)
	host := lockstep.Player{Key: c.Key, Name: made.Name, Commitment: made.Commitment}
	terms, err := home.NewTerms(made.Conditions, host, o.self(secret))
	if err != nil {
		return id, err
	}
	return terms.ID(), o.revise(c.Key, c.token, func(c *home.Challenge) {
		c.Acceptance, c.Made = canon.Encode(terms.Accept(o.Home.Identity, secret)), time.Now()
	})
}

// acceptedToken gives a fresh one for a match that was not accepted here.
func (o Office) acceptedToken(terms lockstep.Terms) (_ p2p.Token, accepted bool) {
	for _, c := range o.Home.Post.Get().Challenges {
		if c.Incoming && offerOf(c).Commitment == terms.Players[lockstep.Host].Commitment {
			return offerOf(c).Token, true
		}
	}
	return p2p.NewToken(), false
}

func wordDue(c home.Challenge, urge Urge) bool {
	again := time.Since(c.Sent).Abs() >= urge.remindAfter() || urge == Undelivered && c.Delivery != lockstep.Delivered
	return speaks(c) && !expired(c) && (c.Sent.IsZero() || !c.Closed && again)
}

func (o Office) writeWord(c home.Challenge, way lockstep.Way) (Piece, error) {
	w := word{Offer: offerOf(c), FromGuest: c.Incoming, Closed: c.Closed}
	if acceptance, err := canon.Read[lockstep.Acceptance](c.Acceptance); err == nil {
		w.Acceptance = &acceptance
	}
	mail, err := o.seal(c.Key, content{Challenge: &w}, way, w.Offer.Token[:])
	return Piece{mail, func(way lockstep.Way) error {
		return o.revise(c.Key, w.Offer.Token, func(now *home.Challenge) {
			if now.Closed == c.Closed && slices.Equal(now.Acceptance, c.Acceptance) {
				now.Sent, now.Delivery = time.Now(), max(now.Delivery, lockstep.AtMailbox)
			}
			if way == lockstep.Directly && !now.Sent.IsZero() {
				now.Delivery = lockstep.Delivered
			}
		})
	}}, err
}

func (o Office) readWord(from lockstep.Key, w word) (Reading, error) {
	stored, known := o.find(from, w.Offer.Token)
	switch {
	case o.Home.Settings.Get().Blocks(from) || known && stored.Incoming == w.FromGuest:
		return Reading{}, nil
	case w.Closed:
		return Reading{News: known && !stored.Closed}, o.revise(from, w.Offer.Token, func(c *home.Challenge) {
			c.Closed, c.Sent = true, time.Now()
		})
	case known && stored.Closed:
		// The other has not heard.
		return Reading{}, o.Close(Challenge{Known: stored.Known, token: w.Offer.Token})
	case known && w.Acceptance != nil && !stored.Incoming:
		return o.seat(stored, *w.Acceptance)
	case known || w.FromGuest:
		return Reading{}, nil
	}
	return o.receive(from, w.Offer)
}

func (o Office) receive(from lockstep.Key, made offer) (Reading, error) {
	if err := made.Conditions.Check(games.Lookup); err != nil {
		return Reading{}, err
	}
	settings, fromSender, fromStrangers := o.Home.Settings.Get(), 0, 0
	for _, c := range o.Challenges() {
		if c.Incoming && c.Key == from {
			fromSender++
		}
		if c.Incoming && !settings.IsFriend(c.Key) {
			fromStrangers++
		}
	}
	_, used := o.Home.Library.WithToken(home.BoundToken(from, made.Token))
	if used || fromSender >= maxEach || fromStrangers >= maxStrangers && !settings.IsFriend(from) {
		return Reading{}, nil
	}
	sender := person.Known{Key: from, Name: lockstep.PlainText(made.Name, lockstep.MaxName)}
	return Reading{News: true}, o.keep(home.Challenge{Known: sender, Incoming: true, Offer: canon.Encode(made)})
}

// seat signs the terms that the guest has drawn up, if they are those that were offered.
func (o Office) seat(c home.Challenge, a lockstep.Acceptance) (Reading, error) {
	made, own := offerOf(c), o.Home.Key()
	if _, used := o.Home.Library.WithToken(home.BoundToken(own, made.Token)); used {
		return Reading{}, o.forget(c.Key, made.Token)
	}
	terms, err := canon.Decode[lockstep.Terms](a.Terms)
	if err != nil || !terms.ByPost() || terms.Arbiter != (lockstep.Key{}) || !terms.Conditions.Equal(made.Conditions) ||
		terms.Players[lockstep.Host] != (lockstep.Player{Key: own, Name: made.Name, Commitment: made.Commitment}) ||
		terms.Players[lockstep.Guest].Key != c.Key ||
		terms.Date().Before(c.Made.Add(-lockstep.MaxSkew)) || time.Until(terms.Date()) > lockstep.MaxSkew {
		return Reading{}, message.Errorf("the terms that came back are not the ones that were offered")
	}
	items, err := a.Open(games.Lookup, terms, o.Home.Identity, o.Home.SecretFor(own, made.Token))
	if err == nil {
		err = o.Home.Matches.Store(terms.ID(), items, o.details(terms, made.Token))
	}
	if err != nil {
		return Reading{}, err
	}
	// Opening it reveals this home's secret, and so starts it.
	u, err := o.Home.Matches.Step(terms.ID(), func(*lockstep.Match, lockstep.Instant) error { return nil })
	if o.Hear != nil && err == nil {
		o.Hear(u)
	}
	return Reading{Match: terms.ID(), News: true}, cmp.Or(err, o.forget(c.Key, made.Token))
}
