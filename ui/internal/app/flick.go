package app

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/lockstep"
)

// A Draft is a formation that a person is arranging.
type Draft struct {
	flick.Formation
	shuffles int
	limit    time.Duration // 0 if there is none
	since    time.Time
}

// Draft gives the formation that a person here has to arrange now, or nil. It is the one in hand if that is still wanted.
func (t *Table) Draft(v lockstep.View, inHand *Draft) *Draft {
	side := t.Speaker(v)
	if side == engine.Nobody || !v.Started() || v.Result.Over() {
		return nil
	}
	lane := v.Lanes[0]
	game, isFlick := lane.Ply.Step.Next.(*flick.Game)
	switch {
	case !isFlick || game.SetupTime() == 0 || !lane.CanAct[side]:
		return nil
	case inHand != nil && inHand.Side() == side:
		return inHand
	}
	d := &Draft{Formation: flick.Formations(side)[0], since: time.Now()}
	if !t.Local() || v.Terms.Conditions.Time.Timed() {
		d.limit = game.SetupTime()
	}
	return d
}

// Restart begins the countdown again, for a player who has not yet seen the board.
func (d *Draft) Restart() { d.since = time.Now() }

// Limited reports that there is a countdown.
func (d *Draft) Limited() bool { return d.limit > 0 }

// Left is what remains of the countdown.
func (d *Draft) Left() time.Duration { return max(0, d.limit-time.Since(d.since)) }

// Expired reports that the formation must stand as it is.
func (d *Draft) Expired() bool { return d.Limited() && d.Left() == 0 }

// Shuffle steps to the next ready-made formation.
func (d *Draft) Shuffle() {
	all := flick.Formations(d.Side())
	d.shuffles++
	d.Formation = all[d.shuffles%len(all)]
}

// Shift moves one piece, if the rules allow.
func (d *Draft) Shift(from, to flick.Square) (err error) {
	d.Formation, err = d.Move(from, to)
	return err
}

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
