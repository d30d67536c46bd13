package term

import (
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"rookery-cli": func() { os.Exit(Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOKERY_HOME", env.WorkDir+"/home")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"fails": fails, "capture": capture},
	})
}

// fails STATUS PATTERN ARG… wants that exit status, and one line on standard error that matches.
func fails(ts *testscript.TestScript, _ bool, args []string) {
	exit, ok := errors.AsType[*exec.ExitError](ts.Exec("rookery-cli", args[2:]...))
	complaint := ts.ReadFile("stderr")
	if !ok || strconv.Itoa(exit.ExitCode()) != args[0] || strings.Count(complaint, "\n") != 1 ||
		!regexp.MustCompile(args[1]).MatchString(complaint) {
		ts.Fatalf("ended with %v and %q", exit, complaint)
	}
}

// capture NAME PATTERN sets a variable to the pattern's group in the last standard output.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	found := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if found == nil {
		ts.Fatalf("no match for %s", args[1])
	}
	ts.Setenv(args[0], found[1])
}

func TestPipedLinesAreReadAsEditorsSaveThem(t *testing.T) {
	const clean = "f3\ne5\ng4\nQh4#\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for _, input := range []string{
		"\ufeff" + clean, utf16, strings.TrimSpace(clean), strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, "\n", " \r\n\r\n\t"), strings.Repeat("x", 200_000) + "\n" + clean,
	} {
		var out, errOut strings.Builder
		if status := Main([]string{"play", "standard", "--home", t.TempDir()},
			strings.NewReader(input), &out, &errOut); status != exitOK ||
			!strings.Contains(out.String(), "Black wins by checkmate") || errOut.Len() > 1000 {
			t.Errorf("%.40q: status %d, %.200s", input, status, errOut.String())
		}
	}
}
