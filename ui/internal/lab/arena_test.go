//go:build lab

package lab

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

var quickMate = strings.Fields("f2f3 e7e5 g2g4 d8h4")

// A regular is a person at a terminal in an arena, who thinks for a few seconds and plays the fool's mate.
type regular struct {
	host
	program *process
	read    int // bytes of its output

	thinks time.Duration // on average
	black  bool
	ply    int       // negative between games
	due    time.Time // of its move; zero once that is typed
	free   time.Time // since when it has had no game; zero before the first
	waits  []float64
}

func (r *regular) step(now time.Time) {
	printed := r.program.printed()[r.read:]
	printed = printed[:strings.LastIndexByte(printed, '\n')+1]
	r.read += len(printed)
	for line := range strings.Lines(printed) {
		var e struct{ Event, Side string }
		_ = json.Unmarshal([]byte(line), &e) // standard error is among it
		switch e.Event {
		case "start":
			r.black, r.ply = e.Side == "black", 0
			if !r.free.IsZero() {
				r.waits = append(r.waits, now.Sub(r.free).Seconds())
			}
		case "action":
			r.ply++
		case "end":
			r.ply, r.free = -1, now
		default:
			continue
		}
		r.due = now.Add(r.thinks/2 + rand.N(r.thinks))
	}
	if r.ply >= 0 && r.ply < len(quickMate) && r.black == (r.ply%2 == 1) && !r.due.IsZero() && now.After(r.due) {
		r.due = time.Time{}
		r.program.typeLines(quickMate[r.ply])
	}
}

// A visitor plays the same in a browser.
type visitor struct {
	*tab
	name                string
	games, board, moves int
}

func (v *visitor) step(organiser *process) {
	var latest string
	for line := range strings.Lines(organiser.printed()) {
		if strings.HasPrefix(line, `{"event":"round"`) && strings.Contains(line, `"name":"`+v.name+`"`) {
			latest = line
		}
	}
	var round struct {
		Pairings []struct {
			Board        int
			White, Black struct{ Name string }
		}
	}
	if json.Unmarshal([]byte(latest), &round) != nil || !strings.Contains(v.shown(), "Your move") {
		return
	}
	for _, p := range round.Pairings {
		if black := p.Black.Name == v.name; black || p.White.Name == v.name {
			if p.Board != v.board {
				v.games, v.board, v.moves = v.games+1, p.Board, 0
			}
			if v.moves < 2 {
				v.tapMove(quickMate[2*v.moves+map[bool]int{true: 1}[black]], black)
				v.moves++
			}
		}
	}
}

// playArena kills and restarts a tenth of its players. It gives how long each waited between two games, in seconds.
func playArena(tb testing.TB, players, browsers, minutes int, thinks time.Duration) (waits []float64) {
	tb.Helper()
	hosts := newParty(tb, players+1)
	organiser := hosts[0].cli("tourney", "host", "standard", "--format", "arena", "--minutes", fmt.Sprint(minutes),
		"--rated", "--time", "5+0", "--serve")
	var visitors []*visitor
	for i, h := range hosts[1 : 1+browsers] {
		v := &visitor{tab: h.newBrowser(), name: fmt.Sprint("Phone", i)}
		v.open(organiser.field("tournament", "url") + "?name=" + v.name)
		v.goTo("Tourney")
		v.press("[Join]")
		visitors = append(visitors, v)
	}
	var room []*regular
	for _, h := range hosts[1+browsers:] {
		room = append(room, &regular{host: h, program: h.cli("tourney", "join"), ply: -1, thinks: thinks})
	}
	eventually(tb, "all have entered", func() bool { return strings.Count(organiser.printed(), `"event":"joined"`) == players })
	organiser.typeLines("start")

	var mu sync.Mutex
	var playing sync.WaitGroup
	defer playing.Wait()
	began, lasts := time.Now(), time.Duration(minutes)*time.Minute
	going := func() bool {
		time.Sleep(50 * time.Millisecond)
		return organiser.last("standings") == "" && time.Since(began) < lasts+2*time.Minute
	}
	playing.Go(func() {
		for going() {
			mu.Lock()
			for _, r := range room {
				r.step(time.Now())
			}
			mu.Unlock()
		}
	})
	for killed, victims := 0, max(1, players/10); going(); {
		for _, v := range visitors {
			v.step(organiser)
		}
		if killed < victims && time.Since(began) > lasts*time.Duration(killed+1)/time.Duration(victims+1) {
			mu.Lock()
			r := room[killed]
			r.program.kill()
			r.program, r.read, r.ply, r.free = r.cli("resume"), 0, -1, time.Time{}
			mu.Unlock()
			killed++
		}
	}
	playing.Wait()
	wantOneTable(organiser, room, visitors)
	for _, r := range room {
		waits = append(waits, r.waits...)
	}
	return waits
}

