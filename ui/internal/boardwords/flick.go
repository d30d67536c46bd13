package boardwords

import (
	"fmt"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
)

// Stats gives a flick piece's figures.
func Stats(role flick.Role) string {
	s := flick.StatsOf(role)
	return words.Say("Power %d · Weight %v · Stability %v", s.Power, s.Weight, s.Stability)
}

// Preview says what a shot's first contact does.
func Preview(g *flick.Game, p flick.Preview) string {
	if p.Target.Piece == flick.NoPiece {
		return words.Say("Meets the rim first")
	}
	side, role := describe.Side(p.Target.Piece.Side()), name(g.Piece(p.Target.Piece).Role)
	switch {
	case p.Duel:
		return words.Say("Duels %s's %s, with %d against %d", side, role, p.Striker.Score, p.Target.Score)
	case p.Target.Damage > 0 && p.Target.Topples:
		return words.Say("Fells %s's %s", side, role)
	case p.Target.Damage > 0:
		return words.Say("Takes %d from %s's %s", p.Target.Damage, side, role)
	case p.Target.Topples:
		return words.Say("Topples %s's %s", side, role)
	}
	return words.Say("Only pushes %s's %s", side, role)
}

// Shot says what a shot did.
func Shot(shot flick.Shot) string {
	var fallen, parts []string
	for _, p := range shot.Removed {
		fallen = append(fallen, fmt.Sprint(name(p.Role), " ", p.ID))
	}
	if len(fallen) > 0 {
		parts = append(parts, words.Say("Fallen: %s.", strings.Join(fallen, ", ")))
	}
	if duel, fought := Duel(shot); fought {
		return strings.Join(append(parts, duel), " ")
	}
	for side := range engine.Nobody {
		if shot.Damage[side] > 0 {
			parts = append(parts, words.Say("%s's king loses %d.", describe.Side(side), shot.Damage[side]))
		}
	}
	return strings.Join(parts, " ")
}

// Duel gives the scores, if the shot brought a duel about.
func Duel(shot flick.Shot) (text string, fought bool) {
	hits := shot.Film().Hits
	i := slices.IndexFunc(hits, func(h flick.Hit) bool { return h.Duel })
	if i < 0 {
		return "", false
	}
	var scores [2]int
	for _, blow := range hits[i].Blows {
		scores[blow.Piece.Side()] = blow.Score
	}
	return words.Say("The kings duel: White %d, Black %d.", scores[engine.White], scores[engine.Black]), true
}
