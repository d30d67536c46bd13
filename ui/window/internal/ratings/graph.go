package ratings

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"rookery/lockstep/rating"
	"rookery/ui/internal/describe"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

// overTime gives the rating at the end of each day, placed by the calendar. The matches of a day or two are spread
// evenly instead, from the first rating on.
func overTime(history []rating.Point) (values, places []float64) {
	first, last := history[0].Date, history[len(history)-1].Date
	values, places = []float64{rating.Initial().Value}, []float64{0}
	span := last.Sub(first)
	for i, point := range history {
		switch {
		case span < 48*time.Hour:
			values, places = append(values, point.Value), append(places, float64(i+1)/float64(len(history)))
		case i+1 == len(history) || describe.Day(history[i+1].Date) != describe.Day(point.Date):
			values, places = append(values, point.Value), append(places, float64(point.Date.Sub(first))/float64(span))
		}
	}
	return values, places
}

func graphCard(title string, row rating.Row, remark string, actions ...notice.Action) fyne.CanvasObject {
	values, places := overTime(row.History)
	return look.Card(look.Row(look.Caption(title, strings.TrimSpace(rowWords(row)+"\n"+remark)), cards.Buttons(actions...)...),
		look.Graph(values, places, describe.Day(row.History[0].Date), describe.Day(row.History[len(row.History)-1].Date)))
}
