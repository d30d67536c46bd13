package tourneys

import (
	"fmt"
	"strconv"

	"fyne.io/fyne/v2"

	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
)

// draft is the draw that waits for a press. Its names are buttons.
func (o *organiser) draft() (items []cards.Item) {
	state := o.state()
	draw, waits := o.controls.Proposal()
	if !waits || len(draw.Pairs) == 0 || len(state.Played) > 0 && !state.OnPress && !state.Paused {
		return nil
	}
	items = []cards.Item{
		cards.TitleItem(words.Say("The draw for round %d", len(state.Played)+1)),
		cards.CaptionItem(words.Say("White is on the left. Press two names to have them change places.")),
	}
	names := o.names()
	row := func(label string, players ...lockstep.Key) {
		key := []byte("draft" + label)
		for _, player := range players {
			key = fmt.Append(key, player, names.Name(person.In(state, player)), player == o.picked)
		}
		items = append(items, cards.NewItem(string(key), func() fyne.CanvasObject { return o.draftRow(label, players) }))
	}
	for i, pair := range draw.Pairs {
		row(strconv.Itoa(i+1), pair[:]...)
	}
	for _, player := range draw.Byes {
		row(describe.Leave(tourney.NoLeave), player)
	}
	return items
}

func (o *organiser) draftRow(label string, players []lockstep.Key) fyne.CanvasObject {
	const labelWidth = 44
	number := look.Small(label).Lines(1)
	objects := []fyne.CanvasObject{number}
	for _, player := range players {
		name := look.Body(o.name(player)).Lines(1).Centred()
		face := look.Custom(func() fyne.Size { return fyne.Size{} }, func(size fyne.Size) {
			height := name.Natural().Height
			look.Place(name, look.Tight, look.Whole((size.Height-height)/2), size.Width-2*look.Tight, height)
		}, name)
		tile, button := look.Tile(name.Content, face, func() { o.pick(player) })
		button.Choose(player == o.picked)
		objects = append(objects, tile)
	}
	return look.Custom(func() fyne.Size { return fyne.NewSize(0, look.Touch) }, func(size fyne.Size) {
		free, height := look.Rect(0, 0, size.Width, size.Height), number.Natural().Height
		look.Place(number, 0, look.Whole((size.Height-height)/2), free.Left(labelWidth, 0).Width, height)
		width := look.Whole((free.Width - look.Tight) / 2)
		for _, tile := range objects[1:] {
			free.Left(width, look.Tight).Holds(tile)
		}
	}, objects...)
}

func (o *organiser) pick(player lockstep.Key) {
	switch first := o.picked; first {
	case lockstep.Key{}:
		o.picked = player
	case player:
		o.picked = lockstep.Key{}
	default:
		o.picked = lockstep.Key{}
		o.decide(func() error { return o.controls.Swap(first, player) })
	}
	o.screen.Attendance.Changed()
}
