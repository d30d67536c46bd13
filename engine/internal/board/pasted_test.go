package board

import "testing"

const rookAndKings = "4k3/8/8/8/8/8/8/R3K3"

func TestAnEPDLineOrPocketsThatStandLastGiveAPlainFEN(t *testing.T) {
	for given, want := range map[string]string{
		` w Q - bm Ra8+; id "test 1; hmvc";`: " w Q - 0 1",
		` w Q - bm Ra8+`:                     " w Q - 0 1",
		` b - - c0 "a_b"; hmvc 7; fmvn 31;`:  " b - - 7 31",
		` w Q - 3 9 ;D1 16 ;D2 71`:           " w Q - 3 9",
		` w Q - 3 9 bm Ra8; id "x";`:         " w Q - 3 9",
		` w Q -;`:                            " w Q - 0 1",
		` w Q - 2+3 bm Ra8;`:                 " w Q - 2+3 0 1",
		` w Q - 0 1 [Qn]`:                    "[Qn] w Q - 0 1",
		` w Q - 0 1[Qn]`:                     "[Qn] w Q - 0 1",
		` w [Qn]`:                            "[Qn] w",
		` w Q - 0 1 Qn`:                      "[Qn] w Q - 0 1",
		` w Q - 0 1 []`:                      " w Q - 0 1",
		` w Q - 0 1 -`:                       " w Q - 0 1",
		// The rest stay as they are.
		` w Q`:                  " w Q",
		` w  Q -`:               " w  Q -",
		`[Qn] w Q - 0 1 [P]`:    "[Qn] w Q - 0 1 [P]",
		` w Q - 0 1 moves a1a2`: " w Q - 0 1 moves a1a2",
	} {
		if got := PlainFEN(rookAndKings + given); got != rookAndKings+want {
			t.Errorf("%q gives %q", given, got)
		}
	}
}

func TestRightsThatAnEditorLeftBehindAreDropped(t *testing.T) {
	for _, c := range []struct {
		variant   Variant
		fen, want string
	}{
		{Standard, "r3k2r/8/8/8/8/8/8/R5K1 w KQkq - 0 1", "r3k2r/8/8/8/8/8/8/R5K1 w kq - 0 1"},
		{Standard, "1r2k2r/8/8/8/8/8/8/R3K1R1 w KQkq", "1r2k2r/8/8/8/8/8/8/R3K1R1 w Qk"},
		{Atomic, "r5k1/8/8/8/8/8/8/R5K1 b Qq", "r5k1/8/8/8/8/8/8/R5K1 b -"},
		{Crazyhouse, "4k3/8/8/8/8/8/8/R5K1 [Q] w Q", "4k3/8/8/8/8/8/8/R5K1 [Q] w -"},
		{ThreeCheck, "4k3/8/8/8/8/8/8/R5K1 w 3+3 Q", "4k3/8/8/8/8/8/8/R5K1 w 3+3 -"},
		{Standard, "r5k1/8/8/8/8/8/8/R5K1 w Aq", "r5k1/8/8/8/8/8/8/R5K1 w A"},
		{Chess960, "r5k1/8/8/8/8/8/8/R5K1 w Qq", "r5k1/8/8/8/8/8/8/R5K1 w Qq"},
		{Standard, StartFEN, StartFEN},
	} {
		if got := WithoutLeftoverRights(c.variant, c.fen); got != c.want {
			t.Errorf("%v: %q gives %q", c.variant, c.fen, got)
		}
	}
}

func FuzzPastedFEN(f *testing.F) {
	for _, text := range []string{
		StartFEN, rookAndKings + ` w Q - bm Ra8; fmvn 3;`,
		rookAndKings + " w Q - 0 1 [Qn]", "r5k1/8/8/8/8/8/8/R5K1 w 3+3 Aq",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		plain := PlainFEN(text)
		for variant := range Variant(len(allRules)) {
			mended, mendedErr := ParseFEN(variant, WithoutLeftoverRights(variant, plain))
			given, err := ParseFEN(variant, text)
			if err != nil {
				continue
			}
			// What could be read before loses nothing but rights.
			given.castling &= mended.castling
			if mendedErr != nil || given.FEN() != mended.FEN() {
				t.Fatalf("%v: %q becomes %s (%v)", variant, text, mended.FEN(), mendedErr)
			}
		}
	})
}
