package ladders

import (
	"slices"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/chess"
)

func TestEveryLayoutPassesTheAudit(t *testing.T) {
	for _, mode := range modes {
		t.Run(mode.String(), func(t *testing.T) {
			t.Parallel()
			audited := 0
			err := mode.Rules().Audit(func(r Report) {
				audited++
				if r.Fault != nil || r.Layout != audited || r.Lasers+r.Airstrikes != 20 || r.Lives != 10 {
					t.Errorf("layout %d: %+v", audited, r)
				}
			})
			if err != nil || audited != 200 {
				t.Errorf("%d layouts were audited: %v", audited, err)
			}
		})
	}
}

// A saboteur damages a layout. Unless a method says otherwise it keeps the mirror, so that the audit gets past that check.
type saboteur struct{ *layout }

func (saboteur) square(name string) Square {
	text := scanner(name)
	return text.spot().on(Ground)
}

func (b saboteur) find(f Floor, wanted func(Square) bool) Square {
	for s := f.At(0); s.Floor() == f; s++ {
		if wanted(s) {
			return s
		}
	}
	panic("the layout has no such square")
}

func (b saboteur) first(kind Pickup) Square { return Square(slices.Index(b.pickups[:], kind)) }

func (b saboteur) groundLaser() Square {
	return b.find(Ground, func(s Square) bool { return b.pickups[s].IsLaser() })
}

func (b saboteur) reserve(role chess.Role) Square {
	return b.find(Ground+1, func(s Square) bool { return b.pieces[s].Role == role })
}

// vacant finds a square that is empty, as its mirror is too.
func (b saboteur) vacant(f Floor, among squares) Square {
	empty := func(s Square) bool {
		goals := b.site.goalOn(engine.White, s.Floor()) | b.site.goalOn(engine.Black, s.Floor())
		return b.pieces[s].Role == chess.NoRole && b.pickups[s] == NoPickup && !b.site.isLadder(s) && !goals.Has(s.Flat())
	}
	return b.find(f, func(s Square) bool { return among.Has(s.Flat()) && empty(s) && empty(s.mirror()) })
}

func (b saboteur) swap(x, y Square) {
	for range 2 {
		b.pieces[x], b.pieces[y], b.pickups[x], b.pickups[y] = b.pieces[y], b.pieces[x], b.pickups[y], b.pickups[x]
		for i, slot := range b.slots {
			switch slot {
			case x:
				b.slots[i] = y
			case y:
				b.slots[i] = x
			}
		}
		x, y = x.mirror(), y.mirror()
	}
}

// move first clears the destination of any pickup.
func (b saboteur) move(from, to Square) {
	b.swap(to, b.vacant(to.Floor(), ranks(engine.White, 6, 6)&^to.bit()))
	b.swap(from, to)
}

// wall fills squares with their floor's reserves.
func (b saboteur) wall(f Floor, set squares) {
	for rest := set; rest != 0; rest = rest.Rest() {
		if to := f.At(rest.First()); b.pieces[to].Role == chess.NoRole {
			b.swap(to, b.find(f, func(s Square) bool { return b.pieces[s].Role > chess.Pawn && !set.Has(s.Flat()) }))
		}
	}
}

// shift moves one ladder, and not its mirror.
func (b saboteur) shift(l ladder, to Square) {
	b.site.rungs[l.floor()] &^= b.site.ladders[l].bit()
	b.site.setLadder(l, to)
}

func (b saboteur) moveLadder(f Floor, which int, among squares) {
	l, to := ladderOn(f, which), b.vacant(f, among)
	b.shift(l, to)
	b.shift(l.mirror(), to.mirror())
}

func (b saboteur) moveGoal(to Square) {
	b.site.goals = [2]squares{to.bit(), to.mirror().bit()}
}

func (b saboteur) lay(kind Pickup, s Square) { b.pickups[s], b.pickups[s.mirror()] = kind, kind }

func (b saboteur) removeAll(kind Pickup) {
	for b.count(kind) > 0 {
		b.pickups[b.first(kind)] = NoPickup
	}
}

func onRank(n int) squares { return ranks(engine.White, n, n) }

const summit = Ground + 2

