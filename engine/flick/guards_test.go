package flick

import (
	"fmt"
	"testing"

	"rookery/engine"
	"rookery/engine/internal/board"
)

// byWeight lists the pieces that can be fired at a king or guard one, the lightest first.
var byWeight = []Role{board.Pawn, board.Bishop, board.Knight, board.Rook, board.Queen}

// through is what a shot takes from a king on h8, along a line on which his guards stand a square apart.
func through(striker Role, step Point, tenths Length, guards ...Role) (taken Life, fits bool) {
	g, king := stand("Pa1 Kb8 kh8"), Centre(63)
	along := func(tenths Length) Point { return Point{X: king.X - step.X*tenths/10, Y: king.Y - step.Y*tenths/10} }
	g.put(Piece{1, board.King, Point{X: Centre(0).X, Y: Centre(32).Y}})
	g.put(Piece{0, striker, along(tenths)})
	for i, role := range guards {
		g.put(Piece{armySize + 1 + ID(i), role, along(10 * Length(i+1))})
	}
	if !g.Piece(0).disc().OnBoard() {
		return 0, false
	}
	return FullLife - Aim{0, Bearing(g.at[0], king)}.after(g).life[engine.Black], true
}

func TestAGuardAlwaysHelps(t *testing.T) {
	for _, step := range []Point{{Y: Span}, {X: Span}, {X: Span, Y: Span}} {
		for _, striker := range byWeight {
			for tenths := Length(18); ; tenths++ {
				bare, fits := through(striker, step, tenths)
				if !fits {
					break
				}
				name, lighter := fmt.Sprintf("a %v from %d tenths along %v", striker, tenths, step), bare
				for _, guard := range byWeight {
					one, _ := through(striker, step, tenths, guard)
					if 4*one > 3*bare || stats[guard].Weight >= stats[board.Rook].Weight && 2*one > bare || one > lighter {
						t.Errorf("%s takes %d, %d through a %v, and %d through a lighter one", name, bare, one, guard, lighter)
					}
					lighter = one
					for _, second := range byWeight {
						if two, _ := through(striker, step, tenths, guard, second); tenths >= 28 && two >= max(one, 1) {
							t.Errorf("%s takes %d through a %v, and %d with a %v before it", name, one, guard, two, second)
						}
					}
				}
			}
		}
	}
}

func TestAQueenTakesLessThroughAPawnButTookMoreUnderTheFirstRules(t *testing.T) {
	for version, want := range map[engine.RulesVersion][2]Life{Unguarded: {47, 51}, Guarded: {47, 13}} {
		for i, pieces := range []string{"Qe4 Ka1 ke8", "Qe4 Ka1 ke8 pe7"} {
			g := stand(pieces)
			g.version = version
			if got := FullLife - play(t, g, "w0>b0").life[engine.Black]; got != want[i] {
				t.Errorf("version %d, %s: %d", version, pieces, got)
			}
		}
	}
}

// bestShot sweeps every striker round the whole turn.
func bestShot(g *Game, stride int) (most Life, best Aim) {
	side := g.turn.Side()
	for _, striker := range g.shooters(side) {
		for angle := int(striker.ID) % stride; angle < 1<<16; angle += stride {
			aim := Aim{striker.ID, Angle(angle)}
			if taken := FullLife - aim.after(g).life[side.Other()]; taken > most {
				most, best = taken, aim
			}
		}
	}
	return most, best
}

// The attackers are each ready-made formation, and each kind of piece alone on each square of its half.
func TestBalanceNoCheapOpening(t *testing.T) {
	stride := 509
	if *balanceScale > 0 {
		stride = 13
	}
	for _, defender := range Formations(engine.Black) {
		t.Run(defender.Name(), func(t *testing.T) {
			t.Parallel()
			attackers := Formations(engine.White)
			for s := range Square(32) {
				for _, role := range byWeight {
					lone := Formation{side: engine.White}
					lone.roles[s], lone.roles[kingSquare(engine.White)] = role, board.King
					if s != kingSquare(engine.White) {
						attackers = append(attackers, lone)
					}
				}
			}
			var worst Life
			for _, attacker := range attackers {
				g := defender.play(attacker.play(start(t, engine.Setup{})).Next.(*Game)).Next.(*Game)
				taken, aim := bestShot(g, stride)
				if taken > 20 {
					t.Fatalf("%s takes %d in %s", aim.Action(), taken, g.Position())
				}
				worst = max(worst, taken)
			}
			t.Logf("the best first shot at %s takes %d", defender.Name(), worst)
		})
	}
}
