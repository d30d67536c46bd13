//go:build lab

package lab

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/device"
)

var pictures = flag.String("pictures", "", "save pictures of the phones' browsers in this folder")

var upright = device.Info{
	UserAgent: "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36",
	Width:     390, Height: 720, Scale: 2, Mobile: true, Touch: true,
}

// A tab is a page in Chromium, as on a phone.
type tab struct {
	host
	ctx     context.Context
	console *process
}

// newBrowser has to be on another host than the desktop: localhost counts as secure, and hides half of the traps.
func (h host) newBrowser() *tab {
	h.Helper()
	program, err := exec.LookPath("chromium")
	check(h, err)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("ip"), chromedp.UserDataDir(h.TempDir()),
		chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("disable-component-update", true),
		// A sandbox cannot be made inside the lab's.
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("no-sandbox", true),
		chromedp.ModifyCmdFunc(func(cmd *exec.Cmd) {
			cmd.Args = slices.Insert(cmd.Args, 1, "netns", "exec", h.namespace, program)
			cmd.Env = append(os.Environ(), "HOME="+h.user, "XDG_CONFIG_HOME="+h.user, "XDG_CACHE_HOME="+h.user)
			cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
		}))
	allocator, end := chromedp.NewExecAllocator(context.Background(), options...)
	h.Cleanup(end)
	return (&tab{host: h, ctx: allocator}).newTab()
}

// newTab opens another in the same browser.
func (b *tab) newTab() *tab {
	b.Helper()
	ctx, _ := chromedp.NewContext(b.ctx) // it ends with the browser
	t := &tab{b.host, ctx, &process{TB: b.TB}}
	t.do(chromedp.Emulate(upright))
	messages := chromedp.Console(ctx)
	go func() {
		for m, err := range messages {
			if err == nil {
				_, _ = fmt.Fprintln(t.console, m.Text)
			}
		}
	}()
	t.Cleanup(func() {
		if t.Failed() {
			t.picture("failed-" + t.namespace)
			t.Logf("the console of %s:\n%s\nIt shows:\n%s", t.namespace, t.console.printed(), t.shown())
		}
		_ = chromedp.Cancel(ctx) // the browser is killed otherwise
	})
	return t
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	check(b, chromedp.Do(b.ctx, steps...))
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) R {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	check(b, err)
	return result
}

// evaluate gives the zero value while the page cannot say, as when it is loading.
func evaluate[T any](b *tab, expression string) T {
	ctx, cancel := context.WithTimeout(b.ctx, patience/4)
	defer cancel()
	value, _ := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	return value
}

func (b *tab) awaitTrue(expression string) {
	b.Helper()
	eventually(b, expression, func() bool {
		time.Sleep(50 * time.Millisecond)
		return evaluate[bool](b, expression)
	})
}

const running = `document.getElementById("cover").hidden`

func (b *tab) open(url string) {
	b.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(url))
	b.awaitTrue(running)
}

func (b *tab) reload() {
	b.Helper()
	b.do(chromedp.Reload())
	b.awaitTrue(running)
}

func (b *tab) picture(name string) {
	if *pictures != "" {
		time.Sleep(time.Second / 2) // for the last slide to end
		if data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot()); err == nil {
			check(b, os.WriteFile(filepath.Join(*pictures, name+".png"), data, 0o600))
		}
	}
}

