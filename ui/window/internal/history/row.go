package history

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/collection"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
)

// columnsFrom is the width from which a row has two lines in columns, and not three.
const columnsFrom = 640

// A row shows one game of the list after another. All of it is the button that opens the game.
type row struct {
	box        *fyne.Container
	open, more *look.Button
	rule, flag *look.Patch

	mark, title, result, occasion, opening, date *look.Text

	entry *collection.Entry // nil while it shows none
}

func newRow(open, more func(collection.Entry)) *row {
	small := func() *look.Text { return look.Small("").Lines(1) }
	r := &row{
		rule: look.Rule(), flag: look.NewPatch(look.Muted, look.Tight/2),
		mark:  look.Strong("").At(look.BodyPoints).Centred().Snug(),
		title: look.Strong("").Lines(1), result: small().Snug(), occasion: small(), opening: small(), date: small(),
	}
	r.open, r.more = look.NewButton("", func() { open(*r.entry) }), look.IconButton("more", func() { more(*r.entry) })
	r.open.Importance, r.more.Name, r.date.Align = widget.LowImportance, words.Say("More"), fyne.TextAlignTrailing
	r.box = look.Custom(func() fyne.Size { return fyne.Size{} }, r.arrange,
		r.rule, r.open, r.flag, r.mark, r.title, r.result, r.occasion, r.opening, r.date, r.more)
	return r
}

func (r *row) heightAt(width float32) float32 {
	lines := float32(2)
	if width >= columnsFrom {
		lines = 1
	}
	return look.Whole(r.title.Natural().Height + lines*r.result.Natural().Height + 2*look.Gap)
}

func (r *row) arrange(size fyne.Size) {
	const markWidth, dateWidth = 60, 150
	look.Place(r.rule, 0, 0, size.Width, 1)
	look.Place(r.more, size.Width-look.Touch, look.Whole((size.Height-look.Touch)/2), look.Touch, look.Touch)
	look.Place(r.open, 0, 1, size.Width-look.Touch, size.Height-1)
	free := look.Rect(0, look.Gap, size.Width-look.Touch-look.Tight, size.Height-2*look.Gap)
	free.Left(look.Tight, 0).Holds(r.flag)
	middle := func(t *look.Text, in look.Region) {
		look.Place(t, in.X, look.Whole((size.Height-t.Natural().Height)/2), in.Width, t.Natural().Height)
	}
	middle(r.mark, free.Left(markWidth, look.Tight))
	first, line, wide := r.title.Natural().Height, r.result.Natural().Height, size.Width >= columnsFrom
	// A narrow row has no room for the result in words, unless there is no opening.
	look.SetVisible(r.result, wide || r.opening.Content == "")
	if !wide {
		free.Top(first, 0).Holds(r.title)
		second := free.Top(line, 0)
		second.Right(min(r.date.Natural().Width+1, second.Width/2), look.Gap).Holds(r.date)
		second.Holds(r.occasion)
		free.Holds(r.opening)
		free.Holds(r.result)
		return
	}
	middle(r.date, free.Right(dateWidth, look.Gap))
	players := free.Left(look.Whole(free.Width*0.45), look.Margin)
	players.Top(first, 0).Holds(r.title)
	players.Holds(r.result)
	free.Bottom(line, 0).Holds(r.opening)
	free.Bottom(line, 0).Holds(r.occasion)
}

// markOf has words as well as a colour.
func markOf(e collection.Entry) (string, fyne.ThemeColorName) {
	switch outcome := e.Outcome(); {
	case !outcome.Over():
		return "–", look.Muted
	case e.Own == engine.Nobody:
		return describe.Figures(tourney.ScoreOf(outcome)), look.Muted
	case outcome.Winner == engine.Nobody:
		return words.Say("Draw"), look.Muted
	case outcome.Winner == e.Own:
		return words.Say("Won"), theme.ColorNameSuccess
	}
	return words.Say("Lost"), theme.ColorNameError
}

func (r *row) show(e *collection.Entry, names person.Namer, restorable bool) {
	r.entry, r.open.Name = e, words.Say("Replay")
	mark, colour := markOf(*e)
	r.mark.SetIn(mark, colour)
	r.flag.Set(colour)
	look.SetVisible(r.flag, colour != look.Muted)
	r.title.Set(e.Title(names))
	r.opening.Set(e.Opening.String())
	if m := e.Match; m != nil {
		r.result.Set(describe.Result(m.Result))
		r.occasion.Set(describe.Conditions(m.Terms.Conditions))
		r.date.Set(describe.Day(m.Terms.Date()))
		if !m.Result.Over() && !m.Details.Imported {
			r.open.Name = words.Say("Resume")
		}
	} else {
		undated := e.Imported
		undated.Date = ""
		r.result.Set(describe.Outcome(e.Outcome()))
		r.occasion.Set(undated.Occasion())
		r.date.Set(dateOf(e.Imported.Date))
	}
	if restorable {
		r.open.Name = words.Say("Restore")
	}
	r.arrange(r.box.Size())
}

// dateOf leaves a tag as it is unless it names a day.
func dateOf(tag string) string {
	if days, err := collection.ParseDays(tag); err == nil && days.First.AddDate(0, 0, 1).Equal(days.After) {
		return describe.Day(days.First)
	}
	return lockstep.PlainText(strings.TrimRight(tag, "?."), lockstep.MaxName)
}
