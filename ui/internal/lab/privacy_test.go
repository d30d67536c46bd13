//go:build lab

package lab

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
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
	if public := cli(a, "ratings", "--public", "--json"); public != third.ratings() ||
		!strings.Contains(a.ratings(), `"games":2`) {
		t.Errorf("the public table is\n%s\nthe third home's\n%s\nand the player's own\n%s",
			public, third.ratings(), a.ratings())
	}
	if own := cli(a, "ratings"); !strings.Contains(own, "1 private game") {
		t.Error(own)
	}
	if exported := cli(a, "export", a.latest().Match); !strings.HasPrefix(exported, "Rookery record") ||
		strings.Contains(exported, "between ourselves") {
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
			home.keepToItself(w.nextAddress())
			flags := []string{"lobby", "--name", "Secret", "--network", mode, "--listen", "/ip4/0.0.0.0/tcp/4001"}
			if mode == "internet" {
				flags = append(flags, r.as("--bootstrap")...)
			}
			peer := home.cli(flags...).asPeer()
			caller := w.household(ordinary).cli(append(append([]string{"lobby"}, peer...), internetFlags(r)...)...)
			eventually(t, "the caller connects", func() bool {
				return strings.Contains(command(t, "ip", "netns", "exec", home.namespace,
					"ss", "-Htn", "state", "established", "sport", "4001"), "4001")
			})
			time.Sleep(8 * time.Second)
			if strings.Contains(caller.printed(), "Secret") {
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
	time.Sleep(8 * time.Second)
	if !quiet() {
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

// peerID is the name in libp2p of a program that has said where it listens.
func (p *process) peerID() string {
	addr := p.asPeer()[1]
	return addr[strings.LastIndex(addr, "/")+1:]
}

func TestAStrangerWhoKnowsAPlayersKeyAndRelayLearnsNoAddress(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"behind a router", "with a public address"} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			r, far := w.relay(), w.publicHost()
			farAddress := fmt.Sprint(publicNet, w.last)
			a := w.household(ordinary)
			player, address := a.host, a.wan
			if name == "with a public address" {
				player = w.publicHost()
				address = fmt.Sprint(publicNet, w.last)
				player.keepToItself(address)
			}
			player.nft("table ip watch { chain out { type filter hook output priority 0; ip daddr " +
				farAddress + " counter; }\n}")
			// An open invite is listed in the DHT, and is not the stranger's.
			flags := append([]string{"--name", "Secret"}, internetFlags(r)...)
			lobby := player.cli(append([]string{"lobby"}, flags...)...)
			id := lobby.peerID()
			lobby.kill()
			player.cli(append([]string{"host", "standard", "--private"}, flags...)...).await("p2p-circuit")
			time.Sleep(2 * time.Second)
			stranger := far.stranger("look up", r.addrs[0], id)
			stranger.await("the stranger is done: <nil>")
			if learnt := stranger.printed(); strings.Contains(learnt, address) || strings.Contains(learnt, "192.168.") {
				t.Error("the stranger has learnt an address")
			}
			if !strings.Contains(command(t, "ip", "netns", "exec", player.namespace, "nft", "list table ip watch"),
				"packets 0 ") {
				t.Error("the player has sent packets to the stranger")
			}
		})
	}
}

func TestARelayTellsAStrangerTheSameOfAPlayerWhoIsOnlineAndOneWhoIsNot(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"internet", "lan"} {
		t.Run(mode, func(t *testing.T) {
			w := newWorld(t)
			r, far, a, friend := w.relay(), w.publicHost(), w.household(symmetric), w.household(symmetric)
			flags := append([]string{"--network", mode}, r.as("--relay")...)
			d := newDuel(a.host, friend.host, flags)
			d.finish()
			_, _ = d.white.cmd.Wait(), d.black.cmd.Wait() // finish has seen the result
			player := a.cli(append([]string{"lobby", "--verbose"}, flags...)...)
			id := player.peerID()
			knock := func() string {
				stranger := far.stranger("knock", r.addrs[0], id)
				stranger.await("the stranger is done: <nil>")
				return stranger.printed()
			}
			// The lobby declines a challenge, which shows that the friend's call has come through.
			isOnline := func() {
				friend.cli(append([]string{"challenge", a.fingerprint(), "standard"}, flags...)...).awaitExit("declined")
			}
			player.await("relay place won")
			isOnline()
			online := knock()
			r.kill()
			mark := len(player.printed())
			r.start()
			player.awaitNext(mark, "relay place won")
			isOnline()
			restarted := knock()
			player.kill()
			r.kill()
			r.start()
			if offline := knock(); online != offline || restarted != offline || !strings.Contains(offline, "PERMISSION_DENIED") {
				t.Errorf("online:\n%s\nafter the relay's restart:\n%s\noffline:\n%s", online, restarted, offline)
			}
		})
	}
}

