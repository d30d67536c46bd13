//go:build lab

package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	direct  = `"event":"link","state":"direct"`
	relayed = `"event":"link","state":"relayed"`
	down    = `"event":"link","state":"down"`
	mated   = `"reason":"checkmate"},"standing":"proved"`
)

// A duel is a game of chess between two programs, begun from one invite.
type duel struct {
	testing.TB
	white, black *process
	shuffles     int
}

func internetFlags(bootstrap *relay) []string {
	return append([]string{"--network", "internet"}, bootstrap.as("--bootstrap")...)
}

func newDuel(a, b host, flags []string) *duel {
	a.Helper()
	d := &duel{TB: a.TB, white: a.cli(append([]string{"host", "standard", "--color", "white", "--private"}, flags...)...)}
	d.black = b.cli(append([]string{"join", d.white.field("invite", "invite")}, flags...)...)
	d.await(`"event":"start"`)
	return d
}

func (d *duel) await(text string) {
	d.Helper()
	d.white.await(text)
	d.black.await(text)
}

// settles waits until a state is the last that both have told.
func (d *duel) settles(state string) {
	d.Helper()
	for _, p := range []*process{d.white, d.black} {
		eventually(d, "the link became "+state, func() bool {
			text := p.printed()
			return strings.HasPrefix(text[max(0, strings.LastIndex(text, `"event":"link"`)):], state)
		})
	}
}

// exchange has each side make a move that the other sees. Pawns never repeat a position.
func (d *duel) exchange() {
	d.Helper()
	file, step := "abc"[d.shuffles%3], d.shuffles/3
	d.shuffles++
	white, black := fmt.Sprintf("%c%d%[1]c%[3]d", file, 2+step, 3+step), fmt.Sprintf("%c%d%[1]c%[3]d", file, 7-step, 6-step)
	d.white.typeLines(white)
	d.black.typeLines(black)
	d.await(black)
}

func (d *duel) finish() {
	d.Helper()
	d.white.typeLines("f3 g4")
	d.black.typeLines("e5 Qh4")
	d.await(mated)
	if d.white.field("end", "hash") != d.black.field("end", "hash") {
		d.Error("the closing hashes differ")
	}
}

func (d *duel) neverTold(state string) {
	d.Helper()
	for _, p := range []*process{d.white, d.black} {
		if strings.Contains(p.printed(), state) {
			d.Errorf("a player was told %s", state)
		}
	}
}

// suffers cuts the link, and holds both programs to the times within which they must notice that, and its repair.
func (d *duel) suffers(outage time.Duration, cut, mend func()) {
	d.Helper()
	marks := [2]int{len(d.white.printed()), len(d.black.printed())}
	cut()
	began := time.Now()
	d.white.awaitNext(marks[0], down)
	d.black.awaitNext(marks[1], down)
	noticed := time.Since(began)
	time.Sleep(outage - noticed)
	mend()
	began = time.Now()
	d.exchange()
	resumed := time.Since(began)
	d.Logf("the dead link showed after %.1f s, and play resumed after %.1f s", noticed.Seconds(), resumed.Seconds())
	if noticed > 3*time.Second || resumed > 5*time.Second {
		d.Error("the limits are 3 s and 5 s")
	}
}

func TestBehindOrdinaryRoutersAGameGoesDirectAndOutlivesItsRelay(t *testing.T) {
	w := newWorld(t)
	r := w.relay()
	d := newDuel(w.household(ordinary).host, w.household(ordinary).host, internetFlags(r))
	d.settles(direct)
	d.exchange()
	r.kill()
	time.Sleep(4 * time.Second)
	d.neverTold(down)
	d.finish()
}

func TestBehindSymmetricRoutersAGameIsRelayedPastTheRelaysLimitsUnseen(t *testing.T) {
	w := newWorld(t)
	const lasts, carries = 6 * time.Second, 24 << 10
	r := w.relay("--max-time", lasts.String(), "--max-data", fmt.Sprint(carries>>10))
	d := newDuel(w.household(symmetric).host, w.household(symmetric).host, internetFlags(r))
	for range 3 {
		d.exchange()
		time.Sleep(lasts - time.Second)
	}
	// First at a person's pace, and then faster than any renewal can keep up with.
	for line := range 6 * carries / 500 {
		_, err := fmt.Fprintf(d.white.in, "say %03d%s\n", line, strings.Repeat("x", 490))
		check(t, err)
		if line < 3*carries/500 {
			d.black.await(fmt.Sprintf(`"text":"%03d`, line))
			time.Sleep(10 * time.Millisecond)
		}
	}
	eventually(t, "every line came", func() bool {
		return strings.Count(d.black.printed(), `"event":"chat"`) == 6*carries/500
	})
	d.exchange()
	d.settles(relayed)
	d.neverTold(down)
	d.neverTold(direct)
	d.finish()
}

