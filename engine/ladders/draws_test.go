package ladders

import (
	"strings"
	"testing"

	"rookery/engine"
)

const kingsShuffle = " 0h1:0h2 0h8:0h7 0h2:0h1 0h7:0h8"

func TestARepetitionMayBeClaimedTheThirdTimeAndDrawsTheFifth(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "").
		play(kingsShuffle).claims().play(kingsShuffle).claims(engine.Threefold).
		play(kingsShuffle).awaits(engine.TurnWhite).play(kingsShuffle).ends(engine.Nobody, engine.Fivefold)
}

func TestRepetitionComparesWhatThePiecesHold(t *testing.T) {
	// The rooks change places in four moves, and only one of them is armed.
	const swap = " 0a1:0a2 0h8:0h7 0b1:0a1 0h7:0h8 0a2:0b2 0h8:0h7 0b2:0b1 0h7:0h8"
	for rest, swaps := range map[string]int{"": 2, "lasers=0a1:rail:1": 4, "calls=0a1:1": 4, "used=0a1:0g4:+1b4": 4} {
		s := drawn(t, Hunt, `
			0
			. . . . . . . k
			. . . . . . . .
			. . . . . . . .
			. . . . . . # .
			. . . . . . # .
			. . . . . . . .
			. . . . . . . .
			R R . . . . . K`, rest)
		s.play(strings.Repeat(swap, swaps-1)).claims().play(swap).claims(engine.Threefold)
	}
}

func TestRepetitionComparesEveryFloor(t *testing.T) {
	drawn(t, Hunt, `
		0                 +1
		. . . . . . . k | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . # . | . . . . . . . .
		. . . . . . # . | . # . . . . # .
		. . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . .
		. . . . . . . K | R . . . . . . .`, "").
		play(kingsShuffle + " +1a1:+1a2 0h8:0h7 +1a2:+1a3 0h7:0h8").claims()
}

func TestADoubleStepTellsStatesApartOnlyIfThePawnCanBeTaken(t *testing.T) {
	s := drawn(t, Hunt, `
		0
		. . . . . . . k
		p . . . p . . .
		. . . . . . . .
		. . . P . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "b")
	s.play("0a7:0a5" + kingsShuffle + kingsShuffle).claims(engine.Threefold)
	s.play("0e7:0e5" + kingsShuffle + kingsShuffle).claims()
}

func TestFiftyQuietMovesMayBeClaimedAndSeventyFiveDraw(t *testing.T) {
	drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . . .
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		. . . . . . . K`, "w - - 98 80").play("0h1:0h2").claims().play("0h8:0h7").claims(engine.FiftyMoves)
	s := drawn(t, Hunt, `
		0
		. . . . . . . k
		. . . . . . p p
		. . . . . . . .
		. . . . . . # .
		. . . . . . # .
		. . . . . . . .
		. . . . . . . .
		R . . . . . . K`, "w - - 149 80").awaits(engine.TurnWhite)
	s.play("0h1:0h2").ends(engine.Nobody, engine.SeventyFiveMoves)
	s.play("0a1:0a8").ends(engine.White, engine.Checkmate)
}

func TestWhatRestartsTheQuietCount(t *testing.T) {
	s := drawn(t, Flag, `
		0                 +1                +2
		. . . . . . . k | . . . . . . . . | . . . . . . . .
		. . . . . . . . | . . . . . . . . | . . . O . . # .
		. . . . . . . N | . . . . . . . . | . . . . . . . .
		. . . n . . # . | . . . . . . . . | . . . . . . . .
		. . . . . . # . | . # . . . . # . | . . . . . . . .
		. . N . . N . . | . . . . . . . . | . . . . . . . .
		+ . . . P . . . | . . . . . . . . | . # . . . . . .
		R * . . . . . K | . . . . . . . . | . . . R . . . .`,
		"w - - 99 80 bank=1,2 strikes=1,0 calls=0c3:1 lasers=0h6:rail:2,0a1:rail:1")
	for why, action := range map[string]string{
		"a pawn move": "0e2:0e3", "a death": "0c3:0d5", "a pickup": "0a1:0a2",
		"an unlocking": "0f3:0g5:-1a4", "a seized flag": "+2d1:+2d7",
		"a shot": "0h6*0h8", "a summons": "N@0d1", "an airstrike": "air@+1", "a tank call": "tank@0c3",
	} {
		t.Run(why, func(t *testing.T) { scene{t, s.g}.play(action).claims() })
	}
	// Neither a trip to an open floor nor standing on a laser that stays is one of those.
	s.play("0h6:0g4:+1a3").claims(engine.FiftyMoves)
	s.play("0a1:0b1").claims(engine.FiftyMoves)
}

func TestBareKingsPlayOnAndRunningOutOfTimeLoses(t *testing.T) {
	for _, mode := range []Mode{Escape, Hunt, Siege, Flag} {
		drawn(t, mode, `
			0
			. . . . . . . k
			. . . . . . . .
			. . . . . . . .
			. . . . . . # .
			. . . . . . # .
			. . . . . . . .
			. . . . . . . .
			. . . . . . . K`, "").awaits(engine.TurnWhite).
			timesOut(engine.White, engine.Win(engine.Black, engine.Timeout)).timesOut(engine.Black,
			engine.Win(engine.White, engine.Timeout))
	}
}
