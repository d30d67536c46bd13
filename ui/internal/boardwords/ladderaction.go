package boardwords

import (
	"fmt"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
)

// A ladderAction is a step of ladder chess, with the game before it.
type ladderAction struct {
	before *ladders.Game
	step   engine.Step
}

// play is not found for a chance turn.
func (a ladderAction) play() (play ladders.Play, found bool) {
	plays := a.before.Plays()
	if i := slices.IndexFunc(plays, func(p ladders.Play) bool { return string(p.Action()) == a.step.Label }); i >= 0 {
		return plays[i], true
	}
	return play, false
}

func (a ladderAction) deaths() (dead []ladders.Death) {
	for _, event := range a.step.Events {
		if e, died := event.(ladders.Death); died {
			dead = append(dead, e)
		}
	}
	return dead
}

// floor is where the action began. It goes without saying on the ground, and on a board of Classic.
func (a ladderAction) floor(play ladders.Play) (f ladders.Floor, worthSaying bool) {
	f = min(play.From, play.To).Floor()
	if play.From != ladders.NoSquare {
		f = play.From.Floor()
	} else if e, is := a.step.Events[0].(ladders.Muster); is {
		f = e.At.Floor()
	}
	return f, f != a.before.Ground()
}

func symbol(picture, text string) Sign { return Sign{Symbol: picture, Text: " " + text + " "} }

func pickupSign(kind ladders.Pickup) Sign { return symbol(kind.String(), name(kind)) }

func (a ladderAction) written() Signs {
	play, found := a.play()
	if !found {
		return Signs{pickupSign(ladders.Mystery)}
	}
	line := a.writtenPlay(play)
	if ending := a.step.Next.Outcome(); ending.Over() && ending.Winner != engine.Nobody {
		line = append(line, plain("#"))
	} else if a.step.Next.(*ladders.Game).Checked() != ladders.NoSquare {
		line = append(line, plain("+"))
	}
	f, worthSaying := a.floor(play)
	if play.Exit != ladders.NoSquare {
		f, worthSaying = play.Exit.Floor(), true
	}
	if worthSaying {
		line = append(line, plain(fmt.Sprintf(" (%v)", f)))
	}
	return line
}

func (a ladderAction) writtenPlay(play ladders.Play) (line Signs) {
	dead := a.deaths()
	toll := plain(fmt.Sprint("×", len(dead)))
	switch play.Kind {
	case ladders.Move:
		line = Signs{chessman(a.before.At(play.From).Piece.Role)}
		if len(dead) > 0 {
			line = append(line, plain("×"), chessman(dead[0].Piece.Role))
		}
		if play.Exit == ladders.NoSquare {
			line = append(line, plain(play.To.Flat().String()))
		}
		if play.Role != chess.NoRole {
			line = append(line, plain("="), chessman(play.Role))
		}
	case ladders.Castle:
		line = Signs{plain(map[bool]string{true: "O-O", false: "O-O-O"}[play.To > play.From])}
	case ladders.Shoot:
		shooter := a.before.At(play.From)
		line = Signs{
			chessman(shooter.Piece.Role), pickupSign(shooter.Laser.Kind),
			chessman(a.before.At(play.To).Piece.Role), plain(play.To.Flat().String()),
		}
	case ladders.Summon:
		line = Signs{pickupSign(ladders.Life), chessman(play.Role), plain(play.To.Flat().String())}
	case ladders.SummonPawns, ladders.SummonFlagPawns:
		line = append(Signs{pickupSign(ladders.Life)}, slices.Repeat(Signs{chessman(chess.Pawn)}, 3)...)
	case ladders.CallAirstrike:
		line = Signs{pickupSign(ladders.Airstrike), toll}
	case ladders.CallTanks:
		line = Signs{chessman(a.before.At(play.From).Piece.Role), pickupSign(ladders.Tank), toll}
	}
	if play.Exit != ladders.NoSquare {
		line = append(line, symbol("ladder", words.Say("ladder")), plain(play.Exit.Flat().String()))
	}
	return line
}

func (a ladderAction) told() string {
	play, found := a.play()
	if !found {
		return Story(a.step.Events)
	}
	first, rest := a.toldPlay(play), Story(a.step.Events)
	if (play.Kind == ladders.Move || play.Kind == ladders.Shoot) && len(a.deaths()) == 1 &&
		(play.Kind == ladders.Move || a.deaths()[0].At == play.To) {
		rest = happenings(a.step.Events) // the victim has been named
	}
	if f, worthSaying := a.floor(play); worthSaying && play.Exit == ladders.NoSquare && play.Kind != ladders.CallAirstrike {
		first = words.Say("Floor %v: %s", f, first)
	}
	return Sentences(first, rest)
}

