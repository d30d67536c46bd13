package app

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/p2p"
)

// Joining is a seat for which this home has signed, but whose match it has not stored. The host may have
// stored it and withdrawn its seek, so this is the only way back.
type Joining struct {
	versioned
	Invite     string   `json:"invite"`
	Conditions []byte   `json:"conditions"`
	Player     string   `json:"player"`
	Network    p2p.Mode `json:"network"`
	Listen     []string `json:"listen"`
	Relays     []string `json:"relays,omitempty"`
	Bootstrap  []string `json:"bootstrap,omitempty"`
	Room       p2p.Room `json:"room,omitempty"`
}

// Config is how the home was online.
func (j Joining) Config() NetworkConfig {
	return NetworkConfig{Mode: j.Network, Listen: j.Listen, Relays: j.Relays, Bootstrap: j.Bootstrap, Room: j.Room}
}

func joiningPath(dir string) string { return filepath.Join(dir, "joining.json") }

func (n *Network) noteJoining(invite p2p.Invite, conditions lockstep.Conditions, player Player) error {
	return writeJSON(joiningPath(n.home.Dir), Joining{
		versioned{fileVersion}, invite.String(), canon.Encode(conditions), player.String(), n.config.Mode, n.config.Listen, n.config.Relays, n.config.Bootstrap, n.config.Room,
	})
}

func (h *Home) forgetJoining() { _ = os.Remove(joiningPath(h.Dir)) } // one that stays is only tried again

// Interrupted gives the seat that the home in a folder was taking when it stopped, if there is one.
func Interrupted(dir string) (j Joining, found bool) {
	found = readJSON(joiningPath(dir), &j) == nil
	return j, found
}

// Rejoin applies once more for an interrupted seat.
func (n *Network) Rejoin(ctx context.Context, j Joining) (lockstep.MatchID, error) {
	defer n.home.forgetJoining()
	var player Player
	invite, inviteErr := p2p.ParseInvite(j.Invite)
	conditions, err := canon.Decode[lockstep.Conditions](j.Conditions)
	if err := errors.Join(inviteErr, err, player.UnmarshalText([]byte(j.Player))); err != nil {
		return lockstep.MatchID{}, err
	}
	return n.Join(ctx, invite, &conditions, player)
}
