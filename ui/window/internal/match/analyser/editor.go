package analyser

import (
	"slices"

	sketching "rookery/ui/internal/sketch"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"

	"rookery/engine/tree"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/study"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

// offered are the glyphs that have a button: those for a move, and those for who stands better.
var offered = [][]tree.Glyph{
	{tree.Brilliant, tree.Good, tree.Interesting, tree.Dubious, tree.Mistake, tree.Blunder},
	{18, 16, 14, 10, 13, 15, 17, 19},
}

// An editor is the pop-up in which a move is annotated, promoted or deleted. Each change is made at once.
type editor struct {
	board   *Board
	node    *study.Node
	input   *look.Input
	glyphs  map[tree.Glyph]*look.Button
	box     *dialog.CustomDialog
	comment string // as it was last stored
}

func (b *Board) openEditor() {
	e := &editor{board: b, node: b.node(), input: look.NewInput(words.Say("Comment")), glyphs: map[tree.Glyph]*look.Button{}}
	notes := e.node.Notes()
	e.comment = boardwords.Sentences(notes.Lead.Text(), notes.Comment.Text())
	e.input.SetText(e.comment)
	e.input.OnLeave, e.input.OnSubmitted = e.keepComment, func(string) { e.box.Hide() }
	content := look.Column(look.Gap, e.input)
	if e.node.Parent() != nil {
		content.Add(e.glyphRow(offered[0]))
	}
	content.Add(cards.Flow(e.actions()...))
	if e.node.Parent() != nil {
		content.Add(e.glyphRow(offered[1]))
	}
	e.box = b.Screen.Dialogs.PopUp(name(e.node), content)
	e.box.SetOnClosed(e.keepComment)
	// On a phone the keyboard would cover the buttons.
	if !fyne.CurrentDevice().IsMobile() {
		b.Screen.Dialogs.Window.Canvas().Focus(e.input)
	}
}

func (e *editor) keepComment() {
	if e.input.Text == e.comment {
		return
	}
	e.comment = e.input.Text
	notes := e.node.Notes()
	notes.Lead, notes.Comment = notes.Lead.WithText(""), notes.Comment.WithText(e.comment)
	e.board.annotate(e.node, notes)
}

func (b *Board) annotate(n *study.Node, notes tree.Notes) {
	b.file.Annotate(n, notes)
	b.edited(b.node())
}

func (e *editor) glyphRow(glyphs []tree.Glyph) fyne.CanvasObject {
	row := look.Flow()
	for _, g := range glyphs {
		e.glyphs[g] = look.NewButton(g.String(), func() {
			e.board.annotate(e.node, e.node.Notes().Toggle(g))
			e.markGlyphs()
		})
		row.Add(e.glyphs[g])
	}
	e.markGlyphs()
	return row
}

func (e *editor) markGlyphs() {
	for g, button := range e.glyphs {
		button.Choose(slices.Contains(e.node.Notes().Glyphs, g))
	}
}

func (e *editor) actions() []notice.Action {
	b, n := e.board, e.node
	closing := func(label string, do func()) notice.Action {
		return notice.Plain(label, func() {
			e.box.Hide()
			do()
		})
	}
	reorder := func(label string, change func(*study.Node)) notice.Action {
		return closing(label, func() {
			change(n)
			b.edited(n)
		})
	}
	actions := []notice.Action{closing(words.Say("Draw arrows"), b.sketch.begin)}
	if sketching.Suits(b.file.Game) {
		actions = append(actions, closing(words.Say("Set up or play"), b.setUp))
	}
	if n.Fork() != nil {
		actions = append(actions, reorder(words.Say("Promote"), b.file.Promote),
			reorder(words.Say("Make main line"), b.file.MakeMain))
	}
	if b.file.CanDelete(n) {
		actions = append(actions, closing(words.Say("Delete from here"), b.delete))
	}
	return actions
}

func (b *Board) delete() { b.edited(b.file.Delete(b.node())) }

// setUp leaves for the board editor, from which the position can also be played.
func (b *Board) setUp() {
	b.Screen.Host.SetUp(b.file.Game, b.file.Game.Position(b.node().Move.Ply.Step.Next))
}
