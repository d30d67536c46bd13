// Package look is the window's theme, and the small widgets and layouts that all screens share. It knows no game.
package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// The scale of spacing, in Fyne units.
const (
	Tight  float32 = 4  // between a label and its control
	Gap    float32 = 8  // between controls
	Margin float32 = 12 // inside a card, and between cards
	Break  float32 = 24 // between the parts of a page
	Touch  float32 = 44 // the least side of a control
)

// The scale of type, in points at the usual text size.
const (
	SmallPoints   float32 = 13
	BodyPoints    float32 = 14
	StrongPoints  float32 = 16
	LeadPoints    float32 = 19
	HeadingPoints float32 = 24
	DisplayPoints float32 = 34
)

// Colours that Fyne's theme lacks.
const (
	Surface  fyne.ThemeColorName = "surface"  // of cards
	Muted    fyne.ThemeColorName = "muted"    // for lesser text
	Selected fyne.ThemeColorName = "selected" // of what is chosen
	Praise   fyne.ThemeColorName = "praise"   // for a good move
	Doubt    fyne.ThemeColorName = "doubt"    // for a small fault; a larger one is a warning, and then an error
	// The parts of a score are the same in both themes.
	WhiteSide   fyne.ThemeColorName = "white-side"
	BlackSide   fyne.ThemeColorName = "black-side"
	NeitherSide fyne.ThemeColorName = "neither-side"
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
	Selected:                           {rgb(0x463d28), rgb(0xd3e6dc)},
	Praise:                             {rgb(0x8fd694), rgb(0x1b6526)},
	Doubt:                              {rgb(0x7cc0f5), rgb(0x175c9c)},
	WhiteSide:                          {rgb(0xf6f3ec), rgb(0xf6f3ec)},
	BlackSide:                          {rgb(0x111416), rgb(0x111416)},
	NeitherSide:                        {rgb(0x646b70), rgb(0x646b70)},
	theme.ColorNameSuccess:             {rgb(0x8fd694), rgb(0x1d6b2f)},
	theme.ColorNameWarning:             {rgb(0xf2b23e), rgb(0x8a4e00)},
	theme.ColorNameError:               {rgb(0xff8a7e), rgb(0xb0261c)},
	theme.ColorNameForegroundOnError:   {rgb(0x240503), rgb(0xffffff)},
	theme.ColorNameFocus:               {{0xe8, 0xb4, 0x54, 0x55}, {0x1f, 0x61, 0x54, 0x44}},
	theme.ColorNameSelection:           {{0xe8, 0xb4, 0x54, 0x44}, {0x1f, 0x61, 0x54, 0x33}},
}

// A Theme is the project's colours and sizes.
type Theme struct {
	fyne.Theme
	variant *fyne.ThemeVariant
	points  float32
}

// NewTheme follows the system's light or dark, unless a variant is given. Text is so many times its usual size.
func NewTheme(variant *fyne.ThemeVariant, textScale float32) Theme {
	const largest = 1.3 // past this a button's label would outgrow it
	return Theme{theme.DefaultTheme(), variant, Whole(BodyPoints * min(max(textScale, 1), largest))}
}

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
	switch name {
	case theme.SizeNameText:
		return t.points
	case theme.SizeNameInnerPadding:
		// With a line of text, this makes Fyne's controls Touch high.
		const line = 1.36
		return (Touch + 1 - line*t.points) / 2
	case theme.SizeNameInputRadius, theme.SizeNameSelectionRadius:
		return Gap
	}
	return t.Theme.Size(name)
}
