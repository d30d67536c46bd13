package uci_test

import (
	"context"
	"errors"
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
	if err := e.NewGame(t.Context(), game, nil); err != nil {
		return "", err
	}
	return e.Choose(t.Context(), startOf(t, game, position), 20*time.Millisecond)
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
	if _, err := e.Choose(ctx, startOf(t, "standard", ""), time.Hour); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestRealEnginesCastleDropAndCountChecks(t *testing.T) {
	for _, c := range []struct {
		program, game, position string
		want                    engine.Action
	}{
		{"stockfish", "standard", "4rkr1/4p1p1/8/8/8/8/8/4K2R w K", ""},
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
