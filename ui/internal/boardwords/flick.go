package boardwords

import (
	"fmt"
	"slices"
	"strings"

	"rookery/engine/chess"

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

// mostPictured is how many fallen pieces a list of moves has room for.
const mostPictured = 3

// fallenOf lists a side's pieces that a shot removed, but for its king.
func fallenOf(shot flick.Shot, side engine.Side) []flick.Piece {
	return slices.DeleteFunc(slices.Clone(shot.Removed), func(p flick.Piece) bool {
		return p.ID.Side() != side || p.Role == chess.King
	})
}

func writtenFlick(step engine.Step) Signs {
	switch e := step.Events[0].(type) {
	case flick.KingMove:
		return Signs{chessman(chess.King), plain(flick.SquareUnder(e.To).String())}
	case flick.Shot:
		striker, enemy := e.Before.Piece(e.Striker), e.Striker.Side().Other()
		line := Signs{chessman(striker.Role), plain(flick.SquareUnder(striker.At).String())}
		if fallen := fallenOf(e, enemy); len(fallen) > mostPictured {
			line = append(line, plain(fmt.Sprint(" ×", len(fallen))))
		} else if len(fallen) > 0 {
			line = append(line, plain(" ×"))
			for _, p := range fallen {
				line = append(line, chessman(p.Role))
			}
		}
		if _, damage, hurt := strings.Cut(step.Label, " −"); hurt {
			line = append(line, plain(" −"+damage))
		}
		return line
	}
	if step.Label == flick.OwnSetup {
		return Signs{plain(words.Say("Own setup"))}
	}
	return Signs{plain(words.Lookup(step.Label))}
}

func toldFlick(step engine.Step) string {
	switch e := step.Events[0].(type) {
	case flick.KingMove:
		return words.Say("%s's king moves to %v.", describe.Side(e.King.Side()), flick.SquareUnder(e.To))
	case flick.Shot:
		return toldShot(e)
	}
	return ""
}

func toldShot(shot flick.Shot) string {
	side := shot.Striker.Side()
	owner, role := describe.Side(side), name(shot.Before.Piece(shot.Striker).Role)
	if duel, fought := Duel(shot); fought {
		return duel
	}
	var parts []string
	switch felled := len(fallenOf(shot, side.Other())); {
	case felled > 0:
		parts = append(parts,
			words.Count(felled, "%[2]s's %[3]s fells %[1]d piece.", "%[2]s's %[3]s fells %[1]d pieces.", owner, role))
	case shot.Damage[side.Other()] > 0:
		parts = append(parts, words.Say("%s's %s hits.", owner, role))
	default:
		parts = append(parts, words.Say("%s's %s fells no enemy.", owner, role))
	}
	if own := len(fallenOf(shot, side)); own > 0 {
		parts = append(parts, words.Count(own, "%[2]s loses %[1]d more of its own.", "%[2]s loses %[1]d more of its own.", owner))
	}
	var soaked [2]flick.Life
	for _, hit := range shot.Film().Hits {
		for _, blow := range hit.Blows {
			if blow.Soaked > 0 {
				soaked[blow.Piece.Side()] = blow.Soaked
			}
		}
	}
	for victim := range engine.Nobody {
		if lost := shot.Damage[victim]; soaked[victim] > 0 {
			parts = append(parts,
				words.Say("%s's king loses %d, and his guards soak up %d.", describe.Side(victim), lost, soaked[victim]))
		} else if lost > 0 {
			parts = append(parts, words.Say("%s's king loses %d.", describe.Side(victim), lost))
		}
	}
	return Sentences(parts...)
}

// Lane says what the hardest lane to a king would do.
func Lane(g *flick.Game, threat flick.Threat) string {
	owner, role := describe.Side(threat.Aim.Striker.Side()), name(g.Piece(threat.Aim.Striker).Role)
	switch {
	case threat.Duel:
		return words.Say("%s's king can duel, with %d against %d.", owner, threat.Preview.Striker.Score, threat.Target.Score)
	case threat.Target.Topples:
		return words.Say("%s's %s can fell the king.", owner, role)
	case threat.Target.Damage > 0:
		return words.Say("%s's %s can take %d.", owner, role, threat.Target.Damage)
	}
	return words.Say("%s's %s can only graze the king.", owner, role)
}
