package logs

import (
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"testing"
)

const crashIn = "ROOKERY_TEST_CRASH_IN"

func TestMain(m *testing.M) {
	if dir := os.Getenv(crashIn); dir != "" {
		Keep(dir)
		go crashWith([4]byte{0xa1, 0xa2, 0xa3, 0xa4})
		select {}
	}
	m.Run()
}

//go:noinline
func crashWith(token [4]byte) { panic("out of luck " + strings.Repeat("!", int(token[0]&1))) }

func read(t *testing.T, dir string) string {
	t.Helper()
	text, err := Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestACrashIsInTheLogAtTheNextStartWithoutItsArguments(t *testing.T) {
	dir := t.TempDir()
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(os.Environ(), crashIn+"="+dir)
	if out, err := child.CombinedOutput(); err == nil || !strings.Contains(string(out), "0xa1, 0xa2") {
		t.Fatalf("%v: %s", err, out)
	}
	Keep(dir)()
	Keep(dir)()
	text := read(t, dir)
	if strings.Count(text, "panic: out of luck") != 1 || !strings.Contains(text, "logs.crashWith(…)") ||
		strings.Contains(text, "0xa1, ") {
		t.Error(text)
	}
}

func TestTheLogIsBoundedAndKeepsTheLatest(t *testing.T) {
	dir := t.TempDir()
	defer Keep(dir)()
	for i := range 3_000 {
		slog.Info(strings.Repeat("x ", 500), "line", i)
	}
	if text := read(t, dir); len(text) > 2*maxFile || len(text) < maxFile || !strings.HasSuffix(text, "line=2999\n") {
		t.Errorf("%d bytes, ending in %q", len(text), text[len(text)-20:])
	}
}

func TestKeysAndInvitesAreCutShortAndOnlyThePrintedLogHasDetail(t *testing.T) {
	var printed strings.Builder
	dir := t.TempDir()
	defer Keep(dir)()
	defer Print(&printed)()
	slog.Info("met", "key", strings.Repeat("ab", 32), "id", "12D3KooW"+strings.Repeat("Z", 44),
		"by", "rookery:"+strings.Repeat("q", 90))
	slog.Debug("dialled")
	const want = "msg=met key=ababab… id=12D3KooWZZZZ… by=rookery:…\n"
	if text := read(t, dir); !strings.HasSuffix(text, want) || !strings.Contains(printed.String(), want) ||
		!strings.Contains(printed.String(), "dialled") {
		t.Errorf("%s\n%s", text, &printed)
	}
}