func TestWithUDPBlockedAGameRunsOverTCP(t *testing.T) {
	w := newWorld(t)
	r, a := w.relay(), w.household(ordinary)
	a.router.block("meta l4proto udp")
	d := newDuel(a.host, w.household(ordinary).host, internetFlags(r))
	d.settles(relayed)
	d.finish()
	doctor := a.cli(append([]string{"doctor", "--home", t.TempDir()}, internetFlags(r)...)...)
	doctor.await("UDP seems to be blocked")
}

func TestWhenItsRelayDiesAGameMovesToAnotherFromTheDHT(t *testing.T) {
	w := newWorld(t)
	spare := w.relay()
	first := w.relay(spare.as("--peer")...)
	d := newDuel(w.household(symmetric).host, w.household(symmetric).host,
		append(internetFlags(spare), first.as("--relay")...))
	d.exchange()
	// The invite names only the first, so each player must find both a new relay and the other's new address.
	first.block("")
	d.await(down)
	d.exchange()
	d.finish()
}

func TestARelayThatIsRestartedHasTheSameAddressAndCarriesTheGameAgain(t *testing.T) {
	w := newWorld(t)
	r := w.relay()
	d, before := newDuel(w.household(symmetric).host, w.household(symmetric).host, internetFlags(r)), r.addrs
	d.suffers(5*time.Second, r.kill, func() { r.start() })
	if !slices.Equal(r.addrs, before) {
		t.Errorf("the relay moved from %v to %v", before, r.addrs)
	}
	d.finish()
}

func TestAGameGoesOnWhenAPlayersAddressChanges(t *testing.T) {
	t.Parallel()
	for kind, state := range map[string]string{ordinary: direct, symmetric: relayed} {
		t.Run(cmp.Or(kind, "ordinary"), func(t *testing.T) {
			w := newWorld(t)
			r, a := w.relay(), w.household(kind)
			d := newDuel(a.host, w.household(kind).host, internetFlags(r))
			d.settles(state)
			d.suffers(3*time.Second, func() { a.router.block("") }, func() {
				a.renumber(w)
				a.router.mend()
			})
			d.settles(state)
			d.finish()
		})
	}
}

func TestAGameGoesOnAfterAnOutageOfTwentySeconds(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, kind, state string }{
		{"direct", ordinary, direct}, {"relayed", symmetric, relayed},
		{"relayed over TCP", symmetric, relayed}, {"of the relay", symmetric, relayed},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorld(t)
			r, a := w.relay(), w.household(c.kind)
			victim := a.router
			switch c.name {
			case "relayed over TCP":
				a.block("meta l4proto udp")
			case "of the relay":
				victim = r.host
			}
			d := newDuel(a.host, w.household(c.kind).host, internetFlags(r))
			d.settles(c.state)
			d.suffers(20*time.Second, func() { victim.block("") }, victim.mend)
			d.settles(c.state)
			d.finish()
		})
	}
}

func TestAGameIsPlayedOverASlowLineThatLosesATenthOfItsPackets(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{ordinary, symmetric} {
		t.Run(cmp.Or(kind, "ordinary"), func(t *testing.T) {
			w := newWorld(t)
			r := w.relay()
			d := newDuel(w.household(kind).host, w.farHousehold(kind, 150*time.Millisecond, 0.1).host, internetFlags(r))
			for range 6 {
				d.exchange()
			}
			var millis int
			if _, err := fmt.Sscan(strings.SplitN(d.black.field("round_trip", "ms"), "}", 2)[0],
				&millis); err != nil || millis < 300 {
				t.Errorf("the round trip is given as %d ms (%v)", millis, err)
			}
			d.finish()
		})
	}
}

