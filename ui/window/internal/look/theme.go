// Package look is the window's theme, and the small widgets and layouts that all screens share. It knows no game.
package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Sizes, in Fyne units.
const (
	Touch float32 = 44 // the least side of a control
	Gap   float32 = 8
)

// Colours that Fyne's theme lacks.
const (
	Surface fyne.ThemeColorName = "surface" // of cards
	Muted   fyne.ThemeColorName = "muted"   // for lesser text
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// palette holds each colour in the dark theme and then in the light one, which is how Fyne numbers them.
var palette = map[fyne.ThemeColorName][2]color.NRGBA{
	theme.ColorNameBackground:          {rgb(0x181c1f), rgb(0xf1ece1)},
	Surface:                            {rgb(0x242a2e), rgb(0xfffdf8)},
	theme.ColorNameOverlayBackground:   {rgb(0x242a2e), rgb(0xfffdf8)},
	theme.ColorNameMenuBackground:      {rgb(0x242a2e), rgb(0xfffdf8)},
	theme.ColorNameButton:              {rgb(0x353d43), rgb(0xe3dccb)},
	theme.ColorNameDisabledButton:      {rgb(0x2a3035), rgb(0xede8dc)},
	theme.ColorNameInputBackground:     {rgb(0x14181b), rgb(0xf6f2e8)},
	theme.ColorNameInputBorder:         {rgb(0x78828a), rgb(0x8a8578)},
	theme.ColorNameSeparator:           {rgb(0x353d43), rgb(0xe3dccb)},
	theme.ColorNameForeground:          {rgb(0xefece4), rgb(0x20242a)},
	Muted:                              {rgb(0xb2b9be), rgb(0x535a60)},
	theme.ColorNamePlaceHolder:         {rgb(0xb2b9be), rgb(0x535a60)},
	theme.ColorNameDisabled:            {rgb(0x929aa0), rgb(0x62676b)},
	theme.ColorNamePrimary:             {rgb(0xe8b454), rgb(0x1f6154)},
	theme.ColorNameForegroundOnPrimary: {rgb(0x1a1508), rgb(0xffffff)},
	theme.ColorNameError:               {rgb(0xff8a7e), rgb(0xb0261c)},
	theme.ColorNameForegroundOnError:   {rgb(0x240503), rgb(0xffffff)},
	theme.ColorNameFocus:               {{0xe8, 0xb4, 0x54, 0x55}, {0x1f, 0x61, 0x54, 0x44}},
	theme.ColorNameSelection:           {{0xe8, 0xb4, 0x54, 0x44}, {0x1f, 0x61, 0x54, 0x33}},
}

// The text size and the inner padding together make Fyne's controls at least Touch high.
var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText: 14, theme.SizeNameInnerPadding: 13, theme.SizeNameInputRadius: 8, theme.SizeNameSelectionRadius: 8,
}

// A Theme is the project's colours and sizes.
type Theme struct {
	fyne.Theme
	variant *fyne.ThemeVariant
}

// NewTheme follows the system's light or dark, unless a variant is given.
func NewTheme(variant *fyne.ThemeVariant) Theme { return Theme{theme.DefaultTheme(), variant} }

// Color implements fyne.Theme.
func (t Theme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	if t.variant != nil {
		variant = *t.variant
	}
	if pair, ok := palette[name]; ok {
		return pair[variant&1]
	}
	return t.Theme.Color(name, variant)
}

// Size implements fyne.Theme.
func (t Theme) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return t.Theme.Size(name)
}
