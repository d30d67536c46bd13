package ladders

import (
	"strconv"

	"rookery/engine"
	"rookery/engine/chess"
)

// Position writes the state in the notation that Start reads: FEN with a placement for each floor, and then named lists.
func (g *Game) Position() string { return string(g.position.appendText(nil)) }

func (p *position) appendText(b []byte) []byte {
	for f := range Floors {
		// The top floor comes first, so that the text never begins with a dash.
		if f := f.mirror(); p.site.has(f) {
			b = append(p.appendPlacement(append(append(b, f.String()...), ':'), f), ' ')
		}
	}
	lists := listWriter{text: p.appendCounters(b[:len(b)-1], true)}
	p.writeSite(&lists)
	p.writeStocks(&lists)
	p.writeUnits(&lists)
	return lists.text
}

func (p *position) appendPlacement(b []byte, f Floor) []byte {
	for i := range chess.NoSquare {
		if i > 0 && i.File() == 0 {
			b = append(b, '/')
		}
		switch u, last := p.unit(f.At(i^56)), len(b)-1; {
		case u.Role != chess.NoRole:
			b = append(b, u.Letter())
		case i.File() > 0 && b[last] < '8':
			b[last]++
		default:
			b = append(b, '1')
		}
	}
	return b
}

// castlingRights pairs each of FEN's letters with its rook's square.
var castlingRights = [...]struct {
	letter byte
	rook   chess.Square
}{{'K', 7}, {'Q', 0}, {'k', 63}, {'q', 56}}

// appendCounters appends the five fields of a FEN that follow the placement.
func (p *position) appendCounters(b []byte, nameFloor bool) []byte {
	b = append(b, ' ', "wb"[p.turn], ' ')
	for _, right := range castlingRights {
		if p.castling.Has(right.rook) {
			b = append(b, right.letter)
		}
	}
	if p.castling == 0 {
		b = append(b, '-')
	}
	b = append(b, ' ')
	if nameFloor || p.enPassant == NoSquare {
		b = p.enPassant.appendTo(b)
	} else {
		b = append(b, p.enPassant.Flat().String()...)
	}
	b = strconv.AppendUint(append(b, ' '), uint64(p.quiet), 10)
	return strconv.AppendUint(append(b, ' '), uint64(p.plies/2+1), 10)
}

// A listWriter writes fields like name=item,item:part. A list with no item is left out.
type listWriter struct {
	text []byte
	name string
}

func (w *listWriter) item(name string, parts ...string) {
	if w.name == name {
		w.text = append(w.text, ',')
	} else {
		w.text, w.name = append(append(append(w.text, ' '), name...), '='), name
	}
	for i, part := range parts {
		if i > 0 {
			w.text = append(w.text, ':')
		}
		w.text = append(w.text, part...)
	}
}

func (w *listWriter) squares(name string, f Floor, set squares) {
	for ; set != 0; set = set.Rest() {
		w.item(name)
		w.text = f.At(set.First()).appendTo(w.text)
	}
}

func (p *position) writeSite(w *listWriter) {
	if p.site.mode != Classic {
		for _, s := range p.site.ladders {
			w.squares("ladders", s.Floor(), s.bit())
		}
		for f := range Floors {
			if p.unlocked[f] {
				w.item("open", f.String())
			}
		}
	}
	for side, goal := range p.site.goals {
		w.squares("goals", GoalFloor(engine.Side(side)), goal&^goal.Rest())
	}
	for kind := Rail; kind < pickupKinds; kind++ {
		for f := range Floors {
			w.squares(kind.String(), f, p.floors[f].pickups[kind])
		}
	}
	for i, name := range [...]string{"late-tank", "late-airstrike"} {
		for f := range Floors {
			w.squares(name, f, p.late[f][i])
		}
	}
}

// counters are the numbers in a stock, by their names in the notation.
var counters = [...]struct {
	name        string
	least, most uint8
	in          func(*stock) *uint8
}{
	{"kings", 1, 5, func(s *stock) *uint8 { return &s.kingLives }},
	{"bank", 0, maxOfAKind, func(s *stock) *uint8 { return &s.bank }},
	{"strikes", 0, maxOfAKind, func(s *stock) *uint8 { return &s.airstrikes }},
	{"siege", 0, SiegeTurns - 1, func(s *stock) *uint8 { return &s.siege }},
}

func (p *position) writeStocks(w *listWriter) {
	for _, c := range counters {
		if white, black := *c.in(&p.stocks[engine.White]), *c.in(&p.stocks[engine.Black]); white|black != 0 {
			w.item(c.name, strconv.Itoa(int(white)))
			w.item(c.name, strconv.Itoa(int(black)))
		}
	}
	for side, s := range p.stocks {
		for role, laser := range s.shared {
			if laser.Shots > 0 {
				holder := chess.Piece{Side: engine.Side(side), Role: chess.Role(role)}
				w.item("lasers", string(holder.Letter()), laser.Kind.String(), strconv.Itoa(int(laser.Shots)))
			}
		}
	}
}

// eachUnit visits the pieces from the lowest floor up.
func (p *position) eachUnit(visit func(Square, *unit)) {
	for f := range Floors {
		for b := p.floors[f].occupied(); b != 0; b = b.Rest() {
			visit(f.At(b.First()), p.unit(f.At(b.First())))
		}
	}
}

func (p *position) writeUnits(w *listWriter) {
	p.eachUnit(func(s Square, u *unit) {
		if u.laser.Shots > 0 {
			w.item("lasers", s.String(), u.laser.Kind.String(), strconv.Itoa(int(u.laser.Shots)))
		}
	})
	p.eachUnit(func(s Square, u *unit) {
		if u.tanks > 0 {
			w.item("calls", s.String(), strconv.Itoa(int(u.tanks)))
		}
	})
	p.eachUnit(func(s Square, u *unit) {
		if u.flag {
			w.item("carriers", s.String())
		}
	})
	p.eachUnit(func(s Square, u *unit) {
		if u.record != 0 {
			parts := []string{s.String()}
			for _, used := range p.site.laddersIn(u.record) {
				parts = append(parts, used.String())
			}
			w.item("used", parts...)
		}
	})
}
