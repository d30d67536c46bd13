package frame

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/ui/internal/boardwords"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
)

// A signRow is one line of pictures and text. What does not fit is left out.
type signRow struct {
	box   *fyne.Container
	style func(*look.Text) // gives a text its size and colour
	shown boardwords.Signs
	signs boardwords.Signs // one for each of the box's objects
}

func newSignRow(style func(*look.Text)) *signRow {
	r := &signRow{style: style}
	r.box = look.Custom(func() fyne.Size { return fyne.NewSize(0, r.text("").Natural().Height) }, r.arrange)
	return r
}

func (r *signRow) text(content string) *look.Text {
	text := look.Body(content).Lines(1)
	r.style(text)
	return text
}

func isText(sign boardwords.Sign) bool { return sign.Piece == "" && sign.Symbol == "" }

func (r *signRow) set(line boardwords.Signs) {
	if slices.Equal(line, r.shown) {
		r.arrange(r.box.Size())
		return
	}
	r.shown, r.signs, r.box.Objects = line, nil, nil
	for _, sign := range line {
		if last := len(r.signs) - 1; last >= 0 && isText(sign) && isText(r.signs[last]) {
			r.signs[last].Text += sign.Text
		} else {
			r.signs = append(r.signs, sign)
		}
	}
	for _, sign := range r.signs {
		r.box.Objects = append(r.box.Objects, r.object(sign))
	}
	r.box.Refresh()
}

func (r *signRow) object(sign boardwords.Sign) fyne.CanvasObject {
	if isText(sign) {
		return r.text(sign.Text)
	}
	return look.Drawing(0, func(pixels int) image.Image {
		if sign.Symbol != "" {
			return art.Symbol(sign.Symbol, engine.White, pixels)
		}
		// Black's would vanish in the dark theme.
		return art.Piece(art.Figure{Side: engine.White, Name: sign.Piece}, pixels, false)
	})
}

func (r *signRow) arrange(size fyne.Size) {
	line := r.box.MinSize().Height
	free := look.Rect(0, look.Whole((size.Height-line)/2), size.Width, line)
	for i, o := range r.box.Objects {
		look.SetVisible(o, free.Width >= line/2)
		if text, is := o.(*look.Text); is {
			r.style(text)
			place := free.Left(min(text.Natural().Width, free.Width), 0)
			look.Place(text, place.X, place.Y, place.Width+1, line)
			continue
		}
		side, margin := pictureIn(r.signs[i], line)
		look.Place(o, look.Whole(free.Left(side+2*margin, 0).X)+margin, free.Y+look.Whole((line-side)/2), side, side)
	}
}

// pictureIn gives the side of a sign's picture in a line of some height. A piece's has a margin of its own, and a
// symbol's has none.
func pictureIn(sign boardwords.Sign, line float32) (side, margin float32) {
	if sign.Symbol != "" {
		return look.Whole(0.72 * line), 1
	}
	return look.Whole(line - 1), -2
}
