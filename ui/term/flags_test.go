package term

import (
	"io"
	"reflect"
	"strings"
	"testing"
)

func parsed(t *testing.T, args string) (line commandLine) {
	t.Helper()
	if _, err := newParser(&line, io.Discard, io.Discard, func() {}).Parse(strings.Fields(args)); err != nil {
		t.Fatalf("%s: %v", args, err)
	}
	return line
}

func TestValuesIgnoreCaseButNamesAndPathsKeepIt(t *testing.T) {
	for _, args := range []string{
		"host standard --color White --network=LAN --player Bot:2",
		"tourney host standard --format RoundRobin --wait 2M --network Manual",
		"lobby --for 5S",
		"watch 3FA9C1",
		"completion ZSH",
	} {
		if !reflect.DeepEqual(parsed(t, args), parsed(t, strings.ToLower(args))) {
			t.Errorf("%s is read otherwise in small letters", args)
		}
	}
	if line := parsed(t, "lobby --name Ann --home Dir"); line.Lobby.Name != "Ann" || line.Home != "Dir" {
		t.Errorf("%q in %q", line.Lobby.Name, line.Home)
	}
}
