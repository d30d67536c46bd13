package term

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

func offline(t *testing.T, home string, args ...string) string {
	t.Helper()
	var out, errOut strings.Builder
	if status := Main(append(args, "--home", home), strings.NewReader(""), &out, &errOut); status != exitOK {
		t.Fatalf("%v: status %d: %s", args, status, errOut.String())
	}
	return out.String()
}

func (p *program) actions() (actions []string) {
	for _, e := range p.seen {
		if e.Event == "action" {
			actions = append(actions, e.Action+" "+e.Hash)
		}
	}
	return actions
}

func TestARatedGameIsListedWatchedLateAndLeavesOneLeaderboard(t *testing.T) {
	t.Parallel()
	homes := []string{t.TempDir(), t.TempDir(), t.TempDir()}
	lobby := runOnline(t, homes[2], "lobby")
	hub := lobby.await("listening").Addrs[0]
	white := runOnline(t, homes[0], "pair", "standard", "--rated", "--color", "white", "--name", "w", "--peer", hub)
	black := runOnline(t, homes[1], "pair", "standard", "--rated", "--name", "b", "--peer", hub)
	white.typeLines("f3")
	black.await("action")
	listed := lobby.awaitThat(func(e event) bool { return len(e.Matches) > 0 })
	if m := listed.Matches[0]; m.White != "w" || m.Black != "b" || !m.Rated || listed.Players[0].State != "playing" {
		t.Errorf("%+v", listed)
	}
	spectator := runOnline(t, t.TempDir(), "watch", listed.Matches[0].Match[:8], "--peer", hub)
	if first := spectator.await("action"); !first.Replayed || first.Action != "f2f3" {
		t.Errorf("%+v", first)
	}
	white.typeLines("g4")
	black.typeLines("e5", "Qh4")
	wantBlackToWin(t, white, black, "checkmate")
	wantBlackToWin(t, white, spectator, "checkmate")
	if !slices.Equal(spectator.actions(), white.actions()) {
		t.Errorf("the spectator saw %v", spectator.actions())
	}
	if told := black.seen[len(black.seen)-3:]; told[0].Before != 1500 ||
		int(told[0].Rating) != 1741 || told[1].Sitting != [2]float64{1, 0} {
		t.Errorf("%+v", told)
	}
	// The players have gone, so a home that lacks the record gets it from one that only stood by.
	runOnline(t, homes[0], "lobby", "--peer", hub)
	want := offline(t, homes[1], "ratings", "--json")
	var first struct {
		Name, Game        string
		Rating, Deviation float64
		Games             int
	}
	if err := json.NewDecoder(strings.NewReader(want)).Decode(&first); err != nil || first.Name != "b" ||
		first.Game != "standard" || first.Games != 1 || int(first.Deviation) != 396 {
		t.Errorf("%s", want)
	}
	homes = append(homes, t.TempDir())
	runOnline(t, homes[3], "lobby", "--peer", hub)
	for _, home := range homes {
		for deadline := time.Now().Add(patience); offline(t, home, "ratings",
			"--json") != want; time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("the leaderboards differ")
			}
		}
	}
	if !strings.Contains(offline(t, homes[3], "history"), "No matches yet") ||
		!strings.Contains(offline(t, homes[3], "history", "--all"), "checkmate") {
		t.Error("a fetched match is in the history, or nowhere")
	}
}

func TestWatchingAPrivateMatchIsRefused(t *testing.T) {
	t.Parallel()
	host := runOnline(t, t.TempDir(), "host", "standard", "--private")
	invite := host.await("invite")
	match := runOnline(t, t.TempDir(), "join", invite.Invite).await("start").Match
	if p := runOnline(t, t.TempDir(), "watch", match, "--peer", invite.Addrs[0]); p.wait() != exitFault ||
		!strings.Contains(p.errOut.String(), "that match is private") {
		t.Error(p.errOut.String())
	}
}

