package boardwords

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"rookery/engine"
	"rookery/engine/ladders"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
)

// Goal says how a side wins its mode.
func Goal(g *ladders.Game, side engine.Side) string {
	floor, held := ladders.GoalFloor(side&1), g.Holdings(side&1)
	switch mode := g.Mode(); {
	case mode == ladders.Escape:
		return words.Say("To win, walk your king to his gate on floor %v, or mate or kill the other king.", floor)
	case mode == ladders.Siege:
		return words.Say("To win, hold the keep on floor %v for %d turns, or mate or kill the king.",
			floor, ladders.SiegeTurns)
	case mode == ladders.Flag && held.Carrying:
		return words.Say("You have the flag. To win, take its carrier off floor %v by a ladder.", floor)
	case mode == ladders.Flag:
		return words.Say("To win, carry the flag off floor %v by a ladder, or mate or kill the king.", floor)
	case mode == ladders.Classic:
		return words.Say("To win, take three boards. Mate or kill a board's king to take it.")
	}
	return words.Say("To win, mate or kill the king. A killer takes its victim's laser.")
}

// Danger warns a side that the other is near to a win. It is empty if it is not.
func Danger(g *ladders.Game, side engine.Side) string {
	enemy, other := g.Holdings(side.Other()), describe.Side(side.Other())
	threat, threatened := g.Threat()
	switch {
	case g.UnderAirstrike() && g.Mover() == side:
		return words.Say("%s holds an airstrike, so your king must leave ranks 4 and 5.", other)
	case threatened && g.Mover() == side:
		return lossInOne(threat, other)
	case enemy.Carrying:
		return words.Say("%s has your flag, and wins by taking a ladder off that floor.", other)
	case enemy.SiegeTurns > 0:
		return words.Say("%s has held your keep for %d of %d turns.", other, enemy.SiegeTurns, ladders.SiegeTurns)
	}
	return ""
}

func lossInOne(threat ladders.Threat, other string) string {
	f := min(threat.From, threat.To).Floor()
	switch threat.Reason {
	case ladders.GateReached:
		return words.Say("%s threatens to win: the king is one step from his gate.", other)
	case ladders.KeepHeld:
		return words.Say("%s wins next turn, unless you clear your keep on floor %v.", other, f)
	case ladders.FlagCaptured:
		return words.Say("%s threatens to win: your flag is one move from a ladder.", other)
	case ladders.KingKilled:
		return words.Say("%s threatens to kill your king.", other)
	default:
		return words.Say("%s threatens checkmate.", other)
	}
}

// Standing pictures a side's goal, its king's lives, and what it has banked. The reader may be Nobody.
func Standing(g *ladders.Game, side, reader engine.Side) (line Signs) {
	held := g.Holdings(side)
	if g.Mode() != ladders.Classic {
		line = slices.Repeat(Signs{{Symbol: "crown"}}, held.KingLives)
	}
	for _, stock := range []struct {
		kind  ladders.Pickup
		count int
	}{{ladders.Life, held.Bank}, {ladders.Airstrike, held.Airstrikes}} {
		if stock.count > 0 {
			line = append(line, plain(" "), pickupSign(stock.kind), plain(strconv.Itoa(stock.count)))
		}
	}
	floor := ladders.GoalFloor(side)
	var goal string
	switch mode := g.Mode(); {
	case mode == ladders.Escape:
		goal = words.Say("Gate on %v", floor)
	case mode == ladders.Siege && held.SiegeTurns > 0:
		goal = words.Say("In the keep: %d/%d", held.SiegeTurns, ladders.SiegeTurns)
	case mode == ladders.Siege:
		goal = words.Say("Keep on %v", floor)
	case mode == ladders.Flag && held.Carrying && side == reader:
		goal = words.Say("You have the flag")
	case mode == ladders.Flag && held.Carrying:
		goal = words.Say("Has the flag")
	case mode == ladders.Flag:
		goal = words.Say("Flag on %v", floor)
	case mode == ladders.Hunt:
		goal = words.Say("Hunt the king")
	default:
		return line
	}
	return append(line, plain("  "), Sign{Symbol: GoalSymbol(g.Mode())}, plain(" "+goal))
}

// GoalSymbol names the picture of what a mode is won by.
func GoalSymbol(mode ladders.Mode) string {
	return cmp.Or(map[ladders.Mode]string{ladders.Escape: "gate", ladders.Siege: "keep", ladders.Flag: "flag"}[mode], "crosshair")
}

func gear(laser ladders.Laser, tanks int) (items []string) {
	if laser.Shots > 0 {
		items = append(items, words.Count(int(laser.Shots), "%[2]s laser, %[1]d shot",
			"%[2]s laser, %[1]d shots", name(laser.Kind)))
	}
	if tanks > 0 {
		items = append(items, words.Count(tanks, "%d tank call", "%d tank calls"))
	}
	return items
}

