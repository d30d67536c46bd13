package engine

// Megabytes is an amount of memory.
type Megabytes int

// An Analyst is one thread of the computer at full strength. Unlike a level it remembers what it has seen, so its answers
// depend on the questions before.
type Analyst interface {
	// Analyse gives the best lines, the best first. The state must be one side's turn, after any setup.
	Analyse(Game, Question) []Thought
	// Colleague makes another that shares this one's memory of positions, and may work at the same time.
	Colleague() Analyst
}

// A Question says what an analyst is to find, and for how long. With no limit it goes on until it can see no further.
type Question struct {
	Lines int      // how many; 0 is one
	Only  []Action // narrows the choice to some legal actions, if it has any
	// Proof is a number of plies within which no forced win of the mover's is missed. Its cost is not limited by Nodes.
	Proof int

	Depth int
	Nodes int64 // as many as chess would get; a game whose positions cost more gets fewer

	Stop   func(nodes int64) bool // polled with the positions seen so far; may be nil
	Report func([]Thought)        // called whenever it has looked further; may be nil
}
