package settings

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/ui/internal/home"
	"rookery/ui/internal/table"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/options"
	"rookery/ui/window/internal/thread"
)

// Engine is the field of the outside engine.
type Engine struct {
	Store
	Thread  *thread.Thread
	Nav     nav.Navigator
	Choice  *options.Choice
	OnPhone bool
}

// field stores a program only once it has answered.
func (s Engine) field() fyne.CanvasObject {
	input, verdict := look.NewInput(words.Say("A program, such as stockfish")), look.Small("")
	seated := look.NewCheck(words.Say("It plays my online matches"), func(on bool) { s.Choice.EngineSeated = on })
	input.Text, seated.Checked = s.Home.Settings.Get().Engine, s.Choice.EngineSeated
	look.SetVisible(seated, input.Text != "")
	adopt := func(program, news string) {
		s.change(func(settings *home.Settings) { settings.Engine, settings.Last.Outside = program, program != "" })
		s.Choice.Outside = program != ""
		seated.SetChecked(seated.Checked && program != "")
		look.SetVisible(seated, program != "")
		verdict.SetIn(news, look.Muted)
		s.Nav.LayOut()
	}
	input.OnSubmitted = func(text string) {
		if strings.TrimSpace(text) == "" {
			adopt("", words.Say("The built-in computer plays."))
			return
		}
		verdict.SetIn(words.Say("Starting it…"), look.Muted)
		s.Thread.Background(func() func() {
			player := table.Outside(text)
			name, err := player.Audition(s.Thread.Context(), "")
			return func() {
				if err != nil {
					verdict.SetIn(notice.Sentence(err), theme.ColorNameError)
					s.Nav.LayOut()
					return
				}
				input.SetText(player.Engine)
				adopt(player.Engine, adopted(name))
			}
		})
	}
	field := look.Labelled(words.Say("An outside chess engine that speaks UCI"),
		cards.Submitted(input, words.Say("Save")), verdict, seated)
	// A phone lets no program start another.
	look.SetVisible(field, !s.OnPhone)
	return field
}

func adopted(name string) string {
	if name == "" {
		return words.Say("It is now your computer opponent in the games that it has. A game's page changes that.")
	}
	return words.Say("%s is now your computer opponent in the games that it has. A game's page changes that.", name)
}
