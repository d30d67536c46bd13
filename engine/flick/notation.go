package flick

import (
	"fmt"
	"strconv"
	"strings"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

const setupWord = "setup"

// A parsedAction is a legal action: a Formation, an Aim or a KingMove.
type parsedAction interface {
	Action() engine.Action
	play(*Game) engine.Step
}

// Parse gives the canonical action for what a side typed. Case and spaces do not matter. Besides an angle,
// a shot may name degrees (w3>22.5deg), a square (w3>@e8) or a piece (w3>b12).
func (g *Game) Parse(side engine.Side, typed string) (engine.Action, error) {
	d, err := g.read(side, typed)
	if err != nil {
		return "", err
	}
	return d.Action(), nil
}

// ParseAim is Parse for a shot alone.
func (g *Game) ParseAim(side engine.Side, typed string) (Aim, error) {
	d, err := g.read(side, typed)
	aim, isShot := d.(Aim)
	if err == nil && !isShot {
		err = message.Errorf("only a shot can be aimed")
	}
	return aim, err
}

func (g *Game) read(side engine.Side, typed string) (parsedAction, error) {
	text := strings.ToLower(strings.Join(strings.Fields(typed), ""))
	striker, target, isShot := strings.Cut(text, ">")
	square, isKingMove := strings.CutPrefix(text, "k@")
	switch {
	case g.turn == engine.TurnOver:
		return nil, message.Errorf("%.40q cannot be played: the game is over", typed)
	case side >= engine.Nobody:
		return nil, message.Errorf("only White and Black act")
	case g.turn == engine.TurnOf(side.Other()):
		return nil, message.Errorf("it is %s's turn", side.Other().Name())
	case g.arranging && (isShot || isKingMove):
		return nil, message.Errorf("%.40q cannot be played before both armies are set up: %s's setup comes first",
			typed, side.Name())
	case g.arranging:
		return ParseFormation(side, typed)
	case isShot:
		return g.readAim(side, striker, target)
	case isKingMove:
		if to, ok := board.ParseSquare(square); ok {
			return g.kingMove(side, to)
		}
		return nil, message.Errorf("%.20q is not a square", square)
	case strings.HasPrefix(text, setupWord):
		return nil, message.Errorf("the armies are already set up")
	}
	return nil, message.Errorf("%.40q is neither a shot, such as %v>16384, nor a king move, such as K@%v",
		typed, firstOf(side)+3, kingSquare(side)-2)
}

func parseID(text string) (ID, error) {
	if len(text) > 1 {
		side := strings.IndexByte("wb", text[0])
		if n, err := strconv.ParseUint(text[1:], 10, 8); err == nil && side >= 0 && n < armySize {
			return firstOf(engine.Side(side)) + ID(n), nil
		}
	}
	return NoPiece, message.Errorf("%.20q is not a piece: they are numbered w0 to w15 and b0 to b15", text)
}

func (g *Game) readAim(side engine.Side, striker, target string) (aim Aim, err error) {
	if aim.Striker, err = parseID(striker); err != nil {
		return aim, err
	}
	if err = g.checkStriker(side, aim.Striker); err == nil {
		aim.Angle, err = g.readAngle(g.at[aim.Striker], target)
	}
	return aim, err
}

func (g *Game) readAngle(from Point, text string) (Angle, error) {
	if n, err := strconv.ParseUint(text, 10, 16); err == nil {
		return Angle(n), nil
	}
	if degrees, ok := strings.CutSuffix(strings.ReplaceAll(text, "°", "deg"), "deg"); ok {
		if n, ok := parseDecimal(degrees); ok && n < 360*Span {
			return Angle((n<<16 + 180*Span) / (360 * Span)), nil
		}
		return 0, message.Errorf("the angle %.20q is out of range: degrees run from 0 to less than 360", text)
	}
	var to Point
	name, marked := strings.CutPrefix(text, "@")
	square, isSquare := board.ParseSquare(name)
	switch id, err := parseID(text); {
	case marked && isSquare:
		to = Centre(square)
	case err == nil && g.roles[id] == board.NoRole:
		return 0, message.Errorf("%v is not on the board, so it cannot be aimed at", id)
	case err == nil:
		to = g.at[id]
	case isSquare:
		return 0, message.Errorf("to aim at a square, write @%v", square)
	default:
		return 0, message.Errorf("the angle %.20q is out of range: it is a whole number from 0 to 65535", text)
	}
	if to == from {
		return 0, message.Errorf("a piece cannot be aimed at its own centre")
	}
	return Bearing(from, to), nil
}

// Ten decimals tell all lengths apart.
const decimals, decimalScale = 10, 10_000_000_000

// parseDecimal reads a number below 1,000 as that many squares.
func parseDecimal(text string) (Length, bool) {
	before, after, _ := strings.Cut(text, ".")
	whole, wholeErr := strconv.ParseUint(before, 10, 16)
	part, partErr := strconv.ParseUint(after+strings.Repeat("0", max(0, decimals-len(after))), 10, 64)
	return Length(whole)*Span + Length((part*uint64(Span)+decimalScale/2)/decimalScale),
		wholeErr == nil && partErr == nil && whole < 1000 && len(after) <= decimals
}

func decimal(l Length) string {
	text := fmt.Sprintf("%d.%0*d", l/Span, decimals, (uint64(l%Span)*decimalScale+uint64(Span/2))/uint64(Span))
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}
