package ladders

import (
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

// parseFloor reads a floor's name. The plus sign may be left out.
func parseFloor(name string) (Floor, bool) {
	s := scanner(tidy(name))
	f := s.floor()
	return f, f != Floors && s == ""
}

// FloorIn finds the floor that a typed action names first, which in Classic is its board.
func FloorIn(typed string) (Floor, bool) {
	w, _ := parseSpec(typed)
	for _, place := range []spot{w.from, w.to} {
		if place.floor != Floors {
			return place.floor, true
		}
	}
	return Floors, false
}

// A spot is a typed square. Its floor is Floors, and its place chess.NoSquare, where they were left out.
type spot struct {
	floor Floor
	flat  chess.Square
}

var anywhere = spot{Floors, chess.NoSquare}

func spotOf(s Square) spot { return spot{s.Floor(), s.Flat()} }

func (s spot) admits(at Square) bool {
	return (s.floor == Floors || s.floor == at.Floor()) &&
		(s.flat == chess.NoSquare || at != NoSquare && s.flat == at.Flat())
}

// An actionSpec is what a typed action says, before it is matched with the legal ones. Castling is a Move unless it is
// written O-O.
type actionSpec struct {
	kind           Kind
	mover, role    chess.Role
	from, to, exit spot
}

var tidier = strings.NewReplacer(
	"−", "-", "–", "-", "—", "-", "‐", "-", "‑", "-", "＋", "+", "：", ":", "×", "x", "→", ":", "∗", "*",
	"\ufeff", "", "\u200b", "", "\u00a0", "", " ", "", "\t", "", "\r", "", "\n", "",
)

func tidy(typed string) string { return strings.TrimRight(tidier.Replace(typed), "+#!?") }

// A scanner is the text that is left to read.
type scanner string

// skip passes over the first of the words that comes next, in any case.
func (s *scanner) skip(words ...string) bool {
	for _, word := range words {
		if len(*s) >= len(word) && strings.EqualFold(string((*s)[:len(word)]), word) {
			*s = (*s)[len(word):]
			return true
		}
	}
	return false
}

func (s *scanner) floor() Floor {
	for f, names := range [Floors][]string{{"-2"}, {"-1"}, {"0", "+0", "-0"}, {"+1", "1"}, {"+2", "2"}} {
		if s.skip(names...) {
			return Floor(f)
		}
	}
	return Floors
}

func (s *scanner) flat() chess.Square {
	flat, ok := board.ParseSquare(strings.ToLower(string((*s)[:min(2, len(*s))])))
	if ok {
		*s = (*s)[2:]
	}
	return flat
}

// role reads a piece's letter, unless that begins a square.
func (s *scanner) role() chess.Role {
	if ahead := *s; *s == "" || ahead.flat() != chess.NoSquare || board.RoleOf((*s)[0]) == chess.NoRole {
		return chess.NoRole
	}
	role := board.RoleOf((*s)[0])
	*s = (*s)[1:]
	return role
}

// spot reads a square, after a sign that parts it from the last one.
func (s *scanner) spot() spot {
	start := *s
	for _, separators := range [][]string{{":", "x", "->", ">"}, {"-"}} {
		*s = start
		s.skip(separators...)
		if found := (spot{s.floor(), s.flat()}); found.flat != chess.NoSquare {
			return found
		}
	}
	*s = start
	return anywhere
}

func parseSpec(typed string) (w actionSpec, ok bool) {
	w = actionSpec{from: anywhere, to: anywhere, exit: anywhere}
	s := scanner(tidy(typed))
	switch {
	case s.skip("flagpawns"):
		w.kind = SummonFlagPawns
	case s.skip("pawns"):
		s.skip("@")
		w.kind, w.to.floor = SummonPawns, s.floor()
	case s.skip("airstrike", "air"):
		s.skip("@")
		w.kind, w.to.floor = CallAirstrike, s.floor()
	case s.skip("tanks", "tank"):
		s.skip("@")
		w.kind, w.from = CallTanks, s.spot()
	case len(s) > 1 && s[1] == '@':
		w.kind, w.role = Summon, s.role()
		s.skip("@")
		w.to = s.spot()
		return w, s == "" && w.to != anywhere && w.role != chess.NoRole
	default:
		return w, w.readMove(s)
	}
	return w, s == ""
}

func (w *actionSpec) readMove(s scanner) bool {
	// A bare 0-0 begins like floor 0.
	if !strings.HasPrefix(string(s), "0-0") {
		w.from.floor = s.floor()
	}
	if long := s.skip("O-O-O", "0-0-0"); long || s.skip("O-O", "0-0") {
		w.kind, w.exit = Castle, s.spot()
		w.to.flat = 6
		if long {
			w.to.flat = 2
		}
		return s == ""
	}
	w.mover = s.role()
	w.from.flat = s.flat()
	if s.skip("*") {
		w.kind = Shoot
	}
	if w.to = s.spot(); w.to == anywhere && w.kind == Move {
		// As in SAN, one square alone is the destination.
		w.to.flat, w.from.flat, w.mover = w.from.flat, chess.NoSquare, max(w.mover, chess.Pawn)
	}
	if w.kind == Move {
		w.exit = s.spot()
		s.skip("=")
		w.role = s.role()
	}
	return s == "" && w.to.flat != chess.NoSquare
}

func (p *position) matches(w actionSpec, a Play) bool {
	to := w.to
	switch {
	case w.kind == Castle:
		to.flat |= a.To.Flat() & 56
	case w.kind == Move && a.Kind == Castle:
		// The king may also be sent onto his rook.
		if rook, _ := a.Rook(); w.from.flat != chess.NoSquare && to.admits(rook) {
			to = anywhere
		}
		w.kind = Castle
	case a.Kind == SummonPawns:
		a.To = p.kings[p.turn]
	}
	return a.Kind == w.kind && w.from.admits(a.From) && to.admits(a.To) && w.exit.admits(a.Exit) &&
		(w.role == chess.NoRole || w.role == a.Role) && (w.mover == chess.NoRole || w.mover == p.unit(a.From).Role)
}

// Parse gives the canonical action for a typed one. Whatever does not tell it from another legal action may be left out.
func (g *Game) Parse(typed string) (engine.Action, error) {
	w, ok := parseSpec(typed)
	switch {
	case !ok:
		return "", message.Errorf("%.40q is not an action: write one like 0e2:0e4, 0d4*0d7, R@0a1 or air@+1", typed)
	case g.outcome.Over() && g.Mode() == Classic:
		return "", message.Errorf("%.40q cannot be played: board %v is finished", typed, g.position.site.ground)
	case g.outcome.Over():
		return "", message.Errorf("%.40q cannot be played: the game is over", typed)
	case g.position.undecided:
		return "", message.Errorf("%.40q has to wait until the mystery laser is drawn", typed)
	}
	var found []string
	for _, a := range g.plays {
		if g.position.matches(w, a) {
			found = append(found, string(a.Action()))
		}
	}
	typed = tidy(typed)
	switch len(found) {
	case 0:
		p := g.position
		p.enPassant = g.passed
		return "", message.Errorf("%.40s is illegal: %s", typed, p.whyNot(w))
	case 1:
		return engine.Action(found[0]), nil
	}
	last := len(found) - 1
	return "", message.Errorf("%.40s is incomplete: it could be %s or %s",
		typed, strings.Join(found[:min(last, 7)], ", "), found[last])
}
