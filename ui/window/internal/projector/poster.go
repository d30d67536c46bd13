package projector

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/ui/internal/serving"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
)

// A poster shows the room the QR codes by which phones play and follow the results.
type poster struct {
	*fyne.Container
	url string // empty while they cannot
}

func newPoster() *poster { return &poster{Container: container.NewStack()} }

func (p *poster) show(phones serving.Status) {
	if phones.URL() == p.url {
		return
	}
	p.url = phones.URL()
	codes := []fyne.CanvasObject{cards.QRCode(p.url), cards.QRCode(phones.ResultsURL())}
	captions := []*look.Text{look.Strong(words.Say("Scan to play")).Centred(), look.Strong(words.Say("Results")).Centred()}
	address := look.Body(p.url).Centred()
	look.Fill(p.Container, look.NewPlate(look.Surface), look.Custom(func() fyne.Size {
		return fyne.Size{}
	}, func(size fyne.Size) {
		free := look.Rect(look.Gap, look.Tight, size.Width-2*look.Gap, size.Height-2*look.Tight)
		line := look.Whole(min(free.Height/7, free.Width/14))
		side := look.Whole(min(free.Height-2*line, 0.42*free.Width))
		free.Top((free.Height-side-2*line)/2, 0)
		band := free.Top(side+line, 0)
		address.Fills(free.Top(line, 0))
		for i, code := range codes {
			half := band.Left(free.Width/2, 0)
			captions[i].Fills(half.Top(line, 0))
			look.Place(code, half.X+look.Whole((half.Width-side)/2), half.Y, side, side)
		}
	}, codes[0], codes[1], captions[0], captions[1], address))
}

// takeFrom puts it at the foot of a column, if that has room for a code that can be scanned.
func (p *poster) takeFrom(column *look.Region) {
	const least = 130
	height := look.Whole(min(column.Height*0.36, column.Width*0.56))
	look.SetVisible(p.Container, p.url != "" && height >= least)
	if p.Visible() {
		column.Bottom(height, gap).Holds(p.Container)
	}
}
