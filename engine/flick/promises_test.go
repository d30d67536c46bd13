package flick

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"rookery/engine"
	"rookery/engine/internal/board"
)

// An outlook is one of the board's eight turns and reflections, with either side as the shooter, under one version.
type outlook struct {
	*testing.T
	quarters int
	mirrored bool
	shooter  engine.Side
	version  engine.RulesVersion
}

func inAllDirections(t *testing.T, promise func(outlook)) {
	t.Helper()
	for n := range 32 {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			promise(outlook{t, n % 4, n&4 != 0, engine.Side(n / 8 % 2), Unguarded + engine.RulesVersion(n/16)})
		})
	}
}

// board stands the pieces as the outlook sees them. Capitals are the shooter's.
func (o outlook) board(pieces string) *Game {
	g := &Game{version: o.version, life: [2]Life{FullLife, FullLife}, turn: engine.TurnOf(o.shooter)}
	for p := range stand(pieces).Pieces() {
		for range o.quarters {
			p.At = Point{X: -p.At.Y, Y: p.At.X}
		}
		p.ID ^= firstOf(o.shooter)
		if o.mirrored {
			p.At.X = -p.At.X
		}
		g.put(p)
	}
	return g
}

func (o outlook) target() ID { return firstOf(o.shooter.Other()) }

// fire shoots the shooter's first piece straight at the other side's first.
func (o outlook) fire(g *Game) (*Game, []Hit) {
	return shoot(o, g, fmt.Sprint(firstOf(o.shooter), ">", o.target()))
}

func (o outlook) damage(pieces string) Life {
	after, _ := o.fire(o.board(pieces))
	return FullLife - after.life[o.shooter.Other()]
}

func (o outlook) felled(pieces string) int {
	before := o.board(pieces)
	after, _ := o.fire(before)
	return len(slices.Collect(before.Army(o.shooter.Other()))) - len(slices.Collect(after.Army(o.shooter.Other())))
}

func TestCornerToCornerOnlyJust(t *testing.T) {
	inAllDirections(t, func(o outlook) {
		if got := o.damage("Pa1 kh8 Kh1"); got != 3 {
			o.Errorf("it takes %d", got)
		}
	})
}

func TestNearbyIsDevastating(t *testing.T) {
	inAllDirections(t, func(o outlook) {
		if straight, slanting := o.damage("Pd4 kd5 Ka1"), o.damage("Pc4 kd5 Ka1"); straight != 39 || slanting != 38 {
			o.Errorf("it takes %d, and %d on the diagonal", straight, slanting)
		}
	})
}

func TestThreePawnHitsFromTheNextSquareFellAKing(t *testing.T) {
	inAllDirections(t, func(o outlook) {
		life := [2]Life{FullLife, FullLife}
		for hit := 1; hit <= 3; hit++ {
			g := o.board("Pd4 kd5 Ka1")
			g.life = life
			after, _ := o.fire(g)
			life = after.life
			if (after.Outcome() == engine.Win(o.shooter, KingFell)) != (hit == 3) {
				o.Errorf("after hit %d: %v", hit, after.Outcome())
			}
		}
	})
}

func TestNoSingleImpactTakesFifty(t *testing.T) {
	wantUnder := func(t failer, hits []Hit) {
		for _, hit := range hits {
			if !hit.Duel && max(hit.Blows[0].Damage, hit.Blows[1].Damage) >= 50 {
				t.Fatalf("%+v", hit)
			}
		}
	}
	// The hardest blow of all is a queen's, when a king drives her from close by into her own.
	for position, version := range map[string]engine.RulesVersion{
		"w0Q@4,3 b0K@4,3.7001 w1K@1,1": Guarded, "w0K@4,2.2999 b1Q@4,3 b0K@4,3.7001": Unguarded,
	} {
		g := from(t, position)
		g.version = version
		after, hits := shoot(t, g, "w0>b0")
		wantUnder(t, hits)
		if after.life[engine.Black] > FullLife-49 {
			t.Errorf("%s leaves %d", position, after.life[engine.Black])
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		g := crowd(t)
		_, hits := shoot(t, g, string(anyAim(t, g).Action()))
		wantUnder(t, hits)
	})
}

