package window

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"rookery/ui/window/internal/look"
)

// A list is a column whose items are kept for as long as they read the same, so that a change elsewhere neither redraws them nor loses a press.
type list struct {
	*fyne.Container
	keys []string
}

func newList(gap float32) *list { return &list{Container: look.Column(gap)} }

// show reports whether anything changed.
func (l *list) show(count int, key func(int) string, build func(int) fyne.CanvasObject) bool {
	keys := make([]string, count)
	for i := range keys {
		keys[i] = key(i)
	}
	if slices.Equal(keys, l.keys) {
		return false
	}
	kept := map[string]fyne.CanvasObject{}
	for i, k := range l.keys {
		kept[k] = l.Objects[i]
	}
	objects := make([]fyne.CanvasObject, count)
	for i, k := range keys {
		if objects[i] = kept[k]; objects[i] == nil {
			objects[i] = build(i)
		}
		delete(kept, k)
	}
	l.keys, l.Objects = keys, objects
	l.Layout.Layout(l.Objects, l.Size())
	return true
}

// An item is one thing in a list. Its key must change whenever what it shows or does would.
type item struct {
	key   string
	build func() fyne.CanvasObject
}

func (l *list) showItems(items []item) bool {
	return l.show(len(items), func(i int) string { return items[i].key }, func(i int) fyne.CanvasObject { return items[i].build() })
}

func captionItem(text string) item {
	return item{text, func() fyne.CanvasObject { return look.Small(text) }}
}

// rowItem is a card whose actions depend on nothing but its words and its subject.
func rowItem(subject, title, detail string, actions ...action) item {
	key := []byte(subject + title + detail)
	for _, a := range actions {
		key = fmt.Append(key, a.label, a.do == nil)
	}
	return item{string(key), func() fyne.CanvasObject { return rowCard(title, detail, actions...) }}
}

// listPage is how many items of a long list are shown at first.
const listPage = 30

// A section is a part of a list under a caption, which shows more when asked.
type section struct{ more int }

func (sec *section) of(caption string, items []item, refresh func()) []item {
	if len(items) == 0 {
		return nil
	}
	if hidden := len(items) - listPage - sec.more; hidden > 0 {
		label := fmt.Sprintf("Show more (%d)", hidden)
		items = append(items[:len(items)-hidden], item{caption + label, func() fyne.CanvasObject {
			return buttons(plain(label, func() {
				sec.more += listPage
				refresh()
			}))[0]
		}})
	}
	return append([]item{captionItem(caption)}, items...)
}

func rowCard(title, detail string, actions ...action) fyne.CanvasObject {
	return look.Card(look.Row(look.Caption(title, detail), buttons(actions...)...))
}
