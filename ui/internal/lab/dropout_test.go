//go:build lab

package lab

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	offline   = `"event":"offline"`
	claimable = `"event":"claimable"`
	// goneAfter is most of the minute for which a claim has to wait.
	goneAfter = 45 * time.Second
)

// ratedDuel leaves White to move, with the clocks running.
func ratedDuel(a, b host, clock string) *duel {
	d := &duel{TB: a.TB, white: a.cli("host", "standard", "--color", "white", "--rated", "--time", clock)}
	d.black = b.cli("join", d.white.field("invite", "invite"))
	d.exchange()
	return d
}

// awaitWitnesses waits until each player has heard a neighbour directly. A lobby may know of one only by hearsay.
func awaitWitnesses(players []host) {
	for _, h := range players {
		eventually(h, "the link has a witness", func() bool {
			log, _ := os.ReadFile(filepath.Join(h.home, "log.txt"))
			return strings.Contains(string(log), "link has a witness")
		})
	}
}

func (h host) ratings() string {
	return command(h, built("rookery-cli"), "ratings", "--json", "--home", h.home)
}

func wantOneLeaderboard(t *testing.T, rows int, hosts ...host) {
	t.Helper()
	for _, h := range hosts {
		eventually(t, "the leaderboards agree", func() bool {
			return strings.Count(h.ratings(), `"rating"`) == rows && h.ratings() == hosts[0].ratings()
		})
	}
}

func TestAWaitingPlayerWhoIsCutOffIsToldSoCannotClaimAndConcedes(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ cut, mend func(host) }{
		"every packet is dropped": {func(h host) { h.block("") }, host.mend},
		"the cable is out": {
			func(h host) { ip(h, "-n %s link set eth0 down", h.namespace) },
			func(h host) { ip(h, "-n %s link set eth0 up", h.namespace) },
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			hosts := newParty(t, 3)
			third := hosts[2].cli("lobby")
			d := ratedDuel(hosts[0], hosts[1], "10+0")
			awaitLobbies([]*process{third}, 2)
			awaitWitnesses(hosts[:2])
			c.cut(hosts[1])
			d.white.typeLines("e4 claim")
			d.black.typeLines("claim")
			d.black.await(offline)
			time.Sleep(goneAfter)
			d.white.await(`"winner":"white","reason":"abandonment"},"standing":"claimed"`)
			wantOneLeaderboard(t, 2, hosts[0], hosts[2])
			check(t, d.white.cmd.Wait())
			c.mend(hosts[1])
			d.black.await(`"winner":"white","reason":"abandonment"},"standing":"claimed"`)
			wantOneLeaderboard(t, 2, hosts...)
			if strings.Contains(d.black.printed(), claimable) || strings.Contains(d.white.printed(), offline) {
				t.Error("the wrong player is offered the claim, or told that it is offline")
			}
		})
	}
}

func TestWhenOnlyTheWayBetweenThePlayersFailsAClaimIsContestedEverywhere(t *testing.T) {
	t.Parallel()
	hosts := newParty(t, 3)
	third := hosts[2].cli("lobby")
	d := ratedDuel(hosts[0], hosts[1], "10+0")
	awaitLobbies([]*process{third}, 2)
	awaitWitnesses(hosts[:2])
	for i, h := range hosts[:2] {
		h.block("ip saddr " + hosts[1-i].lanAddress())
	}
	d.black.typeLines("claim")
	time.Sleep(goneAfter)
	d.white.await(`"standing":"disputed"`)
	eventually(t, "the third home hears the contest", func() bool {
		return strings.Contains(command(t, built("rookery-cli"), "history", "--all", "--json", "--home", hosts[2].home),
			`"standing":"disputed"`)
	})
	d.black.kill()
	hosts[1].cli("lobby")
	wantOneLeaderboard(t, 0, hosts...)
	d.neverTold(offline)
}

func TestAPlayerWhoseProcessIsStoppedLosesItsOwnTime(t *testing.T) {
	t.Parallel()
	a, b := newLAN(t)
	d := ratedDuel(a, b, "0.5+0")
	check(t, d.black.cmd.Process.Signal(syscall.SIGSTOP))
	d.white.typeLines("e4")
	d.black.typeLines("claim")
	time.Sleep(40 * time.Second)
	check(t, d.black.cmd.Process.Signal(syscall.SIGCONT))
	d.await(`"winner":"white","reason":"timeout"`)
	wantOneLeaderboard(t, 2, a, b)
}

func TestANeighbourWhoHasGoneBeforeDoesNotMakeAQuittersOpponentOffline(t *testing.T) {
	t.Parallel()
	hosts := newParty(t, 3)
	third := hosts[2].cli("lobby")
	d := ratedDuel(hosts[0], hosts[1], "10+0")
	awaitLobbies([]*process{third}, 2)
	awaitWitnesses(hosts[:2])
	third.kill()
	time.Sleep(12 * time.Second)
	d.white.kill()
	d.black.typeLines("claim")
	time.Sleep(goneAfter)
	d.black.await(`"winner":"black","reason":"abandonment"`)
	d.neverTold(offline)
}

func TestAnotherProgramOnTheOpponentsDeviceDoesNotMakeItsOpponentOffline(t *testing.T) {
	t.Parallel()
	hosts := newParty(t, 2)
	second := hosts[0]
	second.home = t.TempDir()
	third := second.cli("lobby")
	d := ratedDuel(hosts[0], hosts[1], "10+0")
	awaitLobbies([]*process{third}, 2)
	time.Sleep(3 * time.Second)
	third.kill()
	d.white.kill()
	d.black.typeLines("claim")
	time.Sleep(goneAfter)
	d.black.await(`"winner":"black","reason":"abandonment"`)
	d.neverTold(offline)
}
