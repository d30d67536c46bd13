package term

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAPastOpponentIsChallengedWithNoInvite(t *testing.T) {
	t.Parallel()
	ours, theirs := t.TempDir(), t.TempDir()
	host := runOnline(t, ours, "host", "standard", "--color", "white")
	guest := runOnline(t, theirs, "join", host.await("invite").Invite, "--name", "Second Seat")
	host.typeLines("resign")
	wantBlackToWin(t, host, guest, "resignation")

	for name, want := range map[string]string{
		"nobody": `has not played anybody called "nobody"`, "second seat": "cannot be reached",
	} {
		if p := runOnline(t, ours, "challenge", name, "standard"); p.wait() != exitFault ||
			!strings.Contains(p.errOut.String(), want) {
			t.Errorf("%s: %s", name, p.errOut.String())
		}
	}
	var listed strings.Builder
	Main([]string{"opponents", "--home", ours}, nil, &listed, &listed)
	label, _, _ := strings.Cut(listed.String(), ",")
	_, fingerprint, found := strings.Cut(label, "Second Seat #")
	if !found || strings.Count(listed.String(), "\n") != 1 {
		t.Fatalf("the opponents are %q", listed.String())
	}
	guest = runOnline(t, theirs, "join")
	host = runOnline(t, ours, "challenge", "#"+strings.ToUpper(fingerprint), "atomic", "--color", "white")
	host.typeLines("resign")
	wantBlackToWin(t, host, guest, "resignation")
}

// With no public address, a relay joins no DHT. So this stays on loopback.
func TestARelayKeepsItsAddressAndRefusesSenselessLimits(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	first := runOnline(t, home, "relay")
	addrs := first.await("listening").Addrs
	first.kill()
	if again := runOnline(t, home, "relay").await("listening").Addrs; len(addrs) != 2 || !slices.Equal(again, addrs) {
		t.Errorf("the relay moved from %v to %v", addrs, again)
	}
	for _, flag := range []string{"--max-time=1s", "--max-data=0"} {
		if p := runOnline(t, t.TempDir(), "relay", flag); p.wait() != exitUsage {
			t.Errorf("%s: %s", flag, p.errOut.String())
		}
	}
	if p := runOnline(t, t.TempDir(), "relay", "--announce", "/ip4/127.0.0.1/udp/1"); p.wait() != exitFault ||
		!strings.Contains(p.errOut.String(), "cannot be announced") {
		t.Errorf("an address with no transport: %s", p.errOut.String())
	}
}

func TestTheDoctorChecksNoMoreThanTheModeReachesAndCreatesNothing(t *testing.T) {
	t.Parallel()
	home := filepath.Join(t.TempDir(), "home")
	doctor := runOnline(t, home, "doctor")
	status := doctor.wait()
	if _, err := os.Stat(home); status != exitOK || err == nil || len(doctor.seen) != 4 ||
		slices.ContainsFunc(doctor.seen, func(e event) bool { return e.Verdict != "skipped" }) {
		t.Errorf("status %d after %+v: %s", status, doctor.seen, doctor.errOut.String())
	}
}
