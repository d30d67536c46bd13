package board

import (
	"strings"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/tavreli"
)

// A towerGame is Tavreli, or a diagram of it.
type towerGame interface {
	Tower(chess.Square) []tavreli.Piece
}

// A diagram is a Game in which nothing can move.
type diagram struct{}

func (diagram) Mover() engine.Side    { return engine.White }
func (diagram) Checked() chess.Square { return chess.NoSquare }

type plainDiagram struct {
	diagram
	pieces [chess.NoSquare]chess.Piece
}

func (d *plainDiagram) Pieces() [64]chess.Piece                               { return d.pieces }
func (*plainDiagram) Moves() []chess.Move                                     { return nil }
func (*plainDiagram) MayPremove(chess.Piece, chess.Square, chess.Square) bool { return false }

func (*plainDiagram) PremoveCastles(chess.Piece, chess.Square, chess.Square) (_, _ chess.Slide, castles bool) {
	return chess.Slide{}, chess.Slide{}, false
}

type towerDiagram struct {
	diagram
	towers [chess.NoSquare][]tavreli.Piece
}

func (d *towerDiagram) Tower(s chess.Square) []tavreli.Piece { return d.towers[s] }

// PieceOf is the piece with which a square's text in a FEN begins.
func PieceOf(text string) chess.Piece {
	if text == "" {
		return chess.Piece{}
	}
	role := chess.Role(strings.Index("-PNBRQKH", strings.ToUpper(text[:1])))
	return chess.Piece{Side: engine.Side(text[0] / 'a'), Role: role}
}

// Diagram shows any pieces, as a FEN writes each square, whether or not the rules allow them.
func Diagram(squares [chess.NoSquare]string, withTowers bool) Game {
	plain, towers := &plainDiagram{}, &towerDiagram{}
	for s, text := range squares {
		plain.pieces[s] = PieceOf(text)
		if withTowers {
			towers.towers[s] = tavreli.Draft(chess.Square(s), text)
		}
	}
	if withTowers {
		return towers
	}
	return plain
}

// SquareUnder is the square at a point, or NoSquare off the board.
func (b *Board) SquareUnder(at fyne.Position) chess.Square { return b.squareAt(at) }
