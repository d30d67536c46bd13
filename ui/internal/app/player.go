package app

import (
	"fmt"
	"strconv"
	"strings"

	"rookery/engine"
)

// A Player is who decides for a seat here. The zero value is a human.
type Player struct {
	Computer bool
	Level    engine.Level
}

// Computer is the built-in computer player at a level.
func Computer(level engine.Level) Player { return Player{true, level} }

// UnmarshalText reads "human" or "bot:LEVEL".
func (p *Player) UnmarshalText(text []byte) error {
	kind, detail, _ := strings.Cut(strings.ToLower(strings.TrimSpace(string(text))), ":")
	level, err := strconv.ParseUint(detail, 10, 8)
	switch {
	case kind == "human" && detail == "":
		*p = Player{}
	case kind == "bot" && err == nil && engine.Level(level) <= engine.MaxLevel:
		*p = Computer(engine.Level(level))
	case kind == "uci":
		return fmt.Errorf("this version cannot seat an outside engine: use human, or bot:0 to bot:%d", engine.MaxLevel)
	default:
		return fmt.Errorf("a player is human, or bot:0 to bot:%d, not %.40q", engine.MaxLevel, text)
	}
	return nil
}

func (p Player) String() string {
	if p.Computer {
		return fmt.Sprintf("bot:%d", p.Level)
	}
	return "human"
}
