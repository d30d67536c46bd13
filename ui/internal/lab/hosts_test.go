//go:build lab

package lab

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const patience = 40 * time.Second

func TestMain(m *testing.M) {
	if os.Getenv(asAndroidVariable) != "" {
		fmt.Fprintln(os.Stderr, execAsAndroid(os.Args[1:]))
		os.Exit(1)
	}
	if errand := os.Getenv(strangerVariable); errand != "" {
		fmt.Println("the stranger is done:", runStranger(errand, os.Args[1:]))
		return
	}
	// Mode lan must never run on a real network, nor the lab change the machine's own namespaces.
	if interfaces, _ := net.Interfaces(); os.Getenv("ROOKERY_ISOLATED") == "" ||
		slices.ContainsFunc(interfaces, func(i net.Interface) bool { return i.Flags&net.FlagUp != 0 }) {
		fmt.Fprintln(os.Stderr, "these tests run under scripts/isolated: use make test-net")
		os.Exit(1)
	}
	m.Run()
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func command(tb testing.TB, name string, args ...string) string {
	tb.Helper()
	out, err := exec.CommandContext(tb.Context(), name, args...).CombinedOutput()
	if err != nil {
		tb.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func ip(tb testing.TB, format string, args ...any) {
	tb.Helper()
	command(tb, "ip", strings.Fields(fmt.Sprintf(format, args...))...)
}

func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("never: %s", what)
		}
	}
}

func built(name string) string { return filepath.Join(checkout, "bin", name) }

// A host is a network namespace with a home.
type host struct {
	testing.TB
	number    int
	namespace string
	home      string // Rookery's
	user      string // the user's own folder, where Fyne keeps its list of fonts
}

var namespaces atomic.Int32

// newHost has only loopback.
func newHost(tb testing.TB) host {
	tb.Helper()
	number := int(namespaces.Add(1))
	h := host{tb, number, fmt.Sprint("host", number), tb.TempDir(), tb.TempDir()}
	ip(tb, "netns add %s", h.namespace)
	ip(tb, "-n %s link set lo up", h.namespace)
	return h
}

func newSwitch(tb testing.TB) host {
	tb.Helper()
	s := newHost(tb)
	ip(tb, "-n %s link add bridge0 up type bridge mcast_snooping 0", s.namespace)
	return s
}

func (h host) lanAddress() string { return fmt.Sprint("192.168.50.", 1+h.number%250) }

func (h host) plugInto(s host) host { return h.plug(s, "eth0", h.lanAddress()+"/24") }

func (h host) plug(s host, device, address string) host {
	ip(h, "-n %s link add %s up master bridge0 type veth peer name %s netns %s",
		s.namespace, h.namespace, device, h.namespace)
	return h.address(device, address)
}

func (h host) address(device, address string) host {
	ip(h, "-n %s address add %s dev %s", h.namespace, address, device)
	ip(h, "-n %s link set %s up", h.namespace, device)
	return h
}

func newLAN(tb testing.TB) (a, b host) {
	tb.Helper()
	s := newSwitch(tb)
	return newHost(tb).plugInto(s), newHost(tb).plugInto(s)
}

// A process is a program running on a host, with all that it has printed.
type process struct {
	testing.TB
	cmd *exec.Cmd
	in  io.Writer

	mu     sync.Mutex
	output strings.Builder
}

func (h host) start(env []string, program string, args ...string) *process {
	h.Helper()
	p := &process{
		TB: h.TB, cmd: exec.CommandContext(h.Context(), "ip",
			append([]string{"netns", "exec", h.namespace, program}, args...)...),
	}
	p.cmd.Env = append(append(os.Environ(), "ROOKERY_HOME="+h.home, "HOME="+h.user,
		"XDG_CONFIG_HOME="+h.user, "XDG_CACHE_HOME="+h.user, "LC_ALL=en_US.UTF-8"), env...)
	p.cmd.Stdout, p.cmd.Stderr = p, p
	p.in, _ = p.cmd.StdinPipe()
	check(h, p.cmd.Start())
	h.Cleanup(func() {
		p.kill()
		if h.Failed() {
			h.Logf("%s %v printed:\n%s", program, args, p.printed())
		}
	})
	return p
}

func (h host) cli(args ...string) *process {
	return h.start(nil, built("rookery-cli"), append(args, "--json")...)
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(data)
}

func (p *process) printed() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

func (p *process) await(text string) {
	p.Helper()
	eventually(p, "printed "+text, func() bool { return strings.Contains(p.printed(), text) })
}

// awaitNext waits for a text that is printed after a mark, which is a length of what has been printed.
func (p *process) awaitNext(mark int, text string) {
	p.Helper()
	eventually(p, "printed again "+text, func() bool { return strings.Contains(p.printed()[mark:], text) })
}

// field is a text in the first event of a kind.
func (p *process) field(event, name string) string {
	p.Helper()
	p.await(`"event":"` + event + `"`)
	_, rest, _ := strings.Cut(p.printed(), `"event":"`+event+`"`)
	_, rest, _ = strings.Cut(rest, `"`+name+`":`)
	value, _, _ := strings.Cut(strings.TrimLeft(rest, `["`), `"`)
	return value
}

func (p *process) typeLines(lines string) { p.typeText(strings.ReplaceAll(lines, " ", "\n")) }

func (p *process) typeText(text string) {
	_, err := fmt.Fprintln(p.in, text)
	check(p, err)
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}

type summary struct {
	Match, Time, White, Standing string
	Plies                        int
	Outcome                      struct{ Winner, Reason string }
}

// latest reads the home's last match as a user would, beside the program that holds it.
func (h host) latest() (s summary) {
	if line, _, _ := strings.Cut(command(h, built("rookery-cli"), "history", "--json", "--home", h.home), "\n"); line != "" {
		check(h, json.Unmarshal([]byte(line), &s))
	}
	return s
}

func (h host) fingerprint() string { return h.key()[:6] }

func (h host) key() string {
	var identity struct{ Public string }
	data, err := os.ReadFile(filepath.Join(h.home, "identity.json"))
	check(h, errors.Join(err, json.Unmarshal(data, &identity)))
	return identity.Public
}
