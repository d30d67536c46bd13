package ratings

import (
	"cmp"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/rating"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/library"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
)

// OpenPlayer shows a player's page: the score, and the rating over time in each game.
func (s *Screen) OpenPlayer(player person.Known) {
	body := look.Column(look.Margin, look.Small(words.Say("Checking the records…")))
	page := look.Page(nav.BackBar(s.Nav, s.People.Among(player).Name(player)), body)
	s.Nav.Open(nav.Page{Content: page})
	s.Thread.Background(func() func() {
		ratings, err := s.Home.Library.Ratings() // History reports a damaged match
		history, _ := s.Home.Library.History()   // it fails as the ratings do
		return func() {
			s.Report(err)
			look.Fill(body, s.scoreCard(player, history), s.graphs(player.Key, ratings))
			page.Refresh()
		}
	})
}

// scoreCard has this player's own results: against the other, or on their own page against anybody.
func (s *Screen) scoreCard(player person.Known, history []library.Summary) fyne.CanvasObject {
	var won, drawn, lost int
	for _, m := range history {
		switch own, winner := m.SideOf(s.Home.Key()), m.Result.Outcome.Winner; {
		case own == engine.Nobody || m.SideOf(player.Key) == engine.Nobody || m.Local() || !m.Result.Scores():
		case winner == own:
			won++
		case winner == engine.Nobody:
			drawn++
		default:
			lost++
		}
	}
	title := words.Say("Your score against this player")
	if player.Key == s.Home.Key() {
		title = words.Say("Your score against other players")
	}
	return cards.Card(title, words.Say("%d won, %d drawn, %d lost", won, drawn, lost),
		notice.Plain(words.Say("Games"), func() { s.Games(player) }))
}

// graphs has the most played game first. Only the player's own count private matches.
func (s *Screen) graphs(key lockstep.Key, ratings library.Ratings) fyne.CanvasObject {
	table, own := ratings.Public, key == s.Home.Key()
	if own {
		table = ratings.Own
	}
	rows := slices.DeleteFunc(slices.Clone(table), func(row rating.Row) bool { return row.Key != key })
	if len(rows) == 0 {
		return cards.Card(words.Say("No rated matches yet"), words.Say("A rating is drawn here after the first one."))
	}
	slices.SortStableFunc(rows, func(a, b rating.Row) int { return len(b.History) - len(a.History) })
	var graphs []fyne.CanvasObject
	for _, row := range rows {
		peak := slices.MaxFunc(row.History, func(a, b rating.Point) int { return cmp.Compare(a.Value, b.Value) })
		remark := words.Say("Highest: %d, on %s", int(math.Round(peak.Value)), describe.Day(peak.Date))
		if own {
			remark += "\n" + ratings.PrivateWords(row.Game)
		}
		graphs = append(graphs, graphCard(describe.Game(row.Game), row, remark))
	}
	return look.Grid(look.HalfPage, look.Margin, graphs...)
}