func wantOneTable(organiser *process, room []*regular, visitors []*visitor) {
	want, printed := organiser.last("standings"), organiser.printed()
	var table struct {
		Rows []struct {
			Name         string
			Rank, Points int
		}
	}
	games := strings.Count(printed, `"event":"result"`)
	if json.Unmarshal([]byte(want), &table) != nil || games < len(table.Rows) ||
		strings.Count(printed, `"basis":"proved"`) != games {
		organiser.Fatalf("not every one of %d games was played out: %s", games, want)
	}
	organiser.Logf("%d games", games)
	for _, r := range room {
		r.program.await(`"event":"standings"`)
		if r.program.cmd.Wait() != nil || r.program.last("standings") != want {
			r.Errorf("%v, with the standings %s", r.program.cmd.ProcessState, r.program.last("standings"))
		}
	}
	for _, v := range visitors {
		if v.games < 2 {
			v.Errorf("%s has not been paired again", v.name)
		}
		v.Logf("%s has played %d", v.name, v.games)
		// The buttons of a finished match change as the end of the arena comes in.
		for tries := 0; tries < 5 && !strings.Contains(v.shown(), "Finished after"); tries++ {
			v.press("[Standings]")
			time.Sleep(time.Second)
		}
		v.sees(fmt.Sprintf("Finished after %d games", games))
		for _, row := range table.Rows {
			if row.Name == v.name {
				v.sees(fmt.Sprintf("You are number %d of %d, with %d.", row.Rank, len(table.Rows), row.Points))
			}
		}
	}
}

func TestAnArenaEndsWithOneTableThroughAKill(t *testing.T) {
	t.Parallel()
	playArena(t, 5, 0, 1, time.Second)
}

func BenchmarkArena(b *testing.B) {
	for _, size := range [][2]int{{3, 0}, {30, 2}} {
		b.Run(fmt.Sprint(size[0]), func(b *testing.B) {
			waits := playArena(b, size[0], size[1], 2, 6*time.Second)
			slices.Sort(waits)
			b.ReportMetric(waits[len(waits)/2], "median-wait-s")
			b.ReportMetric(waits[len(waits)*95/100], "p95-wait-s")
			b.ReportMetric(waits[len(waits)-1], "longest-wait-s")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func TestAPhoneReadsThePairingsWithoutLoadingTheGame(t *testing.T) {
	hosts := newParty(t, 2)
	organiser, phone := hosts[0].cli("tourney", "host", "standard", "--title", "Club <i>night</i>", "--serve"),
		hosts[1].newBrowser()
	organiser.typeText("enter <img src=x onerror=alert(1)>\nenter Ann\nenter Bob\nenter Zoë\nenter Di\nstart\n" +
		"rule 1 1-0\nannounce Tea at eight")
	organiser.await(`"event":"announcement"`)
	phone.do(chromedp.Navigate(organiser.field("tournament", "results")))
	phone.awaitTrue(`document.body.innerText.includes("<img src=x onerror=alert(1)>") && document.title == "Club <i>night</i>"`)
	phone.picture("results")
	organiser.typeText("rule 2 draw")
	phone.awaitTrue(`document.body.innerText.includes("Round 2 of 3")`)
	if !evaluate[bool](phone, `document.querySelector("img, script, i") == null &&
		performance.getEntriesByType("resource").length == 0 &&
		document.documentElement.scrollWidth <= innerWidth`) {
		t.Error("the page has loaded something, or is too wide")
	}
}
