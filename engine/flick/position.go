package flick

import (
	"fmt"
	"strconv"
	"strings"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/physics"
	"rookery/engine/message"
)

// corner is a1's outer corner, from which the notation measures.
var corner = Point{X: -physics.Edge, Y: -physics.Edge}

// FromCorner is a point in 65,536ths of a square from a1's outer corner. It is rounded toward the board's
// centre, so that a turned position has turned figures.
func FromCorner(p Point) (x, y int) {
	const step = Span >> 16
	return int(p.X/step - corner.X/step), int(p.Y/step - corner.Y/step)
}

// Position writes the state exactly, as in "w0K@4.5,0.5 b0K@4.5,7.5 turn=white life=100,100 quiet=0".
func (g *Game) Position() string {
	var b strings.Builder
	for p := range g.Pieces() {
		at := p.At.Sub(corner)
		fmt.Fprintf(&b, "%v%c@%s,%s ", p.ID, p.Role.Letter(), decimal(at.X), decimal(at.Y))
	}
	return fmt.Sprintf("%sturn=%v life=%d,%d quiet=%d", &b, g.turn, g.life[engine.White], g.life[engine.Black], g.quiet)
}

func (g *Game) readFEN(text string) error {
	pieces, mover, err := board.ParsePlacement(text)
	if err != nil {
		return message.Errorf("bad FEN: %w", err)
	}
	var counts [2]ID
	for s, p := range pieces {
		if p.Role == board.NoRole {
			continue
		}
		if counts[p.Side] == armySize {
			return message.Errorf("bad FEN: %s has more than %d pieces", p.Side.Name(), armySize)
		}
		g.put(Piece{firstOf(p.Side) + counts[p.Side], p.Role, Centre(Square(s))})
		counts[p.Side]++
	}
	g.turn = engine.TurnOf(mover)
	if err := g.checkKings(); err != nil {
		return message.Errorf("bad FEN: %w", err)
	}
	return nil
}

// readPosition reads what Position writes for a game in play. The named fields may be left out.
func (g *Game) readPosition(text string) error {
	for word := range strings.FieldsSeq(strings.ToLower(strings.Trim(text, "\ufeff\"“” \t\r\n"))) {
		var err error
		if name, value, named := strings.Cut(word, "="); named {
			err = g.readField(name, value)
		} else {
			err = g.readPiece(word)
		}
		if err != nil {
			return message.Errorf("bad position: %.40q: %w", word, err)
		}
	}
	if err := g.checkKings(); err != nil {
		return message.Errorf("bad position: %w", err)
	}
	return nil
}

func (g *Game) readField(name, value string) error {
	switch name {
	case "turn":
		if value != "white" && value != "black" {
			return message.Errorf("the turn is white or black")
		}
		g.turn = map[string]engine.Turn{"white": engine.TurnWhite, "black": engine.TurnBlack}[value]
	case "life":
		white, black, _ := strings.Cut(value, ",")
		for side, text := range []string{white, black} {
			n, err := strconv.ParseUint(text, 10, 8)
			g.life[side] = Life(n)
			if err != nil || n < 1 || Life(n) > FullLife {
				return message.Errorf("the life is two numbers from 1 to %d", FullLife)
			}
		}
	case "quiet":
		n, err := strconv.ParseUint(value, 10, 8)
		g.quiet = uint8(n)
		if err != nil || n >= drawnAfter {
			return message.Errorf("the quiet turns are from 0 to %d", drawnAfter-1)
		}
	default:
		return message.Errorf("the fields are turn, life and quiet")
	}
	return nil
}

func (g *Game) readPiece(word string) error {
	name, place, _ := strings.Cut(word, "@")
	across, up, _ := strings.Cut(place, ",")
	x, hasX := parseDecimal(across)
	y, hasY := parseDecimal(up)
	if name == "" || !hasX || !hasY || board.RoleOf(name[len(name)-1]) == board.NoRole {
		return message.Errorf("a piece is written like w3P@3.5,1.5")
	}
	id, err := parseID(name[:len(name)-1])
	if err != nil {
		return err
	}
	piece := Piece{id, board.RoleOf(name[len(name)-1]), Point{X: corner.X + x, Y: corner.Y + y}}
	if !piece.disc().OnBoard() {
		return message.Errorf("it is not inside the rim")
	}
	for other := range g.Pieces() {
		if other.ID == id || other.disc().Touches(piece.disc()) {
			return message.Errorf("%v is already there", other.ID)
		}
	}
	g.put(piece)
	return nil
}

func (g *Game) checkKings() error {
	var kings [2]int
	for p := range g.Pieces() {
		if p.Role == board.King {
			kings[p.ID.Side()]++
		}
	}
	for side := range engine.Nobody {
		if kings[side] != 1 {
			return message.Errorf("%s has %d kings, not 1", side.Name(), kings[side])
		}
	}
	return nil
}