var sabotage = []struct {
	name  string
	mode  Mode
	fault string
	do    func(b saboteur)
}{
	{
		"a missing reserve", Hunt, "Black has 3 rooks, not 4",
		func(b saboteur) { b.pieces[b.reserve(chess.Rook)] = chess.Piece{} },
	},
	{
		"a seventh reserve pawn", Escape, "White has 15 pawns, not 14",
		func(b saboteur) { b.pieces[b.vacant(0, onRank(3))].Role = chess.Pawn },
	},
	{
		"a board without a queen", Classic, "White has 4 queens, not 5",
		func(b saboteur) { b.pieces[b.square("+1d1")] = chess.Piece{} },
	},

	{"an unmirrored reserve", Hunt, "is not mirrored", func(b saboteur) {
		from, to := b.reserve(chess.Rook), b.vacant(Ground+1, onRank(8))
		b.pieces[from], b.pieces[to] = b.pieces[to], b.pieces[from]
	}},
	{
		"an unmirrored ladder", Hunt, "the ladder on",
		func(b saboteur) { b.shift(ladderOn(summit, 0), b.vacant(summit, onRank(1))) },
	},
	{
		"an unmirrored objective", Flag, "the objective on",
		func(b saboteur) { b.site.goals[engine.White] = b.vacant(summit, onRank(5)).bit() },
	},
	{"an unmirrored life", Hunt, "the life on", func(b saboteur) { b.pickups[b.first(Life)] = NoPickup }},
	{"a pair of unlike lasers", Hunt, "is not mirrored", func(b saboteur) {
		s := b.groundLaser()
		b.pickups[s], b.pickups[s.mirror()] = Rail, Star
	}},

	{"a pickup under a piece", Hunt, "two things share 0e2", func(b saboteur) { b.pickups[b.square("0e2")] = Tank }},
	{"a pickup on a ladder", Escape, "two things share 0f1", func(b saboteur) { b.pickups[b.square("0f1")] = Tank }},
	{
		"a pickup in the keep", Siege, "two things share +2",
		func(b saboteur) { b.pickups[summit.At(b.site.goals[engine.White].First())] = Tank },
	},
	{
		"a reserve on the other half", Hunt, "a reserve may not stand",
		func(b saboteur) { b.swap(b.reserve(chess.Rook), b.vacant(Ground+1, onRank(4))) },
	},
	{
		"a reserve pawn on a back rank", Hunt, "a reserve may not stand",
		func(b saboteur) { b.swap(b.reserve(chess.Pawn), b.vacant(Ground+1, onRank(8))) },
	},
	{
		"a reserve on its side's own way", Hunt, "a reserve may not stand",
		func(b saboteur) { b.swap(b.reserve(chess.Rook), b.vacant(Ground-1, onRank(8))) },
	},
	{
		"a pickup off ranks 3 to 6", Classic, "not on ranks 3 to 6",
		func(b saboteur) { b.swap(b.first(Life), b.first(Life).Floor().At(8)) },
	},

	{
		"ground ladders off the middle", Hunt, "a ladder of floor 0",
		func(b saboteur) { b.moveLadder(Ground, bottom, onRank(3)) },
	},
	{"Escape's ladders off f1", Escape, "a ladder of floor 0", func(b saboteur) { b.moveLadder(Ground, bottom, onRank(4)) }},
	{
		"an inner ladder off rank 4", Hunt, "a ladder of floor +1",
		func(b saboteur) { b.moveLadder(Ground+1, inner, onRank(3)) },
	},
	{"ladders three files apart", Hunt, "a ladder of floor +1", func(b saboteur) {
		entry := b.site.ladders[ladderOn(Ground+1, inner)]
		b.moveLadder(Ground+1, outer, onRank(4)&farFrom(entry, 3)&^farFrom(entry, 4))
	}},
	{
		"White's ladder on Black's half", Hunt, "a ladder of floor +2",
		func(b saboteur) { b.moveLadder(summit, 0, onRank(5)) },
	},
	{
		"Black's ladder on White's half", Hunt, "a ladder of floor +2",
		func(b saboteur) { b.moveLadder(summit, 1, onRank(4)) },
	},
	{"blocked exits", Hunt, "has no free exit", func(b saboteur) {
		b.wall(Ground+1, spread(b.site.ladders[ladderOn(Ground+1, inner)].bit())&onRank(5))
	}},

	{"no objective", Flag, "objective is missing", func(b saboteur) { b.site.goals = [2]squares{} }},
	{"a gate four steps from the ladder", Escape, "objective is missing or out of its place", func(b saboteur) {
		last := b.site.ladders[ladderOn(summit, 0)]
		b.moveGoal(b.vacant(summit, ranks(engine.White, 1, 3)&farFrom(last, 4)&^farFrom(last, 5)))
	}},
	{"a gate on rank 4", Escape, "objective is missing or out of its place", func(b saboteur) {
		b.moveGoal(b.vacant(summit, onRank(4)&farFrom(b.site.ladders[ladderOn(summit, 0)], 5)))
	}},
	{
		"a keep of one square", Siege, "objective is missing or out of its place",
		func(b saboteur) { b.moveGoal(b.vacant(summit, onRank(5))) },
	},
	{
		"a flag on the taker's half", Flag, "objective is missing or out of its place",
		func(b saboteur) { b.moveGoal(b.vacant(summit, onRank(4))) },
	},
	{"a walled-in flag", Flag, "cannot be reached", func(b saboteur) {
		corner := summit.At((onRank(8) & (fileA | fileH) & farFrom(b.site.ladders[ladderOn(summit, 1)], 3)).First())
		b.swap(corner, b.vacant(summit, onRank(5)))
		b.moveGoal(corner)
		b.wall(summit, spread(corner.bit())&^corner.bit())
	}},

	{
		"a fifth weapon slot", Hunt, "floor -1 has 5 weapon slots and 2 lives",
		func(b saboteur) { b.lay(Rail, b.vacant(Ground+1, onRank(3))) },
	},
	{"a missing life", Hunt, "floor -2 has 4 weapon slots and 1 lives", func(b saboteur) { b.lay(NoPickup, b.first(Life)) }},
	{"no tank", Hunt, "1 airstrikes and 0 tanks", func(b saboteur) { b.removeAll(Tank) }},
	{"four tanks", Hunt, "1 airstrikes and 4 tanks", func(b saboteur) {
		for b.count(Tank) < 4 {
			b.pickups[b.vacant(summit, everywhere)] = Tank
		}
	}},
	{"no airstrike", Hunt, "0 airstrikes", func(b saboteur) { b.lay(Rail, b.first(Airstrike)) }},
	{"three airstrikes", Hunt, "3 airstrikes", func(b saboteur) { b.lay(Airstrike, b.groundLaser()) }},

	{"lasers that no density removes", Hunt, "75% keeps 19 lasers", func(b saboteur) { b.slots = nil }},
	{"a pair split needlessly", Hunt, "75% keeps 14 lasers, 2 of them unpaired", func(b saboteur) {
		strike := b.first(Airstrike)
		b.slots = slices.DeleteFunc(b.slots, func(s Square) bool { return s == strike || s == strike.mirror() })
	}},

	{
		"a tank in front of the pawns", Hunt, "might be collected within 3 turns",
		func(b saboteur) { b.pickups[b.vacant(Ground, onRank(3))] = Tank },
	},
	{"a tank on an exit of +1", Escape, "the tank on +1", func(b saboteur) {
		b.pickups[b.vacant(Ground+1, spread(b.site.ladders[ladderOn(Ground+1, inner)].bit())&onRank(3))] = Tank
	}},
	{"an airstrike on floor 0", Hunt, "the airstrike on 0", func(b saboteur) {
		b.lay(Rail, b.first(Airstrike))
		b.pickups[b.groundLaser()] = Airstrike
	}},

	{"a king in check", Classic, "king starts in check", func(b saboteur) { b.move(b.square("+1b1"), b.square("+1d6")) }},
	{"a mate in one", Classic, "White can force a win", func(b saboteur) {
		for _, move := range [][2]string{{"0f2", "0b3"}, {"0g2", "0a3"}, {"0c1", "0g4"}} {
			b.move(b.square(move[0]), b.square(move[1]))
		}
	}},
}

