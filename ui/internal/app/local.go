package app

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
)

func newTerms(conditions lockstep.Conditions, host, guest lockstep.Player) (lockstep.Terms, error) {
	now := time.Now()
	terms := lockstep.Terms{Conditions: conditions, Players: [2]lockstep.Player{host, guest}, UnixMilli: now.UnixMilli(), Edition: lockstep.CurrentEdition}
	rand.Read(terms.Nonce[:])
	return terms, terms.Check(games.Lookup, now)
}

func party(key lockstep.Key, name string, secret lockstep.Secret, player Player) lockstep.Player {
	return lockstep.Player{Key: key, Name: name, Commitment: secret.Commitment(key), Computer: player.Computer}
}

func (h *Home) create(terms lockstep.Terms, signatures [2]lockstep.Signature, details archive.Details, secrets ...lockstep.Secret) error {
	items, err := terms.Open(signatures, secrets...)
	if err != nil {
		return err
	}
	if err := h.archive.Create(terms.ID(), archive.Stored{Items: items, Details: details}); err != nil {
		return fmt.Errorf("the match could not be saved: %w", err)
	}
	h.forgetJoining()
	h.created.Add(1)
	return nil
}

// NewLocal stores a new match with both seats in this home. It is never rated. An outside engine is tried first, which takes a moment.
func (h *Home) NewLocal(ctx context.Context, conditions lockstep.Conditions, host, guest Player) (lockstep.MatchID, error) {
	conditions.Rated = false
	names := [2]string{h.Name(), "Guest"}
	for seat, p := range []Player{host, guest} {
		if p.Computer {
			var err error
			if names[seat], err = p.Audition(ctx, conditions.Game); err != nil {
				return lockstep.MatchID{}, err
			}
		}
	}
	second, secrets := newIdentity(), [2]lockstep.Secret{newSecret(), newSecret()}
	terms, err := newTerms(conditions, party(h.Key(), names[0], secrets[0], host), party(lockstep.KeyOf(second), names[1], secrets[1], guest))
	if err != nil {
		return lockstep.MatchID{}, err
	}
	signatures := [2]lockstep.Signature{terms.Sign(lockstep.Host, h.identity), terms.Sign(lockstep.Guest, second)}
	details := archive.Details{SecondKey: second.Seed(), Players: [2]string{host.String(), guest.String()}}
	return terms.ID(), h.create(terms, signatures, details, secrets[:]...)
}
