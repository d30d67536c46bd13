package table

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/ui/internal/uci"
)

// A Player is who decides for a seat here. The zero value is a human.
type Player struct {
	Computer bool
	Level    engine.Level
	Engine   string // an outside engine's program; with level 0 it plays at full strength
}

const outsidePrefix = "uci:"

// Computer is the built-in computer player at a level.
func Computer(level engine.Level) Player { return Player{Computer: true, Level: level} }

// Outside is an engine that speaks UCI. One that cannot be found keeps the path as typed, for the error when it is needed.
func Outside(program string) Player {
	if path, err := uci.Locate(program); err == nil {
		program = path
	}
	return Player{Computer: true, Engine: program}
}

// UnmarshalText reads "human", "bot:LEVEL" or "uci:PATH".
func (p *Player) UnmarshalText(text []byte) error {
	kind, detail, _ := strings.Cut(strings.TrimSpace(string(text)), ":")
	level, err := strconv.ParseUint(detail, 10, 8)
	switch kind = strings.ToLower(kind); {
	case kind == "human" && detail == "":
		*p = Player{}
	case kind == "bot" && err == nil && engine.Level(level) <= engine.MaxLevel:
		*p = Computer(engine.Level(level))
	case kind == "uci" && detail != "":
		*p = Outside(detail)
	default:
		return message.Errorf("a player is human, bot:0 to bot:%d, or uci:PATH, not %.40q", engine.MaxLevel, text)
	}
	return nil
}

func (p Player) String() string {
	switch {
	case p.Engine != "":
		return outsidePrefix + p.Engine
	case p.Computer:
		return fmt.Sprintf("bot:%d", p.Level)
	}
	return "human"
}

// Audition gives a computer's name, or the reason why it could not play a game. With no game, it only has to start.
func (p Player) Audition(ctx context.Context, game string) (name string, _ error) {
	if p.Engine == "" {
		return fmt.Sprintf("Computer, level %d", p.Level), nil
	}
	outside, err := uci.Start(ctx, p.Engine, uci.UsualPatience)
	if err != nil {
		return "", err
	}
	defer outside.Close()
	if game != "" {
		err = outside.Plays(game)
	}
	return outside.Name, err
}

// An EngineError says that an outside engine has left its seat. The match stands as it was, and can be resumed.
type EngineError struct{ error }

func (e EngineError) Unwrap() error { return e.error }

// EngineFailed reports whether an error is an EngineError.
func EngineFailed(err error) bool { return errors.As(err, new(EngineError)) }
