package ladders

import "rookery/engine/chess"

const (
	summonedPawns = 3
	// summonsReach is how many floors from the king a rook, bishop or knight may be summoned.
	summonsReach = 2
)

// pawnsPlay is the summons of pawns to the king, which in Classic names its board.
func (p *position) pawnsPlay() Play {
	a := Play{SummonPawns, chess.NoRole, NoSquare, NoSquare, NoSquare}
	if p.site.mode == Classic {
		a.To = p.site.ground.At(0)
	}
	return a
}

func (p *position) addSummons(list []Play) []Play {
	bank := p.stocks[p.turn].bank
	if bank == 0 {
		return list
	}
	for _, a := range [...]Play{p.pawnsPlay(), {SummonFlagPawns, chess.NoRole, NoSquare, NoSquare, NoSquare}} {
		if a.Cost() <= bank && (a.Kind == SummonPawns || p.site.mode == Flag) &&
			p.roomForPawns(p.musterPoint(a.Kind).Floor()).Count() >= summonedPawns {
			list = append(list, a)
		}
	}
	for role := chess.Knight; role <= chess.Queen; role++ {
		a := Play{Summon, role, NoSquare, NoSquare, NoSquare}
		for f := Floor(0); f < Floors && a.Cost() <= bank; f++ {
			for b := p.musterArea(role, f) & p.free(f); b != 0; b = b.Rest() {
				a.To = f.At(b.First())
				list = append(list, a)
			}
		}
	}
	return list
}

// musterArea holds a floor's squares to which the mover may summon a piece, if they are free.
func (p *position) musterArea(role chess.Role, f Floor) squares {
	switch apart := f.height() - p.kings[p.turn].Floor().height(); {
	case role == chess.Queen && apart == 0:
		return ranks(p.turn, 1, 3)
	case role != chess.Queen && p.unlocked[f] && max(apart, -apart) <= summonsReach:
		return ranks(p.turn, 1, 2)
	}
	return 0
}

// musterPoint is the square around which summoned pawns stand.
func (p *position) musterPoint(kind Kind) Square {
	if kind == SummonFlagPawns {
		return GoalFloor(p.turn).At(p.site.goals[p.turn].First())
	}
	return p.kings[p.turn]
}

func (p *position) roomForPawns(f Floor) squares { return p.free(f) &^ backRanks }

func (p *position) summon(a Play, log *eventLog) {
	p.stocks[p.turn].bank -= a.Cost()
	p.quiet = 0
	muster := func(role chess.Role, s Square) {
		piece := chess.Piece{Side: p.turn, Role: role}
		p.put(unit{Piece: piece}, s)
		emit(log, Muster{s, piece})
	}
	if a.Kind == Summon {
		muster(a.Role, a.To)
		return
	}
	point := p.musterPoint(a.Kind)
	for range summonedPawns {
		muster(chess.Pawn, point.Floor().At(nearest(p.roomForPawns(point.Floor()), point.Flat(), p.turn)))
	}
}
