package ladders

import (
	"strings"
	"testing"

	"rookery/engine"
)

func TestClassicIsFiveOrdinaryBoardsWithTheirOwnTurns(t *testing.T) {
	boards := started(t, Classic, "", "layout=1", "king-lives=5")
	if len(boards) != 5 {
		t.Fatalf("there are %d boards", len(boards))
	}
	for i, name := range []string{"-2", "-1", "0", "+1", "+2"} {
		if want := name + ":rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 "; !strings.HasPrefix(
			boards[i].g.Position(), want) {
			t.Errorf("board %s is %s", name, boards[i].g.Position())
		}
		boards[i].lists("ladders= goals= kings=1,1 tank= airstrike=").awaits(engine.TurnWhite).
			play(name + "e2:" + name + "e4").awaits(engine.TurnBlack)
	}
	boards[2].refuses("0e2:+1e4", "nothing travels between the boards")
}

func TestAClassicKingHasOneLifeButMayBeShielded(t *testing.T) {
	drawn(t, Classic, `
		+1
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . . N
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "lasers=h5:rail:2 bank=0,2", "king-lives=5").
		play("+1h5*+1h8").lists("bank=").play("+1h8:+1h7 +1h5*+1h7").ends(engine.White, KingKilled).
		offers("", "").refuses("+1h7:+1h8", "board +1 is finished")
}

func TestAClassicLaserIsLostWithItsPiece(t *testing.T) {
	drawn(t, Classic, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		n . . . . . . .
		. . . . . . . .
		. . . . . . . .
		R . . . . . . K`, "lasers=a4:rail:2").play("0a1:0a4").lists("lasers=")
}

func TestClassicSummonsesAndAirstrikesConcernTheirOwnBoard(t *testing.T) {
	drawn(t, Classic, `
		+1
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		p . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "bank=1,0 strikes=1,0").
		offers("pawns", "@+1").offers("air@", "+1").offers("R@0", "").offers("R@+1a", "1 2").
		refuses("air@0", "nothing travels").refuses("pawns@0", "nothing travels").
		play("pawns@+1").shows("+1", "Kh1 kh8 pa5 Ph2 Pg2 Ph3")
}

const fivePlies = kingsShuffle + " 0h1:0h2"

func TestTanksAndAirstrikesAppearOnceEachSideHasMadeThreeMoves(t *testing.T) {
	drawn(t, Classic, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "late-tank=c3,d6 late-airstrike=e4").
		play(fivePlies).lists("tank= airstrike=").
		play("0h8:0h7").lists("tank=0c3,0d6 airstrike=0e4 late-tank= late-airstrike=")
}

func TestALatePickupTakesTheNearestFreeSquareAndATieGoesTowardBlack(t *testing.T) {
	drawn(t, Classic, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . P . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "late-tank=d4").play(fivePlies + " 0h8:0h7").lists("tank=0d5")
	drawn(t, Classic, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . + . . . .
		. . . P . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "late-tank=d4").play(fivePlies + " 0h8:0h7").lists("tank=0c4")
}

func TestALatePickupDoesNotDisplaceAnother(t *testing.T) {
	drawn(t, Classic, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . P . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "late-tank=d4 late-airstrike=d5").play(fivePlies + " 0h8:0h7").lists("tank=0c4 airstrike=0d5")
}

func TestABoardWithNothingLeftEndsAsChessDoes(t *testing.T) {
	drawn(t, Classic, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . p . . . . .
		. . . . . . . .
		. N . . . . . K`, "").play("0b1:0c3").ends(engine.Nobody, engine.DeadPosition)
	drawn(t, Classic, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . .
		R . . . . . . K`, "").
		timesOut(engine.White, engine.Draw(engine.TimeoutDraw)).timesOut(engine.Black,
		engine.Win(engine.White, engine.Timeout))
}

func TestABoardWithAnythingLeftIsNotDeadAndIsLostOnTime(t *testing.T) {
	for _, left := range []string{
		"life=a4", "rail=a4", "late-tank=a4", "bank=1,0", "strikes=0,1", "lasers=h1:star:1", "calls=h1:1",
	} {
		drawn(t, Classic, `
			0
			. . . . . . . k
			. . . . . . . .
			. . . . . . . .
			. . . . . . . .
			. . . . . . . .
			. . . . . . . .
			. . . . . . . .
			. . . . . . . K`, left).awaits(engine.TurnWhite).timesOut(engine.White, engine.Win(engine.Black, engine.Timeout))
	}
}

func TestThreeBoardsWinTheMatchAndItIsDrawnOnceNobodyCanHaveThem(t *testing.T) {
	white := engine.Win(engine.White, ThreeBoards)
	black := engine.Win(engine.Black, ThreeBoards)
	drawnMatch := engine.Draw(BoardsSplit)
	results := map[rune]engine.Outcome{
		'w': engine.Win(engine.White, engine.Checkmate), 'b': engine.Win(engine.Black, engine.Timeout),
		'=': engine.Draw(engine.Stalemate),
	}
	for boards, want := range map[string]engine.Outcome{
		".....": {}, "ww...": {}, "wwbb.": {}, "==...": {}, "ww==.": {}, "b==..": {},
		"w.w.w": white, "wbwbw": white, "=b=bb": black, "..bbb": black,
		"===..": drawnMatch, "wwbb=": drawnMatch, "wb==.": drawnMatch, "ww===": drawnMatch, "ww=b=": drawnMatch,
	} {
		var lanes []engine.Outcome
		for _, result := range boards {
			lanes = append(lanes, results[result])
		}
		if got := Classic.Rules().Combine(lanes); got != want {
			t.Errorf("%s: %+v, want %+v", boards, got, want)
		}
	}
}
