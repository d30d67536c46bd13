package pgn

import (
	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/message"
	"rookery/engine/tavreli"
)

// A state is a position of a chess game, or else of Tavreli, whose games are written the same way in its own notation.
type state struct {
	chess  board.Position
	towers *tavreli.Game
}

func (s *state) name() string {
	if s.towers != nil {
		return "tavreli"
	}
	return s.chess.Variant().String()
}

func (s *state) fen() string {
	if s.towers != nil {
		return s.towers.FEN()
	}
	return s.chess.FEN()
}

func (s *state) ply() int {
	if s.towers != nil {
		return 2*(s.towers.MoveNumber()-1) + int(s.towers.Mover())
	}
	return 2*(s.chess.MoveNumber()-1) + int(s.chess.Turn())
}

func (s *state) moveNumber() int { return s.ply()/2 + 1 }

func (s *state) outcome() engine.Outcome {
	if s.towers != nil {
		return s.towers.Outcome()
	}
	return s.chess.Outcome()
}

// generate prepares the list that advance needs.
func (s *state) generate(legal *board.MoveList) {
	if s.towers == nil {
		s.chess.Generate(legal)
	}
}

// advance plays a written move, given the position's legal moves, and leaves those of the next position in their place.
func (s *state) advance(legal *board.MoveList, text string) (move, error) {
	switch {
	case s.towers != nil:
		return s.advanceTowers(text)
	case len(legal.All()) == 0 && board.LooksLikeMove(text):
		return move{}, message.Errorf("%.40s comes after the end of the game", text)
	}
	p := &s.chess
	packed, err := p.ParseMove(text, legal.All())
	if err != nil {
		return move{}, err
	}
	san := p.AppendSAN(make([]byte, 0, 16), packed, legal.All())
	p.PlayUnchecked(packed)
	p.Generate(legal)
	if san = append(san, p.Mark(len(legal.All()) > 0)...); string(san) != text {
		text = string(san)
	}
	return move{san: text, packed: packed}, nil
}

func (s *state) advanceTowers(text string) (move, error) {
	action, err := s.towers.Parse(text)
	if err != nil {
		return move{}, err
	}
	step, err := s.towers.Apply(s.towers.Mover(), action)
	if err == nil {
		s.towers = step.Next.(*tavreli.Game)
	}
	return move{san: step.Label}, err
}

func towersFrom(fen string) (state, error) {
	g, err := tavreli.Rules{}.Recount(fen)
	return state{towers: g}, err
}
