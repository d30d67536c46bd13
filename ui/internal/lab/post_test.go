//go:build lab

package lab

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/person"
	"rookery/ui/internal/post"
	"rookery/ui/internal/rig"
)

// alone runs a command to its end, and wants it to have printed some texts.
func (h host) alone(args []string, texts ...string) *process {
	h.Helper()
	p := h.cli(args...)
	check(h, p.cmd.Wait())
	for _, text := range texts {
		if !strings.Contains(p.printed(), text) {
			h.Fatalf("%v did not print %s", args, text)
		}
	}
	return p
}

// befriend has two new homes add each other, as Ada and Bo.
func befriend(ada, bo host) {
	adas, bos := ada.alone([]string{"identity", "new"}), bo.alone([]string{"identity", "new"})
	for i, h := range []host{ada, bo} {
		var other person.Known
		check(h, json.Unmarshal([]byte([]*process{bos, adas}[i].printed()), &other))
		h.alone([]string{"friends", "add", other.Key.String(), "--as", []string{"Bo", "Ada"}[i]})
	}
}

func TestAWholeGameIsPlayedOverTheInternetWithNeverMoreThanOnePlayerRunning(t *testing.T) {
	const mailbox = `"state":"mailbox"`
	w := newWorld(t)
	r, white, black := w.relay(), w.household(symmetric), w.household(symmetric)
	// The relay is found through the DHT.
	online := func(args string) []string { return append(strings.Fields(args), internetFlags(r)...) }
	befriend(white.host, black.host)
	white.alone(online("challenge Bo standard --time 3d --rated --color white"), mailbox)
	black.alone(online("sync"), `"event":"challenge"`)
	black.alone(online("challenges accept Ada"), mailbox)
	match := white.alone(online("sync")).field("start", "match")
	// From here on the match knows its network.
	move := func(action string) []string { return []string{"move", match, action} }
	white.alone(move("f3"), mailbox)
	black.alone([]string{"sync"}, "f2f3")
	black.alone(move("e5"), mailbox)
	r.kill()
	r.start()
	white.renumber(w)
	white.alone(move("g4"), "e7e5", mailbox)
	black.alone(move("Qh4"), "g2g4", mated)
	white.alone([]string{"sync"}, "d8h4", mated)
	wantOneLeaderboard(t, 2, white.host, black.host)
}

func TestFriendsOnOtherNetworksSeeEachOtherUntilOneIsRemoved(t *testing.T) {
	w := newWorld(t)
	r, ada, bo := w.relay(), w.household(symmetric), w.household(symmetric)
	online := func(args string) []string { return append(strings.Fields(args), internetFlags(r)...) }
	befriend(ada.host, bo.host)
	ada.alone(online("friends --online"), `"online":false`)
	lobby := bo.cli(online("lobby --name Bo")...)
	watching := ada.cli(online("lobby --name Ada")...)
	watching.await(bo.key())
	lobby.await(ada.key())
	watching.kill()
	ada.alone(online("friends --online"), `"online":true`)
	lobby.kill()
	bo.alone([]string{"friends", "remove", "Ada"})
	bo.cli(online("lobby")...).await(`"event":"listening"`)
	time.Sleep(3 * time.Second)
	ada.alone(online("friends --online"), `"online":false`)
}

func TestOnALANAMoveGoesToAnOpponentWhoOnlyHasRookeryOpen(t *testing.T) {
	t.Parallel()
	a, b := newLAN(t)
	d := &duel{TB: t, white: a.cli("host", "standard", "--color", "white")}
	d.black = b.cli("join", d.white.field("invite", "invite"))
	d.exchange()
	match := d.white.field("start", "match")
	d.white.kill()
	d.black.kill()
	b.cli("lobby").await(`"event":"listening"`)
	a.alone([]string{"move", match, "e4"}, `"state":"delivered"`)
	if got := b.latest().Plies; got != 3 {
		t.Errorf("the opponent holds %d plies", got)
	}
}

// correspond gives a home slow games of 20 plies, each against another opponent who is never seen again. In half of them
// the player is to move; in a quarter the last move is delivered, and in a quarter it has yet to leave.
func (h host) correspond(b *testing.B, games int, network netconf.Config) {
	b.Helper()
	const plies = 20
	conditions := rig.Casual
	conditions.Time = lockstep.TimeControl{Days: 3}
	own := post.Office{Home: rig.OpenHome(b, h.home), Network: network}
	for game := range games {
		players := [2]post.Office{own, {Home: rig.OpenHome(b, b.TempDir())}}
		id := rig.StartByPost(b, players[0], players[1], conditions)
		for ply := range plies + game%2 {
			rig.MoveByPost(b, players[ply%2], id, engine.Side(ply%2))
			if ply < plies || game%4 == 1 {
				rig.Carry(b, players[ply%2], players[1-ply%2])
			}
		}
		if game%4 != 3 {
			rig.Carry(b, players[1], own)
			rig.Carry(b, own, players[1])
		}
		check(b, players[1].Home.Close())
	}
	// A program leaves its index behind.
	_, err := own.Home.Library.All()
	check(b, err)
	check(b, own.Home.Close())
}

func (h host) traffic() (bytes float64) {
	var links []struct {
		Stats64 struct{ Rx, Tx struct{ Bytes float64 } }
	}
	check(h, json.Unmarshal([]byte(command(h, "ip", "-n", h.namespace, "-s", "-j", "link", "show", "eth0")), &links))
	return links[0].Stats64.Rx.Bytes + links[0].Stats64.Tx.Bytes
}

// BenchmarkSlowGames launches the window on homes with none, 20 and 200, in turns, and then lets each idle on the internet.
func BenchmarkSlowGames(b *testing.B) {
	const launches, settle, span = 15, 20 * time.Second, time.Minute
	sizes, w := []int{0, 20, 200}, worldFor(b)
	r := w.relay()
	var screens []*screen
	for _, games := range sizes {
		h := w.household(ordinary).host
		h.correspond(b, games, netconf.Config{Mode: p2p.Internet, Bootstrap: r.addrs})
		screens = append(screens, h.newScreen())
	}
	for b.Loop() {
		times := make([][]float64, len(sizes))
		for range launches {
			for i, s := range screens {
				start := time.Now()
				p := s.launch()
				s.awaitFrame()
				times[i] = append(times[i], time.Since(start).Seconds()*1000)
				p.kill()
				s.awaitBlank()
			}
		}
		for _, s := range screens {
			s.start(s.env, built("rookery"), internetFlags(r)...)
		}
		time.Sleep(settle)
		var before []float64
		for _, s := range screens {
			before = append(before, s.traffic())
		}
		time.Sleep(span)
		for i, s := range screens {
			b.ReportMetric(median(times[i]), fmt.Sprintf("ms-with-%d", sizes[i]))
			b.ReportMetric((s.traffic()-before[i])/1000/span.Seconds(), fmt.Sprintf("KB/s-with-%d", sizes[i]))
		}
		b.ReportMetric(median(times[len(sizes)-1])/median(times[0]), "launch-ratio")
		screens[len(sizes)-1].picture("slow-games")
	}
}
