package app

import (
	"fmt"
	"strings"

	"rookery/engine"
	"rookery/engine/ladders"
)

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// GoalWords says how a side wins its mode.
func GoalWords(g *ladders.Game, side engine.Side) string {
	floor, held := [2]string{"+2", "-2"}[side&1], g.Holdings(side&1)
	switch mode := g.Mode(); {
	case mode == ladders.Escape:
		return "To win, walk your king to his gate on floor " + floor + ", or mate or kill the other king."
	case mode == ladders.Siege:
		return fmt.Sprintf("To win, hold the keep on floor %s for %d turns, or mate or kill the king.", floor, ladders.SiegeTurns)
	case mode == ladders.Flag && held.Carrying:
		return "You have the flag. To win, take its carrier off floor " + floor + " by a ladder."
	case mode == ladders.Flag:
		return "To win, carry the flag off floor " + floor + " by a ladder, or mate or kill the king."
	case mode == ladders.Classic:
		return "To win, take three boards. Mate or kill a board's king to take it."
	}
	return "To win, mate or kill the king. A killer takes its victim's laser."
}

// DangerWords warns a side that the other is near to its mode's own win. It is empty if it is not.
func DangerWords(g *ladders.Game, side engine.Side) string {
	switch enemy := g.Holdings(side.Other()); {
	case g.UnderAirstrike() && g.Mover() == side:
		return side.Other().Title() + " holds an airstrike, so your king must leave ranks 4 and 5."
	case enemy.Carrying:
		return side.Other().Title() + " has your flag, and wins by taking a ladder off that floor."
	case enemy.SiegeTurns > 0:
		return fmt.Sprintf("%s has held your keep for %d of %d turns.", side.Other().Title(), enemy.SiegeTurns, ladders.SiegeTurns)
	}
	return ""
}

func laserWords(l ladders.Laser) string {
	return fmt.Sprintf("%v laser, %s", l.Kind, counted(int(l.Shots), "shot", "shots"))
}

func gearWords(laser ladders.Laser, tanks int) (words []string) {
	if laser.Shots > 0 {
		words = append(words, laserWords(laser))
	}
	if tanks > 0 {
		words = append(words, counted(tanks, "tank call", "tank calls"))
	}
	return words
}

// StockWords lists what a side holds as a whole, briefly enough for a phone. In Classic a king's one life goes without saying.
func StockWords(g *ladders.Game, side engine.Side) (words []string) {
	held := g.Holdings(side)
	add := func(wanted bool, text string) {
		if wanted {
			words = append(words, text)
		}
	}
	add(held.Carrying, "has the flag")
	add(held.SiegeTurns > 0, fmt.Sprintf("keep %d/%d", held.SiegeTurns, ladders.SiegeTurns))
	add(g.Mode() != ladders.Classic, counted(held.KingLives, "life", "lives"))
	add(held.Bank > 0, fmt.Sprintf("bank %d", held.Bank))
	add(held.Airstrikes > 0, counted(held.Airstrikes, "airstrike", "airstrikes"))
	return words
}

// WeaponWords lists a side's lasers and tank calls, each with its holder.
func WeaponWords(g *ladders.Game, side engine.Side) (words []string) {
	for _, w := range g.Holdings(side).Weapons {
		holder := fmt.Sprintf("%v on %v", w.Holder, w.At)
		if w.At == ladders.NoSquare {
			holder = strings.Replace(w.Holder.String()+"s", "kings", "king", 1)
		}
		words = append(words, holder+": "+strings.Join(gearWords(w.Laser, w.Tanks), ", "))
	}
	return words
}

// HoldingsWords lists all that a side holds.
func HoldingsWords(g *ladders.Game, side engine.Side) []string {
	return append(StockWords(g, side), WeaponWords(g, side)...)
}

// PickupWords says what a pickup is and does.
func PickupWords(k ladders.Pickup) string {
	switch k {
	case ladders.Mystery:
		return "Mystery laser: its type is drawn once it is collected."
	case ladders.Life:
		return "Life: spend it on a summons. Two in the bank shield your king from a beam."
	case ladders.Tank:
		return "Tank call: four tanks drive out from the piece and crush all in their way."
	case ladders.Airstrike:
		return "Airstrike: destroys every piece on ranks 4 and 5 of one floor."
	default:
		return fmt.Sprintf("%s laser: fires %s.", strings.ToUpper(k.String()[:1])+k.String()[1:], k.Pattern())
	}
}

