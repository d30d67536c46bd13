package rating

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"rookery/engine"
	"rookery/lockstep"
)

func TestTheExampleInGlickmansPaper(t *testing.T) {
	got := Rating{1500, 200, 0.06}.after(0.5, ratedGame{Rating{Value: 1400, Deviation: 30}, 1},
		ratedGame{Rating{Value: 1550, Deviation: 100}, 0}, ratedGame{Rating{Value: 1700, Deviation: 300}, 0})
	// The paper rounds at each step, which adds 0.009 to its rating.
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.005 ||
		math.Abs(got.volatility-0.05999) > 0.00001 {
		t.Errorf("%+v", got)
	}
}

func result(number int, game string, white, black byte, winner engine.Side) Result {
	return Result{
		Match: lockstep.MatchID{byte(number >> 8), byte(number)},
		Date:  time.UnixMilli(int64(number / 3)), Game: game, Winner: winner,
		Players: [2]lockstep.Player{
			{Key: lockstep.Key{white}, Name: fmt.Sprint("w", number)},
			{Key: lockstep.Key{black}, Name: fmt.Sprint("b", number)},
		},
	}
}

func season() (results []Result) {
	random := rand.New(rand.NewPCG(1, 2))
	for number := range 5_000 {
		white := byte(random.Uint32() % 20)
		black := (white + 1 + byte(random.Uint32()%19)) % 20
		winner := engine.Side(random.Uint32() % 3)
		if white > black+5 {
			winner = engine.White
		}
		results = append(results, result(number, []string{"standard", "flick"}[number%2], white, black, winner))
	}
	return results
}

func TestTheSameResultsGiveTheSameTableInAnyOrderAndHoweverOftenRepeated(t *testing.T) {
	results := season()
	mixed := slices.Concat(results, results[:100])
	rand.New(rand.NewPCG(3, 4)).Shuffle(len(mixed), func(i, j int) { mixed[i], mixed[j] = mixed[j], mixed[i] })
	if !reflect.DeepEqual(Rank(results), Rank(mixed)) {
		t.Error("the tables differ")
	}
}

func TestPinnedTable(t *testing.T) {
	hash := sha256.New()
	for _, row := range Rank(season()) {
		for _, point := range row.History {
			hash.Write(fmt.Append(nil, math.Float64bits(point.Value),
				math.Float64bits(point.Deviation), math.Float64bits(point.volatility)))
		}
	}
	if got := fmt.Sprintf("%x", hash.Sum(nil)[:8]); got != "dc6a1041846502cc" {
		t.Errorf("the ratings hash to %s", got)
	}
}

const day = 24 * time.Hour

func TestPinnedTableWithIdleTime(t *testing.T) {
	results, date := season(), time.UnixMilli(0)
	random := rand.New(rand.NewPCG(5, 6))
	for i := range results {
		date = date.Add(time.Duration(random.Uint32()%100) * time.Hour)
		results[i].Date = date
	}
	hash := sha256.New()
	for _, row := range Rank(results) {
		for _, point := range append(row.History, Point{Rating: row.Rating}) {
			hash.Write(fmt.Append(nil, math.Float64bits(point.Value),
				math.Float64bits(point.Deviation), math.Float64bits(point.volatility)))
		}
	}
	if got := fmt.Sprintf("%x", hash.Sum(nil)[:8]); got != "90de2a9f3ee09df9" {
		t.Errorf("the ratings hash to %s", got)
	}
}

func TestADeviationGrowsByWholeIdleDaysUpToANewcomers(t *testing.T) {
	for pause, want := range map[time.Duration]float64{
		day - time.Millisecond: 60, day: 60.44, 2*day - time.Millisecond: 60.44,
		365 * day: 150.75, 20 * 365 * day: 500, math.MaxInt64: 500,
	} {
		if got := (Rating{1700, 60, 0.09}).idle(pause); math.Abs(got.Deviation-want) > 0.005 ||
			got.Value != 1700 || got.volatility != 0.09 {
			t.Errorf("after %v: %+v, want a deviation of %v", pause, got, want)
		}
	}
}

func TestIdleTimeCountsBeforeAMatchAndUpToTheGamesLatestRecord(t *testing.T) {
	first := result(1, "atomic", 1, 2, engine.White)
	rowAfter := func(pause time.Duration, next Result) Row {
		next.Date = first.Date.Add(pause)
		return Rank([]Result{first, next}).Find("atomic", lockstep.Key{1})
	}
	won := Rank([]Result{first}).Find("atomic", lockstep.Key{1}).Rating
	rested := won.idle(400 * day)

	if row := rowAfter(400*day, result(2, "atomic", 3, 4, engine.White)); row.Rating != rested ||
		row.History[0].Rating != won {
		t.Errorf("after others have played: %+v", row)
	}
	if row := rowAfter(400*day, result(2, "horde", 1, 2, engine.White)); row.Rating != won {
		t.Errorf("after a match of another game: %+v", row)
	}
	again := result(2, "atomic", 1, 2, engine.Black)
	opponent := Rank([]Result{first}).Find("atomic", lockstep.Key{2}).idle(400 * day)
	if row := rowAfter(400*day, again); row.Rating != rested.after(tau, ratedGame{opponent, 0}).settled() ||
		row.Value >= rowAfter(0, again).Value {
		t.Errorf("after a loss on returning: %+v", row)
	}
	if row := rowAfter(day-time.Millisecond, again); row.Rating != rowAfter(0, again).Rating {
		t.Errorf("after a match on the same day: %+v", row)
	}
}

func TestAFirstWinMovesBothPlayersAlikeAndOnlyInItsGame(t *testing.T) {
	won := result(1, "atomic", 1, 2, engine.Black)
	table := Rank([]Result{won, result(2, "horde", 1, 2, engine.Nobody)})
	before, after, counted := table.Find("atomic", lockstep.Key{2}).Change(won.Match)
	if !counted || before != (Rating{1500, 500, 0.09}) || math.Round(after.Value) != 1742 ||
		!after.Provisional() || table[0].Name != "b1" {
		t.Errorf("%+v to %+v", before, after)
	}
	if loser := table.Find("atomic", lockstep.Key{1}); math.Abs(loser.Value+after.Value-3000) > 0.001 ||
		table.Find("horde", lockstep.Key{1}).Value != 1500 {
		t.Errorf("%+v", table)
	}
	if _, _, counted := table.Find("standard", lockstep.Key{2}).Change(won.Match); counted {
		t.Error("the match counts in another game")
	}
	if (Rating{Deviation: 109.99}).Provisional() || !(Rating{Deviation: 110}).Provisional() {
		t.Error("provisional does not begin at 110")
	}
}

// Identities are free, so a ladder of them can drive two ratings as far apart as it likes.
func TestAnUpsetAcrossAnAbsurdGapStaysFinite(t *testing.T) {
	for _, gap := range []float64{3_000, 7_000, 200_000} {
		for _, score := range []float64{0, 0.5, 1} {
			got := Rating{1500 + gap, 60, 0.09}.after(tau, ratedGame{Rating{1500, 60, 0.09}, score}).settled()
			if !(math.Abs(got.Value-1500-gap) < 100 && got.Deviation > 0 && got.Deviation < 200 && got.volatility > 0) {
				t.Errorf("gap %v, score %v: %+v", gap, score, got)
			}
		}
	}
}
