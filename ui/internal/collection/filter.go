package collection

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/cache"
	"rookery/ui/internal/openings"
)

// A filter is a query that is ready to be put to games, with its texts folded.
type filter struct {
	Query
	self         lockstep.Key
	name         string
	first, after int64                           // the bounds of a day, in Unix milliseconds
	keys         map[string][]engine.PositionKey // of the position's lanes, in each game that has been asked about
}

func (c *Collection) filter(q Query) (*filter, error) {
	f := &filter{
		Query: q, self: c.library.Key(), name: fold(c.name()), first: math.MinInt64, after: math.MaxInt64,
		keys: map[string][]engine.PositionKey{},
	}
	// The list of openings is in American English.
	f.Player, f.Opening = fold(q.Player), strings.NewReplacer("defence", "defense", "centre", "center").Replace(fold(q.Opening))
	f.Position = strings.TrimSpace(q.Position)
	if q.Since != (Days{}) {
		f.first = q.Since.First.UnixMilli()
	}
	if q.Until != (Days{}) {
		f.after = q.Until.After.UnixMilli()
	}
	return f, q.Check()
}

func keysOf(game games.Entry, position string) (keys []engine.PositionKey, _ error) {
	lanes, err := game.Rules().Start(engine.Setup{Position: game.Pasted(position)})
	for _, lane := range lanes {
		keys = append(keys, game.Key(lane))
	}
	return keys, err
}

// keysIn is nil if the position is none of the game's.
func (f *filter) keysIn(name string) []engine.PositionKey {
	keys, known := f.keys[name]
	if !known {
		if game, err := games.Find(name); err == nil && (f.Game == "" || f.Game == name) {
			keys, _ = keysOf(game, f.Position)
		}
		f.keys[name] = keys
	}
	return keys
}

func (f *filter) dated() bool { return f.first != math.MinInt64 || f.after != math.MaxInt64 }

func (f *filter) fitsDay(day int64) bool { return f.first <= day && day < f.after }

func (f *filter) fitsOpening(code, name string) bool {
	return code == f.Opening || strings.Contains(name, f.Opening) || code+" "+name == f.Opening
}

func (f *filter) fitsPlayer(p lockstep.Player) bool {
	name, fingerprint := fold(p.Name), p.Key.Fingerprint()
	return strings.Contains(name, f.Player) || f.Player == fingerprint ||
		strings.Contains(f.Player, "#") && strings.Contains(name+" #"+fingerprint, f.Player)
}

// matches gives those that fit, in their order.
func (f *filter) matches(list []match) (found []match) {
	opened := map[openings.Opening]bool{}
	for _, m := range list {
		fits, known := opened[m.line.Opening]
		if !known {
			fits = f.fitsOpening(fold(m.line.Opening.ECO), fold(m.line.Opening.Name))
			opened[m.line.Opening] = fits
		}
		if fits && f.fitsOrigin(m) && f.fitsPlay(m) {
			found = append(found, m)
		}
	}
	return found
}

func (f *filter) fitsOrigin(m match) bool {
	return f.Files == nil && (f.Fetched || !m.OnlyForRatings(f.self)) &&
		(f.Source == Anywhere || m.Details.Imported == (f.Source == Imported)) &&
		(f.Game == "" || f.Game == m.Terms.Conditions.Game) &&
		(f.Key == lockstep.Key{} || m.SideOf(f.Key) != engine.Nobody) &&
		(!f.dated() || f.fitsDay(dayOf(m.Terms.Date())))
}

func (f *filter) fitsPlay(m match) bool {
	side := m.ownSide(f.self)
	if f.Player != "" {
		white, black := f.fitsPlayer(m.Players[engine.White]), f.fitsPlayer(m.Players[engine.Black])
		if !white && !black {
			return false
		}
		if side == engine.Nobody {
			side = onlySide(white, black)
		}
	}
	return f.Result.fits(m.score(), side) && (f.Position == "" || m.line.passes(f.keysIn(m.Terms.Conditions.Game)))
}

// A selection is the games of a segment that fit.
type selection struct {
	*segment
	facts facts
	// numbers are in order. They are nil if every game fits, and then none has been looked at.
	numbers []int
}

func (s selection) count() int {
	if s.numbers == nil {
		return s.Count
	}
	return len(s.numbers)
}

func (s selection) number(i int) int {
	if s.numbers == nil {
		return i
	}
	return s.numbers[i]
}

// games asks the postings and the names first, since they skip what does not fit. It reports whether any game does.
func (f *filter) games(tx cache.Tx, s *segment) (found selection, some bool) {
	if s.Count == 0 || f.Source == PlayedHere || f.Key != (lockstep.Key{}) ||
		f.Files != nil && !slices.Contains(f.Files, s.file.Name()) || f.Game != "" && !slices.Contains(s.Games, f.Game) {
		return found, false
	}
	found.segment = s
	if f.Position != "" {
		if found.numbers = f.byPosition(tx, s); found.numbers == nil {
			return found, false
		}
	}
	var sides []engine.Side
	if f.Player != "" || f.Result.personal() {
		if found.numbers, sides = f.byNames(s.get(tx, namesKey), found.numbers); found.numbers == nil {
			return found, false
		}
	}
	found.facts = s.get(tx, factsKey)
	if f.Result == AnyResult && f.Opening == "" && !f.dated() && (f.Game == "" || len(s.Games) == 1) {
		return found, true
	}
	found.numbers = f.byFacts(tx, found, sides)
	return found, found.numbers != nil
}

func (f *filter) byPosition(tx cache.Tx, s *segment) (numbers []int) {
	for _, game := range s.Games {
		for _, key := range f.keysIn(game) {
			for g := range s.groups(tx, game, key) {
				for i := range g.count() {
					numbers = append(numbers, g.number(i))
				}
			}
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// byNames keeps to some numbers, unless they are nil. For each that is left it says whose winning or losing is meant.
func (f *filter) byNames(names []byte, among []int) (numbers []int, sides []engine.Side) {
	sought := []byte(cmp.Or(f.Player, f.name))
	for number := 0; len(sought) > 0; number++ {
		hit := bytes.Index(names, sought)
		if hit < 0 {
			break
		}
		start := bytes.LastIndexByte(names[:hit], '\n') + 1
		number += bytes.Count(names[:start], []byte{'\n'})
		var pair []byte
		pair, names, _ = bytes.Cut(names[start:], []byte{'\n'})
		if _, is := slices.BinarySearch(among, number); among != nil && !is {
			continue
		}
		white, black, _ := strings.Cut(string(pair), "\t")
		side := sideNamed(white, black, f.name)
		if side == engine.Nobody {
			side = onlySide(strings.Contains(white, f.Player), strings.Contains(black, f.Player))
		}
		numbers, sides = append(numbers, number), append(sides, side)
	}
	return numbers, sides
}

func (f *filter) byFacts(tx cache.Tx, among selection, sides []engine.Side) (numbers []int) {
	opened := []bool{false}
	if f.Opening != "" {
		for line := range strings.Lines(string(among.get(tx, openingsKey))) {
			code, name, _ := strings.Cut(line[:len(line)-1], "\t")
			opened = append(opened, f.fitsOpening(code, name))
		}
	}
	game := slices.Index(among.Games, f.Game)
	for i := range among.count() {
		number, side := among.number(i), engine.Nobody
		if sides != nil {
			side = sides[i]
		}
		fact := among.facts.of(number)
		if f.Result.fits(fact.score, side) && (game < 0 || game == int(fact.game)) &&
			(f.Opening == "" || opened[fact.opening]) && (!f.dated() || fact.dated && f.fitsDay(fact.when)) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
