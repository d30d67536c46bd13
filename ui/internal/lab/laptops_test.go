//go:build lab

package lab

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// crowd gives a host the bridges of its containers and machines, whose addresses sort before the Wi-Fi's.
func (h host) crowd(interfaces int) {
	for i := range interfaces {
		ip(h, "-n %s link add far%d up type veth peer name near%[2]d", h.namespace, i)
		h.address(fmt.Sprint("near", i), fmt.Sprintf("10.%d.%d.1/24", h.number%250, i))
		ip(h, "-n %s address add fd00:%d:%d::1/64 dev near%[3]d nodad", h.namespace, h.number, i)
	}
}

func within(t *testing.T, limit time.Duration, what string, do func()) {
	t.Helper()
	began := time.Now()
	do()
	t.Logf("%s took %.1f s", what, time.Since(began).Seconds())
	if time.Since(began) > limit {
		t.Errorf("the limit is %v", limit)
	}
}

func TestLaptopsWithTwentyInterfacesMeetAndJoinByInvite(t *testing.T) {
	t.Parallel()
	a, b := newLAN(t)
	a.crowd(19)
	b.crowd(19)
	room := []*process{a.cli("lobby"), b.cli("lobby")}
	awaitLobbies(room, 1)
	for _, p := range room {
		p.kill()
	}
	newDuel(a, b, []string{"--network", "manual"}).finish()
}

func TestADualStackHomeThatDropsUnsolicitedPacketsIsJoinedThroughItsRelay(t *testing.T) {
	t.Parallel()
	for _, delay := range []time.Duration{0, 100 * time.Millisecond} {
		t.Run(fmt.Sprint(2*delay), func(t *testing.T) {
			w := newWorld(t)
			r, a, b := w.relay(), w.household(ordinary), w.farHousehold(ordinary, delay, 0)
			for i, h := range []*household{a, b} {
				for _, address := range []string{"3fff:%d::2", "3fff:%d::3", "fd00:%d::2", "fd00:%d::3"} {
					ip(t, "-n %s address add %s/64 dev eth0 nodad", h.namespace, fmt.Sprintf(address, i+1))
				}
				ip(t, "-n %s address add 3fff:%d::1/64 dev lan nodad", h.router.namespace, i+1)
				ip(t, "-n %s route add default via 3fff:%d::1", h.namespace, i+1)
				h.router.nft(
					"table ip6 silent { chain in { type filter hook prerouting priority -300; meta l4proto { tcp, udp } drop; }\n}")
			}
			d := &duel{
				TB: t, white: a.cli(append([]string{"host", "standard", "--color", "white", "--private"},
					internetFlags(r)...)...),
			}
			invite := d.white.field("invite", "invite")
			within(t, 5*time.Second, "joining", func() {
				d.black = b.cli(append([]string{"join", invite}, internetFlags(r)...)...)
				d.white.await(`"event":"start"`)
			})
			d.finish()
		})
	}
}

// buildSkewed makes a terminal program whose clock is out by the seconds in SKEW.
func buildSkewed(t *testing.T) string {
	t.Helper()
	source := filepath.Join(command(t, "go", "env", "GOROOT"), "src", "time", "time.go")
	text, err := os.ReadFile(source)
	check(t, err)
	const reading = "func Now() Time {\n\tsec, nsec, mono := runtimeNow()\n"
	if !strings.Contains(string(text), reading) {
		t.Fatal("time.Now has changed")
	}
	skewed := strings.Replace(string(text), reading, reading+"\tsec += skew\n", 1) +
		"\nvar skew = func() int64 { n, _ := atoi(skewText()); return int64(n) }()\n"
	dir := t.TempDir()
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {
		source: filepath.Join(dir, "time.go"), filepath.Join(filepath.Dir(source), "skew.go"): filepath.Join(dir, "skew.go"),
	}})
	check(t, err)
	for name, content := range map[string]string{
		"time.go": skewed, "overlay.json": string(overlay),
		"skew.go": "package time\nimport \"syscall\"\nfunc skewText() string { text, _ := syscall.Getenv(\"SKEW\"); return text }\n",
	} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	program := filepath.Join(dir, "skewed")
	build := exec.CommandContext(t.Context(), "go", "build", "-overlay",
		filepath.Join(dir, "overlay.json"), "-o", program, "./cmd/rookery-cli")
	build.Dir, build.Env = checkout, append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

