package home

import (
	"strings"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
)

// An Opponent is a way to find somebody to play.
type Opponent string

// The kinds of opponent.
const (
	VersusComputer Opponent = "computer"
	OnThisDevice   Opponent = "device"
	Nearby         Opponent = "nearby"
	ByInvite       Opponent = "invite"
)

// Online reports whether the opponent is on another device.
func (o Opponent) Online() bool { return o == Nearby || o == ByInvite }

// A Choice is a new match as a player asks for it.
type Choice struct {
	Game      string         `json:"game"`
	Opponent  Opponent       `json:"opponent"`
	Level     engine.Level   `json:"level"`
	Outside   bool           `json:"outside,omitempty"` // the computer is the settings' engine, in a game that suits one
	Time      string         `json:"time"`
	LocalTime string         `json:"local_time"` // against the computer and on one device
	Colour    string         `json:"colour"`
	Rated     bool           `json:"rated"`
	Options   engine.Options `json:"options,omitempty"`
	Position  string         `json:"position,omitempty"`
}

// Conditions checks the choice, and puts it as the terms have it.
func (c Choice) Conditions() (lockstep.Conditions, error) {
	entry, err := games.Find(c.Game)
	if err != nil {
		return lockstep.Conditions{}, err
	}
	conditions := lockstep.Conditions{Game: entry.Name, Version: entry.Version(), Position: entry.Pasted(c.Position)}
	clock := c.LocalTime
	if c.Opponent.Online() {
		clock, conditions.Rated, conditions.Private = c.Time, c.Rated, c.Opponent == ByInvite
	}
	if conditions.Time, err = lockstep.ParseTimeControl(clock); err != nil {
		return conditions, err
	}
	if conditions.Options, err = entry.Complete(c.Options); err != nil {
		return conditions, err
	}
	switch strings.ToLower(c.Colour) {
	case "white":
		conditions.Colour = lockstep.HostIsWhite
	case "black":
		conditions.Colour = lockstep.HostIsBlack
	case "random":
	default:
		return conditions, message.Errorf("the colour is white, black or random, not %.40q", c.Colour)
	}
	if err := conditions.Check(games.Lookup); err != nil || c.Position == "" {
		return conditions, err
	}
	lanes, err := entry.Rules().Start(engine.Setup{Options: conditions.Options, Position: conditions.Position})
	if err == nil && lanes[0].Outcome().Over() {
		err = message.Errorf("nothing is left to play in that position (%s)", describe.Outcome(lanes[0].Outcome()))
	}
	return conditions, err
}

// ChoiceOf is the choice that gives an online match's conditions.
func ChoiceOf(c lockstep.Conditions) Choice {
	choice := Choice{
		Game: c.Game, Opponent: Nearby, Time: c.Time.String(), LocalTime: "none",
		Rated: c.Rated, Options: c.Options, Position: c.Position,
		Colour: [...]string{
			lockstep.RandomColour: "random", lockstep.HostIsWhite: "white", lockstep.HostIsBlack: "black",
		}[c.Colour],
	}
	if c.Private {
		choice.Opponent = ByInvite
	}
	return choice
}
