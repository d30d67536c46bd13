package link

import (
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/client"

	"rookery/p2p/internal/address"
)

// A renewal says why a relayed stream is ending, if that is known.
type renewal uint8

const (
	unplanned renewal = iota
	byUs
	byThem
	farewell // the opponent has closed the match
)

func (s *matchStream) setRenewal(why renewal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.renewal == unplanned {
		s.renewal = why
	}
}

// grace is how long the players are not told that their last stream has ended. libp2p will not dial a peer to which it has a
// connection, so the old circuit has to close before a fresh one opens, and the resync on that makes good whatever fell
// between.
func (s *matchStream) grace() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case !address.IsRelayed(s.Conn()) || s.renewal == farewell:
		return 0
	case s.renewal == unplanned:
		return time.Until(s.heard.Add(silenceLimit))
	}
	return time.Until(s.heard.Add(silenceLimit + s.renewalTime()))
}

// renewalTime is generous, as the opponent sets the round trip by answering, and so it is capped.
func (s *matchStream) renewalTime() time.Duration { return min(20*s.roundTrip, 15*time.Second) }

// wentSilent reports that a direct stream ended in the way that a change of address ends one. A missed heartbeat is
// enough: another stream on its connection may reach the silence limit up to a heartbeat sooner, and that closes both.
func (s *matchStream) wentSilent() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !address.IsRelayed(s.Conn()) && time.Since(s.heard) > heartbeatEvery*3/2
}

// isSpent reports that a limited circuit is near its end. The end that opened it renews it, and the other only if that
// one does not. The share of the data is smaller, because the connection's other streams are not counted.
func (s *matchStream) isSpent() bool {
	stat, percent := s.Conn().Stat(), int64(75)
	if stat.Direction == network.DirInbound {
		percent = 90
	}
	lasts, _ := stat.Extra[client.StatLimitDuration].(time.Duration)
	data, _ := stat.Extra[client.StatLimitData].(uint64)
	s.mu.Lock()
	defer s.mu.Unlock()
	return lasts > 0 && time.Since(stat.Opened) > lasts/100*time.Duration(percent) ||
		data > 0 && uint64(max(s.traffic[0], s.traffic[1])) > data/100*uint64(percent-15)
}

func (s *matchStream) heardSince(t time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.heard.After(t)
}

// heardLately goes by the wall clock, as the other stops while a phone sleeps.
func (s *matchStream) heardLately() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Since(s.heard.Round(0)) < silenceLimit
}
