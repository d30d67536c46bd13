package words

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

func readCatalogue(t *testing.T, path string) (c map[string]map[string]string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err := cmp.Or(err, json.Unmarshal(data, &c)); err != nil {
		t.Fatal(err)
	}
	return c
}

var verb = regexp.MustCompile(`%([-+#0-9.]*)(?:\[(\d+)\])?([a-zA-Z%])`)

// verbsOf gives how a format shows each of its arguments.
func verbsOf(format string) map[int]string {
	verbs, argument := map[int]string{}, 0
	for _, found := range verb.FindAllStringSubmatch(format, -1) {
		if found[3] != "%" {
			index, _ := strconv.Atoi(found[2]) // without one it is the next
			argument = cmp.Or(index, argument+1)
			verbs[argument] = found[1] + found[3]
		}
	}
	return verbs
}

// formsOf lists the plural forms that a language has for whole numbers.
func formsOf(l Language) []string {
	names := map[plural.Form]string{
		plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: "other",
	}
	forms := []string{"other"}
	for n := range 200 {
		forms = append(forms, names[plural.Cardinal.MatchPlural(language.Make(string(l)), n, 0, 0, 0, 0)])
	}
	slices.Sort(forms)
	return slices.Compact(forms)
}

func TestEachTranslationHasEveryMessageWithItsArgumentsAndPluralFormsAndNoOther(t *testing.T) {
	english := readCatalogue(t, "en.json")
	for _, l := range slices.DeleteFunc(Languages(), func(l Language) bool { return l == English }) {
		translated := readCatalogue(t, "translations/"+string(l)+".json")
		for key, source := range english {
			forms := []string{"other"}
			if source["one"] != "" {
				forms = formsOf(l)
			}
			for _, form := range forms {
				if text := translated[key][form]; strings.TrimSpace(text) == "" {
					t.Errorf("%s lacks the form %s of %.80q", l, form, key)
				} else if !maps.Equal(verbsOf(text), verbsOf(key)) {
					t.Errorf("%s has other arguments than %.80q", l, key)
				}
			}
		}
		for key := range translated {
			if english[key] == nil {
				t.Errorf("%s has %.80q, which is not used", l, key)
			}
		}
	}
}

func TestALocaleGivesItsLanguageWithRealPlurals(t *testing.T) {
	defer Use(English)
	for locale, want := range map[string]string{
		"ru-RU": "21 партия, 3 партии, 11 партий", "es-MX": "21 partidas, 3 partidas, 11 partidas",
		"de": "21 games, 3 games, 11 games",
	} {
		Use(Nearest(locale))
		var counts []string
		for _, n := range []int{21, 3, 11} {
			counts = append(counts, Count(n, "%d game", "%d games"))
		}
		if got := strings.Join(counts, ", "); got != want {
			t.Errorf("%s: %s", locale, got)
		}
	}
}
