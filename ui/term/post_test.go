package term

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A correspondent is a home whose program runs only for one command at a time.
type correspondent struct {
	*testing.T
	home  string
	flags []string
}

// do runs a command to its end, and sums up what it told: actions, the start and end, and where a move has got to.
func (c correspondent) do(args ...string) string {
	c.Helper()
	p := run(c.T, c.home, slices.Concat(args, c.flags)...)
	return summed(p)
}

func (c correspondent) offline(args ...string) *program {
	c.Helper()
	p := run(c.T, c.home, args...)
	summed(p)
	return p
}

func summed(p *program) string {
	p.Helper()
	if status := p.wait(); status != exitOK {
		p.Fatalf("%v: status %d after %+v: %s", p.cmd.Args, status, p.seen, p.errOut.String())
	}
	var told []string
	for _, e := range p.seen {
		if text, wanted := map[string]string{
			"action": e.Action, "sent": e.State, "start": "start", "end": "end:" + e.Outcome.Reason,
			"challenge": "challenge:" + e.State, "chat": e.Text,
		}[e.Event]; wanted {
			told = append(told, text)
		}
	}
	return strings.Join(told, " ")
}

func (c correspondent) wants(want string, args ...string) {
	c.Helper()
	if got := c.do(args...); got != want {
		c.Fatalf("%v tells %q, want %q", args, got, want)
	}
}

func (c correspondent) key() string { return c.offline("identity").seen[0].Player }

func (c correspondent) paste(text string) *program {
	p := run(c.T, c.home, "import", "-")
	p.typeLines(text)
	_ = p.in.Close()
	return p
}

// beginSlowly has two homes start a match of three days a move, and leave it at once.
func beginSlowly(t *testing.T, flags ...string) (white, black correspondent, match string) {
	t.Helper()
	flags = slices.Concat(loopback, flags)
	white, black = correspondent{t, t.TempDir(), flags}, correspondent{t, t.TempDir(), flags}
	host := run(t, white.home, slices.Concat([]string{"host", "standard", "--time", "3d", "--color", "white"}, flags)...)
	guest := run(t, black.home, slices.Concat([]string{"join", host.await("invite").Invite}, flags)...)
	for _, p := range []*program{host, guest} {
		start := p.await("start")
		match = start.Match
		if start.Time != "3d" {
			t.Fatalf("%+v", start)
		}
	}
	for _, p := range []*program{host, guest} {
		p.typeLines("quit")
		summed(p)
	}
	return white, black, match[:6]
}

func startRelay(t *testing.T, home string) (relay *program, flags []string) {
	t.Helper()
	relay = runOnline(t, home, "relay")
	return relay, []string{"--relay", relay.await("listening").Addrs[0]}
}

func TestASlowGameIsPlayedThroughARelayThatRestartsAndLosesMail(t *testing.T) {
	t.Parallel()
	relayHome := t.TempDir()
	relay, flags := startRelay(t, relayHome)
	white, black, match := beginSlowly(t, flags...)
	white.wants("f2f3 mailbox", "move", match, "f3")
	relay.kill()
	relay, _ = startRelay(t, relayHome)
	// The move to which it answers is fetched first.
	black.wants("f2f3 e7e5 mailbox", "move", match, "e5")
	relay.kill()
	if err := os.Remove(filepath.Join(relayHome, "mail.db")); err != nil {
		t.Fatal(err)
	}
	startRelay(t, relayHome)
	white.wants("", "sync")
	black.wants("", "sync")
	white.wants("e7e5", "sync")
	white.wants("g2g4 waiting", "move", match, "g4", "--offline")
	white.wants("", "sync")
	black.wants("g2g4 d8h4 mailbox end:checkmate", "move", match, "Qh4")
	white.wants("d8h4 end:checkmate", "sync")
	black.wants("", "sync")
	for _, c := range []correspondent{white, black} {
		if p := c.offline("sync"); len(p.seen) > 0 {
			t.Errorf("a match that both hold to its end is still told of: %+v", p.seen)
		}
	}
}

func TestAMoveGoesStraightToAnOpponentWhoseProgramIsOpen(t *testing.T) {
	t.Parallel()
	white, black, match := beginSlowly(t)
	white.wants("e2e4 waiting", "move", match, "e4")
	lobby := runOnline(t, white.home, "lobby")
	lobby.await("listening")
	black.wants("e2e4", "sync")
	black.wants("c7c5 delivered", "move", match, "c5")
	if p := run(t, black.home, slices.Concat([]string{"move", match, "d6"}, loopback)...); p.wait() != exitFault ||
		!strings.Contains(p.errOut.String(), "White's turn") {
		t.Errorf("a move out of turn: %s", p.errOut.String())
	}
}

