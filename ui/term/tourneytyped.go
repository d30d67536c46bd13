package term

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/tournament"
)

var typedScores = map[string]tourney.Score{
	"1-0": tourney.WhiteWins, "white": tourney.WhiteWins, "0-1": tourney.BlackWins,
	"black": tourney.BlackWins, "0-0": tourney.BothLose,
	"draw": tourney.Drawn, "1/2-1/2": tourney.Drawn, "½-½": tourney.Drawn,
	"0.5-0.5": tourney.Drawn, "1/2": tourney.Drawn, "none": tourney.Undecided,
}

var typedMarks = strings.NewReplacer("–", "-", "—", "-", "−", "-", ":", "-", ",", ".")

func parseBoard(text string, currentRound int) (b tourney.Board, _ error) {
	round, board, both := strings.Cut(strings.TrimSuffix(typedMarks.Replace(strings.TrimSpace(text)), "."), ".")
	if !both {
		round, board = strconv.Itoa(currentRound), round
	}
	var roundErr, boardErr error
	b.Round, roundErr = strconv.Atoi(round)
	b.Number, boardErr = strconv.Atoi(board)
	if roundErr != nil || boardErr != nil {
		return b, fmt.Errorf("%.40q is no board: write its number, or its round and number as in 3.2", text)
	}
	return b, nil
}

func parseRuling(text string, currentRound int) (tourney.Ruling, error) {
	words := append(strings.Fields(typedMarks.Replace(strings.ToLower(text))), "")
	board, err := parseBoard(words[0], currentRound)
	score, known := typedScores[strings.Join(words[1:], "")]
	if !known || err != nil {
		return tourney.Ruling{},
			fmt.Errorf("%.40q is no ruling: write a board and 1-0, 0-1, draw, 0-0 or none, as in rule 2 1-0", text)
	}
	return tourney.Ruling{Board: board, Score: score}, nil
}

var between = regexp.MustCompile(`(?i)\s*,\s*|\s+(to|and|with)\s+|\s+`)

// parseTwo cuts a text after the longest name that it begins with, since a name may hold spaces and commas.
func parseTwo(text string, isName func(string) bool) (first, second string, _ error) {
	cuts := between.FindAllStringIndex(text, 2*lockstep.MaxName)
	for _, cut := range slices.Backward(cuts) {
		if isName(text[:cut[0]]) {
			return text[:cut[0]], text[cut[1]:], nil
		}
	}
	first, second, cut := strings.Cut(text, ",")
	if !cut {
		return "", "", fmt.Errorf("%.40q is not a player and then a comma and the rest", text)
	}
	return first, strings.TrimSpace(second), nil
}

// parseRated takes a number after the last comma for a rating.
func parseRated(text string) (name string, _ tourney.Rating) {
	if i := strings.LastIndex(text, ","); i >= 0 {
		if rating, err := tournament.ParseRating(text[i+1:]); err == nil {
			return text[:i], rating
		}
	}
	return text, 0
}
