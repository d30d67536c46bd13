package circle

import (
	"bytes"
	"crypto/ed25519"
	"slices"
	"testing"

	"rookery/lockstep"
)

func newPlayer(seed byte) *Policy {
	return NewPolicy(ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize)))
}

func TestOnlyThosePlayedOrInvitedAndNotBlockedKnowWhereAPlayerIsListed(t *testing.T) {
	n, friend, blocked, stranger := newPlayer(1), newPlayer(2), newPlayer(3), newPlayer(4)
	if places := n.Places(); len(places) > 0 {
		t.Errorf("a new player is listed at %v", places)
	}
	token := NewToken()
	n.Set(Circle{
		Invites: []Token{token}, Played: []lockstep.Key{friend.key, blocked.key}, Blocked: []lockstep.Key{blocked.key},
	})
	if places := n.Places(); !slices.Equal(places, []string{PlaceOf(token), friend.PlaceOfPlayer(n.key)}) ||
		slices.Contains(places, stranger.PlaceOfPlayer(n.key)) {
		t.Errorf("the places are %v", places)
	}
	admits := func(key lockstep.Key, seeking bool) bool {
		n.SetSeeking(seeking)
		return n.IsOpenTo(key)
	}
	if !admits(friend.key, false) || admits(stranger.key, false) ||
		!admits(stranger.key, true) || admits(blocked.key, true) {
		t.Error("the wrong peers are told the presence")
	}
}
