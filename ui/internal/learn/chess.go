package learn

var pieceDiagrams = []Diagram{
	{
		"The pieces", "A rook slides straight until something is in its way. It may take the enemy there.",
		"k7/8/3p4/8/3R2P1/8/8/K7 w", "d4",
	},
	{
		"The pieces", "A bishop slides along diagonals. The queen moves as a rook and a bishop do.",
		"k7/8/5p2/8/3B4/8/5P2/1K6 w", "d4",
	},
	{"The pieces", "A knight jumps, and nothing can block it.", "k7/8/8/2ppp3/3N4/2PPP3/8/K7 w", "d4"},
	{"The pieces", "A pawn goes straight ahead, but captures diagonally.", "k7/8/8/8/8/2p5/3P4/K7 w", "d2"},
}

func chessLessons(game string) []Lesson {
	switch game {
	case "standard":
		return []Lesson{
			lesson("Checkmate", "", "6k1/8/8/8/8/8/R7/1R2K3 w",
				"A king who is attacked, and has no way out, is checkmated. That wins the game.",
				ask("Fence the black king in: move the rook from a2 up to a7.", "Ra7").then("Kf8"),
				ask("Now attack him along the top rank with the other rook.", "Rb8")),
			lesson("A pawn grows up", "Special moves", "4k3/1r6/P7/8/8/8/8/4K3 w",
				"A pawn that reaches the far rank becomes another piece, usually a queen.",
				ask("Pawns capture diagonally. Take the rook.", "axb7").then("Kd7"),
				ask("Step onto the last rank, and choose a queen.", "b8=Q")),
			lesson("Castling", "Special moves", "r3k2r/pppq1ppp/2np1n2/4p3/4P3/2NP1N2/PPPQ1PPP/R3K2R w KQkq",
				"Castling shelters the king and brings out a rook, in one move.",
				ask("Move your king two squares toward a rook.", "O-O O-O-O")),
			lesson("En passant", "Special moves", "4k3/3p4/8/4P3/8/8/8/4K3 b",
				"A pawn that steps twice can be taken on the square that it skipped, but only at once.",
				ask("The black pawn has just run past yours. Take it on d6.", "exd6")).after("d5"),
		}
	case "chess960":
		return []Lesson{
			lesson("A long way to castle", "Castling", "rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 w KQkq",
				"However far they must go, the king and the rook end where they would in chess.",
				ask("Castle on the right: move your king onto the rook on g1.", "O-O")),
			lesson("Castle and mate", "Castling", "2rkr3/2p1p3/8/8/8/8/8/RK6 w Q",
				"On the left, the king ends on the c-file and the rook on the d-file.",
				ask("A rook on d1 would give mate. Get it there in one move.", "O-O-O")),
		}
	}
	return nil
}

