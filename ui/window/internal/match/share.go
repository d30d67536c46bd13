package match

import (
	"rookery/engine/pgn"
	"rookery/lockstep"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/notice"
)

// Share offers the ways to take a screen's game elsewhere.
func Share(s *Screen) {
	s.Frame.Result.Dismiss()
	if s.Shown == nil {
		return
	}
	copying := func(label, text, done string) notice.Action {
		return notice.Plain(label, func() {
			dialogs.Copy(text)
			s.Banner.Inform(done)
		})
	}
	states := s.View.States()
	for lane := range states {
		states[lane] = s.Standing(lockstep.Lane(lane)).Step.Next
	}
	states[s.Lane] = s.Shown.Step.Next
	write := s.subject.PGN
	if guide, is := s.Source.(Guide); is {
		write = func(lockstep.View) (string, error) { return guide.PGN() }
	}
	position, name := s.Game.PositionOf(states), s.View.ID.Short()
	ways := []notice.Action{copying(words.Say("Copy position"), position, words.Say("The position is copied."))}
	if pgn.Holds(s.Shown.Step.Next) && write != nil {
		text, err := write(s.View)
		s.Banner.Warn(err)
		ways = []notice.Action{
			copying(words.Say("Copy FEN"), position, words.Say("The FEN is copied.")),
			copying(words.Say("Copy PGN"), text, words.Say("The PGN is copied.")).OnlyIf(err == nil),
			notice.Plain(words.Say("Save PGN"), func() { s.Dialogs.SaveAs(name+".pgn", []byte(text)) }).OnlyIf(err == nil),
		}
	}
	if s.subject.Record != nil {
		ways = append(ways, notice.Plain(words.Say("Save record"), func() {
			s.Dialogs.Export(name+".rookery", s.subject.Record)
		}))
	}
	s.Dialogs.Menu(words.Say("Share"), "", ways...)
}
