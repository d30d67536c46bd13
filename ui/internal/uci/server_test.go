package uci

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// converse gives what the server says to some lines, after which its input ends.
func converse(input string) string {
	lines := make(chan string, strings.Count(input, "\n")+1)
	for line := range strings.SplitSeq(input, "\n") {
		lines <- line
	}
	close(lines)
	var said strings.Builder
	Serve("Rookery", lines, func(line string) { said.WriteString(line + "\n") })
	return said.String()
}

func TestTheServerAnswers(t *testing.T) {
	const variant, shuffled = "setoption name UCI_Variant value ", "setoption name UCI_Chess960 value true\n"
	const castleMates = "position fen 4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1\ngo depth 2 searchmoves "
	for input, want := range map[string]string{
		"uci":          `^id name Rookery\n(?s:.*)var 3check\noption name UCI_Chess960 type check(?s:.*)uciok\n$`,
		"joho isready": `^readyok\n$`,
		"position startpos moves f2f3 e7e5 g2g4\ngo depth 3":                        `score mate 1 .* pv d8h4\nbestmove d8h4\n$`,
		"position fen 7k/8/6K1/8/8/8/8/R7 b - - 0 1\ngo depth 4":                    `score mate -1 .*\nbestmove h8g8\n$`,
		"position startpos moves f2f3 e7e5 g2g4 d8h4\ngo":                           `^bestmove 0000\n$`,
		"go nodes 2000 searchmoves a2a3":                                            `bestmove a2a3\n$`,
		"go wtime 0 btime 0":                                                        `bestmove [a-h][12][a-h][34]\n$`,
		"go infinite\nisready\nstop":                                                `readyok\n(?s:.*)bestmove \w+\n$`,
		"go ponder movetime 1\nponderhit":                                           `bestmove \w+\n$`,
		castleMates + "e1g1":                                                        `bestmove e1g1\n$`,
		shuffled + castleMates + "e1h1":                                             `bestmove e1h1\n$`,
		variant + "crazyhouse\nposition fen 6rk/6pp/8/8/8/8/8/4K3[N] w\ngo depth 2": `bestmove N@f7\n$`,
		variant + "Antichess\nposition startpos moves e2e4 d7d5\ngo depth 2":        `bestmove e4d5\n$`,
		variant + "racingkings\ngo depth 1 searchmoves h2h3":                        `bestmove h2h3\n$`,
		"position fen 8/8/8/8/8/8/k7/4K3 w - - 0 1 moves e1e2\ngo depth 2":          `bestmove a2\w+\n$`,
		variant +
			"shogi": `^info string UCI has no game called "shogi"\n$`,
		"setoption name Level value 10":                                               `^info string Level is from 0 to 9`,
		"position startpos moves e2e4 e7e4\ngo":                                       `^info string move 2: e7e4 is illegal.*\n.*could not be read\nbestmove 0000\n$`,
		"position fen 8/8\nposition startpos\nsetoption name level value 1\ngo\nquit": `^info string (?s:.*)bestmove [a-h][12][a-h][34]\n$`,
	} {
		if said := converse(input); !regexp.MustCompile(want).MatchString(said) {
			t.Errorf("to %q it says:\n%s", input, said)
		}
	}
}

