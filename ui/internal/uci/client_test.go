package uci_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/uci"
	"rookery/ui/internal/uci/ucitest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func startOf(t *testing.T, name, position string) *lockstep.Ply {
	t.Helper()
	game, _ := games.Find(name)
	options, _ := game.Complete(nil)
	lanes, err := game.Rules().Start(engine.Setup{Options: options, Position: position})
	if err != nil {
		t.Fatal(err)
	}
	return &lockstep.Ply{Side: engine.Nobody, Step: engine.Step{Next: lanes[0]}}
}

func firstMove(t *testing.T, program, game, position string, patience uci.Patience) (engine.Action, error) {
	t.Helper()
	e, err := uci.Start(t.Context(), program, patience)
	if err != nil {
		return "", err
	}
	defer e.Close()
	start := startOf(t, game, position)
	if err := e.NewGame(t.Context(), game, start.Step.Next, nil); err != nil {
		return "", err
	}
	thought, err := e.Think(t.Context(), start, uci.Limit{Time: 20 * time.Millisecond})
	if err != nil {
		return "", err
	}
	return thought.Line[0], nil
}

func wantFailure(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.ContainsAny(err.Error(), "\x1b\n") {
		t.Errorf("%q, want %q", err, want)
	}
}

func TestAnEngineThatMisbehavesIsNamedWithItsFault(t *testing.T) {
	for onGo, want := range map[string]string{
		"exit 3":                        "the engine Fake has stopped (exit status 3)",
		"kill -9 $$":                    "has stopped (signal: killed)",
		"echo bestmove e2e5":            "played an illegal move: e2e5 is illegal",
		`printf 'bestmove \033[2Jx\n'`:  "played an illegal move",
		"echo 'bestmove (none)'":        "found no move",
		"echo bestmove":                 "found no move",
		":":                             "hangs: it gave no move",
		"exec yes info depth 1":         "hangs: it gave no move",
		"exec tr '\\0' x </dev/zero":    "hangs: it gave no move",
		"trap '' TERM; exec sleep 1000": "hangs: it gave no move",
	} {
		patience := uci.UsualPatience
		if strings.HasPrefix(want, "hangs") {
			patience.Overtime = 50 * time.Millisecond
		}
		_, err := firstMove(t, ucitest.Fake(t, onGo), "standard", "", patience)
		wantFailure(t, err, want)
	}
	_, err := firstMove(t, ucitest.Script(t, "exec cat"), "standard", "", uci.Patience{Start: 50 * time.Millisecond})
	wantFailure(t, err, "the engine fake does not speak UCI")
}

func TestAnEngineIsRefusedAGameThatItLacks(t *testing.T) {
	for game, want := range map[string]string{
		"atomic": "does not play Atomic", "chess960": "does not play Chess960", "tavreli": "UCI is only for chess",
	} {
		_, err := firstMove(t, ucitest.Fake(t, "echo bestmove e2e4"), game, "", uci.UsualPatience)
		wantFailure(t, err, want)
	}
}

func TestAnAnswerIsReadHoweverItIsWritten(t *testing.T) {
	for _, onGo := range []string{
		`printf 'bestmove e2e4\r\n'`, `printf '\n  bestmove\te2e4 ponder e7e5\n'`,
		"echo hello; echo bestmove e4", "read -r stop; echo bestmove e2e4",
	} {
		if action, err := firstMove(t, ucitest.Fake(t, onGo), "standard", "", uci.UsualPatience); action != "e2e4" {
			t.Errorf("%s: %q, %v", onGo, action, err)
		}
	}
}