func TestLobbyChatWithMuteAwayAndRooms(t *testing.T) {
	t.Parallel()
	listener := runOnline(t, t.TempDir(), "lobby", "--room", "Club")
	hub := listener.await("listening").Addrs[0]
	runOnline(t, t.TempDir(), "lobby", "--peer", hub, "--name", "outsider").await("listening")
	pest := runOnline(t, t.TempDir(), "lobby", "--peer", hub, "--name", "Pest", "--room", "club")
	pest.typeLines("say \x1b[2Jhello", "away")
	if said := listener.await("chat"); said.Name != "Pest" || said.Text != "[2Jhello" {
		t.Errorf("%+v", said)
	}
	listener.typeLines("mute pest")
	listener.await("marked")
	pest.typeLines("say again", "back")
	pest.awaitThat(func(e event) bool { return e.Text == "again" })
	runOnline(t, t.TempDir(), "lobby", "--peer", hub, "--name", "Friend", "--room", "CLUB").typeLines("say welcome")
	if said := listener.await("chat"); said.Text != "welcome" || strings.Contains(fmt.Sprint(listener.seen), "outsider") {
		t.Errorf("%+v", listener.seen)
	}
}

func TestPipedLinesLeadThroughTwoRematchesWithARunningScore(t *testing.T) {
	t.Parallel()
	host := runOnline(t, t.TempDir(), "host", "standard", "--color", "white", "--rematch")
	guest := runOnline(t, t.TempDir(), "join", host.await("invite").Invite, "--rematch")
	host.typeLines("resign", "rematch")
	guest.typeLines("rematch", "resign", "ask")
	host.awaitThat(func(e event) bool { return e.Step == "choose" && e.Asked })
	host.typeLines("yield", "rematch")
	guest.typeLines("rematch nonsense", "rematch Atomic 5+3 black")
	if proposed := host.awaitThat(func(e event) bool { return e.Step == "offered" }).Proposal; proposed.Game != "atomic" ||
		!proposed.Changed {
		t.Errorf("%+v", proposed)
	}
	host.typeLines("accept", "resign", "quit")
	guest.awaitThat(func(e event) bool { return e.Step == "closed" })
	_ = guest.in.Close()
	if host.wait() != exitOK || guest.wait() != exitOK || !strings.Contains(host.errOut.String(), "other rules") ||
		!strings.Contains(guest.errOut.String(), `"nonsense" is no game`) {
		t.Fatalf("%s\n%s", host.errOut.String(), guest.errOut.String())
	}
	var story []string
	for _, e := range guest.seen {
		switch e.Event {
		case "start":
			story = append(story, e.Side)
		case "score":
			story = append(story, fmt.Sprint(e.Sitting))
		}
	}
	if got := strings.Join(story, " "); got != "black [1 0] white [1 1] black [2 1]" {
		t.Error(got)
	}
}

func TestATournamentSurvivesTheKillingOfItsOrganiserAndOfAPlayer(t *testing.T) {
	t.Parallel()
	office := t.TempDir()
	hosting := []string{"tourney", "host", "King of the Hill", "--players", "5", "--rounds", "3", "--time", "5+0"}
	organiser := runOnline(t, office, hosting...)
	hub := organiser.await("tournament").Addrs[0]
	var players []victim
	join := func(i int, home string) *program {
		return runOnline(t, home, "tourney", "join", "--player", "bot:1", "--peer", hub, "--name", fmt.Sprint("=p", i))
	}
	for i := range 5 {
		home := t.TempDir()
		players = append(players, victim{home, join(i, home)})
	}
	players[0].awaitThat(func(e event) bool { return e.Event == "action" && e.N == 4 })
	players[0].kill()
	players[0].program = run(t, players[0].home, "resume")
	organiser.awaitThat(func(e event) bool { return e.Event == "round" && e.Round == 2 })
	organiser.kill()
	players[1].kill()
	players[1].program = join(1, players[1].home)
	organiser = runOnline(t, office, hosting...)
	final, total := organiser.await("standings"), 0.0
	for _, row := range final.Rows {
		total += row.Points
	}
	if organiser.wait() != exitOK || len(final.Rows) != 5 || total != 9 ||
		slices.ContainsFunc(organiser.seen, func(e event) bool { return e.Basis != "" && e.Basis != "proved" }) {
		t.Fatalf("%+v", organiser.seen)
	}
	for _, p := range players {
		if p.wait() != exitOK || !reflect.DeepEqual(p.seen[len(p.seen)-1], final) {
			t.Errorf("%+v: %s", p.seen[len(p.seen)-1], p.errOut.String())
		}
	}
	sheet := offline(t, players[2].home, "tourney", "export", "--csv")
	games := offline(t, office, "tourney", "export", "--pgn")
	if strings.Count(sheet, ",'=p") != 5 || strings.Count(games, `[Variant "King of the Hill"]`) != 6 ||
		offline(t, office, "tourney", "standings") != offline(t, players[0].home, "tourney", "standings") {
		t.Errorf("%s\n%s", sheet, games)
	}
}

