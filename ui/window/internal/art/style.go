package art

import (
	"image/color"
	"slices"
	"sync/atomic"

	"rookery/engine/message"
)

// A Board is the colours of the squares, the same in both themes.
type Board struct {
	Name, Title string
	Light, Dark color.NRGBA
}

// Boards lists them, the usual one first.
func Boards() []Board {
	return []Board{
		{"moss", message.Fixed("Moss"), color.NRGBA{0xee, 0xe4, 0xcb, 0xff}, color.NRGBA{0x84, 0xa2, 0x8c, 0xff}},
		{"walnut", message.Fixed("Walnut"), color.NRGBA{0xec, 0xdc, 0xc0, 0xff}, color.NRGBA{0xa9, 0x83, 0x6a, 0xff}},
		{"harbour", message.Fixed("Harbour"), color.NRGBA{0xe3, 0xe8, 0xea, 0xff}, color.NRGBA{0x86, 0xa0, 0xb5, 0xff}},
		{"heather", message.Fixed("Heather"), color.NRGBA{0xeb, 0xe3, 0xe8, 0xff}, color.NRGBA{0xa2, 0x8c, 0xac, 0xff}},
	}
}

// A Set is a drawing of each piece.
type Set struct{ Name, Title string }

// Sets lists them, the usual one first.
func Sets() []Set {
	return []Set{{"classic", message.Fixed("Classic")}, {"modern", message.Fixed("Modern")}}
}

// A Style is a board and its pieces.
type Style struct {
	Board Board
	Set   Set
}

// StyleOf takes the usual board or set for a name that it does not know.
func StyleOf(board, set string) Style {
	return Style{
		Boards()[max(0, slices.IndexFunc(Boards(), func(b Board) bool { return b.Name == board }))],
		Sets()[max(0, slices.IndexFunc(Sets(), func(s Set) bool { return s.Name == set }))],
	}
}

// Like the toolkit's theme, a style is the whole program's.
var chosen atomic.Pointer[Style]

// Use has everything drawn in a style from now on.
func Use(s Style) { chosen.Store(&s) }

// Current is the style in use.
func Current() Style {
	if s := chosen.Load(); s != nil {
		return *s
	}
	return StyleOf("", "")
}
