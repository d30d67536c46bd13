package ladders

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

// A list is one of a position's named lists.
type list struct {
	name   string
	wanted bool // in this mode
	length int  // 0 for any
	read   func(index int, item string) error
}

// lists are in the order in which they depend on each other.
func (p *position) lists() []list {
	mode := p.site.mode
	all := []list{
		{"ladders", mode != Classic, int(ladderCount), p.onSquare(p.readLadder)},
		{"goals", mode != Classic && mode != Hunt, 2, p.onSquare(p.readGoal)},
		{"open", mode != Classic, 0, func(_ int, item string) error {
			f, err := p.floorNamed(item)
			p.unlocked[f] = true
			return err
		}},
		{"lasers", true, 0, p.readLaser},
		{"calls", true, 0, p.onUnit(readCalls)},
		{"carriers", mode == Flag, 0, p.onUnit(p.readCarrier)},
		{"used", mode != Classic, 0, p.onUnit(p.readRecord)},
	}
	for kind := Rail; kind < pickupKinds; kind++ {
		all = append(all, list{kind.String(), true, 0, p.onSquare(func(_ int, s Square) error {
			if p.pickupAt(s) != NoPickup || p.site.isLadder(s) {
				return message.Errorf("%v already has a pickup or a ladder", s)
			}
			p.togglePickup(kind, s)
			return nil
		})}, list{"late-" + kind.String(), p.site.isLate(kind), 0, p.onSquare(func(_ int, s Square) error {
			*p.late.on(s.Floor(), kind) |= s.bit()
			return nil
		})})
	}
	for _, c := range counters {
		all = append(all, list{c.name, c.name != "siege" || mode == Siege, 2, func(side int, item string) error {
			n, err := number(item, int(c.least), int(c.most))
			*c.in(&p.stocks[side]) = uint8(n)
			return err
		}})
	}
	return all
}

func (p *position) readLists(given map[string][]string) error {
	for _, l := range p.lists() {
		items, present := given[l.name]
		if !l.wanted || !present && l.name != "ladders" && l.name != "goals" {
			continue
		}
		delete(given, l.name)
		switch {
		case l.length > 0 && len(items) != l.length:
			return message.Errorf("%s= needs %d items, not %d", l.name, l.length, len(items))
		case len(items) > maxOfAKind && l.name != "used":
			return message.Errorf("%s= may have %d items at most", l.name, maxOfAKind)
		}
		for i, item := range items {
			if err := l.read(i, item); err != nil {
				return message.Errorf("%s: %w", l.name, err)
			}
		}
	}
	if len(given) > 0 {
		return message.Errorf("%v has no list called %.20q", p.site.mode, slices.Min(slices.Collect(maps.Keys(given))))
	}
	return nil
}

func (p *position) onSquare(read func(index int, s Square) error) func(int, string) error {
	return func(index int, item string) error {
		s, err := p.squareNamed(item)
		if err != nil {
			return err
		}
		return read(index, s)
	}
}

// onUnit reads an item that is a piece's square, and then what follows its colon.
func (p *position) onUnit(read func(s Square, u *unit, rest string) error) func(int, string) error {
	return func(_ int, item string) error {
		name, rest, _ := strings.Cut(item, ":")
		s, err := p.squareNamed(name)
		if err != nil || p.unit(s).Role == chess.NoRole {
			return cmp.Or(err, message.Errorf("no piece stands on %v", s))
		}
		return read(s, p.unit(s), rest)
	}
}

func (p *position) readLadder(index int, s Square) error {
	if l := ladder(index); s.Floor() != l.floor() || p.site.isLadder(s) {
		return message.Errorf("each floor has two, and the lowest floor's come first")
	}
	p.site.setLadder(ladder(index), s)
	return nil
}

func (p *position) readGoal(index int, s Square) error {
	side := engine.Side(index)
	p.site.setGoal(side, s.bit())
	if s.Floor() != GoalFloor(side) || p.site.goals[side]&p.site.rungs[s.Floor()] != 0 ||
		p.site.mode == Siege && !keepCorners.Has(s.Flat()) {
		return message.Errorf("%s's must lie within floor %v, and off its ladders", side.Name(), GoalFloor(side))
	}
	return nil
}

func (p *position) readLaser(index int, item string) error {
	arm := func(held *Laser, text string) error {
		name, count, _ := strings.Cut(strings.ToLower(text), ":")
		shots, err := number(count, 1, maxAmmo)
		for kind := Rail; kind <= Mystery; kind++ {
			if kind.String() == name {
				*held, p.undecided = Laser{kind, uint8(shots)}, p.undecided || kind == Mystery
				return err
			}
		}
		return message.Errorf("%.20q is not rail, prism or star", name)
	}
	if p.site.mode != Escape {
		return p.onUnit(func(_ Square, u *unit, rest string) error { return arm(&u.laser, rest) })(index, item)
	}
	letter, rest, _ := strings.Cut(item, ":")
	if len(letter) != 1 || board.RoleOf(letter[0]) == chess.NoRole {
		return message.Errorf("in escape a category holds a laser, as in N:rail:3")
	}
	holder := chess.Piece{Side: engine.Side(letter[0] / 'a'), Role: board.RoleOf(letter[0])}
	held := &p.stocks[holder.Side].shared[holder.Role]
	err := arm(held, rest)
	p.dropOrphanedLaser(holder)
	if err == nil && held.Shots == 0 {
		return message.Errorf("%s has no %v", holder.Side.Name(), holder.Role.Name())
	}
	return err
}

func readCalls(_ Square, u *unit, count string) error {
	n, err := number(count, 1, maxOfAKind)
	u.tanks = uint8(n)
	return err
}

func (p *position) readCarrier(s Square, u *unit, _ string) error {
	if s.Floor() != GoalFloor(u.Side) || p.stocks[u.Side].carrying {
		return message.Errorf("%s may have one, on floor %v", u.Side.Name(), GoalFloor(u.Side))
	}
	u.flag, p.stocks[u.Side].carrying = true, true
	return nil
}

func (p *position) readRecord(_ Square, u *unit, ladders string) error {
	for name := range strings.SplitSeq(ladders, ":") {
		s, err := p.squareNamed(name)
		if err != nil || !p.site.isLadder(s) || u.Role == chess.King {
			return cmp.Or(err, message.Errorf("a record lists ladders, and a king has none"))
		}
		u.record |= p.site.ladderAt(s).bit()
	}
	return nil
}
