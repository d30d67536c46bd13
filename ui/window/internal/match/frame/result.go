package frame

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"rookery/ui/window/internal/look"
)

// A Result is the banner over the board of a match that has just ended. It takes no focus.
type Result struct {
	Box                             *fyne.Container
	headline, reason, score, rating *look.Text
	place                           Place
}

// A Place is a share of the room that is free above and below the banner.
type Place float32

// The places.
const (
	Far    Place = 0.08
	Middle Place = 0.5
	Near   Place = 0.92
)

func newResult() *Result {
	r := &Result{
		headline: look.Heading("").Sized(look.DisplayPoints).Centred(), reason: look.Body("").Sized(look.StrongPoints).Centred(),
		score: look.Heading("").Centred(), rating: look.Strong("").Centred(),
	}
	r.score.Colour = theme.ColorNamePrimary
	lines := look.Inset(look.Margin+look.Tight, look.Column(look.Tight, r.headline, r.reason, r.score, r.rating))
	card := container.NewStack(look.NewPatch(look.Surface, look.Margin), lines)
	r.Box = look.Custom(lines.MinSize, func(size fyne.Size) {
		const least, share = 264, 0.42
		width := look.Whole(min(size.Width-2*look.Margin, max(least, share*size.Width)))
		height := look.HeightAt(card, width)
		look.Place(card, look.Whole((size.Width-width)/2), look.Whole((size.Height-height)*float32(r.place)), width, height)
		r.Box.Objects[1].Resize(size)
	})
	r.Box.Objects = []fyne.CanvasObject{card, look.NewPane(nil, r.Dismiss)}
	r.Box.Hide()
	return r
}

// Show leaves out a line that is empty.
func (r *Result) Show(place Place, headline, reason, score string) {
	r.place = place
	r.headline.Set(headline)
	r.reason.Set(reason)
	r.score.Set(score)
	r.Box.Show()
	r.Box.Refresh()
}

// ShowRating adds the change of rating, which takes a moment to work out.
func (r *Result) ShowRating(change string) {
	r.rating.Set(change)
	r.Box.Refresh()
}

// Dismiss hides it.
func (r *Result) Dismiss() { look.SetVisible(r.Box, false) }
