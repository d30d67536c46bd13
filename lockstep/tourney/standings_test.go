package tourney

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"rookery/engine/games"
	"rookery/lockstep"
)

// A meeting is a game of a scripted round.
type meeting struct {
	white, black int
	score        Score
	noShow       bool
}

func game(white, black int, score Score) meeting    { return meeting{white, black, score, false} }
func forfeit(white, black int, score Score) meeting { return meeting{white, black, score, true} }

// round gives a bye to whoever is due and in none of the meetings.
func (o *office) round(meetings ...meeting) {
	o.tb.Helper()
	var d Draw
	idle := o.due()
	for _, m := range meetings {
		d.Pairs, idle = append(d.Pairs, [2]lockstep.Key{key(m.white), key(m.black)}), without(idle, m.white, m.black)
	}
	for _, player := range idle {
		d.Byes = append(d.Byes, key(player))
	}
	o.must(Decision{Pair: &d})
	for i, g := range o.Current().Games {
		o.must(Decision{Rule: &Ruling{Board: g.Board, Score: meetings[i].score, NoShow: meetings[i].noShow}})
	}
}

func (o *office) joins(player int) {
	o.must(Decision{Admit: &Entrant{Key: key(player), Name: fmt.Sprint("p", player)}})
}

func (o *office) leaves(player int) { o.must(Decision{Withdraw: new(key(player))}) }

// wantTable takes rank, name, points, Buchholz, Sonneborn-Berger and wins.
func (o *office) wantTable(want ...string) {
	o.tb.Helper()
	var got []string
	for _, row := range o.Standings() {
		got = append(got, fmt.Sprint(row.Rank, " ", row.Name, " ", row.Points,
			" ", row.Buchholz, " ", row.SonnebornBerger, " ", row.Wins))
	}
	if !slices.Equal(got, want) {
		o.tb.Errorf("the table is\n%q, want\n%q", got, want)
	}
}

func scoredBy(scoring Scoring, format Format) Charter {
	c := charter(format, 0)
	c.Scoring = scoring
	return c
}

func TestALaterScoringIsUnsupported(t *testing.T) {
	if _, err := Open(games.Lookup, Found(organiser(), scoredBy(CurrentScoring+1, Swiss))); !errors.Is(err,
		lockstep.ErrUnsupported) {
		t.Error(err)
	}
}

func TestByesScoreNothingInARoundRobinThatALatecomerJoins(t *testing.T) {
	for scoring, want := range map[Scoring]Points{CurrentScoring: 10 * fullPoint, firstScoring: 14 * fullPoint} {
		o := officeUnder(t, scoredBy(scoring, RoundRobin), 4)
		o.playOut(randomScores(1), func() {
			if len(o.Played) == 1 {
				o.joins(4)
			}
		})
		var points Points
		for _, row := range o.Standings() {
			points += row.Points
		}
		played := 0
		for _, round := range o.Played {
			played += len(round.Games)
		}
		if played != 10 || points != want {
			t.Errorf("scoring %d: %v points from %d games", scoring, points, played)
		}
	}
}

func TestInARoundRobinAForfeitIsAGameLikeAnyOther(t *testing.T) {
	o := newOffice(t, RoundRobin, 0, 3)
	o.wantTable("1 p0 0 0 0 0", "1 p1 0 0 0 0", "1 p2 0 0 0 0")
	o.round(forfeit(0, 1, WhiteWins))
	o.round(game(1, 2, WhiteWins))
	o.round(game(2, 0, Drawn))
	o.wantTable("1 p0 1½ 1½ 1.25 1", "2 p1 1 2 0.5 1", "3 p2 ½ 2½ 0.75 0")
}

