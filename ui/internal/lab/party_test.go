//go:build lab

package lab

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// last is the latest event of a kind, or nothing.
func (p *process) last(event string) string {
	printed := p.printed()
	printed = printed[:strings.LastIndexByte(printed, '\n')+1]
	at := strings.LastIndex(printed, `{"event":"`+event+`"`)
	if at < 0 {
		return ""
	}
	line, _, _ := strings.Cut(printed[at:], "\n")
	return line
}

func awaitLobbies(room []*process, others int) {
	for _, p := range room {
		eventually(p, fmt.Sprint("a lobby of ", others), func() bool {
			return strings.Count(p.last("lobby"), `"state":`) == others
		})
	}
}

func newParty(tb testing.TB, size int) (hosts []host) {
	tb.Helper()
	s := newSwitch(tb)
	for range size {
		hosts = append(hosts, newHost(tb).plugInto(s))
	}
	return hosts
}

// meet starts a program on every host at once, and then kills one.
func meet(hosts []host) (allSeen, killedGone time.Duration) {
	began := time.Now()
	var room []*process
	for _, h := range hosts {
		room = append(room, h.cli("lobby"))
	}
	awaitLobbies(room, len(hosts)-1)
	allSeen, began = time.Since(began), time.Now()
	room[0].kill()
	awaitLobbies(room[1:], len(hosts)-2)
	killedGone = time.Since(began)
	for _, p := range room[1:] {
		p.kill()
	}
	return allSeen, killedGone
}

// playSwiss has the first host organise, and play too. Another is killed in its first game, and restarted.
func playSwiss(hosts []host) time.Duration {
	began := time.Now()
	room := []*process{hosts[0].cli("tourney", "host", "standard", "--rated",
		"--time", "10+5", "--players", fmt.Sprint(len(hosts)), "--player", "bot:1")}
	for _, h := range hosts[1:] {
		room = append(room, h.cli("tourney", "join", "--player", "bot:1"))
	}
	organiser, victim := room[0], -1
	eventually(organiser, "a move", func() bool {
		victim = 1 + slices.IndexFunc(room[1:], func(p *process) bool { return p.last("action") != "" })
		return victim > 0
	})
	room[victim].kill()
	if room[victim].last("end") != "" {
		organiser.Fatal("the kill came after the game")
	}
	room[victim] = hosts[victim].cli("resume")
	for told := ""; organiser.last("standings") == ""; told = organiser.last("result") {
		eventually(organiser, "another result", func() bool {
			return organiser.last("result") != told || organiser.last("standings") != ""
		})
	}
	want := organiser.last("standings")
	for _, p := range room {
		p.await(`"event":"standings"`)
		if p.cmd.Wait() != nil || p.last("standings") != want {
			p.Errorf("%v, with the standings %s", p.cmd.ProcessState, p.last("standings"))
		}
	}
	if printed := organiser.printed(); strings.Count(want, `"withdrawn":false`) != len(hosts) ||
		strings.Count(printed, `"basis":"proved"`) != strings.Count(printed, `"event":"result"`) {
		organiser.Errorf("not every game was played out: %s", want)
	}
	return time.Since(began)
}

func TestEverybodyInAHallSeesEverybodyElseUntilTheyAreKilled(t *testing.T) {
	// That is more than the greeters, who alone keep running mDNS.
	meet(newParty(t, 16))
}

func TestASwissIsFinishedThroughAKill(t *testing.T) { playSwiss(newParty(t, 5)) }

func TestRoomsKeepTwoPartiesOnOneNetworkApart(t *testing.T) {
	var rooms [3][]*process
	for i, h := range newParty(t, 6) {
		name := []string{"Café One", "two", "", " café  ONE", "TWO", ""}[i]
		rooms[i%3] = append(rooms[i%3], h.cli("lobby", "--room", name, "--name", fmt.Sprint("Party", i%3)))
	}
	for _, room := range rooms {
		awaitLobbies(room, 1)
	}
	for i, room := range rooms {
		if printed := room[0].printed() +
			room[1].printed(); strings.Count(printed, `"Party`) != strings.Count(printed, fmt.Sprint(`"Party`, i)) {
			t.Errorf("room %d has seen another", i)
		}
	}
}

func BenchmarkParty(b *testing.B) {
	for _, size := range []int{3, 30} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			var seen, gone, swiss []float64
			for b.Loop() {
				hosts := newParty(b, size)
				allSeen, killedGone := meet(hosts)
				seen = append(seen, allSeen.Seconds())
				gone = append(gone, killedGone.Seconds())
				swiss = append(swiss, playSwiss(hosts).Seconds())
			}
			report(b, "all-seen-s", seen, nil)
			report(b, "killed-gone-s", gone, nil)
			report(b, "swiss-s", swiss, nil)
			b.ReportMetric(slices.Max(seen), "worst-all-seen-s")
			b.ReportMetric(slices.Max(gone), "worst-killed-gone-s")
		})
	}
}
