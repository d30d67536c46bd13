// Package rating ranks players by Glicko-2. A table is a pure function of a set of results:
// it knows no record, file or clock.
package rating

import (
	"math"
	"time"
)

const (
	tau             = 0.75
	provisionalFrom = 110
	// scale converts to the units in which Glickman's paper calculates.
	scale = 173.7178
	// periodsPerDay is lichess's figure. At the initial volatility, an idle year takes a deviation from 60 to about 150.
	periodsPerDay = 0.21436
)

// A Rating is a player's strength, how unsure that is, and how erratic the player has been.
type Rating struct{ Value, Deviation, volatility float64 }

// Initial is a newcomer's rating.
func Initial() Rating { return Rating{1500, 500, 0.09} }

// Provisional reports that too little is known of the player.
func (r Rating) Provisional() bool { return r.Deviation >= provisionalFrom }

// A ratedGame is one game of a rating period, with a score of 0, ½ or 1.
type ratedGame struct {
	opponent Rating
	score    float64
}

// after is the rating at the end of a period, by the steps of "Example of the Glicko-2 system" (Glickman).
func (r Rating) after(tau float64, period ...ratedGame) Rating {
	var information, surprise float64
	for _, e := range period {
		phi := e.opponent.Deviation / scale
		weight := 1 / math.Sqrt(1+3*phi*phi/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Value-e.opponent.Value)/scale))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (e.score - expected)
	}
	// Past a gap of some 6,000 points the expected score rounds to 1, and the variance would be infinite.
	const leastInformation = 1e-9
	phi, variance := r.Deviation/scale, 1/max(information, leastInformation)
	sigma := nextVolatility(r.volatility, tau, phi*phi+variance, variance*surprise)
	phi = 1 / math.Sqrt(1/(phi*phi+sigma*sigma)+information)
	return Rating{r.Value + scale*phi*phi*surprise, scale * phi, sigma}
}

// idle is the rating after a time without a match. Only whole days count.
func (r Rating) idle(pause time.Duration) Rating {
	days := pause / (24 * time.Hour)
	if days == 0 {
		return r
	}
	drift := scale * r.volatility
	// The conversions round each product, so that no processor fuses it with the sum.
	r.Deviation = math.Sqrt(float64(r.Deviation*r.Deviation) + float64(float64(days)*periodsPerDay*drift*drift))
	return r.settled()
}

// nextVolatility finds the root of the paper's f by the Illinois method.
func nextVolatility(sigma, tau, spread, improvement float64) float64 {
	const tolerance, maxSteps = 1e-10, 200
	start, excess := math.Log(sigma*sigma), improvement*improvement-spread
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(excess-e)/(2*(spread+e)*(spread+e)) - (x-start)/(tau*tau)
	}
	a, b := start, start-tau
	if excess > 0 {
		b = math.Log(excess)
	}
	for excess <= 0 && f(b) < 0 {
		b -= tau
	}
	fa, fb := f(a), f(b)
	for step := 0; step < maxSteps && math.Abs(b-a) > tolerance && fb != 0; step++ {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(b / 2)
}

// settled bounds a rating, and rounds away the last bits, in which processors' arithmetic differs.
func (r Rating) settled() Rating {
	const maxVolatility = 0.5
	round := func(x, steps float64) float64 { return math.Round(x*steps) / steps }
	return Rating{
		round(r.Value, 1e4), round(min(r.Deviation, Initial().Deviation), 1e4), round(min(r.volatility, maxVolatility), 1e7),
	}
}
