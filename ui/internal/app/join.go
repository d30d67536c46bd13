package app

import (
	"cmp"
	"context"
	"crypto/hkdf"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/uci"
)

// Join takes a seat and stores the match. If the player was shown conditions, it signs only those.
func (n *Network) Join(ctx context.Context, invite p2p.Invite, shown *lockstep.Conditions, player Player) (lockstep.MatchID, error) {
	return n.join(ctx, invite, shown, event{}, player)
}

func (n *Network) join(ctx context.Context, invite p2p.Invite, shown *lockstep.Conditions, e event, player Player) (lockstep.MatchID, error) {
	h := n.home
	if s, used := h.matchWithToken(invite.Host, invite.Token); used && invite.Host != h.Key() {
		if s.Result.Over() {
			return s.ID, fmt.Errorf("this invite has been used, for the finished match %s", s.ID.Short())
		}
		return s.ID, nil
	}
	// The secret is derived, so it is as good as stored: a guest who is killed halfway applies again with the same one.
	derived, err := hkdf.Key(sha256.New, h.identity.Seed(), boundToken(invite.Host, invite.Token), "rookery/1/guest secret", len(lockstep.Secret{}))
	if err != nil {
		return lockstep.MatchID{}, err
	}
	secret := lockstep.Secret(derived)
	// The engine is started first, so that the host is not kept waiting for it.
	plays := func(string) error { return nil }
	if player.Engine != "" {
		outside, err := uci.Start(ctx, player.Engine, uci.UsualPatience)
		if err != nil {
			return lockstep.MatchID{}, err
		}
		outside.Close()
		plays = outside.Plays
	}
	agreed, err := n.node.Join(ctx, invite, party(h.Key(), n.name(), secret, player), func(terms lockstep.Terms) (lockstep.Signature, error) {
		if shown != nil && !shown.Equal(terms.Conditions) || !e.fits(terms) {
			return lockstep.Signature{}, errors.New("the host's terms are not the ones that it offered")
		}
		if err := cmp.Or(terms.Check(games.Lookup, time.Now()), plays(terms.Conditions.Game)); err != nil {
			return lockstep.Signature{}, err
		}
		// A tournament leads back to its own seats.
		if e.pairing == nil {
			if err := n.noteJoining(invite, terms.Conditions, player); err != nil {
				return lockstep.Signature{}, fmt.Errorf("the guest could not save the match: %w", err)
			}
		}
		return terms.Sign(lockstep.Guest, h.identity), nil
	})
	if errors.Is(err, p2p.ErrRefused) {
		h.forgetJoining()
	}
	if err != nil {
		return lockstep.MatchID{}, err
	}
	details := n.details(invite.Host, invite.Token, agreed.Addrs)
	details.Players[lockstep.Guest] = player.String()
	return agreed.Terms.ID(), h.create(agreed.Terms, agreed.Signatures, details, secret)
}
