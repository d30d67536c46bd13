package match

import (
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/prompt"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/match/field"
)

func keys() [][2]string {
	return [][2]string{
		{words.Say("Left, Right"), words.Say("Step through the moves; so does the wheel")},
		{words.Say("Home, End"), words.Say("Jump to the start or the end")}, {"F", words.Say("Flip the board")},
		{words.Say("Enter"), words.Say("Type a move")}, {words.Say("Esc"), words.Say("Cancel")},
		{words.Say("Backspace"), words.Say("Leave the board")},
	}
}

// Keys lists those that the screen takes, each with what it does.
func (s *Screen) Keys() [][2]string {
	if guide, is := s.Source.(Guide); is {
		return slices.Concat(s.Field.Keys(), guide.Keys(), keys())
	}
	return slices.Concat(s.Field.Keys(), keys())
}

// Back closes the drawer or the sheet, or else leaves the screen.
func (s *Screen) Back() {
	switch {
	case s.Frame.CloseDrawer():
	case s.Frame.SheetOpen():
		s.Frame.OpenSheet(false)
	default:
		s.Frame.Back.OnTapped()
	}
}

// TypedRune takes a letter that no control has taken.
func (s *Screen) TypedRune(r rune) {
	if r == 'f' || r == 'F' {
		s.TurnRound()
	} else if guide, is := s.Source.(Guide); is {
		guide.TakeRune(r)
	}
}

// TypedKey takes a key that no control has taken.
func (s *Screen) TypedKey(name fyne.KeyName) {
	if keyboard, has := s.Field.(field.Keyboard); has && keyboard.TakeKey(name) {
		return
	}
	switch name {
	case fyne.KeyLeft:
		s.Browse(s.Index() - 1)
	case fyne.KeyRight:
		s.Browse(s.Index() + 1)
	case fyne.KeyHome:
		s.Browse(0)
	case fyne.KeyEnd:
		s.BrowseToEnd()
	case fyne.KeyReturn, fyne.KeyEnter:
		s.openInput()
	case fyne.KeyEscape:
		s.Dialogs.Window.Canvas().Unfocus()
		s.Field.Cancel()
		s.Frame.CloseDrawer()
		s.Frame.OpenSheet(false)
		s.Banner.Clear()
		s.ShowPanel()
	default:
		if guide, is := s.Source.(Guide); is {
			guide.TakeKey(name)
		}
	}
}

func (s *Screen) openInput() {
	seat := s.Seat()
	if seat.UnderWay && s.View.Started() && seat.Side != engine.Nobody {
		s.BrowseToEnd()
	} else if s.MoverIn(s.Lane) == engine.Nobody {
		return
	}
	s.Frame.CloseDrawer()
	s.Frame.OpenSheet(false)
	s.Frame.Call(true)
	s.Frame.Panel.OpenInput(s.Dialogs.Window.Canvas())
}

// typedMove plays what was typed. A refused move stays in the input, to be mended.
func (s *Screen) typedMove(text string) {
	if strings.TrimSpace(text) != "" {
		typed := prompt.Read(s.Game, text, s.Lane)
		act, err := typed.Act(s.Source.Turn(typed.Lane))
		if err != nil {
			s.Banner.Warn(errors.New(boardwords.Named(words.Explain(err), s.Home.Settings.Get().ChessNames)))
			return
		}
		s.Act(act.Lane, act.After, act.Action)
	}
	s.Dialogs.Window.Canvas().Unfocus()
}
