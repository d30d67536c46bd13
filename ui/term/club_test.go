package term

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"rookery/ui/internal/rig"
)

func (e event) table() string {
	var rows []string
	for _, row := range e.Rows {
		rows = append(rows, strings.TrimSpace(fmt.Sprint(row.Name, " ", cmp.Or(row.State, fmt.Sprint(row.Points)))))
	}
	return strings.Join(rows, ", ")
}

func (e event) boards() string {
	var boards []string
	for _, p := range e.Pairings {
		boards = append(boards, p.White.Name+" v "+p.Black.Name)
	}
	return strings.Join(boards, ", ")
}

func TestAClubNightOnWoodenBoardsIsRunByTyping(t *testing.T) {
	t.Parallel()
	office := t.TempDir()
	organiser := runOnline(t, office, "tourney", "host", "standard", "--rounds", "1", "--on-press", "--approve", "--then",
		"atomic")
	guest := runOnline(t, t.TempDir(), "tourney", "join", organiser.await("tournament").Invite, "--name", "Di", "--player",
		"bot:0")
	organiser.await("applicant")
	organiser.typeLines("enter Tal, M, 2700", "enter Ann Lee", "enter Bob", "enter Cy", "admit di", "rating Bob 1900",
		"bye Cy", "swap Tal, M and Bob", "announce Tea at \x1b[31meight")
	if got := organiser.await("draw").boards(); got != "Bob v Ann Lee, Di v Tal, M" {
		t.Error(got)
	}
	if got := guest.await("announcement").Text; got != "Tea at [31meight" {
		t.Error(got)
	}
	organiser.typeLines("start", "who", "result 1 1-0", "result 2 draw", "start", "add", "sit Ann Lee", "start")
	if got := organiser.await("who").table(); got != "Tal, M playing, Ann Lee playing, Bob playing, Cy no_device, Di playing" {
		t.Error(got)
	}
	if second := organiser.await("round"); len(second.Pairings) != 2 || second.Pairings[0].Game != "atomic" ||
		!second.Pairings[0].ByHand {
		t.Errorf("%+v", second)
	}
	organiser.typeLines("rule 1 0-0", "rule 2 0-0", "end")
	final := organiser.await("standings")
	if organiser.wait() != exitOK || !reflect.DeepEqual(guest.await("standings"), final) ||
		!strings.HasPrefix(final.table(), "Bob 1, ") ||
		strings.Count(organiser.errOut.String(), "\n") != 1 || !strings.Contains(organiser.errOut.String(), "no round is left") {
		t.Errorf("%s: %s", final.table(), organiser.errOut.String())
	}
	for format, want := range map[string]string{"--trf": "001    1      Tal, M   ", "--html": "<bdi>Tal, M</bdi>",
		"--csv": "half-point bye", "--pgn": `[Game "Atomic"]`} {
		if text := offline(t, office, "tourney", "export", format); !strings.Contains(text, want) {
			t.Error(text)
		}
	}
}

func TestResumeInAHomeWithOnlyTheOrganisersIdentityFinishesAKnockout(t *testing.T) {
	t.Parallel()
	office, spare, backup := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "key")
	hub := runOnline(t, t.TempDir(), "lobby").await("listening").Addrs[0]
	offline(t, office, "identity", "backup", backup)
	offline(t, spare, "identity", "restore", backup)
	organiser := runOnline(t, office, "tourney", "host", "kingofthehill", "--format", "knockout", "--players", "3", "--peer", hub)
	var players []*program
	for range 3 {
		players = append(players, runOnline(t, t.TempDir(), "tourney", "join", "--player", "bot:1", "--peer", hub))
	}
	players[1].await("round")
	organiser.kill()
	organiser = runOnline(t, spare, "resume", "--peer", hub)
	final := organiser.await("standings")
	for _, p := range append(players, organiser) {
		if p.wait() != exitOK || !reflect.DeepEqual(p.seen[len(p.seen)-1], final) || final.Rows[2].Rank != 3 {
			t.Errorf("%+v: %s", p.seen[len(p.seen)-1], p.errOut.String())
		}
	}
}

func TestAnArenasPlayerPausesAndItsDeputyEndsIt(t *testing.T) {
	t.Parallel()
	hub := runOnline(t, t.TempDir(), "lobby").await("listening").Addrs[0]
	organiser := runOnline(t, t.TempDir(), "tourney", "host", "standard", "--format", "arena", "--minutes", "5", "--peer", hub)
	var players []*program
	for _, name := range []string{"Ann", "Bob"} {
		players = append(players, runOnline(t, t.TempDir(), "tourney", "join", "--name", name, "--peer", hub))
		organiser.await("joined")
	}
	ann, bob := players[0], players[1]
	organiser.typeLines("deputy Ann", "start")
	ann.typeLines("e4", "resign", "pause", "resign")
	bob.typeLines("e5", "d4")
	for range 2 {
		organiser.await("result")
	}
	rig.Eventually(t, "Ann is away", func() bool {
		organiser.typeLines("who")
		return organiser.await("who").table() == "Ann away, Bob ready"
	})
	organiser.kill()
	ann.typeLines("takeover")
	bob.await("chair")
	ann.typeLines("end")
	if got := bob.await("standings").table(); got != "Bob 2, Ann 0" || ann.wait() != exitOK {
		t.Errorf("%s: %s", got, ann.errOut.String())
	}
}

func TestTwoNamesAreReadAsPeopleTypeThem(t *testing.T) {
	isName := func(text string) bool { return text == "Ann" || text == "Ann Lee" || text == "Tal, M" }
	for text, want := range map[string]string{
		"Ann Bob": "Ann|Bob", "Ann Lee,Bob": "Ann Lee|Bob", "Ann Lee to Old phone": "Ann Lee|Old phone",
		"Tal, M, 2700":   "Tal, M|2700",
		"Ann AND Tal, M": "Ann|Tal, M", "Nobody , Ann": "Nobody |Ann", "Ann": "|", "": "|",
	} {
		if first, second, err := parseTwo(text, isName); first+"|"+second != want || (err != nil) != (want == "|") {
			t.Errorf("%q gives %q and %q, %v", text, first, second, err)
		}
	}
}
