//go:build lab

package lab

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
)

// asPeer gives the addresses at which a program has said that it listens, as flags.
func (p *process) asPeer() (flags []string) {
	p.await(`"event":"listening"`)
	var listening struct{ Addrs []string }
	check(p, json.Unmarshal([]byte(p.last("listening")), &listening))
	for _, addr := range listening.Addrs {
		flags = append(flags, "--peer", addr)
	}
	return flags
}

func TestAPrivateMatchAndItsChatStayInItsTwoHomes(t *testing.T) {
	t.Parallel()
	hosts := newParty(t, 3)
	a, b, third := hosts[0], hosts[1], hosts[2]
	third.cli("lobby")
	for _, flags := range [][]string{{"--private"}, nil} {
		d := &duel{TB: t, white: a.cli(append([]string{"host", "standard", "--color", "white", "--rated"}, flags...)...)}
		d.black = b.cli("join", d.white.field("invite", "invite"))
		d.exchange()
		_, err := d.white.in.Write([]byte("say between ourselves\n"))
		check(t, err)
		d.black.await("between ourselves")
		d.finish()
		_, _ = d.white.cmd.Wait(), d.black.cmd.Wait() // finish has seen the result
	}
	a.cli("lobby")
	cli := func(h host, args ...string) string {
		return command(t, built("rookery-cli"), append(args, "--home", h.home)...)
	}
	eventually(t, "the public match spreads", func() bool { return strings.Contains(third.ratings(), `"games":1`) })
	time.Sleep(3 * time.Second)
	if public := cli(a, "ratings", "--public", "--json"); public != third.ratings() || !strings.Contains(a.ratings(), `"games":2`) {
		t.Errorf("the public table is\n%s\nthe third home's\n%s\nand the player's own\n%s", public, third.ratings(), a.ratings())
	}
	if own := cli(a, "ratings"); !strings.Contains(own, "1 private game") {
		t.Error(own)
	}
	if exported := cli(a, "export", a.latest().Match); !strings.HasPrefix(exported, "Rookery record") || strings.Contains(exported, "between ourselves") {
		t.Errorf("%q", exported)
	}
}

func TestACallerFromAnotherNetworkIsNoNeighbourInAnyMode(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"lan", "manual", "internet"} {
		t.Run(mode, func(t *testing.T) {
			w := newWorld(t)
			r, home := w.relay(), w.publicHost()
			// The caller's router is reached by a route, and so is not on the home's own network.
			ip(t, "-n %s address flush dev eth0", home.namespace)
			home.address("eth0", w.nextAddress()+"/32")
			ip(t, "-n %s route add default dev eth0", home.namespace)
			flags := []string{"lobby", "--name", "Secret", "--network", mode, "--listen", "/ip4/0.0.0.0/tcp/4001"}
			if mode == "internet" {
				flags = append(flags, r.as("--bootstrap")...)
			}
			peer := home.cli(flags...).asPeer()
			caller := w.household(ordinary).cli(append(append([]string{"lobby"}, peer...), internetFlags(r)...)...)
			eventually(t, "the caller connects", func() bool {
				return strings.Contains(command(t, "ip", "netns", "exec", home.namespace, "ss", "-Htn", "state", "established", "sport", "4001"), "4001")
			})
			if time.Sleep(8 * time.Second); strings.Contains(caller.printed(), "Secret") {
				t.Error("the caller has learnt the name")
			}
		})
	}
}

func TestNamingARelayJoinsNoneOfTheDHTBehindIt(t *testing.T) {
	w := newWorld(t)
	other := w.relay()
	own, a := w.relay(other.as("--peer")...), w.household(ordinary)
	quiet := a.watch("ip daddr != " + own.ip())
	ip(t, "-n %s route add default dev wan", a.router.namespace)
	a.cli(append([]string{"host", "standard"}, own.as("--relay")...)...).await("p2p-circuit")
	if time.Sleep(8 * time.Second); !quiet() {
		t.Error("packets went elsewhere")
	}
}

func TestAResumedTournamentWaitsAtTheSameRelay(t *testing.T) {
	w := newWorld(t)
	r, a := w.relay(), w.household(ordinary)
	organiser := a.cli(append([]string{"tourney", "host", "standard"}, r.as("--relay")...)...)
	organiser.await(`"event":"tourn`)
	time.Sleep(time.Second)
	organiser.kill()
	quiet := a.watch("meta l4proto udp ip daddr " + r.ip())
	a.cli("resume")
	eventually(t, "the relay is dialled", func() bool { return !quiet() })
}
