package rookery_test

import (
	"flag"
	"go/ast"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rookery/ui/term"
)

var update = flag.Bool("update", false, "pin what has been added to the command line")

// wantPinned holds promises to a file of one a line. Nothing here ever takes a line out of it.
func wantPinned(t *testing.T, path string, current []string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	pinned := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range pinned {
		if !slices.Contains(current, line) {
			t.Errorf("a promise is broken: %s", line)
		}
	}
	if *update {
		all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(pinned, current))))
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, line := range current {
		if !slices.Contains(pinned, line) {
			t.Errorf("a new promise; if it is meant, run go test . -update: %s", line)
		}
	}
}

func printed(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if status := term.Main(args, nil, &out, &out); status != 0 {
		t.Fatalf("%v: %s", args, out.String())
	}
	return out.String()
}

var (
	helpedArgument = regexp.MustCompile(`(?m)^  (\[?<\S+>(?: \.\.\.)?\]?) `)
	helpedFlag     = regexp.MustCompile(`(?m)^ +(?:-\w, )?(--(?:\[no-\])?[\w-]+=?)`)
	jsonField      = regexp.MustCompile(`json:"(\w+)`)
)

// grammar reads a command's arguments and flags from its help, and goes on to the commands below it.
func grammar(t *testing.T, command ...string) (lines []string) {
	t.Helper()
	name, help := strings.Join(append([]string{"rookery-cli"}, command...), " "), printed(t, append(command, "--help")...)
	arguments := helpedArgument.FindAllStringSubmatch(help, -1)
	for i, argument := range arguments {
		lines = append(lines, name+strings.Repeat(" _", i)+" "+argument[1])
	}
	for _, flag := range helpedFlag.FindAllStringSubmatch(help, -1) {
		lines = append(lines, name+" "+flag[1])
	}
	if len(arguments) == 0 {
		for word := range strings.FieldsSeq(printed(t, append(append([]string{"suggest", "--"}, command...), "")...)) {
			lines = append(lines, grammar(t, append(slices.Clip(command), word)...)...)
		}
	}
	return lines
}

// The answers themselves are pinned with the stored releases, in ui/term, and the window's flags in ui/window.
func TestTheCommandLineIsAsPinned(t *testing.T) {
	lines := grammar(t)
	eachSourceFile(t, func(path string, file *ast.File) {
		for node := range ast.Preorder(file) {
			if field, ok := node.(*ast.Field); ok && field.Tag != nil && under(path, "ui/term") && isProduct(path) {
				if name := jsonField.FindStringSubmatch(field.Tag.Value); name != nil {
					lines = append(lines, "a JSON field "+name[1])
				}
			}
		}
	})
	wantPinned(t, "testdata/command-line.txt", lines)
}
