package tavreli

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

// A position is written as a FEN, with these additions. A tower is in brackets, from its top: (QPn). A warrior whose mark
// is not that of his file has it after =, as in P=H, and once promoted is H~. One who is back at the foot of his start
// square, without the right to step twice, ends in '.

func (p Piece) letter(kind Kind) string { return string(kind.Letter() + byte(p.Side())*('a'-'A')) }

// mayStepTwice reports whether a piece at the bottom of a square could be a warrior who has never left it.
func (p Piece) mayStepTwice(s Square) bool {
	return p.Kind() == Warrior && p.Mark() == fileMarks[s.File()] && s.Rank() == 1+5*int(p.Side())
}

func (p Piece) text(s Square, atBottom bool) string {
	text := p.letter(p.Kind())
	switch {
	case p&isPromoted != 0:
		text += "~"
	case p.Kind() == Warrior && p.Mark() != fileMarks[s.File()]:
		text += "=" + p.letter(p.Mark())
	case atBottom && p.mayStepTwice(s) && p&hasRight == 0:
		text += "'"
	}
	return text
}

// corners holds the champions' squares, in the order of the letters KQkq.
var corners = []Square{7, 0, 63, 56}

func (p *position) fen() string {
	var ranks []string
	for rank := 7; rank >= 0; rank-- {
		line := ""
		for file := range 8 {
			s := board.SquareAt(file, rank)
			text, tower := "", p.tower(s)
			for depth, piece := range tower {
				text += piece.text(s, depth == len(tower)-1)
			}
			if len(tower) > 1 {
				text = "(" + text + ")"
			}
			line += cmp.Or(text, "1")
		}
		for run := 8; run > 1; run-- {
			line = strings.ReplaceAll(line, strings.Repeat("1", run), strconv.Itoa(run))
		}
		ranks = append(ranks, line)
	}
	var rights []byte
	for i, corner := range corners {
		if slices.Contains(p.tower(corner), newPiece(engine.Side(i/2), Champion)|hasRight) {
			rights = append(rights, "KQkq"[i])
		}
	}
	return fmt.Sprintf("%s %c %s %v %d %d", strings.Join(ranks, "/"), "wb"[p.turn],
		cmp.Or(string(rights), "-"), p.passing(), p.quiet, p.plies/2+1)
}

var (
	squareText = regexp.MustCompile(`^(?:[1-8]|\([^()]+\)|[A-Za-z](?:=[A-Za-z])?[~']?)`)
	pieceText  = regexp.MustCompile(`^([PNBRQKHpnbrqkh])(?:=([NBRQHnbrqh]))?([~']?)`)
)

func parseFEN(text string) (p position, _ error) {
	fields := []string{"", "", "-", "-", "0", "1"}
	given := board.FENFields(strings.ReplaceAll(text, "’", "'"))
	if len(given) < 2 || len(given) > len(fields) {
		return p, message.Errorf("it needs the pieces, the side to move, and at most four more fields")
	}
	copy(fields, given)
	turn := slices.Index([]string{"w", "b"}, strings.ToLower(fields[1]))
	quiet, quietErr := strconv.ParseUint(fields[4], 10, 14)
	number, numberErr := strconv.ParseUint(fields[5], 10, 15)
	if turn < 0 || quietErr != nil || numberErr != nil {
		return p, message.Errorf("the side to move is w or b, and the two counters are numbers")
	}
	p.turn, p.quiet, p.plies = engine.Side(turn), uint16(quiet), uint32(2*(max(number, 1)-1))+uint32(turn)
	if err := p.readTowers(fields[0]); err != nil {
		return p, err
	}
	return p, p.readRights(fields[2], fields[3])
}

