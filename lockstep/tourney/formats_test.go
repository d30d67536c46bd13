package tourney

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
)

// written gives pairs by the players' numbers, from 1.
func written(pairs [][2]int) string {
	var boards []string
	for _, pair := range pairs {
		boards = append(boards, fmt.Sprintf("%d-%d", pair[0]+1, pair[1]+1))
	}
	return strings.Join(boards, " ")
}

func (o *office) drawn() string {
	var pairs [][2]int
	for _, g := range o.Current().Games {
		pairs = append(pairs, [2]int{o.index(g.Players[0]), o.index(g.Players[1])})
	}
	return written(pairs)
}

func (o *office) score(scores ...Score) {
	o.tb.Helper()
	for _, g := range o.Current().Games {
		if g.Open() && len(scores) > 0 {
			o.must(Decision{Rule: &Ruling{Board: g.Board, Score: scores[0]}})
			scores = scores[1:]
		}
	}
}

// may signs a decision if the rules allow it.
func (o *office) may(d Decision) bool {
	allowed := o.Allows(d) == nil
	if allowed {
		o.must(d)
	}
	return allowed
}

func TestBergerIsFIDEsTableForSixPlayers(t *testing.T) {
	for round, want := range []string{"1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"} {
		if got := written(berger(6, round)); got != want {
			t.Errorf("round %d is %s", round+1, got)
		}
	}
}

func TestInADoubleRoundRobinEverybodyHasEachColourAgainstEverybody(t *testing.T) {
	for players := 2; players <= 12; players++ {
		o := newOffice(t, DoubleRoundRobin, 0, players)
		planned := o.Planned()
		o.playOut(randomScores(1), func() {})
		if len(o.Played) != planned || planned != 2*(players-1+players%2) {
			t.Errorf("%d players had %d rounds of %d", players, len(o.Played), planned)
		}
		for _, p := range o.history() {
			// FIDE's change of order cannot help four players.
			if imbalance, three := colourFaults(p); len(p.met) != players-1 || imbalance != 0 || three && players != 4 {
				t.Errorf("%d players: %+v", players, p)
			}
		}
	}
}

func TestASwissIsSeededByRatingHalfAgainstHalf(t *testing.T) {
	o := newOffice(t, Swiss, 0, 8)
	var seedings []Seeding
	for i, rating := range []Rating{1200, 2100, 0, 1900, 1400, 1800, 2000, 1300} {
		seedings = append(seedings, Seeding{Player: key(i), Rating: rating})
	}
	o.must(Decision{Rate: seedings})
	o.nextRound()
	// The seeds are 2, 7, 4 and 6, and then 3, 5, 8 and 1.
	if got := o.drawn(); got != "2-3 5-7 4-8 1-6" {
		t.Error(got)
	}
}

func TestLeavesScoreAsGivenAndLastOneRound(t *testing.T) {
	o := newOffice(t, Swiss, 2, 6)
	o.must(Decision{Rest: &Rest{Player: key(0), Leave: HalfBye}})
	o.must(Decision{Rest: &Rest{Player: key(1), Leave: SitsOut}})
	o.nextRound()
	first := o.drawn()
	o.score(WhiteWins, WhiteWins)
	o.nextRound()
	if h := o.history(); first != "3-5 6-4" || h[0].points != halfPoint || h[1].points != 0 || len(o.Current().Games) != 3 {
		t.Errorf("%s and %s, with %+v", first, o.drawn(), h[:2])
	}
	o.score(Drawn, Drawn, Drawn)
	if o.nextRound() || !o.may(Decision{Extend: 1}) || !o.nextRound() {
		t.Error("a round cannot be added")
	}
	full := newOffice(t, RoundRobin, 0, 3)
	full.refuses(full.Sign(organiser(), Decision{Rest: &Rest{Player: key(0), Leave: HalfBye}}), "only a Swiss")
	full.refuses(full.Sign(organiser(), Decision{Extend: 1}), "everybody will have met")
}

