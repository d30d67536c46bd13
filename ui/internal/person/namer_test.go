package person

import (
	"testing"

	"rookery/lockstep"
)

func TestAFingerprintShowsOnlyWhereANameCouldMislead(t *testing.T) {
	friend := Known{lockstep.Key{1}, "Bill Kay"}
	for name, want := range map[string]string{
		"Bob":           "Bob",
		"Bill Kay":      "Bill Kay #020000",
		"billkay":       "billkay #020000",
		"BiII Kay":      "BiII Kay #020000",
		"Вill Кау":      "Вill Кау #020000",
		"Bill\u2060Kay": "Bill\u2060Kay #020000",
		"Bob #010000":   "Bob #010000 #020000",
		" ":             "#020000",
	} {
		if got := (Namer{}).With(friend).Name(Known{lockstep.Key{2}, name}); got != want {
			t.Errorf("%q is shown as %q", name, got)
		}
	}
	twin := Known{lockstep.Key{2}, friend.Name}
	for want, namer := range map[string]Namer{
		"Bill Kay":         Namer{}.With(friend).With(friend),
		"Bill Kay #010000": Namer{}.With(friend, friend, twin),
	} {
		if got := namer.Name(friend); got != want {
			t.Errorf("%q is shown as %q", want, got)
		}
	}
	if got := (Namer{}).Name(friend); got != friend.Label() {
		t.Errorf("the zero value gives %q", got)
	}
}
