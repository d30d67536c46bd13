//go:build lab

package window

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

var (
	pictures     = flag.String("tour.pictures", "", "save a picture of each screen in this folder, with ImageMagick")
	systemLocale = flag.String("tour.locale", "en_US", "the system's locale; only TestTour and TestTourOfAnalysis take any")
)

// onScreen is the real program, on a display of its own.
var onScreen *shell

// The driver needs the main goroutine, so the tests get another.
func TestMain(m *testing.M) {
	if os.Getenv("ROOKERY_ISOLATED") == "" {
		fmt.Fprintln(os.Stderr, "these tests run under scripts/isolated: use make test-net")
		os.Exit(1)
	}
	flag.Parse()
	ctx, stop := context.WithCancel(context.Background())
	user, err := os.MkdirTemp("", "tour")
	display := exec.CommandContext(ctx, "Xvfb", ":90", "-displayfd", "1",
		"-nolisten", "tcp", "-nocursor", "-screen", "0", "1920x1280x24")
	display.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	ready, _ := display.StdoutPipe()
	err = errors.Join(err, display.Start(), exec.CommandContext(ctx, "ip", "link", "set", "lo", "up").Run())
	for name, value := range map[string]string{
		"DISPLAY": ":90", "HOME": user, "TMPDIR": user, "XDG_CONFIG_HOME": user,
		"XDG_CACHE_HOME": user, "LC_ALL": *systemLocale + ".UTF-8", "LANGUAGE": "", "ROOKERY_HOME": "",
		"DBUS_SESSION_BUS_ADDRESS": "",
	} {
		err = errors.Join(err, os.Setenv(name, value))
	}
	if _, silent := bufio.NewReader(ready).ReadString('\n'); err != nil || silent != nil {
		fmt.Fprintln(os.Stderr, "no display:", err, silent)
		os.Exit(1)
	}
	// The driver for phones does not start until its window has been placed, which is a window manager's job.
	go func() {
		const nudge = "search --sync --onlyvisible --name ^(App|Rookery)$ windowmove 1 1 windowmove 0 0"
		_ = exec.CommandContext(ctx, "xdotool", strings.Fields(nudge)...).Run() // a hand reports a missing window
	}()
	run(strings.Fields("--network manual --listen /ip4/127.0.0.1/tcp/0 --listen /ip4/127.0.0.1/udp/0/quic-v1"), func(s *shell) {
		onScreen = s
		go func() {
			status := m.Run()
			_ = os.RemoveAll(user)
			stop()
			os.Exit(status)
		}()
	})
	os.Exit(1)
}

// A hand works the real window through X, so that its presses pass through the driver. It looks at the widgets only to aim.
type hand struct {
	testing.TB
	eyes    *user
	size    fyne.Size
	finger  bool
	pressed time.Time // when it last pressed a button
}

func newHand(tb testing.TB, size fyne.Size) *hand {
	tb.Helper()
	h := &hand{tb, &user{shell: onScreen}, size, fyne.CurrentDevice().IsMobile(), time.Time{}}
	width, height := h.pixels(fyne.NewPos(size.Width, size.Height))
	h.xdotool("search --sync --onlyvisible --name ^(App|Rookery)$ windowmove 0 0 windowsize --sync %d %d", width, height)
	h.until("had its size", func() bool { return onScreen.window.Content().Size() == size })
	return h
}

func (h *hand) pixels(at fyne.Position) (x, y int) {
	if h.finger {
		return int(2 * at.X), int(2 * at.Y)
	}
	return int(at.X), int(at.Y)
}

func (h *hand) run(program string, args ...string) {
	h.Helper()
	if out, err := exec.CommandContext(h.Context(), program, args...).CombinedOutput(); err != nil {
		h.Fatalf("%s %v: %v\n%s", program, args, err, out)
	}
}

func (h *hand) xdotool(format string, args ...any) {
	h.Helper()
	h.run("xdotool", strings.Fields(fmt.Sprintf(format, args...))...)
}

func (h *hand) until(what string, holds func() bool) {
	h.Helper()
	var held bool
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		fyne.DoAndWait(func() { held = holds() })
		if held {
			return
		}
		if time.Now().After(deadline) {
			fyne.DoAndWait(func() { what += "; the window says:\n" + h.eyes.words() })
			h.picture("failure")
			h.Fatal("never " + what)
		}
	}
}

func (h *hand) sees(text string) {
	h.Helper()
	h.until("saw "+text, func() bool { return strings.Contains(h.eyes.words(), text) })
}

// reads is sees for a whole message, in the window's language.
func (h *hand) reads(message string, args ...any) {
	h.Helper()
	h.sees(words.Say(message, args...))
}

// readsAny is the same, whatever fills the message.
func (h *hand) readsAny(message string) {
	h.Helper()
	parts := verb.Split(words.Lookup(message), -1)
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	pattern := regexp.MustCompile(strings.Join(parts, ".+"))
	h.until("saw "+pattern.String(), func() bool { return pattern.MatchString(h.eyes.words()) })
}

