package p2p

import (
	"context"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/client"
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
// connection, so the old circuit has to close before a fresh one opens, and the resync on that makes good whatever fell between.
func (s *matchStream) grace() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case !isRelayed(s.Conn()) || s.renewal == farewell:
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
	return !isRelayed(s.Conn()) && time.Since(s.heard) > heartbeatEvery*3/2
}

// isSpent reports that a limited circuit is near its end. The end that opened it renews it, and the other only if that one does not.
// The share of the data is smaller, because the connection's other streams are not counted.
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

// tend keeps the link on the best stream that can be had: any rather than none, direct rather than relayed, and fresh rather than spent.
func (l *Link) tend() {
	const lookAgain, keepCircuit, punchEvery = 100 * time.Millisecond, 2 * time.Second, 2 * time.Minute
	opponent, pause := l.opponent, redialPause
	// Punches are tried ever less often, the longer the link has been relayed.
	var relayedSince, punched, dialled time.Time
	var mourned *matchStream
	for l.ctx.Err() == nil {
		s := l.newest.Load()
		if s == nil && !l.isRenewing() || s != nil && !isRelayed(s.Conn()) {
			relayedSince, punched = time.Now(), time.Now()
		}
		if s == nil {
			if last := l.latest.Load(); last != mourned && last.wentSilent() {
				mourned = last
				l.node.rejoinRelays()
			}
			l.awaitTheirCircuit()
			// The opponent would take a quicker succession of streams for a flood.
			sleep(l.ctx, time.Until(dialled.Add(redialPause)))
			dialled = time.Now()
			l.redial(opponent)
			l.rest(pause)
			pause = min(2*pause, time.Second)
			continue
		}
		pause = redialPause
		switch {
		case !isRelayed(s.Conn()):
			if !l.rest(keepCircuit) {
				l.closeCircuits(nil)
				l.rest(time.Hour)
			}
		case l.node.hasDirect(opponent.ID):
			l.greet()
			l.rest(pause)
		case s.isSpent():
			l.renew(s)
		default:
			// Both ends may have dialled at once, and a punch needs them to agree on which did.
			if l.node.host.ID() < opponent.ID && time.Since(s.Stat().Opened) > time.Second {
				l.closeCircuits(s.Conn())
			}
			if s.Conn().Stat().Direction == network.DirInbound && time.Since(punched) > min(time.Since(relayedSince)/2+time.Second, punchEvery) {
				punched = time.Now()
				l.node.puncher.retry(opponent.ID)
			}
			l.rest(lookAgain)
		}
		// The peerstore forgets in a quarter of an hour.
		if known := best(l.node.host.Peerstore().Addrs(opponent.ID)); len(known) > 0 && l.newest.Load() != s {
			opponent.Addrs = known
		}
	}
}

// rest reports whether the link's streams changed, or it closed, before the time had passed.
func (l *Link) rest(d time.Duration) (woken bool) {
	select {
	case <-time.After(d):
		return false
	case <-l.changed:
	case <-l.ctx.Done():
	}
	return true
}

func (l *Link) isRenewing() bool {
	s := l.latest.Load()
	return s != nil && s.grace() > 0
}

// awaitTheirCircuit leaves the dialling to an opponent who has said that it will.
func (l *Link) awaitTheirCircuit() {
	s := l.latest.Load()
	if s == nil {
		return
	}
	s.mu.Lock()
	wait := time.Until(s.heard.Add(time.Second + s.renewalTime()))
	promised := s.renewal == byThem
	s.mu.Unlock()
	for end := time.Now().Add(wait); promised && l.newest.Load() == nil && l.ctx.Err() == nil && time.Now().Before(end); {
		l.rest(time.Until(end))
	}
}

func (l *Link) closeCircuits(except network.Conn) {
	for _, c := range l.node.host.Network().ConnsToPeer(l.opponent.ID) {
		if isRelayed(c) && c != except {
			_ = c.Close()
		}
	}
}

func (l *Link) renew(s *matchStream) {
	s.setRenewal(byUs)
	s.send([]byte{renewing})
	select {
	case <-s.ended:
	case <-time.After(time.Second + 2*s.route().RoundTrip):
	}
	l.closeCircuits(nil)
	for l.newest.Load() == s && l.ctx.Err() == nil {
		l.rest(redialPause)
	}
}

// redial gives up its attempt as soon as the opponent's own has brought a stream.
func (l *Link) redial(opponent peer.AddrInfo) {
	ctx, cancel := context.WithCancel(l.ctx)
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer cancel()
	helpers.Go(func() {
		for l.newest.Load() == nil && sleep(ctx, redialPause/2) {
			continue
		}
		cancel()
	})
	if l.latest.Load() != nil && !l.isRenewing() && l.node.relays != nil {
		// Whatever ended the stream may have cut this node off from its own relays, where the opponent looks for it.
		go l.node.checkRelays(l.ctx, urgentPing)
	}
	if l.node.connect(ctx, opponent) == nil && l.newest.Load() == nil {
		l.greet()
	}
}

// greet opens a stream on the best connection that there is.
func (l *Link) greet() {
	s, err := l.node.open(l.ctx, l.opponent.ID, matchProtocol)
	if now := uint32(l.node.mismatchOf(l.opponent.ID)); l.mismatch.Swap(now) != now {
		l.measured()
	}
	if err != nil {
		return
	}
	// An old connection that does not answer is probably dead. A new one is probably slow.
	if time.Since(s.Conn().Stat().Opened) > exchangeTimeout {
		_ = s.SetDeadline(time.Now().Add(silenceLimit))
	} else {
		_ = s.SetDeadline(time.Now().Add(2 * silenceLimit))
	}
	keep := context.AfterFunc(l.ctx, func() { _ = s.Reset() })
	if err = writeValue(s, Hello{Match: l.match, Errand: Errand(l.errand.Load())}); err == nil {
		_, err = readFrame(s)
	}
	if !keep() || dropIfSilent(s, err) != nil {
		_ = s.Reset()
		return
	}
	l.attach(s)
}
