package board

import (
	"regexp"
	"slices"
	"strings"
)

// These functions mend a FEN where a person brings it in. ParseFEN does not call them, because it reads stored games too.

// epdFields is how many of a FEN's fields an EPD line has before its operations.
const epdFields = 4

var (
	opcode = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*$`)
	// Without brackets, pockets are told from a castling right by standing after the fourth field.
	lastPockets = regexp.MustCompile(`^(\S+)((?: \S+)+?) ?\[([A-Za-z-]*)\]$|^(\S+)((?: \S+){3,}) ([PNBRQpnbrq]+|-)$`)
)

// PlainFEN gives the FEN of an EPD line, and moves pockets that stand last to their usual place. Other text stays as it is.
func PlainFEN(text string) string {
	if strings.Count(text, "/") < 7 {
		return text
	}
	if fields, isEPD := fieldsOfEPD(text); isEPD {
		text = strings.Join(fields, " ")
	}
	parts := lastPockets.FindStringSubmatch(strings.Join(FENFields(text), " "))
	if parts == nil || strings.HasSuffix(parts[1]+parts[4], "]") {
		return text
	}
	pieces, rest, pockets := parts[1]+parts[4], parts[2]+parts[5], strings.Trim(parts[3]+parts[6], "-")
	if pockets == "" {
		return pieces + rest
	}
	return pieces + "[" + pockets + "]" + rest
}

// fieldsOfEPD keeps of the operations only those that give the counters.
func fieldsOfEPD(text string) (_ []string, isEPD bool) {
	head, tail, closed := strings.Cut(text, ";")
	fields := FENFields(head)
	if len(fields) < epdFields {
		return nil, false
	}
	end := len(fields)
	if i := slices.IndexFunc(fields[epdFields:], opcode.MatchString); i >= 0 {
		end = epdFields + i
	}
	// A lone operation often lacks its semicolon.
	if !closed && (end == len(fields) || !slices.Contains([]string{"bm", "am", "id"}, fields[end])) {
		return nil, false
	}
	counters := map[string]string{"hmvc": "0", "fmvn": "1"}
	for operation := range strings.SplitSeq(strings.Join(fields[end:], " ")+";"+tail, ";") {
		if words := strings.Fields(operation); len(words) == 2 && counters[words[0]] != "" {
			counters[words[0]] = words[1]
		}
	}
	fields = fields[:end]
	// A count of checks may follow the fourth field.
	if end == epdFields || end == epdFields+1 && strings.Contains(fields[epdFields], "+") {
		fields = append(fields, counters["hmvc"], counters["fmvn"])
	}
	return fields, true
}

// WithoutLeftoverRights drops each of KQkq whose king or rook is off its usual square, as board editors leave them there.
// It changes nothing in Chess960, or in a FEN that cannot be read. A right that is named by its file is meant, and stays.
func WithoutLeftoverRights(v Variant, fen string) string {
	p, err := ParseFEN(v, fen)
	if err != nil || v == Chess960 || p.CastlesAsUsual() {
		return fen
	}
	fields := FENFields(fen)
	// Pockets or a count of checks may stand before the rights.
	at := 2
	if strings.HasPrefix(fields[1], "[") || strings.Contains(fields[1]+fields[2], "+") {
		at++
	}
	fields[at] = strings.Map(func(right rune) rune {
		side := sideOfLetter(right)
		alone := p
		alone.castling = p.outerRook(side, right == 'K' || right == 'k')
		if strings.ContainsRune("KQkq", right) && (alone.castling == 0 || !alone.CastlesAsUsual()) {
			return -1
		}
		return right
	}, fields[at])
	if fields[at] == "" {
		fields[at] = "-"
	}
	return strings.Join(fields, " ")
}
