// Package analyser is the analysis board: the match screen's source for a study, with the engine and the review beside it.
// Nothing that is played on it is signed or sent. It knows no other screen.
package analyser

import (
	"time"

	"rookery/ui/window/internal/explorer"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/formation"
	"rookery/ui/internal/study"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/match/frame"
	"rookery/ui/window/internal/match/notation"
	"rookery/ui/window/internal/thread"
)

// A Board lies over a screen's own source, which goes on underneath.
type Board struct {
	match.Still
	under  match.Source
	thread *thread.Thread
	file   *study.File
	places []place // by lane

	ongoing study.Ongoing
	held    bool // the whole study is of a match that goes on
	unseen  bool
	done    func() // nil if there is nothing to go back to

	desk    *frame.Desk
	sheet   *notation.Sheet
	book    *explorer.Explorer
	judge   *judge
	report  *report
	adviser *adviser
	lines   *lines
	sketch  *sketch
}

var _ match.Guide = (*Board)(nil)

// A place is where the person is in a lane, with what follows from that and would take a walk through the tree to find.
type place struct {
	node      *study.Node
	tip       *study.Node // ends the node's line
	fork      *study.Node // begins the innermost variation that the tip is in, or is nil
	departure *study.Node // where the tip's line leaves the game
}

func (b *Board) placeAt(n *study.Node) place {
	tip := n.End()
	return place{n, tip, tip.Fork(), b.file.Departure(tip)}
}

func (b *Board) place() *place     { return &b.places[b.Screen.Lane] }
func (b *Board) node() *study.Node { return b.place().node }

// lastInGame is the node itself, unless that is in a variation.
func (p *place) lastInGame() *study.Node {
	if p.node.Move.Index <= p.departure.Move.Index {
		return p.node
	}
	return p.departure
}

// Visit implements match.Guide.
func (b *Board) Visit(ply *lockstep.Ply) {
	p := b.place()
	p.node = b.file.NodeOf(ply)
	if p.fork != nil && p.node.Move.Index < p.fork.Move.Index {
		*p = b.placeAt(p.node)
	}
}

// goTo shows a node of any lane. It also catches up with a change to the tree.
func (b *Board) goTo(n *study.Node) {
	m := b.Screen
	b.places[n.Move.Lane], m.Aside[n.Move.Lane] = b.placeAt(n), n.Move.Ply
	if n.Move.Lane != m.Lane {
		field.Reveal(m.Field, n.Move.Lane, "")
	}
	m.Show()
}

// edited shows a node after a change, and stores the study.
func (b *Board) edited(n *study.Node) {
	b.goTo(n)
	b.save()
}

func (b *Board) save() {
	write, m := b.file.Changes(), b.Screen
	if write == nil {
		return
	}
	m.Thread.InOrder(func() func() {
		err := write()
		if err == nil {
			return nil
		}
		return func() {
			b.file.Unsaved()
			m.Banner.Warn(err)
		}
	})
}

// Play makes an action from the position in sight, as if the person had made it on the board.
func (b *Board) Play(action engine.Action) { b.Act(b.Screen.Lane, nil, action) }

// Act implements match.Source.
func (b *Board) Act(lane lockstep.Lane, _ *lockstep.Ply, action engine.Action) {
	m := b.Screen
	m.Banner.Clear()
	n, err := b.file.Play(b.places[lane].node, action)
	if err != nil {
		m.Refuse(err)
		return
	}
	m.Field.Acted(n.Move.Action())
	b.edited(n)
}

func (b *Board) undo() {
	if n := b.file.Undo(); n != nil {
		b.Screen.Field.Cancel()
		b.edited(n)
	}
}

// Place implements match.Guide.
func (b *Board) Place() int { return b.node().Move.Index }

// Tip implements match.Source.
func (b *Board) Tip() *lockstep.Ply { return b.place().tip.Move.Ply }

// Turn implements match.Source. Armies are arranged here only if the game itself never got past that.
func (b *Board) Turn(lane lockstep.Lane) (*lockstep.Ply, engine.Side) {
	ply := b.places[lane].node.Move.Ply
	if engine.SetupTime(ply.Step.Next) > 0 && engine.SetupTime(b.Screen.Head().Ply.Step.Next) == 0 {
		return ply, engine.Nobody
	}
	return ply, ply.Step.Next.Turn().First()
}

// Mover implements match.Source.
func (b *Board) Mover(lane lockstep.Lane) engine.Side {
	if lane != b.Screen.Lane {
		return engine.Nobody
	}
	_, side := b.Turn(lane)
	return side
}

// Seat implements match.Source.
func (b *Board) Seat() field.Seat {
	seat := b.under.Seat()
	seat.Study, seat.Shared, seat.Draft = true, false, nil
	if ply, side := b.Turn(b.Screen.Lane); engine.SetupTime(ply.Step.Next) > 0 {
		seat.Draft = func(lockstep.View, *formation.Draft) *formation.Draft { return formation.Usual(side) }
	}
	return seat
}

// Title implements match.Source.
func (b *Board) Title() string { return describe.List(words.Say("Analysis"), b.under.Title()) }

// Clock implements match.Guide.
func (b *Board) Clock(side engine.Side) (left time.Duration, timed bool) {
	return b.node().Move.Clocks[side], b.file.Timed
}

// PGN implements match.Guide.
func (b *Board) PGN() (string, error) { return b.file.PGN() }

// Attend implements match.Guide.
func (b *Board) Attend(looking bool) {
	b.unseen = !looking
	b.Screen.ShowPanel()
}

// ShowBeside implements match.Guide.
func (b *Board) ShowBeside() {
	m, n := b.Screen, b.node()
	m.Aside[m.Lane] = n.Move.Ply
	b.adviser.keepUp()
	b.lines.show()
	b.report.show()
	b.sheet.Show(b.file.Roots[m.Lane], n, b.file.Revision())
	b.showBar()
	enable(b.desk.Undo, b.file.CanUndo())
	// Out of sight it costs nothing, and indexes no library.
	if b.book.Box.Visible() && m.Shown == n.Move.Ply {
		b.book.Show(m.Game, m.Shown.Step.Next, m.Opening())
	}
}

// Close implements match.Source.
func (b *Board) Close(putAside bool) {
	b.save()
	b.unbindUndo()
	b.under.Close(putAside)
}
