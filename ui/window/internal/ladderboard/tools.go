package ladderboard

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
	"rookery/lockstep"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/describe"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

type weapon struct {
	kind  ladders.Kind
	label string
}

var weapons = []weapon{{ladders.Shoot, "Laser"}, {ladders.CallTanks, "Tanks"}, {ladders.CallAirstrike, "Airstrike"}}

func (f *Field) tools() []notice.Action {
	m, command := f.match, notice.Plain("Command", f.command)
	switch mover := m.Mover(); {
	case !m.Seat().UnderWay && mover == engine.Nobody:
		return []notice.Action{command}
	case mover == engine.Nobody && len(f.waiting()) > 0 && len(m.View.Lanes) > 1:
		return []notice.Action{notice.Primary("Next board", f.nextBoard), command}
	case mover == engine.Nobody:
		return []notice.Action{notice.Plain("Weapon", nil), notice.Plain("Summon", nil), command}
	case slices.ContainsFunc(weapons, f.ready):
		return []notice.Action{notice.Primary("Weapon", f.weapon), notice.Plain("Summon", f.summon), command}
	}
	return []notice.Action{notice.Plain("Weapon", f.weapon), notice.Plain("Summon", f.summon), command}
}

func (f *Field) ready(w weapon) bool { return f.Can(w.kind, chess.NoRole) }

// waiting lists the lanes in which the person may act.
func (f *Field) waiting() (lanes []lockstep.Lane) {
	for lane := range lockstep.Lane(len(f.match.View.Lanes)) {
		if f.match.MoverIn(lane) != engine.Nobody {
			lanes = append(lanes, lane)
		}
	}
	return lanes
}

// nextBoard goes on to the next one that waits for the player.
func (f *Field) nextBoard() {
	if waiting := f.waiting(); len(waiting) > 0 && len(f.match.View.Lanes) > 1 {
		next := slices.IndexFunc(waiting, func(lane lockstep.Lane) bool { return lane > f.match.Lane })
		f.Show(ladders.Floor(waiting[max(next, 0)]))
	}
}

// weapon starts to aim the first that can be used, or says why none can.
func (f *Field) weapon() {
	m := f.match
	side := m.Mover()
	if side == engine.Nobody {
		return
	}
	m.Banner.Clear()
	g := floorsOf(m.Shown)
	held, i := g.Holdings(side), slices.IndexFunc(weapons, f.ready)
	switch {
	case i >= 0:
		f.Begin(weapons[i].kind, chess.NoRole)
	case len(held.Weapons) == 0 && held.Airstrikes == 0:
		m.Banner.Inform("You hold no weapon. Move a piece onto a laser, a tank or an airstrike to collect it.")
	case g.Checked() != ladders.NoSquare:
		m.Banner.Warn(errors.New("none of your weapons gets your king out of check"))
	default:
		m.Banner.Inform("No weapon can be used: a laser needs an enemy in its line, and your king must stay safe.")
	}
}

