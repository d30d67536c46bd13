package online

import (
	"cmp"
	"context"
	"crypto/hkdf"
	"crypto/sha256"
	"errors"
	"time"

	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/table"
	"rookery/ui/internal/uci"
)

// A Guest takes the seats that others hold open.
type Guest struct {
	self
	lobby *Lobby
	host  *Host // for its own seek, while it is being paired
}

// Join takes a seat and stores the match. If the player was shown conditions, it signs only those.
func (g *Guest) Join(
	ctx context.Context, invite p2p.Invite, shown *lockstep.Conditions, player table.Player,
) (lockstep.MatchID, error) {
	return g.JoinFor(ctx, invite, shown, Occasion{}, player)
}

// JoinFor takes a seat in a tournament's game.
func (g *Guest) JoinFor(
	ctx context.Context, invite p2p.Invite, shown *lockstep.Conditions, occasion Occasion, player table.Player,
) (lockstep.MatchID, error) {
	h := g.Home
	if s, used := h.Library.WithToken(home.BoundToken(invite.Host, invite.Token)); used && invite.Host != h.Key() {
		if s.Result.Over() {
			return s.ID, message.Errorf("this invite has been used, for the finished match %s", s.ID.Short())
		}
		return s.ID, nil
	}
	secret, err := g.secretFor(invite)
	if err != nil {
		return lockstep.MatchID{}, err
	}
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
	agreed, err := g.Node.Join(ctx, invite,
		home.Party(h.Key(), g.Name(), secret, player), func(terms lockstep.Terms) (lockstep.Signature, error) {
			if shown != nil && !shown.Equal(terms.Conditions) || !occasion.fits(terms) {
				return lockstep.Signature{}, message.Errorf("the host's terms are not the ones that it offered")
			}
			if err := cmp.Or(terms.Check(games.Lookup, time.Now()), plays(terms.Conditions.Game)); err != nil {
				return lockstep.Signature{}, err
			}
			// A tournament leads back to its own seats.
			if occasion.Pairing == nil {
				j := home.Joining{
					Invite: invite.String(), Conditions: canon.Encode(terms.Conditions), Player: player.String(),
					Config: g.Config.ForMatch(),
				}
				if err := h.NoteJoining(j); err != nil {
					return lockstep.Signature{}, message.Errorf("the guest could not save the match: %w", err)
				}
			}
			return terms.Sign(lockstep.Guest, h.Identity), nil
		})
	if errors.Is(err, p2p.ErrRefused) {
		home.ForgetJoining(h.Dir)
	}
	if err != nil {
		return lockstep.MatchID{}, err
	}
	details := g.details(invite.Host, invite.Token, agreed.Addrs)
	details.Players[lockstep.Guest] = player.String()
	return agreed.Terms.ID(), h.Matches.Create(agreed.Terms, agreed.Signatures, details, secret)
}

// secretFor derives the secret, so it is as good as stored: a guest who is killed halfway applies again with the same one.
func (g *Guest) secretFor(invite p2p.Invite) (secret lockstep.Secret, _ error) {
	derived, err := hkdf.Key(sha256.New, g.Home.Identity.Seed(), home.BoundToken(invite.Host, invite.Token),
		"rookery/1/guest secret", len(secret))
	copy(secret[:], derived)
	return secret, err
}

// Rejoin applies once more for an interrupted seat.
func (g *Guest) Rejoin(ctx context.Context, j home.Joining) (lockstep.MatchID, error) {
	defer home.ForgetJoining(g.Home.Dir)
	var player table.Player
	invite, inviteErr := p2p.ParseInvite(j.Invite)
	conditions, err := canon.Decode[lockstep.Conditions](j.Conditions)
	if err := errors.Join(inviteErr, err, player.UnmarshalText([]byte(j.Player))); err != nil {
		return lockstep.MatchID{}, err
	}
	return g.Join(ctx, invite, &conditions, player)
}
