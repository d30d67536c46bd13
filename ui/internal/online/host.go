package online

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"sync"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/table"
	"rookery/ui/internal/wait"
)

// An Occasion is what a tournament adds to the terms of its game. It is empty in any other match.
type Occasion struct {
	Pairing []byte
	Arbiter lockstep.Key
	// Unarbitrated lets terms of the first edition through: their host may have stored them before it was updated.
	Unarbitrated bool
}

func (o Occasion) fits(terms lockstep.Terms) bool {
	return bytes.Equal(o.Pairing, terms.Pairing) &&
		(terms.Arbiter == o.Arbiter || o.Unarbitrated && terms.Edition < lockstep.CurrentEdition)
}

// An Offer is a seat that this home holds open: an invite, a seek or a challenge.
type Offer struct {
	Seek p2p.Seek

	host     *Host
	listed   bool
	only     *lockstep.Key
	occasion Occasion
	player   table.Player
	seated   chan lockstep.MatchID
}

// A Host holds seats open, and gives them to those who apply.
type Host struct {
	self
	lobby   *Lobby
	ctx     context.Context
	changed wait.Signal
	adding  sync.Mutex

	mu     sync.Mutex
	offers []*Offer
}

func newHost(ctx context.Context, s self, lobby *Lobby) *Host {
	h := &Host{self: s, lobby: lobby, ctx: ctx}
	lobby.AddPresence(h.changed.Next, func(status *p2p.Status) {
		for _, o := range h.open() {
			if o.listed {
				status.Seeks = append(status.Seeks, o.Seek)
			}
		}
	})
	return h
}

func (h *Host) open() []*Offer {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.offers)
}

// NewSeek has a fresh token.
func NewSeek(conditions lockstep.Conditions) p2p.Seek {
	return p2p.Seek{Token: p2p.NewToken(), Conditions: conditions}
}

// Offer holds a seat open, for whoever has the invite and, unless the match is private, for the lobby. Call Wait on it.
func (h *Host) Offer(conditions lockstep.Conditions, player table.Player) (*Offer, error) {
	return h.add(&Offer{Seek: NewSeek(conditions), listed: !conditions.Private, player: player})
}

// Reserve holds a seat for one player alone.
func (h *Host) Reserve(guest lockstep.Key, seek p2p.Seek, occasion Occasion, player table.Player) (*Offer, error) {
	return h.add(&Offer{Seek: seek, only: &guest, occasion: occasion, player: player})
}

func (h *Host) add(o *Offer) (*Offer, error) {
	o.host, o.Seek.Computer, o.seated = h, o.player.Computer, make(chan lockstep.MatchID, 1)
	_, err := o.player.Audition(h.ctx, o.Seek.Conditions.Game)
	if err := cmp.Or(Playable(o.Seek.Conditions), err); err != nil {
		return nil, err
	}
	h.adding.Lock()
	defer h.adding.Unlock()
	status := h.lobby.status()
	status.Seeks = append(status.Seeks, o.Seek)
	switch {
	case len(h.open()) >= p2p.MaxSeeks:
		return nil, message.Errorf("at most %d seats can be open at once", p2p.MaxSeeks)
	case o.listed && !status.Fits():
		return nil, message.Errorf("that position is too long to list in the lobby: send an invite")
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.offers = append(h.offers, o)
	h.changed.Fire()
	return o, nil
}

// remove needs the lock.
func (h *Host) remove(o *Offer) {
	h.offers = slices.DeleteFunc(h.offers, func(other *Offer) bool { return other == o })
	h.changed.Fire()
}

// Invite is the way to the seat.
func (o *Offer) Invite() p2p.Invite { return o.host.Node.Invite(o.Seek.Token) }

// Wait gives the match once a guest is seated. If the context ends first, the offer is withdrawn.
func (o *Offer) Wait(ctx context.Context) (lockstep.MatchID, error) {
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

// Withdraw is for an offer whose token nobody has been told.
func (o *Offer) Withdraw() { o.close() }

// close withdraws the offer, unless a guest has been seated. After it, none can be.
func (o *Offer) close() (id lockstep.MatchID, seated bool) {
	o.host.mu.Lock()
	o.host.remove(o)
	o.host.mu.Unlock()
	select {
	case id, seated = <-o.seated:
	default:
	}
	return id, seated
}

// admit drafts the terms for an open seat, or repeats those to which the token is already bound.
func (h *Host) admit(a p2p.Application) (p2p.Admission, error) {
	blocked, offers := h.Home.Settings.Get().Blocks(a.Player.Key), h.open()
	i := slices.IndexFunc(offers, func(o *Offer) bool {
		return o.Seek.Token == a.Token && (o.only == nil && !blocked || o.only != nil && *o.only == a.Player.Key)
	})
	if i < 0 {
		return h.readmit(a)
	}
	offer, secret := offers[i], home.NewSecret()
	terms, err := home.NewTerms(offer.Seek.Conditions, home.Party(h.Home.Key(), h.Name(), secret, offer.player), a.Player)
	terms.Pairing, terms.Arbiter = offer.occasion.Pairing, offer.occasion.Arbiter
	return p2p.Admission{Terms: terms, Seat: func(guest lockstep.Signature) (lockstep.Signature, error) {
		own := terms.Sign(lockstep.Host, h.Home.Identity)
		details := h.details(h.Home.Key(), a.Token, a.Addrs)
		details.Players[lockstep.Host] = offer.player.String()
		h.mu.Lock()
		defer h.mu.Unlock()
		if !slices.Contains(h.offers, offer) {
			return lockstep.Signature{}, p2p.ErrSeatGone
		}
		if err := h.Home.Matches.Create(terms, [2]lockstep.Signature{own, guest}, details, secret); err != nil {
			return lockstep.Signature{}, p2p.ErrCannotSave
		}
		h.remove(offer)
		offer.seated <- terms.ID()
		return own, nil
	}}, err
}

// readmit serves a guest who was seated, but stopped before it had stored the match.
func (h *Host) readmit(a p2p.Application) (p2p.Admission, error) {
	s, used := h.Home.Library.WithToken(home.BoundToken(h.Home.Key(), a.Token))
	if !used || s.Terms.Players[lockstep.Guest].Key != a.Player.Key {
		return p2p.Admission{}, p2p.ErrSeatGone
	}
	return p2p.Admission{Terms: s.Terms, Seat: func(lockstep.Signature) (lockstep.Signature, error) {
		return s.Terms.Sign(lockstep.Host, h.Home.Identity), nil
	}}, nil
}
