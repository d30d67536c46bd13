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
	return []Lesson{
		lesson("Your first shot", "Your turn", "4k3/p7/8/8/8/4P3/8/K7 w",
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
		lesson("The last blow", "The end", "w0K@0.5,0.5 w1Q@2.5,3.5 b0K@5.5,6.5 b1P@1.5,6.5 life=100,30",
			"A king with no life left falls, and the game is won.",
			ask("The black king has 30 life. Hit him squarely with your queen.", "w1>b0")),
	}
}