func (p *position) readTowers(field string) error {
	ranks := strings.Split(field, "/")
	if len(ranks) != 8 {
		return message.Errorf("it has %d ranks, not 8", len(ranks))
	}
	var used slot
	for i, rest := range ranks {
		file := 0
		for rest != "" && file < 8 {
			text := squareText.FindString(rest)
			if run, err := strconv.Atoi(text); err == nil {
				file += run - 1
			} else if err := p.stack(board.SquareAt(file, 7-i),
				strings.Trim(cmp.Or(text, "?"+rest), "()"), &used); err != nil {
				return err
			}
			rest, file = rest[len(text):], file+1
		}
		if rest != "" || file != 8 {
			return message.Errorf("rank %d does not have 8 squares", 8-i)
		}
	}
	for side := range engine.Nobody {
		if n := (p.byKind[Magus] & p.bySide[side]).Count(); n != 1 {
			return message.Errorf("%s needs one magus, not %d", side.Name(), n)
		}
	}
	if p.checkers(p.turn.Other()) != 0 {
		return message.Errorf("%s is in check, but it is %s's turn", p.turn.Other().Name(), p.turn.Name())
	}
	return nil
}

func kindOf(letter string) Kind { return Kind(strings.Index(letters, strings.ToUpper(letter))) }

// stack builds one tower in the next free slots.
func (p *position) stack(s Square, text string, used *slot) error {
	for p.tops[s] = *used; text != ""; *used++ {
		parts := pieceText.FindStringSubmatch(text)
		switch {
		case parts == nil:
			return message.Errorf("what stands on %v is not a piece or a tower, such as Q, P=H, H~ or (QPn)", s)
		case *used == maxPieces:
			return message.Errorf("it has more than %d pieces", maxPieces)
		}
		text = text[len(parts[0]):]
		kind, side, buried := kindOf(parts[1]), engine.Side(parts[1][0]/'a'), p.heights[s] > 0
		piece := newPiece(side, kind)
		switch {
		case kind == Magus && (buried || parts[3] == "~"):
			return message.Errorf("the magus on %v must be on top, and was never a warrior", s)
		case kind == Warrior && parts[3] == "~":
			return message.Errorf("a promoted warrior is written as what he became, such as Q~, not as on %v", s)
		case kind == Warrior && parts[2] != "":
			piece = newPiece(side, kindOf(parts[2])) | isWarrior
		case kind == Warrior:
			piece = newPiece(side, fileMarks[s.File()]) | isWarrior
		case (kind == Helgi || parts[3] == "~") && buried:
			piece |= isWarrior
		case kind == Helgi || parts[3] == "~":
			piece |= isWarrior | isPromoted
		}
		if text == "" && piece.mayStepTwice(s) && parts[3] == "" {
			piece |= hasRight
		}
		p.pieces[*used], p.below[*used] = piece, (*used+1)%maxPieces
		p.heights[s]++
	}
	p.uncover(s)
	return nil
}

// readRights drops a right that the towers rule out.
func (p *position) readRights(castles, passing string) error {
	if strings.Trim(castles, "KQkq-") != "" {
		return message.Errorf("%.10q are not rights to castle", castles)
	}
	for i, corner := range corners {
		side, home := engine.Side(i/2), corner&56|4
		if p.heights[corner] == 0 || p.magus(side) != home || p.heights[home] > 1 ||
			!strings.Contains(castles, "KQkq"[i:i+1]) {
			continue
		}
		if bottom := &p.pieces[p.slotAt(corner, p.heights[corner]-1)]; *bottom == newPiece(side, Champion) {
			*bottom |= hasRight
		}
	}
	p.skipped = noSquare
	if passing == "-" {
		return nil
	}
	s, ok := board.ParseSquare(strings.ToLower(passing))
	if !ok || s.Rank() != 5-3*int(p.turn) {
		return message.Errorf("%.10q cannot be the en passant square with %s to move", passing, p.turn.Name())
	}
	if p.heights[s] == 0 && (p.byKind[Warrior] & p.bySide[p.turn.Other()]).Has(s^8) {
		p.skipped = s
	}
	return nil
}
