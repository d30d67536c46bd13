package window

import (
	"cmp"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"rookery/engine/games"
	"rookery/ui/internal/home"
	"rookery/ui/internal/learn"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

var (
	// english matches a capitalised word, or a word with a space beside it.
	english = regexp.MustCompile(`^[A-Z][a-z]|[A-Za-z]{2}[,.:]? | [A-Za-z]{2}`)
	// sentenceEnd matches what would finish a sentence that began elsewhere.
	sentenceEnd = regexp.MustCompile(`^[.,:;?!]( |$)`)
)

// strayTexts lists the places in a file that could show something which no catalogue can change.
func strayTexts(files *token.FileSet, file *ast.File) (faults []string) {
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		if fault := strayText(node, stack); fault != "" {
			faults = append(faults, files.Position(node.Pos()).String()+": "+fault)
		}
		_, isImport := node.(*ast.ImportSpec)
		_, isField := node.(*ast.Field) // its tag is help for the command line
		return !isImport && !isField
	})
	return faults
}

func strayText(node ast.Node, stack []ast.Node) (fault string) {
	if strings.HasPrefix(callee(node), "words.") && !slices.ContainsFunc(stack, isFunction) {
		return "it is looked up before the catalogue is loaded"
	}
	literal, isLiteral := node.(*ast.BasicLit)
	if !isLiteral || literal.Kind != token.STRING {
		return ""
	}
	text, _ := strconv.Unquote(literal.Value)
	parent := stack[len(stack)-1]
	if sum, is := parent.(*ast.BinaryExpr); is && sum.Op == token.ADD && sentenceEnd.MatchString(text) {
		return literal.Value + " glues a sentence together"
	}
	if !english.MatchString(text) || text == "Rookery" || text == "rookery " || isKeyOrLog(literal, parent) {
		return ""
	}
	return literal.Value + " is not in the catalogue"
}

func isKeyOrLog(literal ast.Expr, parent ast.Node) bool {
	switch name := callee(parent); name {
	case "words.Say", "message.New", "message.Errorf", "message.Fixed":
		return parent.(*ast.CallExpr).Args[0] == literal
	case "words.Count":
		return slices.Contains(parent.(*ast.CallExpr).Args[1:3], literal)
	default:
		return strings.HasPrefix(name, "slog.")
	}
}

func callee(node ast.Node) string {
	if call, is := node.(*ast.CallExpr); is {
		return types.ExprString(call.Fun)
	}
	return ""
}

func isFunction(node ast.Node) bool {
	switch node.(type) {
	case *ast.FuncDecl, *ast.FuncLit:
		return true
	}
	return false
}

func TestNoTextIsWrittenOutsideTheCatalogue(t *testing.T) {
	files := token.NewFileSet()
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if path == filepath.Join("internal", "art") || path == filepath.Join("internal", "browser") {
			return filepath.SkipDir // their texts are SVG and JavaScript
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, fault := range strayTexts(files, file) {
			t.Error(fault)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAStrayTextIsFound(t *testing.T) {
	for source, want := range map[string]int{
		`func f() { show("Resign") }`:                         1,
		`func f() { show(fmt.Sprintf("%d watching", n)) }`:    1,
		`func f() { show(words.Say("%s left", "the host")) }`: 1,
		`func f() { show(words.Say("Draw") + ".") }`:          1,
		`var title = words.Say("Play")`:                       1,
		`var title = message.Fixed("Play")`:                   0,
		`func f() { show(words.Say("Draw") + " · " + name) }`: 0,
	} {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "", "package p;"+source, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		if got := strayTexts(files, file); len(got) != want {
			t.Errorf("%s: %q", source, got)
		}
	}
}

// toCyrillic leads from a letter of English to one of a mock language.
const toCyrillic = '\u0410' - 'A'

var verbOrLetter = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]|[a-zA-Z]`)

func mock(text string) string {
	return verbOrLetter.ReplaceAllStringFunc(text, func(found string) string {
		if len(found) > 1 {
			return found
		}
		return string(rune(found[0]) + toCyrillic)
	})
}

func loadMockCatalogue(t *testing.T) {
	t.Helper()
	var catalogue map[string]map[string]string
	english, err := os.ReadFile("../internal/words/en.json")
	if err := cmp.Or(err, json.Unmarshal(english, &catalogue)); err != nil {
		t.Fatal(err)
	}
	for _, forms := range catalogue {
		for form, text := range forms {
			forms[form] = mock(text)
		}
	}
	data, err := json.Marshal(catalogue)
	if err == nil {
		err = words.Load("en.json", data)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = words.Load("en.json", english) }) // it has just been read
}

// wantNoEnglish lets pass what is data: the program's name, folders, fingerprints, the names in records, and a
// word that is typed.
func (u *user) wantNoEnglish(screen string) {
	u.Helper()
	u.settle()
	shown := u.words()
	for _, check := range all[*look.Check](u) {
		shown += "\n" + check.Text
	}
	data := regexp.MustCompile(regexp.QuoteMeta(u.home.Dir) + `|#\w+|Rookery|Player|Guest|random|English|Español`)
	word := regexp.MustCompile(`[A-Za-z]{3}`)
	for line := range strings.Lines(shown) {
		if word.MatchString(data.ReplaceAllString(line, "")) {
			u.Errorf("%s shows English: %q", screen, line)
		}
	}
}

func TestInAnotherLanguageNoPageShowsEnglish(t *testing.T) {
	loadMockCatalogue(t)
	inFakeTime(t, func(u *user) {
		for tab := range nav.Tab(len(tabTitles)) {
			u.goTo(tab)
			u.wantNoEnglish(tabTitles[tab])
			if tab != nav.Play && tab != nav.History && tab != nav.Settings {
				u.press(mock("Options"))
				u.wantNoEnglish(tabTitles[tab] + "'s options")
			}
		}
	})
}

func TestInAnotherLanguageNoGameShowsEnglish(t *testing.T) {
	loadMockCatalogue(t)
	for _, name := range []string{"standard", "flick", "tavreli", "escape", "classic5"} {
		inFakeTime(t, func(u *user) {
			u.choice.Choice = home.Choice{Game: name, Time: "none", LocalTime: "none", Colour: "white", Level: 1}
			u.goTo(nav.Lobby)
			u.press(mock("Options"))
			u.wantNoEnglish(name + "'s options")

			u.opener.Start(name, home.OnThisDevice)
			u.until("was in the match", func() bool { return u.match() != nil && u.match().View.Started() })
			u.wantNoEnglish(name + "'s board")
			u.types('?')
			u.wantNoEnglish(name + "'s keys")
			u.press(mock("Close"))
			u.key(fyne.KeyBackspace)
			u.goTo(nav.History)
			u.wantNoEnglish(name + " in the history")

			u.goTo(nav.Play)
			u.wantNoEnglish("the games")
			entry, _ := games.Find(name)
			u.press(mock(entry.Title))
			for _, opponent := range []string{"Computer", "Nearby"} {
				u.press(mock(opponent))
				u.wantNoEnglish(name + "'s page")
			}
			u.press(mock("Learn"))
			u.wantNoEnglish(name + "'s rules")
			u.press("1. " + mock(learn.Lessons(name)[0].Title))
			u.wantNoEnglish(name + "'s first lesson")
		})
	}
}
