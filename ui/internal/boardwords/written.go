package boardwords

import (
	"strings"

	"rookery/engine/chess"
	"rookery/engine/flick"
	"rookery/engine/ladders"
	"rookery/engine/tavreli"
	"rookery/lockstep"
)

// A Sign is a picture of a piece or of a symbol, or else some text. The text of a picture stands for it where none is drawn.
type Sign struct{ Piece, Symbol, Text string }

// Signs is a line of them.
type Signs []Sign

func (line Signs) String() string {
	var b strings.Builder
	for _, sign := range line {
		b.WriteString(sign.Text)
	}
	return strings.TrimSpace(b.String())
}

func plain(text string) Sign { return Sign{Text: text} }

func figurine(kind tavreli.Kind) Sign {
	return Sign{Piece: kind.ChessName(), Text: string(kind.Letter())}
}

func chessman(role chess.Role) Sign { return figurine(tavreli.Kind(role)) }

// Written is an action for a list of moves, with its pieces and what it took.
func Written(ply *lockstep.Ply) Signs {
	switch before := ply.Previous.Step.Next.(type) {
	case *flick.Game:
		return writtenFlick(ply.Step)
	case *ladders.Game:
		return ladderAction{before, ply.Step}.written()
	case *tavreli.Game:
		return towerMoveOf(before, ply.Step).written()
	}
	label := ply.Step.Label
	for role := chess.Knight; role <= chess.King; role++ {
		if rest, is := strings.CutPrefix(label, string(role.Letter())); is {
			return Signs{chessman(role), plain(rest)}
		}
	}
	return Signs{plain(label)}
}

// Told says in sentences what an action did. It is empty at the start, and in the chess games, whose notation is known.
func Told(ply *lockstep.Ply, chessNames bool) string {
	if ply.Previous == nil {
		return ""
	}
	switch before := ply.Previous.Step.Next.(type) {
	case *flick.Game:
		return toldFlick(ply.Step)
	case *ladders.Game:
		return ladderAction{before, ply.Step}.told()
	case *tavreli.Game:
		return Named(towerMoveOf(before, ply.Step).told(chessNames), chessNames)
	}
	return ""
}

// Sentences joins those that are not empty.
func Sentences(all ...string) string {
	return strings.Join(strings.Fields(strings.Join(all, " ")), " ")
}
