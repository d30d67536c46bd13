package pgn

import (
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func named(tb testing.TB, name string) Encoding {
	tb.Helper()
	e, err := EncodingNamed(name)
	if err != nil {
		tb.Fatal(err)
	}
	return e
}

// oneIn also gives the first word that was not Unicode.
func oneIn(t *testing.T, text, encoding string) (only *Game, first string) {
	t.Helper()
	e := named(t, encoding)
	in := NewInput(strings.NewReader(text), e)
	for g, err := range in.Games() {
		if err != nil || only != nil {
			t.Fatalf("%.200q in %s: %v, %v", text, encoding, g, err)
		}
		only = g
	}
	return only, e.Show(in.FirstEncoded())
}

func TestTextIsReadInTheEncodingThatIsNamedUnlessItIsUnicode(t *testing.T) {
	// In Shift JIS the second bytes of 表, 本 and 望 are \, { and ].
	for name, word := range map[string]string{
		"Windows-1251": "Иванов", "cp1250": "Dvořák", "KOI8-R": "Таль", "cp850": "Müller", "shift_jis": "表本望人", "gbk": "丁立人",
	} {
		text := "[White \"Mr " + word + ", A\"]\n1. e4 {" + strings.Repeat(word+" ", pieceSize) + "} e5 *"
		want := one(t, text).String()
		if g, first := oneIn(t, encoded(named(t, name).table(), text), name); g.String() != want || first != word {
			t.Errorf("%s: %q in %.200s", name, first, g)
		}
		for _, unicodeText := range []string{
			text, "\ufeff" + text, encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), text),
		} {
			if g, first := oneIn(t, unicodeText, name); g.String() != want || first != "" {
				t.Errorf("%s changes Unicode: %q in %.200s", name, first, g)
			}
		}
	}
}

func TestUTF16WithNoMarkIsReadOnlyWhenItIsNamed(t *testing.T) {
	for name, order := range map[string]unicode.Endianness{"utf-16le": unicode.LittleEndian, "utf-16be": unicode.BigEndian} {
		text := encoded(unicode.UTF16(order, unicode.IgnoreBOM), sample)
		if g, _ := oneIn(t, text, name); g.String() != one(t, sample).String() {
			t.Errorf("%s: %s", name, g)
		}
		if games, errs := readAll(text); games != nil || len(errs) != 1 ||
			!strings.Contains(errs[0].Error(), "no byte-order mark") {
			t.Errorf("%s: %v, %v", name, games, errs)
		}
	}
}

func TestAFileMayMixUTF8WithItsEncoding(t *testing.T) {
	if g := one(t, "\ufeff1. e4 {Zoë} e5 {Caf\xe9} *"); movetext(g) != "1. e4 { Zoë } 1... e5 { Café } *" {
		t.Errorf("%s", g)
	}
	// Alone, Её in Windows-1251 is valid UTF-8.
	g, _ := oneIn(t, "1. e4 {Zoë}\n"+encoded(charmap.Windows1251, "e5 {Её} 2. d4 {ход} *"), "windows-1251")
	if movetext(g) != "1. e4 { Zoë } 1... e5 { Её } 2. d4 { ход } *" {
		t.Errorf("%s", g)
	}
}

func TestAnUnknownEncodingIsRefused(t *testing.T) {
	for _, name := range []string{"", "russian", "utf-7", "iso-2022-kr"} {
		if _, err := EncodingNamed(name); err == nil {
			t.Errorf("%q is taken", name)
		}
	}
}

func FuzzInput(f *testing.F) {
	for _, text := range []string{sample, "\xff\xfea\x00", "{\xc8\xe2}\n{Zoë}", "\x95\\ хор\xd0"} {
		f.Add(text)
	}
	encodings := []Encoding{{}, named(f, "windows-1251"), named(f, "shift_jis"), named(f, "utf-16le"), named(f, "utf-8")}
	f.Fuzz(func(t *testing.T, text string) {
		for _, e := range encodings {
			in := NewInput(strings.NewReader(text), e)
			decoded, err := io.ReadAll(in)
			if !utf8.Valid(decoded) {
				t.Fatalf("%q is not UTF-8", decoded)
			}
			if err == nil && utf8.ValidString(text) && !e.passesForUTF8() &&
				(string(decoded) != strings.TrimPrefix(text, "\ufeff") || in.FirstEncoded() != nil) {
				t.Fatalf("%q becomes %q", text, decoded)
			}
		}
	})
}
