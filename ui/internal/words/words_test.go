package words

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"testing"

	"github.com/nicksnyder/go-i18n/v2/i18n"

	"rookery/engine/message"
)

func TestWithNoCatalogueAMessageIsItsKey(t *testing.T) {
	got := [...]string{Say("%s wins.", "Ann"), Count(1, "%d game", "%d games"), Count(0, "%d game", "%d games")}
	if got != [...]string{"Ann wins.", "1 game", "0 games"} {
		t.Error(got)
	}
}

func TestACatalogueReordersPlaceholdersChoosesPluralFormsAndReachesWrappedErrors(t *testing.T) {
	t.Cleanup(func() { current.Store(nil) })
	err := Load("ru.json", []byte(`{
		"%s beats %s.": "%[2]s < %[1]s",
		"%d games": {"one": "%d one", "few": "%d few", "many": "%d many", "other": "%d other"},
		"cannot read %s: %w": "outer %s, %w",
		"it is cut off: %w": "inner %w"
	}`))
	if err != nil {
		t.Fatal(err)
	}
	failure := message.Errorf("cannot read %s: %w", "100%.pgn", message.Errorf("it is cut off: %w", io.EOF))
	for got, want := range map[string]string{
		Say("%s beats %s.", "Ann", "Bob"):     "Bob < Ann",
		Say("Not translated"):                 "Not translated",
		Count(21, "%d game", "%d games"):      "21 one",
		Count(3, "%d game", "%d games"):       "3 few",
		Count(5, "%d game", "%d games"):       "5 many",
		Explain(failure):                      "outer 100%.pgn, inner EOF",
		Explain(errors.Join(failure, io.EOF)): "outer 100%.pgn, inner EOF\nEOF",
		failure.Error():                       "cannot read 100%.pgn: it is cut off: EOF",
	} {
		if got != want {
			t.Errorf("%q, not %q", got, want)
		}
	}
	if !errors.Is(failure, io.EOF) {
		t.Error("the cause is lost")
	}
}

func TestEveryMessageOfTheEnglishCatalogueIsFoundAsItIs(t *testing.T) {
	t.Cleanup(func() { current.Store(nil) })
	var forms map[string]map[string]string
	english, _ := os.ReadFile("en.json") // it then fails to load
	if err := errors.Join(Load("en.json", english), json.Unmarshal(english, &forms)); err != nil {
		t.Fatal(err)
	}
	for key := range forms {
		if got := find(i18n.LocalizeConfig{MessageID: key}, "missing"); got != key {
			t.Errorf("%q is %q", key, got)
		}
	}
}
