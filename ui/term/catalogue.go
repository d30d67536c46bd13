package term

import (
	"fmt"
	"strings"

	"rookery/engine/games"
	"rookery/engine/ladders"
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
		c.sayf("%-13s %s. %s", e.Name, e.Title, e.Summary)
		row := game{e.Name, e.Title, []option{}}
		for _, o := range e.Options {
			c.sayf("%-13s --option %s=%s  %s: %s", "", o.Name, o.Default, o.Help, o.Range())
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

type layoutsCommand struct {
	Mode string `arg:"" help:"escape, hunt, siege, flag or classic5."`
}

func (l layoutsCommand) Run(c *console) error {
	entry, err := games.Find(l.Mode)
	if err != nil {
		return err
	}
	if entry.Layouts == 0 {
		return fmt.Errorf("%s has no layouts; only the modes of ladder chess do", entry.Name)
	}
	failed := 0
	err = entry.Audit(func(r ladders.Report) {
		verdict := "ok"
		if r.Fault != nil {
			failed, verdict = failed+1, r.Fault.Error()
		}
		c.sayf("%3d  %.16s  airstrikes %d, tanks %d, lasers %d, lives %d  %s",
			r.Layout, r.Hash, r.Airstrikes, r.Tanks, r.Lasers, r.Lives, verdict)
		emit(c, struct {
			Layout     int    `json:"layout"`
			Hash       string `json:"hash"`
			Airstrikes int    `json:"airstrikes"`
			Tanks      int    `json:"tanks"`
			Lasers     int    `json:"lasers"`
			Lives      int    `json:"lives"`
			OK         bool   `json:"ok"`
			Verdict    string `json:"verdict"`
		}{r.Layout, r.Hash.String(), r.Airstrikes, r.Tanks, r.Lasers, r.Lives, r.Fault == nil, verdict})
	})
	if failed > 0 {
		return fmt.Errorf("%d of the %d layouts fail the audit", failed, ladders.Layouts)
	}
	if err == nil {
		c.sayf("All %d layouts pass.", ladders.Layouts)
	}
	return err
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
