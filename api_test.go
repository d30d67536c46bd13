package rookery_test

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "pin what has been added to the exported API and the command line")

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

// An api is what other programs can reach. That includes an internal type which an exported name leads to.
type api struct {
	lines []string
	seen  map[*types.TypeName]bool
}

func (a *api) addf(format string, args ...any) {
	a.lines = append(a.lines, fmt.Sprintf(format, args...))
}

// text writes a type without the names of parameters, and adds the module's own types that it mentions.
func (a *api) text(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		a.named(t)
		for argument := range t.TypeArgs().Types() {
			a.text(argument)
		}
	case *types.Signature:
		list := func(tuple *types.Tuple) (texts []string) {
			for v := range tuple.Variables() {
				texts = append(texts, a.text(v.Type()))
			}
			return texts
		}
		parameters := strings.Join(list(t.Params()), ", ")
		if t.Variadic() {
			parameters += "..."
		}
		return strings.TrimSuffix(fmt.Sprintf("func(%s) (%s)", parameters, strings.Join(list(t.Results()), ", ")), " ()")
	case *types.Map:
		a.text(t.Key())
		a.text(t.Elem())
	case interface{ Elem() types.Type }:
		a.text(t.Elem())
	}
	return types.TypeString(t, (*types.Package).Name)
}

func (a *api) named(t *types.Named) {
	object := t.Obj()
	if object.Pkg() == nil || !under(object.Pkg().Path(), "rookery") || a.seen[object] {
		return
	}
	a.seen[object] = true
	name, methods := object.Pkg().Name()+"."+object.Name(), types.NewMethodSet(types.NewPointer(t))
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		a.addf("%s struct, comparable %t", name, types.Comparable(t))
		for field := range underlying.Fields() {
			if field.Exported() {
				a.addf("%s.%s %s", name, field.Name(), a.text(field.Type()))
			} else if field.Embedded() {
				a.text(field.Type())
			}
		}
	case *types.Interface:
		// One more method would break whoever implements it.
		methods = types.NewMethodSet(t)
		a.addf("%s interface of %d", name, methods.Len())
	default:
		a.addf("%s %s", name, a.text(underlying))
	}
	for method := range methods.Methods() {
		receiver := name
		if types.NewMethodSet(t).Lookup(method.Obj().Pkg(), method.Obj().Name()) == nil {
			receiver += "*"
		}
		if method.Obj().Exported() {
			a.addf("%s.%s %s", receiver, method.Obj().Name(), a.text(method.Obj().Type()))
		}
	}
}

func (a *api) declare(object types.Object) {
	name, kind := object.Pkg().Path()+"."+object.Name(), a.text(object.Type())
	switch object := object.(type) {
	case *types.Const:
		a.addf("%s const %s = %s", name, kind, object.Val().ExactString())
	case *types.TypeName:
		a.addf("%s type %s", name, kind)
	default:
		a.addf("%s %s", name, kind)
	}
}

func TestTheExportedAPIIsAsPinned(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-tags", "ci", "-export", "-f", "{{.ImportPath}}\t{{.Export}}", "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	compiled := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		compiled[path] = file
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	found := api{seen: map[*types.TypeName]bool{}}
	for path, file := range compiled {
		if file == "" || strings.Contains(path, "/internal/") || under(path, "rookery/cmd") {
			continue
		}
		p, err := packages.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range p.Scope().Names() {
			if token.IsExported(name) {
				found.declare(p.Scope().Lookup(name))
			}
		}
	}
	wantPinned(t, "testdata/api.txt", found.lines)
}
