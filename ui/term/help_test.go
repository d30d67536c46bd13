package term

import (
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func model() *kong.Kong { return newParser(new(commandLine), io.Discard, io.Discard, func() {}) }

func TestEveryCommandsHelpEndsWithExamplesThatParse(t *testing.T) {
	commands := []string{""}
	for _, command := range model().Model.Leaves(true) {
		commands = append(commands, command.Path())
	}
	for _, command := range commands {
		var out strings.Builder
		status := Main(strings.Fields("help "+command), nil, &out, &out)
		_, shown, _ := strings.Cut(out.String(), "Examples:\n")
		lines := strings.Split(shown, "  rookery-cli ")[1:]
		if status != exitOK || len(lines) == 0 {
			t.Errorf("help %s: status %d\n%s", command, status, out.String())
		}
		for _, line := range lines {
			line = line[:strings.IndexAny(line, ">\n")]
			if parsed, err := model().Parse(strings.Fields(line)); err != nil ||
				command != "" && parsed.Selected().Path() != command {
				t.Errorf("the example %q of %s: %v", line, command, err)
			}
		}
	}
}

func TestSuggestionsFollowTheWordsBeforeThem(t *testing.T) {
	for line, want := range map[string]string{
		"p":                                  "perft play pair pgn",
		"su":                                 "",
		"help tourney w":                     "watch withdraw",
		"--home play r":                      "rules resume ratings relay review",
		"--json play ho":                     "horde",
		"play horde ":                        "",
		"play --white bot:1 a":               "atomic antichess",
		"play horde --black u":               "uci:",
		"play horde --black=bot:8":           "--black=bot:8",
		"play flick --option ":               "setup=hidden setup=open",
		"play chess960 --option=position=r":  "--option=position=random",
		"play nonsense --option ":            "",
		"host horde --rated --color ":        "white black random",
		"host horde --no":                    "--no-rematch",
		"join --network m":                   "manual",
		"layouts ":                           "escape hunt siege flag classic5",
		"verify a.record b":                  anyFile,
		"tourney host horde --format=r":      "--format=roundrobin",
		"tourney host horde --format r --ro": "--rounds --room",
	} {
		if got := strings.Join(suggest(model().Model.Node, strings.Split(line, " ")), " "); got != want {
			t.Errorf("%q gives %q, not %q", line, got, want)
		}
	}
}

func FuzzSuggest(f *testing.F) {
	f.Add("play flick --option=s")
	root := model().Model.Node
	f.Fuzz(func(t *testing.T, line string) {
		words := strings.Split(line, " ")
		for _, word := range suggest(root, words) {
			if word != anyFile && !strings.HasPrefix(word, words[len(words)-1]) {
				t.Errorf("%q gives %q", line, word)
			}
		}
	})
}

// Zsh completes only at a terminal, so its two ways of adding words are replaced.
var completers = map[string]string{
	"bash": `source <(rookery-cli completion bash); COMP_LINE=$LINE COMP_POINT=${#LINE}; _rookery_cli rookery-cli; printf '%s\n' "${COMPREPLY[@]}"`,
	"zsh":  `compdef() {}; compadd() { print -l -- ${@[$@[(i)--]+1,-1]} }; source <(rookery-cli completion zsh); words=("${(@s: :)LINE}"); CURRENT=$#words; _rookery-cli`,
	"fish": `rookery-cli completion fish | source; complete -C $LINE`,
}

func TestEachShellCompletes(t *testing.T) {
	for shell, script := range completers {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil && os.Getenv("CI") == "" {
				t.Skip(err)
			}
			cases := map[string][]string{
				"tourney w": {"watch", "withdraw"}, "play flick --color": nil,
				"host flick --color ": {"black", "random", "white"}, "play flick --white bot:8": {"bot:8"},
			}
			if shell == "bash" {
				cases["play flick --white bot:8"] = []string{"8"}
			}
			for line, want := range cases {
				command := exec.CommandContext(t.Context(), shell, "-c", script)
				command.Env = append(os.Environ(), "LINE=rookery-cli "+line, "HOME="+t.TempDir())
				out, err := command.CombinedOutput()
				if got := slices.Sorted(strings.FieldsSeq(string(out))); err != nil || !slices.Equal(got, want) {
					t.Errorf("%q gives %q, %v", line, got, err)
				}
			}
		})
	}
}
