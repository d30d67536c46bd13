package bot

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// A weight is what one of something is worth with a full board, and with an empty one.
type weight struct{ Early, Late int32 }

type (
	byRole [board.King + 1]weight
	// byTurn is for the side that waits, and then for the side to move.
	byTurn [2]weight
)

// weights are one side's in one variant. The evaluation is linear in them, so that they can be fitted to games.
type weights struct {
	Tempo    weight
	Material byRole
	Square   [board.King + 1][64]weight // with its own king on the right
	Room     [board.King + 1][16]weight
	Mobility byRole
	// These let few games say something of many squares. After a fit they are folded into Square and Room.
	File    [board.King + 1][4]weight // from the edge
	Rank    [board.King + 1][8]weight
	Cramped byRole

	Near, Far     byRole // by the steps to the other king, and to its own
	WithPawns     byRole // for each pawn of its side
	Space, Pawned weight

	BishopPair, BadBishop, Outpost, Sheltered, OpenFile, HalfOpenFile weight

	Doubled, Isolated, Backward, Supported, Abreast, Blocked weight
	Passed                                                   [8]weight
	// These grow with a passed pawn's rank.
	FreePath, SafeStep, Escorted, Chased weight

	Candidate, Runaway weight

	PawnThreat, LesserThreat, Hanging, HangingPawn, PushThreat byTurn
	// By the attacker, on what no pawn guards.
	Threat    [board.King + 1]byRole
	Contested weight

	Castling weight
	// By the rank of the nearest pawn on a file beside or before the king: its own, and the other side's.
	Shelter, Storm [2][8]weight
	// The second of these counts once for each step of the variant's urgency.
	Siege [2]siegeWeights

	Pocket, FirstInPocket byRole
	Checks                [board.ChecksToWin]weight
	Goal                  [8]byTurn // by the steps that a king needs
	Fuse, Blast, Offer    byTurn
	Clinch, Breakthrough  weight
	Gap, Choice           weight
}

// siegeWeights are for the side that attacks a king.
type siegeWeights struct {
	Hits, SafeCheck, DropCheck                           byRole
	Check                                                byTurn
	Weak, Holes, Shield, FarShield, Guards, Flights, Air weight
	OpenFile                                             weight
}

func weightsOf(v board.Variant, side engine.Side) *weights {
	switch v {
	case board.Antichess:
		return &antichess
	case board.Atomic:
		return &atomic
	case board.Crazyhouse:
		return &crazyhouse
	case board.Horde:
		return [2]*weights{&hordeWhite, &hordeBlack}[side&1]
	case board.KingOfTheHill:
		return &kingOfTheHill
	case board.RacingKings:
		return &racingKings
	default:
		return &threeCheck
	}
}