// Stock lists what a side holds as a whole, but for the flag, briefly enough for a phone.
// In Classic a king's one life goes without saying.
func Stock(g *ladders.Game, side engine.Side) (items []string) {
	held := g.Holdings(side)
	add := func(wanted bool, text string) {
		if wanted {
			items = append(items, text)
		}
	}
	add(held.SiegeTurns > 0, words.Say("keep %d/%d", held.SiegeTurns, ladders.SiegeTurns))
	add(g.Mode() != ladders.Classic, words.Count(held.KingLives, "%d life", "%d lives"))
	add(held.Bank > 0, words.Say("bank %d", held.Bank))
	add(held.Airstrikes > 0, words.Count(held.Airstrikes, "%d airstrike", "%d airstrikes"))
	return items
}

// Weapons lists a side's lasers and tank calls, each with its holder.
func Weapons(g *ladders.Game, side engine.Side) (items []string) {
	for _, w := range g.Holdings(side).Weapons {
		held := strings.Join(gear(w.Laser, w.Tanks), ", ")
		if w.At == ladders.NoSquare {
			items = append(items, words.Say("%s: %s", words.Lookup(everyPiece[w.Holder.String()]), held))
		} else {
			items = append(items, words.Say("%s on %v: %s", name(w.Holder), w.At, held))
		}
	}
	return items
}

// Holdings lists all that a side holds.
func Holdings(g *ladders.Game, side engine.Side) []string {
	items := append(Stock(g, side), Weapons(g, side)...)
	if g.Holdings(side).Carrying {
		return append([]string{words.Say("has the flag")}, items...)
	}
	return items
}

// Pickup says what a pickup is and does.
func Pickup(k ladders.Pickup) string {
	switch k {
	case ladders.Mystery:
		return words.Say("Mystery laser: its type is drawn once it is collected.")
	case ladders.Life:
		return words.Say("Life: spend it on a summons. Two in the bank shield your king from a beam.")
	case ladders.Tank:
		return words.Say("Tank call: four tanks drive out from the piece and crush all in their way.")
	case ladders.Airstrike:
		return words.Say("Airstrike: destroys every piece on ranks 4 and 5 of one floor.")
	default:
		return words.Say("%s laser: fires %s.", cases.Title(language.Und).String(name(k)), k.PatternMessage())
	}
}

// Square describes what is special about a square, for a side that looks at it. It is empty if nothing is.
func Square(g *ladders.Game, s ladders.Square, side engine.Side) string {
	c := g.At(s)
	about := gear(c.Laser, c.Tanks)
	if c.Carrier {
		about = append(about, words.Say("carries the flag"))
	}
	if used := g.Used(s); len(used) > 0 {
		about = append(about, words.Say("may not use %s", strings.Trim(fmt.Sprint(used), "[]")))
	}
	switch {
	case c.Ladder:
		to := g.Arrival(s, side)
		if to > s {
			return words.Say("This ladder leads up to floor %v. %s comes out beside %v.",
				to.Floor(), describe.Side(side), to.Flat())
		}
		return words.Say("This ladder leads down to floor %v. %s comes out beside %v.",
			to.Floor(), describe.Side(side), to.Flat())
	case c.Laser.Shots > 0 && c.Laser.Kind != ladders.Mystery:
		return words.Say("%s %s: %s. It fires %s.",
			describe.Side(c.Piece.Side), name(c.Piece.Role), strings.Join(about, "; "), c.Laser.Kind.PatternMessage())
	case len(about) > 0:
		return words.Say("%s %s: %s.", describe.Side(c.Piece.Side), name(c.Piece.Role), strings.Join(about, "; "))
	case c.Pickup != ladders.NoPickup:
		return Pickup(c.Pickup)
	case c.Goal == engine.Nobody:
		return ""
	}
	seeker, owner := describe.Side(c.Goal), describe.Side(c.Goal.Other())
	switch g.Mode() {
	case ladders.Escape:
		return words.Say("%[1]s's gate: %[1]s wins when its king steps on it.", seeker)
	case ladders.Siege:
		return words.Say("%s's keep: %s wins by starting %d turns in a row with a piece in it.",
			owner, seeker, ladders.SiegeTurns)
	default:
		return words.Say("The home of %[1]s's flag. %[1]s may not stop here.", owner)
	}
}

// Toll says what a weapon would destroy. It is empty if that is nothing.
func Toll(events []engine.Event) string {
	var dead [2][]string
	for _, event := range events {
		if e, ok := event.(ladders.Death); ok {
			dead[e.Piece.Side] = append(dead[e.Piece.Side], name(e.Piece.Role))
		}
	}
	var sentences []string
	for side, roles := range dead {
		if len(roles) > 0 {
			sentences = append(sentences,
				words.Say("%s would lose: %s.", describe.Side(engine.Side(side)), strings.Join(roles, ", ")))
		}
	}
	return strings.Join(sentences, " ")
}
