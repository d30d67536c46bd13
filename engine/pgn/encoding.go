package pgn

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/japanese"

	"rookery/engine/message"
)

// An Encoding is that of text which is not Unicode. Nothing can tell them apart reliably, so a person names it.
// The zero value has not been named, and is Windows-1252.
type Encoding struct{ named encoding.Encoding }

// EncodingNamed takes the names that browsers and IANA know, in any case.
func EncodingNamed(name string) (Encoding, error) {
	found, err := htmlindex.Get(name)
	if err != nil {
		found, err = ianaindex.IANA.Encoding(name)
	}
	if err != nil || found == nil || found == encoding.Replacement {
		return Encoding{}, message.Errorf(
			"there is no encoding called %.40q: name one such as windows-1250, windows-1251, koi8-r or shift_jis", name)
	}
	return Encoding{found}, nil
}

// UnmarshalText reads a name.
func (e *Encoding) UnmarshalText(name []byte) (err error) {
	*e, err = EncodingNamed(string(name))
	return err
}

// Named is false of the zero value.
func (e Encoding) Named() bool { return e.named != nil }

// Show gives a word of such text as it is fit to be shown.
func (e Encoding) Show(word []byte) string { return plain(string(e.decode(word))) }

func (e Encoding) table() encoding.Encoding {
	if e.Named() {
		return e.named
	}
	return charmap.Windows1252
}

func (e Encoding) decode(text []byte) []byte {
	decoded, _ := e.table().NewDecoder().Bytes(text) // what it cannot decode becomes U+FFFD
	return decoded
}

// passesForUTF8 is true where text can be valid UTF-8 and mean something else, so all of it has to be decoded.
func (e Encoding) passesForUTF8() bool {
	name, _ := ianaindex.IANA.Name(e.table()) // one without a name is none of these
	return strings.HasPrefix(name, "UTF-16") || e.named == japanese.ISO2022JP
}

// stretchEnds are the bytes at which a file that was put together from others may change between UTF-8 and this encoding.
// Outside the West a brace may be half of a letter, or a short comment valid UTF-8 by chance, so only whole lines count.
func (e Encoding) stretchEnds() string {
	if e.table() == charmap.Windows1252 {
		return "\r\n{}[]"
	}
	return "\r\n"
}
