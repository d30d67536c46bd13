//go:build !js

package reach

import (
	"context"

	"github.com/libp2p/go-libp2p/core/network"

	"rookery/lockstep"
	"rookery/p2p/internal/mailbox"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/wire"
)

// holdMail makes a relay a mailbox for anybody, until the group is stopped.
func holdMail(e *Endpoint, path string) *pace.Group {
	tasks := pace.NewGroup(context.Background())
	if path == "" {
		return tasks
	}
	box := mailbox.New(path, mailbox.RelayBytes, func(lockstep.Key) bool { return true })
	tasks.Go(func() { box.Run(tasks.Context()) })
	e.serveStreams(mailbox.Service, pace.NewLimiter(streamsPerSecond, streamBurst), func(s network.Stream, from lockstep.Key) {
		c := wire.NewCall(tasks.Context(), e, s, from)
		defer c.Close()
		box.Serve(c)
	})
	return tasks
}