// SquareWords describes what is special about a square, for a side that looks at it. It is empty if nothing is.
func SquareWords(g *ladders.Game, s ladders.Square, side engine.Side) string {
	c := g.At(s)
	about := gearWords(c.Laser, c.Tanks)
	if c.Carrier {
		about = append(about, "carries the flag")
	}
	if used := g.Used(s); len(used) > 0 {
		about = append(about, "may not use "+strings.Trim(fmt.Sprint(used), "[]"))
	}
	switch {
	case c.Ladder:
		arrival, way := g.Arrival(s, side), "down"
		if arrival > s {
			way = "up"
		}
		return fmt.Sprintf("This ladder leads %s to floor %v. %s comes out beside %v.", way, arrival.Floor(), side.Title(), arrival.Flat())
	case len(about) > 0:
		return fmt.Sprintf("%s %v: %s.", c.Piece.Side.Title(), c.Piece.Role, strings.Join(about, "; "))
	case c.Pickup != ladders.NoPickup:
		return PickupWords(c.Pickup)
	case c.Goal == engine.Nobody:
		return ""
	case g.Mode() == ladders.Escape:
		return c.Goal.Title() + "'s gate: " + c.Goal.Title() + " wins when its king steps on it."
	case g.Mode() == ladders.Siege:
		return fmt.Sprintf("%s's keep: %s wins by starting %d turns in a row with a piece in it.", c.Goal.Other().Title(), c.Goal.Title(), ladders.SiegeTurns)
	}
	return fmt.Sprintf("The home of %s's flag. %s may not stop here.", c.Goal.Other().Title(), c.Goal.Other().Title())
}

// TollWords says what a weapon would destroy. It is empty if that is nothing.
func TollWords(events []engine.Event) string {
	var dead [2][]string
	for _, event := range events {
		if e, ok := event.(ladders.Death); ok {
			dead[e.Piece.Side] = append(dead[e.Piece.Side], e.Piece.Role.String())
		}
	}
	var sentences []string
	for side, roles := range dead {
		if len(roles) > 0 {
			sentences = append(sentences, engine.Side(side).Title()+" would lose: "+strings.Join(roles, ", ")+".")
		}
	}
	return strings.Join(sentences, " ")
}

// StoryWords tells what a step of ladder chess did beyond moving a piece. It is empty for any other game's.
func StoryWords(events []engine.Event) string {
	var sentences, dead []string
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	for _, event := range events {
		switch e := event.(type) {
		case ladders.Death:
			dead = append(dead, fmt.Sprintf("%v %v %v", e.Piece.Side, e.Piece.Role, e.At))
			if e.Carrier {
				say("The flag goes home.")
			}
		case ladders.Unlock:
			say("Floor %v unlocks.", e.Floor)
		case ladders.Wound:
			say("%s's king %s.", e.Side.Title(), map[bool]string{false: "loses a life", true: "is shielded, for two banked lives"}[e.Shielded])
		case ladders.Loot:
			say("The killer takes a %s.", laserWords(e.Laser))
		case ladders.Collect:
			say("%s collects %s.", e.Side.Title(), pickupName(e.Kind))
		case ladders.Seize:
			say("The flag is taken.")
		case ladders.Appear:
			say("On %v there is now %s.", e.At, pickupName(e.Kind))
		case ladders.Reveal:
			say("The mystery laser is a %v: it fires %s.", e.Kind, e.Kind.Pattern())
		}
	}
	if len(dead) > 0 {
		sentences = append([]string{"Lost: " + strings.Join(dead, ", ") + "."}, sentences...)
	}
	return strings.Join(sentences, " ")
}

func pickupName(k ladders.Pickup) string {
	switch {
	case k.IsLaser():
		return "a " + k.String() + " laser"
	case k == ladders.Airstrike:
		return "an airstrike"
	}
	return "a " + k.String()
}
