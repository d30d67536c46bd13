// Package board is the chess board on screen: it draws a state, and turns presses and drags into actions.
// It asks the game what is legal, and knows nothing of matches.
package board

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/tavreli"
	"rookery/ui/window/internal/look"
)

// A Game is a Plain one or a *tavreli.Game. It must be comparable.
type Game interface {
	Mover() engine.Side
	Checked() chess.Square
}

// A Plain game has one piece at most on a square, as a *chess.Game does.
type Plain interface {
	Game
	Pieces() [64]chess.Piece
	Moves() []chess.Move
	MayPremove(piece chess.Piece, from, to chess.Square) bool
	PremoveCastles(piece chess.Piece, from, to chess.Square) (king, rook chess.Slide, castles bool)
}

// Scenery is what a game has on its squares beside the pieces. It is asked for Under and then for Over in each frame.
type Scenery interface {
	Under() look.Parts
	Over() look.Parts
	// Press reports whether it takes a press that would otherwise go to the pieces. A right click is on NoSquare.
	Press(chess.Square) bool
	Hover(chess.Square)
	// Missed tells that the selected piece was sent where it may not go.
	Missed(from, to chess.Square)
}

// State is what the board shows, and what it lets the player do.
type State struct {
	Game     Game
	Last     []engine.Event // of the step that led here
	CanMove  bool           // the side to move is the player's
	Premover engine.Side    // the side that may queue moves while it waits, or Nobody
	Bottom   engine.Side

	UpsideDown, AutoQueen, Motion bool
}

// A step is a move that the player has pointed out, legal or not.
type step struct {
	from, to  chess.Square
	promotion chess.Role
	retakes   bool // a premove onto the player's own tower, which is meant for whatever takes that
	count     int  // of a tower's pieces; 0 in chess, and in a premove of however many there will be
}

type move struct {
	chess.Move
	count int
}

// A Board is the widget.
type Board struct {
	widget.BaseWidget
	// OnMove is called with a legal action. The board changes when Set is called, or Cancel if it is refused.
	OnMove func(engine.Action)
	// OnRefuse, if set, is called with a move of a tower that was tried and that the rules forbid.
	OnRefuse func(move string)
	// OnSelect, if set, is called when what Tower gives may have changed.
	OnSelect func()
	Scenery  Scenery // may be nil
	// Pockets are hidden unless the owner shows them. The near one is first.
	Pockets [2]*Pocket

	state  State
	plain  Plain       // nil in Tavreli
	chess  *chess.Game // nil unless it is one of the chess games
	legal  []move
	forced bool // every legal move captures, by rule
	// These are as drawn: after the queued premoves. Past the squares, pieces holds what the player can take from the
	// pocket.
	pieces [chess.NoSquare + chess.Square(chess.King)]chess.Piece
	inHand [2]chess.Pocket
	towers [chess.NoSquare][]tavreli.Piece

	selected     chess.Square
	split        int          // how many pieces of the selected tower move
	splitterShut bool         // the split has been chosen, and the splitter would be in the way
	stacking     *step        // the move onto the selected tower that waits to be confirmed
	inspected    chess.Square // a tower that is only looked at
	hand         hand
	promoting    *step
	premoves     []step
	arrows       []arrow
	sketch       *arrow // being drawn
	keepArrow    func(from, to fyne.Position, held fyne.KeyModifier)
	dropped      bool // the move being made was dragged, so its piece is already there
	motion       motion
	view         *renderer
}

// New makes a board that shows nothing yet.
func New() *Board {
	b := &Board{selected: chess.NoSquare, inspected: chess.NoSquare, state: State{Premover: engine.Nobody}}
	b.ExtendBaseWidget(b)
	for seat := range engine.Nobody {
		b.Pockets[seat] = newPocket(b, seat)
		b.Pockets[seat].Hide()
	}
	b.view = newRenderer(b)
	return b
}

// CreateRenderer implements fyne.Widget.
func (b *Board) CreateRenderer() fyne.WidgetRenderer { return b.view }

