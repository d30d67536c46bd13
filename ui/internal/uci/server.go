package uci

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"rookery/engine/games"
	"rookery/ui/internal/analysis"

	"rookery/engine"
	"rookery/engine/chess"
)

// A server is the built-in computer player under a chess program's orders.
type server struct {
	name string

	saying sync.Mutex
	write  func(line string)

	settings
	game     *chess.Game        // nil after a position that could not be read
	searcher *analysis.Searcher // nil until it is needed, and when what it knows is no longer wanted
	search   *search            // the latest; nil before the first
}

var commands = strings.Fields("uci debug isready setoption register ucinewgame position go stop ponderhit quit")

// Serve obeys lines until quit. If they end first, a search that has a limit is finished.
func Serve(name string, lines <-chan string, write func(line string)) {
	s := &server{name: name, write: write, settings: usualSettings()}
	s.complain(s.setPosition([]string{"startpos"}))
	defer func() { s.search.finish() }()
	for line := range lines {
		// The protocol has an engine skip the words that it does not know.
		words := strings.Fields(line)
		first := slices.IndexFunc(words, func(word string) bool { return slices.Contains(commands, word) })
		switch {
		case first < 0:
			s.complain(fmt.Errorf("%.40q is no command; they are %s", line, strings.Join(commands, ", ")))
		case words[first] == "quit":
			s.search.stop()
			return
		default:
			s.complain(s.obey(words[first], words[first+1:]))
		}
	}
}

func (s *server) say(line string) {
	s.saying.Lock()
	defer s.saying.Unlock()
	s.write(line)
}

func (s *server) complain(err error) {
	if err != nil {
		s.say("info string " + err.Error())
	}
}

func (s *server) obey(command string, words []string) error {
	switch command {
	case "uci":
		s.introduce()
	case "isready":
		s.prepare()
		s.say("readyok")
	case "stop":
		s.search.stop()
	case "ponderhit":
		s.search.stopPondering()
	case "setoption":
		return s.setOption(words)
	case "ucinewgame":
		s.searcher = nil
		return s.setPosition([]string{"startpos"})
	case "position":
		return s.setPosition(words)
	case "go":
		s.search.finish()
		s.search = s.start(words)
	}
	return nil
}

func (s *server) introduce() {
	for _, line := range slices.Concat(
		[]string{"id name " + s.name, "id author the Rookery authors"}, s.declarations(), []string{"uciok"}) {
		s.say(line)
	}
}

// prepare makes the table, which should not be at the cost of a move's time.
func (s *server) prepare() {
	if s.searcher == nil && s.level == fullStrength {
		game, _ := games.Find(s.variant.String())
		s.searcher = analysis.New(game, engine.Megabytes(s.hash), s.threads)
	}
}

func (s *server) setOption(words []string) error {
	_, words = split(words, "name")
	name, value := split(words, "value")
	before := s.settings
	err := s.set(strings.Join(name, " "), strings.Join(value, " "))
	if s.hash != before.hash || s.threads != before.threads || s.variant != before.variant {
		s.searcher = nil
	}
	if s.variant != before.variant || s.chess960 != before.chess960 || s.unknown != nil || before.unknown != nil {
		return cmp.Or(err, s.setPosition([]string{"startpos"}))
	}
	return err
}

func (s *server) setPosition(words []string) error {
	const usualArrangement = "518"
	s.game = nil
	if s.unknown != nil {
		return s.unknown
	}
	where, moves := split(words, "moves")
	_, fen := split(where, "fen")
	if len(fen) == 0 && !slices.Contains(where, "startpos") {
		return errors.New("a position is startpos, or fen and a FEN")
	}
	rules := chess.Rules{Variant: s.variant}
	if s.chess960 {
		rules.Variant = cmp.Or(s.variant, chess.Chess960)
	}
	lanes, err := rules.Start(engine.Setup{
		Position: rules.Pasted(strings.Join(fen, " ")), Options: engine.Options{"position": usualArrangement},
	})
	if err != nil {
		return err
	}
	game := lanes[0].(*chess.Game)
	for i, move := range moves {
		if game, err = after(game, move); err != nil {
			return fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	s.game = game.Undrawn()
	return nil
}

// after leaves it to the other program to call a draw.
func after(g *chess.Game, move string) (*chess.Game, error) {
	g = g.Undrawn()
	if move == nullMove {
		return g.Pass()
	}
	action, err := g.Parse(move)
	if err != nil {
		return nil, err
	}
	step, err := g.Apply(g.Mover(), action)
	next, _ := step.Next.(*chess.Game)
	return next, err
}
