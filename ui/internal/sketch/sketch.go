// Package sketch is a position of a chess game or Tavreli while a person sets it up, legal or not. It knows no screen.
package sketch

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/message"
)

// A Square counts from a1 along the ranks.
type Square uint8

const squares = 64

// A Sketch is a value, so a copy is a way back.
type Sketch struct {
	// Squares hold what stands there as a FEN writes it, a tower from its top and without its brackets.
	Squares [squares]string
	Turn    engine.Side
	// Castling has the letters of the rights, and Passing the en passant square, or they are empty.
	Castling, Passing string
	Pockets           string // both sides' letters, in a game that has pockets
	HasPockets        bool
	Checks            string // those that remain, such as 3+3, in a game that counts them

	counters string
}

// Suits reports a game whose positions can be set up.
func Suits(game games.Entry) bool { return game.Family == games.Chess || game.Family == games.Tavreli }

// Start is the game's usual position.
func Start(game games.Entry) Sketch {
	options, _ := game.Complete(nil) // the defaults are valid
	lanes, _ := game.Rules().Start(engine.Setup{Options: options})
	s, _ := read(game.Position(lanes[0]))
	return s
}

// Parse reads whatever the game's rules do, and also a FEN that they refuse only for where its pieces stand.
func Parse(game games.Entry, text string) (Sketch, error) {
	if state, err := begin(game, text); err == nil && strings.TrimSpace(text) != "" {
		return read(game.Position(state))
	}
	s, err := read(text)
	usual := Start(game)
	s.HasPockets = usual.HasPockets
	if usual.Checks == "" || s.Checks == "" {
		s.Checks = usual.Checks
	}
	return s, err
}

func begin(game games.Entry, position string) (engine.Game, error) {
	lanes, err := game.Rules().Start(engine.Setup{Position: game.Pasted(position)})
	if err != nil {
		return nil, err
	}
	return lanes[0], nil
}

const piece = `[PNBRQKHpnbrqkh](?:=[NBRQHnbrqh])?[~']?`

var (
	squareText   = regexp.MustCompile(`^(?:[1-8]|` + piece + `|\((?:` + piece + `)+\))`)
	pieceText    = regexp.MustCompile(piece)
	pocketsText  = regexp.MustCompile(`\[([PNBRQpnbrq]*)\]$`)
	castlingText = regexp.MustCompile(`^[A-HKQa-hkq]{1,4}$`)
	passingText  = regexp.MustCompile(`^[a-h][36]$`)
	checksText   = regexp.MustCompile(`^[0-3]\+[0-3]$`)
	countersText = regexp.MustCompile(` (\d{1,4} \d{1,4})$`)
)

func read(text string) (s Sketch, _ error) {
	fields := strings.Fields(text)
	if len(fields) == 0 {
		return s, message.Errorf("a position begins with its ranks, from the eighth down")
	}
	placement := fields[0]
	if found := pocketsText.FindStringSubmatch(placement); found != nil {
		s.Pockets, s.HasPockets, placement = found[1], true, strings.TrimSuffix(placement, found[0])
	}
	if found := countersText.FindStringSubmatch(strings.Join(fields, " ")); found != nil {
		s.counters = found[1]
	}
	for i, field := range fields[1:] {
		switch {
		case i == 0 && field == "b":
			s.Turn = engine.Black
		case i == 1 && castlingText.MatchString(field):
			s.Castling = field
		case passingText.MatchString(field):
			s.Passing = field
		case checksText.MatchString(field):
			s.Checks = field
		}
	}
	return s, s.readRanks(strings.Split(placement, "/"))
}

func (s *Sketch) readRanks(ranks []string) error {
	if len(ranks) != 8 {
		return message.Errorf("it has %d ranks, not 8", len(ranks))
	}
	for i, rest := range ranks {
		file := 0
		for text := squareText.FindString(rest); text != "" && file < 8; text = squareText.FindString(rest) {
			run, err := strconv.Atoi(text)
			if err != nil {
				run, s.Squares[8*(7-i)+file] = 1, strings.Trim(text, "()")
			}
			rest, file = rest[len(text):], file+run
		}
		if rest != "" || file != 8 {
			return message.Errorf("rank %d does not have 8 squares", 8-i)
		}
	}
	return nil
}

// Pieces lists what stands on a square, from the top.
func (s Sketch) Pieces(at Square) []string { return pieceText.FindAllString(s.Squares[at], -1) }

func (s Sketch) String() string {
	var ranks []string
	for rank := range 8 {
		var text string
		for file := range 8 {
			switch at := Square(8*(7-rank) + file); len(s.Pieces(at)) {
			case 0:
				text += "1"
			case 1:
				text += s.Squares[at]
			default:
				text += "(" + s.Squares[at] + ")"
			}
		}
		for run := 8; run > 1; run-- {
			text = strings.ReplaceAll(text, strings.Repeat("1", run), strconv.Itoa(run))
		}
		ranks = append(ranks, text)
	}
	placement := strings.Join(ranks, "/")
	if s.HasPockets {
		placement += "[" + s.Pockets + "]"
	}
	fields := []string{placement, s.Turn.String()[:1], cmp.Or(s.Castling, "-"), cmp.Or(s.Passing, "-"), s.Checks}
	return strings.Join(append(slices.DeleteFunc(fields, func(f string) bool { return f == "" }), cmp.Or(s.counters, "0 1")), " ")
}

// Position gives the sketch as the game's rules write it, without the rights that its pieces rule out, or says why they
// refuse it.
func (s Sketch) Position(game games.Entry) (string, engine.Outcome, error) {
	state, err := begin(game, s.String())
	if err != nil {
		return s.String(), engine.Outcome{}, err
	}
	return game.Position(state), state.Outcome(), nil
}
