package term

import (
	"crypto/sha256"
	"encoding/binary"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/sandbox"
)

// gameFlags name a game and its options.
type gameFlags struct {
	Game   string            `arg:"" help:"A name from the games command."`
	Option map[string]string `help:"Set one of the game's options. May be repeated." placeholder:"K=V" mapsep:"none"`
}

// A mending is how a command reads a position that a person has given.
type mending func(games.Entry, string) string

func (f gameFlags) start(position string, mend mending, seed uint64) (*sandbox.Sandbox, error) {
	entry, err := games.Find(f.Game)
	if err != nil {
		return nil, err
	}
	hashed := sha256.Sum256(binary.BigEndian.AppendUint64(nil, seed))
	return sandbox.Start(entry, engine.Setup{Options: f.Option, Position: mend(entry, position), Seed: hashed})
}