func TestAPlayerWhoIsKilledResumesOverTheSameRelayAndIsChallengedAgainElsewhere(t *testing.T) {
	w := newWorld(t)
	r, a, b := w.relay(), w.household(symmetric), w.household(symmetric)
	d := newDuel(a.host, b.host, internetFlags(r))
	d.exchange()
	d.black.kill()
	d.black = b.cli("resume")
	d.exchange()
	d.finish()

	// Nothing that either has stored of the other's address is of any use now.
	for _, p := range []*process{d.white, d.black, r.process} {
		p.kill()
	}
	b.renumber(w)
	r = w.relay()
	d.black = b.cli(append([]string{"join"}, internetFlags(r)...)...)
	d.white = a.cli(append([]string{"challenge", b.fingerprint(), "standard", "--color", "white"}, internetFlags(r)...)...)
	d.finish()
}

func TestASeekIsFoundThroughTheDHTAndALANsLobbyStaysOffTheInternet(t *testing.T) {
	w := newWorld(t)
	r, a, b := w.relay(), w.household(ordinary), w.household(ordinary)
	a.cli("host", "standard", "--home", t.TempDir(), "--name", "AtHome").await("invite")
	neighbour := a.cli(append([]string{"lobby", "--home", t.TempDir()}, internetFlags(r)...)...)
	neighbour.await("AtHome")
	d := &duel{
		TB: t, black: b.cli(append([]string{"host", "standard", "--color", "black", "--name", "Far"},
			internetFlags(r)...)...),
	}
	watcher := b.cli(append([]string{"lobby", "--home", t.TempDir()}, internetFlags(r)...)...)
	neighbour.await(`"name":"Far","game":"standard"`)
	// Gossip comes round every four seconds.
	time.Sleep(5 * time.Second)
	if strings.Contains(watcher.printed(), "AtHome") {
		t.Error("a player in mode lan is seen from another network")
	}
	d.white = w.household(symmetric).cli(append([]string{"join"}, internetFlags(r)...)...)
	d.await(`"event":"start"`)
	eventually(t, "a stranger loses sight of a player with no seek", func() bool {
		return !strings.Contains(neighbour.last("lobby"), "Far")
	})
	d.finish()
}

func TestModeLANSendsNothingForAnInternetMatchOrInviteAndOffersToSwitch(t *testing.T) {
	w := newWorld(t)
	r, a, b := w.relay(), w.household(ordinary), w.household(ordinary)
	d := newDuel(a.host, b.host, internetFlags(r))
	d.settles(direct)
	d.white.kill()
	d.black.kill()
	// ICMP is the kernel's answer to a relay that still calls the program that was killed.
	quiet := b.watch("meta l4proto != icmp")
	resumed := b.cli("resume", "--network", "lan")
	resumed.await(`"event":"start"`)
	time.Sleep(2 * time.Second)
	resumed.kill()
	invite := a.cli(append([]string{"host", "standard"}, internetFlags(r)...)...).field("invite", "invite")
	b.cli("join", invite).await("join again with --network internet")
	if !quiet() {
		t.Error("packets left the network")
	}
}

func TestModeLANAnswersNobodyWhoCallsThePortsOfAnInternetRun(t *testing.T) {
	w := newWorld(t)
	r, a := w.relay(), w.household(ordinary)
	online := append([]string{"lobby"}, internetFlags(r)...)
	first := a.cli(online...)
	call, device := []string{"lobby", "--network", "manual"}, strings.TrimSuffix(a.gateway, "1")+"2"
	for _, flag := range first.asPeer() {
		call = append(call, strings.Replace(flag, device, a.wan, 1))
	}
	first.kill()
	// A router keeps its mappings for a program that was killed.
	a.router.nft("add rule ip home mappings iifname wan dnat to " + device)
	// ICMP and a TCP reset are the kernel's answers for a port that is closed.
	quiet := a.watch("meta l4proto udp", "tcp flags & (syn | psh) != 0")
	indoors := a.cli("lobby", "--network", "lan")
	indoors.await("listening")
	w.publicHost().cli(call...).await("listening")
	time.Sleep(2 * time.Second)
	if !quiet() {
		t.Error("packets left the network")
	}
	// The calls do get through, and the next run on the internet has those ports again.
	indoors.kill()
	a.router.nft("delete table ip watch")
	quiet = a.watch("meta l4proto udp ip daddr != " + r.ip())
	a.cli(online...)
	eventually(t, "the caller is answered", func() bool { return !quiet() })
}

