package window

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/lockstep"
	"rookery/lockstep/rating"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// A leaderboard shows one game's ranking, and one player's graph.
type leaderboard struct {
	*shell
	ratings app.Ratings
	game    string
	player  lockstep.Key
	items   *list
	rows    section
	page    *container.Scroll
}

func (s *shell) showRatings() {
	l := &leaderboard{shell: s, game: s.choice.Game, player: s.home.Key(), items: newList(look.Gap)}
	l.page = look.Page(s.backBar("Ratings"), l.items.Container)
	l.items.showItems([]item{captionItem("Checking the records…")})
	s.background(func() func() {
		ratings, err := s.home.Ratings() // History reports a damaged match
		return func() {
			s.report(err)
			l.ratings = ratings
			l.update()
		}
	})
	s.showScreen(screen{content: l.page, refresh: func() {
		// The room's records keep coming.
		if network := s.network(); network != nil && len(network.Ratings()) > 0 {
			l.ratings.Public = network.Ratings()
			l.update()
		}
	}})
}

func (l *leaderboard) update() {
	var played []string
	for _, row := range slices.Concat(l.ratings.Public, l.ratings.Own) {
		played = append(played, row.Game)
	}
	slices.Sort(played)
	if played = slices.Compact(played); len(played) == 0 {
		l.items.showItems([]item{rowItem("", "No rated matches yet", "Choose Rated under Options. The room's rated matches come here by themselves.", primary("Lobby", func() { l.show(lobbyTab) }))})
		l.page.Refresh()
		return
	}
	if !slices.Contains(played, l.game) {
		l.game = played[0]
	}
	items := []item{{fmt.Sprint(played), func() fyne.CanvasObject {
		return gameChoices("Game", played, l.game, func(game string) {
			l.game = game
			l.update()
		})
	}}}
	graphed, remark := l.graphed()
	items = append(items, item{fmt.Sprint(graphed.Game, graphed.Key, graphed.Rating, remark), func() fyne.CanvasObject { return graphCard(graphed, remark) }})
	var rows []item
	for _, row := range l.ratings.Public {
		if row.Game == l.game {
			title := fmt.Sprintf("%d. %s", len(rows)+1, lockstep.Label(row.Name, row.Key))
			rows = append(rows, rowItem(row.Key.String(), title, rowWords(row), plain("Graph", func() {
				l.player = row.Key
				l.update()
				l.page.ScrollToTop()
			})))
		}
	}
	if l.items.showItems(append(items, l.rows.of("By public matches. A question mark means that the rating is provisional.", rows, l.update)...)) {
		l.page.Refresh()
	}
}

// graphed gives the chosen player's row, or failing that the leader's. The player's own counts its private matches.
func (l *leaderboard) graphed() (_ rating.Row, remark string) {
	remark = l.ratings.PrivateWords(l.game)
	if own := l.ratings.Own.Find(l.game, l.player); l.player == l.home.Key() && remark != "" && len(own.History) > 0 {
		return own, remark
	}
	if row := l.ratings.Public.Find(l.game, l.player); len(row.History) > 0 {
		return row, ""
	}
	rows := slices.Concat(l.ratings.Public, l.ratings.Own)
	leader := slices.IndexFunc(rows, func(row rating.Row) bool { return row.Game == l.game })
	if leader < len(l.ratings.Public) {
		remark = ""
	}
	return rows[leader], remark
}

func rowWords(row rating.Row) string {
	return fmt.Sprintf("%s ± %.0f · %s", app.RatingWords(row.Rating), row.Deviation, app.Counted(len(row.History), "game"))
}

func graphCard(row rating.Row, remark string) fyne.CanvasObject {
	values := []float64{rating.Initial().Value}
	for _, point := range row.History {
		values = append(values, point.Value)
	}
	const day = "2 Jan 2006"
	return look.Card(look.Caption(lockstep.Label(row.Name, row.Key), strings.TrimSpace(rowWords(row)+"\n"+remark)),
		look.Graph(values, row.History[0].Date.Format(day), row.History[len(row.History)-1].Date.Format(day)))
}