// Set changes the state. If the game changes, the events that lead to it are animated, backward if undone is set.
func (b *Board) Set(state State, events []engine.Event, undone bool) {
	old := b.state
	b.state = state
	if state.Game == old.Game && state.CanMove == old.CanMove && state.Premover == old.Premover &&
		state.Bottom == old.Bottom && state.UpsideDown == old.UpsideDown {
		return
	}
	if state.Game != old.Game {
		b.learn(state.Game)
		b.arrows = nil
		b.start(b.motionOf(events, undone))
		b.dropped = false
	}
	if state.Premover == engine.Nobody || undone {
		b.premoves = nil
	}
	// With no opponent to wait for, the player has changed the game, and the pocket may be the other side's.
	if state.Game != old.Game && state.Premover == engine.Nobody {
		b.promoting, b.inspected = nil, chess.NoSquare
		if b.selected > chess.NoSquare {
			b.letGo()
		}
	}
	b.layAgain()
	b.Refresh()
}

func (b *Board) learn(game Game) {
	switch g := game.(type) {
	case *tavreli.Game:
		b.legal = towerMoves(g)
	case Plain:
		b.plain, b.legal = g, nil
		b.chess, _ = g.(*chess.Game)
		b.forced = b.chess != nil && b.chess.MustCapture()
		for _, m := range g.Moves() {
			b.legal = append(b.legal, move{Move: m})
		}
	}
}

func (b *Board) selectionChanged() {
	b.Refresh()
	if b.OnSelect != nil {
		b.OnSelect()
	}
}

// PlayPremove plays the first queued move if it is the player's turn, and clears them all if it is illegal.
func (b *Board) PlayPremove() {
	if len(b.premoves) == 0 || !b.state.CanMove {
		return
	}
	next := b.premoves[0]
	if g, ok := b.state.Game.(*tavreli.Game); ok && next.count == 0 {
		next.count = len(g.Tower(next.from))
	}
	move, legal := b.find(next)
	if !legal || next.retakes && !move.Captures {
		b.premoves = nil
		b.layAgain()
		b.selectionChanged()
		return
	}
	b.premoves = b.premoves[1:]
	b.play(move, true)
}

// Cancel drops the selection, the promotion choice and the premoves.
func (b *Board) Cancel() {
	if b.dropped {
		b.dropped, b.motion = false, motion{}
	}
	b.letGo()
	b.premoves, b.inspected = nil, chess.NoSquare
	b.layPieces()
	b.selectionChanged()
}

// Selected is the square of the piece that the player has picked, or NoSquare.
func (b *Board) Selected() chess.Square { return b.selected }

// Select picks a piece, as a press would.
func (b *Board) Select(s chess.Square) {
	b.selected = s
	b.selectionChanged()
}

// Busy reports that the player has begun or queued a move.
func (b *Board) Busy() bool { return b.selected != chess.NoSquare || len(b.premoves) > 0 }

// A Premove is a move that is queued, in a Plain game.
type Premove struct {
	From, To  chess.Square
	Promotion chess.Role
}

// SwapPremoves drops the selection, and puts another queue in the place of the one that it gives.
func (b *Board) SwapPremoves(queue []Premove) (old []Premove) {
	for _, s := range b.premoves {
		old = append(old, Premove{s.from, s.to, s.promotion})
	}
	b.Cancel()
	for _, p := range queue {
		b.premoves = append(b.premoves, step{from: p.From, to: p.To, promotion: p.Promotion})
	}
	b.layPieces()
	b.Refresh()
	return old
}

// Suggest points an arrow along a legal action. For a drop, it selects the piece and rings the square, and it splits a
// tower.
func (b *Board) Suggest(action engine.Action) {
	if i := slices.IndexFunc(b.legal, func(m move) bool { return m.Action == action }); i >= 0 {
		m := b.legal[i]
		b.arrows = []arrow{{m.From, m.To}}
		if m.From > chess.NoSquare {
			b.selected, b.arrows[0].from = m.From, m.To
		} else if m.count > 0 {
			b.selected, b.split, b.splitterShut = m.From, m.count, true
		}
		b.selectionChanged()
	}
}

