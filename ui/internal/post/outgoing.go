package post

import (
	"log/slog"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/library"
)

// An Urge is how much is worth sending.
type Urge uint8

// The urges.
const (
	// News is what has not left yet.
	News Urge = iota
	// Reminders adds a daily letter, which makes up for lost mail and puts a restored backup right.
	Reminders
	// Undelivered is whatever the other player is not known to hold.
	Undelivered
	// Everything is a letter about every match.
	Everything
)

func (u Urge) remindAfter() time.Duration {
	return [...]time.Duration{News: 2 * Lasts, Reminders: 24 * time.Hour, Undelivered: 24 * time.Hour, Everything: 0}[u]
}

// wants sends a blocked opponent only what the match needs, as anything else would show that the player is there.
func (o Office) wants(s library.Summary, urge Urge) bool {
	p := s.Glance.Post
	// A match that holds only its terms is about to be opened, and an open one may have its link.
	const terms = 2
	if t := o.Home.Matches.Table(s.ID); p.Held == terms || t != nil && t.View().Linked {
		return false
	}
	if o.Home.Settings.Get().Blocks(s.Terms.Opponent(o.Home.Key()).Key) && p.Delivery == lockstep.Delivered {
		return false
	}
	quiet := time.Since(time.UnixMilli(max(p.NewsMilli, s.Terms.UnixMilli)))
	silent := time.Since(time.UnixMilli(max(p.SentMilli, p.NewsMilli))).Abs()
	return p.Owed || urge == Everything || urge == Undelivered && p.Delivery != lockstep.Delivered ||
		quiet < Lasts && silent >= urge.remindAfter()
}

// A Progress changes with what there is to send to a player. It is 0 if there is nothing.
type Progress int

// Addressees has the players to whom there is something to send.
func (o Office) Addressees(urge Urge) map[lockstep.Key]Progress {
	keys := map[lockstep.Key]Progress{}
	for _, s := range o.Home.Matches.ByPost() {
		if o.wants(s, urge) {
			keys[s.Terms.Opponent(o.Home.Key()).Key] += Progress(1 + s.Glance.Post.Held)
		}
	}
	for _, c := range o.Home.Post.Get().Challenges {
		if wordDue(c, urge) && !o.Home.Settings.Get().Blocks(c.Key) {
			keys[c.Key]++
		}
	}
	return keys
}

// Card tells a correspondent only where this home asks for mail, so that a first challenge can find it.
func (o Office) Card(to lockstep.Key) []Piece {
	mail, err := o.seal(to, content{}, lockstep.Directly, nil)
	if err != nil || len(o.Home.Post.Get().Mailboxes[o.Home.Key()]) == 0 || !o.Corresponds(to) {
		return nil
	}
	return []Piece{Unnoted(mail)}
}

// Unnoted is a piece whose leaving changes nothing.
func Unnoted(mail p2p.Mail) Piece { return Piece{mail, func(lockstep.Way) error { return nil }} }

// Outgoing writes what there is to send to one player. What cannot be written now stays due.
func (o Office) Outgoing(to lockstep.Key, urge Urge, way lockstep.Way) (pieces []Piece) {
	add := func(p Piece, err error) {
		if err != nil {
			slog.Warn("letter not written", "peer", to.Fingerprint(), "cause", err)
			return
		}
		pieces = append(pieces, p)
	}
	for _, c := range o.Home.Post.Get().Challenges {
		if c.Key == to && wordDue(c, urge) && !o.Home.Settings.Get().Blocks(to) {
			add(o.writeWord(c, way))
		}
	}
	for _, s := range o.Home.Matches.ByPost() {
		if s.Terms.Opponent(o.Home.Key()).Key == to && o.wants(s, urge) {
			add(o.Write(s, way))
		}
	}
	return pieces
}
