package flickboard

import (
	"math/cmplx"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/driver/mobile"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/ui/window/internal/look"
)

var (
	_ desktop.Mouseable = (*Board)(nil)
	_ mobile.Touchable  = (*Board)(nil)
	_ fyne.Draggable    = (*Board)(nil)
)

// In squares. A finger is wider than a pawn, so a press reaches beyond the disc.
const (
	pressReach = 0.5
	leastPull  = 0.45
	leastDrag  = 0.15
)

// How far the arrow keys turn the aim, anticlockwise: about a sixth of a degree, or three degrees.
var nudges = map[fyne.KeyName]int{fyne.KeyLeft: 32, fyne.KeyRight: -32, fyne.KeyUp: 512, fyne.KeyDown: -512}

// A hand is a press that has not been let go.
type hand struct {
	holding, dragging bool
	finger            *look.Finger // nil for a mouse
	onPiece           bool         // it began on the selected piece
	picked            bool         // it selected that piece, so a plain tap leaves it selected
	start, at         spot
}

// pieceAt prefers the player's own pieces, unless the press is right on another.
func (b *Board) pieceAt(at spot) flick.ID {
	found, nearest := flick.NoPiece, pressReach
	for _, p := range b.pieces {
		distance := cmplx.Abs(b.spotOf(p.At) - at)
		if distance < radius(p.Role) {
			return p.ID
		}
		if distance < nearest && (p.ID.Side() == b.state.Mover || b.state.Mover == engine.Nobody) {
			found, nearest = p.ID, distance
		}
	}
	return found
}

func (b *Board) targetAt(at spot) (flick.Square, bool) {
	s, onBoard := b.squareAt(at)
	return s, onBoard && slices.Contains(b.targets, s)
}

func (b *Board) press(position fyne.Position, finger *look.Finger) {
	if b.state.Game == nil || b.state.Cover != "" {
		return
	}
	defer b.changed()
	// The game has moved on already, so a player who is ready need not wait for the show.
	if b.state.Mover != engine.Nobody {
		b.Stop()
	} else if b.Playing() {
		return
	}
	at := b.layout().spot(position)
	id := b.pieceAt(at)
	_, onTarget := b.targetAt(at)
	// With a piece in hand, only another of the player's own takes the press from it.
	inHand := b.loaded() && (id == flick.NoPiece || id.Side() != b.state.Mover) || onTarget && !b.rightOn(id, at)
	picked := !inHand && id != b.selected
	if picked && id == flick.NoPiece && b.selected != flick.NoPiece {
		b.refuse(at)
	}
	if picked {
		b.pick(id)
	}
	b.hand = hand{holding: b.selected != flick.NoPiece, finger: finger, onPiece: !inHand, picked: picked, start: at, at: at}
}

func (b *Board) rightOn(id flick.ID, at spot) bool {
	return slices.ContainsFunc(b.pieces, func(p flick.Piece) bool {
		return p.ID == id && cmplx.Abs(b.spotOf(p.At)-at) < radius(p.Role)
	})
}

// pull is the way from the band's anchor to the hand.
func (b *Board) pull() spot {
	piece, _ := b.Selected()
	if b.hand.onPiece {
		return b.hand.at - b.spotOf(piece.At)
	}
	return b.hand.at - b.hand.start
}

// carrying reports that the selected piece itself follows the hand.
func (b *Board) carrying() bool {
	return b.hand.dragging && b.hand.onPiece && !b.loaded() && len(b.targets) > 0
}

func (b *Board) follow(position fyne.Position) {
	b.hand.at = b.layout().spot(position)
	travel := cmplx.Abs(b.hand.at - b.hand.start)
	b.hand.dragging = b.hand.dragging || travel > leastDrag
	if !b.hand.dragging || !b.loaded() {
		return
	}
	// A press at a piece's edge is already some way from its centre, so the hand must also have travelled.
	b.aim = nil
	if cmplx.Abs(b.pull()) >= leastPull && travel >= 2*leastDrag {
		b.aim, b.pulled = new(b.angleOf(-b.pull())), true
	}
}

func (b *Board) release() {
	held, carried := b.hand, b.carrying()
	if !held.holding {
		return
	}
	defer b.changed()
	b.hand = hand{}
	square, onTarget := b.targetAt(held.at)
	switch piece, _ := b.Selected(); {
	case held.dragging && b.Backward():
		// It stays aimed, for the player who meant it.
	case held.dragging && b.loaded():
		b.Fire()
	case onTarget && (carried || !held.onPiece):
		b.put(square, carried)
	case carried:
		b.refuse(held.at)
		b.start(returning(b.pieces, b.state.Game, piece.ID, held.at))
	case held.dragging && held.onPiece:
		b.refuse(held.at)
	case !held.picked && !held.dragging:
		b.deselect()
	}
}

// Key aims with the arrows, fires with Space, and steps through the player's pieces with N. It reports whether it took
// the key.
func (b *Board) Key(name fyne.KeyName) bool {
	nudge, isArrow := nudges[name]
	switch {
	case b.state.Mover == engine.Nobody || b.arranging():
		return false
	case name == fyne.KeyN:
		b.Stop()
		b.pickNext()
	case !b.loaded():
		return false
	case name == fyne.KeySpace:
		b.Fire()
	case !isArrow:
		return false
	case b.aim == nil:
		g := b.state.Game
		b.aim = new(flick.Bearing(g.Piece(b.selected).At, g.Piece(g.King(b.state.Mover.Other())).At))
	default:
		*b.aim, b.pulled = *b.aim+flick.Angle(nudge), false
	}
	b.changed()
	return true
}

func (b *Board) pickNext() {
	own := slices.DeleteFunc(slices.Clone(b.pieces), func(p flick.Piece) bool {
		return p.ID.Side() != b.state.Mover || !b.state.Game.MayFire(p.ID)
	})
	next := slices.IndexFunc(own, func(p flick.Piece) bool { return p.ID == b.selected }) + 1
	b.pick(own[next%len(own)].ID)
}

// MouseDown presses, or with the right button cancels.
func (b *Board) MouseDown(e *desktop.MouseEvent) {
	if e.Button == desktop.MouseButtonPrimary {
		b.press(e.Position, look.FingerBehind(e.Position))
		return
	}
	if b.selected == flick.NoPiece && e.Button == desktop.MouseButtonSecondary {
		b.sketch.from = new(e.Position)
	}
	b.Cancel()
}

// MouseUp lets go.
func (b *Board) MouseUp(e *desktop.MouseEvent) {
	if e.Button == desktop.MouseButtonPrimary && b.hand.holding {
		b.follow(e.Position)
		b.release()
	}
	b.sketch.end(e)
}

// Dragged pulls the band or carries a piece, also outside the board.
func (b *Board) Dragged(e *fyne.DragEvent) {
	if !b.hand.holding {
		return
	}
	at, lifted := b.hand.finger.Follow(e)
	b.follow(at)
	if lifted {
		b.release()
	} else {
		b.changed()
	}
}

// DragEnd lets go. It is all that comes when that happens outside the board.
func (b *Board) DragEnd() { b.release() }

// TouchDown is a press with a finger.
func (b *Board) TouchDown(e *mobile.TouchEvent) { b.press(e.Position, look.NewFinger(e.Position)) }

// TouchUp implements mobile.Touchable.
func (b *Board) TouchUp(*mobile.TouchEvent) { b.release() }

// TouchCancel implements mobile.Touchable. The drag goes on, and ends in DragEnd.
func (*Board) TouchCancel(*mobile.TouchEvent) {}