func TestAKnockoutSeedsItsByesAndSettlesDrawsByDeciders(t *testing.T) {
	o := newOffice(t, Knockout, 0, 6)
	o.nextRound()
	if o.drawn() != "4-5 6-3" || !slices.Equal(o.Current().Byes, []lockstep.Key{key(0), key(1)}) {
		t.Fatalf("%s, and %d byes", o.drawn(), len(o.Current().Byes))
	}
	o.refuses(o.Sign(organiser(), Decision{Admit: &Entrant{Key: key(9)}}), "takes no more players")
	for range lastDecider {
		o.score(Drawn, BlackWins)
		if o.nextRound() {
			t.Fatal("a drawn tie is left behind")
		}
		deciders, _ := o.Deciders()
		o.must(Decision{Pair: &deciders})
	}
	if o.drawn() != "4-5 6-3 5-4 5-4" || !o.Current().Games[3].MustWin() || o.CanReplay(o.game()) {
		t.Fatal(o.drawn())
	}
	o.score(Drawn)
	next, _ := o.NextDraw()
	swapped := next.Swapped(key(0), key(1))
	o.refuses(o.Sign(organiser(), Decision{Pair: &swapped}), "the bracket says")
	o.nextRound()
	if o.drawn() != "1-4 3-2" && o.drawn() != "4-1 3-2" {
		t.Fatal(o.drawn())
	}
	o.score(WhiteWins, WhiteWins)
	o.playOut(func(Game) Score { return WhiteWins }, func() {})
	var ranks []int
	for _, s := range o.Standings() {
		ranks = append(ranks, s.Rank)
	}
	if !slices.Equal(ranks, []int{1, 2, 3, 3, 5, 5}) || o.Bracket()[2][0].Winner != o.Standings()[0].Key {
		t.Errorf("%v", ranks)
	}
}

func arenaOffice(tb testing.TB, players int) *office {
	tb.Helper()
	c := charter(Arena, 0)
	c.Minutes = 10
	o := officeUnder(tb, c, players)
	o.nextRound()
	return o
}

func (o *office) pairFree(waited time.Duration) bool {
	all := map[lockstep.Key]time.Duration{}
	for _, p := range o.Free() {
		all[p.Key] = waited
	}
	d, possible := o.ArenaDraw(all)
	return possible && o.may(Decision{Pair: &d})
}

func TestAnArenaWaitsForANewOpponentButNotForLong(t *testing.T) {
	o := arenaOffice(t, 4)
	o.pairFree(0)
	finish := func() {
		g, _ := o.GameOfPlayer(key(0))
		o.must(Decision{Rule: &Ruling{Board: g.Board, Score: Drawn}})
	}
	finish()
	if o.pairFree(time.Second) || !o.pairFree(beforeRematch) {
		t.Fatal("the first rematch")
	}
	finish()
	if o.pairFree(beforeRematch) || !o.pairFree(beforeThird) {
		t.Fatal("the second rematch")
	}
	o.score(WhiteWins, Drawn)
	if !o.pairFree(0) || o.drawn() != "1-2 4-3 2-1 1-2 1-4 3-2" {
		t.Error(o.drawn())
	}
}

func TestAnArenaLeavesOutWhoeverCameLastAndPairsNobodyAfterItsTime(t *testing.T) {
	o := arenaOffice(t, 3)
	d, _ := o.ArenaDraw(map[lockstep.Key]time.Duration{key(0): 0, key(1): time.Second, key(2): time.Minute})
	if slices.Contains(d.Players(), key(0)) {
		t.Error("the last to come plays")
	}
	o.refuses(o.Sign(organiser(), Decision{Pair: &d, Elapsed: o.Lasts()}), "no such round")
	o.must(Decision{Extend: 5, Elapsed: o.Lasts()})
	o.must(Decision{Pair: &d})
	o.refuses(o.Sign(organiser(), Decision{Pair: &d}), "only those who are free")
}

