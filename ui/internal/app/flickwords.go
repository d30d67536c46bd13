package app

import (
	"fmt"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/flick"
)

// StatsWords gives a flick piece's figures.
func StatsWords(role flick.Role) string {
	s := flick.StatsOf(role)
	return fmt.Sprintf("Power %d · Weight %v · Stability %v", s.Power, s.Weight, s.Stability)
}

// PreviewWords says what a shot's first contact does.
func PreviewWords(g *flick.Game, p flick.Preview) string {
	if p.Target.Piece == flick.NoPiece {
		return "Meets the rim first"
	}
	target := fmt.Sprintf("%s's %v", p.Target.Piece.Side().Title(), g.Piece(p.Target.Piece).Role)
	switch {
	case p.Duel:
		return fmt.Sprintf("Duels %s, with %d against %d", target, p.Striker.Score, p.Target.Score)
	case p.Target.Damage > 0 && p.Target.Topples:
		return "Fells " + target
	case p.Target.Damage > 0:
		return fmt.Sprintf("Takes %d from %s", p.Target.Damage, target)
	case p.Target.Topples:
		return "Topples " + target
	}
	return "Only pushes " + target
}

// ShotWords says what a shot did.
func ShotWords(shot flick.Shot) string {
	var fallen, parts []string
	for _, p := range shot.Removed {
		fallen = append(fallen, fmt.Sprint(p.Role, " ", p.ID))
	}
	if len(fallen) > 0 {
		parts = append(parts, "Fallen: "+strings.Join(fallen, ", ")+".")
	}
	if duel, fought := DuelWords(shot); fought {
		return strings.Join(append(parts, duel), " ")
	}
	for side := range engine.Nobody {
		if shot.Damage[side] > 0 {
			parts = append(parts, fmt.Sprintf("%s's king loses %d.", side.Title(), shot.Damage[side]))
		}
	}
	return strings.Join(parts, " ")
}

// DuelWords gives the scores, if the shot brought a duel about.
func DuelWords(shot flick.Shot) (words string, fought bool) {
	hits := shot.Film().Hits
	i := slices.IndexFunc(hits, func(h flick.Hit) bool { return h.Duel })
	if i < 0 {
		return "", false
	}
	var scores [2]int
	for _, blow := range hits[i].Blows {
		scores[blow.Piece.Side()] = blow.Score
	}
	return fmt.Sprintf("The kings duel: White %d, Black %d.", scores[engine.White], scores[engine.Black]), true
}
