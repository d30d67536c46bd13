package sandbox

import (
	"crypto/sha256"
	"slices"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/prompt"
)

// A Sandbox is a game's lanes, each at its latest ply.
type Sandbox struct {
	Game  games.Entry
	Lanes []*lockstep.Ply

	seed engine.Seed
}

// Start takes the setup's seed for its chance turns too.
func Start(game games.Entry, setup engine.Setup) (*Sandbox, error) {
	s := &Sandbox{Game: game, seed: setup.Seed}
	states, err := game.Rules().Start(setup)
	for _, state := range states {
		s.Lanes = append(s.Lanes, &lockstep.Ply{Side: engine.Nobody, Step: engine.Step{Next: state}})
	}
	return s, err
}

// States gives each lane's latest.
func (s *Sandbox) States() (states []engine.Game) {
	for _, ply := range s.Lanes {
		states = append(states, ply.Step.Next)
	}
	return states
}

// Read turns typed text into an action and its lane, for whoever is to act there.
func (s *Sandbox) Read(text string) (lockstep.Lane, engine.Action, error) {
	typed := prompt.Read(s.Game, text, 0)
	if err := typed.Unplaced(); err != nil {
		return 0, "", err
	}
	state := s.Lanes[typed.Lane].Step.Next
	action, err := s.Game.Parse(state, state.Turn().First(), text)
	return typed.Lane, action, err
}

// Apply leaves any chance turn that follows to Resolve. An illegal action changes nothing.
func (s *Sandbox) Apply(lane lockstep.Lane, action engine.Action) error {
	ply, err := apply(s.Lanes[lane], action)
	if err == nil {
		s.Lanes[lane] = ply
	}
	return err
}

// Resolve plays any chance turn that is due, by the seed and the state.
func (s *Sandbox) Resolve() error {
	for lane, from := range s.Lanes {
		ply, err := resolve(from, func(g engine.Game) engine.Seed {
			return sha256.Sum256(g.AppendState(slices.Clone(s.seed[:])))
		})
		if err != nil {
			return err
		}
		s.Lanes[lane] = ply
	}
	return nil
}

// Outcome is that of the whole game.
func (s *Sandbox) Outcome() engine.Outcome {
	outcomes := make([]engine.Outcome, len(s.Lanes))
	for lane, state := range s.States() {
		outcomes[lane] = state.Outcome()
	}
	return s.Game.Rules().Combine(outcomes)
}

// Turn is both if each side has a lane to act in.
func (s *Sandbox) Turn() engine.Turn {
	turn := engine.TurnOver
	for _, game := range s.States() {
		switch next := game.Turn(); {
		case next == engine.TurnOver || s.Outcome().Over():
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

// Hash is the one lane's state hash, or the hash of all of them.
func (s *Sandbox) Hash() engine.Hash {
	var all []byte
	for _, game := range s.States() {
		hash := engine.StateHash(game)
		all = append(all, hash[:]...)
		if len(s.Lanes) == 1 {
			return hash
		}
	}
	return sha256.Sum256(all)
}
