// Package term is the terminal program. It holds no rule or match logic.
// It must not import Fyne or need cgo, even indirectly.
package term

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"unicode"

	"github.com/alecthomas/kong"

	"rookery/ui/internal/flags"
	"rookery/ui/internal/logs"
	"rookery/ui/internal/version"
)

// The exit statuses.
const (
	exitOK = iota
	exitFault
	exitUsage
)

type commandLine struct {
	Home    string           `help:"Folder of the identity, settings and matches. Defaults to $$ROOKERY_HOME, then the configuration folder." placeholder:"DIR"`
	JSON    bool             `help:"Write one JSON object a line, and nothing else."`
	Verbose bool             `help:"Print the log on standard error."`
	Version kong.VersionFlag `help:"Show the version."`

	Games      gamesCommand      `cmd:"" group:"Rules" help:"List the games and their options."`
	Rules      rulesCommand      `cmd:"" group:"Rules" help:"Print a game's rules."`
	Learn      learnCommand      `cmd:"" group:"Rules" help:"Play a game's lessons."`
	State      stateCommand      `cmd:"" group:"Rules" help:"Play actions from a position and show the result."`
	Analyse    analyseCommand    `cmd:"" group:"Rules" help:"Show the computer's best lines in a position."`
	Perft      perftCommand      `cmd:"" group:"Rules" help:"Count move paths, on one thread."`
	Selfplay   selfplayCommand   `cmd:"" group:"Rules" help:"Let the computer play itself."`
	Layouts    layoutsCommand    `cmd:"" group:"Rules" help:"Audit the layouts of a mode of ladder chess."`
	Play       playCommand       `cmd:"" group:"Playing" help:"Play on this device."`
	Host       hostCommand       `cmd:"" group:"Playing" help:"Offer a match, print its invite, and play it."`
	Join       joinCommand       `cmd:"" group:"Playing" help:"Take the seat in an invite, or an open one in the lobby."`
	Pair       pairCommand       `cmd:"" group:"Playing" help:"Play whoever in the lobby wants the same match."`
	Challenge  challengeCommand  `cmd:"" group:"Playing" help:"Offer a match to a friend or a past opponent, with no invite."`
	Resume     resumeCommand     `cmd:"" group:"Playing" help:"Go on with an unfinished match or tournament."`
	UCI        uciCommand        `cmd:"" name:"uci" group:"Playing" help:"Be a UCI engine for another chess program."`
	Friends    friendsCommand    `cmd:"" group:"Friends and slow games" help:"List your friends, add one or remove one."`
	Challenges challengesCommand `cmd:"" group:"Friends and slow games" help:"List the challenges that wait, and answer one."`
	Move       moveCommand       `cmd:"" group:"Friends and slow games" help:"Make one move in a slow or untimed match, and send it."`
	Sync       syncCommand       `cmd:"" group:"Friends and slow games" help:"Exchange every such match with opponents and mailboxes."`
	Letter     letterCommand     `cmd:"" group:"Friends and slow games" help:"Print what your opponent may lack, to send through any messenger."`
	Lobby      lobbyCommand      `cmd:"" group:"Party" help:"List players, seeks and live matches as they change, and chat."`
	Watch      watchCommand      `cmd:"" group:"Party" help:"Follow a live match, verifying every move."`
	Tourney    tourneyCommand    `cmd:"" group:"Party" help:"Run a tournament, play in one, or export its results."`
	Ratings    ratingsCommand    `cmd:"" group:"Party" help:"List the ranking that this home's records give."`
	Serve      serveCommand      `cmd:"" group:"Party" help:"Stay in the lobby, and let phones join it from their browsers."`
	Relay      relayCommand      `cmd:"" group:"Network" help:"Help others meet, as a circuit relay, DHT server and mailbox on a public machine."`
	Doctor     doctorCommand     `cmd:"" group:"Network" help:"Say what works on this network, what does not, and what to do."`
	PGN        pgnCommand        `cmd:"" name:"pgn" group:"Records" help:"Read PGN, check every move, and write it clean."`
	Import     importCommand     `cmd:"" group:"Records" help:"Add PGN games, exported records and letters to this home."`
	History    historyCommand    `cmd:"" group:"Records" help:"List or search this home's matches and imported games."`
	Delete     deleteCommand     `cmd:"" group:"Records" help:"Delete imported or local games."`
	Undelete   undeleteCommand   `cmd:"" group:"Records" help:"Bring deleted games back."`
	Review     reviewCommand     `cmd:"" group:"Records" help:"Judge every action of a finished match, and show better ones."`
	Opponents  opponentsCommand  `cmd:"" group:"Records" help:"List the players that this home has met online."`
	Export     exportCommand     `cmd:"" group:"Records" help:"Write a match's signed record to standard output."`
	Verify     verifyCommand     `cmd:"" group:"Records" help:"Check the signatures, chain, rules and hashes of exported records."`
	Identity   identityCommand   `cmd:"" group:"Records" help:"Show this home's identity, back it up, restore one, or make a new one."`

	Completion completionCommand `cmd:"" group:"Shell" help:"Print the script that completes commands in bash, zsh or fish."`
	Suggest    suggestCommand    `cmd:"" hidden:""`
}

// newParser calls finished after --help or --version.
func newParser(line *commandLine, stdout, stderr io.Writer, finished func()) *kong.Kong {
	return kong.Must(line, kong.Name("rookery-cli"), kong.Writers(stdout, stderr), kong.Exit(func(int) { finished() }),
		kong.Description("Chess and its relatives, played peer to peer with no server and no account."),
		kong.Vars{"version": "rookery-cli " + version.Number}, kong.Help(printHelp),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), flags.IgnoreCase())
}

// usageError marks a command line that is wrong in itself.
type usageError struct{ error }

// errReported ends a command that has already printed its errors.
var errReported = errors.New("already reported")

// Main runs one command line and gives the exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var line commandLine
	c := &console{in: stdin, out: stdout, errOut: stderr}
	finished := false
	command, err := newParser(&line, stdout, stderr, func() { finished = true }).Parse(shieldFloors(helpAsFlag(args)))
	switch {
	case finished:
		return exitOK
	case err != nil:
		c.complain(errors.New(err.Error() + " (see rookery-cli --help)"))
		return exitUsage
	}
	c.json, c.home = line.JSON, line.Home
	logs.Begin()
	if line.Verbose {
		defer logs.Print(stderr)()
	}
	err = errors.Join(command.Run(c), c.failure)
	if err == nil {
		return exitOK
	}
	if !errors.Is(err, errReported) {
		c.complain(err)
	}
	if errors.As(err, new(usageError)) {
		return exitUsage
	}
	return exitFault
}

// shieldFloors keeps an action on a lower floor, such as -1e2:-1e4, from being read as flags. The rules take either
// minus sign.
func shieldFloors(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if len(arg) > 3 && (arg[:2] == "-1" || arg[:2] == "-2") && (arg[2] == ':' || unicode.IsLetter(rune(arg[2]))) {
			args[i] = "−" + arg[1:]
		}
	}
	return args
}

// interruptible ends at Ctrl-C, so that a command that waits can close what it holds. A second Ctrl-C ends the program.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
