package board

import (
	"bytes"
	"fmt"
)

// chess960 is chess from one of 960 home ranks. Castling is stored in a way that serves them all.
type chess960 struct{ standard }

func (chess960) name() string { return "chess960" }

// Chess960FEN is the start with a number from 0 to 959.
func Chess960FEN(number int) string {
	rank := shuffledRank(number)
	return fmt.Sprintf("%s/pppppppp/8/8/8/8/PPPPPPPP/%s w KQkq - 0 1", rank, bytes.ToUpper(rank))
}

// shuffledRank follows Scharnagl's numbering, in which 518 is standard chess.
func shuffledRank(number int) []byte {
	rank := make([]byte, 8)
	rank[number%4*2+1], rank[number/4%4*2] = 'b', 'b'
	place := func(piece byte, skip int) {
		for file := range rank {
			if rank[file] != 0 {
				continue
			}
			skip--
			if skip < 0 {
				rank[file] = piece
				return
			}
		}
	}
	place('q', number/16%6)
	knights := [10][2]int{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 1}, {1, 2}, {1, 3}, {2, 2}, {2, 3}, {3, 3}}[number/96]
	place('n', knights[0])
	place('n', knights[1])
	for _, piece := range []byte("rkr") {
		place(piece, 0)
	}
	return rank
}
