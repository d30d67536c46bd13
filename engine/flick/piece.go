package flick

import (
	"strconv"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/physics"
)

type (
	// A Role is a kind of piece, as in chess.
	Role = board.Role
	// A Square is numbered as in chess.
	Square = board.Square
	// A Length is a distance, of which a square's side is Span.
	Length = physics.Length
	// A Point is a place, measured from the board's centre toward the h-file and the eighth rank.
	Point = physics.Point
	// An Angle is a direction, 65,536 to the full turn, anticlockwise from the direction from a1 to h1.
	Angle = physics.Angle
	// A Speed is a fraction of Launch.
	Speed = physics.Speed
	// A Velocity is a speed along each axis.
	Velocity = physics.Velocity
)

// The units.
const (
	Span   = physics.Square
	Launch = physics.Launch
)

// Centre is the middle of a square.
func Centre(s Square) Point {
	return Point{X: Length(2*s.File()-7) * Span / 2, Y: Length(2*s.Rank()-7) * Span / 2}
}

// SquareUnder is the square on which a point of the board lies.
func SquareUnder(p Point) Square {
	return board.SquareAt(int((p.X+physics.Edge)/Span), int((p.Y+physics.Edge)/Span))
}

// Bearing is the angle of a shot from one point straight at another.
func Bearing(from, to Point) Angle { return physics.Bearing(to.Sub(from)) }

const armySize = 16

// An ID names a piece for the whole game: White's are 0 to 15, and Black's follow.
type ID uint8

// NoPiece stands where there is no piece. It is also the number of IDs.
const NoPiece ID = 2 * armySize

func firstOf(side engine.Side) ID { return ID(side) * armySize }

// Side is the piece's owner.
func (id ID) Side() engine.Side { return engine.Side(id / armySize) }

func (id ID) String() string { return id.Side().String()[:1] + strconv.Itoa(int(id%armySize)) }

// A Piece is a piece on the board.
type Piece struct {
	ID   ID
	Role Role
	At   Point
}

// Figure is the chess piece that it looks like.
func (p Piece) Figure() board.Piece { return board.Piece{Side: p.ID.Side(), Role: p.Role} }

func (p Piece) disc() physics.Disc {
	return physics.Disc{At: p.At, Radius: stats[p.Role].Radius, Mass: physics.Mass(stats[p.Role].Weight)}
}

// Tenths is a figure with one decimal.
type Tenths int16

func (t Tenths) String() string { return strconv.Itoa(int(t/10)) + "." + strconv.Itoa(int(t%10)) }

// Stats are a role's figures.
type Stats struct {
	Power             int
	Weight, Stability Tenths
	Radius            Length
}

// radius adds a 65,536th of a square, so that pieces do not overlap even in coordinates rounded to that.
func radius(hundredths Length) Length { return hundredths*Span/100 + Span>>16 }

var stats = [...]Stats{
	board.Pawn:   {10, 10, 28, radius(28)},
	board.Bishop: {14, 14, 26, radius(30)},
	board.Knight: {15, 15, 36, radius(32)},
	board.Rook:   {20, 20, 65, radius(36)},
	board.Queen:  {26, 26, 45, radius(34)},
	board.King:   {24, 48, 28, radius(36)},
}

// StatsOf gives a role's figures.
func StatsOf(r Role) Stats { return stats[r] }
