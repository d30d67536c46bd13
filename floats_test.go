package rookery_test

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// floats type-checks a package, and lists where any expression has a floating-point or complex type.
// Names would not do: time.Second.Seconds() is a float without saying so.
func floats(t *testing.T, compiled map[string]string, sources map[string][]byte) (places []string) {
	t.Helper()
	set := token.NewFileSet()
	var files []*ast.File
	for path, source := range sources {
		file, err := parser.ParseFile(set, path, source, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	config := types.Config{Importer: importer.ForCompiler(set, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[path])
	})}
	info := types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	// Files that a build tag leaves out are checked with the others, so they may declare a name again.
	config.Error = func(err error) {
		if !strings.Contains(err.Error(), "redeclared in this block") &&
			!strings.Contains(err.Error(), "other declaration of") {
			t.Error(err)
		}
	}
	_, _ = config.Check("checked", set, files, &info)
	for expression, found := range info.Types {
		if basic, ok := found.Type.Underlying().(*types.Basic); ok && basic.Info()&(types.IsFloat|types.IsComplex) != 0 {
			places = append(places, set.Position(expression.Pos()).String())
		}
	}
	return places
}

func TestNoRuleUsesFloatingPoint(t *testing.T) {
	const format = "{{.ImportPath}}\t{{.Export}}{{range .GoFiles}}\t{{$.Dir}}/{{.}}{{end}}{{range .IgnoredGoFiles}}\t{{$.Dir}}/{{.}}{{end}}"
	out, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-deps", "-f", format, "./engine/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	compiled, checked := map[string]string{}, 0
	// A package is listed after those that it imports.
	for line := range strings.Lines(string(out)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		compiled[fields[0]] = fields[1]
		if !under(fields[0], "rookery/engine") || under(strings.TrimPrefix(fields[0], "rookery/"), trainers...) {
			continue
		}
		sources := map[string][]byte{}
		for _, path := range fields[2:] {
			// The files that a build tag leaves out include tests.
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			if sources[path], err = os.ReadFile(path); err != nil {
				t.Fatal(err)
			}
		}
		for _, place := range floats(t, compiled, sources) {
			t.Errorf("%s uses floating point", place)
		}
		checked++
	}
	sly := map[string][]byte{"sly.go": []byte(`package sly; import "time"; var n = 0; var n = int(time.Second.Seconds())`)}
	if checked == 0 || len(floats(t, compiled, sly)) == 0 {
		t.Errorf("%d packages were checked, by a check that finds nothing", checked)
	}
}
