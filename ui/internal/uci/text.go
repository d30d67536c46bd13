package uci

import (
	"fmt"
	"strconv"
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
)

// This file writes and reads scores and lines as the protocol has them.

func scoreWords(score engine.Score) string {
	switch plies, forced := score.Forced(); {
	case forced && score > 0:
		return fmt.Sprint("mate ", (plies+1)/2)
	case forced:
		return fmt.Sprint("mate ", -(plies+1)/2)
	}
	return fmt.Sprint("cp ", score)
}

func moveWord(g *chess.Game, action engine.Action, kingTakesRook bool) string {
	if kingTakesRook {
		for _, m := range g.Undrawn().Moves() {
			if m.Action == action && m.Rook != chess.NoSquare {
				return m.From.String() + m.Rook.String()
			}
		}
	}
	return string(action)
}

func lineWords(g *chess.Game, line []engine.Action, kingTakesRook bool) string {
	var words []string
	for _, action := range line {
		word := moveWord(g, action, kingTakesRook)
		var err error
		if g, err = after(g, string(action)); err != nil {
			break
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// readScore takes the words after score.
func readScore(words []string) (score engine.Score, read bool) {
	if len(words) < 2 {
		return 0, false
	}
	n, _ := strconv.ParseInt(words[1], 10, 16) // one that is out of range is clamped
	score = engine.Score(n)
	switch {
	case words[0] == "mate" && n > 0:
		return engine.Won - 2*score + 1, true
	case words[0] == "mate":
		return -engine.Won - 2*score, true
	}
	return score, words[0] == "cp"
}

// numberAfter is 0 if no number follows the keyword.
func numberAfter(words []string, keyword string) (n int) {
	if _, rest := split(words, keyword); len(rest) > 0 {
		n, _ = strconv.Atoi(rest[0])
	}
	return n
}

// readLine ends at the first word that is no legal move.
func readLine(g *chess.Game, words []string) (line []engine.Action) {
	for _, word := range words {
		action, err := g.Undrawn().Parse(word)
		if err != nil {
			break
		}
		line = append(line, action)
		g, _ = after(g, string(action))
	}
	return line
}
