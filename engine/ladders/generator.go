package ladders

import (
	"crypto/sha256"
	"fmt"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/internal/board"
)

// allotment is how many airstrikes and tanks a layout has. Every twenty layouts have the pool's shares.
func allotment(number int) (airstrikes, tanks int) {
	airstrikes = 1
	// The offset varies, so that two airstrikes come with any number of tanks.
	if number%20 == (number-1)/20*7%20 {
		airstrikes = 2
	}
	return airstrikes, int("11211131211212113121"[number%20] - '0')
}

// A generator draws a layout from a fixed seed. Any change to what it draws, or to the order, needs a new rules version.
type generator struct {
	*layout
	dice
	taken [Floors]squares
}

func (r Rules) layout(number int) *layout {
	random := newDice(sha256.Sum256(fmt.Appendf(nil, "%v layout %d", r.Mode, number)))
	for {
		place := site{mode: r.Mode, version: r.Version, layout: number, ground: Ground}
		d := generator{layout: &layout{site: place}, dice: random}
		if d.draw() {
			d.bringTanksNear()
			return d.layout
		}
	}
}

// bringTanksNear is the last draw, so that all else is as in the first version.
func (d *generator) bringTanksNear() {
	if d.site.version < NearTanks {
		return
	}
	for s, pickup := range d.pickups {
		if f := Square(s).Floor(); pickup == Tank && f%2 == 0 {
			near := d.claim((f+Ground)/2, ranks(engine.White, 3, 6))
			d.pickups[s], d.pickups[near], d.pickups[near.mirror()] = NoPickup, Tank, Tank
		}
	}
}

// draw reports whether it found room for everything.
func (d *generator) draw() bool {
	d.placeArmies()
	// Each floor's pickups lie in one area, and those that must be out of early reach in a part of it.
	var areas, remote [Floors]squares
	for f := range Floors {
		areas[f] = ranks(engine.White, 2, 7)
		if d.site.mode == Classic || f == Ground {
			areas[f] = ranks(engine.White, 3, 6)
		}
		remote[f] = areas[f]
	}
	if d.site.mode != Classic {
		d.placeLadders()
		d.placeGoals()
		d.placeReserves()
		if d.checkLadders() != nil || d.checkObjectives() != nil {
			return false
		}
		for f, reached := range earlyReach(d.usualStart()[0]) {
			remote[f] &^= reached
		}
	}
	return d.placePickups(areas, remote)
}

// claim draws a square that is free, as its mirror is too, and takes both.
func (d *generator) claim(f Floor, among squares) Square {
	s := f.At(d.pick(among &^ d.taken[f]))
	d.take(s)
	return s
}

func (d *generator) take(s Square) {
	d.taken[s.Floor()] |= s.bit()
	d.taken[s.Floor().mirror()] |= s.mirror().bit()
}

func (d *generator) placePiece(piece chess.Piece, s Square) {
	d.take(s)
	d.pieces[s], d.pieces[s.mirror()] = piece, chess.Piece{Side: piece.Side.Other(), Role: piece.Role}
}

func (d *generator) placeArmies() {
	for f := range Floors {
		for file := 0; file < 8 && (f == Ground || d.site.mode == Classic); file++ {
			officer := chess.SquareAt(file, 0)
			if d.site.mode == Escape && file == 5 {
				officer = chess.SquareAt(0, 2)
			}
			d.placePiece(chess.Piece{Role: board.RoleOf("RNBQKBNR"[file])}, f.At(officer))
			d.placePiece(chess.Piece{Role: chess.Pawn}, f.At(chess.SquareAt(file, 1)))
		}
	}
}

// mirror is the ladder that is to the other side what this one is to one.
func (l ladder) mirror() ladder {
	which := int(l % 2)
	if l.floor()%2 == 0 {
		which ^= 1
	}
	return ladderOn(l.floor().mirror(), which)
}

func (d *generator) placeLadder(l ladder, among squares) Square {
	s := d.claim(l.floor(), among)
	d.site.setLadder(l, s)
	d.site.setLadder(l.mirror(), s.mirror())
	return s
}

const (
	innerFiles = everywhere &^ fileA &^ fileH
	// ladderGap is the least number of files between the ladders of +1 or -1.
	ladderGap            = 4
	escapeLadder squares = 1 << 5 // f1
)

// farFrom holds the squares that are at least so many king steps from one.
func farFrom(s Square, steps int) squares {
	near := s.bit()
	for range steps - 1 {
		near = spread(near)
	}
	return ^near
}

