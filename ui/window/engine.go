package window

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/engine"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// computer is the opponent that the current choice asks for.
func (s *shell) computer() app.Player {
	if program := s.home.Settings().Engine; s.choice.Outside && program != "" && app.SuitsEngines(s.choice.Game) {
		return app.Outside(program)
	}
	return app.Computer(min(s.choice.Level, engine.MaxLevel))
}

// engineHeir takes over an outside engine's seat in a local match that is resumed.
func (s *shell) engineHeir() app.Player {
	if program := s.home.Settings().Engine; program != "" {
		return app.Outside(program)
	}
	return app.Computer(engine.MaxLevel)
}

// seat is who plays this window's online matches.
func (s *shell) seat() app.Player {
	if program := s.home.Settings().Engine; s.engineSeated && program != "" {
		return app.Outside(program)
	}
	return app.Player{}
}

// engineCard stores a program only once it has answered.
func engineCard(s *shell) fyne.CanvasObject {
	input, verdict := look.NewInput("A program, such as stockfish"), look.Small("")
	// This lasts until the window closes, so that nobody comes back to find an engine playing for them.
	seated := look.NewCheck("It plays my online matches", func(on bool) { s.engineSeated = on })
	input.Text, seated.Checked = s.home.Settings().Engine, s.engineSeated
	look.SetVisible(seated, input.Text != "")
	adopt := func(program, words string) {
		s.change(func(settings *app.Settings) { settings.Engine, settings.Last.Outside = program, program != "" })
		s.choice.Outside = program != ""
		seated.SetChecked(seated.Checked && program != "")
		look.SetVisible(seated, program != "")
		verdict.SetIn(words, look.Muted)
		s.body.Refresh()
	}
	input.OnSubmitted = func(text string) {
		if strings.TrimSpace(text) == "" {
			adopt("", "The built-in computer plays.")
			return
		}
		verdict.SetIn("Starting it…", look.Muted)
		s.background(func() func() {
			player := app.Outside(text)
			name, err := player.Audition(s.ctx, "")
			return func() {
				if err != nil {
					verdict.SetIn(sentence(err), theme.ColorNameError)
					s.body.Refresh()
					return
				}
				input.SetText(player.Engine)
				adopt(player.Engine, cmp.Or(name, "It")+" is now your computer opponent in the chess games. A game's Options change that.")
			}
		})
	}
	save := plain("Save", func() { input.OnSubmitted(input.Text) })
	card := look.Card(look.Column(4, look.Small("An outside chess engine that speaks UCI"), look.Row(input, buttons(save)...), verdict, seated))
	// A phone lets no program start another.
	look.SetVisible(card, !s.onPhone)
	return card
}

// engineNotice stays until the engine is tried again.
func (m *matchScreen) engineNotice() notice {
	return notice{title: "The match is saved", detail: sentence(m.engineFailure), alarming: true, actions: []action{
		primary("Try again", func() {
			m.engineFailure = nil
			m.table.RestartEngines()
			m.showPanel()
		}),
		plain("Settings", func() { m.leave(settingsTab) }),
	}}
}
