package p2p

import (
	"context"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/lockstep"
)

// The clock protocol is one value: the milliseconds since 1970 by the peer's clock.
const clockProtocol = "/rookery/clock/" + wireVersion

func serveClock(s network.Stream, _ lockstep.Key) {
	defer s.Close()
	_ = writeValue(s, time.Now().UnixMilli()) // the asker does without
}

// widestGap is the most by which a connected peer's clock differs from this one.
func (n *Node) widestGap(ctx context.Context, peers []peer.AddrInfo) (gap time.Duration) {
	for _, p := range peers {
		s, err := n.open(ctx, p.ID, clockProtocol)
		if err != nil {
			continue
		}
		if millis, err := readValue[int64](s); err == nil {
			gap = max(gap, time.Since(time.UnixMilli(millis)).Abs())
		}
		_ = s.Close()
	}
	return gap
}
