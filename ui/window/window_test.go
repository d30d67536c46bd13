package window

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"rookery/p2p"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/version"
)

func TestEveryReleasedFlagIsTaken(t *testing.T) {
	var got orders
	_, err := kong.Must(&got).Parse(
		strings.Fields("--home h --network manual --room r --listen l1 --listen l2 --peer p --relay y --bootstrap b"))
	want := orders{
		Home: "h", Config: netconf.Config{
			Mode: p2p.Manual, Room: "r", Listen: []string{"l1", "l2"}, Peers: []string{"p"},
			Relays: []string{"y"}, Bootstrap: []string{"b"},
		},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestThePackagesAgreeWithTheProgramAndAskForWhatItNeeds(t *testing.T) {
	for path, lines := range map[string][]string{
		"FyneApp.toml":                      {`ID = "` + appID + `"`, `Version = "` + version.Number + `"`},
		"cmd/rookery/" + appID + ".desktop": {"Icon=" + appID},
		"cmd/rookery/AndroidManifest.xml": {
			`package="` + appID + `"`, `versionName="` + version.Number + `"`,
			`permission.INTERNET"`, `permission.CHANGE_WIFI_MULTICAST_STATE"`,
		},
	} {
		data, err := os.ReadFile("../../" + path)
		for _, line := range lines {
			if !strings.Contains(string(data), line) {
				t.Errorf("%s lacks %s (%v)", path, line, err)
			}
		}
	}
}
