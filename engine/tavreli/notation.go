package tavreli

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

func (p *position) action(m move) engine.Action {
	switch {
	case p.castles(m) && m.to > m.from:
		return "0-0"
	case p.castles(m):
		return "0-0-0"
	case m.count < p.heights[m.from]:
		return engine.Action(fmt.Sprintf("%v(%d)-%v", m.from, m.count, m.to))
	}
	return engine.Action(m.from.String() + "-" + m.to.String())
}

// plainMove takes out spaces and dashes, and puts Latin letters for the Cyrillic ones that look like them.
var plainMove = strings.NewReplacer(
	"а", "a", "в", "b", "ь", "b", "с", "c", "е", "e", "н", "h", "х", "x", "×", "x", "о", "0", "o", "0",
	// The same letters in Windows-1251, which looks like Windows-1252.
	"à", "a", "â", "b", "ü", "b", "ñ", "c", "å", "e", "í", "h", "õ", "x", "î", "0",
	" ", "", "\u00a0", "", "\t", "", "-", "", "‐", "", "‑", "", "–", "", "—", "", "−", "",
)

var writtenMove = regexp.MustCompile(`^(?:([a-h][1-8])(?:\((\d{1,3})\))?[:x]?([a-h][1-8])|(000?))[+#x!?]*$`)

func splitMove(text string) []string {
	return writtenMove.FindStringSubmatch(plainMove.Replace(strings.ToLower(strings.TrimSpace(text))))
}

// Spell gives the usual writing of text, if it could be a move in some position.
func Spell(text string) (_ string, isMove bool) {
	switch parts := splitMove(text); {
	case parts == nil:
		return "", false
	case parts[4] != "":
		return "0" + strings.Repeat("-0", len(parts[4])-1), true
	case parts[2] != "":
		return fmt.Sprintf("%s(%s)-%s", parts[1], parts[2], parts[3]), true
	default:
		return parts[1] + "-" + parts[3], true
	}
}

// parse finds the legal move that text means. An error names the broken rule.
func (p *position) parse(text string) (move, error) {
	parts := splitMove(text)
	if parts == nil {
		return move{}, message.Errorf("%.40q is not a move: write one like c1-d2, d2(3)-e3 or 0-0", text)
	}
	m, err := p.moveOf(parts[1], parts[2], parts[3], parts[4])
	if err == nil && !slices.Contains(p.moves(), m) {
		err = message.Errorf("%v", p.whyIllegal(m))
	}
	if err != nil {
		return m, message.Errorf("%.40s is illegal: %w", strings.TrimSpace(text), err)
	}
	return m, nil
}

// moveOf gives a move of some of the mover's pieces.
func (p *position) moveOf(from, count, to, castles string) (m move, _ error) {
	if home := 4 + 56*Square(p.turn); castles != "" {
		if p.magus(p.turn) != home {
			return m, message.Errorf("the magus has left his square")
		}
		return castling(home, len(castles) == 2), nil
	}
	m.from, _ = board.ParseSquare(from)
	m.to, _ = board.ParseSquare(to)
	height := int(p.heights[m.from])
	n, err := strconv.Atoi(count)
	switch {
	case height == 0:
		return m, message.Errorf("there is no tower on %v", m.from)
	case p.top(m.from).Side() != p.turn:
		return m, message.Errorf("the tower on %v is %s's, and it is %s's turn",
			m.from, p.turn.Other().Name(), p.turn.Name())
	case err != nil:
		n = height
	case n == 0:
		return m, message.Errorf("a move takes at least one piece")
	case n > height && height == 1:
		return m, message.Errorf("the tower on %v has only 1 piece", m.from)
	case n > height:
		return m, message.Errorf("the tower on %v has only %d pieces", m.from, height)
	}
	m.count = uint8(n)
	return m, nil
}

func (p *position) whyIllegal(m move) message.Message {
	piece := p.top(m.from)
	switch {
	case p.castles(m) && m.from == 4+56*Square(p.turn) && m.from.Rank() == m.to.Rank():
		if fault := p.castlingFault(m); fault != "" {
			return message.Message{Format: fault}
		}
		return message.New("the magus cannot castle out of check")
	case m.from != m.to && p.byKind[Magus].Has(m.to):
		return message.New("nothing may land on a magus")
	case p.destinations(m.from).Has(m.to) || p.takesInPassing(m) && piece.attacks(m.from, 0).Has(m.to):
		return p.whyUnsafe(m)
	case piece.Kind() == Warrior:
		return whyNoStep(piece, m)
	case piece.attacks(m.from, 0).Has(m.to):
		return message.New("the %v cannot pass over the tower on %v", piece.Kind().Name(),
			(piece.attacks(m.from, p.occupied()) & board.Between(m.from, m.to) & p.occupied()).First())
	}
	return message.New("the %v on %v cannot go to %v", piece.Kind().Name(), m.from, m.to)
}

func whyNoStep(warrior Piece, m move) message.Message {
	next := ahead(warrior.Side(), m.from)
	switch twice := m.to == ahead(warrior.Side(), next); {
	case warrior.attacks(m.from, 0).Has(m.to):
		return message.New("a warrior goes diagonally only onto an enemy tower, or en passant straight after a double step")
	case twice && warrior&hasRight == 0:
		return message.New("a warrior steps twice only if he has never left his start square")
	case twice || m.to == next:
		return message.New("a warrior cannot go straight onto or over an enemy tower")
	}
	return message.New("the warrior on %v cannot go to %v", m.from, m.to)
}

func (p *position) whyUnsafe(m move) message.Message {
	after := *p
	after.play(m)
	checkers := after.checkers(p.turn)
	if !checkers.Has(m.from) {
		return message.New("the %v %v on %v would attack your magus", after.turn.Colour(),
			after.top(checkers.First()).Kind().Name(), checkers.First())
	}
	freed := after.top(m.from)
	if freed&isPromoted != 0 {
		return message.New("that uncovers a %v warrior, which as a promoted %v would attack your magus",
			after.turn.Colour(), freed.Kind().Name())
	}
	return message.New("that uncovers a %v %v, which would attack your magus", after.turn.Colour(), freed.Kind().Name())
}
