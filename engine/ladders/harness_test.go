package ladders

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/chess"
)

// A scene is a game under test. Its methods give a scene back, so that a test reads as a script.
type scene struct {
	t *testing.T
	g *Game
}

var (
	pickupSymbols = map[string]string{
		"-": "rail", "/": "prism", "*": "star", "?": "mystery", "+": "life", "T": "tank", "A": "airstrike",
	}
	// undrawnLadders serve the floors that a picture leaves out.
	undrawnLadders = [Floors]string{"-2g2,-2b7", "-1b5,-1g5", "0g4,0g5", "+1b4,+1g4", "+2b2,+2g7"}
	drawnGoals     = map[Mode]string{Escape: " goals=+2h2,-2h7", Siege: " goals=+2d6,-2d2", Flag: " goals=+2d7,-2d2"}
)

// drawn starts from a picture of floors side by side under their names. A name in brackets is a locked floor, and a
// floor that is left out is empty and locked. Beside the pieces' letters and pickupSymbols, # is a ladder and O an
// objective. The left ladder of +1 or -1 is the inner one. The rest is what follows the floors in a position, and
// White moves unless it says otherwise.
func drawn(t *testing.T, mode Mode, picture, rest string, options ...string) scene {
	t.Helper()
	lines := strings.Split(strings.TrimSpace(picture), "\n")
	if first, _, _ := strings.Cut(rest, " "); first == "" || strings.Contains(first, "=") {
		rest = "w " + rest
	}
	var floors string
	var last Floor
	var marked []Square
	ladders := undrawnLadders
	for column, name := range strings.Fields(lines[0]) {
		last, _ = parseFloor(strings.Trim(name, "()"))
		d := readDrawing(t, lines[1:], column, last)
		floors, marked = floors+last.String()+":"+d.placement+" ", append(marked, d.marked...)
		ladders[last] = strings.Join(d.ladders, ",")
		if mode != Classic && name[0] != '(' {
			rest += " open=" + name
		}
		rest += d.pickups
	}
	text, lane := floors+rest+" ladders="+strings.Join(ladders[:], ",")+drawnGoals[mode], Floor(0)
	if mode == Classic {
		boards := slices.Repeat([]string{"4k3/8/8/8/8/8/8/R3K3 w"}, int(Floors))
		boards[last] = floors + rest
		text, lane = strings.Join(boards, ";"), last
	}
	s := started(t, mode, text, options...)[lane]
	s.checkMarks(marked, lines[0])
	return s
}

// A drawing is one floor of a picture, in the position notation's terms.
type drawing struct {
	placement, pickups string
	ladders            []string
	marked             []Square
}

func readDrawing(t *testing.T, lines []string, column int, f Floor) (d drawing) {
	t.Helper()
	var rows []string
	for row, line := range lines {
		text := ""
		for file, cell := range strings.Fields(strings.Split(line, "|")[column]) {
			s, letter := f.At(chess.SquareAt(file, 7-row)), "1"
			switch {
			case cell == "#":
				d.ladders = append(d.ladders, s.String())
			case cell == "O":
				d.marked = append(d.marked, s)
			case pickupSymbols[cell] != "":
				d.pickups += " " + pickupSymbols[cell] + "=" + s.String()
			case cell != ".":
				letter = cell
			}
			text += letter
		}
		rows = append(rows, text)
	}
	// The notation wants the left ladder first on +1 and -1, and the lower one first elsewhere.
	slices.Reverse(d.ladders)
	if f%2 == 1 {
		slices.Sort(d.ladders)
	}
	d.placement = strings.Join(rows, "/")
	return d
}

// checkMarks makes sure that a picture shows its objectives where they are, unless a piece hides them.
func (s scene) checkMarks(marked []Square, header string) {
	s.t.Helper()
	p := &s.g.position
	for at := range NoSquare {
		goal := (p.site.goalOn(engine.White, at.Floor()) | p.site.goalOn(engine.Black, at.Floor())).Has(at.Flat())
		visible := goal && strings.Contains(header, at.Floor().String()) && p.unit(at).Role == chess.NoRole
		if visible != slices.Contains(marked, at) {
			s.t.Fatalf("the picture and the objectives disagree on %v", at)
		}
	}
}

func optionsOf(pairs []string) engine.Options {
	options := engine.Options{}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		options[name] = value
	}
	return options
}

