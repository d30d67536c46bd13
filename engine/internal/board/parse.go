package board

import (
	"slices"
	"strings"

	"rookery/engine/message"
)

// A moveSpec is what a written move says, before it is matched with the legal moves.
type moveSpec struct {
	role      Role // NoRole when only squares are given
	origins   Bitboard
	to        Square
	promotion Role
	drop      bool
}

// tidyMove turns the rarer spellings into the plain ones.
var tidyMove = strings.NewReplacer(
	"e.p.", "", "e.p", "", "ep", "", "\u00a0", "", "\ufeff", "", "\u200b",
	"", "\ufe0e", "", "\ufe0f", "", "×", "", "†", "", "‡", "",
	"‐", "", "‑", "", "‒", "", "–", "", "—", "", "−", "", "О", "O",
	"♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "",
	"♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "N", "♟", "",
)

// appendBare leaves out what decorates a written move without choosing it.
func appendBare(b []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c >= 0x80 || c == 'p' {
			text = tidyMove.Replace(text)
			break
		}
	}
	for i := range len(text) {
		switch c := text[i]; c {
		case ' ', '\t', '+', '#', '!', '?', 'x', 'X', ':', '=', '(', ')', '/', '-':
		default:
			b = append(b, c)
		}
	}
	return b
}

func isCastling(bare []byte) bool {
	return (len(bare) == 2 || len(bare) == 3) &&
		!slices.ContainsFunc(bare, func(c byte) bool { return c != 'O' && c != 'o' && c != '0' })
}

// LooksLikeMove reports whether text could be a move in some position.
func LooksLikeMove(text string) bool {
	bare := appendBare(nil, text)
	_, ok := parseSpec(bare)
	return ok || isCastling(bare) || isShortCapture(bare)
}

// ParseMove finds the legal move that UCI, SAN or long algebraic text means. An error names the broken rule.
func (p *Position) ParseMove(text string, legal []Move) (Move, error) {
	bare := appendBare(make([]byte, 0, 16), text)
	if isCastling(bare) {
		return p.findCastle(text, len(bare) == 2, legal)
	}
	w, ok := parseSpec(bare)
	if !ok && isShortCapture(bare) {
		return p.findShortCapture(text, bare, legal)
	}
	if !ok {
		return 0, message.Errorf("%.40q is not a move: write one like e2e4, Nf3 or O-O", text)
	}
	if kingside, ok := p.meansCastling(w); ok {
		return p.findCastle(text, kingside, legal)
	}
	return p.matchSpec(text, w, legal)
}

// matchSpec finds the one legal move that a spec admits.
func (p *Position) matchSpec(text string, w moveSpec, legal []Move) (Move, error) {
	found := make([]Move, 0, 8)
	for _, m := range legal {
		if m.To() == w.to && w.admits(m) {
			found = append(found, m)
		}
	}
	switch {
	case len(found) == 0:
		return 0, message.Errorf("%.40s is illegal: %s", text, p.whyIllegal(w))
	case len(found) == 1:
		return found[0], nil
	case found[0].From() == found[1].From():
		return 0, message.Errorf("%.40s is incomplete: say what the pawn becomes, as in %s",
			text, found[len(found)-4].UCI(p.variant))
	}
	return 0, message.Errorf("%.40s is ambiguous: the %v on %v and %v can both go there",
		text, rolePlurals[found[0].Role()], found[0].From(), found[1].From())
}

// IsShortCapture reports whether text is a pawn's capture that names only the two files, as ed, cxd and ba=Q do.
func IsShortCapture(text string) bool { return isShortCapture(appendBare(nil, text)) }

// isShortCapture takes a promotion only in capitals, or words such as "der" and "fen" would be moves.
func isShortCapture(bare []byte) bool {
	if len(bare) == 3 && bare[2] < 'a' && RoleOf(bare[2]) != NoRole {
		bare = bare[:2]
	}
	return len(bare) == 2 && isFile(bare[0]) && isFile(bare[1]) && (bare[0]+1 == bare[1] || bare[0]-1 == bare[1])
}

func (p *Position) findShortCapture(text string, bare []byte, legal []Move) (Move, error) {
	w := moveSpec{role: Pawn, origins: fileA << (bare[0] - 'a')}
	var captors Bitboard
	for _, m := range legal {
		if w.admits(m) && m.To().File() == int(bare[1]-'a') {
			captors, w.to = captors|m.From().Bit(), m.To()
		}
	}
	switch {
	case captors == 0:
		return 0, message.Errorf("%.40s is illegal: no pawn on the %c-file can capture on the %c-file",
			text, bare[0], bare[1])
	case captors.Count() > 1:
		return 0, message.Errorf("%.40s is ambiguous: the pawns on %v and %v can both capture there",
			text, captors.First(), captors.Rest().First())
	case len(bare) == 3:
		w.promotion = RoleOf(bare[2])
	}
	return p.matchSpec(text, w, legal)
}

func (w moveSpec) admits(m Move) bool {
	return !m.IsCastle() && m.IsDrop() == w.drop && w.origins.Has(m.From()) && (w.role == NoRole || w.role == m.Role()) &&
		(w.promotion == NoRole || w.promotion == m.Promotion())
}

func small(letter byte) byte {
	if 'A' <= letter && letter <= 'Z' {
		return letter | 0x20
	}
	return letter
}

func parseSpec(text []byte) (moveSpec, bool) {
	w := moveSpec{origins: ^Bitboard(0)}
	if n := len(text); n > 2 && !isRank(text[n-1]) && RoleOf(text[n-1]) != NoRole {
		w.promotion, text = RoleOf(text[n-1]), text[:n-1]
	}
	n := len(text)
	if n < 2 || !isFile(small(text[n-2])) || !isRank(text[n-1]) {
		return w, false
	}
	head := text[:n-2]
	w.to = SquareAt(int(small(text[n-2])-'a'), int(text[n-1]-'1'))
	if w.drop = len(head) > 0 && head[len(head)-1] == '@'; w.drop {
		w.role = Pawn
		if len(head) > 1 {
			w.role = RoleOf(head[0])
		}
		return w, len(head) <= 2 && w.role != NoRole && w.promotion == NoRole
	}
	// A small b is the b-file. So is a capital B in a pair of squares written all in capitals.
	shouted := len(head) == 2 && isFile(small(head[0])) && isRank(head[1]) && !isFile(text[n-2])
	if len(head) > 0 && head[0] != 'b' && !shouted && RoleOf(head[0]) != NoRole {
		w.role, head = RoleOf(head[0]), head[1:]
	}
	if w.role == NoRole && len(head) < 2 {
		w.role = Pawn
		if len(head) == 0 {
			w.origins = fileA << w.to.File()
		}
	}
	if len(head) > 0 && isFile(small(head[0])) {
		w.origins, head = w.origins&(fileA<<(small(head[0])-'a')), head[1:]
	}
	if len(head) > 0 && isRank(head[0]) {
		w.origins, head = w.origins&(rank1<<(8*(head[0]-'1'))), head[1:]
	}
	return w, len(head) == 0
}

// meansCastling recognises the king moving onto its castling rook, or by two squares or more to where it castles.
func (p *Position) meansCastling(w moveSpec) (kingside, ok bool) {
	king, home := p.King(p.turn), homeRank(p.turn)
	if king == NoSquare || w.origins != king.Bit() || w.role != NoRole && w.role != King || w.promotion != NoRole ||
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
	return 0, message.Errorf("%.40s is illegal: %s", text, p.whyNoCastling(kingside))
}
