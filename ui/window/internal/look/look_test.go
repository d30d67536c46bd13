package look

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
)

// luminance is WCAG's relative luminance.
func luminance(c color.NRGBA) (sum float64) {
	for i, channel := range []uint8{c.R, c.G, c.B} {
		v := float64(channel) / 255
		if v <= 0.04045 {
			v /= 12.92
		} else {
			v = math.Pow((v+0.055)/1.055, 2.4)
		}
		sum += v * []float64{0.2126, 0.7152, 0.0722}[i]
	}
	return sum
}

func TestTextHasEnoughContrastInBothThemes(t *testing.T) {
	grounds := []fyne.ThemeColorName{
		theme.ColorNameBackground, Surface, theme.ColorNameButton, theme.ColorNameInputBackground, Selected,
	}
	for ink, on := range map[fyne.ThemeColorName][]fyne.ThemeColorName{
		theme.ColorNameForeground: grounds, Muted: grounds,
		theme.ColorNameError: grounds, theme.ColorNamePlaceHolder: grounds,
		Doubt: grounds, theme.ColorNameWarning: grounds,
		theme.ColorNamePrimary:             {theme.ColorNameBackground, Surface, Selected},
		theme.ColorNameDisabled:            {theme.ColorNameDisabledButton},
		theme.ColorNameForegroundOnPrimary: {theme.ColorNamePrimary},
		theme.ColorNameForegroundOnError:   {theme.ColorNameError},
	} {
		for _, ground := range on {
			for variant := range 2 {
				a, b := luminance(palette[ink][variant])+0.05, luminance(palette[ground][variant])+0.05
				if ratio := max(a, b) / min(a, b); ratio < 4.5 {
					t.Errorf("%s on %s in variant %d: %.2f", ink, ground, variant, ratio)
				}
			}
		}
	}
}

func TestTextWrapsAtWordsBreaksLongOnesAndKeepsItsTail(t *testing.T) {
	test.NewTempApp(t)
	text := Body("one two three\n" + strings.Repeat("x", 30))
	width := text.measure("one two t").Width
	lines := text.wrap(width)
	if !slices.Equal(lines[:2], []string{"one two", "three"}) ||
		strings.Join(lines[2:], "") != strings.Repeat("x", 30) || len(lines) < 4 {
		t.Errorf("%q", lines)
	}
	name := Body("A very long name indeed #abcdef").Lines(1)
	name.Tail = " #abcdef"
	if lines := name.wrap(2 * width); len(lines) != 1 || !strings.HasSuffix(lines[0], "… #abcdef") ||
		name.measure(lines[0]).Width > 2*width {
		t.Errorf("%q", lines)
	}
}