func (f *Field) aimNotice(aim Aiming) notice.Notice {
	var n notice.Notice
	effect := cmp.Or(boardwords.Toll(aim.Preview), "It would hit nothing.")
	switch aim.Play.Kind {
	case ladders.Move, ladders.Castle:
		n.Title, n.Detail = "Choose an exit", "Tap a marked square beside the glowing ladder on floor "+aim.Play.Exit.Floor().String()+"."
	case ladders.Summon:
		n.Title, n.Detail = "Summon a "+aim.Play.Role.String(), "Tap a marked square. Other floors may have some too."
	case ladders.SummonPawns, ladders.SummonFlagPawns:
		n.Title, n.Detail, n.Actions = "Summon three pawns", "They appear on the marked squares.", []notice.Action{notice.Primary("Summon", f.Confirm)}
	case ladders.Shoot:
		n.Title, n.Detail = "Fire a laser", "Tap a red crosshair to fire at it."
		if aim.Contested {
			n.Detail = "More than one piece can hit it. Tap the one that fires."
		}
	case ladders.CallTanks:
		n.Title, n.Detail, n.Actions = "Tanks from "+aim.Play.From.String(), effect, []notice.Action{notice.Primary("Call", f.Confirm)}
	case ladders.CallAirstrike:
		n.Title, n.Detail = "Airstrike on floor "+f.Floor().String(), effect
		n.Actions = []notice.Action{notice.Primary("Call", f.Confirm).OnlyIf(aim.Preview != nil)}
		if aim.Preview == nil {
			n.Detail = notice.Sentence(f.refusal(ladders.CallAirstrike, chess.NoRole, f.Floor().At(0)))
		}
	}
	if slices.ContainsFunc(weapons, func(w weapon) bool { return w.kind == aim.Play.Kind }) {
		for _, w := range weapons {
			if w.kind != aim.Play.Kind && f.ready(w) {
				n.Actions = append(n.Actions, notice.Plain(w.label, func() { f.Begin(w.kind, chess.NoRole) }))
			}
		}
	}
	n.Actions = append(n.Actions, notice.Plain("Cancel", f.Cancel))
	return n
}

func (f *Field) refusal(kind ladders.Kind, role chess.Role, to ladders.Square) error {
	play := ladders.Play{Kind: kind, Role: role, From: ladders.NoSquare, To: to, Exit: ladders.NoSquare}
	return cmp.Or(floorsOf(f.match.Shown).Refusal(play), errors.New("that cannot be done here"))
}

// summon offers each, with its cost. One that is not available says why when it is pressed.
func (f *Field) summon() {
	m := f.match
	side := m.Mover()
	if side == engine.Nobody {
		return
	}
	g := floorsOf(m.Shown)
	var choices []notice.Action
	offer := func(label string, kind ladders.Kind, role chess.Role) {
		label = fmt.Sprintf("%s (%d)", label, ladders.Play{Kind: kind, Role: role}.Cost())
		choice := notice.Plain(label, func() { m.Banner.Warn(f.refusal(kind, role, ladders.NoSquare)) })
		if f.Can(kind, role) {
			choice = notice.Primary(label, func() {
				m.Banner.Clear()
				f.Begin(kind, role)
			})
		}
		choices = append(choices, choice)
	}
	offer("Three pawns", ladders.SummonPawns, chess.NoRole)
	for _, role := range []chess.Role{chess.Rook, chess.Bishop, chess.Knight, chess.Queen} {
		offer(notice.Capitalised(role.String()), ladders.Summon, role)
	}
	if g.Mode() == ladders.Flag {
		offer("Pawns at the flag", ladders.SummonFlagPawns, chess.NoRole)
	}
	m.Dialogs.Menu("Summon", fmt.Sprintf("Lives in your bank: %d. Each summons costs the number shown, and the turn.", g.Holdings(side).Bank), choices...)
}

// command lists what both sides hold, and what the symbols mean.
func (f *Field) command() {
	m := f.match
	g := floorsOf(m.Shown)
	list := look.Column(10, look.Body(boardwords.Goal(g, f.Viewer())))
	for _, side := range []engine.Side{m.Bottom(), m.Bottom().Other()} {
		held := g.Holdings(side)
		lines := look.Column(2, look.Strong(describe.OnBoard(m.Game, m.Lane, describe.Side(side))),
			look.Body(fmt.Sprintf("King lives %d · banked lives %d · airstrikes %d", held.KingLives, held.Bank, held.Airstrikes)))
		for _, words := range boardwords.Weapons(g, side) {
			lines.Add(look.Body(notice.Capitalised(words)))
		}
		if len(held.Weapons) == 0 {
			lines.Add(look.Small("No lasers or tank calls"))
		}
		list.Add(lines)
	}
	list.Add(look.Strong("Pickups"))
	for kind := ladders.Rail; kind <= ladders.Airstrike; kind++ {
		list.Add(look.RowAround(1, look.Picture(Token(kind), 28), look.Small(boardwords.Pickup(kind))))
	}
	m.Dialogs.PopUp("Command", list)
}