var verb = regexp.MustCompile(`%(\[\d\])?[a-z]`)

// offers waits for a button.
func (h *hand) offers(label string) {
	h.Helper()
	h.sees("[" + words.Lookup(label) + "]")
}

func (h *hand) moveTo(at fyne.Position) string {
	if h.finger {
		at.Y += 8 // the driver takes it off again
	}
	x, y := h.pixels(at)
	return fmt.Sprintf("mousemove %d %d sleep 0.03", x, y)
}

func (h *hand) tap(at fyne.Position) { h.xdotool("%s mousedown 1 sleep 0.02 mouseup 1", h.moveTo(at)) }

// drag ends slowly, as a quick finger would send a page flying.
func (h *hand) drag(from, to fyne.Position) {
	half := fyne.NewPos((from.X+to.X)/2, (from.Y+to.Y)/2)
	h.xdotool("%s mousedown 1 sleep 0.03 %s %s %s mouseup 1", h.moveTo(from),
		h.moveTo(half), h.moveTo(to.AddXY(0, 1)), h.moveTo(to))
}

// find waits for an object to come to rest. It gives its middle, and the part of the window in which it can be seen.
func (h *hand) find(what string, object func() fyne.CanvasObject) (middle fyne.Position, sight look.Region) {
	h.Helper()
	const calm = 4
	rests, driver := 0, fyne.CurrentApp().Driver()
	h.until("found "+what, func() bool {
		o := object()
		if o == nil {
			return false
		}
		at := driver.AbsolutePositionForObject(o).AddXY(o.Size().Width/2, o.Size().Height/2)
		rests++
		if at != middle {
			rests, middle = 0, at
		}
		sight = look.Rect(0, 0, h.size.Width, h.size.Height)
		for _, page := range all[*container.Scroll](h.eyes) {
			walk(page, fyne.Position{}, func(inside fyne.CanvasObject, _ fyne.Position) {
				if inside == o {
					corner := driver.AbsolutePositionForObject(page)
					sight = look.Rect(corner.X, corner.Y, page.Size().Width, page.Size().Height)
				}
			})
		}
		return rests >= calm
	})
	return middle, sight
}

// touch scrolls to an object and presses it.
func (h *hand) touch(what string, object func() fyne.CanvasObject) {
	h.Helper()
	const edge, mostScrolls = 12, 40
	for range mostScrolls {
		at, sight := h.find(what, object)
		if at.Y >= sight.Y+edge && at.Y <= sight.Y+sight.Height-edge {
			h.tap(at)
			return
		}
		middle, reach := fyne.NewPos(sight.X+5, sight.Y+sight.Height/2), sight.Height/2-2*edge
		way := min(max((at.Y-middle.Y)/2, -reach), reach)
		if h.finger {
			h.drag(middle.AddXY(0, way), middle.AddXY(0, -way))
		} else {
			h.xdotool("%s click --repeat 8 --delay 10 %d", h.moveTo(middle), map[bool]int{false: 4, true: 5}[way > 0])
		}
	}
	h.Fatalf("%s cannot be scrolled to", what)
}

// press is told the labels in English.
func (h *hand) press(labels ...string) {
	h.Helper()
	for _, label := range labels {
		h.touch(label, func() fyne.CanvasObject {
			// A panel that has just changed takes a press for the second half of a double click.
			deaf := onScreen.match() != nil && time.Since(h.pressed) < 2*onScreen.platform.doubleClick
			if found := h.eyes.labelled(words.Lookup(label)); len(found) > 0 && !deaf {
				return found[0]
			}
			return nil
		})
		h.pressed = time.Now()
	}
}

func (h *hand) starts(opponent string) {
	h.Helper()
	h.press("Chess", opponent, "Start")
}

func (h *hand) goTo(t nav.Tab) {
	h.Helper()
	h.until("left the match", func() bool { return onScreen.match() == nil && onScreen.stage.projector == nil })
	h.touch(tabTitles[t], func() fyne.CanvasObject { return onScreen.pages.tabs.items[t].button })
	h.until("was at "+tabTitles[t], func() bool { return onScreen.pages.tabs.current == t && onScreen.pages.isTab })
}

// inspects wants every text on the screen whole and translated, and pictures it.
func (h *hand) inspects(screen string) {
	h.Helper()
	h.picture(screen)
	var flaws []flaw
	fyne.DoAndWait(func() { flaws = h.eyes.flaws() })
	for _, f := range flaws {
		h.Errorf("%s: %q %s", screen, f.text, f.fault)
	}
}

func (h *hand) picture(name string) {
	if *pictures != "" {
		time.Sleep(500 * time.Millisecond) // for slides and ripples to end
		width, height := h.pixels(fyne.NewPos(h.size.Width, h.size.Height))
		h.run("import", "-window", "root", "-crop", fmt.Sprintf("%dx%d+0+0", width, height), "+repage",
			filepath.Join(*pictures, fmt.Sprintf("%s-%s.png", filepath.Base(h.Name()), name)))
	}
}
