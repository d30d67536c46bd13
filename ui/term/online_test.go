package term

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const patience = time.Minute

var loopback = []string{
	"--network", "manual", "--listen", "/ip4/127.0.0.1/udp/0/quic-v1", "--listen", "/ip4/127.0.0.1/tcp/0",
}

type event struct {
	Event, Invite, Match, Side, Opponent, Action, Hash, Standing, State, Text, Kind, Verdict string
	Addrs                                                                                    []string
	N, Lane                                                                                  int
	Replayed, Delivered                                                                      bool
	Outcome                                                                                  struct{ Winner, Reason string }
	Code, Game, Time, Name, Step, Score, Basis, Tournament                                   string
	Round                                                                                    int
	Rating, Before                                                                           float64
	Asked                                                                                    bool
	Sitting                                                                                  [2]float64
	Players                                                                                  []playerJSON
	Matches                                                                                  []liveJSON
	Proposal                                                                                 struct {
		Game    string
		Changed bool
	}
	Rows []struct {
		Player, Name, State string
		Points              float64
		Rank                int
	}
	Seeks          []seekJSON
	Letter, Player string
	Added, Known   int
	Pairings       []pairingJSON
}

// A program is a real process of the terminal program.
type program struct {
	*testing.T
	cmd    *exec.Cmd
	in     io.WriteCloser
	events chan event
	seen   []event
	errOut strings.Builder
}

func run(t *testing.T, home string, args ...string) *program {
	t.Helper()
	p := &program{T: t, events: make(chan event, 10_000)}
	p.cmd = exec.CommandContext(t.Context(), "rookery-cli", append(args, "--json", "--home", home)...)
	p.cmd.Stderr = &p.errOut
	p.in, _ = p.cmd.StdinPipe()
	out, _ := p.cmd.StdoutPipe()
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		defer close(p.events)
		for lines := bufio.NewScanner(out); lines.Scan(); {
			var e event
			if json.Unmarshal(lines.Bytes(), &e) != nil {
				e.Event = "not JSON"
			}
			p.events <- e
		}
	}()
	t.Cleanup(p.kill)
	return p
}

func runOnline(t *testing.T, home string, args ...string) *program {
	t.Helper()
	return run(t, home, append(args, loopback...)...)
}

func (p *program) typeLines(lines ...string) {
	_, _ = fmt.Fprintln(p.in, strings.Join(lines, "\n")) // a dead program shows in what is awaited
}

func (p *program) awaitThat(wanted func(event) bool) event {
	p.Helper()
	for timeout := time.After(patience); ; {
		select {
		case e, more := <-p.events:
			if !more || e.Event == "not JSON" {
				p.kill()
				p.Fatalf("the output ended or broke after %+v: %s", p.seen, p.errOut.String())
			}
			p.seen = append(p.seen, e)
			if wanted(e) {
				return e
			}
		case <-timeout:
			p.Fatalf("nothing came after %+v", p.seen)
		}
	}
}

func (p *program) await(name string) event {
	p.Helper()
	return p.awaitThat(func(e event) bool { return e.Event == name })
}

// wait reads the rest of the output, and gives the exit status.
func (p *program) wait() int {
	defer time.AfterFunc(patience, func() { _ = p.cmd.Process.Kill() }).Stop()
	for e := range p.events {
		p.seen = append(p.seen, e)
	}
	_ = p.cmd.Wait()
	return p.cmd.ProcessState.ExitCode()
}

func (p *program) kill() {
	_ = p.cmd.Process.Kill()
	p.wait()
}

func (p *program) finish() event {
	p.Helper()
	if status := p.wait(); status != exitOK || p.seen[len(p.seen)-1].Event != "end" {
		p.Fatalf("status %d after %+v: %s", status, p.seen, p.errOut.String())
	}
	return p.seen[len(p.seen)-1]
}

func wantBlackToWin(t *testing.T, a, b *program, reason string) {
	t.Helper()
	first, second := a.finish(), b.finish()
	if first.Outcome.Winner != "black" || first.Outcome.Reason != reason || first.Standing != "proved" ||
		first.Hash != second.Hash || first.Outcome != second.Outcome || first.Match != second.Match {
		t.Fatalf("%+v\n%+v", first, second)
	}
}

func TestAPastedInviteLeadsToAGameWithChatAndATakeback(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	host := runOnline(t, home, "host", "standard", "--color", "white", "--time", "3+2", "--name", "a\x1b[2Jb")
	invite := host.await("invite").Invite
	if second := runOnline(t, home, "lobby"); second.wait() != exitFault ||
		!strings.Contains(second.errOut.String(), "--home DIR") {
		t.Errorf("a second program on the home: %s", second.errOut.String())
	}
	guest := runOnline(t, t.TempDir(), "join", "Come", "and", "play:", strings.ToUpper(invite[:50]), invite[50:]+"!")
	if start := guest.await("start"); start.Side != "black" || start.Opponent != "a[2Jb" {
		t.Errorf("%+v", start)
	}
	if late := runOnline(t, t.TempDir(), "join", invite); late.wait() != exitFault ||
		!strings.Contains(late.errOut.String(), "taken") {
		t.Errorf("a used invite: %s", late.errOut.String())
	}
	host.typeLines("say hello \u202ethere", "f3")
	if got := guest.await("chat").Text; got != "hello there" {
		t.Errorf("chat: %q", got)
	}
	guest.typeLines("e5")
	host.typeLines("takeback")
	if got := guest.await("offer"); got.Side != "white" || got.Kind != "takeback" {
		t.Errorf("%+v", got)
	}
	guest.typeLines("takeback", "e6", "Qh4")
	host.await("takeback")
	host.typeLines("f4", "g4")
	wantBlackToWin(t, host, guest, "checkmate")
}

