package analyser

import (
	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/mistakes"
	"rookery/ui/internal/study"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/explorer"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/drill"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/match/frame"
	"rookery/ui/window/internal/match/notation"
)

// Review opens the board at the start of a screen's match, which must be over, and has the computer go through that
// unless it has. Done leads back.
func Review(m *match.Screen) {
	load(m, stored(m), true, func(b *Board) {
		b.goTo(b.file.Roots[m.Lane])
		b.judge.begin()
	})
}

// Open makes a screen the board for its game or position. A game is shown at its end.
func Open(m *match.Screen) {
	load(m, stored(m), false, func(b *Board) {
		if b.file.HasGame() {
			b.goTo(b.file.End(m.Lane))
		} else {
			b.goTo(b.file.Roots[m.Lane])
		}
	})
}

// Over opens the board on a study's moves, at the ply in sight. They join what is stored of its start. Done leads back.
func Over(m *match.Screen, s *study.Study) {
	shown, start, dir := s.NodeOf(m.Shown), s.Start(), m.Home.Dir
	open := func() (*study.File, error) { return study.Open(dir, start) }
	load(m, open, true, func(b *Board) { b.goTo(b.file.Adopt(s)[shown]) })
}

// stored gives what reads the study of a screen's game, in the background.
func stored(m *match.Screen) func() (*study.File, error) {
	subject, write, dir := study.Subject{View: m.View}, m.Subject().PGN, m.Home.Dir
	return func() (*study.File, error) {
		if write != nil {
			subject.PGN, _ = write(subject.View) // not every game has one
		}
		return study.Open(dir, subject)
	}
}

func load(m *match.Screen, open func() (*study.File, error), returns bool, begin func(*Board)) {
	under, game := m.Source, m.Game
	m.Thread.Background(func() func() {
		file, problem := open()
		ongoing := study.OngoingIn(m.Home.Library, m.Home.Key(), game)
		return func() {
			// A second press has come while the first was reading.
			if m.Source != under {
				return
			}
			b := &Board{Still: match.Still{Screen: m}, under: under, thread: m.Thread.Child(), file: file, ongoing: ongoing}
			b.held = ongoing.Holds(file.Study)
			if returns {
				b.done = b.end
			}
			b.build()
			b.take()
			begin(b)
			m.Banner.Warn(problem)
		}
	})
}

func (b *Board) build() {
	for lane, root := range b.file.Roots {
		if b.file.HasGame() {
			root = b.file.End(lockstep.Lane(lane))
		}
		b.places = append(b.places, b.placeAt(root))
	}
	b.judge, b.adviser, b.sketch = newJudge(b), newAdviser(b), newSketch(b)
	b.report, b.lines, b.sheet = newReport(b), newLines(b), notation.NewSheet()
	b.book = explorer.New(b.thread, b.Screen.Collection, b.Play)
	b.book.Box.Hide()
	b.sheet.OnPick, b.sheet.Dense = b.goTo, func() bool { return b.desk.Dense }
	b.sheet.OnMenu = func(n *study.Node) {
		b.goTo(n)
		b.openEditor()
	}
	parts := frame.DeskParts{
		Moves:  frame.Page{Title: words.Say("Moves"), Content: b.sheet.Box},
		Engine: frame.Page{Title: words.Say("Engine"), Content: b.lines.box},
		Others: []frame.Page{
			{Title: words.Say("Report"), Content: b.report.box}, {Title: words.Say("Explorer"), Content: b.book.Box},
		},
		Glance: b.lines.glance, EngineHeight: b.lines.height, Pen: b.sketch.pen, Undo: b.undo, More: b.openMenu, Done: b.done,
		Timed: b.file.Timed,
	}
	b.desk = b.Screen.Frame.NewDesk(parts)
}

// take makes the board the screen's source.
func (b *Board) take() {
	m := b.Screen
	m.Source, m.Aside = b, nil
	for _, p := range b.places {
		m.Aside = append(m.Aside, p.node.Move.Ply)
	}
	m.Field.HandOverArrows(b.sketch.draw)
	m.Frame.Arrows.Strokes = b.sketch.strokes
	m.Frame.Panel.PreferActions()
	m.Frame.SetDesk(b.desk)
	b.bindUndo()
}

// release undoes take.
func (b *Board) release() {
	m := b.Screen
	b.save()
	b.unbindUndo()
	b.adviser.halt()
	b.sketch.pen.Hide()
	field.Halt(m.Field)
	m.Field.Cancel()
	m.Source, m.Aside, m.Frame.Arrows.Strokes = b.under, nil, nil
	m.Field.HandOverArrows(nil)
	m.Frame.SetDesk(nil)
	m.Follow()
}

func (b *Board) end() {
	b.release()
	b.thread.Stop()
	b.Screen.Show()
}

// learn sets a side's mistakes as puzzles, and then comes back.
func (b *Board) learn(side engine.Side) {
	m, at := b.Screen, b.node()
	round := mistakes.NewRound(b.file.Study, mistakes.In(b.file.Study, side))
	b.release()
	drill.Begin(m, round, drill.Ways{Save: b.save, Done: func() {
		b.take()
		b.goTo(at)
	}})
}
