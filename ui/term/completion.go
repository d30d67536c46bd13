package term

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/p2p"
)

//go:embed shells
var shellScripts embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (l completionCommand) Run(c *console) error {
	script, err := shellScripts.ReadFile("shells/" + l.Shell)
	c.sayf("%s", strings.TrimSpace(string(script)))
	emit(c, struct {
		Script string `json:"script"`
	}{string(script)})
	return err
}

// suggestCommand is what the shells' scripts call.
type suggestCommand struct {
	Words []string `arg:"" optional:"" sep:"none"`
}

// anyFile, as the only suggestion, leaves the word to the shell.
const anyFile = ":files"

func (s suggestCommand) Run(c *console, parser *kong.Context) error {
	for _, word := range suggest(parser.Model.Node, s.Words) {
		c.sayf("%s", word)
	}
	return nil
}

// A halfLine is what the words before the cursor have settled.
type halfLine struct {
	command   *kong.Node
	arguments []string
	unfilled  *kong.Flag // the last word, if it wants a value
}

func (h *halfLine) flags() []*kong.Flag { return slices.Concat(h.command.AllFlags(true)...) }

func (h *halfLine) flag(word string) *kong.Flag {
	flags := h.flags()
	if i := slices.IndexFunc(flags, func(f *kong.Flag) bool { return "--"+f.Name == word && !f.IsBool() }); i >= 0 {
		return flags[i]
	}
	return nil
}

func (h *halfLine) add(word string) {
	switch child := slices.IndexFunc(h.command.Children, func(n *kong.Node) bool { return n.Name == word }); {
	case h.unfilled != nil:
		h.unfilled = nil
	case strings.HasPrefix(word, "--"):
		h.unfilled = h.flag(word)
	case child >= 0:
		h.command = h.command.Children[child]
	case word != "help" || h.command.Parent != nil:
		h.arguments = append(h.arguments, word)
	}
}

// suggest completes the last word.
func suggest(root *kong.Node, words []string) (found []string) {
	line, last := halfLine{command: root}, ""
	for i, word := range words {
		last = word
		if i < len(words)-1 {
			line.add(word)
		}
	}
	var kept string
	if name, value, joined := strings.Cut(last, "="); joined && line.unfilled == nil && line.flag(name) != nil {
		line.unfilled, kept, last = line.flag(name), name+"=", value
	}
	for _, word := range line.next(last) {
		if word == anyFile {
			return []string{anyFile}
		} else if strings.HasPrefix(word, last) {
			found = append(found, kept+word)
		}
	}
	return found
}

func (h *halfLine) next(begun string) (words []string) {
	switch wanted := h.command.Positional; {
	case h.unfilled != nil:
		return h.values(h.unfilled.Value)
	case strings.HasPrefix(begun, "-"):
		for _, f := range h.flags() {
			words = append(words, "--"+f.Name)
			if f.Tag.Negatable != "" {
				words = append(words, "--no-"+f.Name)
			}
		}
	case len(h.arguments) < len(wanted):
		return h.values(wanted[len(h.arguments)])
	case len(wanted) > 0 && wanted[len(wanted)-1].IsCumulative():
		return h.values(wanted[len(wanted)-1])
	default:
		for _, child := range h.command.Children {
			if !child.Hidden {
				words = append(words, child.Name)
			}
		}
	}
	return words
}

func (h *halfLine) values(v *kong.Value) (words []string) {
	if v.Enum != "" {
		return v.EnumSlice()
	}
	switch v.Name {
	case "file", "home":
		return []string{anyFile}
	case "network":
		return []string{string(p2p.LAN), string(p2p.Internet), string(p2p.Manual)}
	case "encoding":
		return strings.Fields(
			"windows-1250 windows-1251 windows-1252 windows-1253 windows-1254 windows-1257 koi8-r cp866 cp850 macintosh utf-16le")
	case "time":
		return strings.Fields("none 1+0 3+2 5+3 10+0 15+10")
	case "game", "mode":
		for _, game := range games.All() {
			if v.Name == "game" || game.Layouts > 0 {
				words = append(words, game.Name)
			}
		}
	case "player", "white", "black":
		words = []string{"human", "uci:"}
		for level := range engine.MaxLevel {
			words = append(words, fmt.Sprint("bot:", level+1))
		}
	case "option":
		if len(h.arguments) > 0 {
			return optionWords(h.arguments[0])
		}
	}
	return words
}

func optionWords(name string) (words []string) {
	game, _ := games.Find(name) // an unknown one has no options
	for _, o := range game.Options {
		for _, word := range o.Words {
			words = append(words, o.Name+"="+word)
		}
		if o.Max > o.Min {
			words = append(words, o.Name+"=")
		}
	}
	return words
}
