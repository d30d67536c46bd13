package rookery_test

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rookery/ui/term"
)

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
