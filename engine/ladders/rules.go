// Package ladders plays the five modes of ladder chess: their rules, notation, layouts, computer player,
// and a view for screens. It knows nothing of matches or clocks.
package ladders

import (
	"cmp"
	"encoding/binary"
	"strings"

	"rookery/engine"
	"rookery/engine/message"
)

// The versions of the rules. Classic has only the first.
const (
	// FarTanks has the tanks lie on the end floors from the start.
	FarTanks engine.RulesVersion = 1 + iota
	// NearTanks has them arrive late, in mirrored pairs, on the floors next to the ground.
	NearTanks
)

// Rules is one version of a mode.
type Rules struct {
	Mode    Mode
	Version engine.RulesVersion
}

// Versions lists a mode's, from the first.
func (m Mode) Versions() []Rules {
	if m == Classic {
		return []Rules{{m, FarTanks}}
	}
	return []Rules{{m, FarTanks}, {m, NearTanks}}
}

// Rules is the mode's newest version.
func (m Mode) Rules() Rules { return m.Versions()[len(m.Versions())-1] }

const maxAmmo = 5

// tanksEach is how many tanks a layout has for each one of its allotment.
func tanksEach(version engine.RulesVersion) int {
	if version >= NearTanks {
		return 2
	}
	return 1
}

type options struct {
	layout, guns                      int
	ammo, kingLives                   uint8
	lives, tanks, airstrikes, mystery bool
}

func readOptions(mode Mode, setup engine.Setup) (o options, err error) {
	count := func(name string, usual, least, most int) int {
		text := setup.Options[name]
		if text == "" || name == "layout" && text == "random" {
			return usual
		}
		n, problem := number(text, least, most)
		if problem != nil {
			err = message.Errorf("option %s: %w", name, problem)
		}
		return n
	}
	on := func(name, usual string) bool { return cmp.Or(setup.Options[name], usual) == "on" }
	o = options{
		layout: count("layout", 1+int(binary.BigEndian.Uint64(setup.Seed[:])%Layouts), 1, Layouts),
		guns:   count("guns", 100, 0, 100),
		ammo:   uint8(count("ammo", 3, 1, maxAmmo)), kingLives: uint8(count("king-lives", 3, 1, 5)),
		lives: on("lives", "on"), tanks: on("tanks", "on"),
		airstrikes: on("airstrikes", "on"), mystery: on("mystery", "off"),
	}
	if mode == Classic {
		o.kingLives = 1
	}
	return o, err
}

func usualOptions(mode Mode) options {
	o, _ := readOptions(mode, engine.Setup{}) // only a given option can be wrong
	return o
}

// Start gives the game's one lane, or Classic's five from the lowest board up. A given position takes the place of the
// layout.
func (r Rules) Start(setup engine.Setup) (lanes []engine.Game, err error) {
	o, err := readOptions(r.Mode, setup)
	if err != nil {
		return nil, err
	}
	var positions []*position
	if setup.Position == "" {
		positions = r.layout(o.layout).start(o)
	} else if positions, err = r.readPositions(setup.Position, o); err != nil {
		return nil, err
	}
	for _, p := range positions {
		lanes = append(lanes, newGame(p, nil))
	}
	return lanes, nil
}

// readPositions takes Classic's boards between semicolons, or one bare FEN for all five.
func (r Rules) readPositions(text string, o options) (positions []*position, err error) {
	if r.Mode != Classic {
		p, err := readPosition(text, r, Ground, o)
		return []*position{p}, err
	}
	boards := strings.Split(text, ";")
	if len(boards) != int(Floors) && (len(boards) > 1 || strings.Contains(text, ":")) {
		return nil, message.Errorf(
			"bad position: %v needs five boards between semicolons, or one plain FEN for all of them", r.Mode)
	}
	for f := range Floors {
		p, err := readPosition(boards[int(f)%len(boards)], r, f, o)
		if err != nil {
			return nil, message.Errorf("board %v: %w", f, err)
		}
		positions = append(positions, p)
	}
	return positions, nil
}

// Combine is the outcome of the one lane, or of Classic's match.
func (r Rules) Combine(lanes []engine.Outcome) engine.Outcome {
	if r.Mode == Classic {
		return combineBoards(lanes)
	}
	return lanes[0]
}
