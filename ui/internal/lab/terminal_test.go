//go:build lab

package lab

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestPlayersMeetWhenANetworkAppearsAndPlayThroughAnOutage(t *testing.T) {
	a, b, s := newHost(t), newHost(t), newSwitch(t)
	white, black := a.cli("host", "standard", "--color", "white"), b.cli("join")
	white.await(`"event":"invite"`)
	a.plugInto(s)
	b.plugInto(s)
	white.typeLines("f3")
	black.await(`"f2f3"`)

	ip(t, "-n %s link set bridge0 down", s.namespace)
	white.await(`"state":"down"`)
	black.await(`"state":"down"`)
	black.typeLines("e5 Qh4")
	black.await(`"e7e5"`)
	ip(t, "-n %s link set bridge0 up", s.namespace)
	white.typeLines("g4")
	white.await(`"reason":"checkmate"},"standing":"proved"`)
}

func TestAPlayerWhoIsKilledAgainAndAgainAlwaysFindsTheLobby(t *testing.T) {
	here, there := newLAN(t)
	there.cli("host", "standard", "--name", "Waiting").await("invite")
	for range 8 {
		p := here.cli("lobby")
		p.await("Waiting")
		p.kill()
	}
}

func TestModeManualIsNotDiscovered(t *testing.T) {
	s := newSwitch(t)
	newHost(t).plugInto(s).cli("host", "standard", "--network", "manual", "--name", "Hidden").await("invite")
	watcher := newHost(t).plugInto(s).cli("lobby")
	newHost(t).plugInto(s).cli("host", "standard", "--name", "Seen")
	watcher.await("Seen")
	if strings.Contains(watcher.printed(), "Hidden") {
		t.Error("a manual host is in the lobby")
	}
}

func TestAFullDiskStopsTheMoveBeforeItIsSent(t *testing.T) {
	a, b := newLAN(t)
	check(t, syscall.Mount("tmpfs", a.home, "tmpfs", 0, "size=64k"))
	t.Cleanup(func() { _ = syscall.Unmount(a.home, syscall.MNT_DETACH) })
	white, black := a.cli("host", "standard", "--color", "white"), b.cli("join")
	white.await(`"event":"start"`)
	// Chat fills the file's last block so far that a move no longer fits in it.
	file := filepath.Join(a.home, "matches", a.latest().Match+".match")
	for line := 0; blockSpace(t, file) > 150; line++ {
		_, err := fmt.Fprintf(white.in, "say %03d\n", line)
		check(t, err)
		white.await(fmt.Sprintf(`"text":"%03d"`, line))
	}
	filler := filepath.Join(a.home, "filler")
	if os.WriteFile(filler, make([]byte, 1<<20), 0o600) == nil {
		t.Fatal("the disk did not fill")
	}
	white.typeLines("e4")
	white.await("could not be saved, so it was not sent or shown")
	white.await("no space left on device")
	black.await(`"state":"down"`)
	white.kill()
	if strings.Contains(white.printed()+black.printed(), "e2e4") {
		t.Error("the move was shown or sent")
	}
	check(t, os.Remove(filler))
	a.cli("resume").typeLines("f3 g4")
	black.typeLines("e5 Qh4")
	black.await(`"reason":"checkmate"},"standing":"proved"`)
}

func blockSpace(t *testing.T, path string) int {
	t.Helper()
	info, err := os.Stat(path)
	check(t, err)
	return -int(info.Size()) & (os.Getpagesize() - 1)
}
