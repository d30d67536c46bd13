// Package ratings is the screen of each game's ranking, with one player's graph, and a player's page.
// It knows no other screen.
package ratings

import (
	"fmt"
	"slices"

	"rookery/ui/internal/person"
	"rookery/ui/window/internal/people"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/lockstep"
	"rookery/lockstep/rating"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/connection"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/options"
	"rookery/ui/window/internal/thread"
)

// A Screen builds the page.
type Screen struct {
	Home       *home.Home
	Thread     *thread.Thread
	Nav        nav.Navigator
	Connection *connection.Connection
	Choice     *options.Choice
	Report     func(error)
	People     *people.Book
	Games      func(person.Known) // lists a player's matches
}

// A leaderboard shows one game's ranking, and one player's graph.
type leaderboard struct {
	screen                *Screen
	tables                library.Ratings
	game                  string
	player                lockstep.Key
	items, graph, ranking *cards.List
	rows                  cards.Section
	page                  *container.Scroll
}

// Open shows the page.
func (s *Screen) Open() {
	l := &leaderboard{screen: s, game: s.Choice.Game, player: s.Home.Key(), items: cards.NewList(look.Gap)}
	l.graph, l.ranking = cards.NewList(0), cards.NewList(look.Gap)
	l.page = look.Page(nav.BackBar(s.Nav, words.Say("Ratings")), l.items.Container,
		look.Grid(look.HalfPage, look.Break, l.graph.Container, l.ranking.Container))
	l.items.Show([]cards.Item{cards.CaptionItem(words.Say("Checking the records…"))})
	s.Thread.Background(func() func() {
		ratings, err := s.Home.Library.Ratings() // History reports a damaged match
		return func() {
			s.Report(err)
			l.tables = ratings
			l.update()
		}
	})
	s.Nav.Open(nav.Page{Content: l.page, Refresh: func() {
		// The room's records keep coming.
		if network := s.Connection.Network(); network != nil && len(network.Records.Ratings()) > 0 {
			l.tables.Public = network.Records.Ratings()
			l.update()
		}
	}})
}

func (l *leaderboard) update() {
	var played []string
	for _, row := range slices.Concat(l.tables.Public, l.tables.Own) {
		played = append(played, row.Game)
	}
	slices.Sort(played)
	played = slices.Compact(played)
	if len(played) == 0 {
		l.items.Show([]cards.Item{cards.CardItem(words.Say("No rated matches yet"),
			words.Say("Choose Rated when you play somebody. The room's rated matches come here by themselves."),
			notice.Primary(words.Say("Lobby"), func() {
				l.screen.Nav.Show(nav.Lobby)
			}))})
		l.page.Refresh()
		return
	}
	if !slices.Contains(played, l.game) {
		l.game = played[0]
	}
	items := []cards.Item{cards.NewItem(fmt.Sprint(played), func() fyne.CanvasObject {
		return options.GameChoices(words.Say("Game"), played, l.game, func(game string) {
			l.game = game
			l.update()
		})
	})}
	graphed, remark := l.graphed()
	var ranked []person.Known
	for _, row := range l.tables.Public {
		ranked = append(ranked, person.Known{Key: row.Key, Name: row.Name})
	}
	names := l.screen.People.Among(ranked...)
	name := names.Name(person.Known{Key: graphed.Key, Name: graphed.Name})
	graph := cards.NewItem(fmt.Sprint(graphed.Game, graphed.Key, name, graphed.Rating, remark),
		func() fyne.CanvasObject {
			return graphCard(name, graphed, remark, notice.Plain(words.Say("Profile"), func() {
				l.screen.OpenPlayer(person.Known{Key: graphed.Key, Name: graphed.Name})
			}))
		})
	var rows []cards.Item
	for i, row := range l.tables.Public {
		if row.Game == l.game {
			title := fmt.Sprintf("%d. %s", len(rows)+1, names.Name(ranked[i]))
			rows = append(rows, cards.RowItem(row.Key.String(), title,
				rowWords(row), notice.Plain(words.Say("Graph"), func() {
					l.player = row.Key
					l.update()
					l.page.ScrollToTop()
				})))
		}
	}
	if rows = l.rows.Of(words.Say("Ranking"), rows, l.update); rows != nil {
		rows = append(rows, cards.CaptionItem(words.Say("By public matches. A question mark means that the rating is provisional.")))
	}
	if slices.Contains([]bool{l.items.Show(items), l.graph.Show([]cards.Item{graph}), l.ranking.Show(rows)}, true) {
		l.page.Refresh()
	}
}

// graphed gives the chosen player's row, or failing that the leader's. The player's own counts its private matches.
func (l *leaderboard) graphed() (_ rating.Row, remark string) {
	remark = l.tables.PrivateWords(l.game)
	if own := l.tables.Own.Find(l.game, l.player); l.player == l.screen.Home.Key() && remark != "" && len(own.History) > 0 {
		return own, remark
	}
	if row := l.tables.Public.Find(l.game, l.player); len(row.History) > 0 {
		return row, ""
	}
	rows := slices.Concat(l.tables.Public, l.tables.Own)
	leader := slices.IndexFunc(rows, func(row rating.Row) bool { return row.Game == l.game })
	if leader < len(l.tables.Public) {
		remark = ""
	}
	return rows[leader], remark
}

func rowWords(row rating.Row) string {
	return fmt.Sprintf("%s ± %.0f · %s", describe.Rating(row.Rating),
		row.Deviation, words.Count(len(row.History), "%d game", "%d games"))
}
