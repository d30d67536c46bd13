package export

import (
	"testing"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

func TestEachEndingHasTheStandardsTermination(t *testing.T) {
	won := func(standing lockstep.Standing, reason engine.Reason) lockstep.Result {
		return lockstep.Result{Standing: standing, Outcome: engine.Win(engine.White, reason)}
	}
	for _, c := range []struct {
		result lockstep.Result
		want   termination
	}{
		{won(lockstep.Proved, engine.Checkmate), "normal"},
		{won(lockstep.Proved, lockstep.Resignation), "normal"},
		{won(lockstep.Claimed, engine.Timeout), "time forfeit"},
		{lockstep.Result{Standing: lockstep.Proved, Outcome: engine.Draw(engine.TimeoutDraw)}, "time forfeit"},
		{won(lockstep.Claimed, lockstep.Abandonment), "abandoned"},
		{won(lockstep.Forfeit, "forfeit"), "rules infraction"},
		{lockstep.Result{Standing: lockstep.Aborted, Outcome: engine.Draw("aborted")}, "abandoned"},
		{lockstep.Result{Standing: lockstep.Disputed, Outcome: engine.Draw("disputed")}, "unterminated"},
		{lockstep.Result{Standing: lockstep.Unfinished}, "unterminated"},
	} {
		if got := terminationOf(c.result); got != c.want {
			t.Errorf("%+v is %s", c.result, got)
		}
	}
	open := tourney.Game{Devices: [2]lockstep.Key{{1}, {2}}}
	ruled := open
	ruled.Ruling.Score = tourney.WhiteWins
	noShow := ruled
	noShow.Ruling.NoShow = true
	for want, g := range map[termination]tourney.Game{"unterminated": open, "adjudication": ruled, "abandoned": noShow} {
		if got := boardTermination(g); got != want {
			t.Errorf("%s is written as %s", want, got)
		}
	}
}

func TestWhatLooksLikeAFormulaStaysText(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-x": "'-x", "@a": "'@a", "＝1": "'＝1",
		`"=1`: `'"=1`, "a; =1": "a;' =1", "Anne-Marie": "Anne-Marie", "": "",
	} {
		if got := asText(name); got != want {
			t.Errorf("%q becomes %q", name, got)
		}
	}
}
