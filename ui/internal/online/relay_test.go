package online_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/online"
	"rookery/ui/internal/rig"
)

func portsAsRelay(t *testing.T, h *home.Home) p2p.Ports {
	t.Helper()
	relay, err := online.StartRelay(h, p2p.RelayConfig{
		Listen: []string{rig.Loopback}, Alone: true, MaxTime: time.Minute, MaxBytes: 1 << 20,
	})
	rig.Check(t, err)
	defer func() { rig.Check(t, relay.Close()) }()
	return relay.Ports()
}

func portsAsPlayer(t *testing.T, h *home.Home) p2p.Ports {
	t.Helper()
	n := rig.Connect(t, h)
	defer n.Close()
	return n.Node.Ports()
}

func TestAHomeThatRelaysAndPlaysInTurnKeepsOtherPortsForEach(t *testing.T) {
	h := rig.OpenHome(t, t.TempDir())
	player, relay := portsAsPlayer(t, h), portsAsRelay(t, h)
	if player == relay {
		t.Errorf("both listen on %v", player)
	}
	if again := portsAsPlayer(t, h); again != player {
		t.Errorf("the player moved from %v to %v", player, again)
	}
	if again := portsAsRelay(t, h); again != relay {
		t.Errorf("the relay moved from %v to %v", relay, again)
	}
}

func TestARelayOfTheFirstReleaseKeepsItsPortAndNoPlayerTakesIt(t *testing.T) {
	h := rig.OpenHome(t, t.TempDir())
	old := portsAsRelay(t, h)
	stored := fmt.Appendf(nil, `{"version": 1, "ports": {"quic": %d, "tcp": 0}, "addrs": null}`, old.QUIC)
	rig.Check(t, os.WriteFile(filepath.Join(h.Dir, "network.json"), stored, 0o600))
	if player := portsAsPlayer(t, h); player == old {
		t.Errorf("the player listens on the relay's %v", old)
	}
	if relay := portsAsRelay(t, h); relay != old {
		t.Errorf("the relay moved from %v to %v", old, relay)
	}
}
