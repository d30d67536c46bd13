package settings

import (
	"cmp"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/ui/internal/home"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/sound"
)

// Preferences are the settings that can be changed during a match.
type Preferences struct {
	Store
	Sound   sound.Speaker
	Changed func()
}

// Apply changes the look of every window.
func Apply(s home.Settings) {
	variants := map[home.Theme]*fyne.ThemeVariant{
		home.LightTheme: new(theme.VariantLight), home.DarkTheme: new(theme.VariantDark),
	}
	art.Use(art.StyleOf(s.Board, s.Pieces))
	fyne.CurrentApp().Settings().SetTheme(look.NewTheme(variants[s.Theme], float32(s.TextSize)/100))
}

// Page holds them alone.
func (p Preferences) Page() fyne.CanvasObject { return look.Page(append(p.looks(), p.play())...) }

func (p Preferences) restyle(change func(*home.Settings)) {
	p.change(change)
	Apply(p.Home.Settings.Get())
	p.Changed()
}

func (p Preferences) looks() []fyne.CanvasObject {
	now := p.Home.Settings.Get()
	sample := func(with func(*art.Style)) fyne.CanvasObject {
		return look.Drawing(0, func(pixels int) image.Image {
			style := art.Current()
			with(&style)
			return style.Sample(pixels)
		})
	}
	if !now.Sound {
		now.Volume = 0
	}
	return []fyne.CanvasObject{
		look.Choices(words.Say("Theme"), []home.Theme{home.SystemTheme, home.LightTheme, home.DarkTheme}, themeTitle, now.Theme,
			func(t home.Theme) { p.restyle(func(s *home.Settings) { s.Theme = t }) }),
		look.Pictures(words.Say("Board"), art.Boards(), func(b art.Board) string { return words.Lookup(b.Title) },
			func(b art.Board) fyne.CanvasObject { return sample(func(s *art.Style) { s.Board = b }) },
			art.Current().Board, func(b art.Board) { p.restyle(func(s *home.Settings) { s.Board = b.Name }) }),
		look.Pictures(words.Say("Pieces"), art.Sets(), func(set art.Set) string { return words.Lookup(set.Title) },
			func(set art.Set) fyne.CanvasObject { return sample(func(s *art.Style) { s.Set = set }) },
			art.Current().Set, func(set art.Set) { p.restyle(func(s *home.Settings) { s.Pieces = set.Name }) }),
		look.Choices(words.Say("Text size"), []home.Percent{100, 115, 130}, percentTitle, now.TextSize,
			func(size home.Percent) { p.restyle(func(s *home.Settings) { s.TextSize = size }) }),
		look.Choices(words.Say("Volume"), []home.Percent{0, 25, 50, 75, 100}, percentTitle, now.Volume, p.setVolume),
	}
}

func (p Preferences) setVolume(volume home.Percent) {
	p.change(func(s *home.Settings) { s.Sound, s.Volume = volume > 0, cmp.Or(volume, s.Volume) })
	p.Sound.Play(sound.Move)
}

func (p Preferences) play() fyne.CanvasObject {
	now := p.Home.Settings.Get()
	toggle := func(label string, field func(*home.Settings) *bool) fyne.CanvasObject {
		check := look.NewCheck(label, func(on bool) {
			p.change(func(settings *home.Settings) { *field(settings) = on })
			p.Changed()
		})
		check.Checked = *field(&now)
		return check
	}
	return look.Column(0,
		toggle(words.Say("Pieces slide"), func(s *home.Settings) *bool { return &s.Motion }),
		toggle(words.Say("Always promote to a queen"), func(s *home.Settings) *bool { return &s.AutoQueen }),
		toggle(words.Say("Chess names in Tavreli"), func(s *home.Settings) *bool { return &s.ChessNames }),
		toggle(words.Say("Far side upside down"), func(s *home.Settings) *bool { return &s.UpsideDown }),
	)
}

func themeTitle(t home.Theme) string {
	titles := map[home.Theme]string{
		home.SystemTheme: words.Say("System"), home.LightTheme: words.Say("Light"), home.DarkTheme: words.Say("Dark"),
	}
	return cmp.Or(titles[t], string(t))
}

func percentTitle(share home.Percent) string {
	if share == 0 {
		return words.Say("Off")
	}
	return words.Say("%d%%", share)
}
