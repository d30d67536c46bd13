package analyser

import (
	"slices"
	"unicode"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/words"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/notice"
)

// Keys implements match.Guide.
func (*Board) Keys() [][2]string {
	return [][2]string{
		{"V", words.Say("Go to the next variation; also Up and Down")},
		{words.Say("Space"), words.Say("Play the engine's move")},
		{"L, X", words.Say("The engine on or off; the threat")},
		{"E", words.Say("Edit the move: comment, glyphs, promote")},
		{words.Say("Del"), words.Say("Delete from here")}, {"Z", words.Say("Undo")},
	}
}

// TakeKey implements match.Guide.
func (b *Board) TakeKey(name fyne.KeyName) {
	switch name {
	case fyne.KeyUp:
		b.changeVariation(-1)
	case fyne.KeyDown:
		b.changeVariation(1)
	case fyne.KeySpace:
		b.adviser.play(0)
	case fyne.KeyDelete:
		b.delete()
	default:
	}
}

// TakeRune implements match.Guide.
func (b *Board) TakeRune(r rune) {
	switch unicode.ToLower(r) {
	case 'v':
		b.changeVariation(1)
	case 'l':
		b.adviser.toggle()
	case 'x':
		b.adviser.toggleThreat()
	case 'e':
		b.openEditor()
	case 'z':
		b.undo()
	}
}

// changeVariation goes round the alternatives to the move in sight, or else to the one that began its variation.
func (b *Board) changeVariation(by int) {
	n := b.node()
	if n.Parent() != nil && len(n.Parent().Children()) == 1 {
		n = n.Fork()
	}
	if n != nil && n.Parent() != nil {
		choices := n.Parent().Children()
		b.goTo(choices[(n.Rank()+by+len(choices))%len(choices)])
	}
}

func (b *Board) bindUndo() {
	canvas := b.Screen.Dialogs.Window.Canvas()
	canvas.AddShortcut(&fyne.ShortcutUndo{}, func(fyne.Shortcut) {
		if canvas.Overlays().Top() == nil && b.Screen.Source == b && !b.thread.Stopped() {
			b.undo()
		}
	})
}

func (b *Board) unbindUndo() { b.Screen.Dialogs.Window.Canvas().RemoveShortcut(&fyne.ShortcutUndo{}) }

// openMenu has what a small window has no buttons for.
func (b *Board) openMenu() {
	m := b.Screen
	choices := []notice.Action{
		notice.Plain(words.Say("Flip the board"), m.TurnRound),
		notice.Plain(words.Say("To the start"), func() { m.Browse(0) }), notice.Plain(words.Say("To the end"), m.BrowseToEnd),
		notice.Plain(words.Say("Share"), func() { match.Share(m) }),
		notice.Plain(words.Say("Rules"), m.OpenRules), notice.Plain(words.Say("Settings"), m.OpenSettings),
		notice.Plain(words.Say("Done"), b.done),
	}
	m.Dialogs.Menu(words.Say("Analysis"), "", slices.DeleteFunc(choices, func(a notice.Action) bool { return a.Do == nil })...)
}
