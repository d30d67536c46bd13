package shortcode

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"rookery/lockstep"
)

func codeOf(payload string) (c Code) {
	for i := range payload {
		c[i] = byte(strings.IndexByte(alphabet, payload[i]))
	}
	return c.checked()
}

var sample, another = codeOf("01ABEKMPXV"), codeOf("7GQ4M2XD9K")

func TestANewCodeHasFourteenCharactersAndSaysWhereItsHostIs(t *testing.T) {
	seen := map[Code]bool{}
	for i := range 20_000 {
		c := New(i%2 == 0)
		text := c.String()
		if read, err := Parse(text); err != nil || read != c || len(text) != 14 || c.Internet() != (i%2 == 0) || seen[c] ||
			strings.Trim(text, "-0123456789ABCDEF") == "" {
			t.Fatalf("%s is read as %v (%v)", text, read, err)
		}
		seen[c] = true
	}
}

// The check is linear, so what it catches in one code it catches in all.
func TestNoChangeToOneOrTwoSymbolsGivesAnotherCode(t *testing.T) {
	for i := range length {
		for j := range i {
			for change := 1; change < len(alphabet)*len(alphabet); change++ {
				wrong := sample
				wrong[i] ^= byte(change % len(alphabet))
				wrong[j] ^= byte(change / len(alphabet))
				if wrong.checked() == wrong {
					t.Fatalf("%v passes for a code beside %v", wrong, sample)
				}
			}
		}
	}
}

func slipsOf(text string) (slips []string) {
	for i := range len(text) + 1 {
		for _, letter := range alphabet + "Ж" {
			slips = append(slips, text[:i]+string(letter)+text[i:])
			if i < len(text) && text[i] != byte(letter) {
				slips = append(slips, text[:i]+string(letter)+text[i+1:])
			}
		}
		if i < len(text) && text[i] != '-' {
			slips = append(slips, text[:i]+text[i+1:])
		}
		if i+1 < len(text) && text[i] != text[i+1] && !strings.Contains(text[i:i+2], "-") {
			slips = append(slips, text[:i]+text[i+1:i+2]+text[i:i+1]+text[i+2:])
		}
	}
	return slips
}

func TestEveryWrongMissingExtraOrSwappedCharacterIsASlip(t *testing.T) {
	for range 50 {
		text := New(false).String()
		for _, slip := range slices.Concat(slipsOf(text), slipsOf(strings.ReplaceAll(text, "-", ""))) {
			if got, err := Parse(slip); !errors.Is(err, ErrSlip) {
				t.Fatalf("%s, a slip of %s, gives %v (%v)", slip, text, got, err)
			}
		}
	}
}

func TestACodeSurvivesTypingAndPasting(t *testing.T) {
	text := sample.String()
	bare, tail := strings.ReplaceAll(text, "-", ""), text[12:]
	for _, typed := range []string{
		strings.ToLower(text), bare, strings.Join(strings.Split(bare, ""), " "), " " + text + "\r\n",
		strings.ReplaceAll(text, "-", " – "), strings.ReplaceAll(text, "-", "\u2011"), strings.ReplaceAll(text, "-", "_"),
		"\ufeff" + text[:2] + "\u200b" + text[2:],
		"oLab-ekmp-xu" + tail, "OIAB-EKMP-XV" + tail, "０１ＡＢ－ＥＫＭＰ－ＸＶ" + tail, "ОІАВ-екмр-ХV" + tail, "ΟΙΑΒ-ΕΚΜΡ-ΧV" + tail,
		"Play me face-to-face! The code is “" + text + "”, see you.", "Rookery: " + text, "code-" + text, "type " + bare + ".",
		"it's " + strings.ReplaceAll(text, "-", " ") + " ok?", "so: " + text[:10] + "\n" + text[10:] + " bye",
		text + ", again " + text,
	} {
		if got, err := Parse(typed); got != sample {
			t.Errorf("%q gives %v (%v)", typed, got, err)
		}
	}
	for typed, want := range map[string]error{
		"": ErrNone, "hello": ErrNone, "shall we play face-to-face some time?": ErrNone, "0000-0000-0000": ErrSlip,
		"the code is " + text[:13] + ", I think": ErrSlip, "the code is 2" + text[1:] + ", I think": ErrSlip,
		fmt.Sprint(sample, " or ", another): ErrAmbiguous,
	} {
		if got, err := Parse(typed); !errors.Is(err, want) {
			t.Errorf("%q gives %v (%v)", typed, got, err)
		}
	}
}

func TestOnlyItsCodeOpensASealAndAProofHoldsBetweenTwoKeysOnly(t *testing.T) {
	secret, host, guest, third := sample.Secret(), lockstep.Key{1}, lockstep.Key{2}, lockstep.Key{3}
	seal := secret.Seal(host)
	if key, fits := secret.Unseal(seal); !fits || key != host || strings.Contains(string(seal), string(host[:])) {
		t.Errorf("the seal %x gives %v", seal, key)
	}
	if _, fits := another.Secret().Unseal(seal); fits {
		t.Error("another code fits the seal")
	}
	proofs := map[string]bool{}
	for _, pair := range [][2]lockstep.Key{{host, guest}, {guest, host}, {third, guest}, {host, third}} {
		proofs[string(secret.GuestsProof(pair[0], pair[1]))], proofs[string(secret.HostsProof(pair[0], pair[1]))] = true, true
	}
	if len(proofs) != 8 {
		t.Errorf("only %d of 8 proofs differ", len(proofs))
	}
}

func TestACodeAndItsTagAreTheSameInEveryVersion(t *testing.T) {
	if got := fmt.Sprintf("%v %x", another, another.Secret().Tag()); got != "7GQ4-M2XD-9KQF 568d19dbcdcec99eb424683dccc0a0f0" {
		t.Error(got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample.String())
	f.Add("the code is оlab ekmp–xv00, or face-to-face")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Parse(text)
		if err != nil {
			return
		}
		if again, err := Parse(c.String()); err != nil || again != c {
			t.Errorf("%q gives %v, which gives %v (%v)", text, c, again, err)
		}
	})
}