// started gives every lane of a position, or of a layout if the position is empty.
func started(t *testing.T, mode Mode, position string, options ...string) (scenes []scene) {
	t.Helper()
	lanes, err := mode.Rules().Start(engine.Setup{Position: position, Options: optionsOf(options)})
	if err != nil {
		t.Fatalf("%s: %v", position, err)
	}
	for _, lane := range lanes {
		scenes = append(scenes, scene{t, lane.(*Game)})
	}
	return scenes
}

// play takes actions in the canonical notation.
func (s scene) play(actions string) scene {
	s.t.Helper()
	for action := range strings.FieldsSeq(actions) {
		step, err := s.g.Apply(s.g.position.turn, engine.Action(action))
		if err != nil {
			s.t.Fatalf("%v\nin %s", err, s.g.Position())
		}
		s.g = step.Next.(*Game)
	}
	return s
}

// refuses expects an error that names the rule, and a game that is as it was.
func (s scene) refuses(action, rule string) scene {
	s.t.Helper()
	before := engine.StateHash(s.g)
	if _, err := s.g.Apply(s.g.position.turn, engine.Action(action)); err == nil || !strings.Contains(err.Error(), rule) {
		s.t.Errorf("%s: %v, want %q\nin %s", action, err, rule, s.g.Position())
	}
	if engine.StateHash(s.g) != before {
		s.t.Errorf("refusing %s changed the state", action)
	}
	return s
}

func (s scene) sameSet(what string, got, want []string) scene {
	s.t.Helper()
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		s.t.Errorf("%s: %v, want %v\nin %s", what, got, want, s.g.Position())
	}
	return s
}

// offers expects exactly these endings of the legal actions with a prefix. The prefix itself is written as a dot.
func (s scene) offers(prefix, endings string) scene {
	s.t.Helper()
	var got []string
	for _, action := range s.g.Legal(s.g.position.turn) {
		if ending, found := strings.CutPrefix(string(action), prefix); found {
			got = append(got, cmp.Or(ending, "."))
		}
	}
	return s.sameSet("after "+prefix, got, strings.Fields(endings))
}

// shows expects exactly these pieces on a floor, each written like Ke1.
func (s scene) shows(floor, pieces string) scene {
	s.t.Helper()
	var got []string
	s.g.position.eachUnit(func(at Square, u *unit) {
		if at.Floor().String() == floor {
			got = append(got, string(u.Letter())+at.Flat().String())
		}
	})
	return s.sameSet("floor "+floor, got, strings.Fields(pieces))
}

// items gives one of the position's named lists.
func (s scene) items(name string) []string {
	for field := range strings.FieldsSeq(s.g.Position()) {
		if items, found := strings.CutPrefix(field, name+"="); found {
			return strings.Split(items, ",")
		}
	}
	return nil
}

// lists expects the position to have these lists, in its own order. One with no items must be absent.
func (s scene) lists(lists string) scene {
	s.t.Helper()
	for field := range strings.FieldsSeq(lists) {
		name, want, _ := strings.Cut(field, "=")
		if got := strings.Join(s.items(name), ","); got != want {
			s.t.Errorf("%s=%s, want %s\nin %s", name, got, field, s.g.Position())
		}
	}
	return s
}

func (s scene) ends(winner engine.Side, why engine.Reason) scene {
	s.t.Helper()
	if got := s.g.Outcome(); got != (engine.Outcome{Winner: winner, Reason: why}) || s.g.Turn() != engine.TurnOver {
		s.t.Errorf("the outcome is %+v, want %v by %s\nin %s", got, winner, why, s.g.Position())
	}
	return s
}

// awaits expects the game to go on, with this turn.
func (s scene) awaits(turn engine.Turn) scene {
	s.t.Helper()
	if got := s.g.Turn(); got != turn || s.g.Outcome().Over() {
		s.t.Errorf("the turn is %v (%+v), want %v\nin %s", got, s.g.Outcome(), turn, s.g.Position())
	}
	return s
}

func (s scene) claims(want ...engine.Reason) scene {
	s.t.Helper()
	if got := s.g.Claims(); !slices.Equal(got, want) {
		s.t.Errorf("the claims are %v, want %v\nin %s", got, want, s.g.Position())
	}
	return s
}

func (s scene) timesOut(side engine.Side, want engine.Outcome) scene {
	s.t.Helper()
	if got := s.g.OutOfTime(side); got != want {
		s.t.Errorf("%v out of time: %+v, want %+v\nin %s", side, got, want, s.g.Position())
	}
	return s
}