func variantLessons(game string) []Lesson {
	const differs, italian = "How it differs from chess", "rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - "
	switch game {
	case "antichess":
		return []Lesson{
			lesson("You must capture", differs, "8/7p/8/3k4/8/2N5/P7/8 w",
				"Any capture is forced, and the king is a piece like the others.",
				ask("You have only one legal move. Find it.", "Nxd5")),
			lesson("Give it all away", "", "8/8/8/8/2r5/8/8/N7 w",
				"The other side must take what you offer. With nothing left, you have won.",
				ask("Put your last piece where the rook has to take it.", "Nc2").then("Rxc2")),
			lesson("Feed it twice", differs, "r7/8/8/8/8/7P/8/1B4N1 w",
				"One forced capture can lead to the next. Plan where the captor will stand.",
				ask("Offer the bishop on a2.", "Ba2").then("Rxa2"),
				ask("Now offer the knight on the rook's rank.", "Ne2").then("Rxe2")),
		}
	case "atomic":
		return []Lesson{
			lesson("The blast", "The blast", "4k3/pp6/2nqr3/3p4/2p5/8/PP6/3R2K1 w",
				"A capture destroys the captor, and all but pawns on the eight squares around.",
				ask("Take the pawn on d5, and watch its neighbours.", "Rxd5")),
			lesson("Blow up the king", "", "rnbqkbnr/1ppppppp/p7/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq",
				"Capture anything beside the king, and you win. A guard is no help to him.",
				ask("Bring the knight to e5, near the king's pawns.", "Ne5").then("a5"),
				ask("Capture a pawn that stands beside the king.", "Nxf7")),
			lesson("Hug the king", "Kings", "8/8/8/3k4/8/3K4/8/3q4 w",
				"Beside the other king you cannot be taken: the blast would kill both.",
				ask("You are in check. Step right next to the black king.", "Kd4 Kc4 Ke4")),
		}
	case "crazyhouse":
		return []Lesson{
			lesson("Take it and drop it", "", "r3k3/7p/8/3n4/4P3/8/8/4K3[] w q",
				"What you capture is yours. Dropping it on an empty square is a move.",
				ask("Capture the knight. It goes into your pocket.", "exd5").then("h6"),
				ask("Drop it on c7, where it attacks the king and the rook.", "N@c7")),
			lesson("Block from the pocket", "Drops", "4k3/8/8/8/8/8/5PPP/r5K1[B] w",
				"It is not mate while you have something to drop in between.",
				ask("Drop your bishop in the rook's way, where your king guards it.", "B@f1")),
			lesson("Mate out of thin air", "Drops", "6rk/6pp/8/8/8/8/8/4K3[N] w",
				"A drop can mate, and a knight's check cannot be blocked.",
				ask("Give mate with the knight from your pocket.", "N@f7")),
		}
	case "horde":
		return []Lesson{
			lesson("A running start", differs, "4k3/8/8/8/8/8/8/2PPP3 w",
				"The horde's pawns may step twice from the first rank, too.",
				ask("Move a pawn two squares.", "d3 c3 e3")),
			lesson("The horde mates", "", "7k/5Pp1/5PPP/8/8/8/8/8 w", "White has no king to lose, and wins by checkmate.",
				ask("Give mate in one move.", "hxg7")),
			lesson("Get behind them", differs, "4k3/8/8/8/3P4/8/8/r7 b",
				"Pawns cannot hit backward. Black wins by taking the last of them.",
				ask("You are Black. Attack the pawn from behind.", "Rd1").then("d5"),
				ask("Take it.", "Rxd5")),
		}
	case "kingofthehill":
		return []Lesson{
			lesson("Climb the hill", "", "r3k3/8/8/8/8/8/4K3/8 w",
				"A king on one of the four centre squares wins, however much he is behind.",
				ask("Walk your king toward the centre.", "Ke3 Kd3 Kf3").then("Ke7"),
				ask("Step onto the hill.", "Ke4")),
			lesson("Guard the hill", differs, "8/8/4k3/8/8/8/8/R5K1 w",
				"A king cannot step into check, so attacking the hill keeps him off it.",
				ask("Black is one step from winning. Cover both d5 and e5.", "Ra5")),
		}
	case "racingkings":
		return []Lesson{
			lesson("Win the race", "", "8/8/6K1/8/8/k7/8/8 w", "The first king on the eighth rank wins.",
				ask("Run for the top of the board.", "Kg7 Kf7 Kh7").then("Ka4"),
				ask("Cross the line.", "Kg8")),
			lesson("Build a fence", differs, "8/8/1k6/8/6K1/8/8/7R w",
				"You may not give check, but you may take away the squares ahead of a king.",
				ask("Black is ahead. Close the seventh rank with your rook.", "Rh7")),
			lesson("Black's last chance", differs, "8/1k4K1/8/8/8/8/8/8 w",
				"White moved first, so Black draws by arriving straight after.",
				ask("You are Black, and White has arrived. Save the game.", "Kb8 Ka8 Kc8")).after("Kg8"),
		}
	case "threecheck":
		return []Lesson{
			lesson("The third check", "", italian+"1+3 0 1",
				"The third check wins at once, even if the piece could be taken.",
				ask("You have given two checks. Give one more.", "Bxf7")),
			lesson("Checks beat pieces", differs, italian+"3+3 0 1",
				"A piece is a fair price for a check, if more checks follow.",
				ask("Give up the bishop on f7, for the first check.", "Bxf7").then("Kxf7"),
				ask("Check with the queen on h5.", "Qh5").then("g6"),
				ask("One more, at any price.", "Qxg6")),
		}
	}
	return nil
}
