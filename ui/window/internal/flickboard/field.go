package flickboard

import (
	"cmp"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/lockstep"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/notice"
)

// A Field is flick chess's board, with the setup that comes before play.
type Field struct {
	*Board
	match field.Match
	setup *setup

	arrived []*lockstep.Ply // new, and not yet handed to the board
	live    bool            // what the board plays is new, and not a replay
}

var (
	_ field.Keyboard  = (*Field)(nil)
	_ field.Amender   = (*Field)(nil)
	_ field.Replayer  = (*Field)(nil)
	_ field.Animated  = (*Field)(nil)
	_ field.Countdown = (*Field)(nil)
)

// NewField makes the board of a match.
func NewField(m field.Match) *Field {
	f := &Field{Board: newBoard(), match: m, setup: &setup{match: m, side: engine.Nobody}}
	f.OnAction, f.OnShift, f.OnSound, f.OnChange = m.Move, f.setup.shift, m.Sound, m.ShowAround
	f.OnRefuse = m.Banner.Warn
	return f
}

func gameOf(ply *lockstep.Ply) *flick.Game { return ply.Step.Next.(*flick.Game) }

// Object implements field.Field.
func (f *Field) Object() fyne.CanvasObject { return f.Board }

// Acted implements field.Field.
func (f *Field) Acted(ply *lockstep.Ply) {
	f.arrived = append(f.arrived, ply)
	if !f.match.Following() {
		f.match.Sound.Play(field.SoundOf(ply.Step))
	}
}

// Draw implements field.Field.
func (f *Field) Draw(ply *lockstep.Ply) {
	m := f.match
	f.setup.follow()
	settings := m.Settings()
	state := State{
		Game: gameOf(ply), Last: ply.Step.Events, Mover: m.Mover(), Bottom: m.Bottom(),
		UpsideDown: m.UpsideDown(), Motion: settings.Motion,
	}
	if (m.Playing() || m.Seat().Study || m.Seat().Watching && m.Seat().UnderWay) && state.Game.SetupTime() > 0 {
		f.setup.addTo(&state)
	}
	var steps []*lockstep.Ply
	switch {
	case m.Shown == nil:
	case len(f.arrived) > 0 && m.Following():
		steps, f.live = f.arrived, true
	case ply.Previous == m.Shown:
		f.Stop()
		steps, f.live = []*lockstep.Ply{ply}, false
	case ply != m.Shown:
		f.Stop()
	}
	f.arrived = nil
	played := scenes(steps...)
	for i := range played {
		played[i].Own = f.live && m.Seat().Humans[steps[i].Side]
	}
	f.Set(state, played...)
}

func scenes(plies ...*lockstep.Ply) (all []Scene) {
	for _, ply := range plies {
		all = append(all, Scene{Event: ply.Step.Events[0], After: gameOf(ply)})
	}
	return all
}

// Replay implements field.Replayer.
func (f *Field) Replay(ply *lockstep.Ply) {
	if ply != nil && ply.Previous != nil && !f.Suspense() {
		f.live = false
		f.Play(scenes(ply)...)
		f.match.ShowAround()
	}
}

// Suspense implements field.Animated.
func (f *Field) Suspense() bool { return f.live && f.Playing() }

// TakeKey implements field.Keyboard.
func (f *Field) TakeKey(name fyne.KeyName) bool {
	if f.Key(name) {
		return true
	}
	if name == fyne.KeySpace {
		f.Replay(f.match.Shown)
	}
	return name == fyne.KeySpace
}

// Keys implements field.Field.
func (*Field) Keys() [][2]string {
	return [][2]string{
		{"N", words.Say("Select your next piece")}, {words.Say("Arrows"), words.Say("Aim the selected piece")},
		{words.Say("Space"), words.Say("Fire, or watch the shot again")},
	}
}

// Halt implements field.Animated.
func (f *Field) Halt() {
	f.arrived = nil
	f.Stop()
	f.deselect()
	f.catchClicks()
}

// Countdown implements field.Countdown.
func (f *Field) Countdown(side engine.Side) (time.Duration, bool) {
	draft := f.setup.draft
	if draft == nil || draft.Side() != side || !draft.Limited() {
		return 0, false
	}
	return draft.Left(), true
}

