package home

import (
	"cmp"
	"slices"

	"rookery/ui/internal/words"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/person"
)

// A Theme is the window's colours.
type Theme string

// The themes.
const (
	SystemTheme Theme = "system"
	LightTheme  Theme = "light"
	DarkTheme   Theme = "dark"
)

// A Percent is a share of the usual.
type Percent int

// A WindowSize is in the toolkit's units.
type WindowSize struct {
	Width  float32 `json:"width"`
	Height float32 `json:"height"`
}

// Advice is how the engine beside the analysis board was left.
type Advice struct {
	On    bool `json:"on"`
	Lines int  `json:"lines"`
}

// Settings are the player's preferences.
type Settings struct {
	disk.Versioned
	netconf.Config
	Language   words.Language    `json:"language,omitempty"` // empty for the system's
	Theme      Theme             `json:"theme"`
	Sound      bool              `json:"sound"`
	Volume     Percent           `json:"volume"`
	TextSize   Percent           `json:"text_size"`
	Board      string            `json:"board,omitempty"`
	Pieces     string            `json:"pieces,omitempty"`
	Window     WindowSize        `json:"window,omitzero"`
	Welcomed   bool              `json:"welcomed,omitempty"` // the player has been asked for a name
	Clocks     map[string]string `json:"clocks,omitempty"`   // each game's last online one
	Motion     bool              `json:"motion"`
	AutoQueen  bool              `json:"auto_queen"`
	UpsideDown bool              `json:"upside_down"`      // the far side's pieces, when two play on one device
	ChessNames bool              `json:"chess_names"`      // for Tavreli's pieces
	Engine     string            `json:"engine,omitempty"` // an outside engine's program
	Advice     Advice            `json:"advice"`
	Lessons    []string          `json:"lessons,omitempty"` // those that are solved
	Last       Choice            `json:"last"`
	// InternetForPost keeps the internet on while a slow game goes on for which the player turned it on.
	InternetForPost bool           `json:"internet_for_post,omitempty"`
	Friends         []person.Known `json:"friends,omitempty"` // each under the name that the player has chosen
	Muted           []person.Known `json:"muted,omitempty"`
	Blocked         []person.Known `json:"blocked,omitempty"`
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

func defaultSettings() Settings {
	return Settings{
		Versioned: disk.Current, Config: netconf.Config{Mode: p2p.LAN}, Theme: SystemTheme, Sound: true, Motion: true,
		Volume: 100, TextSize: 100, Advice: Advice{On: true, Lines: 3},
		Last: Choice{Game: "standard", Opponent: VersusComputer, Level: 2, Time: "3+2", LocalTime: "none", Colour: "random"},
	}
}

// Blocks reports that a player may not challenge, sit down with or watch this one.
func (s Settings) Blocks(key lockstep.Key) bool { return person.Listed(s.Blocked, key) }

// IsFriend is false for a friend who has been blocked.
func (s Settings) IsFriend(key lockstep.Key) bool {
	return person.Listed(s.Friends, key) && !s.Blocks(key)
}

// Called gives a friend the name that the player has chosen.
func (s Settings) Called(player person.Known) person.Known { return person.Called(s.Friends, player) }

// Mutes reports that a player's chat is not shown. A blocked player's is not.
func (s Settings) Mutes(key lockstep.Key) bool { return person.Listed(s.Muted, key) || s.Blocks(key) }

// PlayerName is the name under which the home plays.
func (s Settings) PlayerName() string {
	return cmp.Or(lockstep.PlainText(s.Name, lockstep.MaxName), "Player")
}
