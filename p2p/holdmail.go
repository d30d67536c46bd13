//go:build !js

package p2p

import (
	"rookery/lockstep"
	"rookery/p2p/internal/mailbox"
)

// HoldMail makes the node a mailbox for the senders and addressees whom serves accepts, from the node's goroutines.
// The database is made by the first letter, and closed with the node. Call it once.
func (n *Node) HoldMail(path string, serves func(lockstep.Key) bool) {
	box := mailbox.New(path, mailbox.FriendBytes, serves)
	n.host.Tasks.Go(func() { box.Run(n.host.Tasks.Context()) })
	n.host.Serve(mailbox.Service, box.Serve)
}
