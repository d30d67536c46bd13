package collection_test

import (
	"cmp"
	"crypto/ed25519"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/pgn"
	"rookery/lockstep"
	"rookery/ui/internal/collection"
	"rookery/ui/internal/home"
	"rookery/ui/internal/imports"
	"rookery/ui/internal/openings"
	"rookery/ui/internal/rig"
)

// A scanned is a game as a plain reading of its file gives it, with no key and no index.
type scanned struct {
	id        lockstep.MatchID
	game      games.Entry
	names     [2]string
	day       string // empty if it is not known
	outcome   engine.Outcome
	own       engine.Side
	line      []*lockstep.Ply
	positions []string
	opening   openings.Opening
	imported  bool
}

func withoutCounters(position string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(position), func(f string) bool {
		return strings.Trim(f, "0123456789") == ""
	}), " ")
}

func scannedOf(v lockstep.View) scanned {
	s := scanned{id: v.ID, outcome: v.Result.Outcome, own: engine.Nobody, line: v.Lanes[0].Ply.Line()}
	s.game, _ = games.Find(v.Terms.Conditions.Game)
	s.opening = openings.Name(s.game, v.Lanes[0].Ply.States())
	for _, ply := range s.line {
		s.positions = append(s.positions, withoutCounters(s.game.Position(ply.Step.Next)))
	}
	for side := range engine.Nobody {
		s.names[side] = strings.ToLower(v.Players[side].Name)
	}
	return s
}

func scan(t *testing.T, h *home.Home) (all []scanned) {
	t.Helper()
	history, err := h.Library.History()
	rig.Check(t, err)
	for _, summary := range history {
		record, _, err := h.Library.Record(summary.ID)
		rig.Check(t, err)
		s := scannedOf(record.View())
		s.day, s.own = summary.Terms.Date().Format("2006.01.02"), summary.SideOf(h.Key())
		all = append(all, s)
	}
	for g, err := range imports.All(h.Library) {
		rig.Check(t, err)
		view, err := g.View()
		rig.Check(t, err)
		s := scannedOf(view)
		s.day, s.imported = strings.Trim(g.Tag("Date"), "?."), true
		if i := slices.Index(s.names[:], "ada"); i >= 0 && s.names[0] != s.names[1] {
			s.own = engine.Side(i)
		}
		all = append(all, s)
	}
	return all
}

func (s scanned) fits(q collection.Query) bool {
	text, side := strings.ToLower(q.Player), s.own
	white, black := strings.Contains(s.names[0], text), strings.Contains(s.names[1], text)
	if side == engine.Nobody && white != black {
		side = map[bool]engine.Side{true: engine.White, false: engine.Black}[white]
	}
	decided := s.outcome.Over() && s.outcome.Winner != engine.Nobody
	results := map[collection.Result]bool{
		collection.AnyResult: true, collection.NoResult: !s.outcome.Over(), collection.Drawn: s.outcome.Over() && !decided,
		collection.WhiteWins: decided && s.outcome.Winner == engine.White,
		collection.BlackWins: decided && s.outcome.Winner == engine.Black,
		collection.Won:       decided && s.outcome.Winner == side,
		collection.Lost:      decided && side != engine.Nobody && s.outcome.Winner != side,
	}
	return (white || black) && results[q.Result] && (q.Game == "" || q.Game == s.game.Name) &&
		(q.Source == collection.Anywhere || s.imported == (q.Source == collection.Imported)) &&
		(q.Since.First.IsZero() || s.day >= q.Since.First.Format("2006.01.02")) &&
		(q.Until.After.IsZero() || s.day != "" && s.day < q.Until.After.Format("2006.01.02")) &&
		(strings.Contains(strings.ToLower(s.opening.Name), strings.ToLower(q.Opening)) || s.opening.ECO == q.Opening) &&
		(q.Position == "" || s.passes(q.Position))
}

// passes reads the position as the game does, since one text may be a position of several.
func (s scanned) passes(position string) bool {
	lanes, err := s.game.Rules().Start(engine.Setup{Position: s.game.Pasted(position)})
	return err == nil && slices.Contains(s.positions, withoutCounters(s.game.Position(lanes[0])))
}

func pick[T any](random *rand.Rand, values ...T) T { return values[random.IntN(len(values))] }

var someGames = []string{"standard", "standard", "standard", "atomic", "crazyhouse", "threecheck", "tavreli", "chess960"}

func addRandomGames(t *testing.T, h *home.Home, random *rand.Rand, count int) {
	t.Helper()
	names := []string{"Ada", "Adam Bell", "Bell, Cy", "Таль", "?"}
	var text []byte
	for range count {
		text = rig.RandomGame(t, random, pick(random, someGames...), random.IntN(24),
			pgn.Tag{Name: "White", Value: pick(random, names...)}, pgn.Tag{Name: "Black", Value: pick(random, names...)},
			pgn.Tag{Name: "Date", Value: pick(random, rig.RandomDate(random), rig.RandomDate(random), "????.??.??")}).Append(text)
	}
	add(t, open(h), string(text))
	players := [2]ed25519.PrivateKey{h.Identity, rig.NewIdentity()}
	for range 2 {
		slices.Reverse(players[:])
		rig.Store(t, h, rig.MadeUp(t, players, rig.RatedChess,
			time.Date(2015+random.IntN(10), 6, 1, 12, 0, 0, 0, time.Local), 2+random.IntN(10), lockstep.Resign{}))
	}
}

