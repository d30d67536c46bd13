package term

import (
	"math"

	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/library"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
)

type ratingsCommand struct {
	gameFilter
	Public bool `help:"Count public records alone, as the lobby's leaderboard does."`
}

func hundredths(x float64) float64 { return math.Round(x*100) / 100 }

func (r ratingsCommand) Run(c *console) error {
	library, err := c.openLibrary()
	if err == nil {
		err = r.resolve()
	}
	if err != nil {
		return err
	}
	ratings, err := library.Ratings()
	table := ratings.Own
	if r.Public {
		table, ratings.Private = ratings.Public, nil
	}
	game, place := "", 0
	for _, row := range table {
		if r.Game != "" && row.Game != r.Game {
			continue
		}
		place++
		if row.Game != game {
			game, place = row.Game, 1
			c.sayf("%s", describe.Game(game))
			if words := ratings.PrivateWords(game); words != "" {
				c.sayf("%s Add --public for their table.", words)
			}
		}
		player := person.Known{Key: row.Key, Name: lockstep.PlainText(row.Name, lockstep.MaxName)}
		c.sayf("%4d. %-5s ±%-3.0f %10s  %s", place, describe.Rating(row.Rating), row.Deviation,
			words.Count(len(row.History), "%d game", "%d games"), player.Label())
		emit(c, struct {
			person.Known
			Game        string  `json:"game"`
			Rating      float64 `json:"rating"`
			Deviation   float64 `json:"deviation"`
			Games       int     `json:"games"`
			Provisional bool    `json:"provisional"`
		}{player, row.Game, hundredths(row.Value), hundredths(row.Deviation), len(row.History), row.Provisional()})
	}
	if place == 0 && err == nil {
		c.sayf("No rated matches yet. Play one with: rookery-cli pair standard --rated")
	}
	for _, problem := range ratings.Damage {
		c.complain(problem)
		err = errReported
	}
	return err
}

func (c *console) emitAftermath(game string, a library.Aftermath) {
	if a.Rated {
		emit(c, struct {
			Event       string  `json:"event"`
			Game        string  `json:"game"`
			Before      float64 `json:"before"`
			Rating      float64 `json:"rating"`
			Deviation   float64 `json:"deviation"`
			Provisional bool    `json:"provisional"`
		}{
			"rating", game, hundredths(a.Before.Value), hundredths(a.After.Value),
			hundredths(a.After.Deviation), a.After.Provisional(),
		})
	}
	emit(c, struct {
		Event   string     `json:"event"`
		Sitting [2]float64 `json:"sitting"`
		Overall [2]float64 `json:"overall"`
	}{"score", pointsJSON(a.Sitting), pointsJSON(a.Overall)})
}

func pointsJSON(score [2]tourney.Points) [2]float64 {
	return [2]float64{score[0].Float(), score[1].Float()}
}