func (p *process) awaitExit(text string) {
	p.Helper()
	p.await(text)
	_ = p.cmd.Wait() // its words have been seen
}

// keepToItself makes every other public host a distant one, and no neighbour.
func (h host) keepToItself(address string) {
	ip(h, "-n %s address flush dev eth0", h.namespace)
	h.address("eth0", address+"/32")
	ip(h, "-n %s route add default dev eth0", h.namespace)
}

func TestASeekIsSeenWithoutShowingWhoLooksAndNotByTheBlocked(t *testing.T) {
	w := newWorld(t)
	r, seeker, idle, blocked := w.relay(), w.household(ordinary), w.household(ordinary), w.household(ordinary)
	d := newDuel(seeker.host, blocked.host, internetFlags(r))
	d.finish()
	_, _ = d.white.cmd.Wait(), d.black.cmd.Wait() // finish has seen the result
	settings := fmt.Sprintf(`{"version":1,"blocked":[{"player":%q,"name":"Player"}]}`, blocked.key())
	check(t, os.WriteFile(filepath.Join(seeker.home, "settings.json"), []byte(settings), 0o600))
	quiet := idle.watch("ip daddr " + seeker.wan)
	seeker.cli(append([]string{"host", "standard", "--name", "Seeker"}, internetFlags(r)...)...)
	shunned := blocked.cli(append([]string{"lobby"}, internetFlags(r)...)...)
	idle.cli(append([]string{"lobby"}, internetFlags(r)...)...).await(`"name":"Seeker","game":"standard"`)
	time.Sleep(6 * time.Second)
	if !quiet() || strings.Contains(shunned.printed(), "Seeker") {
		t.Error("the idle player has dialled the seeker, or the blocked one sees it")
	}
}

func TestARelayHoldsNoPlaceForAnotherProgram(t *testing.T) {
	w := newWorld(t)
	w.publicHost().stranger("reserve", w.relay().addrs[0]).await("PERMISSION_DENIED")
}

func TestOldChatCannotBeReplayedToANewcomer(t *testing.T) {
	t.Parallel()
	hosts := newParty(t, 4)
	author, listener := hosts[0].cli("lobby", "--name", "Author"), hosts[3].cli("lobby")
	awaitLobbies([]*process{author, listener}, 1)
	replayer := hosts[1].stranger("replay", author.asPeer()[1])
	replayer.await("listening")
	time.Sleep(time.Second)
	say := func(text string) {
		_, err := fmt.Fprintln(author.in, "say", text)
		check(t, err)
		listener.await(text)
	}
	say("before you came")
	newcomer := hosts[2].cli("lobby")
	newcomer.await("Author")
	replayer.typeLines(newcomer.asPeer()[1])
	replayer.await("before you came")
	time.Sleep(time.Second)
	say("now that you are here")
	newcomer.await("now that you are here")
	if strings.Contains(newcomer.printed(), "before you came") {
		t.Error("the newcomer is shown old chat")
	}
}

func TestTheLogTellsOfAMatchAndHoldsNoKeyInviteNameOrChat(t *testing.T) {
	w := newWorld(t)
	r, a, b := w.relay(), w.household(ordinary), w.household(ordinary)
	d := newDuel(a.host, b.host, append(internetFlags(r), "--name", "Nobody-Knows", "--verbose"))
	d.settles(direct)
	_, err := fmt.Fprintln(d.white.in, "say between ourselves")
	check(t, err)
	d.black.await("between ourselves")
	d.finish()
	for h, p := range map[*household]*process{a: d.white, b: d.black} {
		check(t, p.cmd.Wait())
		text, err := os.ReadFile(filepath.Join(h.home, "log.txt"))
		check(t, err)
		for _, told := range []string{"network started", "match opened", "relayed=false", "reason=checkmate"} {
			if !strings.Contains(string(text), told) || !strings.Contains(p.printed(), "level=INFO") {
				t.Errorf("the log lacks %q:\n%s", told, text)
			}
		}
		id := r.addrs[0][strings.LastIndex(r.addrs[0], "/")+1:]
		for _, kept := range []string{
			a.key()[:12], b.key()[:12], id, d.white.field("invite", "invite")[8:40], "Nobody-Knows", "ourselves",
		} {
			if strings.Contains(string(text), kept) {
				t.Errorf("the log holds %q", kept)
			}
		}
	}
}
