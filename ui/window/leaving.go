package window

import (
	"strings"

	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

// confirmLeaving asks first if a match with clocks is under way.
func (s *stage) confirmLeaving(leave func()) {
	m := s.match
	if m == nil || !m.Seat().UnderWay || m.Seat().Watching || !m.View.Terms.Conditions.Time.Timed() {
		leave()
		return
	}
	warning := words.Say("The clocks stop until you come back to it.")
	if m.Seat().Online {
		warning = words.Say("The clocks go on running, and after a minute your opponent may claim the win.")
	}
	s.env.Dialogs.Ask(words.Say("Leave the match?"), look.Body(warning),
		notice.Plain(words.Say("Stay"), func() {}), notice.Plain(words.Say("Leave"), leave))
}

// confirmQuitting also asks if phones or a tournament depend on this program.
func (s *stage) confirmQuitting(quit func()) {
	var warnings []string
	if s.networking.connection.Phones().Guests > 0 {
		warnings = append(warnings, words.Say("Phones play through this program. They are cut off, and can lose their games."))
	}
	if attendance := s.networking.attendance; attendance.Busy() && attendance.Tournament().Organising() {
		warnings = append(warnings, words.Say("Your tournament stops until you come back, or a deputy takes over."))
	} else if attendance.Busy() {
		warnings = append(warnings, words.Say("You are in a tournament, and lose a game that you miss."))
	}
	if len(warnings) == 0 {
		s.confirmLeaving(quit)
		return
	}
	s.env.Dialogs.Ask(words.Say("Close Rookery?"), look.Body(strings.Join(warnings, " ")),
		notice.Plain(words.Say("Stay"), func() {}), notice.Plain(words.Say("Quit"), func() { s.confirmLeaving(quit) }))
}
