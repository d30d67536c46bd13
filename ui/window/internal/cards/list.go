package cards

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

// A List is a column whose items stay for as long as they read the same, so that a change elsewhere neither redraws
// them nor loses a press.
type List struct {
	*fyne.Container
	keys []string
}

// NewList makes an empty list.
func NewList(gap float32) *List { return &List{Container: look.Column(gap)} }

// An Item is one thing in a list. Its key must change whenever what it shows or does would.
type Item struct {
	Key   string
	build func() fyne.CanvasObject
}

// NewItem makes an item, which is built only when its key is new.
func NewItem(key string, build func() fyne.CanvasObject) Item { return Item{key, build} }

// Show reports whether anything changed.
func (l *List) Show(items []Item) bool {
	keys := make([]string, len(items))
	for i, item := range items {
		keys[i] = item.Key
	}
	if slices.Equal(keys, l.keys) {
		return false
	}
	built := map[string]fyne.CanvasObject{}
	for i, key := range l.keys {
		built[key] = l.Objects[i]
	}
	objects := make([]fyne.CanvasObject, len(items))
	for i, item := range items {
		objects[i] = built[item.Key]
		if objects[i] == nil {
			objects[i] = item.build()
		}
		delete(built, item.Key)
	}
	l.keys, l.Objects = keys, objects
	l.Layout.Layout(l.Objects, l.Size())
	return true
}

// CaptionItem is a line of small text.
func CaptionItem(text string) Item {
	return Item{text, func() fyne.CanvasObject { return look.Small(text) }}
}

// TitleItem heads a part of a list.
func TitleItem(text string) Item {
	return Item{text, func() fyne.CanvasObject { return look.Strong(text) }}
}

// RowItem is a row whose actions depend on nothing but its words and its subject.
func RowItem(subject, title, detail string, actions ...notice.Action) Item {
	return Item{keyOf(subject+title+detail, actions), func() fyne.CanvasObject { return Row(title, detail, actions...) }}
}

// GameItem is the same with a game's picture.
func GameItem(game, subject, title, detail string, actions ...notice.Action) Item {
	return Item{keyOf(game+subject+title+detail, actions), func() fyne.CanvasObject {
		return GameRow(game, title, detail, actions...)
	}}
}

// CardItem is the same for what stands alone.
func CardItem(title, detail string, actions ...notice.Action) Item {
	return Item{keyOf(title+detail, actions), func() fyne.CanvasObject { return Card(title, detail, actions...) }}
}

// FlowItem is a row of buttons that depend on nothing but their labels.
func FlowItem(actions ...notice.Action) Item {
	return Item{keyOf("", actions), func() fyne.CanvasObject { return Flow(actions...) }}
}

func keyOf(text string, actions []notice.Action) string {
	key := []byte(text)
	for _, a := range actions {
		key = fmt.Append(key, a.Label, a.Do == nil)
	}
	return string(key)
}

// PageLength is how many items of a long list are shown at first.
const PageLength = 30

// A Section is a part of a list under a caption, which shows more when asked.
type Section struct{ more int }

// Of gives the items that the section shows now.
func (s *Section) Of(caption string, items []Item, refresh func()) []Item {
	if hidden := len(items) - PageLength - s.more; hidden > 0 {
		label := words.Say("Show more (%d)", hidden)
		items = append(items[:len(items)-hidden], Item{caption + label, func() fyne.CanvasObject {
			return look.NewButton(label, func() {
				s.more += PageLength
				refresh()
			})
		}})
	}
	return captioned(caption, items)
}

// FirstPage is a section that never shows more.
func FirstPage(caption string, items []Item) []Item {
	return captioned(caption, items[:min(len(items), PageLength)])
}

func captioned(caption string, items []Item) []Item {
	if len(items) == 0 {
		return nil
	}
	return append([]Item{TitleItem(caption)}, items...)
}
