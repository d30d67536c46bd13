package ladderboard

import (
	"cmp"
	"slices"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

type weapon struct {
	kind  ladders.Kind
	label string
}

var weapons = []weapon{
	{ladders.Shoot, message.Fixed("Laser")},
	{ladders.CallTanks, message.Fixed("Tanks")},
	{ladders.CallAirstrike, message.Fixed("Airstrike")},
}

func (f *Field) tools() []notice.Action {
	m, command := f.match, notice.Plain(words.Say("Command"), f.command)
	if back, away := f.Back(); away {
		// A phone has room for three tools.
		command = notice.Plain(words.Say("Back to %v", back), f.goBack)
	}
	switch mover := m.Mover(); {
	case !m.Seat().UnderWay && mover == engine.Nobody:
		return []notice.Action{command}
	case mover == engine.Nobody && len(f.waiting()) > 0 && len(m.View.Lanes) > 1:
		return []notice.Action{notice.Primary(words.Say("Next board"), f.nextBoard), command}
	case mover == engine.Nobody:
		return []notice.Action{notice.Plain(words.Say("Weapon"), nil), notice.Plain(words.Say("Summon"), nil), command}
	case slices.ContainsFunc(weapons, f.ready):
		return []notice.Action{
			notice.Primary(words.Say("Weapon"), f.weapon), notice.Plain(words.Say("Summon"), f.summon), command,
		}
	}
	return []notice.Action{notice.Plain(words.Say("Weapon"), f.weapon), notice.Plain(words.Say("Summon"), f.summon), command}
}

func (f *Field) goBack() {
	if back, away := f.Back(); away {
		f.Show(back)
	}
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
		m.Banner.Inform(words.Say("You hold no weapon. Move a piece onto a laser, a tank or an airstrike to collect it."))
	case g.Checked() != ladders.NoSquare:
		m.Banner.Warn(message.Errorf("none of your weapons gets your king out of check"))
	default:
		m.Banner.Inform(
			words.Say("No weapon can be used: a laser needs an enemy in its line, and your king must stay safe."))
	}
}

func (f *Field) aimNotice(aim Aiming) notice.Notice {
	var n notice.Notice
	effect := cmp.Or(boardwords.Toll(aim.Preview), words.Say("It would hit nothing."))
	switch aim.Play.Kind {
	case ladders.Move, ladders.Castle:
		n.Title = words.Say("Choose an exit")
		n.Detail = words.Say("Tap a marked square beside the glowing ladder on floor %v.", aim.Play.Exit.Floor())
	case ladders.Summon:
		n.Title = words.Say("Summon a %s", aim.Play.Role.Name())
		n.Detail = words.Say("Tap a marked square. Other floors may have some too.")
	case ladders.SummonPawns, ladders.SummonFlagPawns:
		n.Title = words.Say("Summon three pawns")
		n.Detail = words.Say("They appear on the marked squares.")
		n.Actions = []notice.Action{notice.Primary(words.Say("Summon"), f.Confirm)}
	case ladders.Shoot:
		n.Title, n.Detail = words.Say("Fire a laser"), words.Say("Tap a red crosshair to fire at it.")
		if aim.Contested {
			n.Detail = words.Say("More than one piece can hit it. Tap the one that fires.")
		}
	case ladders.CallTanks:
		n.Title = words.Say("Tanks from %v", aim.Play.From)
		n.Detail = effect
		n.Actions = []notice.Action{notice.Primary(words.Say("Call"), f.Confirm)}
	case ladders.CallAirstrike:
		n.Title, n.Detail = words.Say("Airstrike on floor %v", f.Floor()), effect
		n.Actions = []notice.Action{notice.Primary(words.Say("Call"), f.Confirm).OnlyIf(aim.Preview != nil)}
		if aim.Preview == nil {
			n.Detail = notice.Sentence(f.refusal(ladders.CallAirstrike, chess.NoRole, f.Floor().At(0)))
		}
	}
	if slices.ContainsFunc(weapons, func(w weapon) bool { return w.kind == aim.Play.Kind }) {
		for _, w := range weapons {
			if w.kind != aim.Play.Kind && f.ready(w) {
				n.Actions = append(n.Actions, notice.Plain(words.Lookup(w.label), func() { f.Begin(w.kind, chess.NoRole) }))
			}
		}
	}
	n.Actions = append(n.Actions, notice.Plain(words.Say("Cancel"), f.Cancel))
	return n
}

func (f *Field) refusal(kind ladders.Kind, role chess.Role, to ladders.Square) error {
	play := ladders.Play{Kind: kind, Role: role, From: ladders.NoSquare, To: to, Exit: ladders.NoSquare}
	return cmp.Or(floorsOf(f.match.Shown).Refusal(play), message.Errorf("that cannot be done here"))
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
		label = words.Say("%s (%d)", label, ladders.Play{Kind: kind, Role: role}.Cost())
		choice := notice.Plain(label, func() { m.Banner.Warn(f.refusal(kind, role, ladders.NoSquare)) })
		if f.Can(kind, role) {
			choice = notice.Primary(label, func() {
				m.Banner.Clear()
				f.Begin(kind, role)
			})
		}
		choices = append(choices, choice)
	}
	offer(words.Say("Three pawns"), ladders.SummonPawns, chess.NoRole)
	for _, role := range []chess.Role{chess.Rook, chess.Bishop, chess.Knight, chess.Queen} {
		offer(notice.Capitalised(words.Tell(role.Name())), ladders.Summon, role)
	}
	if g.Mode() == ladders.Flag {
		offer(words.Say("Pawns at the flag"), ladders.SummonFlagPawns, chess.NoRole)
	}
	m.Dialogs.Menu(words.Say("Summon"),
		words.Say("Lives in your bank: %d. Each summons costs the number shown, and the turn.", g.Holdings(side).Bank),
		choices...)
}

// command lists what both sides hold, and what the symbols mean.
func (f *Field) command() {
	m := f.match
	g := floorsOf(m.Shown)
	list := look.Column(10, look.Body(boardwords.Goal(g, f.Viewer())))
	for _, side := range []engine.Side{m.Bottom(), m.Bottom().Other()} {
		held := g.Holdings(side)
		lines := look.Column(2, look.Strong(describe.OnBoard(m.Game, m.Lane, describe.Side(side))),
			look.Body(words.Say("King lives %d · banked lives %d · airstrikes %d",
				held.KingLives, held.Bank, held.Airstrikes)))
		for _, text := range boardwords.Weapons(g, side) {
			lines.Add(look.Body(notice.Capitalised(text)))
		}
		if len(held.Weapons) == 0 {
			lines.Add(look.Small(words.Say("No lasers or tank calls")))
		}
		list.Add(lines)
	}
	list.Add(look.Strong(words.Say("Pickups")))
	for kind := ladders.Rail; kind <= ladders.Airstrike; kind++ {
		list.Add(look.RowAround(1, look.Picture(Token(kind), 28), look.Small(boardwords.Pickup(kind))))
	}
	m.Dialogs.PopUp(words.Say("Command"), list)
}
