package peer

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ByteArena/box2d"

	"rookery/engine"
	"rookery/engine/flick"
)

// Box2D is tuned for metres, so a square is one.
const (
	slideTime    = 1.835 // seconds, as on screen
	launchSpeed  = 2 * 13.2 / slideTime
	deceleration = launchSpeed / slideTime
	frameTime    = 1.0 / 60
)

func squares(l flick.Length) float64 { return float64(l) / float64(flick.Span) }

// fullBoard sets up two ready-made armies, and aims one of White's pieces at one of Black's.
func fullBoard(b *testing.B, random *rand.Rand) (*flick.Game, flick.Aim) {
	lanes, err := flick.Rules{Version: flick.Guarded}.Start(engine.Setup{})
	if err != nil {
		b.Fatal(err)
	}
	game := lanes[0]
	for side := range engine.Nobody {
		all := flick.Formations(side)
		step, err := game.Apply(side, all[random.IntN(len(all))].Action())
		if err != nil {
			b.Fatal(err)
		}
		game = step.Next
	}
	g := game.(*flick.Game)
	for {
		if striker, target := flick.ID(random.IntN(16)), flick.ID(16+random.IntN(16)); g.MayFire(striker) {
			return g, flick.Aim{Striker: striker, Angle: flick.Bearing(g.Piece(striker).At, g.Piece(target).At)}
		}
	}
}

type scene struct {
	world  box2d.B2World
	bodies []*box2d.B2Body
}

// newScene has every piece asleep but the striker. Box2D gives a contact the greater of the two restitutions, so its
// rim keeps 0.6.
func newScene(g *flick.Game, aim flick.Aim) *scene {
	s := &scene{world: box2d.MakeB2World(box2d.B2Vec2{})}
	ground := box2d.MakeB2BodyDef()
	rim := s.world.CreateBody(&ground)
	corners := []box2d.B2Vec2{{X: -4, Y: -4}, {X: 4, Y: -4}, {X: 4, Y: 4}, {X: -4, Y: 4}}
	for i, corner := range corners {
		edge := box2d.MakeB2EdgeShape()
		edge.Set(corner, corners[(i+1)%4])
		rim.CreateFixture(&edge, 0)
	}
	for p := range g.Pieces() {
		stats := flick.StatsOf(p.Role)
		body := box2d.MakeB2BodyDef()
		body.Type, body.FixedRotation, body.Awake = box2d.B2BodyType.B2_dynamicBody, true, p.ID == aim.Striker
		body.Position.Set(squares(p.At.X), squares(p.At.Y))
		if body.Awake {
			sin, cos := math.Sincos(2 * math.Pi * float64(aim.Angle) / (1 << 16))
			body.LinearVelocity.Set(launchSpeed*cos, launchSpeed*sin)
		}
		disc, fixture := box2d.MakeB2CircleShape(), box2d.MakeB2FixtureDef()
		disc.M_radius = squares(stats.Radius)
		fixture.Shape, fixture.Friction, fixture.Restitution = &disc, 0, 0.6
		fixture.Density = float64(stats.Weight) / (math.Pi * disc.M_radius * disc.M_radius)
		s.bodies = append(s.bodies, s.world.CreateBody(&body))
		s.bodies[len(s.bodies)-1].CreateFixtureFromDef(&fixture)
	}
	return s
}

func (s *scene) settle() {
	for moving := true; moving; {
		s.world.Step(frameTime, 8, 3)
		moving = false
		for _, body := range s.bodies {
			if v := body.GetLinearVelocity(); v.Length() > 0 {
				left := max(0, 1-deceleration*frameTime/v.Length())
				body.SetLinearVelocity(box2d.B2Vec2MulScalar(left, v))
				moving = moving || left > 0
			}
		}
	}
}

// BenchmarkShot times the whole of Apply, and only the stepping of Box2D, by turns on the same scenes.
func BenchmarkShot(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	var ours, theirs []time.Duration
	for b.Loop() {
		g, aim := fullBoard(b, random)
		action, peer := aim.Action(), newScene(g, aim)
		start := time.Now()
		if _, err := g.Apply(engine.White, action); err != nil {
			b.Fatal(err)
		}
		between := time.Now()
		peer.settle()
		ours, theirs = append(ours, between.Sub(start)), append(theirs, time.Since(between))
	}
	percentile := func(times []time.Duration, p int) float64 {
		slices.Sort(times)
		return times[len(times)*p/100].Seconds() * 1e6
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(ours, 50), "median-µs")
	b.ReportMetric(percentile(ours, 99), "p99-µs")
	b.ReportMetric(percentile(theirs, 50), "box2d-median-µs")
	b.ReportMetric(percentile(theirs, 99), "box2d-p99-µs")
	b.ReportMetric(percentile(theirs, 50)/percentile(ours, 50), "times-faster")
}
