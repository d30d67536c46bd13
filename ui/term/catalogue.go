package term

import (
	"strings"

	"rookery/engine/games"
)

type gamesCommand struct{}

func (gamesCommand) Run(c *console) error {
	type option struct {
		Name    string   `json:"name"`
		Help    string   `json:"help"`
		Default string   `json:"default"`
		Values  []string `json:"values"`
		Range   []int    `json:"range,omitempty"`
	}
	type game struct {
		Name    string   `json:"name"`
		Title   string   `json:"title"`
		Options []option `json:"options"`
	}
	for _, e := range games.All() {
		c.sayf("%-12s %s. %s", e.Name, e.Title, e.Summary)
		row := game{e.Name, e.Title, []option{}}
		for _, o := range e.Options {
			c.sayf("%-12s --option %s=%s  %s: %s", "", o.Name, o.Default, o.Help, o.Range())
			described := option{Name: o.Name, Help: o.Help, Default: o.Default, Values: list(o.Words)}
			if o.Max > o.Min {
				described.Range = []int{o.Min, o.Max}
			}
			row.Options = append(row.Options, described)
		}
		emit(c, row)
	}
	return nil
}

type rulesCommand struct {
	Game string `arg:"" help:"A name from the games command."`
}

func (r rulesCommand) Run(c *console) error {
	entry, err := games.Find(r.Game)
	if err != nil {
		return err
	}
	c.sayf("%s", strings.TrimSpace(entry.Text))
	emit(c, struct {
		Name  string `json:"name"`
		Rules string `json:"rules"`
	}{entry.Name, entry.Text})
	return nil
}
