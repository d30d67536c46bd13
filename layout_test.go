// These tests hold the module to its architecture.
package rookery_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers may each import those that follow.
var layers = []string{"cmd", "ui", "p2p", "lockstep", "engine"}

func under(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
}

func eachSourceFile(t *testing.T, check func(path string, file *ast.File)) {
	t.Helper()
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || filepath.Dir(path) == "." {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			check(filepath.ToSlash(path), file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// trainers are the commands that make the computer's weights. No rule runs in them.
var trainers = []string{"engine/internal/bot/tune", "engine/internal/neural/train"}

func isProduct(path string) bool {
	return !strings.HasSuffix(path, "_test.go") && !under(path, "engine/internal/outside") && !under(path, trainers...)
}

func TestImportsPointOneWay(t *testing.T) {
	forbidden := map[string][]string{
		"engine":           {"os", "io", "net", "sync", "context", "crypto/rand"},
		"lockstep":         {"os", "net", "sync", "crypto/rand"},
		"lockstep/session": {"os", "net"},
	}
	eachSourceFile(t, func(path string, file *ast.File) {
		top, _, _ := strings.Cut(path, "/")
		layer, dir := slices.Index(layers, top), filepath.ToSlash(filepath.Dir(path))
		if layer < 0 {
			t.Fatalf("%s is in no layer", path)
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			own, ours := strings.CutPrefix(imported, "rookery/")
			banned := ours && under(own, layers[:layer]...)
			if isProduct(path) {
				banned = banned || under(imported, forbidden[dir]...) ||
					top == "engine" && under(imported, forbidden[top]...) && dir+" "+imported != "engine/pgn io" ||
					ours && (top == "lockstep" || top == "p2p" || dir == "engine") && strings.HasPrefix(own, "engine/") && own != "engine/message" ||
					under(imported, "fyne.io") && !under(path, "ui/window", "ui/internal/lab") ||
					under(imported, "github.com/libp2p") && top != "p2p"
			}
			if banned {
				t.Errorf("%s imports %s", path, imported)
			}
		}
	})
}

func TestRulesAndProtocolReadNoClockAndStartNoGoroutine(t *testing.T) {
	eachSourceFile(t, func(path string, file *ast.File) {
		if !isProduct(path) || !under(path, "engine") && filepath.Dir(path) != "lockstep" {
			return
		}
		ast.Inspect(file, func(node ast.Node) bool {
			banned := false
			switch n := node.(type) {
			case *ast.GoStmt:
				banned = true
			case *ast.SelectorExpr:
				owner, ok := n.X.(*ast.Ident)
				banned = ok && owner.Name == "time" && slices.Contains([]string{"Now", "Since", "Until", "After", "Sleep"}, n.Sel.Name)
			}
			if banned {
				t.Errorf("%s is impure at byte %d", path, node.Pos())
			}
			return true
		})
	})
}

func TestTheTerminalProgramNeedsNoFyneAndNoCgo(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", "./cmd/rookery-cli")
	list.Env = append(os.Environ(), "CGO_ENABLED=0")
	out, err := list.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "rookery/p2p") || strings.Contains(string(out), "fyne") {
		t.Errorf("%v\n%s", err, out)
	}
}

// p2pImports has, for each package under p2p/internal, the others there that it may import.
var p2pImports = map[string][]string{
	"address": {},
	"circle":  {},
	"pace":    {},
	"wire":    {},
	"reach":   {"address", "circle", "pace", "wire"},
	"doctor":  {"address", "pace", "reach", "wire"},
	"link":    {"address", "pace", "reach", "wire"},
	"lobby":   {"address", "circle", "pace", "reach", "wire"},
	"p2ptest": {"address", "reach"},
}

func TestThePartsOfP2PImportOnlyWhatTheyMay(t *testing.T) {
	eachSourceFile(t, func(path string, file *ast.File) {
		if !under(path, "p2p/internal") || !isProduct(path) {
			return
		}
		allowed, listed := p2pImports[strings.Split(path, "/")[2]]
		if !listed {
			t.Errorf("%s is in a package that has no rule", path)
		}
		for _, spec := range file.Imports {
			part, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "rookery/p2p/internal/")
			if ours && !slices.Contains(allowed, part) {
				t.Errorf("%s imports %s", path, part)
			}
		}
	})
}
