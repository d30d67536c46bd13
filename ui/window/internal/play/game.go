package play

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/home"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/options"
)

// Open shows a game's page, with the last opponent chosen.
func (s *Screen) Open(game games.Entry) { s.open(game, s.Choice.Opponent) }

func opponentTitle(opponent home.Opponent) string {
	return map[home.Opponent]string{
		home.VersusComputer: words.Say("Computer"), home.OnThisDevice: words.Say("This device"),
		home.Nearby: words.Say("Nearby"), home.ByInvite: words.Say("Invite"),
	}[opponent]
}

// open changes nothing for Play now until Start is pressed.
func (s *Screen) open(game games.Entry, opponent home.Opponent) { s.OpenAt(game, "", opponent) }

// OpenAt is for a position that has been set up, which holds for any opponent.
func (s *Screen) OpenAt(game games.Entry, position string, opponent home.Opponent) {
	draft, summary, terms := s.Choice.Draft(), look.Small("").Lines(2), look.Column(0)
	draft.Position = "" // it is for one match, unless Play now asks for the same again
	changed := func() { summary.Set(draft.Words()) }
	choose := func(opponent home.Opponent) {
		typed := draft.Position
		draft.Set(game.Name, opponent)
		if position != "" {
			draft.Position, draft.Rated = cmp.Or(typed, position), false
		}
		terms.Objects = []fyne.CanvasObject{draft.Form(options.OneMatch, changed)}
		changed()
		s.Nav.LayOut()
	}
	choose(opponent)
	opponents := look.Choices(words.Say("Opponent"),
		[]home.Opponent{home.VersusComputer, home.OnThisDevice, home.Nearby, home.ByInvite}, opponentTitle, opponent, choose)
	start := look.Primary(words.Say("Start"), func() {
		if _, err := draft.Conditions(); err != nil {
			s.Report(err)
			return
		}
		s.Choice.Choice = draft.Choice
		s.Start(game.Name, draft.Opponent)
	})
	s.Nav.Open(nav.Page{Content: nav.Under(s.bar(game, draft), gameLayout(game, look.Card(opponents, terms), summary, start))})
}

// bar has a symbol for Analyse in a narrow window, or the title would be cut.
func (s *Screen) bar(game games.Entry, draft *options.Choice) fyne.CanvasObject {
	const wordFrom = 480
	word := look.NewButton(words.Say("Analyse"), func() { s.analyse(game, draft) })
	symbol := look.IconButton("analyse", word.OnTapped)
	symbol.Name = word.Text
	bar := nav.Bar(func() { s.Nav.Show(nav.Play) }, words.Lookup(game.Title), word, symbol,
		look.NewButton(words.Say("Learn"), func() { s.Learn(game) }))
	return look.Custom(func() fyne.Size { return fyne.NewSize(0, bar.MinSize().Height) }, func(size fyne.Size) {
		look.SetVisible(word, size.Width >= wordFrom)
		look.SetVisible(symbol, size.Width < wordFrom)
		bar.Resize(size)
	}, bar)
}

// analyse has no seed, so that a random start is the same each time, with what was played from it.
func (s *Screen) analyse(game games.Entry, draft *options.Choice) {
	conditions, err := draft.Conditions()
	s.Report(err)
	if err == nil {
		s.Analyse(game, engine.Setup{Options: conditions.Options, Position: conditions.Position})
	}
}

// gameLayout has the picture beside the form in a wide window. Start follows the form, and stays in sight if that scrolls.
func gameLayout(game games.Entry, form, summary, start fyne.CanvasObject) fyne.CanvasObject {
	const besideFrom, smallCover, startWidth = 736, 72, 140
	sentence := words.Lookup(game.Summary)
	cover, lead := cards.Cover(game.Name, 0), look.Body(sentence).Sized(look.LeadPoints)
	brief := look.RowAround(1, cards.Cover(game.Name, smallCover), look.Body(sentence))
	column := look.Column(look.Margin, brief, form)
	scroll := container.NewVScroll(column)
	return look.Wide(look.Custom(scroll.MinSize, func(size fyne.Size) {
		// The bar has a margin of its own.
		free, beside := look.Rect(0, -look.Margin, size.Width, size.Height+look.Margin), size.Width >= besideFrom
		look.SetVisible(brief, !beside)
		look.SetVisible(cover, beside)
		look.SetVisible(lead, beside)
		if beside {
			side := look.Whole(min(0.42*free.Width, 0.8*free.Height))
			left := free.Left(side, look.Break)
			left.Top(side, look.Margin).Holds(cover)
			left.Top(look.HeightAt(lead, side), 0).Holds(lead)
		}
		const footHeight = look.Touch + look.Tight
		free.Top(min(look.HeightAt(column, free.Width), free.Height-footHeight-look.Gap), look.Gap).Holds(scroll)
		foot := free.Top(footHeight, 0)
		foot.Right(startWidth, look.Gap).Holds(start)
		height := look.HeightAt(summary, foot.Width)
		look.Place(summary, foot.X, foot.Y+(foot.Height-height)/2, foot.Width, height)
	}, cover, lead, scroll, summary, start))
}