func TestHeavierHitsHarder(t *testing.T) {
	inAllDirections(t, func(o outlook) {
		for letter, want := range map[string]Life{"P": 34, "N": 41, "R": 44, "Q": 47} {
			if got := o.damage(letter + "d1 kd5 Ka8"); got != want {
				o.Errorf("%s takes %d, want %d", letter, got, want)
			}
		}
	})
}

func TestTheRookStandsFirmAndTheBishopTipsBeforeThePawn(t *testing.T) {
	rook := stats[board.Rook]
	for role := board.Pawn; role <= board.King; role++ {
		if s := stats[role]; role != board.Rook && s.Stability*rook.Weight >= rook.Stability*s.Weight {
			t.Errorf("the %v is as firm", role)
		}
	}
	inAllDirections(t, func(o outlook) {
		// The least blow that topples each is found by aiming ever wider.
		least := map[string]impact{}
		for _, letter := range []string{"b", "p", "r"} {
			g := o.board("Pd3 " + letter + "d5 Ka1 kh8")
			aim := Aim{firstOf(o.shooter), Bearing(g.at[firstOf(o.shooter)], g.at[o.target()])}
			for ; g.Preview(aim).Target.Topples; aim.Angle += 8 {
				least[letter] = g.Preview(aim).Target.impact
			}
		}
		if least["b"] == 0 || least["b"] >= least["p"] || least["p"] >= least["r"] {
			o.Errorf("%v", least)
		}
	})
}

func TestTheKingIsHardToShove(t *testing.T) {
	inAllDirections(t, func(o outlook) {
		moved := func(pieces string) float64 {
			g := o.board(pieces)
			film := Shot{Aim: Aim{firstOf(o.shooter), Bearing(g.at[firstOf(o.shooter)], g.at[o.target()])}, Before: g}.Film()
			return distance(g.at[o.target()], film.Places(film.Length())[o.target()])
		}
		if king, rook := moved("Pd1 kd3 Ka8"), moved("Pd1 rd3 Ka8 kh8"); king < 0.1 || king >= rook/2 {
			o.Errorf("the king moves %.2f and the rook %.2f", king, rook)
		}
	})
}

func TestBowling(t *testing.T) {
	inAllDirections(t, func(o outlook) {
		for _, heavy := range []string{"R", "Q"} {
			if got := o.felled(heavy + "d1 pd2 pd3 pd4 pd5 pd6 Ka1 kh8"); got < 3 {
				o.Errorf("%s fells %d", heavy, got)
			}
		}
		if got := o.felled("Pa1 pg7 ph8 Kh1 ka8"); got != 1 {
			o.Errorf("the pawn fells %d", got)
		}
	})
}

func TestWeightSoaksUpABlow(t *testing.T) {
	inAllDirections(t, func(o outlook) {
		for letter, want := range map[string]float64{"q": 2.4, "p": 5.2} {
			_, hits := o.fire(o.board("Pd1 kd4 " + letter + "d2 Ka8"))
			if got := float64(hits[1].on(o.target()).impact) / float64(impactUnit); math.Abs(got-want) > 0.05 {
				o.Errorf("through %s it delivers %.2f", letter, got)
			}
		}
	})
}

// Off the squares' own lines, too, only the distance may matter.
func TestABlowIsTheSameAtEveryAngle(t *testing.T) {
	for n := 0; n < 1<<16; n += 61 {
		sin, cos := math.Sincos(2 * math.Pi * float64(n) / (1 << 16))
		for _, c := range []struct {
			role     Role
			distance float64
			want     Life
		}{{board.Pawn, 1, 39}, {board.Pawn, 4, 34}, {board.Knight, 4, 41}, {board.Rook, 4, 44}, {board.Queen, 4, 47}} {
			half := Point{X: Length(cos * c.distance / 2 * float64(Span)), Y: Length(sin * c.distance / 2 * float64(Span))}
			g := stand("Pa2 Ka1 ka8")
			g.put(Piece{0, c.role, half.Turned()})
			g.put(Piece{armySize, board.King, half})
			if got := g.Preview(Aim{0, Angle(n)}).Target.Damage; got != c.want {
				t.Fatalf("a %v at the angle %d takes %d", c.role, n, got)
			}
		}
	}
}
