package boardwords

import (
	"fmt"
	"regexp"
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/ui/internal/describe"

	"rookery/engine/tavreli"
	"rookery/ui/internal/words"
)

var tavreliNames = regexp.MustCompile(`\b(an? )?(warrior|rider|archer|champion|prince|magus)`)

// Named puts the chess names of Tavreli's pieces into an English text of ours, if the player prefers them.
func Named(text string, chessNames bool) string {
	if !chessNames {
		return text
	}
	return tavreliNames.ReplaceAllStringFunc(text, func(found string) string {
		for kind := tavreli.Warrior; kind <= tavreli.Magus; kind++ {
			if article, ok := strings.CutSuffix(found, kind.String()); ok {
				return strings.Replace(article, "an", "a", 1) + kind.ChessName()
			}
		}
		return found
	})
}

// Piece names a piece of Tavreli, with its side and its mark.
func Piece(p tavreli.Piece) string {
	switch {
	case p.Kind() == tavreli.Warrior:
		return words.Say("%v warrior (%v)", p.Side().Colour(), name(p.Mark()))
	case p.Mark() != tavreli.NoKind:
		return words.Say("%v %v (promoted)", p.Side().Colour(), name(p.Kind()))
	}
	return words.Say("%[1]v %[2]v", p.Side().Colour(), name(p.Kind()))
}

// Tower lists a tower from its top.
func Tower(tower []tavreli.Piece) string {
	pieces := make([]string, len(tower))
	for i, p := range tower {
		pieces[i] = Piece(p)
	}
	return strings.Join(pieces, ", ")
}

// BothNames is Piece with its name in the other tradition too.
func BothNames(p tavreli.Piece, chessNames bool) string {
	both := func(kind tavreli.Kind) string {
		first, second := name(kind), name(kind)
		switch {
		case kind == tavreli.Helgi:
			second = words.Say("queen and knight")
		case chessNames:
			first = name(chess.Role(kind))
		default:
			second = name(chess.Role(kind))
		}
		return words.Say("%s (%s)", first, second)
	}
	switch {
	case p.Kind() == tavreli.Warrior:
		return words.Say("%v %s, to become %s", p.Side().Colour(), both(tavreli.Warrior), both(p.Mark()))
	case p.Mark() != tavreli.NoKind:
		return words.Say("%v %s, promoted", p.Side().Colour(), both(p.Kind()))
	}
	return words.Say("%[1]v %[2]v", p.Side().Colour(), both(p.Kind()))
}

// A towerMove is a move with the towers at both its ends, as they were before it.
type towerMove struct {
	tavreli.Slide
	step          engine.Step
	source, under []tavreli.Piece
}

func towerMoveOf(before *tavreli.Game, step engine.Step) towerMove {
	slide := step.Events[0].(tavreli.Slide)
	m := towerMove{slide, step, before.Tower(slide.From), before.Tower(slide.To)}
	// Taken in passing, the warrior is found only under his captor.
	if after := step.Next.(*tavreli.Game).Tower(slide.To); len(m.under) == 0 {
		m.under = after[slide.Count:]
	}
	return m
}

func (m towerMove) castles() bool { return strings.HasPrefix(m.step.Label, "0-0") }

func (m towerMove) captures() bool {
	return len(m.under) > 0 && m.under[0].Side() != m.source[0].Side()
}

func (m towerMove) written() Signs {
	if m.castles() {
		return Signs{plain(m.step.Label)}
	}
	line := Signs{figurine(m.source[0].Kind())}
	if m.Count < len(m.source) {
		line = append(line, plain(fmt.Sprintf("(%d)", m.Count)))
	}
	switch {
	case m.captures():
		line = append(line, plain("×"), figurine(m.under[0].Kind()))
	case len(m.under) > 0:
		line = append(line, plain("/"), figurine(m.under[0].Kind()))
	}
	return append(line, plain(m.To.String()+strings.TrimLeft(m.step.Label, "abcdefgh0123456789()-")))
}

func (m towerMove) told(chessNames bool) string {
	name := func(kind tavreli.Kind) string {
		if chessNames && kind != tavreli.Helgi {
			return name(chess.Role(kind))
		}
		return name(kind)
	}
	top, after := m.source[0], m.step.Next.(*tavreli.Game)
	owner, kind := describe.Side(top.Side()), name(top.Kind())
	var first, left, changed string
	switch {
	case m.castles():
		first = words.Say("%s castles.", owner)
	case m.captures():
		first = words.Say("%s's %s buries the %s on %v.", owner, kind, name(m.under[0].Kind()), m.To)
	case len(m.under) > 0:
		first = words.Say("%s's %s climbs onto the %s on %v.", owner, kind, name(m.under[0].Kind()), m.To)
	default:
		first = words.Say("%s's %s moves to %v.", owner, kind, m.To)
	}
	if m.Count < len(m.source) {
		freed := after.Tower(m.From)[0]
		left = words.Say("That uncovers %s's %s on %v.", describe.Side(freed.Side()), name(freed.Kind()), m.From)
	}
	if now := after.Tower(m.To)[0].Kind(); now != top.Kind() {
		changed = words.Say("He is promoted to %s.", name(now))
	}
	if len(m.under) > 0 && m.under[0].Mark() != tavreli.NoKind && m.under[0].Kind() != tavreli.Warrior {
		changed = Sentences(changed, words.Say("The %s under him is a warrior again.", name(m.under[0].Kind())))
	}
	return Sentences(first, left, changed)
}