// drawWarning is how many turns before a draw the panel begins to count them.
const drawWarning = 6

// Alert implements field.Field.
func (f *Field) Alert() string {
	mover := gameOf(f.match.View.Lanes[0].Ply).Turn().Side()
	if mover != engine.Nobody && f.match.Following() && len(f.Threats(mover)) > 0 {
		return words.Say("the king is exposed")
	}
	return ""
}

// Tally implements field.Field.
func (f *Field) Tally(side engine.Side) field.Tally {
	g := f.atRest()
	if g.SetupTime() > 0 {
		return field.Tally{}
	}
	life := words.Count(int(g.Life(side)), "%d life", "%d life")
	pieces := words.Count(len(slices.Collect(g.Army(side))), "%d piece", "%d pieces")
	return field.Tally{Words: describe.List(life, pieces)}
}

func (f *Field) selectionWords() string {
	if piece, ok := f.Selected(); ok {
		return words.Say("%s: %s", notice.Capitalised(words.Tell(piece.Role.Name())), boardwords.Stats(piece.Role))
	}
	return ""
}

// Amend implements field.Amender.
func (f *Field) Amend(n *notice.Notice) {
	m, g := f.match, gameOf(f.match.Shown)
	shot, isShot := flickShot(f.match)
	// An offer or a claim keeps the panel to itself.
	pressing := m.Seat().UnderWay && (len(m.View.Lanes[0].Offers) > 0 || m.View.Lanes[0].CanClaimWin)
	switch {
	case pressing:
	case g.SetupTime() > 0 && (m.Playing() || m.Mover() != engine.Nobody):
		f.setup.amend(n, f.selectionWords())
	case f.Suspense():
		n.Title = f.Caption()
	case m.Playing(), m.Seat().Study && m.Mover() != engine.Nobody:
		f.amendPlay(n, g)
	case m.Seat().Study:
	case f.selectionWords() != "":
		n.Detail = f.selectionWords()
	case isShot:
		if !m.Following() {
			n.Detail = field.Told(m.Shown, m.Settings())
		} else if duel, fought := boardwords.Duel(shot); fought && !n.Alarming {
			n.Detail = duel + " " + n.Detail
		}
		// A fourth button would not fit. The shot's own place in the move list does the same.
		if len(n.Actions) < 3 {
			n.Actions = append(n.Actions, notice.Plain(words.Say("Watch again"), func() { f.Replay(m.Shown) }))
		}
	}
}

func flickShot(m field.Match) (shot flick.Shot, ok bool) {
	if events := m.Shown.Step.Events; len(events) > 0 {
		shot, ok = events[0].(flick.Shot)
	}
	return shot, ok
}

// advice is what has just happened, and what that leaves the player to see to.
func (f *Field) advice(g *flick.Game) string {
	m, next := f.match, ""
	mover := m.Mover()
	switch turns := g.TurnsToDraw(); {
	case turns <= drawWarning:
		next = words.Say("Turns to a draw, if nothing falls: %d", turns)
	case mover == engine.Nobody:
	case len(f.Threats(mover)) > 0:
		next = boardwords.Lane(g, f.Threats(mover)[0])
	case m.Index() < firstShots:
		next = words.Say("Press a piece, pull back, and let go. Fell the other king to win.")
	}
	return boardwords.Sentences(field.Told(m.Shown, m.Settings()), next)
}

// firstShots is the number of plies by which each side has set up and fired once.
const firstShots = 4

func (f *Field) amendPlay(n *notice.Notice, g *flick.Game) {
	n.Detail = cmp.Or(n.Detail, f.selectionWords(), f.advice(g))
	preview, aiming := f.Preview()
	if !aiming {
		return
	}
	n.Title = boardwords.Preview(g, preview)
	if f.Backward() {
		n.Title = words.Say("Pull away from your target")
		if !n.Task {
			n.Detail = words.Say("As with a sling, the piece flies the other way. This shot would go backward.")
		}
	}
	if !f.pulling() {
		n.Actions = []notice.Action{notice.Primary(words.Say("Fire"), f.Fire), notice.Plain(words.Say("Cancel"), f.Cancel)}
	}
}
