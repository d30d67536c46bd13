package serving_test

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"go.uber.org/goleak"

	"rookery/p2p"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/services"
	"rookery/ui/internal/serving"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func request(t *testing.T, method, address string) (status int, body string) {
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), method, address, nil)
	rig.Check(t, err)
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(r)
	if err != nil {
		return 0, ""
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	rig.Check(t, err)
	return response.StatusCode, string(data)
}

func parse(t *testing.T, address string) *url.URL {
	t.Helper()
	parsed, err := url.Parse(address)
	rig.Check(t, err)
	return parsed
}

func TestOnlyThePageIsServedAndOnlyWithTheCode(t *testing.T) {
	n, err := services.Connect(rig.OpenHome(t, t.TempDir()),
		netconf.Config{Mode: p2p.Manual, Listen: []string{rig.Loopback}, Room: `"><b>${size}`})
	rig.Check(t, err)
	t.Cleanup(n.Close)
	address := rig.Serve(t, n)
	root, code := "http://"+parse(t, address).Host, parse(t, address).Path

	_, index := request(t, "GET", address+"?name=Guest")
	head, program, _ := strings.Cut(index, `data-size="4">`)
	if head != `<body data-room="&#34;&gt;&lt;b&gt;${size}" ` {
		t.Errorf("the page is %s", index)
	}
	if _, got := request(t, "GET", root+program); got != "\x00asm" {
		t.Errorf("the program is %q", got)
	}
	for path, want := range map[string]int{
		strings.ToUpper(code): 200, code + "/": 200,
		"/": 404, "/tunnel": 404, code[:len(code)-1]: 404, "/built/code.gz": 404, code + "/built": 404,
		code + "/identity.json": 404, code + "/../identity.json": 404, code + "/%2e%2e/identity.json": 404,
		code + "/" + filepath.ToSlash(filepath.Join(n.Home.Dir, "identity.json")): 404,
	} {
		if got, _ := request(t, "GET", root+path); got != want {
			t.Errorf("%s gives %d", path, got)
		}
	}
	if got, _ := request(t, "POST", address); got != http.StatusMethodNotAllowed {
		t.Errorf("POST gives %d", got)
	}
}

func TestItIsOffUntilAskedForAndThenKeepsItsAddressUntilTurnedOff(t *testing.T) {
	h := rig.OpenHome(t, t.TempDir())
	launch := func() *services.Online {
		n := rig.Connect(t, h)
		n.Serving.Page = rig.Page()
		n.Serving.Resume()
		return n
	}
	n := launch()
	if status := n.Serving.Status(); status.URL() != "" || status.Problem != nil {
		t.Fatalf("%+v", status)
	}
	rig.Check(t, n.Serving.TurnOn())
	first := n.Serving.Status().URL()
	n.Close()
	if n = launch(); n.Serving.Status().URL() != first {
		t.Errorf("%s has become %+v", first, n.Serving.Status())
	}
	rig.Check(t, n.Serving.TurnOff())
	n.Close()
	n = launch()
	if got, _ := request(t, "GET", first); got != 0 {
		t.Errorf("once it is off, the page gives %d", got)
	}
	rig.Check(t, n.Serving.TurnOn())
	if got, _ := request(t, "GET", first); got != http.StatusNotFound {
		t.Errorf("the old code, at the same port, gives %d", got)
	}
}

func TestAPortThatIsTakenIsLeftOnlyWhenThePlayerAsks(t *testing.T) {
	h := rig.OpenHome(t, t.TempDir())
	n := rig.Connect(t, h)
	at := parse(t, rig.Serve(t, n))
	n.Close()
	squatter, err := net.Listen("tcp4", at.Host)
	rig.Check(t, err)
	defer func() { _ = squatter.Close() }()
	n = rig.Connect(t, h)
	n.Serving.Page = rig.Page()
	rig.WantError(t, n.Serving.Serve(serving.Options{}), "phones cannot join at port "+at.Port())
	rig.Check(t, n.Serving.TurnOn())
	if status := n.Serving.Status(); status.Problem != nil || parse(t, status.URL()).Port() == at.Port() {
		t.Errorf("%+v", status)
	}
}

func TestADamagedFileGivesANewCodeAndNeverAWeakOne(t *testing.T) {
	for _, text := range []string{"", "{", `{"version": 1, "code": ""}`, `{"version": 1, "code": "abc"}`} {
		n := rig.Online(t)
		rig.Check(t, os.WriteFile(filepath.Join(n.Home.Dir, "serving.json"), []byte(text), 0o600))
		if path := parse(t, rig.Serve(t, n)).Path; len(path) != 1+12 {
			t.Errorf("%s gives %s", text, path)
		}
	}
}

func TestABareBuildSaysHowToGetThePage(t *testing.T) {
	n := rig.Online(t)
	n.Serving.Page = fstest.MapFS{}
	if err := n.Serving.TurnOn(); !errors.Is(err, serving.ErrNoPage) || !errors.Is(n.Serving.Status().Problem, err) {
		t.Errorf("%v, and %+v", err, n.Serving.Status())
	}
}

func TestTheLinkToASeatIsStillAnInvite(t *testing.T) {
	n := rig.Online(t)
	invite := n.Node.Invite(p2p.NewToken()).String()
	if got := n.Serving.Status().Link(invite); got != invite {
		t.Errorf("while phones cannot join, it is %s", got)
	}
	address := rig.Serve(t, n)
	link := n.Serving.Status().Link(invite)
	if read, err := p2p.ParseInvite(link); err != nil || read.String() != invite || !strings.HasPrefix(link, address+"#") {
		t.Errorf("%s: %v", link, err)
	}
}