func TestModeManualUsesARelayThatIsNamed(t *testing.T) {
	w := newWorld(t)
	r, a := w.relay(), w.household(ordinary)
	flags := append([]string{"--network", "manual"}, r.as("--relay")...)
	d := newDuel(a.host, w.household(ordinary).host, flags)
	d.finish()
	a.cli(append([]string{"doctor"}, flags...)...).await(`Relays that hold a place for this device: 1`)
}

func TestARelayTakesItsUsualPortWhateverItsHomeDidBeforeOrSaysThatItCannot(t *testing.T) {
	h := newWorld(t).publicHost()
	for _, args := range [][]string{{"lobby"}, {"relay", "--network", "manual", "--listen", "/ip4/0.0.0.0/tcp/5000"}} {
		p := h.cli(args...)
		p.await("listening")
		p.kill()
	}
	h.cli("relay", "--network", "manual").await("/udp/4001/quic-v1/p2p/")
	h.cli("relay", "--network", "manual", "--home", t.TempDir()).await("port 4001 is in use")
}

func TestAMappedPortOrIPv6LetsAGameGoDirectBetweenSymmetricRouters(t *testing.T) {
	t.Parallel()
	t.Run("mapped", func(t *testing.T) {
		w := newWorld(t)
		r, a := w.relay(), w.household(symmetric)
		a.offerMappings()
		d := newDuel(a.host, w.household(symmetric).host, internetFlags(r))
		d.settles(direct)
		d.finish()
		doctor := a.cli(append([]string{"doctor"}, internetFlags(r)...)...)
		doctor.await(`"check":"port_mapping","verdict":"ok"`)
		doctor.await(`"check":"reachability","verdict":"ok"`)
	})
	t.Run("IPv6", func(t *testing.T) {
		w := newWorld(t)
		r, a, b := w.relay(), w.household(symmetric), w.household(symmetric)
		// This block is reserved too, and libp2p counts it as public.
		for i, h := range []*household{a, b} {
			ip(t, "netns exec %s sysctl -qw net.ipv6.conf.all.forwarding=1", h.router.namespace)
			ip(t, "-n %s address add 3fff::%d/64 dev wan nodad", h.router.namespace, i+1)
			ip(t, "-n %s address add 3fff:%d::1/64 dev lan nodad", h.router.namespace, i+1)
			ip(t, "-n %s route add 3fff:%d::/64 via 3fff::%[2]d", h.router.namespace, 2-i)
			ip(t, "-n %s address add 3fff:%d::2/64 dev eth0 nodad", h.namespace, i+1)
			ip(t, "-n %s route add default via 3fff:%d::1", h.namespace, i+1)
		}
		d := newDuel(a.host, b.host, internetFlags(r))
		d.settles(direct)
		d.finish()
	})
}

func TestTheDoctorNamesWhatIsWrong(t *testing.T) {
	t.Parallel()
	expect := func(h host, flags []string, findings ...string) {
		doctor := h.cli(append([]string{"doctor"}, flags...)...)
		for _, finding := range findings {
			doctor.await(finding)
		}
	}
	t.Run("symmetric router", func(t *testing.T) {
		w := newWorld(t)
		r := w.relay()
		expect(w.household(symmetric).host, append(internetFlags(r), w.relay().as("--bootstrap")...),
			`"check":"relays","verdict":"ok"`, "No router offers to forward", "holes cannot be punched")
	})
	t.Run("ordinary router", func(t *testing.T) {
		w := newWorld(t)
		r := w.relay()
		expect(w.household(ordinary).host, append(internetFlags(r), w.relay().as("--bootstrap")...),
			"No other device answered", "as is usual behind a router")
	})
	t.Run("offline", func(t *testing.T) {
		w := newWorld(t)
		r := w.relay()
		expect(newHost(t), internetFlags(r), "no network that carries multicast", "guest Wi-Fi may want you to sign in")
	})
	t.Run("guest Wi-Fi", func(t *testing.T) {
		t.Parallel()
		a, b := newLAN(t)
		b.cli("lobby").await("listening")
		expect(a, nil, `"check":"multicast","verdict":"ok"`, `"check":"relays","verdict":"skipped"`)
		b.block("th dport != 5353")
		expect(a, nil, "keeps devices apart. Guest Wi-Fi")
	})
}
