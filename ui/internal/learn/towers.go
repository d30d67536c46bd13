package learn

func towerLessons(game string) []Lesson {
	if game != "tavreli" {
		return nil
	}
	return []Lesson{
		lesson("Take a prisoner", "", "4k3/8/8/3n4/8/8/8/3RK3 w",
			"What you capture stays under you. Move the whole tower, and it comes along.",
			ask("Land on the black piece on d5.", "d1-d5").then("e8-e7"),
			ask("Carry your prisoner home: move the tower back to d1.", "d5-d1")),
		lesson("Build and split", "Towers", "4k3/8/8/8/8/8/3R4/2B1K3 w",
			"You may land on your own pieces, and leave any part of a tower behind.",
			ask("Climb from c1 onto your own piece on d2.", "c1-d2").
				by("Drag there, or tap both and press Stack.", "").then("e8-e7"),
			ask("Send the top piece alone to g5.", "d2(1)-g5").by("Select the tower, and tap that piece in the column beside it.",
				"Put the count after the square, as in d2(1).")),
		lesson("Free a prisoner", "Towers", "4k3/8/8/3(nQ)4/8/8/8/3RK3 w",
			"Carry the jailer off, and the piece that was under him is back in play.",
			ask("Your strongest piece is buried on d5. Take the tower.", "d1-d5").then("e8-e7"),
			ask("Carry the top two to d1.", "d5(2)-d1").by("Select the tower, and tap the black piece in the column beside it.",
				"Put the count after the square, as in d5(2).")),
		lesson("The helgi", "Warriors", "k7/4P3/8/8/8/8/8/4K3 w",
			"A warrior becomes what his mark says. This one is the helgi: a queen and a knight in one.",
			ask("Step onto the last rank.", "e7-e8")),
		lesson("Demotion", "Warriors", "7k/8/8/3q~4/8/8/8/3RK3 w",
			"A promoted warrior is a warrior again once anybody has landed on him.",
			ask("The black piece on d5 is a promoted warrior. Land on him.", "d1-d5").then("h8-h7"),
			ask("Step off alone to a5, and see what is left.", "d5(1)-a5").
				by("Select the tower, and tap your piece in the column beside it.",
					"Put the count after the square, as in d5(1).")),
		lesson("Climb out of check", "Towers", "7k/8/8/8/2B5/8/5PPP/r2N2K1 b",
			"The magus (king) may climb onto his own pieces, so there is no mate on the back rank.",
			ask("Check. Do not block it: climb onto one of the pieces in front of you.", "g1-g2 g1-f2 g1-h2").
				by("Drag there, or tap both and press Stack.", "")).after("a1-d1"),
	}
}
