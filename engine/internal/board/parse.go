package board

import (
	"fmt"
	"strings"
)

// A wish is what a written move says, before it is matched with the legal moves.
type wish struct {
	role      Role // NoRole when only squares are given
	origins   Bitboard
	to        Square
	promotion Role
}

// tidyMove removes what decorates a written move without choosing it.
var tidyMove = strings.NewReplacer(
	"e.p.", "", " ", "", "\u00a0", "", "\t", "", "\ufeff", "", "\ufe0e", "", "\ufe0f", "",
	"+", "", "#", "", "!", "", "?", "", "x", "", "X", "", "×", "", ":", "", "=", "", "(", "", ")", "",
	"-", "", "‐", "", "‑", "", "–", "", "—", "", "−", "",
	"♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "",
	"♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "N", "♟", "",
)

// ParseMove finds the legal move that UCI, SAN or long algebraic text means. An error names the broken rule.
func (p *Position) ParseMove(text string, legal []Move) (Move, error) {
	tidy := text
	// Records hold only UCI, which has nothing to tidy.
	if strings.Trim(text, "abcdefgh12345678") != "" {
		tidy = tidyMove.Replace(text)
	}
	if n := len(tidy); (n == 2 || n == 3) && strings.Trim(tidy, "Oo0") == "" {
		return p.findCastle(text, n == 2, legal)
	}
	w, ok := parseWish(tidy)
	if !ok {
		return 0, fmt.Errorf("%.40q is not a move: write one like e2e4, Nf3 or O-O", text)
	}
	if kingside, ok := p.meansCastling(w); ok {
		return p.findCastle(text, kingside, legal)
	}
	var found []Move
	for _, m := range legal {
		if !m.IsCastle() && m.To() == w.to && w.origins.Has(m.From()) && (w.role == NoRole || w.role == m.Role()) &&
			(w.promotion == NoRole || w.promotion == m.Promotion()) {
			found = append(found, m)
		}
	}
	switch {
	case len(found) == 0:
		return 0, fmt.Errorf("%s is illegal: %s", text, p.whyIllegal(w))
	case len(found) == 1:
		return found[0], nil
	case found[0].From() == found[1].From():
		return 0, fmt.Errorf("%s is incomplete: say what the pawn becomes, as in %s", text, found[0].UCI(false))
	}
	return 0, fmt.Errorf("%s is ambiguous: the %vs on %v and %v can both go there",
		text, found[0].Role(), found[0].From(), found[1].From())
}

func parseWish(text string) (wish, bool) {
	w := wish{origins: ^Bitboard(0)}
	if n := len(text); n > 2 && RoleOf(text[n-1]) != NoRole {
		w.promotion, text = RoleOf(text[n-1]), text[:n-1]
	}
	if len(text) < 2 {
		return w, false
	}
	head, tail := text[:len(text)-2], text[len(text)-2:]
	var ok bool
	if w.to, ok = ParseSquare(strings.ToLower(tail)); !ok {
		return w, false
	}
	// A small b is the b-file. So is a capital B in a pair of squares written all in capitals.
	_, isSquare := ParseSquare(strings.ToLower(head))
	shouted := isSquare && !isFile(tail[0])
	if head != "" && head[0] != 'b' && !shouted && RoleOf(head[0]) != NoRole {
		w.role, head = RoleOf(head[0]), head[1:]
	}
	head = strings.ToLower(head)
	if w.role == NoRole && len(head) < 2 {
		w.role = Pawn
		if head == "" {
			w.origins = fileA << w.to.File()
		}
	}
	if head != "" && isFile(head[0]) {
		w.origins, head = w.origins&(fileA<<(head[0]-'a')), head[1:]
	}
	if head != "" && isRank(head[0]) {
		w.origins, head = w.origins&(rank1<<(8*(head[0]-'1'))), head[1:]
	}
	return w, head == ""
}

// meansCastling recognises the king moving onto its castling rook, or by two squares or more to where it castles.
func (p *Position) meansCastling(w wish) (kingside, ok bool) {
	king, home := p.King(p.turn), homeRank(p.turn)
	if w.origins != king.Bit() || w.role != NoRole && w.role != King || w.promotion != NoRole ||
		!home.Has(king) || !home.Has(w.to) {
		return false, false
	}
	kingside = w.to > king
	target, _ := CastleTargets(king, w.to)
	return kingside, p.castling.Has(w.to) || w.to == target && king.Distance(w.to) > 1
}

func (p *Position) findCastle(text string, kingside bool, legal []Move) (Move, error) {
	for _, m := range legal {
		if m.IsCastle() && m.To() > m.From() == kingside {
			return m, nil
		}
	}
	return 0, fmt.Errorf("%s is illegal: %s", text, p.whyNoCastling(kingside))
}
