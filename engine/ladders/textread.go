package ladders

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

// These limits keep a given position's counts from overflowing.
const (
	maxOfAKind = 40
	maxCounter = 30000
)

// readPosition reads what appendText writes. A Classic board may also be a bare FEN.
func readPosition(text string, r Rules, ground Floor, o options) (*position, error) {
	p := emptyPosition(&site{mode: r.Mode, version: r.Version, ground: ground, ammo: o.ammo})
	p.stocks[engine.White].kingLives, p.stocks[engine.Black].kingLives = o.kingLives, o.kingLives
	if err := p.read(board.FENFields(strings.ReplaceAll(text, "−", "-"))); err != nil {
		return nil, message.Errorf("bad position: %w", err)
	}
	return &p, nil
}

func (p *position) read(fields []string) error {
	var seen [Floors]bool
	for len(fields) > 0 && strings.Contains(fields[0], "/") {
		if err := p.readFloor(fields[0], &seen); err != nil {
			return err
		}
		fields = fields[1:]
	}
	plain := slices.IndexFunc(append(fields, "="), func(field string) bool { return strings.Contains(field, "=") })
	given := []string{"", "-", "-", "0", "1"}
	if plain == 0 || plain > len(given) || seen == [Floors]bool{} {
		return message.Errorf(
			"it needs the floors' pieces, then w or b, castling, en passant and two counters, and then lists like bank=0,0")
	}
	copy(given, fields[:plain])
	lists := map[string][]string{}
	for _, field := range fields[plain:] {
		name, items, _ := strings.Cut(field, "=")
		name = strings.ToLower(name)
		lists[name] = append(lists[name], strings.Split(items, ",")...)
	}
	if err := p.readLists(lists); err != nil {
		return err
	}
	if err := p.readCounters(given); err != nil {
		return err
	}
	return p.accept()
}

func (p *position) readFloor(field string, seen *[Floors]bool) error {
	f := p.site.ground
	if name, placement, named := strings.Cut(field, ":"); named {
		var err error
		if f, err = p.floorNamed(name); err != nil {
			return err
		}
		field = placement
	}
	if seen[f] {
		return message.Errorf("floor %v is given twice", f)
	}
	seen[f] = true
	pieces, _, err := board.ParsePlacement(field)
	if err != nil {
		return message.Errorf("floor %v: %w", f, err)
	}
	for s, piece := range pieces {
		if piece.Role == chess.King && p.kings[piece.Side] != NoSquare {
			return message.Errorf("%s has two kings", piece.Side.Name())
		}
		if piece.Role != chess.NoRole {
			p.put(unit{Piece: piece}, f.At(chess.Square(s)))
		}
	}
	return nil
}

func (p *position) floorNamed(name string) (Floor, error) {
	if f, ok := parseFloor(name); ok && p.site.has(f) {
		return f, nil
	}
	return 0, message.Errorf("there is no floor %.20q here", name)
}

func (p *position) squareNamed(name string) (Square, error) {
	split := max(0, len(name)-2)
	flat, ok := board.ParseSquare(strings.ToLower(name[split:]))
	f, err := p.floorNamed(cmp.Or(name[:split], p.site.ground.String()))
	if !ok || err != nil {
		return 0, message.Errorf("there is no square %.20q here", name)
	}
	return f.At(flat), nil
}

func number(text string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, message.Errorf("%.20q is not a number from %d to %d", text, least, most)
	}
	return n, nil
}

// readCounters drops a castling right or an en passant square that the pieces rule out, as FEN does.
func (p *position) readCounters(fields []string) error {
	side := slices.Index([]string{"w", "b"}, strings.ToLower(fields[0]))
	if side < 0 {
		return message.Errorf("the side to move is %.20q, not w or b", fields[0])
	}
	p.turn = engine.Side(side)
	if strings.Trim(fields[1], "KQkq-") != "" {
		return message.Errorf("%.20q is not a list of castling rights", fields[1])
	}
	ground := p.site.ground
	for _, right := range castlingRights {
		owner, king := engine.Side(right.rook/56), right.rook&56|4
		_, rookTo := board.CastleTargets(king, right.rook)
		if strings.IndexByte(fields[1], right.letter) >= 0 && p.kings[owner] == ground.At(king) &&
			p.floors[ground].of(owner, chess.Rook).Has(right.rook) &&
			board.Between(king, right.rook)&^rookTo.Bit()&p.site.rungs[ground] == 0 {
			p.castling |= right.rook.Bit()
		}
	}
	if fields[2] != "-" {
		s, err := p.squareNamed(fields[2])
		if err != nil {
			return err
		}
		if ranks(p.turn, 6, 6)&^p.blockers(s.Floor())&s.bit() != 0 &&
			p.floors[s.Floor()].of(p.turn.Other(), chess.Pawn).Has(s.Flat()^8) {
			p.enPassant = s
		}
	}
	quiet, quietErr := number(fields[3], 0, maxCounter)
	move, moveErr := number(fields[4], 0, maxCounter)
	p.quiet, p.plies = uint16(quiet), uint32(2*(max(move, 1)-1)+side)
	return cmp.Or(quietErr, moveErr)
}

// accept refuses what no game could go on from.
func (p *position) accept() (err error) {
	for side, king := range p.kings {
		if king == NoSquare || !p.unlocked[king.Floor()] {
			return message.Errorf("%s needs a king on an unlocked floor", engine.Side(side).Name())
		}
	}
	p.eachUnit(func(s Square, u *unit) {
		switch {
		case p.site.isLadder(s):
			err = message.Errorf("a piece stands on the ladder on %v", s)
		case u.Role == chess.Pawn &&
			(ranks(u.Side, 8, 8).Has(s.Flat()) || p.site.mode == Classic && backRanks.Has(s.Flat())):
			err = message.Errorf("a pawn cannot stand on %v", s)
		case p.site.forbidden(u.Side, s.Floor()).Has(s.Flat()):
			err = message.Errorf("a piece stands on its own flag's home, %v", s)
		case u.Role == chess.King && p.site.mode == Escape && p.site.goalOn(u.Side, s.Floor()).Has(s.Flat()):
			err = message.Errorf("%s's king is already at his gate", u.Side.Name())
		}
	})
	switch waiting := p.turn.Other(); {
	case p.inCheck(waiting):
		return message.Errorf("%s is in check, but it is %s's turn", waiting.Name(), p.turn.Name())
	case p.plies >= lateAfter && p.late != latePickups{}:
		return message.Errorf("the late pickups would have appeared by now")
	}
	return err
}
