package learn

import (
	"rookery/engine"
	"rookery/engine/flick"
)

func flickLessons(game string) []Lesson {
	if game != "flick" {
		return nil
	}
	shoot := func(words, answer string, enough func(flick.Shot) bool) task {
		return task{words: words, answers: []string{answer}, goal: func(step engine.Step) bool {
			shot, fired := step.Events[0].(flick.Shot)
			return fired && enough(shot)
		}}
	}
	hide := ask("The queen has a clear lane to your king. Hide him behind your pawns.",
		"K@b2").by("Tap him, and a square.", "Type K@ and a square.")
	hide.goal = func(step engine.Step) bool { return !step.Next.(*flick.Game).Exposed(engine.White) }
	const queenInFile = "setup:Ra1,Bc1,Ke1,Bf1,Rh1,Pa2,Pb2,Pc2,Pd2,Pe2,Pf2,Pg2,Ph2,Na4,Qe4,Nh4"
	guard := ask("White's queen has a lane to your king. Close it with a piece next to him.", "setup:classic").
		by("Then press Done placing.", "Type a formation, such as setup:classic.")
	guard.goal = func(step engine.Step) bool { return !step.Next.(*flick.Game).Exposed(engine.Black) }
	arrange := lesson("Set up your army", "Setting up", "",
		"Bodyguards soak up most of a blow. Wall your king in, and give your heavy pieces lanes.", guard).
		after(queenInFile).picturedAfter(1)
	arrange.options = engine.Options{"setup": "open"}
	arrange.Army = "Na5,Nh5,Pb6,Pa7,Pb7,Pc7,Pd7,Pf7,Pg7,Ph7,Ra8,Bc8,Qd8,Ke8,Bf8,Rh8"
	return []Lesson{
		lesson("Your first shot", "Your turn", "4k3/8/8/8/8/4P3/8/4K3 w",
			"A hit takes some of the king's life. The piece that you shot is spent.",
			shoot("Shoot your pawn at the black king.", "w1>@e8",
				func(s flick.Shot) bool { return s.Damage[engine.Black] > 0 }).
				by("Press it, pull back, and let go.", "Type its number, >@, and a square: w1>@e8.")),
		lesson("Bowling", "Hits", "k7/4p3/4p3/4p3/4p3/4R3/8/K7 w",
			"A toppled piece slides on and topples others. Heavy and close hits hardest.",
			shoot("Topple at least three pawns with your rook.", "w1>@e8", func(s flick.Shot) bool {
				return len(s.Removed) >= 3
			})),
		lesson("Take cover", "Kings", "k3q3/8/8/8/8/PPP5/8/4K3 w",
			"Instead of shooting, you may put your king anywhere in your half.", hide),
		arrange,
		lesson("The last blow", "The end", "w0K@0.5,0.5 w1Q@2.5,3.5 b0K@5.5,6.5 b1P@1.5,6.5 life=100,30",
			"A king with no life left falls, and the game is won.",
			ask("The black king has 30 life. Hit him squarely with your queen.", "w1>b0")),
		lesson("The kings' duel", "The duel", "w0K@2.5,2.5 b0K@5.5,5.5 b1P@7.5,1.5 life=70,55",
			"When kings touch, the one with more life and bodyguards stands, and the other falls.",
			ask("Your king is your last piece, so he may be shot. He has more life: send him at the other king.", "w0>b0")),
	}
}
