package term

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// An example is a command line without the program's name, and what it is for.
type example struct{ line, purpose string }

// examples are shown in the help of the command that they begin with.
var examples = []example{
	{"games", "list them"},
	{"rules atomic", "read how it is played"},
	{"learn flick", "play its lessons"},
	{"learn hunt 2", "only the second"},
	{"state standard e4 e5 Nf3", "show the position after three moves"},
	{"state chess960 --option position=518 --json", "a start, for a script"},
	{"perft standard 5", "count paths of five plies"},
	{"selfplay horde --games 3 --level 2", "three games of level 2"},
	{"layouts escape", "audit one mode"},
	{"play standard --black bot:3", "play the computer"},
	{"play crazyhouse --time 5+3", "two people at this terminal"},
	{"host standard --time 3+2", "offer a match on this network"},
	{"host atomic --private --network internet", "invite a friend who is far away"},
	{"join", "take an open seat on this network"},
	{"join 7GQ4-M2XD-9KQF", "take the seat that a code stands for"},
	{"join rookery:…", "take the seat in an invite"},
	{"pair standard --time 3+2 --rated", "play whoever wants the same"},
	{"challenge 3fa9c1 horde", "play a past opponent again"},
	{"challenge Ada standard --time 3d", "a slow game, which a friend who is away finds later"},
	{"friends list", "with the score between you"},
	{"friends add 3fa9c1 --as Ada", "a past opponent, under a name of your choice"},
	{"friends remove Ada", "your matches go on"},
	{"challenges list", "those to you, and yours"},
	{"challenges accept Ada", "it starts when she next opens Rookery"},
	{"challenges decline Ada", "or withdraw your own"},
	{"move 5c1e Nf3", "and send it"},
	{"move 5c1e Nf3 --offline", "only store it"},
	{"sync", "fetch your opponents' moves, and send yours"},
	{"letter 5c1e", "your opponent gives it to import"},
	{"resume", "go on with the latest"},
	{"uci", "give this to a chess program as its engine"},
	{"lobby", "watch the room, and chat"},
	{"lobby --for 5s --json", "look once, for a script"},
	{"watch --game flick", "follow the first such match"},
	{"tourney host standard --time 3+2 --players 8", "start when eight have joined"},
	{"tourney host atomic --format arena --minutes 45 --time 3+0 --then horde", "an arena of two games"},
	{"tourney takeover", "go on as the deputy, or on another device"},
	{"tourney join", "play in the first one found"},
	{"tourney watch", "follow the first one found"},
	{"tourney withdraw", "leave yours"},
	{"tourney list", "list them"},
	{"tourney standings", "those of the latest"},
	{"tourney export --csv > results.csv", "for a spreadsheet"},
	{"ratings --game standard", "one game's ranking"},
	{"relay --listen /ip4/0.0.0.0/tcp/4001", "on a port of your choice"},
	{"serve", "show the code by which phones join"},
	{"serve --port 8080 --name Hall", "the same, at a port of your choice"},
	{"doctor", "check this network"},
	{"pgn games.pgn > clean.pgn", "check a file, and tidy it"},
	{"pgn old.pgn --encoding windows-1251", "one that is Cyrillic, and not Unicode"},
	{"import games.pgn final.record", "add both to the history"},
	{"history", "list your matches"},
	{"history --player ada --result lost --since 2026-03", "your losses to Ada since March"},
	{"history --opening najdorf --pgn > najdorf.pgn", "every Najdorf, as one file"},
	{"history --deleted", "what undelete can bring back"},
	{"delete 5c1e 09ab", "two games"},
	{"delete --purge", "remove for good all that has been deleted"},
	{"undelete 5c1e", "bring one back"},
	{"analyse standard e4 c5 --lines 3", "see the three best answers to the Sicilian"},
	{"review", "find the mistakes in your latest match"},
	{"opponents", "list them"},
	{"export 5c1e > final.record", "a record that anybody can verify"},
	{"export --pgn 5c1e", "the moves, for other programs"},
	{"verify final.record", "check one"},
	{"identity show", "your name and key"},
	{"identity backup me.json", "keep this file secret"},
	{"identity restore me.json", "on the other device"},
	{"identity new", "if it is lost, and there is no backup"},
	{"completion bash > ~/.rookery.bash", "then source that file in ~/.bashrc"},
}

// firstSteps are the commands whose first example is in the program's own help.
var firstSteps = []string{"learn", "play", "host", "join"}

func examplesOf(command string) []example {
	return slices.DeleteFunc(slices.Clone(examples), func(e example) bool {
		return !strings.HasPrefix(e.line+" ", command+" ")
	})
}

func printHelp(options kong.HelpOptions, parsed *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, parsed); err != nil {
		return err
	}
	var shown []example
	if command := parsed.Selected(); command != nil {
		shown = examplesOf(command.Path())
	} else {
		for _, command := range firstSteps {
			shown = append(shown, examplesOf(command)[0])
		}
	}
	text := []byte("\nExamples:\n")
	for _, e := range shown {
		text = fmt.Appendf(text, "  # %s\n  %s %s\n", e.purpose, parsed.Model.Name, e.line)
	}
	_, err := parsed.Stdout.Write(text)
	return err
}

// helpAsFlag reads "help COMMAND" as people expect.
func helpAsFlag(args []string) []string {
	if len(args) > 0 && args[0] == "help" {
		return slices.Concat(args[1:], []string{"--help"})
	}
	return args
}