func TestAPathIsReadAsPeoplePasteIt(t *testing.T) {
	program := ucitest.Fake(t, ":")
	t.Setenv("HOME", filepath.Dir(program))
	t.Chdir(filepath.Dir(program))
	for _, typed := range []string{program, ` "` + program + "\"\r\n", "'" + program + "'", "~/fake", "./fake", "fake"} {
		if path, err := uci.Locate(typed); path != program {
			t.Errorf("%q: %q, %v", typed, path, err)
		}
	}
	if err := os.WriteFile("notes", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{
		"": "no engine is named", "./absent": "there is no engine at ./absent",
		"notes": "is not a program", "~/": "is not a program",
	} {
		_, err := uci.Locate(typed)
		wantFailure(t, err, want)
	}
}

func TestCancellingEndsTheWaitForAMove(t *testing.T) {
	e, err := uci.Start(t.Context(), ucitest.Fake(t, ":"), uci.UsualPatience)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := e.Think(ctx, startOf(t, "standard", ""), uci.Limit{Time: time.Hour}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestRealEnginesCastleDropAndCountChecks(t *testing.T) {
	for _, c := range []struct {
		program, game, position string
		want                    engine.Action
	}{
		{"stockfish", "standard", "4rkr1/4p1p1/8/8/8/8/8/4K2R w K", ""},
		{"stockfish", "standard", "2rkr3/2p1p3/8/8/8/8/8/RK6 w A", "b1a1"},
		{"stockfish", "chess960", "2rkr3/2p1p3/8/8/8/8/8/RK6 w Q", "b1a1"},
		{"fairy-stockfish", "crazyhouse", "6rk/6pp/8/8/8/8/8/4K3[N] w", "N@f7"},
		{"fairy-stockfish", "threecheck", "rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 1+3 0 1", "c4f7"},
		{"fairy-stockfish", "racingkings", "8/6K1/8/8/8/k7/8/7r w", ""},
	} {
		action, err := firstMove(t, ucitest.Real(t, c.program), c.game, c.position, uci.UsualPatience)
		if err != nil {
			t.Fatalf("%s: %v", c.game, err)
		}
		if ply, _ := sandbox.Branch(startOf(t, c.game, c.position),
			action); ply.Step.Next.Outcome().Winner != engine.White || c.want != "" && action != c.want {
			t.Errorf("%s: %s does not win", c.game, action)
		}
	}
}

func TestAnEngineIsToldOfUnusualCastlingAndOfTheLevel(t *testing.T) {
	const elo = "UCI_LimitStrength type check'; echo 'option name UCI_Elo type spin default 1500 min 1350 max 2850"
	for _, c := range []struct {
		option, position, want string
		level                  engine.Level
	}{
		{"UCI_Chess960 type check", "rk6/8/8/8/8/8/8/4K2R w Ka", "value true\nucinewgame\nisready\nposition fen rk6/8/8/8/8/8/8/4K2R w Kq - 0 1 moves e1h1\n", 0},
		{"UCI_Chess960 type check", "4k3/8/8/8/8/8/8/4K2R w K", "value false\nucinewgame\nisready\nposition fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves e1g1\n", 0},
		{"Hash type spin", "rk6/8/8/8/8/8/8/4K2R w Ka", "it lacks UCI_Chess960", 0},
		{elo, "4k3/8/8/8/8/8/8/4K2R w K", "UCI_Elo value 1350\nsetoption name UCI_LimitStrength value true\n", 1},
		{elo, "4k3/8/8/8/8/8/8/4K2R w K", fmt.Sprintf("UCI_Elo value %d\n", engine.Level(6).Rating()), 6},
		{elo, "4k3/8/8/8/8/8/8/4K2R w K", "uci\nucinewgame\n", engine.MaxLevel},
		{"Skill Level type spin min 0 max 20", "4k3/8/8/8/8/8/8/4K2R w K", "Skill Level value 8\n", 4},
	} {
		program := ucitest.Script(t, `while read -r line; do echo "$line" >>heard; case $line in
uci) echo 'option name `+c.option+`'; echo uciok;;
isready) echo readyok;;
go*) echo bestmove 0000;;
esac; done`)
		e, err := uci.Start(t.Context(), program, uci.UsualPatience)
		if err != nil {
			t.Fatal(err)
		}
		start := startOf(t, "standard", c.position)
		if err = e.NewGame(t.Context(), "standard", start.Step.Next, e.AtLevel(c.level)); err == nil {
			castled, _ := sandbox.Branch(start, "e1g1")
			_, err = e.Think(t.Context(), castled, uci.Limit{Time: time.Second})
		}
		e.Close()
		heard, _ := os.ReadFile(filepath.Join(filepath.Dir(program), "heard"))
		if !strings.Contains(fmt.Sprint(string(heard), err), c.want) {
			t.Errorf("with %s at level %d: %v, after\n%s", c.option, c.level, err, heard)
		}
	}
}