func TestLettersAreReadTwiceLateAndWrappedAmongOtherWords(t *testing.T) {
	t.Parallel()
	white, black, match := beginSlowly(t)
	letter := func(c correspondent) string { return c.offline("letter", match).seen[0].Letter }
	white.wants("f2f3 waiting", "move", match, "f3", "--offline")
	first := letter(white)
	white.wants("Your_go waiting", "move", match, "say", "Your_go", "--offline")
	wrapped := "On Monday, White wrote:\r\n> Rookery letter: here it is.\r\n"
	for line := range slices.Chunk([]byte(letter(white)), 60) {
		wrapped += "> " + string(line) + "=\r\n"
	}
	if got := summed(black.paste(wrapped + "> Regards")); got != "f2f3 Your_go" {
		t.Fatalf("the second letter brings %q", got)
	}
	late := black.paste(first)
	if summed(late) != "" || late.seen[0].Known != 1 {
		t.Errorf("the first letter, after the second: %+v", late.seen)
	}
	black.wants("e7e5 waiting", "move", match, "e5", "--offline")
	reply := letter(black)
	for text, want := range map[string]string{
		reply[:len(reply)-9]: "cut short", strings.Replace(reply, reply[60:70], "aaaaaaaaaa", 1): "damaged", first: "your own",
	} {
		if p := white.paste(text); p.wait() != exitFault || !strings.Contains(p.errOut.String(), want) {
			t.Errorf("want %q: %s", want, p.errOut.String())
		}
	}
	if p := (correspondent{t, t.TempDir(), nil}).paste(reply); p.wait() != exitFault ||
		!strings.Contains(p.errOut.String(), "not for this player") {
		t.Errorf("a stranger: %s", p.errOut.String())
	}
	if got := summed(white.paste(reply + "\n\n> " + first)); got != "e7e5" {
		t.Errorf("a reply that quotes the player's own letter brings %q", got)
	}
}

func TestARestoredBackupGetsItsMovesBackAndPlaysOn(t *testing.T) {
	t.Parallel()
	_, flags := startRelay(t, t.TempDir())
	white, black, match := beginSlowly(t, flags...)
	restored := correspondent{t, t.TempDir(), white.flags}
	if err := os.CopyFS(restored.home, os.DirFS(white.home)); err != nil {
		t.Fatal(err)
	}
	white.do("move", match, "f3")
	black.do("move", match, "e5")
	white.do("sync")
	restored.wants("d2d4 mailbox", "move", match, "d4")
	black.do("sync")
	restored.wants("f2f3 e7e5", "sync")
	restored.do("move", match, "g4")
	black.wants("g2g4 d8h4 mailbox end:checkmate", "move", match, "Qh4")
}

func TestAFriendWhoIsAwayFindsAChallengeAtACommonFriends(t *testing.T) {
	t.Parallel()
	homes := [3]correspondent{}
	for i := range homes {
		homes[i] = correspondent{t, t.TempDir(), loopback}
	}
	ada, bo, common := homes[0], homes[1], homes[2]
	for _, c := range homes {
		for i, other := range homes {
			if other.home != c.home {
				c.offline("friends", "add", other.key(), "--as", []string{"Ada", "Bo", "Cy"}[i])
			}
		}
	}
	ada.flags = slices.Concat(loopback, []string{"--peer", runOnline(t, common.home, "lobby").await("listening").Addrs[0]})
	bo.flags = ada.flags
	ada.wants("challenge:mailbox", "challenge", "bo", "standard", "--time", "1d", "--color", "black", "--rated")
	bo.wants("challenge:", "sync")
	bo.wants("challenge:mailbox", "challenges", "accept", "Ada")
	ada.wants("start", "sync")
	bo.wants("start", "sync")
	match := bo.offline("history").seen[0].Match
	bo.wants("e2e4 mailbox", "move", match, "e4")
	ada.wants("e2e4 e7e5 mailbox", "move", match, "e5")
	bo.wants("e7e5 mailbox end:resignation", "move", match, "resign")
}

func TestFriendsAreListedWithTheScoreAndRemoved(t *testing.T) {
	t.Parallel()
	white, black, match := beginSlowly(t)
	white.wants("waiting end:resignation", "move", match, "resign", "--offline")
	white.offline("friends", "add", black.key()[:6], "--as", "Bo \x1b")
	list := func() (friends []struct {
		Name  string
		Score [2]float64
	},
	) {
		var out, errOut strings.Builder
		Main([]string{"friends", "--json", "--home", white.home}, strings.NewReader(""), &out, &errOut)
		_ = json.Unmarshal([]byte("["+out.String()+"]"), &friends)
		return friends
	}
	if got := list(); len(got) != 1 || got[0].Name != "Bo" || got[0].Score != [2]float64{0, 1} {
		t.Errorf("%+v", got)
	}
	white.offline("friends", "remove", "bo")
	if p := run(t, white.home, "friends", "remove", "bo"); p.wait() != exitFault || len(list()) > 0 {
		t.Errorf("after the removal: %s", p.errOut.String())
	}
}
