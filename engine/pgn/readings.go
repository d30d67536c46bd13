package pgn

import (
	"cmp"
	"slices"

	"rookery/engine"
	"rookery/engine/message"
)

// A wording is what one reading of a game's moves has found out about their letters.
type wording struct {
	language  *language // nil for English
	telling   bool      // a move has shown that the game is in that language
	refused   bool      // a move of the main line could not be played
	spills    int       // variations that could not be
	barePawns bool      // a pawn has moved with no letter
	doubt     *Error    // at the first move in English that mayBeForeign
}

// A reading is how a game's moves came out in one language.
type reading struct {
	wording
	actions []engine.Action
	failed  bool
}

func (g reading) name() message.Message {
	if g.language == nil {
		return message.New("English")
	}
	return g.language.name
}

// readMoves reads a game in English, and only if that leaves doubt in each other language. One language holds for all
// of a game, so a late move can change what an early one meant.
func (r *reader) readMoves() error {
	r.mark()
	defer r.unmark()
	before, game := r.progress, *r.game
	err := r.readMainLine()
	if !r.refused && r.doubt == nil || r.game.start.towers != nil || r.overrun() {
		return err
	}
	again := func(l *language) error {
		r.rewind()
		r.progress, *r.game = before, game
		r.language = l
		return r.readMainLine()
	}
	english := reading{r.wording, r.game.Actions(), err != nil}
	var others []reading
	for _, l := range languages {
		err := again(l)
		if r.telling && r.game.start.towers == nil {
			others = append(others, reading{r.wording, r.game.Actions(), err != nil})
		}
	}
	best, rival := choose(english, others)
	err = again(best.language)
	switch {
	case rival != nil:
		at := cmp.Or(english.doubt, &Error{Line: r.line})
		return r.fault(at.Line, at.move, message.Errorf(
			"the moves fit both %s and %s letters, as different games: write the pieces as K, Q, R, B and N, and pawns with no letter",
			best.name(), rival.name()))
	case r.doubt != nil && r.barePawns:
		r.game.warnings = append(r.game.warnings, r.doubt)
	}
	return err
}

// choose gives the reading that fits, and a rival if another fits as a different game. If none does, it gives the one
// that got furthest.
func choose(english reading, others []reading) (best reading, rival *reading) {
	all := append(slices.Clone(others), english)
	furthest := slices.MaxFunc(all, func(a, b reading) int { return cmp.Compare(len(a.actions), len(b.actions)) })
	// In a file that is cut off, a reading may fit by leaving out the last word.
	fits := slices.DeleteFunc(all, func(g reading) bool { return g.failed || len(g.actions) < len(furthest.actions) })
	if len(fits) == 0 {
		return furthest, nil
	}
	// Who writes e4 for one pawn does not write Pf3 for the next.
	if last := len(fits) - 1; last > 0 && fits[last].language == nil && english.barePawns {
		fits = fits[:last]
	}
	best = slices.MinFunc(fits, func(a, b reading) int { return cmp.Compare(a.spills, b.spills) })
	if i := slices.IndexFunc(fits, func(g reading) bool { return !slices.Equal(g.actions, best.actions) }); i >= 0 {
		rival = &fits[i]
	}
	return best, rival
}

// play plays a move as the game's language has it.
func (r *reader) play(c *cursor, written string) (move, error) {
	if r.language != nil {
		return r.playTranslated(c, written)
	}
	m, err := r.playEnglish(c, written)
	switch {
	case err != nil:
	case 'a' <= written[0] && written[0] <= 'h':
		r.barePawns = true
	case r.doubt == nil && mayBeForeign(written):
		r.doubt = &Error{
			r.line, r.number, c.before.moveNumber(),
			message.Errorf("%.40s is read as a pawn's move, since no other language fits the whole game", written),
		}
	}
	return m, err
}

func (r *reader) playTranslated(c *cursor, written string) (move, error) {
	text, telling, err := r.language.english(written, &c.now.chess)
	if err != nil {
		return move{}, err
	}
	m, err := r.playEnglish(c, text)
	// A word of prose in a variation may look like a move.
	r.telling = r.telling || telling && (err == nil || r.depth == 0)
	if err != nil && text != written {
		err = message.Errorf("%.40s, in %s letters: %w", written, r.language.name, err)
	}
	return m, err
}

func (r *reader) playEnglish(c *cursor, text string) (move, error) {
	before := c.now
	m, err := c.now.advance(&r.legal, text)
	if err != nil && r.depth == 0 {
		if text, err = r.reconsider(c, text, err); err == nil {
			before = c.now
			m, err = c.now.advance(&r.legal, text)
		}
	}
	if err == nil {
		c.before = before
		r.bySquares = r.bySquares && (r.depth > 0 || inTavreliStyle(text))
	}
	return m, err
}