func randomQuery(random *rand.Rand, all []scanned) (q collection.Query) {
	s := pick(random, all...)
	for range random.IntN(4) {
		switch random.IntN(8) {
		case 0:
			q.Player = pick(random, "ada", "BELL", "am b", "таль", "Player", "nobody", "a")
		case 1:
			q.Game = pick(random, someGames...)
		case 2:
			q.Result = collection.Result(random.IntN(int(collection.Lost) + 1))
		case 3:
			q.Since, _ = collection.ParseDays(s.day)
		case 4:
			q.Until, _ = collection.ParseDays(s.day[:min(len(s.day), pick(random, 4, 7, 10))])
		case 5:
			q.Opening = pick(random, "sicilian", "GAMBIT", "pawn", s.opening.ECO)
		case 6:
			q.Source = pick(random, collection.PlayedHere, collection.Imported)
		default:
			q.Position = s.game.Position(pick(random, s.line...).Step.Next)
		}
	}
	return q
}

func wantSearchAsScanned(t *testing.T, c *collection.Collection, all []scanned, q collection.Query, skip int) (hits int) {
	t.Helper()
	var want []lockstep.MatchID
	byID := map[lockstep.MatchID]scanned{}
	for _, s := range all {
		if s.fits(q) {
			want, byID[s.id] = append(want, s.id), s
		}
	}
	entries := each(t, c, q)
	if !slices.Equal(idsOf(entries), want) {
		t.Fatalf("%+v finds %d, and a scan %d", q, len(entries), len(want))
	}
	for _, e := range entries {
		if s := byID[e.ID]; e.Opening != s.opening || e.Own != s.own {
			t.Fatalf("%+v is not %v of %v", e, s.opening, s.own)
		}
	}
	whole, err := c.Search(t.Context(), q, 0, len(all))
	rig.Check(t, err)
	part, err := c.Search(t.Context(), q, skip, 7)
	rig.Check(t, err)
	ids := idsOf(whole.Entries)
	latestFirst := func(a, b lockstep.MatchID) int {
		return cmp.Compare(cmp.Or(byID[b].day, "now"), cmp.Or(byID[a].day, "now"))
	}
	if !slices.IsSortedFunc(ids, latestFirst) || whole.Total != len(want) || part.Total != len(want) ||
		!slices.Equal(idsOf(part.Entries), ids[min(skip, len(ids)):min(skip+7, len(ids))]) {
		t.Fatalf("%+v gives the wrong pages", q)
	}
	for _, id := range ids {
		delete(byID, id)
	}
	if len(byID) > 0 {
		t.Fatalf("the pages of %+v lack %d", q, len(byID))
	}
	return len(want)
}

func wantMovesAsScanned(t *testing.T, c *collection.Collection, all []scanned, game games.Entry, state engine.Game) {
	t.Helper()
	want, position := map[engine.Action]collection.Move{}, withoutCounters(game.Position(state))
	for _, s := range all {
		counted := map[engine.Action]bool{}
		for i, ply := range s.line[1:] {
			if s.game.Name != game.Name || s.positions[i] != position || counted[ply.Action] {
				continue
			}
			m := want[ply.Action]
			m.Action, m.Label, m.Games, counted[ply.Action] = ply.Action, ply.Step.Label, m.Games+1, true
			if s.outcome.Over() {
				*[]*int{&m.WhiteWins, &m.BlackWins, &m.Draws}[s.outcome.Winner]++
			}
			want[ply.Action] = m
		}
	}
	moves, err := c.Explore(t.Context(), game, state)
	rig.Check(t, err)
	got := map[engine.Action]collection.Move{}
	for _, m := range moves {
		got[m.Action] = m
	}
	if !maps.Equal(got, want) || !slices.IsSortedFunc(moves, func(a, b collection.Move) int { return b.Games - a.Games }) {
		t.Fatalf("in %s the explorer has\n%v, and a scan\n%v", position, moves, want)
	}
}

func TestSearchesAndTheExplorerAgreeWithAPlainScanWhileGamesComeAndGo(t *testing.T) {
	for seed := range uint64(3) {
		h, random, fruitful := rig.OpenHome(t, t.TempDir()), rand.New(rand.NewPCG(seed, 24)), 0
		c := open(h)
		for range 4 {
			addRandomGames(t, h, random, 1+random.IntN(120))
			some := func(in *collection.Collection) []collection.Entry {
				return slices.DeleteFunc(each(t, in, collection.Query{Source: collection.Imported}),
					func(collection.Entry) bool { return random.IntN(4) > 0 })
			}
			// Another program does it, so that what the first remembers is out of date.
			other := open(h)
			rig.Check(t, other.Delete(t.Context(), some(other), nil))
			rig.Check(t, other.Restore(t.Context(), some(other.Deleted()), nil))
			all := scan(t, h)
			for range 60 {
				if q := randomQuery(random, all); q.Check() == nil && wantSearchAsScanned(t, c, all, q, random.IntN(20)) > 0 {
					fruitful++
				}
				s := pick(random, all...)
				wantMovesAsScanned(t, c, all, s.game, s.line[random.IntN(1+random.IntN(len(s.line)))].Step.Next)
			}
		}
		if fruitful < 120 {
			t.Errorf("only %d searches found anything", fruitful)
		}
	}
}
