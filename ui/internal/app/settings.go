package app

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/p2p"
)

// A Theme is the window's colours.
type Theme string

// The themes.
const (
	SystemTheme Theme = "system"
	LightTheme  Theme = "light"
	DarkTheme   Theme = "dark"
)

// Settings are the player's preferences.
type Settings struct {
	versioned
	Name       string   `json:"name"`
	Network    p2p.Mode `json:"network"`
	Relays     []string `json:"relays,omitempty"` // used in mode internet
	Bootstrap  []string `json:"bootstrap,omitempty"`
	Room       p2p.Room `json:"room,omitempty"`
	Theme      Theme    `json:"theme"`
	Sound      bool     `json:"sound"`
	Motion     bool     `json:"motion"`
	AutoQueen  bool     `json:"auto_queen"`
	UpsideDown bool     `json:"upside_down"`       // the far side's pieces, when two play on one device
	ChessNames bool     `json:"chess_names"`       // for Tavreli's pieces
	Engine     string   `json:"engine,omitempty"`  // an outside engine's program
	Lessons    []string `json:"lessons,omitempty"` // those that are solved
	Last       Choice   `json:"last"`
	Muted      []Known  `json:"muted,omitempty"`
	Blocked    []Known  `json:"blocked,omitempty"`
}

// Solved reports whether the player has been through a lesson.
func (s Settings) Solved(game, lesson string) bool {
	return slices.Contains(s.Lessons, game+": "+lesson)
}

// Solve notes that the player has been through a lesson.
func (s *Settings) Solve(game, lesson string) {
	if !s.Solved(game, lesson) {
		s.Lessons = append(slices.Clip(s.Lessons), game+": "+lesson)
	}
}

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
		return conditions, fmt.Errorf("the colour is white, black or random, not %.40q", c.Colour)
	}
	if err := conditions.Check(games.Lookup); err != nil || c.Position == "" {
		return conditions, err
	}
	lanes, err := entry.Rules().Start(engine.Setup{Options: conditions.Options, Position: conditions.Position})
	if err == nil && lanes[0].Outcome().Over() {
		err = fmt.Errorf("nothing is left to play in that position (%s)", OutcomeWords(lanes[0].Outcome()))
	}
	return conditions, err
}

// ChoiceOf is the choice that gives an online match's conditions.
func ChoiceOf(c lockstep.Conditions) Choice {
	choice := Choice{
		Game: c.Game, Opponent: Nearby, Time: c.Time.String(), LocalTime: "none", Rated: c.Rated, Options: c.Options, Position: c.Position,
		Colour: [...]string{lockstep.RandomColour: "random", lockstep.HostIsWhite: "white", lockstep.HostIsBlack: "black"}[c.Colour],
	}
	if c.Private {
		choice.Opponent = ByInvite
	}
	return choice
}

func defaultSettings() Settings {
	return Settings{
		versioned: versioned{fileVersion}, Network: p2p.LAN, Theme: SystemTheme, Sound: true, Motion: true,
		Last: Choice{Game: "standard", Opponent: VersusComputer, Level: 2, Time: "3+2", LocalTime: "none", Colour: "random"},
	}
}

func loadSettings(path string) (Settings, error) {
	s := defaultSettings()
	if err := readJSON(path, &s); err != nil && !errors.Is(err, fs.ErrNotExist) {
		// The file may have turned discovery off, so it stays off.
		s = defaultSettings()
		s.Network = p2p.Manual
		return s, fmt.Errorf("the settings are unreadable; mend or delete the file: %w", err)
	}
	s.Network = p2p.Mode(strings.ToLower(strings.TrimSpace(string(s.Network))))
	s.Theme = Theme(strings.ToLower(strings.TrimSpace(string(s.Theme))))
	return s, nil
}

func settingsIn(dir string) string { return filepath.Join(dir, "settings.json") }

// ReadSettings gives the settings of the home in a folder, without opening it.
func ReadSettings(dir string) (Settings, error) { return loadSettings(settingsIn(dir)) }

func (h *Home) settingsPath() string { return settingsIn(h.Dir) }

// Settings gives the current settings.
func (h *Home) Settings() Settings {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.settings
}

// Change changes the settings and stores them. An unreadable file is never overwritten: the change then lasts until exit.
func (h *Home) Change(change func(*Settings)) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	change(&h.settings)
	if h.SettingsProblem != nil {
		return h.SettingsProblem
	}
	return writeJSON(h.settingsPath(), h.settings)
}

// Name is the name under which the home plays.
func (h *Home) Name() string {
	return cmp.Or(lockstep.PlainText(h.Settings().Name, lockstep.MaxName), "Player")
}
