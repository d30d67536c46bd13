package history

import (
	"cmp"
	"reflect"
	"strings"

	"fyne.io/fyne/v2"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/collection"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

// deleted stands among the sources, though it is another collection.
const deleted = collection.Imported + 1

// criteria are a search as the player has typed and chosen it.
type criteria struct {
	player, opening, since, until, position string

	game   string
	result collection.Result
	source collection.Source

	// These are set by a button elsewhere, and label says what they are.
	key   lockstep.Key
	files []string
	label string
}

func (c criteria) empty() bool { return reflect.ValueOf(c).IsZero() }

func (c criteria) query() (q collection.Query, err error) {
	q = collection.Query{
		Player: c.player, Opening: c.opening, Position: c.position, Game: c.game, Result: c.result, Key: c.key, Files: c.files,
	}
	if c.source != deleted {
		q.Source = c.source
	}
	var faults [2]error
	if strings.TrimSpace(c.since) != "" {
		q.Since, faults[0] = collection.ParseDays(c.since)
	}
	if strings.TrimSpace(c.until) != "" {
		q.Until, faults[1] = collection.ParseDays(c.until)
	}
	return q, cmp.Or(faults[0], faults[1], q.Check())
}

func input(placeholder string, text *string, changed func()) *look.Input {
	in := look.NewInput(placeholder)
	in.Text = *text
	in.OnChanged = func(typed string) {
		*text = typed
		changed()
	}
	return in
}

func choices[T comparable](label string, values []T, names []string, value *T, changed func()) fyne.CanvasObject {
	name := map[T]string{}
	for i, v := range values {
		name[v] = names[i]
	}
	return look.Choices(label, values, func(v T) string { return name[v] }, *value, func(chosen T) {
		*value = chosen
		changed()
	})
}

// form changes the criteria in place. It has all but the player, whose input is always in sight.
func (c *criteria) form(d dialogs.Dialogs, changed func()) fyne.CanvasObject {
	return look.Column(look.Gap,
		choices(words.Say("Show"), []collection.Source{collection.Anywhere, collection.PlayedHere, collection.Imported, deleted},
			[]string{
				words.Say("All"), words.Say("Played here"), words.Say("Imported"), words.Say("Deleted"),
			}, &c.source, changed),
		choices(words.Say("Result"),
			[]collection.Result{
				collection.AnyResult, collection.Won, collection.Lost, collection.Drawn,
				collection.WhiteWins, collection.BlackWins, collection.NoResult,
			},
			[]string{
				words.Say("Any"), words.Say("Won"), words.Say("Lost"), words.Say("Draw"), "1–0", "0–1", words.Say("Unfinished"),
			},
			&c.result, changed),
		look.Labelled(words.Say("Game"), c.gameButton(d, changed)),
		look.Labelled(words.Say("Opening"), input(words.Say("Najdorf, or B90"), &c.opening, changed)),
		look.Grid(2*look.Touch, look.Gap,
			look.Labelled(words.Say("Since"), input(words.Say("Year-month-day"), &c.since, changed)),
			look.Labelled(words.Say("Until"), input(words.Say("Or only a year"), &c.until, changed))),
		look.Labelled(words.Say("Position"), input(words.Say("Paste a FEN"), &c.position, changed)),
	)
}

func (c *criteria) gameButton(d dialogs.Dialogs, changed func()) fyne.CanvasObject {
	title := func(game string) string { return cmp.Or(describe.Game(game), words.Say("All games")) }
	var button *look.Button
	button = look.NewButton(title(c.game), func() {
		var all []notice.Action
		for _, game := range append([]games.Entry{{}}, games.All()...) {
			all = append(all, notice.Plain(title(game.Name), func() {
				c.game = game.Name
				button.SetText(title(c.game))
				changed()
			}))
		}
		d.Menu(words.Say("Game"), "", all...)
	})
	return button
}