// This is not parallel, as the build would starve the tests that hold to a time.
func TestClocksUpToADayApartPlayAndBeyondThatTheClockIsNamed(t *testing.T) {
	program := buildSkewed(t)
	skewed := func(h host, hours int, args ...string) *process {
		return h.start([]string{fmt.Sprint("SKEW=", hours*3600)}, program, append(args, "--json")...)
	}
	for _, hours := range []int{-24, 2, 24} {
		t.Run(fmt.Sprint("nearby, ", hours), func(t *testing.T) {
			t.Parallel()
			a, b := newLAN(t)
			d := &duel{
				TB: t, white: a.cli("host", "standard", "--color", "white", "--time", "3+2"),
				black: skewed(b, hours, "join"),
			}
			d.finish()
		})
		t.Run(fmt.Sprint("relayed, ", hours), func(t *testing.T) {
			w := newWorld(t)
			r := w.relay()
			d := &duel{
				TB: t, white: skewed(w.household(symmetric).host, hours,
					append([]string{"host", "standard", "--color", "white"}, internetFlags(r)...)...),
			}
			d.black = w.household(symmetric).cli(append([]string{"join", d.white.field("invite", "invite")},
				internetFlags(r)...)...)
			d.finish()
		})
	}
	for _, hours := range []int{-72, 72} {
		t.Run(fmt.Sprint("too far, ", hours), func(t *testing.T) {
			t.Parallel()
			a, b := newLAN(t)
			skewed(b, hours, "join", a.cli("host", "standard").field("invite", "invite")).await("clock is wrong")
			skewed(b, hours, "doctor").await("72 hours apart")
		})
	}
}

func TestPlayersMeetSoonAfterAFirewallIsOpened(t *testing.T) {
	t.Parallel()
	a, b := newLAN(t)
	a.block("")
	room := []*process{a.cli("lobby"), b.cli("lobby")}
	time.Sleep(time.Minute)
	a.mend()
	within(t, 5*time.Second, "meeting", func() { awaitLobbies(room, 1) })
}

func TestADeviceWithOnlyALinkLocalAddressSaysSo(t *testing.T) {
	t.Parallel()
	h := newHost(t).plug(newSwitch(t), "eth0", "fe80::2/64")
	h.cli("host", "standard").await("no usable address")
	h.cli("doctor").await("no usable address")
}

func TestADistantFriendIsToldToAskForAnInternetInvite(t *testing.T) {
	w := newWorld(t)
	invite := w.household(ordinary).cli("host", "standard").field("invite", "invite")
	w.household(ordinary).cli("join", invite).await("this device is on another. Ask for an internet invite")
}

func TestALaterRunJoinsTheDHTWithoutItsBootstrapPeer(t *testing.T) {
	w := newWorld(t)
	first, a := w.relay(), w.household(ordinary)
	w.relay(first.as("--peer")...)
	lobby := a.cli(append([]string{"lobby"}, internetFlags(first)...)...)
	time.Sleep(8 * time.Second)
	check(t, lobby.cmd.Process.Signal(os.Interrupt))
	_ = lobby.cmd.Wait() // it has been interrupted
	first.kill()
	again := a.cli(append([]string{"host", "standard"}, internetFlags(first)...)...)
	again.await(`"event":"invite"`)
	if !strings.Contains(again.printed(), "p2p-circuit") {
		t.Error("no relay was found")
	}
}
