package home

import (
	"context"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"slices"
	"time"

	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/p2p"
	"rookery/ui/internal/table"
)

// NewTerms drafts and checks a match's terms.
func NewTerms(conditions lockstep.Conditions, host, guest lockstep.Player) (lockstep.Terms, error) {
	now := time.Now()
	terms := lockstep.Terms{
		Conditions: conditions, Players: [2]lockstep.Player{host, guest},
		UnixMilli: now.UnixMilli(), Edition: lockstep.CurrentEdition,
	}
	rand.Read(terms.Nonce[:])
	return terms, terms.Check(games.Lookup, now)
}

// Party is a player as the terms name it.
func Party(key lockstep.Key, name string, secret lockstep.Secret, player table.Player) lockstep.Player {
	return lockstep.Player{Key: key, Name: name, Commitment: secret.Commitment(key), Computer: player.Computer}
}

// NewLocal stores a new match with both seats in this home. It is never rated. An outside engine is tried first, which
// takes a moment.
func (h *Home) NewLocal(
	ctx context.Context, conditions lockstep.Conditions, host, guest table.Player,
) (lockstep.MatchID, error) {
	if conditions.Time.Slow() {
		return lockstep.MatchID{}, message.Errorf("days a move are for an opponent on another device: choose no clock")
	}
	conditions.Rated = false
	names := [2]string{h.Settings.Get().PlayerName(), "Guest"}
	for seat, p := range []table.Player{host, guest} {
		if p.Computer {
			var err error
			if names[seat], err = p.Audition(ctx, conditions.Game); err != nil {
				return lockstep.MatchID{}, err
			}
		}
	}
	second, secrets := newIdentity(), [2]lockstep.Secret{NewSecret(), NewSecret()}
	terms, err := NewTerms(conditions, Party(h.Key(), names[0], secrets[0], host),
		Party(lockstep.KeyOf(second), names[1], secrets[1], guest))
	if err != nil {
		return lockstep.MatchID{}, err
	}
	signatures := [2]lockstep.Signature{terms.Sign(lockstep.Host, h.Identity), terms.Sign(lockstep.Guest, second)}
	details := archive.Details{SecondKey: second.Seed(), Players: [2]string{host.String(), guest.String()}}
	return terms.ID(), h.Matches.Create(terms, signatures, details, secrets[:]...)
}

// BoundToken joins a token to its host, because a listed token is public and another host could copy it.
func BoundToken(host lockstep.Key, token p2p.Token) []byte { return slices.Concat(host[:], token[:]) }

// SecretFor is this home's secret for a seat. It is derived, so it is as good as stored: a program that is killed halfway
// through an opening goes on with the same one.
func (h *Home) SecretFor(host lockstep.Key, token p2p.Token) lockstep.Secret {
	// Only a long key can fail.
	derived, _ := hkdf.Key(sha256.New, h.Identity.Seed(), BoundToken(host, token), "rookery/1/guest secret",
		len(lockstep.Secret{}))
	return lockstep.Secret(derived)
}

// PairingToken seats a tournament's game. Both players can work it out.
func PairingToken(pairing []byte) p2p.Token {
	sum := sha256.Sum256(pairing)
	return p2p.Token(sum[:])
}
