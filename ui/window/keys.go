package window

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/mobile"
	"fyne.io/fyne/v2/layout"

	"rookery/engine"
	"rookery/ui/window/internal/look"
)

var (
	matchKeys = [][2]string{
		{"Left, Right", "Step through the moves"}, {"Home, End", "Jump to the start or the end"}, {"F", "Flip the board"},
		{"Enter", "Type a move"}, {"Esc", "Cancel"}, {"Backspace", "Leave the board"},
	}
	screenKeys = [][2]string{{"1 to 6", "Go to a tab"}, {"Up, Down", "Scroll; also the page keys"}, {"Esc", "Go back"}}
	commonKeys = [][2]string{{"Tab", "Next button; Enter presses it"}, {"?", "Show this list"}}
)

func (s *shell) typedKey(key *fyne.KeyEvent) {
	canvas := s.window.Canvas()
	switch inMatch := s.match != nil && canvas.Overlays().Top() == nil; {
	case key.Name == mobile.KeyBack:
		if !s.goBack() {
			s.leaveProgram()
		}
	case key.Name == fyne.KeyBackspace, key.Name == fyne.KeyEscape && !inMatch:
		s.goBack()
	case inMatch:
		s.match.typedKey(key.Name)
	default:
		look.ScrollKey(canvas, key.Name)
	}
}

// goBack closes whatever is in front, and reports whether there was anything.
func (s *shell) goBack() bool {
	switch overlay := s.window.Canvas().Overlays().Top(); {
	case overlay != nil:
		overlay.Hide()
	case s.projector != nil:
		s.leaveProjector()
	case s.match != nil && s.match.sheetOpen:
		s.match.openSheet(false)
	case s.match != nil:
		s.match.back.OnTapped()
	case !s.screen.isTab:
		s.show(s.tabs.current)
	case s.tabs.current != playTab:
		s.show(playTab)
	default:
		return false
	}
	return true
}

func (*shell) leaveProgram() {
	if phone, ok := fyne.CurrentApp().Driver().(mobile.Driver); ok {
		phone.GoBack()
	}
}

func (m *matchScreen) typedKey(name fyne.KeyName) {
	if m.field.key(name) {
		return
	}
	switch canvas := m.shell.window.Canvas(); name {
	case fyne.KeyLeft:
		m.browse(m.index() - 1)
	case fyne.KeyRight:
		m.browse(m.index() + 1)
	case fyne.KeyHome:
		m.browse(0)
	case fyne.KeyEnd:
		m.browse(len(m.line))
	case fyne.KeyReturn, fyne.KeyEnter:
		if m.underWay() && m.view.Started() && m.side() != engine.Nobody || m.mover() != engine.Nobody {
			if m.study == nil {
				m.browse(len(m.line))
			}
			m.openSheet(false)
			m.panel.showInput(true)
			canvas.Focus(m.panel.input)
		}
	case fyne.KeyEscape:
		canvas.Unfocus()
		m.field.Cancel()
		m.openSheet(false)
		m.clearBanner()
		m.showPanel()
	}
}

func (s *shell) typedRune(r rune) {
	switch {
	case s.window.Canvas().Overlays().Top() != nil || s.projector != nil:
	case r == '?':
		s.listKeys()
	case s.match != nil:
		if r == 'f' || r == 'F' {
			s.match.flip()
		}
	case '1' <= r && int(r-'1') < len(tabTitles):
		s.show(tab(r - '1'))
	}
}

func (s *shell) listKeys() {
	keys, list := screenKeys, look.Column(4)
	if s.match != nil {
		keys = slices.Concat(s.match.field.keys(), matchKeys)
	}
	for _, row := range slices.Concat(keys, commonKeys) {
		key := container.New(layout.NewGridWrapLayout(fyne.NewSize(96, 22)), look.Strong(row[0]))
		list.Add(look.RowAround(1, key, look.Small(row[1])))
	}
	s.popUp("Keys", list)
}