func (b *Board) layPieces() {
	if g, ok := b.state.Game.(towerGame); ok {
		b.layTowers(g)
	}
	if b.plain == nil {
		return
	}
	squares := b.plain.Pieces()
	copy(b.pieces[:], squares[:])
	if b.chess != nil {
		b.inHand = [2]chess.Pocket{b.chess.Pocket(engine.White), b.chess.Pocket(engine.Black)}
	}
	b.layPocket()
	for _, s := range b.premoves {
		piece := b.pieces[s.from]
		if piece.Role == chess.NoRole || piece.Side != b.state.Premover {
			break
		}
		if s.promotion != chess.NoRole {
			piece.Role = s.promotion
		}
		if king, rook, castles := b.plain.PremoveCastles(piece, s.from, s.to); castles {
			b.pieces[s.from], b.pieces[rook.From] = chess.Piece{}, chess.Piece{}
			b.pieces[king.To], b.pieces[rook.To] = piece, chess.Piece{Side: piece.Side, Role: chess.Rook}
		} else {
			b.pieces[s.from], b.pieces[s.to] = chess.Piece{}, piece
		}
		if s.from > chess.NoSquare {
			b.inHand[piece.Side][piece.Role]--
			b.layPocket()
		}
	}
}

func (b *Board) layPocket() {
	for role := chess.Pawn; role < chess.King; role++ {
		b.pieces[chess.InPocket(role)] = (chess.Piece{})
		if b.acting() != engine.Nobody && b.inHand[b.acting()][role] > 0 {
			b.pieces[chess.InPocket(role)] = chess.Piece{Side: b.acting(), Role: role}
		}
	}
}

func (b *Board) isOwn(s chess.Square) bool {
	if s == chess.NoSquare || b.pieces[s].Role == chess.NoRole {
		return false
	}
	side := b.pieces[s].Side
	return side == b.state.Premover || b.state.CanMove && side == b.state.Game.Mover()
}

// find matches a step with a legal move. In Chess960 a king's ordinary step wins over castling to the same square.
func (b *Board) find(s step) (found move, legal bool) {
	for _, m := range b.legal {
		switch {
		case m.From != s.from || m.Promotion != s.promotion || m.count != s.count:
		case m.Rook == s.to, m.To == s.to && m.Rook == chess.NoSquare:
			return m, true
		case m.To == s.to && m.To != m.From:
			found, legal = m, true
		}
	}
	return found, legal
}

func (b *Board) promotes(from, to chess.Square) bool {
	piece := b.pieces[from]
	// A pawn that takes a ladder on its last rank stays a pawn.
	_, stays := b.find(step{from: from, to: to})
	return b.plain != nil && piece.Role == chess.Pawn && to.Rank() == 7*int(piece.Side.Other()) && !stays
}

// reaches reports whether the piece on one square may be sent to another, now or as a premove.
func (b *Board) reaches(from, to chess.Square) bool {
	if from == chess.NoSquare || to >= chess.NoSquare || from == to {
		return false
	}
	switch {
	case b.state.CanMove:
	case b.plain != nil:
		return b.plain.MayPremove(b.pieces[from], from, to)
	default:
		return tavreli.MayPremove(b.towers[from][0], from, to) && b.pieces[to].Role != chess.King
	}
	s := step{from: from, to: to, count: b.split}
	if b.promotes(from, to) {
		s.promotion = chess.Queen
	}
	_, legal := b.find(s)
	return legal
}

// send moves the selected piece to a square that it reaches, after asking what a pawn becomes.
func (b *Board) send(to chess.Square, dropped bool) {
	s := step{from: b.selected, to: to, count: b.split}
	if b.promotes(s.from, to) {
		// In antichess a queen is seldom what is wanted.
		if !b.state.AutoQueen || b.isAntichess() {
			b.promoting = &s
			return
		}
		s.promotion = chess.Queen
	}
	b.commit(s, dropped)
}

func (b *Board) commit(s step, dropped bool) {
	b.letGo()
	if !b.state.CanMove {
		if s.count == b.heightOf(s.from) {
			s.count = 0
		}
		s.retakes = b.plain == nil && b.isOwn(s.to) && !b.castles(s.from, s.to)
		b.premoves = append(b.premoves, s)
		b.layPieces()
	} else if move, legal := b.find(s); legal {
		b.play(move, dropped)
	}
}

func (b *Board) play(move move, dropped bool) {
	b.dropped = dropped
	if dropped {
		b.hold(move)
	}
	b.OnMove(move.Action)
}
