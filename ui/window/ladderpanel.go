package window

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/ladderboard"
	"rookery/ui/window/internal/look"
)

type weapon struct {
	kind  ladders.Kind
	label string
}

var weapons = []weapon{{ladders.Shoot, "Laser"}, {ladders.CallTanks, "Tanks"}, {ladders.CallAirstrike, "Airstrike"}}

func (f *ladderField) tools() []action {
	m, command := f.match, plain("Command", f.command)
	switch mover := m.mover(); {
	case !m.underWay() && mover == engine.Nobody:
		return []action{command}
	case mover == engine.Nobody && len(m.waiting()) > 0 && len(m.view.Lanes) > 1:
		return []action{primary("Next board", f.nextBoard), command}
	case mover == engine.Nobody:
		return []action{plain("Weapon", nil), plain("Summon", nil), command}
	case slices.ContainsFunc(weapons, f.ready):
		return []action{primary("Weapon", f.weapon), plain("Summon", f.summons), command}
	}
	return []action{plain("Weapon", f.weapon), plain("Summon", f.summons), command}
}

func (f *ladderField) ready(w weapon) bool { return f.Can(w.kind, chess.NoRole) }

// nextBoard goes on to the next one that waits for the player.
func (f *ladderField) nextBoard() {
	if waiting := f.match.waiting(); len(waiting) > 0 && len(f.match.view.Lanes) > 1 {
		next := slices.IndexFunc(waiting, func(lane lockstep.Lane) bool { return lane > f.match.lane })
		f.Show(ladders.Floor(waiting[max(next, 0)]))
	}
}

// weapon starts to aim the first that can be used, or says why none can.
func (f *ladderField) weapon() {
	m := f.match
	side := m.mover()
	if side == engine.Nobody {
		return
	}
	m.clearBanner()
	g := floorsOf(m.shown)
	switch held, i := g.Holdings(side), slices.IndexFunc(weapons, f.ready); {
	case i >= 0:
		f.Begin(weapons[i].kind, chess.NoRole)
	case len(held.Weapons) == 0 && held.Airstrikes == 0:
		m.inform("You hold no weapon. Move a piece onto a laser, a tank or an airstrike to collect it.")
	case g.Checked() != ladders.NoSquare:
		m.warn(errors.New("none of your weapons gets your king out of check"))
	default:
		m.inform("No weapon can be used: a laser needs an enemy in its line, and your king must stay safe.")
	}
}

func (f *ladderField) aimNotice(aim ladderboard.Aiming) notice {
	var n notice
	effect := cmp.Or(app.TollWords(aim.Preview), "It would hit nothing.")
	switch aim.Play.Kind {
	case ladders.Move, ladders.Castle:
		n.title, n.detail = "Choose an exit", "Tap a marked square beside the glowing ladder on floor "+aim.Play.Exit.Floor().String()+"."
	case ladders.Summon:
		n.title, n.detail = "Summon a "+aim.Play.Role.String(), "Tap a marked square. Other floors may have some too."
	case ladders.SummonPawns, ladders.SummonFlagPawns:
		n.title, n.detail, n.actions = "Summon three pawns", "They appear on the marked squares.", []action{primary("Summon", f.Confirm)}
	case ladders.Shoot:
		n.title, n.detail = "Fire a laser", "Tap a red crosshair to fire at it."
		if aim.Contested {
			n.detail = "More than one piece can hit it. Tap the one that fires."
		}
	case ladders.CallTanks:
		n.title, n.detail, n.actions = "Tanks from "+aim.Play.From.String(), effect, []action{primary("Call", f.Confirm)}
	case ladders.CallAirstrike:
		n.title, n.detail = "Airstrike on floor "+f.Floor().String(), effect
		n.actions = []action{primary("Call", f.Confirm).onlyIf(aim.Preview != nil)}
		if aim.Preview == nil {
			n.detail = sentence(f.refusal(ladders.CallAirstrike, chess.NoRole, f.Floor().At(0)))
		}
	}
	if slices.ContainsFunc(weapons, func(w weapon) bool { return w.kind == aim.Play.Kind }) {
		for _, w := range weapons {
			if w.kind != aim.Play.Kind && f.ready(w) {
				n.actions = append(n.actions, plain(w.label, func() { f.Begin(w.kind, chess.NoRole) }))
			}
		}
	}
	n.actions = append(n.actions, plain("Cancel", f.Cancel))
	return n
}

func (f *ladderField) refusal(kind ladders.Kind, role chess.Role, to ladders.Square) error {
	play := ladders.Play{Kind: kind, Role: role, From: ladders.NoSquare, To: to, Exit: ladders.NoSquare}
	return cmp.Or(floorsOf(f.match.shown).Refusal(play), errors.New("that cannot be done here"))
}

// summons offers each, with its cost. One that is not available says why when it is pressed.
func (f *ladderField) summons() {
	m := f.match
	side := m.mover()
	if side == engine.Nobody {
		return
	}
	g := floorsOf(m.shown)
	var choices []action
	offer := func(label string, kind ladders.Kind, role chess.Role) {
		label = fmt.Sprintf("%s (%d)", label, ladders.Play{Kind: kind, Role: role}.Cost())
		choice := plain(label, func() { m.warn(f.refusal(kind, role, ladders.NoSquare)) })
		if f.Can(kind, role) {
			choice = primary(label, func() {
				m.clearBanner()
				f.Begin(kind, role)
			})
		}
		choices = append(choices, choice)
	}
	offer("Three pawns", ladders.SummonPawns, chess.NoRole)
	for _, role := range []chess.Role{chess.Rook, chess.Bishop, chess.Knight, chess.Queen} {
		offer(capitalised(role.String()), ladders.Summon, role)
	}
	if g.Mode() == ladders.Flag {
		offer("Pawns at the flag", ladders.SummonFlagPawns, chess.NoRole)
	}
	m.shell.menu("Summon", fmt.Sprintf("Lives in your bank: %d. Each summons costs the number shown, and the turn.", g.Holdings(side).Bank), choices...)
}

// command lists what both sides hold, and what the symbols mean.
func (f *ladderField) command() {
	m := f.match
	g := floorsOf(m.shown)
	list := look.Column(10, look.Body(app.GoalWords(g, f.Viewer())))
	for _, side := range []engine.Side{m.bottom(), m.bottom().Other()} {
		held := g.Holdings(side)
		lines := look.Column(2, look.Strong(side.Title()+app.OnBoard(m.entry(), m.lane)),
			look.Body(fmt.Sprintf("King lives %d · banked lives %d · airstrikes %d", held.KingLives, held.Bank, held.Airstrikes)))
		for _, words := range app.WeaponWords(g, side) {
			lines.Add(look.Body(capitalised(words)))
		}
		if len(held.Weapons) == 0 {
			lines.Add(look.Small("No lasers or tank calls"))
		}
		list.Add(lines)
	}
	list.Add(look.Strong("Pickups"))
	for kind := ladders.Rail; kind <= ladders.Airstrike; kind++ {
		list.Add(look.RowAround(1, look.Picture(ladderboard.Token(kind), 28), look.Small(app.PickupWords(kind))))
	}
	m.shell.popUp("Command", list)
}
