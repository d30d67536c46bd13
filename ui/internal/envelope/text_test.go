package envelope

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf16"
)

var sample = Envelope{Hint{1, 2, 3, 4}, bytes.Repeat([]byte("sealed"), 30)}

func TestALetterSurvivesWhatMessengersDoToIt(t *testing.T) {
	text := sample.String()
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, mangled := range map[string]string{
		"shouted": strings.ToUpper(text), "in UTF-16": string(wide), "run into the next word": "see:" + text + "bye",
		"quoted in HTML": text[:70] + "<br>&gt; " + text[70:], "hyphenated": text[:9] + "\u00ad\n" + text[9:],
		"after a cut copy": text[:90] + "…\n" + text,
	} {
		if found, _ := Find(mangled); len(found) != 1 || found[0].String() != text {
			t.Errorf("%s: %d are found", name, len(found))
		}
	}
	if found, spoilt := Find(`[Event "Rookery letter: a new way"] 1. e4 *`); found != nil || spoilt != nil {
		t.Errorf("other words are taken for a letter: %v", spoilt)
	}
}

func FuzzFind(f *testing.F) {
	f.Add("words " + sample.String())
	f.Add(Envelope{}.String())
	f.Fuzz(func(t *testing.T, text string) {
		found, _ := Find(text)
		for _, e := range found {
			if again, _ := Find(e.String()); len(again) != 1 || !bytes.Equal(again[0].Sealed, e.Sealed) {
				t.Errorf("%q does not read back", e)
			}
		}
	})
}
