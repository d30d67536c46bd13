package ladderboard

import (
	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
)

// A storey is one floor of a game, as the chess board takes it.
type storey struct {
	game  *ladders.Game
	floor ladders.Floor
}

func (s storey) Mover() engine.Side { return s.game.Mover() }

func (s storey) Checked() chess.Square {
	if king := s.game.Checked(); king.Floor() == s.floor {
		return king.Flat()
	}
	return chess.NoSquare
}

func (s storey) Pieces() (pieces [64]chess.Piece) {
	for flat := range chess.NoSquare {
		pieces[flat] = s.game.At(s.floor.At(flat)).Piece
	}
	return pieces
}

// Moves has a ladder trip once for each exit. The board plays the first, and the exit is then asked for.
func (s storey) Moves() (moves []chess.Move) {
	for _, a := range s.game.Plays() {
		if a.From.Floor() != s.floor || a.Kind != ladders.Move && a.Kind != ladders.Castle {
			continue
		}
		move := chess.Move{Action: a.Action(), From: a.From.Flat(), To: a.To.Flat(), Rook: chess.NoSquare, Promotion: a.Role}
		rook, _ := a.Rook()
		if a.Kind == ladders.Castle {
			move.Rook = rook.Flat()
		}
		moves = append(moves, move)
	}
	return moves
}

func (s storey) MayPremove(piece chess.Piece, from, to chess.Square) bool {
	if _, rook, castles := s.PremoveCastles(piece, from, to); castles {
		return !s.game.At(s.floor.At(rook.To)).Ladder
	}
	return s.game.MayPremove(piece, s.floor.At(from), s.floor.At(to))
}

func (s storey) PremoveCastles(piece chess.Piece, from, to chess.Square) (king, rook chess.Slide, castles bool) {
	for _, a := range s.game.Castlings(piece.Side) {
		if rookFrom, rookTo := a.Rook(); piece.Role == chess.King && a.From == s.floor.At(from) &&
			(to == a.To.Flat() || to == rookFrom.Flat()) {
			return chess.Slide{From: from, To: a.To.Flat()}, chess.Slide{From: rookFrom.Flat(), To: rookTo.Flat()}, true
		}
	}
	return king, rook, false
}

// slidesOn gives the chess board the moves of one floor. A piece that climbs comes out of the arrival ladder.
func slidesOn(f ladders.Floor, events []engine.Event) (slides []engine.Event) {
	for _, event := range events {
		switch e := event.(type) {
		case ladders.Slide:
			if e.From.Floor() == f {
				slides = append(slides, chess.Slide{From: e.From.Flat(), To: e.To.Flat()})
			}
		case ladders.Climb:
			if e.Exit.Floor() == f {
				slides = append(slides, chess.Slide{From: e.Arrival.Flat(), To: e.Exit.Flat()})
			}
		case ladders.Death:
			if len(slides) > 0 {
				slides = append(slides, chess.Capture{At: e.At.Flat(), Piece: e.Piece})
			}
		}
	}
	return slides
}

// touched lists the squares on which an action happened. The last is where it is best seen.
func touched(events []engine.Event) (squares []ladders.Square) {
	last := ladders.NoSquare
	for _, event := range events {
		switch e := event.(type) {
		case ladders.Slide:
			squares, last = append(squares, e.From, e.To), e.To
		case ladders.Climb:
			squares, last = append(squares, e.Arrival, e.Exit), e.Exit
		case ladders.Beam:
			squares, last = append(squares, e.From), e.From
		case ladders.Drive:
			squares, last = append(squares, e.Route...), e.Route[0]
		case ladders.Bombing:
			squares = append(squares, struck(e.Floor)...)
			last = squares[0]
		case ladders.Muster:
			squares, last = append(squares, e.At), e.At
		case ladders.Death:
			squares = append(squares, e.At)
		case ladders.Wound:
			squares = append(squares, e.At)
		}
	}
	if last == ladders.NoSquare {
		return squares
	}
	return append(squares, last)
}

func whereItHappened(events []engine.Event) (ladders.Floor, bool) {
	squares := touched(events)
	if len(squares) == 0 {
		return 0, false
	}
	return squares[len(squares)-1].Floor(), true
}

// struck lists ranks 4 and 5 of a floor.
func struck(f ladders.Floor) (squares []ladders.Square) {
	for flat := chess.SquareAt(0, 3); flat < chess.SquareAt(0, 5); flat++ {
		squares = append(squares, f.At(flat))
	}
	return squares
}
