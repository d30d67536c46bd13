package flickboard

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"rookery/engine/flick"
)

// rack packs 31 pieces closely in front of a queen, with the kings at the back.
func rack() string {
	words := []string{"w0Q@4,0.5"}
	places := [][2]float64{}
	for row, count := range []int{1, 2, 3, 4, 5, 6, 5, 4, 1} {
		for i := range count {
			places = append(places, [2]float64{4 + 0.563*(float64(i)-float64(count-1)/2), 1.5 + 0.488*float64(row)})
		}
	}
	places[29], places[30] = [2]float64{4.95, 5.05}, [2]float64{4, 5.5}
	for i, at := range places {
		role := "P"
		if i >= 29 {
			role = "K"
		}
		words = append(words, fmt.Sprintf("%c%d%s@%.3f,%.3f", "bw"[i%2], (i+1)/2, role, at[0], at[1]))
	}
	return strings.Join(words, " ")
}

const frameTime = time.Second / 60

// breakShot finds a shot after which, in some frame, all 32 pieces move.
func breakShot(b *testing.B, g *flick.Game) flick.Shot {
	b.Helper()
	for angle := flick.Angle(15_000); angle < 18_000; angle++ {
		shot := flick.Shot{Aim: flick.Aim{Angle: angle}, Before: g}
		film := shot.Film()
		for at := time.Duration(0); at < film.Length(); at += frameTime {
			from, to := film.Places(at), film.Places(at+frameTime)
			if !slices.ContainsFunc(slices.Collect(g.Pieces()), func(p flick.Piece) bool { return from[p.ID] == to[p.ID] }) {
				return shot
			}
		}
	}
	b.Fatal("no shot moves every piece at once")
	return flick.Shot{}
}

// BenchmarkFrame times all that the board does in each frame of that shot, up to handing Fyne the objects to paint.
// Each showing makes its film and its toppling bitmaps afresh. The baseline is the same board at rest.
func BenchmarkFrame(b *testing.B) {
	r, still := newRig(b, rack()), newRig(b, rack())
	shot := breakShot(b, r.state.Game)
	var moving, resting []time.Duration
	for b.Loop() {
		start := time.Now()
		if !r.Playing() {
			clear(r.view.sprites)
			r.Play(Scene{Event: shot})
		}
		r.seek(r.at + frameTime)
		between := time.Now()
		still.Refresh()
		moving, resting = append(moving, between.Sub(start)), append(resting, time.Since(between))
	}
	slices.Sort(moving)
	slices.Sort(resting)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(moving[len(moving)/2].Seconds()*1e6, "median-µs")
	b.ReportMetric(moving[len(moving)*99/100].Seconds()*1e6, "p99-µs")
	b.ReportMetric(moving[len(moving)-1].Seconds()*1e6, "worst-µs")
	b.ReportMetric(resting[len(resting)/2].Seconds()*1e6, "at-rest-µs")
}
