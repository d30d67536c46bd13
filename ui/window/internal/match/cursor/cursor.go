// Package cursor is where the player is in a match: the lane, the ply in sight, and the side at the bottom.
// It knows no widget, and nothing of where the match comes from.
package cursor

import (
	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
)

// latest is the place of a cursor that follows the end of its line.
const latest = -1

// A Cursor is a place in a match. Line and Shown are empty until the match has started.
type Cursor struct {
	Game  games.Entry
	View  lockstep.View
	Lane  lockstep.Lane // the one on the board
	Line  []*lockstep.Ply
	Shown *lockstep.Ply
	Near  engine.Side // at the bottom, unless flipped
	// Aside has the ply at which each lane was left, where lanes need not stand at their ends. Otherwise it is nil.
	Aside []*lockstep.Ply

	at      int
	flipped bool
}

// New is at the end of the middle lane.
func New(view lockstep.View, near engine.Side) *Cursor {
	game, _ := games.Find(view.Terms.Conditions.Game) // the match has been replayed, so its game is known
	return &Cursor{Game: game, View: view, Lane: lockstep.Lane(len(game.Lanes) / 2), Near: near, at: latest}
}

// Head is the lane on the board as it stands now. The match must have started.
func (c *Cursor) Head() lockstep.LaneView { return c.View.Lanes[c.Lane] }

// Standing is the ply that is shown of a lane that is not on the board.
func (c *Cursor) Standing(lane lockstep.Lane) *lockstep.Ply {
	if c.Aside != nil {
		return c.Aside[lane]
	}
	return c.View.Lanes[lane].Ply
}

// Following reports that the latest ply is shown, and the next will be.
func (c *Cursor) Following() bool { return c.at == latest }

// Browsing reports that a lane is shown as it was earlier.
func (c *Cursor) Browsing(lane lockstep.Lane) bool { return lane == c.Lane && !c.Following() }

// Follow goes to the end of the line.
func (c *Cursor) Follow() { c.at = latest }

// Index is the place in the line.
func (c *Cursor) Index() int {
	if c.Following() {
		return len(c.Line) - 1
	}
	return c.at
}

// Seek goes to the ply with an index, or the nearest that there is.
func (c *Cursor) Seek(index int) {
	// An action and the chance turn that it brings are one step.
	if next := index + 1; 0 < index && next < len(c.Line) && c.Line[next].Side == engine.Nobody {
		index++
		if index == c.Index() {
			index -= 2
		}
	}
	c.at = max(index, 0)
	c.clamp()
}

// Stand goes to the very index that is given, in the line that Trace takes next.
func (c *Cursor) Stand(index int) { c.at = index }

// Trace takes the line that ends with a ply, and gives the one of its plies that is to be shown.
func (c *Cursor) Trace(tip *lockstep.Ply) *lockstep.Ply {
	if len(c.Line) == 0 || c.Line[len(c.Line)-1] != tip {
		c.Line = tip.Line()
	}
	c.clamp()
	return c.Line[c.Index()]
}

func (c *Cursor) clamp() {
	if c.at >= len(c.Line)-1 {
		c.at = latest
	}
}

// Bottom is the side that is drawn nearest to the player.
func (c *Cursor) Bottom() engine.Side {
	if c.flipped {
		return c.Near.Other()
	}
	return c.Near
}

// Flip turns the board round.
func (c *Cursor) Flip() { c.flipped = !c.flipped }