func (a ladderAction) toldPlay(play ladders.Play) string {
	owner, role, to := describe.Side(a.before.Mover()), "", play.To.Flat()
	if play.From != ladders.NoSquare {
		role = name(a.before.At(play.From).Piece.Role)
	}
	switch play.Kind {
	case ladders.Move:
		return a.toldMove(play, owner, role)
	case ladders.Castle:
		if play.Exit != ladders.NoSquare {
			return words.Say("%s castles, and the rook takes the ladder to floor %v.", owner, play.Exit.Floor())
		}
		return words.Say("%s castles.", owner)
	case ladders.Shoot:
		return words.Say("%s's %s shoots the %s on %v.", owner, role, name(a.before.At(play.To).Piece.Role), to)
	case ladders.Summon:
		return words.Say("%s summons a %s to %v.", owner, name(play.Role), to)
	case ladders.CallAirstrike:
		return words.Say("%s bombs floor %v.", owner, play.To.Floor())
	case ladders.CallTanks:
		return words.Say("%s's %s on %v sends four tanks.", owner, role, play.From.Flat())
	default:
		return words.Say("%s summons three pawns.", owner)
	}
}

func (a ladderAction) toldMove(play ladders.Play, owner, role string) string {
	var promotion string
	if play.Role != chess.NoRole {
		promotion = words.Say("It becomes a %s.", name(play.Role))
	}
	switch dead := a.deaths(); {
	case play.Exit != ladders.NoSquare && play.Exit > play.From:
		return words.Say("%s's %s climbs up to floor %v.", owner, role, play.Exit.Floor())
	case play.Exit != ladders.NoSquare:
		return words.Say("%s's %s climbs down to floor %v.", owner, role, play.Exit.Floor())
	case len(dead) > 0:
		victim, at := name(dead[0].Piece.Role), dead[0].At.Flat()
		return Sentences(words.Say("%s's %s takes the %s on %v.", owner, role, victim, at), promotion)
	}
	return Sentences(words.Say("%s's %s moves to %v.", owner, role, play.To.Flat()), promotion)
}

// Story tells what a step of ladder chess did beyond moving a piece. It is empty for any other game's.
func Story(events []engine.Event) string {
	var dead []string
	for _, event := range events {
		if e, died := event.(ladders.Death); died {
			dead = append(dead, words.Say("%[1]s %[2]s %[3]v", e.Piece.Side.Colour(), name(e.Piece.Role), e.At))
		}
	}
	if len(dead) == 0 {
		return happenings(events)
	}
	return Sentences(words.Say("Lost: %s.", strings.Join(dead, ", ")), happenings(events))
}

// happenings says a thing that happens in several places once.
func happenings(events []engine.Event) string {
	var sentences []string
	for _, event := range events {
		sentences = append(sentences, happening(event))
	}
	return Sentences(slices.Compact(sentences)...)
}

func happening(event engine.Event) string {
	switch e := event.(type) {
	case ladders.Death:
		if e.Carrier {
			return words.Say("The flag goes home.")
		}
	case ladders.Unlock:
		return words.Say("Floor %v unlocks.", e.Floor)
	case ladders.Wound:
		if e.Shielded {
			return words.Say("%s's king is shielded, for two banked lives.", describe.Side(e.Side))
		}
		return words.Say("%s's king loses a life.", describe.Side(e.Side))
	case ladders.Loot:
		return words.Count(int(e.Laser.Shots),
			"The killer takes a %[2]s laser, %[1]d shot.",
			"The killer takes a %[2]s laser, %[1]d shots.", name(e.Laser.Kind))
	case ladders.Collect:
		return words.Say("%s collects %s.", describe.Side(e.Side), onePickup(e.Kind))
	case ladders.Seize:
		return words.Say("The flag is taken.")
	case ladders.Appear:
		if e.Kind == ladders.Tank {
			return words.Say("Tanks arrive on floor %v.", e.At.Floor())
		}
		return words.Say("On %v there is now %s.", e.At, onePickup(e.Kind))
	case ladders.Reveal:
		return words.Say("The mystery laser is a %s: it fires %s.", name(e.Kind), e.Kind.PatternMessage())
	}
	return ""
}

func onePickup(k ladders.Pickup) string {
	switch {
	case k.IsLaser():
		return words.Say("a %s laser", name(k))
	case k == ladders.Airstrike:
		return words.Say("an airstrike")
	case k == ladders.Tank:
		return words.Say("a tank")
	}
	return words.Say("a life")
}
