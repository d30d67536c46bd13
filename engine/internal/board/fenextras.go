package board

import (
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/message"
)

// maxPocket is twice a whole set, and keeps the counts from overflowing.
const maxPocket = 64

// takeExtras reads the pockets and the checks, and leaves the fields of an ordinary FEN.
func (p *Position) takeExtras(fields []string) ([]string, error) {
	if i := slices.IndexFunc(fields, func(f string) bool { return strings.Contains(f, "+") }); i > 0 {
		if err := p.readChecks(fields[i]); err != nil {
			return nil, err
		}
		fields = slices.Delete(fields, i, i+1)
	}
	if len(fields) == 0 {
		return fields, nil
	}
	if len(fields) > 1 && strings.HasPrefix(fields[1], "[") {
		fields = slices.Replace(fields, 0, 2, fields[0]+fields[1])
	}
	pieces, pockets, found := strings.Cut(strings.TrimSuffix(fields[0], "]"), "[")
	if last := strings.LastIndexByte(pieces, '/'); !found && strings.Count(pieces, "/") == 8 &&
		(p.variant == Crazyhouse || last == len(pieces)-1) {
		pieces, pockets = pieces[:last], pieces[last+1:]
	}
	fields[0] = pieces
	return fields, p.readPockets(strings.Trim(pockets, "-"))
}

func (p *Position) readPockets(letters string) error {
	switch {
	case letters != "" && p.variant != Crazyhouse:
		return message.Errorf("only crazyhouse has pockets")
	case len(letters) > maxPocket:
		return message.Errorf("the pockets hold more than %d pieces", maxPocket)
	}
	for _, c := range letters {
		role := RoleOf(byte(c))
		if c >= 0x80 || role == NoRole || role == King {
			return message.Errorf("%q cannot be in a pocket", c)
		}
		p.pockets[sideOfLetter(c)][role]++
	}
	return nil
}

// readChecks takes those that remain, as in 3+3, or those given, as in +0+0.
func (p *Position) readChecks(field string) error {
	counts, given := strings.CutPrefix(field, "+")
	if p.variant != ThreeCheck {
		return message.Errorf("only three-check counts checks")
	}
	if len(counts) != 3 || counts[1] != '+' || max(counts[0]-'0', counts[2]-'0') > ChecksToWin {
		return message.Errorf("the checks %.20q are not like 3+3, for those that remain, or +0+0, for those given", field)
	}
	for side := range p.checks {
		p.checks[side] = counts[2*side] - '0'
		if !given {
			p.checks[side] = ChecksToWin - p.checks[side]
		}
	}
	if p.checks == [2]uint8{ChecksToWin, ChecksToWin} {
		return message.Errorf("both sides have given three checks")
	}
	return nil
}

// markPromoted ignores the mark where it means nothing.
func (p *Position) markPromoted(s Square) {
	if p.variant == Crazyhouse {
		p.promoted |= s.Bit() & p.Occupied() &^ p.byRole[Pawn] &^ p.byRole[King]
	}
}

func (p *Position) wantKings(side engine.Side, want int) error {
	if n := (p.byRole[King] & p.Army(side)).Count(); n != want {
		return message.Errorf("%s has %d kings, not %d", side.Name(), n, want)
	}
	return nil
}

func (p *Position) wantNoPawnsOn(squares Bitboard) error {
	if stray := p.byRole[Pawn] & squares; stray != 0 {
		return message.Errorf("a pawn stands on %v, on a back rank", stray.First())
	}
	return nil
}

func (p *Position) wantWaiterSafe() error {
	if waiting := p.turn.Other(); p.checked(waiting) {
		return message.Errorf("%s is in check, but it is %s's turn", waiting.Name(), p.turn.Name())
	}
	return nil
}
