package learn

import "strings"

const (
	site     = " ladders=-2c2,-2g7,-1b5,-1g5,0b4,0b5,+1b4,+1g4,+2g2,+2c7 "
	unlocked = site + "open=-2,-1,0,+1,+2 "
	camps    = " 0:4k3/3ppp2/8/8/8/8/3PPP2/4K3 "
)

const aiming, calling = "Press Weapon, and tap the crosshair.", "Press Weapon, and then Call."

// goals are what each mode's positions must name.
var goals = map[string]string{"escape": " goals=+2d2,-2d7", "siege": " goals=+2e5,-2e3", "flag": " goals=+2g7,-2g2"}

func ladderLessons(game string) []Lesson {
	goal := goals[game]
	climb := lesson("Take a ladder", "Ladders", "+1:8/5p2/8/8/8/8/8/8 0:4k3/3ppp2/8/8/8/8/3PPP2/1R2K3 w"+site+goal,
		"A ladder leads to another floor, and unlocks it for both sides. Only a king may come back by it.",
		ask("Move the rook onto the ladder on b4.", "0b1:0b4:+1c3 0b1:0b4:+1a3 0b1:0b4:+1b3 0b1:0b4:+1a4 0b1:0b4:+1c4").
			by("Then tap a marked exit on floor +1.", "Add an exit beside b4 on floor +1, as in 0b1:0b4:+1c3."))
	laser := lesson("Fire a laser", "Lasers", "0:4k3/3ppp2/4q3/8/8/8/3PPP2/4K1N1 w"+site+"star=0f3"+goal,
		"A shot takes the turn, and the piece that fires stays where it is.",
		ask("Jump onto the laser on f3.", "0g1:0f3").then("0e6:0f5"),
		ask("Shoot the queen.", "0f3*0f5").by(aiming, "Type both squares with a * between them."))
	summon := lesson("Summon help", "Lives and summonses", "0:4k3/3ppp2/8/8/8/8/3PPP2/4K3 w"+site+"life=0e3"+goal,
		"A life buys three pawns, a rook, a bishop or a knight. Three buy a queen.",
		ask("Collect the life on e3.", "0e2:0e3").then("0e7:0e6"),
		ask("Spend it on three pawns.", "pawns").by("Press Summon.", "Type pawns."))
	airstrike := lesson("Call an airstrike", "Airstrikes", "0:4k3/3ppp2/8/3q2r1/5n2/8/3PPP2/4K3 w"+site+"strikes=1,0"+goal,
		"An airstrike destroys everything on ranks 4 and 5 of a floor, on both sides.",
		ask("Black has crowded the middle. Bomb it.", "air@0").by(calling, "Type air@0."))
	switch game {
	case "escape":
		return []Lesson{climb, laser, summon,
			lesson("Reach the gate", "The gate",
				"+1:8/8/8/8/8/5K2/8/8 0:r3k3/3ppp2/8/8/8/8/8/8 w"+unlocked+"goals=+2e2,-2e7",
				"Your king wins the moment that he steps on his gate.",
				ask("Take the ladder on g4 with your king, and leave it on the f-file.",
					"+1f3:+1g4:+2f2 +1f3:+1g4:+2f1 +1f3:+1g4:+2f3").then("0a8:0a1"),
				ask("Step onto the gate.", "+2f2:+2e2 +2f1:+2e2 +2f3:+2e2")).picturedAfter(1)}
	case "hunt":
		return []Lesson{climb, laser,
			lesson("Send the tanks", "Tanks", "0:4k3/3rp3/8/8/8/q2N2r1/8/7K w"+site+"calls=0d3:1",
				"Four tanks drive out from the caller, and crush all that they cross.",
				ask("Your knight holds a tank call. Use it.", "tank@0d3").by(calling, "Type tank@0d3.")),
			lesson("Loot and kill", "Who holds a laser",
				"0:4k3/3ppp2/5n2/8/8/8/1B1PPP2/4K3 w"+site+"kings=3,1 lasers=0f6:star:3",
				"Kill an armed piece, and its laser is yours. A king falls with his last life.",
				ask("Capture the armed knight.", "0b2:0f6").then("0e8:0f8"),
				ask("The king has one life left, but a pawn shields him. Shoot the pawn on f7.", "0f6*0f7").then("0d7:0d6"),
				ask("Now shoot the king.", "0f6*0f8")),
		}
	case "siege":
		return []Lesson{climb, laser, airstrike,
			lesson("Hold the keep", "The keep", "+2:8/8/8/8/8/8/8/4R3"+camps+"w"+unlocked+goal,
				"Be in the enemy's keep at the start of three turns in a row, and you win.",
				ask("On floor +2, move your rook into the keep.", "+2e1:+2e5 +2e1:+2e6").then("0d7:0d6"),
				ask("That is one turn. Stay in the keep, and play e2 to e4 on floor 0.", "0e2:0e4").then("0f7:0f6"),
				ask("That is two. Play d2 to d4.", "0d2:0d4").then("0e7:0e6"))}
	case "flag":
		return []Lesson{climb, laser, summon,
			lesson("Steal the flag", "The flag", "+2:8/8/8/8/8/8/1B6/8"+camps+"w"+unlocked+"goals=+2e5,-2e4",
				"Stop on the flag to carry it. Take a ladder off its floor, and you win.",
				ask("On floor +2, move your bishop onto the flag.", "+2b2:+2e5").then("0d7:0d6"),
				ask("Carry it to the ladder on c7, and choose any exit.", "+2e5:+2c7:+1g3"))}
	case "classic5":
		const mates, backRank = "0a1:0a8 +1a1:+1a8 -1a1:-1a8 +2a1:+2a8 -2a1:-2a8", "6k1/5ppp/8/8/8/8/8/R3K3 w"
		return []Lesson{
			lesson("Three boards win", "The boards", backRank,
				"Each board has its own turn. Three of the five win the match.",
				ask("Give mate with the rook on board 0.", mates), ask("Do it again on another board.", mates),
				ask("One more wins the match.", mates)),
			lesson("One shot", "Lasers", onBoardZero("4k3/3pp3/8/8/6N1/8/3PPP2/4K3 w star=0h6"),
				"Here a king has one life, and a laser gives no check to warn him.",
				ask("Jump onto the laser on h6.", "0g4:0h6").then("0e8:0f8"),
				ask("Shoot the king.", "0h6*0f8").by(aiming, "Type both squares with a * between them.")),
			lesson("Summon help", "Lives and summonses", onBoardZero("4k3/3ppp2/8/8/8/8/3PPP2/4K3 w life=0e3"), summon.Point,
				summon.tasks[0], ask("Spend it on three pawns.", "pawns@0").by("Press Summon.", "Type pawns@0.")),
		}
	}
	return nil
}

// onBoardZero leaves the other four boards at the start.
func onBoardZero(position string) string {
	const start = ":rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w"
	return strings.Join([]string{"-2" + start, "-1" + start, "0:" + position, "+1" + start, "+2" + start}, "; ")
}
