package words_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"rookery/engine/games"
	"rookery/ui/internal/learn"
)

var update = flag.Bool("update", false, "write the catalogue anew")

// formatAt has the functions that take a message, with the place of its key among their arguments.
var formatAt = map[string]int{
	"words.Say": 0, "words.Count": 2, "message.New": 0, "message.Errorf": 0, "message.Fixed": 0,
}

// constant reads a text that is written out, perhaps over several lines.
func constant(e ast.Expr) (text string, ok bool) {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := constant(e.X)
		right, rightOK := constant(e.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

// A catalogue has each message's forms, by its key.
type catalogue map[string]map[string]string

func (c catalogue) add(texts ...string) {
	for _, text := range texts {
		if text != "" && c[text] == nil {
			c[text] = map[string]string{"other": text}
		}
	}
}

func (c catalogue) addFrom(t *testing.T, path string) error {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	for node := range ast.Preorder(file) {
		call, isCall := node.(*ast.CallExpr)
		if !isCall {
			continue
		}
		at, takesMessage := formatAt[types.ExprString(call.Fun)]
		if !takesMessage {
			continue
		}
		key, whole := constant(call.Args[at])
		if !whole {
			t.Errorf("%v: a message is to be written out, and not put together", files.Position(call.Pos()))
		}
		c.add(key)
		if at > 0 && whole {
			c[key]["one"], _ = constant(call.Args[at-1])
		}
	}
	return nil
}

func TestTheCatalogueHasEveryMessageAndNoOther(t *testing.T) {
	c := catalogue{}
	err := filepath.WalkDir("../../..", func(path string, _ fs.DirEntry, err error) error {
		inTerminal := strings.Contains(filepath.ToSlash(path), "/ui/term/")
		if err != nil || inTerminal || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		return c.addFrom(t, path)
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, game := range games.All() {
		c.add(game.Text)
		for _, option := range game.Options {
			c.add(option.Name)
		}
		c.add(learn.Texts(game.Name)...)
	}
	var want bytes.Buffer
	encoder := json.NewEncoder(&want)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err = encoder.Encode(c); err == nil && *update {
		err = os.WriteFile("en.json", want.Bytes(), 0o600)
	}
	if got, _ := os.ReadFile("en.json"); err != nil || !bytes.Equal(got, want.Bytes()) {
		t.Errorf("en.json is out of date (%v): run go test ./ui/internal/words -update", err)
	}
}