func TestAListOfGamesIsGoneThroughByRoundsOrByTime(t *testing.T) {
	for format, want := range map[Format]string{RoundRobin: "standard atomic standard", Arena: "standard standard atomic"} {
		c := charter(format, 0)
		c.Later = []lockstep.Conditions{c.Conditions}
		c.Later[0].Game = "atomic"
		if format == Arena {
			c.Minutes = 10
		}
		o := officeUnder(t, c, 3)
		var played []string
		for i := range lockstep.Millis(3) {
			o.nextRound()
			o.must(Decision{Announce: &Announcement{}, Elapsed: i * 4 * 60_000})
			if format == Arena {
				o.pairFree(time.Minute)
			}
			g := o.Current().Games[len(o.Current().Games)-1]
			played = append(played, o.ConditionsOf(g).Game)
			o.score(Drawn)
		}
		if got := strings.Join(played, " "); got != want {
			t.Errorf("%s: %s", format, got)
		}
	}
}

// meddle is anything that may happen between two results.
func (o *office) meddle(r *rapid.T) {
	p, _ := o.Player(key(rapid.IntRange(0, 11).Draw(r, "who")))
	g, _ := o.Game(Board{Round: rapid.IntRange(1, len(o.Played)).Draw(r, "round"), Number: rapid.IntRange(1, 3).Draw(r, "board")})
	o.may(rapid.SampledFrom([]Decision{
		{Admit: &p.Entrant}, {Withdraw: &p.Key}, {Enrol: &p.Entrant}, {Replay: &g.Board},
		{Rest: &Rest{Player: p.Key, Leave: Leave(rapid.IntRange(0, 2).Draw(r, "leave"))}},
		{Move: &Move{Player: p.Key, Device: key(rapid.IntRange(8, 14).Draw(r, "device"))}},
		{Rule: &Ruling{Board: g.Board, Score: Score(rapid.IntRange(1, 4).Draw(r, "ruling"))}},
	}).Draw(r, "decision"))
}

// drawAny signs whatever draw is next, with two players changed round where that is allowed.
func (o *office) drawAny(r *rapid.T) bool {
	if deciders, due := o.Deciders(); due {
		return o.may(Decision{Pair: &deciders})
	}
	if o.Format == Arena && len(o.Played) > 0 {
		return len(o.Current().Games) < 30 && o.pairFree(time.Minute)
	}
	d, possible := o.NextDraw()
	if !o.RoundDone() || !possible {
		return false
	}
	if named := d.Players(); len(named) > 0 && rapid.IntRange(0, 3).Draw(r, "swap") == 0 {
		changed := d.Swapped(rapid.SampledFrom(named).Draw(r, "a"), rapid.SampledFrom(named).Draw(r, "b"))
		if o.may(Decision{Pair: &changed}) {
			return true
		}
	}
	o.must(Decision{Pair: &d})
	return true
}

func (o *office) playAny(r *rapid.T) {
	for meddled := 0; ; {
		drew := o.drawAny(r)
		open := slices.IndexFunc(o.Current().Games, Game.Open)
		switch {
		case meddled < 25 && rapid.IntRange(0, 2).Draw(r, "meddle") == 0:
			meddled++
			o.meddle(r)
		case open >= 0:
			score := rapid.SampledFrom([]Score{WhiteWins, BlackWins, Drawn, WhiteWins, Drawn, BothLose}).Draw(r, "score")
			o.must(Decision{Rule: &Ruling{Board: o.Current().Games[open].Board, Score: score}})
		case drew:
		case o.HeldUp():
			o.must(Decision{Rest: &Rest{Player: o.Field[o.resting()[0]].Key}})
		default:
			return
		}
		o.wantOneBoardEach(r)
	}
}

func (o *office) wantOneBoardEach(r *rapid.T) {
	taken := map[lockstep.Key]bool{}
	for _, g := range o.Current().Games {
		for side, player := range g.Players {
			if p, _ := o.Player(player); g.Open() && (taken[player] || g.Devices[side] != p.Device) {
				r.Fatalf("%+v is at another board, or at another device", p)
			}
			taken[player] = taken[player] || g.Open()
		}
	}
}

