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

// excused are the engine's packages with the one such import that each needs. The search's table is shared by threads.
var excused = []string{"engine/pgn io", "engine/internal/search sync/atomic"}

func TestImportsPointOneWay(t *testing.T) {
	forbidden := map[string][]string{
		"engine":           {"os", "io", "net", "sync", "context", "crypto/rand"},
		"lockstep/session": {"os", "net"},
	}
	for _, machine := range machines {
		forbidden[machine] = []string{"os", "net", "sync", "crypto/rand"}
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
					top == "engine" && under(imported, forbidden[top]...) && !slices.Contains(excused, dir+" "+imported) ||
					ours && (top == "lockstep" || top == "p2p" || dir == "engine") &&
						strings.HasPrefix(own, "engine/") && own != "engine/message" ||
					under(imported, "fyne.io") && !under(path, "ui/window", "ui/internal/lab") ||
					under(imported, "github.com/libp2p") && top != "p2p"
			}
			if banned {
				t.Errorf("%s imports %s", path, imported)
			}
		}
	})
}

// machines are the packages outside the engine that take steps without I/O.
var machines = []string{"lockstep", "lockstep/attend", "lockstep/rating", "lockstep/rematch", "lockstep/tourney"}

func TestRulesAndProtocolReadNoClockAndStartNoGoroutine(t *testing.T) {
	eachSourceFile(t, func(path string, file *ast.File) {
		if !isProduct(path) || !under(path, "engine") && !slices.Contains(machines, filepath.ToSlash(filepath.Dir(path))) {
			return
		}
		ast.Inspect(file, func(node ast.Node) bool {
			banned := false
			switch n := node.(type) {
			case *ast.GoStmt:
				banned = true
			case *ast.SelectorExpr:
				owner, ok := n.X.(*ast.Ident)
				banned = ok && owner.Name == "time" &&
					slices.Contains([]string{"Now", "Since", "Until", "After", "Sleep"}, n.Sel.Name)
			}
			if banned {
				t.Errorf("%s is impure at byte %d", path, node.Pos())
			}
			return true
		})
	})
}

func TestTheTerminalProgramNeedsNoFyneAndNoCgo(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f",
		"{{if not .Standard}}{{.ImportPath}}{{end}}", "./cmd/rookery-cli")
	list.Env = append(os.Environ(), "CGO_ENABLED=0")
	out, err := list.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "rookery/p2p") || strings.Contains(string(out), "fyne") {
		t.Errorf("%v\n%s", err, out)
	}
}

// tiers has the packages of each internal folder, the lowest first. A package may import only those in lower tiers,
// so no screen knows another, and no service.
var tiers = map[string][]string{
	"p2p/internal": {
		"address circle pace shortcode wire",
		"mailbox tunnel",
		"reach",
		"doctor link lobby p2ptest",
		"lend",
	},
	"ui/internal": {
		"cache disk flags netconf openings person serving/split version wait words",
		"analysis describe envelope logs sketch",
		"uci",
		"boardwords export library prompt table uci/ucitest",
		"formation home sandbox",
		"friends online post review",
		"study",
		"courier exchange imports learn nextgame postman serving spectate tournament",
		"collection resume services",
		"mistakes",
		"arena lab rig",
	},
	"ui/window/internal": {
		"browser",
		"art locale match/cursor notice phone sound thread",
		"look",
		"board bracket cards guard nav",
		"dialogs",
		"connection match/panel options people",
		"match/field search",
		"attendance chessboard correspondence explorer flickboard ladderboard match/frame",
		"tavreliboard",
		"match match/notation",
		"match/drill",
		"match/analyser",
		"match/study",
		"match/replay",
		"match/live",
		"editor history invite lobby match/after netcheck opener phones play projector ratings rescue rules settings tourneys",
	},
}

// tierOf gives a negative tier for a package that is in none.
func tierOf(dir string) (folder string, tier int) {
	for folder, list := range tiers {
		if name, inside := strings.CutPrefix(dir, folder+"/"); inside {
			return folder, slices.IndexFunc(list, func(names string) bool {
				return slices.Contains(strings.Fields(names), name)
			})
		}
	}
	return "", 0
}

// eachOwnImport gives the module's packages that each of the programs' files imports.
func eachOwnImport(t *testing.T, check func(path, imported string)) {
	t.Helper()
	eachSourceFile(t, func(path string, file *ast.File) {
		for _, spec := range file.Imports {
			own, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "rookery/")
			if ours && isProduct(path) && !strings.Contains(path, "/testdata/") {
				check(path, own)
			}
		}
	})
}

func TestAPackageImportsOnlyLowerTiers(t *testing.T) {
	eachOwnImport(t, func(path, imported string) {
		folder, tier := tierOf(filepath.ToSlash(filepath.Dir(path)))
		otherFolder, otherTier := tierOf(imported)
		switch {
		case tier < 0 || otherTier < 0:
			t.Errorf("%s or %s is in no tier", path, imported)
		case folder != "" && folder == otherFolder && otherTier >= tier:
			t.Errorf("%s imports %s", path, imported)
		}
	})
}

// importers has the packages that only a few may import: the games, which are named only to draw, teach or speak
// them, and what is for tests.
var importers = []struct{ packages, allowed []string }{
	{
		[]string{"engine/chess", "engine/flick", "engine/ladders", "engine/tavreli"},
		[]string{
			"engine", "ui/internal/boardwords", "ui/internal/formation", "ui/internal/learn/flick.go", "ui/internal/uci",
			"ui/term/catalogue.go", "ui/term/flickseat.go", "ui/term/internal/draw",
			"ui/window/internal/board", "ui/window/internal/chessboard", "ui/window/internal/flickboard",
			"ui/window/internal/editor", "ui/window/internal/ladderboard", "ui/window/internal/tavreliboard",
		},
	},
	{
		[]string{"lockstep/matchtest", "p2p/internal/p2ptest", "ui/internal/rig", "ui/internal/uci/ucitest"},
		[]string{"ui/internal/rig"},
	},
}

func TestOnlyBoardsNameAGameAndNoProgramHoldsATestsRig(t *testing.T) {
	eachOwnImport(t, func(path, imported string) {
		for _, rule := range importers {
			if under(imported, rule.packages...) && !under(path, rule.allowed...) {
				t.Errorf("%s imports %s", path, imported)
			}
		}
	})
}