func TestJoinWithoutAnInviteTakesAListedSeekAndNeverAPrivateOne(t *testing.T) {
	t.Parallel()
	private := runOnline(t, t.TempDir(), "host", "standard", "--private")
	hub := private.await("invite").Addrs[0]
	host := runOnline(t, t.TempDir(), "host", "chess960", "--color", "black", "--rated", "--peer", hub)
	lobby := runOnline(t, t.TempDir(), "lobby", "--peer", hub)
	if seeks := lobby.awaitThat(func(e event) bool { return len(e.Seeks) > 0 }).Seeks; len(seeks) != 1 ||
		seeks[0].Game != "chess960" || !seeks[0].Rated {
		t.Errorf("%+v", seeks)
	}
	guest := runOnline(t, t.TempDir(), "join", "--peer", hub)
	guest.typeLines("resign")
	wantBlackToWin(t, host, guest, "resignation")
}

func TestAFlagFallsOverTheNetwork(t *testing.T) {
	t.Parallel()
	host := runOnline(t, t.TempDir(), "host", "standard", "--color", "white", "--time", "0.01+0")
	guest := runOnline(t, t.TempDir(), "join", host.await("invite").Invite, "--player", "bot:1")
	host.typeLines("e4")
	wantBlackToWin(t, host, guest, "timeout")
}

func TestWithTheOpponentGoneAScriptCanLeaveOrResignAndTheEndIsHandedOverLater(t *testing.T) {
	t.Parallel()
	homes := [2]string{t.TempDir(), t.TempDir()}
	host := runOnline(t, homes[0], "host", "standard", "--color", "white")
	guest := runOnline(t, homes[1], "join", host.await("invite").Invite)
	host.await("start")
	guest.await("start")
	host.kill()
	guest.kill()

	host = run(t, homes[0], "resume")
	_ = host.in.Close()
	if host.wait() != exitFault || !strings.Contains(host.errOut.String(), "input ended") {
		t.Fatalf("ended input: %s", host.errOut.String())
	}
	host = run(t, homes[0], "resume")
	host.typeLines("resign")
	if host.finish().Delivered {
		t.Error("the end is said to be delivered")
	}
	wantBlackToWin(t, run(t, homes[1], "resume"), run(t, homes[0], "resume"), "resignation")
}

func TestAGuestThatSignedButCouldNotStoreTheMatchResumesIt(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	// A link to nowhere lists as an empty folder, but takes no file.
	if err := os.Symlink("nowhere", filepath.Join(home, "matches")); err != nil {
		t.Fatal(err)
	}
	host := runOnline(t, t.TempDir(), "host", "standard", "--color", "black")
	guest := runOnline(t, home, "join", "--peer", host.await("invite").Addrs[0])
	if guest.wait() != exitFault || !strings.Contains(guest.errOut.String(), "could not be saved") ||
		os.Remove(filepath.Join(home, "matches")) != nil {
		t.Fatalf("the first try: %s", guest.errOut.String())
	}
	guest = run(t, home, "resume")
	guest.typeLines("resign")
	wantBlackToWin(t, host, guest, "resignation")
}

// A victim is a home whose program is killed again and again.
type victim struct {
	home string
	*program
}

func TestKillsAtAnyMomentLoseNoMoveThatWasShown(t *testing.T) {
	t.Parallel()
	const killsWanted = 40
	random := rand.New(rand.NewPCG(1, 2))
	for kills := 0; kills < killsWanted; {
		victims := [2]victim{{home: t.TempDir()}, {home: t.TempDir()}}
		victims[0].program = runOnline(t, victims[0].home, "host", "standard", "--player", "bot:0", "--time", "60+0")
		victims[1].program = runOnline(t, victims[1].home, "join", victims[0].await("invite").Invite, "--player", "bot:0")
		match := victims[1].await("start").Match
		shown := map[int]string{}
		note := func(events []event) {
			for _, e := range events {
				if before := shown[e.N]; e.Event == "action" {
					shown[e.N] = e.Hash
					if before != "" && before != e.Hash {
						t.Fatalf("entry %d was shown as two different moves", e.N)
					}
				}
			}
		}
		for over := false; !over && kills < killsWanted; {
			v := &victims[random.IntN(2)]
			v.awaitThat(func(e event) bool { return e.Event == "end" || e.Event == "action" && !e.Replayed })
			time.Sleep(time.Duration(random.IntN(5000)) * time.Microsecond)
			v.kill()
			note(v.seen)
			over = slices.ContainsFunc(v.seen, func(e event) bool { return e.Event == "end" })
			kills++
			if kills%3 == 0 {
				tear(t, filepath.Join(v.home, "matches", match+".match"))
			}
			// No network flags: a match goes on where it began.
			v.program = run(t, v.home, "resume", match)
		}
		ends := [2]event{victims[0].finish(), victims[1].finish()}
		for _, v := range victims {
			note(v.seen)
		}
		for _, v := range victims {
			held := slices.DeleteFunc(v.seen, func(e event) bool { return e.Event != "action" })
			if len(held) != len(shown) || ends[0].Hash != ends[1].Hash || ends[0].Standing != "proved" {
				t.Fatalf("%d of %d moves are held, and the ends are %+v", len(held), len(shown), ends)
			}
		}
	}
}

// tear leaves the start of a write that never finished.
func tear(t *testing.T, path string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		const header = len("Rookery match\n") + 1
		err = os.WriteFile(path, append(data, data[header:header+40]...), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}
