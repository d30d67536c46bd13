package term

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/games"
)

// gameFlags name a game and its options.
type gameFlags struct {
	Game   string            `arg:"" help:"A name from the games command."`
	Option map[string]string `help:"Set one of the game's options. May be repeated." placeholder:"K=V" mapsep:"none"`
}

// A sandbox is a game's lanes with no match around them: nothing is signed, timed or stored.
type sandbox struct {
	games.Entry
	lanes []engine.Game
	seed  engine.Seed
}

// A mending is how a command reads a position that a person has given.
type mending func(games.Entry, string) string

func (f gameFlags) start(position string, mend mending, seed uint64) (*sandbox, error) {
	entry, err := games.Find(f.Game)
	if err != nil {
		return nil, err
	}
	s := &sandbox{Entry: entry, seed: sha256.Sum256(binary.BigEndian.AppendUint64(nil, seed))}
	s.lanes, err = entry.Rules().Start(engine.Setup{Options: f.Option, Position: mend(entry, position), Seed: s.seed})
	return s, err
}

func errUnplaced(entry games.Entry, typed string) error {
	return fmt.Errorf("%.40q is not an action that names its board, as %s does; the boards are %s", typed, entry.Example, strings.Join(entry.Lanes, " "))
}

func (s *sandbox) apply(lane int, action engine.Action) error {
	step, err := s.lanes[lane].Apply(s.lanes[lane].Turn().First(), action)
	if err == nil {
		s.lanes[lane] = step.Next
	}
	return err
}

// resolve plays any chance turn that is due, by the seed and the state.
func (s *sandbox) resolve() error {
	for lane, game := range s.lanes {
		if game.Turn() == engine.TurnChance {
			step, err := game.Resolve(sha256.Sum256(game.AppendState(slices.Clone(s.seed[:]))))
			if err != nil {
				return err
			}
			s.lanes[lane] = step.Next
		}
	}
	return nil
}

func (s *sandbox) outcome() engine.Outcome {
	outcomes := make([]engine.Outcome, len(s.lanes))
	for lane, game := range s.lanes {
		outcomes[lane] = game.Outcome()
	}
	return s.Rules().Combine(outcomes)
}

// turn is both if each side has a lane to act in.
func (s *sandbox) turn() engine.Turn {
	turn := engine.TurnOver
	for _, game := range s.lanes {
		switch next := game.Turn(); {
		case next == engine.TurnOver || s.outcome().Over():
		case next == engine.TurnChance:
			return next
		case turn == engine.TurnOver || turn == next:
			turn = next
		default:
			turn = engine.TurnBoth
		}
	}
	return turn
}

// hash is the one lane's state hash, or the hash of all of them.
func (s *sandbox) hash() engine.Hash {
	var all []byte
	for _, game := range s.lanes {
		hash := engine.StateHash(game)
		all = append(all, hash[:]...)
		if len(s.lanes) == 1 {
			return hash
		}
	}
	return sha256.Sum256(all)
}
