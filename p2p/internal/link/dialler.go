package link

import (
	"context"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/lockstep/canon"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/wire"
)

// A dialler keeps a link on the best stream that can be had: any rather than none, direct rather than relayed, and
// fresh rather than spent.
type dialler struct{ *Link }

func (d dialler) run() {
	const lookAgain, keepCircuit, punchEvery = 100 * time.Millisecond, 2 * time.Second, 2 * time.Minute
	opponent, pause := d.opponent, reach.RedialPause
	// Punches are tried ever less often, the longer the link has been relayed.
	var relayedSince, punched, dialled time.Time
	var handled *matchStream
	for d.tasks.Context().Err() == nil {
		s := d.newest.Load()
		if s == nil && !d.isRenewing() || s != nil && !address.IsRelayed(s.Conn()) {
			relayedSince, punched = time.Now(), time.Now()
		}
		if s == nil {
			if last := d.latest.Load(); last != handled && last.wentSilent() {
				handled = last
				d.host.Relays.Rejoin()
			}
			d.awaitTheirCircuit()
			// The opponent would take a quicker succession of streams for a flood.
			d.tasks.Sleep(time.Until(dialled.Add(reach.RedialPause)))
			dialled = time.Now()
			d.redial(opponent)
			// A try that has taken long was its own pause.
			d.rest(max(reach.RedialPause, time.Until(dialled.Add(pause))))
			pause = min(2*pause, time.Second)
			continue
		}
		pause = reach.RedialPause
		switch {
		case !address.IsRelayed(s.Conn()):
			if !d.rest(keepCircuit) {
				d.closeCircuits(nil)
				d.rest(time.Hour)
			}
		case d.host.HasDirect(opponent.ID):
			d.greet()
			d.rest(pause)
		case s.isSpent():
			d.renew(s)
		default:
			// Both ends may have dialled at once, and a punch needs them to agree on which did.
			if d.host.ID() < opponent.ID && time.Since(s.Stat().Opened) > time.Second {
				d.closeCircuits(s.Conn())
			}
			if s.Conn().Stat().Direction == network.DirInbound &&
				time.Since(punched) > min(time.Since(relayedSince)/2+time.Second, punchEvery) {
				punched = time.Now()
				d.host.Punch(opponent.ID)
			}
			d.rest(lookAgain)
		}
		// The peerstore forgets in a quarter of an hour.
		if known := address.Best(d.host.AddrsOf(opponent.ID)); len(known) > 0 && d.newest.Load() != s {
			opponent.Addrs = known
		}
	}
}

// rest reports whether the link's streams changed, or it closed, before the time had passed.
func (d dialler) rest(wait time.Duration) (woken bool) {
	select {
	case <-time.After(wait):
		return false
	case <-d.changed:
	case <-d.tasks.Context().Done():
	}
	return true
}

func (d dialler) isRenewing() bool {
	s := d.latest.Load()
	return s != nil && s.grace() > 0
}

// awaitTheirCircuit leaves the dialling to an opponent who has said that it will.
func (d dialler) awaitTheirCircuit() {
	s := d.latest.Load()
	if s == nil {
		return
	}
	s.mu.Lock()
	wait := time.Until(s.heard.Add(time.Second + s.renewalTime()))
	promised := s.renewal == byThem
	s.mu.Unlock()
	for end := time.Now().Add(wait); promised && d.newest.Load() == nil &&
		d.tasks.Context().Err() == nil && time.Now().Before(end); {
		d.rest(time.Until(end))
	}
}

func (d dialler) closeCircuits(except network.Conn) {
	for _, c := range d.host.Network().ConnsToPeer(d.opponent.ID) {
		if address.IsRelayed(c) && c != except {
			_ = c.Close()
		}
	}
}

func (d dialler) renew(s *matchStream) {
	s.setRenewal(byUs)
	s.send([]byte{renewing})
	select {
	case <-s.ended:
	case <-time.After(time.Second + 2*s.route().RoundTrip):
	}
	d.closeCircuits(nil)
	for d.newest.Load() == s && d.tasks.Context().Err() == nil {
		d.rest(reach.RedialPause)
	}
}

// redial gives up its attempt as soon as the opponent's own has brought a stream.
func (d dialler) redial(opponent peer.AddrInfo) {
	ctx, cancel := context.WithCancel(d.tasks.Context())
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer cancel()
	helpers.Go(func() {
		for d.newest.Load() == nil && pace.Sleep(ctx, reach.RedialPause/2) {
			continue
		}
		cancel()
	})
	if d.latest.Load() != nil && !d.isRenewing() && d.host.Relays.InUse() {
		// Whatever ended the stream may have cut this node off from its own relays, where the opponent looks for it.
		go d.host.Relays.Check(d.tasks.Context(), reach.UrgentPing)
	}
	if d.host.Connect(ctx, opponent) == nil && d.newest.Load() == nil {
		d.greet()
	}
}

// greet opens a stream on the best connection that there is.
func (d dialler) greet() {
	s, err := d.host.Open(d.tasks.Context(), d.opponent.ID, matchService)
	if now := uint32(d.host.MismatchOf(d.opponent.ID)); d.mismatch.Swap(now) != now {
		d.measured()
	}
	if err != nil {
		return
	}
	// An old connection that does not answer is probably dead. A new one is probably slow.
	if time.Since(s.Conn().Stat().Opened) > wire.ExchangeTimeout {
		_ = s.SetDeadline(time.Now().Add(silenceLimit))
	} else {
		_ = s.SetDeadline(time.Now().Add(2 * silenceLimit))
	}
	keep := context.AfterFunc(d.tasks.Context(), func() { _ = s.Reset() })
	hello := Hello{Match: d.match, Errand: Errand(d.errand.Load())}
	if _, err = s.Write(wire.AppendFrame(nil, canon.Encode(hello))); err == nil {
		_, err = wire.ReadFrame(s)
	}
	if !keep() || wire.DropIfSilent(s, err) != nil {
		_ = s.Reset()
		return
	}
	d.attach(s)
}
