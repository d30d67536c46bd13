package projector

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
)

// A poster shows the room the code by which phones join.
type poster struct {
	*fyne.Container
	url string // empty while they cannot
}

func newPoster() *poster { return &poster{Container: container.NewStack()} }

func (p *poster) show(url string) {
	if url == p.url {
		return
	}
	p.url = url
	code, caption := cards.QRCode(url), look.Column(4, look.Heading(words.Say("Scan to play")), look.Strong(url))
	look.Fill(p.Container, look.NewPlate(look.Surface), look.Custom(caption.MinSize, func(size fyne.Size) {
		free := look.Rect(look.Gap, look.Gap, size.Width-2*look.Gap, size.Height-2*look.Gap)
		free.Left(free.Height, look.Gap).Holds(code)
		free.Holds(caption)
	}, code, caption))
}

// takeFrom puts it at the foot of a column, if that has room for a code that can be scanned.
func (p *poster) takeFrom(column *look.Region) {
	const least, most = 120, 320
	height := look.Whole(min(column.Height*0.4, column.Width*0.5, most))
	look.SetVisible(p.Container, p.url != "" && height >= least)
	if p.Visible() {
		column.Bottom(height, look.Gap).Holds(p.Container)
	}
}
