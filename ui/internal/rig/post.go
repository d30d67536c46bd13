package rig

import (
	"errors"
	"testing"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/person"
	"rookery/ui/internal/post"
)

// Carry takes all that one office has for another, as a mailbox would.
func Carry(tb testing.TB, from, to post.Office) {
	tb.Helper()
	for _, piece := range from.Outgoing(to.Home.Key(), post.News, lockstep.ByMailbox) {
		_, err := to.Read(from.Home.Key(), piece.Sealed, lockstep.ByMailbox, 0)
		Check(tb, errors.Join(err, piece.Left(lockstep.ByMailbox)))
	}
}

// Challenge leaves the guest with the host's challenge.
func Challenge(tb testing.TB, host, guest post.Office, conditions lockstep.Conditions) {
	tb.Helper()
	Check(tb, host.Challenge(person.Known{Key: guest.Home.Key()}, conditions))
	Carry(tb, host, guest)
}

// StartByPost leaves both with a match that has started.
func StartByPost(tb testing.TB, host, guest post.Office, conditions lockstep.Conditions) lockstep.MatchID {
	tb.Helper()
	Challenge(tb, host, guest, conditions)
	id, err := guest.Accept(guest.Challenges()[0])
	Check(tb, err)
	Carry(tb, guest, host)
	Carry(tb, host, guest)
	Carry(tb, guest, host)
	return id
}

// MoveByPost has the computer make one move for a side, if that can, and gives the match as it then is.
func MoveByPost(tb testing.TB, o post.Office, id lockstep.MatchID, side engine.Side) lockstep.View {
	tb.Helper()
	u, err := o.Home.Matches.Step(id, func(m *lockstep.Match, now lockstep.Instant) error {
		v := m.View(now)
		game, err := games.Find(v.Terms.Conditions.Game)
		if lanes := v.Waiting(side); err == nil && lanes != nil {
			ply := v.Lanes[lanes[0]].Ply
			action := game.Choose(ply.Step.Next, engine.Brief{Side: side, Level: 1, Seed: uint64(ply.Number)})
			err = m.Do(side, lockstep.Act{Lane: lanes[0], Action: action}, now)
		}
		return err
	})
	Check(tb, err)
	return u.View
}