func TestTheAuditRejectsADamagedLayoutForItsCause(t *testing.T) {
	for _, c := range sabotage {
		t.Run(c.name, func(t *testing.T) {
			l := c.mode.Versions()[0].layout(1)
			c.do(saboteur{l})
			if fault := l.audit().Fault; fault == nil || !strings.Contains(fault.Error(), c.fault) {
				t.Errorf("the fault is %v, want %q", fault, c.fault)
			}
		})
	}
}

func TestTheAuditRejectsALayoutThatItHasSeenUnderAnotherNumber(t *testing.T) {
	var p pool
	twin := Hunt.Rules().layout(1)
	twin.site.layout = 3
	first, other := p.admit(Hunt.Rules().layout(1).audit()), p.admit(Hunt.Rules().layout(2).audit())
	if fault := p.admit(twin.audit()).Fault; first.Fault != nil || other.Fault != nil ||
		fault == nil || fault.Error() != "it is the same as layout 1" {
		t.Errorf("the faults are %v, %v and %v", first.Fault, other.Fault, fault)
	}
}

func TestTheAuditRejectsAPoolWithOtherShares(t *testing.T) {
	for fault, change := range map[string]func(*Report){
		"one airstrike and 10 two, but 189 and 11 do": func(r *Report) { r.Airstrikes = 2 },
		"1, 2 and 3 tanks, but 129, 50 and 21 do":     func(r *Report) { r.Tanks = 3 },
	} {
		var p pool
		tanks := slices.Concat(slices.Repeat([]int{1}, 130), slices.Repeat([]int{2}, 50), slices.Repeat([]int{3}, 20))
		for i, count := range tanks {
			r := Report{Layout: i + 1, Hash: engine.Hash{byte(i)}, Airstrikes: 1 + i/190, Tanks: count}
			if i == 0 {
				change(&r)
			}
			p.admit(r)
		}
		if err := p.check(1); err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("the pool's fault is %v, want %q", err, fault)
		}
	}
}

func TestTheSecondVersionMovesOnlyTheTanksAndItsAuditWantsThemInPairs(t *testing.T) {
	for number := 1; number <= Layouts; number++ {
		far, near := Rules{Siege, FarTanks}.layout(number), Rules{Siege, NearTanks}.layout(number)
		for s := range NoSquare {
			was, is := far.pickups[s], near.pickups[s]
			if far.pieces[s] != near.pieces[s] || was != is && was != Tank && is != Tank || is == Tank && s.Floor()%2 == 0 {
				t.Fatalf("layout %d has %v on %v, and had %v", number, is, s, was)
			}
		}
	}
	l := Rules{Siege, NearTanks}.layout(1)
	l.pickups[slices.Index(l.pickups[:], Tank)] = NoPickup
	if fault := l.audit().Fault; fault == nil || !strings.Contains(fault.Error(), "is not mirrored") {
		t.Errorf("the fault is %v", fault)
	}
}