func TestTheServerHasTheOptionsAndWordsThatItsUsersExpect(t *testing.T) {
	const option = "setoption name "
	for _, c := range [][2]string{
		{"uci", `name Hash type spin default 16 (?s:.*)name Threads type(?s:.*)name MultiPV type(?s:.*)name Level type spin default 9`},
		{
			option + "MultiPV value 2\n" + option + "Threads value 2\n" + option + "Hash value 1\ngo depth 4",
			`depth 4 multipv 1 .*\ninfo depth 4 multipv 2 .*\nbestmove`,
		},
		{option + "Hash value 0", `^info string Hash is from 1 to`},
		{option + "Level value 2\ngo movetime 100000", `depth 2 .*\nbestmove`},
		{"position startpos moves e2e4 0000\ngo depth 1", `bestmove [a-h][124]\w+\n$`},
		{"position startpos moves e2e4 f7f6 d1h5 0000", `move 4: a side in check cannot pass`},
		{"position fen 7k/8/8/5K2/8/8/8/R7 w\ngo mate 3", `score mate 2 .* pv f5g6 h8g8 a1a8\nbestmove f5g6`},
		{option + "UCI_Variant value shogi\nposition startpos\ngo", `^(.* no game called "shogi"\n){3}bestmove 0000\n$`},
		{option + "UCI_Variant value shogi\n" + option + "UCI_Variant value chess\ngo depth 1", `bestmove [a-h][12]\w+\n$`},
	} {
		if said := converse(c[0]); !regexp.MustCompile(c[1]).MatchString(said) {
			t.Errorf("to %q it says:\n%s", c[0], said)
		}
	}
}

func TestAnEndlessSearchAnswersOnlyAfterStop(t *testing.T) {
	for _, position := range []string{"startpos moves f2f3 e7e5 g2g4", "startpos moves f2f3 e7e5 g2g4 d8h4", "fen nonsense"} {
		synctest.Test(t, func(t *testing.T) {
			lines := make(chan string)
			var answers atomic.Int32
			go Serve("Rookery", lines, func(line string) {
				if strings.HasPrefix(line, "bestmove") {
					answers.Add(1)
				}
			})
			defer close(lines)
			lines <- "position " + position
			lines <- "go infinite movetime 1"
			time.Sleep(time.Hour)
			early := answers.Load()
			lines <- "stop"
			synctest.Wait()
			if early != 0 || answers.Load() != 1 {
				t.Errorf("%s: %d answers before stop, and %d in all", position, early, answers.Load())
			}
		})
	}
}

func TestAMoveTimeHasNoBudgetOfNodes(t *testing.T) {
	lines, nodes := make(chan string, 2), regexp.MustCompile(`nodes (\d+)`)
	lines <- "go movetime 3600000"
	var most int
	quit := sync.OnceFunc(func() { lines <- "quit" })
	Serve("Rookery", lines, func(line string) {
		if found := nodes.FindStringSubmatch(line); found != nil {
			most, _ = strconv.Atoi(found[1])
		}
		if most > unlimitedNodes || strings.HasPrefix(line, "bestmove") {
			quit()
		}
	})
	if most <= unlimitedNodes {
		t.Errorf("it stops after %d nodes", most)
	}
}

func FuzzServer(f *testing.F) {
	f.Add("setoption name UCI_Variant value horde\nposition startpos moves a4a5\ngo wtime 10 binc -3 movestogo 0 mate 2 searchmoves a7a6")
	f.Add("setoption name UCI_Chess960 value true\nposition fen rk4r1/8/8/8/8/8/8/RK4R1 w GAga - 0 1 moves b1g1\ngo ponder")
	f.Fuzz(func(t *testing.T, input string) {
		// Each search is stopped at once, and must still answer.
		said := converse(strings.ReplaceAll(input, "\n", "\nstop\n") + "\nstop\nposition startpos\ngo depth 1\nquit")
		if !strings.Contains(input, "quit") && !regexp.MustCompile(`bestmove \S+\n$`).MatchString(said) {
			t.Errorf("it says:\n%s", said)
		}
	})
}

func FuzzClient(f *testing.F) {
	f.Add("option name UCI_Variant type combo default chess var atomic")
	f.Add("info depth 3 multipv 1 score mate -2 pv e2e4")
	f.Add("id name \x1b[2J")
	f.Fuzz(func(t *testing.T, line string) {
		e := Engine{options: map[string][]string{}}
		if words := strings.Fields(line); len(words) > 0 {
			e.learn(words)
			new(info).note(words)
		}
		if err := e.Plays("standard"); err != nil || strings.ContainsFunc(e.Name, func(r rune) bool { return r < ' ' }) {
			t.Errorf("%q, %v", e.Name, err)
		}
	})
}
