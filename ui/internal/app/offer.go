package app

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/p2p"
)

// An event is what a tournament adds to the terms of its game. It is empty in any other match.
type event struct {
	pairing []byte
	arbiter lockstep.Key
	// unarbitrated lets terms of the first edition through: their host may have stored them before it was updated.
	unarbitrated bool
}

func (e event) fits(terms lockstep.Terms) bool {
	return bytes.Equal(e.pairing, terms.Pairing) && (terms.Arbiter == e.arbiter || e.unarbitrated && terms.Edition < lockstep.CurrentEdition)
}

// An Offer is a seat that this home holds open: an invite, a seek or a challenge.
type Offer struct {
	network *Network
	seek    p2p.Seek
	listed  bool
	only    *lockstep.Key
	event   event
	player  Player
	seated  chan lockstep.MatchID
}

// Host holds a seat open, for whoever has the invite and, unless the match is private, for the lobby. Call Wait on it.
func (n *Network) Host(conditions lockstep.Conditions, player Player) (*Offer, error) {
	return n.offer(&Offer{listed: !conditions.Private, player: player}, newSeek(conditions))
}

func newSeek(conditions lockstep.Conditions) p2p.Seek {
	return p2p.Seek{Token: p2p.NewToken(), Conditions: conditions}
}

func (n *Network) offer(o *Offer, seek p2p.Seek) (*Offer, error) {
	seek.Computer = o.player.Computer
	o.network, o.seek, o.seated = n, seek, make(chan lockstep.MatchID, 1)
	_, err := o.player.Audition(n.ctx, seek.Conditions.Game)
	if err := cmp.Or(Playable(seek.Conditions), err); err != nil {
		return nil, err
	}
	n.locked(func() {
		switch n.offers = append(n.offers, o); {
		case len(n.offers) > p2p.MaxSeeks:
			err = fmt.Errorf("at most %d seats can be open at once", p2p.MaxSeeks)
		case !n.status().Fits():
			err = errors.New("that position is too long to list in the lobby: send an invite")
		}
		if err != nil {
			o.withdraw()
		}
	})
	n.Announce()
	return o, err
}

// Invite is the way to the seat.
func (o *Offer) Invite() p2p.Invite { return o.network.node.Invite(o.seek.Token) }

// Wait gives the match once a guest is seated. If the context ends first, the offer is withdrawn.
func (o *Offer) Wait(ctx context.Context) (lockstep.MatchID, error) {
	defer o.network.Announce()
	select {
	case id := <-o.seated:
		return id, nil
	case <-ctx.Done():
	}
	if id, seated := o.close(); seated {
		return id, nil
	}
	return lockstep.MatchID{}, context.Cause(ctx)
}

// close withdraws the offer, unless a guest has been seated. After it, none can be.
func (o *Offer) close() (id lockstep.MatchID, seated bool) {
	o.network.locked(o.withdraw)
	select {
	case id, seated = <-o.seated:
	default:
	}
	return id, seated
}

func (o *Offer) withdraw() {
	o.network.offers = slices.DeleteFunc(o.network.offers, func(other *Offer) bool { return other == o })
}

// Admit drafts the terms for an open seat, or repeats those to which the token is already bound.
func (h handler) Admit(a p2p.Application) (p2p.Admission, error) {
	if !h.running() {
		return p2p.Admission{}, p2p.ErrSeatGone
	}
	var offer *Offer
	blocked := h.home.Settings().Blocks(a.Player.Key)
	h.locked(func() {
		for _, o := range h.offers {
			if o.seek.Token == a.Token && (o.only == nil && !blocked || o.only != nil && *o.only == a.Player.Key) {
				offer = o
			}
		}
	})
	if offer == nil {
		return h.readmit(a)
	}
	secret := newSecret()
	terms, err := newTerms(offer.seek.Conditions, party(h.home.Key(), h.name(), secret, offer.player), a.Player)
	terms.Pairing, terms.Arbiter = offer.event.pairing, offer.event.arbiter
	return p2p.Admission{Terms: terms, Seat: func(guest lockstep.Signature) (lockstep.Signature, error) {
		own := terms.Sign(lockstep.Host, h.home.identity)
		details := h.details(h.home.Key(), a.Token, a.Addrs)
		details.Players[lockstep.Host] = offer.player.String()
		h.mu.Lock()
		defer h.mu.Unlock()
		if !slices.Contains(h.offers, offer) {
			return lockstep.Signature{}, p2p.ErrSeatGone
		}
		if err := h.home.create(terms, [2]lockstep.Signature{own, guest}, details, secret); err != nil {
			return lockstep.Signature{}, p2p.ErrCannotSave
		}
		offer.withdraw()
		offer.seated <- terms.ID()
		return own, nil
	}}, err
}

// readmit serves a guest who was seated, but stopped before it had stored the match.
func (n *Network) readmit(a p2p.Application) (p2p.Admission, error) {
	s, used := n.home.matchWithToken(n.home.Key(), a.Token)
	if !used || s.Terms.Players[lockstep.Guest].Key != a.Player.Key {
		return p2p.Admission{}, p2p.ErrSeatGone
	}
	return p2p.Admission{Terms: s.Terms, Seat: func(lockstep.Signature) (lockstep.Signature, error) {
		return s.Terms.Sign(lockstep.Host, n.home.identity), nil
	}}, nil
}

// boundToken joins a token to its host, because a listed token is public and another host could copy it.
func boundToken(host lockstep.Key, token p2p.Token) []byte { return slices.Concat(host[:], token[:]) }

func (l *Library) matchWithToken(host lockstep.Key, token p2p.Token) (Summary, bool) {
	bound := boundToken(host, token)
	found, _ := l.selected(func(d archive.Details) bool { return bytes.Equal(d.Token, bound) })
	if len(found) == 0 {
		return Summary{}, false
	}
	return found[0], found[0].Problem == nil
}

func (n *Network) details(host lockstep.Key, token p2p.Token, opponent []string) archive.Details {
	c := n.config
	return archive.Details{
		Token: boundToken(host, token), Opponent: opponent,
		Network: string(c.Mode), Listen: c.Listen, Relays: c.Relays, Bootstrap: c.Bootstrap, Room: string(c.Room),
	}
}