func (o *office) wantRulesKept(r *rapid.T) {
	for i, p := range o.history() {
		for opponent, colours := range p.faced {
			if limit := o.Format.meetings(); o.Format.SetsRounds() &&
				(p.games(opponent) > limit || max(colours[0], colours[1]) > 1) {
				r.Fatalf("%d met %d with the colours %v", i, opponent, colours)
			}
		}
		if o.Format.AllPlayAll() && o.Active() >= 2 && o.gamesLeft(p) > 0 {
			r.Fatalf("%d has %d games left after %d rounds", i, o.gamesLeft(p), len(o.Played))
		}
	}
	bracket := o.Bracket()
	for number := 1; number < len(bracket) && number < len(o.Played); number++ {
		for _, g := range o.Played[number].Games {
			for _, player := range g.Players {
				if !slices.ContainsFunc(bracket[number-1], func(k Tie) bool {
					return k.Winner == player && slices.Contains(k.Players[:], player)
				}) {
					r.Fatalf("%+v has a player who did not come through", g.Board)
				}
			}
		}
	}
	if in := slices.DeleteFunc(slices.Clone(o.Field),
		func(p Player) bool { return o.KnockedOut(p.Key) }); o.Format == Knockout && len(in) > 1 {
		r.Fatalf("%d are left at the end", len(in))
	}
}

func (o *office) wantCrosstableToAddUp(r *rapid.T) {
	lines := o.Crosstable()
	for i, line := range lines {
		var sum Points
		for _, outing := range slices.Concat(line.Columns...) {
			sum += outing.Points
			if outing.Side != engine.Nobody && outing.Game.Players[outing.Side.Other()] != lines[outing.Opponent-1].Key {
				r.Fatalf("line %d names the wrong opponent", i+1)
			}
		}
		if sum != line.Points || len(line.Columns) != len(lines[0].Columns) {
			r.Fatalf("line %d adds up to %v, not %v", i+1, sum, line.Points)
		}
	}
}

func TestEachFormatKeepsItsRulesThroughLateEntriesWithdrawalsMovesAndRulings(t *testing.T) {
	for _, format := range Formats() {
		t.Run(string(format), func(t *testing.T) {
			rapid.Check(t, func(r *rapid.T) {
				c := charter(format, 0)
				if format == Arena {
					c.Minutes = 10
				}
				o := officeUnder(t, c, rapid.IntRange(2, 7).Draw(r, "players"))
				o.playAny(r)
				o.wantRulesKept(r)
				o.wantCrosstableToAddUp(r)
				replayed, err := Open(games.Lookup, o.chain[0])
				for _, e := range o.chain[1:] {
					before := replayed
					if replayed, err = before.Apply(e); err != nil || !replayed.Outweighs(before.Weight) {
						r.Fatalf("entry %d: %v", before.Length+1, err)
					}
				}
				if err != nil || !slices.Equal(replayed.Standings(), o.Standings()) {
					r.Fatalf("a replay differs: %v", err)
				}
			})
		})
	}
}

// BenchmarkDraw times the slowest draw of a tournament of each format.
func BenchmarkDraw(b *testing.B) {
	for _, format := range Formats() {
		for _, players := range []int{26, 256} {
			b.Run(fmt.Sprint(format, "-", players), func(b *testing.B) {
				var slowest time.Duration
				for b.Loop() {
					slowest = max(slowest, slowestDraw(b, format, players))
				}
				b.ReportMetric(float64(slowest)/float64(time.Millisecond), "slowest-ms")
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}

// slowestDraw plays up to eleven rounds. A latecomer takes a round robin off its tables, which is its slow case.
func slowestDraw(b *testing.B, format Format, players int) (slowest time.Duration) {
	b.Helper()
	const rounds = 11
	c, score := charter(format, 0), randomScores(1)
	switch format {
	case Arena:
		c.Minutes = 10
	case Swiss:
		c.Rounds = rounds
	default:
	}
	o := officeUnder(b, c, players-1)
	latecomer := Decision{Admit: &Entrant{Key: key(players - 1)}}
	if !format.AllPlayAll() {
		o.must(latecomer)
	}
	for range rounds {
		began := time.Now()
		if deciders, due := o.Deciders(); due {
			o.must(Decision{Pair: &deciders})
		} else if !o.nextRound() && format == Arena {
			o.pairFree(0)
		}
		slowest = max(slowest, time.Since(began))
		for _, g := range o.Current().Games {
			if g.Open() {
				o.must(Decision{Rule: &Ruling{Board: g.Board, Score: score(g)}})
			}
		}
		o.may(latecomer)
	}
	return slowest
}