func TestUntilTwoRoundsAreCompleteTheWinnersRankAboveTheBye(t *testing.T) {
	o := newOffice(t, Swiss, 0, 5)
	o.round(game(1, 2, WhiteWins), forfeit(3, 4, WhiteWins))
	o.wantTable("1 p1 1 0 0 1", "2 p0 1 0 0 0", "2 p3 1 0 0 0", "4 p2 0 1 0 0", "5 p4 0 0 0 0")
	o.round(game(0, 1, Undecided), game(2, 3, Undecided))
	o.wantTable("1 p1 1 0 0 1", "2 p0 1 0 0 0", "2 p3 1 0 0 0", "2 p4 1 0 0 0", "5 p2 0 1 0 0")
}

func TestAByeIsAWinOverADummyWhoHasAtMostHalfThePoints(t *testing.T) {
	for scoring, want := range map[Scoring][]string{
		// Players 3 and 4 have 1½, and their dummies 1.
		CurrentScoring: {
			"1 p0 1½ 2½ 1.75 1", "2 p4 1½ 2½ 1.75 0", "3 p3 1½ 1½ 1.25 0", "4 p1 1 2 0.5 1", "5 p2 ½ 2½ 0.75 0",
		},
		// A tournament of 0.1.0 has no such limit.
		firstScoring: {"1 p4 1½ 3 2.25 0", "2 p0 1½ 2½ 1.75 1", "3 p3 1½ 2 1.75 0", "4 p1 1 2 0.5 1", "5 p2 ½ 2½ 0.75 0"},
	} {
		o := officeUnder(t, scoredBy(scoring, Swiss), 5)
		o.round(game(0, 1, WhiteWins), game(2, 3, Drawn))
		o.round(game(4, 0, Drawn), game(1, 2, WhiteWins))
		o.wantTable(want...)
	}
}

func TestForfeitsAndMissedRoundsInASwiss(t *testing.T) {
	play := func(scoring Scoring) *office {
		o := officeUnder(t, scoredBy(scoring, Swiss), 4)
		o.round(game(0, 1, WhiteWins), game(2, 3, WhiteWins))
		o.joins(4)
		o.round(forfeit(3, 0, BlackWins), game(4, 2, WhiteWins))
		o.leaves(3)
		o.round(game(0, 4, Drawn), forfeit(1, 2, WhiteWins))
		o.round(game(2, 0, BlackWins), game(4, 1, WhiteWins))
		return o
	}
	// Player 3 is worth 1 to the others, for the two rounds since leaving. The round before player 4 came adds nothing.
	play(CurrentScoring).wantTable(
		"1 p0 3½ 6½ 5.25 2", // 2 + 1 (a dummy, held to player 3's worth) + 2½ + 1
		"2 p4 2½ 8½ 4.75 2", // 2 (a dummy, held to half the rounds) + 1 + 3½ + 2
		"3 p1 2 9 3 0",      // 3½ + 2 (the bye's dummy) + 1 (a dummy, held to player 2's worth) + 2½
		"4 p2 1 8 1 1",      // 1 + 2½ + 1 (a dummy with the player's own points) + 3½
		"5 p3 0 1 0 0",      // 1, and three dummies with no points
	)
	play(firstScoring).wantTable("1 p0 3½ 5½ 4.25 3", "2 p4 2½ 6½ 4.75 2", "3 p1 2 9 3 1", "4 p2 1 8 0 1", "5 p3 0 4½ 0 0")
}

func TestRoundsThatAPlayerMissedAndCameBackFromAreNoDraws(t *testing.T) {
	o := newOffice(t, Swiss, 0, 4)
	o.round(game(0, 1, WhiteWins), game(2, 3, WhiteWins))
	o.leaves(1)
	o.round(game(2, 0, Drawn))
	o.wantTable("1 p2 1½ 2½ 1.75 1", "2 p0 1½ 2 1.25 1", "3 p3 1 2½ 1 0", "4 p1 0 1½ 0 0")
	o.joins(1)
	o.round(game(0, 3, WhiteWins), game(1, 2, BlackWins))
	o.wantTable("1 p0 2½ 3½ 2.25 2", "1 p2 2½ 3½ 2.25 2", "3 p3 1 6 1 0", "4 p1 0 5 0 0")
}