// A part is a text, a "[button]", an "input:placeholder" or a board's type, and where it is.
type part struct {
	Text   string  `json:"text"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

type spot struct{ x, y float64 }

func (p part) centre() spot { return spot{p.X + p.Width/2, p.Y + p.Height/2} }

func (b *tab) outline() []part {
	return evaluate[[]part](b, `new Promise((r) => rookery.window.outline(r))`)
}

func (b *tab) shown() (all string) {
	for _, p := range b.outline() {
		all += p.Text + "\n"
	}
	return all
}

// sees waits for the first part that has a text, and until that stays where it is.
func (b *tab) sees(text string) (found part) {
	b.Helper()
	eventually(b, "the page shows "+text, func() bool {
		time.Sleep(50 * time.Millisecond)
		parts, before := b.outline(), found
		i := slices.IndexFunc(parts, func(p part) bool { return strings.Contains(p.Text, text) })
		if i >= 0 {
			found = parts[i]
		}
		return i >= 0 && found.centre() == before.centre()
	})
	return found
}

func (b *tab) touch(kind input.DispatchTouchEventType, at ...spot) {
	b.Helper()
	points := []*input.TouchPoint{}
	for _, s := range at {
		points = append(points, &input.TouchPoint{X: s.x, Y: s.y})
	}
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}

// tap trembles, as a finger does.
func (b *tab) tap(at spot) {
	b.Helper()
	b.touch("touchStart", at)
	b.touch("touchMove", spot{at.x + 3, at.y + 3})
	b.touch("touchEnd")
}

// tapAway is for a tap that makes the page leave, after which the browser may never confirm a touch.
func (b *tab) tapAway(at spot) {
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: at.x, Y: at.y}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		ctx, cancel := context.WithTimeout(b.ctx, 3*time.Second)
		_, _ = chromedp.Call(ctx, input.DispatchTouchEvent, touch) // the caller waits for the next page
		cancel()
	}
}

func (b *tab) drag(from, to spot) {
	b.Helper()
	const steps = 4
	b.touch("touchStart", from)
	for i := 1.0; i <= steps; i++ {
		b.touch("touchMove", spot{from.x + (to.x-from.x)*i/steps, from.y + (to.y-from.y)*i/steps})
	}
	time.Sleep(150 * time.Millisecond) // or a page would glide on
	b.touch("touchEnd")
}

// swipe is a drag of a tenth of a second by its events' own times, however slow the machine is.
func (b *tab) swipe(from, to spot) {
	b.Helper()
	began := time.Now()
	for i, kind := range []input.DispatchTouchEventType{"touchStart", "touchMove", "touchMove", "touchEnd"} {
		share := min(1, float64(i)/2)
		points := []*input.TouchPoint{{X: from.x + (to.x-from.x)*share, Y: from.y + (to.y-from.y)*share}}
		call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{
			Type: kind, TouchPoints: points[:min(1, 3-i)],
			Timestamp: input.TimeSinceEpoch(float64(began.UnixMilli())/1000 + share/10),
		})
	}
}

// press scrolls to a part first, if that is out of sight.
func (b *tab) press(text string) {
	b.Helper()
	const sight, step = 630, 500
	at := b.sees(text).centre()
	for ; (at.y < 0 || at.y > sight) && strings.Contains(b.shown(), "Tourney\n"); at = b.sees(text).centre() {
		if at.y < 0 {
			b.drag(spot{6, 50}, spot{6, 50 + step})
		} else {
			b.drag(spot{6, sight - 20}, spot{6, sight - 20 - min(step, at.y-step)})
		}
	}
	// The window takes no press on a button that has only just appeared.
	time.Sleep(400 * time.Millisecond)
	b.tap(at)
}

func (b *tab) goTo(title string) {
	b.Helper()
	titles := []string{"Play", "Lobby", "Invite", "Tourney", "History", "Settings"}
	b.sees("Tourney")
	b.tap(spot{float64(upright.Width) * (float64(slices.Index(titles, title)) + 0.5) / 6, float64(upright.Height) - 30})
}

// compose types as a keyboard for Chinese or Japanese does: some letters first, and then the word in their place.
func (b *tab) compose(word string) {
	b.Helper()
	call(b, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "ni", SelectionStart: 2, SelectionEnd: 2})
	time.Sleep(300 * time.Millisecond)
	call(b, input.InsertText, input.InsertTextParams{Text: word})
}

func (b *tab) enter(placeholder, word string) {
	b.Helper()
	b.press("input:" + placeholder)
	b.awaitTrue(`document.activeElement.id === "field"`)
	b.compose(word)
	b.do(chromedp.KeyEvent("\r"))
}

func (b *tab) square(name string, black bool) spot {
	b.Helper()
	board := b.sees("*board.Board")
	side, x, y := min(board.Width, board.Height)/8, float64(name[0]-'a')-3.5, float64('8'-name[1])-3.5
	if black {
		x, y = -x, -y
	}
	return spot{board.centre().x + x*side, board.centre().y + y*side}
}

func (b *tab) tapMove(move string, black bool) {
	b.Helper()
	from, to := b.square(move[:2], black), b.square(move[2:], black)
	b.tap(from)
	b.tap(to)
}

func (b *tab) dragMove(move string, black bool) {
	b.Helper()
	b.drag(b.square(move[:2], black), b.square(move[2:], black))
}

// freeze is what a phone does to a page when its screen locks.
func (b *tab) freeze(d time.Duration) {
	b.Helper()
	// A page that is held in focus does not freeze.
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: false})
	call(b, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: "frozen"})
	time.Sleep(d)
	call(b, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: "active"})
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
}
