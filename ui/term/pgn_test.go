package term

import (
	"strings"
	"testing"
)

func TestAFileThatMayBeMisreadIsReadWithOneLineThatSaysSo(t *testing.T) {
	const (
		cyrillic = "[White \"\xd2\xe0\xeb\xfc\"] 1. e4 *\n[White \"\xc8\xe2\"] 1. d4 *\n"
		assumed  = "standard input is not Unicode, so it is read as Windows-1252, as in “Òàëü”; if that is wrong, name its encoding, as in --encoding windows-1251"
		cut      = "[Result \"1-0\"]\n1. e4 e5 2. N"
		cutOff   = "standard input:2: game 1, move 2: the file is cut off"
	)
	for _, c := range []struct {
		args, input, out, warning string
		status                    int
	}{
		{"pgn -", cyrillic, `[White "Òàëü"]`, assumed, exitOK},
		{"import - --json", cyrillic, `"added":2`, assumed, exitOK},
		{"pgn - --encoding Windows-1251", cyrillic, `[White "Таль"]`, "", exitOK},
		{"import - --encoding windows-1252", cyrillic, "2 added.", "", exitOK},
		{"pgn - --encoding koi8-r", "[White \"Таль\"] *", `[White "Таль"]`, "", exitOK},
		{"pgn - --encoding russian", cyrillic, "", `no encoding called "russian"`, exitUsage},
		{"pgn - --json", cut, `"result":"*","warnings":["` + cutOff, cutOff, exitOK},
		{"import -", cut, "1 added.", cutOff, exitOK},
	} {
		var out, errOut strings.Builder
		status := Main(append(strings.Fields(c.args), "--home", t.TempDir()), strings.NewReader(c.input), &out, &errOut)
		lines := strings.Count(errOut.String(), "\n")
		if status != c.status || !strings.Contains(out.String(), c.out) ||
			!strings.Contains(errOut.String(), c.warning) || lines != min(len(c.warning), 1) {
			t.Errorf("%s: status %d\n%s%s", c.args, status, &out, &errOut)
		}
	}
}
