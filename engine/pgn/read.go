package pgn

import (
	"errors"
	"io"
	"iter"
	"math"
	"slices"
	"strings"

	"rookery/engine/internal/board"
	"rookery/engine/message"
)

// Limits on one game, all far above real ones. A game past any of them is refused at once, and the next is still read.
const (
	maxBytes   = 4 << 20
	maxTags    = 500
	maxPlies   = 20_000  // in one line; no legal game of chess is longer
	maxMoves   = 100_000 // with all variations
	maxNesting = 200
)

var errTooLong = message.Errorf("the game is longer than %d MiB", maxBytes>>20)

// An Error says where and why one game could not be read, or is in doubt.
type Error struct {
	Line, game int
	move       int // 0 in the tags
	cause      error
}

// Error is written to follow a file's name and a colon.
func (e *Error) Error() string { return e.Message().String() }

// Message is Error, for a catalogue.
func (e *Error) Message() message.Message {
	if e.move == 0 {
		return message.New("%d: game %d: %v", e.Line, e.game, e.cause)
	}
	return message.New("%d: game %d, move %d: %v", e.Line, e.game, e.move, e.cause)
}

func (e *Error) Unwrap() error { return e.cause }

// A reader turns tokens into games.
type reader struct {
	scanner
	legal      board.MoveList
	carried    []Tag // read, and found to belong to the next game
	complained bool  // of mixed encodings
	habit      habit

	game   *Game
	number int
	progress
}

// A progress is what is known so far of the game being read.
type progress struct {
	wording
	afterGap  int  // how many tags stood before the header's last empty line
	numbered  bool // the last move number was the right one
	bySquares bool // the main line so far is written as Tavreli's are
	inHeader  bool
	startLine int // of the last tag that says how the game starts
	moves     int
	depth     int    // of variations
	written   Result // at the end of the moves, if any was
	ended     bool
	stop      stop
}

// Read gives the games of text in Unicode or Windows-1252.
func Read(in io.Reader) iter.Seq2[*Game, error] { return NewInput(in, Encoding{}).Games() }

// Games gives each game in turn, and holds only one at a time. A game that cannot be read gives an *Error, and the
// rest still follow. Any other error is the input's own, and is the last.
func (in *Input) Games() iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		r := &reader{scanner: scanner{in: in, chunk: make([]byte, chunkSize), place: place{line: 1, breaks: 2}}}
		for {
			found, err := r.findGame()
			if found {
				err = r.readGame()
			}
			switch {
			case r.failure != nil && !errors.Is(r.failure, io.EOF):
				yield(nil, r.failure)
				return
			case err == nil && (!found || !yield(r.game, nil)), err != nil && !yield(nil, err):
				return
			case err != nil && found:
				r.skipGame()
			}
		}
	}
}

func (r *reader) fault(line, move int, cause error) error { return &Error{line, r.number, move, cause} }

func (r *reader) readGame() error {
	r.number++
	r.allowed, r.progress = r.taken+maxBytes, progress{bySquares: true, startLine: r.startLine}
	g := r.game
	if err := r.readTags(); err != nil {
		return err
	}
	var err error
	if g.start, err = startOf(g.Tag("Variant"), g.Tag("FEN")); err != nil {
		return r.fault(r.startLine, 0, err)
	}
	if err := r.readMoves(); err != nil {
		return err
	}
	if err := r.checkResult(); err != nil {
		return err
	}
	r.checkCutOff()
	r.readLateComments()
	return nil
}

