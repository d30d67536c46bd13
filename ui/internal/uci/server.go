package uci

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"rookery/engine"
	"rookery/engine/chess"
)

// A server is the built-in computer player under a chess program's orders.
type server struct {
	name string

	saying sync.Mutex
	write  func(line string)

	variant  chess.Variant
	chess960 bool
	level    engine.Level
	game     *chess.Game // nil after a position that could not be read
	search   *search     // the latest; nil before the first
}

var commands = strings.Fields("uci debug isready setoption register ucinewgame position go stop ponderhit quit")

// Serve obeys lines until quit. If they end first, a search that has a limit is finished.
func Serve(name string, lines <-chan string, write func(line string)) {
	s := &server{name: name, write: write, level: engine.MaxLevel}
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
		s.say("readyok")
	case "stop":
		s.search.stop()
	case "ponderhit":
		s.search.stopPondering()
	case "setoption":
		return s.setOption(words)
	case "ucinewgame":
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
	variants := []string{"option name " + variantOption + " type combo default chess"}
	for _, d := range dialects {
		variants = append(variants, d.names[0])
	}
	for _, line := range []string{
		"id name " + s.name, "id author the Rookery authors", strings.Join(variants, " var "),
		"option name " + chess960Option + " type check default false",
		fmt.Sprintf("option name Level type spin default %d min 0 max %[1]d", engine.MaxLevel), "uciok",
	} {
		s.say(line)
	}
}

func (s *server) setOption(words []string) error {
	_, words = split(words, "name")
	nameWords, valueWords := split(words, "value")
	name, value := strings.Join(nameWords, " "), strings.Join(valueWords, " ")
	switch {
	case strings.EqualFold(name, variantOption):
		d, err := dialectOf(value)
		if err != nil {
			return err
		}
		s.variant = d.variant
	case strings.EqualFold(name, chess960Option):
		on, err := strconv.ParseBool(value)
		if err != nil {
			return fmt.Errorf("%s is true or false, not %.40q", chess960Option, value)
		}
		if s.chess960 == on {
			return nil
		}
		s.chess960 = on
	case strings.EqualFold(name, "Level"):
		level, err := strconv.ParseUint(value, 10, 8)
		if err != nil || engine.Level(level) > engine.MaxLevel {
			return fmt.Errorf("Level is from 0 to %d, not %.40q", engine.MaxLevel, value)
		}
		s.level = engine.Level(level)
		return nil
	default:
		return fmt.Errorf("there is no option called %.40q", name)
	}
	return s.setPosition([]string{"startpos"})
}

func (s *server) setPosition(words []string) error {
	const usualArrangement = "518"
	s.game = nil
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
	action, err := g.Parse(move)
	if err != nil {
		return nil, err
	}
	step, err := g.Apply(g.Mover(), action)
	next, _ := step.Next.(*chess.Game)
	return next, err
}
