package p2p

import "context"

// Whoever has a tournament's invite shows its token, and is told the rest.
const posterService Service = "poster"

// TournamentInvite makes an invite to a tournament that this node runs.
func (n *Node) TournamentInvite(token Token) Invite {
	invite := n.Invite(token)
	invite.tournament = true
	return invite
}

// ServePosters answers those who have such an invite. The function gives nil for a token that leads nowhere.
func (n *Node) ServePosters(posterOf func(Token) *Poster) {
	n.Serve(posterService, func(c *Call) {
		token, err := Receive[Token](c, 0)
		if err != nil {
			return
		}
		if poster := posterOf(token); poster != nil && !n.host.Circle.Blocks(c.Peer) {
			_ = Send(c, *poster) // the guest asks again
		} else {
			c.Refuse(ErrNotAdmitted)
		}
	})
}

func (n *Node) askPoster(ctx context.Context, invite Invite) (Destination, error) {
	var poster Poster
	err := guest{own: n.host, invite: invite}.persist(ctx, func() error {
		c, err := n.host.CallConnected(ctx, invite.peer().ID, posterService)
		if err != nil {
			return err
		}
		defer c.Close()
		if err = Send(c, invite.Token); err == nil {
			poster, err = Receive[Poster](c, 0)
		}
		return err
	})
	return Destination{invite, &poster}, err
}