func (r *reader) readTags() error {
	r.game.tags = slices.Grow(r.game.tags, 16)
	for r.inHeader = true; ; {
		first, _ := r.next()
		line := r.line
		if r.breaks > 1 && first == '[' {
			r.afterGap = len(r.game.tags)
		}
		var err error
		switch tag, length := r.usualTag(); {
		case r.overrun():
			err = errTooLong
		case length > 0 && r.game.find(tag.Name) < 0:
			r.take(length)
			r.breaks, err = 0, r.addTag(tag)
		case (first == ';' || first == '{') && len(r.game.tags) > 0:
			var text string
			text, err = r.comment()
			r.game.main.remark(plain(text))
		case r.atOwnTag():
			err = r.readOddTag()
		default:
			r.inHeader = false
			if r.atTag(false) && r.afterGap > 0 && r.afterGap < len(r.game.tags) {
				r.game.tags, r.carried = r.game.tags[:r.afterGap], slices.Clone(r.game.tags[r.afterGap:])
			}
			return nil
		}
		if err != nil {
			return r.fault(line, 0, err)
		}
	}
}

// atOwnTag is false where a game that has only tags meets the next.
func (r *reader) atOwnTag() bool {
	if !r.atTag(len(r.game.tags) > 0 && r.breaks == 1) {
		return false
	}
	name, _ := splitTag(r.lineAhead(maxWord))
	i := r.game.find(name)
	return i < 0 || name != "Event" && r.breaks < 2 && i >= r.afterGap
}

// readOddTag keeps the first of a repeated tag, unless the two would make different games.
func (r *reader) readOddTag() error {
	switch tag, err := r.tag(); {
	case err != nil:
		return err
	case r.game.find(tag.Name) < 0:
		return r.addTag(tag)
	case tag.Value != r.game.Tag(tag.Name) &&
		(slices.Contains(derived, tag.Name) || tag.Name == "White" || tag.Name == "Black"):
		return message.Errorf("the tag %s is given twice, as %.40q and %.40q", tag.Name, r.game.Tag(tag.Name), tag.Value)
	}
	return nil
}

func (r *reader) addTag(tag Tag) error {
	if len(r.game.tags) == maxTags {
		return message.Errorf("the game has more than %d tags", maxTags)
	}
	r.game.tags = append(r.game.tags, tag)
	if tag.Name == "FEN" || tag.Name == "Variant" {
		r.startLine = r.line
	}
	return nil
}

// checkResult weighs the tag against the end of the moves. With neither, the last position may decide.
func (r *reader) checkResult() error {
	g := r.game
	tagged, understood := resultIn(g.Tag("Result"))
	if !understood {
		g.main.remark("Result: " + g.Tag("Result"))
	}
	switch decided := func(result Result) bool { return result != "" && result != Unknown }; {
	case decided(tagged) && decided(r.written) && tagged != r.written:
		return r.fault(r.line, g.end.moveNumber(),
			message.Errorf("the moves end with %s, but the tag Result says %s", r.written, tagged))
	case decided(tagged):
		g.Result = tagged
	case r.written != "":
		g.Result = r.written
	case tagged != "":
		g.Result = tagged
	default:
		g.Result = ResultOf(g.end.outcome())
	}
	if i := g.find("Result"); i >= 0 {
		g.tags[i].Value = string(g.Result)
	}
	return nil
}

func (r *reader) leaveComment() {
	for r.inComment {
		_, _ = r.commentPart() // it stops at the next game
	}
}

// skipGame goes on to the end of a game that has a fault.
func (r *reader) skipGame() {
	r.allowed = math.MaxInt64
	for r.leaveComment(); !r.ended; r.leaveComment() {
		switch first, more := r.next(); {
		case r.inHeader && r.atOwnTag():
			_, _ = r.tag()
		case !more || r.atTag(false) || r.moves > 0 && r.breaks > min(r.depth, 1) && r.atFirstMove():
			return
		case first == '{':
			r.take(1)
			r.inComment, r.breaks = true, 0
		case first == ';':
			r.skipLine()
		default:
			r.inHeader = false
			word := tidy(r.word())
			r.depth += strings.Count(word, "(") - strings.Count(word, ")")
			r.ended = r.depth <= 0 && results[word] != ""
		}
	}
}