func (d *generator) placeLadders() {
	const centreFiles = fileA<<3 | fileA<<4
	fourth := ranks(engine.White, 4, 4)
	first := innerFiles & ranks(engine.White, 4, 4)
	last := innerFiles & ranks(engine.White, 2, 3)
	if d.site.mode == Escape {
		// From the centre, no gate would be far enough.
		first, last = escapeLadder, last&^centreFiles
	}
	d.placeLadder(ladderOn(Ground, bottom), first)
	entry := d.placeLadder(ladderOn(Ground+1, inner), fourth&innerFiles&^centreFiles)
	d.placeLadder(ladderOn(Ground+1, outer), fourth&farFrom(entry, ladderGap))
	d.placeLadder(ladderOn(Ground+2, int(engine.White)), last)
	d.placeLadder(ladderOn(Ground+2, int(engine.Black)), innerFiles&ranks(engine.Black, 2, 3))
}

func (d *generator) placeGoals() {
	f := GoalFloor(engine.White)
	var among squares
	switch d.site.mode {
	case Escape:
		among = ranks(engine.White, 1, 3) & farFrom(d.site.ladders[ladderOn(f, int(engine.White))], gateDistance)
	case Siege:
		rungs := d.site.rungs[f]
		among = ranks(engine.Black, 2, 4) & keepCorners &^ (rungs | rungs>>1 | rungs>>8 | rungs>>9)
	case Flag:
		among = ranks(engine.Black, 1, 3) &^ spread(d.site.rungs[f])
	default:
		return
	}
	d.site.setGoal(engine.White, d.pick(among).Bit())
	for b := d.site.goals[engine.White]; b != 0; b = b.Rest() {
		s := f.At(b.First())
		d.take(s)
		d.site.goals[engine.Black] |= s.mirror().bit()
	}
}

func reservePawns(mode Mode) int {
	if mode == Escape {
		return 6
	}
	return 7
}

// placeReserves gives each floor a rook, a bishop and a knight, and half of the pawns. The odd pawn guards the objective.
func (d *generator) placeReserves() {
	pawns := reservePawns(d.site.mode)
	for i, f := range []Floor{Ground + 1, Ground + 2} {
		for _, role := range []chess.Role{chess.Rook, chess.Bishop, chess.Knight} {
			d.placePiece(chess.Piece{Side: engine.Black, Role: role}, d.claim(f, ranks(engine.Black, 1, 2)))
		}
		for range (pawns + i) / 2 {
			d.placePiece(chess.Piece{Side: engine.Black, Role: chess.Pawn}, d.claim(f, ranks(engine.Black, 2, 3)))
		}
	}
}

// placeRemote draws a floor, and a square of it that is out of early reach.
func (d *generator) placeRemote(kind Pickup, remote [Floors]squares) (Square, bool) {
	var roomy []Floor
	for f := range Floors {
		if remote[f]&^d.taken[f] != 0 {
			roomy = append(roomy, f)
		}
	}
	if len(roomy) == 0 {
		return NoSquare, false
	}
	f := roomy[d.below(len(roomy))]
	s := d.claim(f, remote[f])
	d.pickups[s] = kind
	return s, true
}

func (d *generator) placePickups(areas, remote [Floors]squares) bool {
	airstrikes, tanks := allotment(d.site.layout)
	strike, found := d.placeRemote(Airstrike, remote)
	if !found || airstrikes == 2 && !remote[strike.Floor().mirror()].Has(strike.mirror().Flat()) {
		return false
	}
	d.pickups[strike.mirror()] = Airstrike
	if airstrikes == 1 {
		d.pickups[strike.mirror()] = d.laser()
	}
	d.slots = []Square{strike}
	for range tanks {
		if _, found := d.placeRemote(Tank, remote); !found {
			return false
		}
	}
	for f := Ground; f < Floors; f++ {
		slots, lives := slotsPerFloor, livesPerFloor
		if f == Ground {
			slots, lives = slots/2, lives/2
		}
		if strike.Floor() == f || strike.Floor() == f.mirror() {
			slots--
		}
		for i := range slots + lives {
			s, kind := d.claim(f, areas[f]), Life
			if i < slots {
				kind = d.laser()
				d.shuffleIn(s)
			}
			d.pickups[s], d.pickups[s.mirror()] = kind, kind
		}
	}
	return true
}

// shuffleIn gives a pair of slots a random place in the order of thinning, and draws which of the two goes first.
func (d *generator) shuffleIn(s Square) {
	d.slots = append(d.slots, []Square{s, s.mirror()}[d.below(2)])
	i, last := d.below(len(d.slots)), len(d.slots)-1
	d.slots[i], d.slots[last] = d.slots[last], d.slots[i]
}