func TestAnOrganiserStartsAndRulesByTypingAndAScriptCanWithdraw(t *testing.T) {
	t.Parallel()
	office := t.TempDir()
	organiser := runOnline(t, office, "tourney", "host", "flick", "--format", "roundrobin")
	hub := organiser.await("tournament").Addrs[0]
	var players []*program
	for range 3 {
		players = append(players, runOnline(t, t.TempDir(), "tourney", "join", "--peer", hub))
		organiser.await("joined")
	}
	organiser.typeLines("start")
	players[1].await("start")
	players[2].await("start")
	organiser.typeLines("rule 9 1-0", "rule 1 ½–½")
	players[0].typeLines("withdraw")
	final := organiser.await("standings")
	for _, p := range append(players, organiser) {
		if p.wait() != exitOK {
			t.Errorf("%s", p.errOut.String())
		}
	}
	if got := fmt.Sprint(final.Rows[0].Points, final.Rows[1].Points, final.Rows[2].Points); got != "1.5 1.5 0" ||
		!strings.Contains(organiser.errOut.String(), "no board 9") {
		t.Errorf("%s: %s", got, organiser.errOut.String())
	}
	if games := offline(t, office, "tourney", "export", "--pgn"); strings.Count(games, `[Game "Flick chess"]`) != 3 {
		t.Error(games)
	}
}

func TestRulingsAreReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"2 1-0": "5.2 1-0", "3.2 0 – 1": "3.2 0-1", "2. Draw": "5.2 1/2-1/2",
		"1,2 0,5:0,5": "1.2 1/2-1/2", "2 0-0": "5.2 0-0", "2 none": "5.2 *",
		"": "", "2": "", "x 1-0": "", "2 2-0": "",
	} {
		r, err := parseRuling(text, 5)
		if got := fmt.Sprintf("%d.%d %v", r.Board.Round, r.Board.Number,
			r.Score); err == nil && got != want || err != nil && want != "" {
			t.Errorf("%q gives %s, %v", text, got, err)
		}
	}
}

func FuzzTypedRulingsAndRematches(f *testing.F) {
	f.Add("3.2 1-0")
	f.Add("escape 5+3 rated white guns=50")
	f.Add("Ann Lee to Bob, 1500")
	f.Fuzz(func(t *testing.T, text string) {
		first, _, _ := parseTwo(text, func(name string) bool { return len(name)%2 == 1 })
		if name, rating := parseRated(text); rating > tourney.MaxRating || !strings.HasPrefix(text, name) ||
			!strings.HasPrefix(text, first) {
			t.Errorf("%q, %q and %d", first, name, rating)
		}
		if r, err := parseRuling(text, 1); err == nil && r.Score > tourney.BothLose {
			t.Errorf("%+v", r)
		}
		if c, err := amended(lockstep.Conditions{Game: "standard", Version: 1},
			strings.Fields(text)); err == nil && c.Check(games.Lookup) != nil {
			t.Errorf("%+v", c)
		}
	})
}
