package engine

import "rookery/engine/message"

// A Side is White or Black, or Nobody where an outcome has no winner.
type Side uint8

// The sides. White and Black index arrays of two.
const (
	White Side = iota
	Black
	Nobody
)

// Other is the opponent of White or Black. It must not be asked of Nobody: allowing for that slows move generation.
func (s Side) Other() Side { return s ^ 1 }

func (s Side) String() string { return colours[s].Format }

// Title is the side's name as a sentence has it.
func (s Side) Title() string { return titles[s].Format }

// Name is Title, to be put in a message.
func (s Side) Name() message.Message { return titles[s] }

// Colour is String, to be put in a message before a piece's name.
func (s Side) Colour() message.Message { return colours[s] }

var (
	titles  = [...]message.Message{message.New("White"), message.New("Black"), message.New("Nobody")}
	colours = [...]message.Message{message.New("white"), message.New("black"), message.New("nobody")}
)

// A Turn says who or what acts next.
type Turn uint8

// The kinds of turn.
const (
	TurnWhite Turn = iota
	TurnBlack
	TurnBoth   // both choose, unseen by the other
	TurnChance // a seed that neither side controls decides
	TurnOver
)

// TurnOf is the turn in which only the given side acts.
func TurnOf(s Side) Turn { return Turn(s) }

// Side is the one side that acts, or Nobody in the other kinds of turn.
func (t Turn) Side() Side { return Side(min(t, Turn(Nobody))) }

// First is the side whose action comes first in a list: in a sealed turn, White.
func (t Turn) First() Side {
	if t == TurnBoth {
		return White
	}
	return t.Side()
}

func (t Turn) String() string { return [...]string{"white", "black", "both", "chance", "over"}[t] }
