//go:build lab

package lab

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

const builtPage = checkout + "/ui/internal/serving/page/built"

// serveEmpty serves the minimal Fyne program as the desktop serves ours.
func (h host) serveEmpty() (url string) {
	var listener net.Listener
	h.inside(func() (err error) {
		listener, err = net.Listen("tcp4", h.lanAddress()+":0")
		return err
	})
	routes := http.NewServeMux()
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w,
			`<!doctype html><meta name="viewport" content="width=device-width"><body><script src="go.js"></script>
			<script>const go = new Go();
			WebAssembly.instantiateStreaming(fetch("wasm"), go.importObject).then((r) => go.run(r.instance))</script>`)
	})
	routes.HandleFunc("/go.js", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, builtPage+"/wasm_exec.js")
	})
	routes.HandleFunc("/wasm", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/wasm")
		w.Header().Set("Content-Encoding", "gzip")
		w.Header().Set("Cache-Control", "max-age=31536000, immutable")
		http.ServeFile(w, r, built("empty.wasm.gz"))
	})
	go func() { _ = http.Serve(listener, routes) }() // until the listener closes
	h.Cleanup(func() { _ = listener.Close() })
	return "http://" + listener.Addr().String()
}

// notingFrames has each page note when it has finished its first frame, in milliseconds from its navigation.
func (b *tab) notingFrames() *tab {
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		const clear = WebGLRenderingContext.prototype.clear;
		WebGLRenderingContext.prototype.clear = function (mask) {
			WebGLRenderingContext.prototype.clear = clear;
			clear.call(this, mask);
			queueMicrotask(() => { window.firstFrame = performance.now() });
		};`})
	return b
}

func (b *tab) firstFrame(url string) (milliseconds float64) {
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(url))
	b.awaitTrue(`window.firstFrame > 0`)
	return evaluate[float64](b, `window.firstFrame`)
}

// megabytes measures the largest renderer on the host.
func (b *tab) megabytes(size memory) (most float64) {
	for number := range strings.FieldsSeq(command(b, "ip", "netns", "pids", b.namespace)) {
		pid, err := strconv.Atoi(number)
		check(b, err)
		line, _ := os.ReadFile(filepath.Join("/proc", number, "cmdline")) // it may have ended
		if strings.Contains(string(line), "--type=renderer") {
			most = max(most, size.of(pid))
		}
	}
	return most
}

func BenchmarkPageDownload(b *testing.B) {
	var sizes [2][]float64
	for b.Loop() {
		for i, paths := range [][]string{
			{builtPage + "/*.gz", builtPage + "/*.js", builtPage + "/../*.*"},
			{built("empty.wasm.gz"), builtPage + "/*.js"},
		} {
			var total float64
			for _, pattern := range paths {
				files, _ := filepath.Glob(pattern) // the patterns are sound
				for _, file := range files {
					info, err := os.Stat(file)
					check(b, err)
					total += float64(info.Size()) / 1e6
				}
			}
			sizes[i] = append(sizes[i], total)
		}
	}
	report(b, "MB", sizes[0], sizes[1])
}

func BenchmarkPageFirstFrame(b *testing.B) {
	here, there := newLAN(b)
	url, _ := here.serve()
	urls, browser := []string{url + "?name=Guest", here.serveEmpty()}, there.newBrowser().notingFrames()
	var cold [2]float64
	for i, url := range urls {
		cold[i] = browser.firstFrame(url)
	}
	var times [2][]float64
	for b.Loop() {
		for i, url := range urls {
			times[i] = append(times[i], browser.firstFrame(url))
			time.Sleep(2 * time.Second) // the browser goes on compiling
		}
	}
	report(b, "ms", times[0], times[1])
	b.ReportMetric(cold[0], "cold-ms")
	b.ReportMetric(cold[1], "baseline-cold-ms")
}

// BenchmarkPageMemory has a new browser load each page, and reads it half a minute into a match with running clocks.
func BenchmarkPageMemory(b *testing.B) {
	const settle = 30 * time.Second
	var sizes, own [2][]float64
	for b.Loop() {
		hosts := newParty(b, 4)
		url, _ := hosts[0].serve()
		opponent := hosts[1].cli("host", "standard", "--color", "white", "--time", "10+0")
		ours := hosts[2].newBrowser().notingFrames()
		ours.firstFrame(url + "?name=Guest#" + opponent.field("invite", "invite"))
		opponent.typeLines("e4 Nf3 Bc4")
		for _, moves := range [][2]string{{"e2e4", "e7e5"}, {"g1f3", "b8c6"}, {"f1c4", "f8c5"}} {
			opponent.await(moves[0])
			time.Sleep(2 * time.Second)
			ours.drag(blacksSquare(moves[1][:2]), blacksSquare(moves[1][2:]))
			opponent.await(moves[1])
		}
		time.Sleep(settle)
		sizes[0], own[0] = append(sizes[0], ours.megabytes(resident)), append(own[0], ours.megabytes(private))
		ours.do(chromedp.Navigate("about:blank"))
		empty := hosts[3].newBrowser().notingFrames()
		empty.firstFrame(hosts[0].serveEmpty())
		time.Sleep(settle)
		sizes[1], own[1] = append(sizes[1], empty.megabytes(resident)), append(own[1], empty.megabytes(private))
	}
	report(b, "private-MB", own[0], own[1])
	report(b, "MB", sizes[0], sizes[1])
}

// blacksSquare needs no outline, which the page that is measured lacks.
func blacksSquare(name string) spot {
	const top, side = 92, 48.5
	return spot{(float64('h'-name[0]) + 0.5) * side, top + (float64(name[1]-'1')+0.5)*side}
}

// BenchmarkPageComesBack times from the page's running again, or the desktop's, until the opponent has the link.
func BenchmarkPageComesBack(b *testing.B) {
	hosts := newParty(b, 3)
	url, desktop := hosts[0].serve()
	opponent, guest := hosts[1].cli("host", "standard", "--color", "white"), hosts[2].newBrowser().notingFrames()
	guest.firstFrame(url + "?name=Guest#" + opponent.field("invite", "invite"))
	opponent.await(`"event":"start"`)
	outages := map[string]func(){
		"reload": func() { guest.firstFrame(url) },
		"lock":   func() { guest.freeze(40 * time.Second) },
		"restart": func() {
			desktop.kill()
			time.Sleep(20 * time.Second)
			_, desktop = hosts[0].serve()
		},
	}
	times := map[string][]float64{}
	for b.Loop() {
		for name, suffer := range outages {
			time.Sleep(2 * time.Second)
			mark := len(opponent.printed())
			suffer()
			began := time.Now()
			opponent.awaitNext(mark, `"event":"round_trip"`)
			times[name] = append(times[name], time.Since(began).Seconds()*1000)
		}
	}
	b.ReportMetric(0, "ns/op")
	for name, all := range times {
		b.ReportMetric(slices.Max(all), name+"-worst-ms")
	}
}

// BenchmarkPagePause finds the longest that the page goes unanswered while level 8 thinks, and beside that while it opens
// the same board with nothing to think about. A round loads the page six times, and takes over a minute.
func BenchmarkPagePause(b *testing.B) {
	here, there := newLAN(b)
	url, _ := here.serve()
	guest := there.newBrowser().notingFrames()
	guest.firstFrame(url + "?name=Guest")
	longest := func(game, colour string) float64 {
		settings := fmt.Sprintf(
			`{"version": 1, "last": {"game": %q, "opponent": "computer", "level": 8, "colour": %q}}`, game, colour)
		evaluate[bool](guest, fmt.Sprintf(`new Promise((done) => fs.open("/home/settings.json", 513, 0, (_, fd) => {
			const text = new TextEncoder().encode(%q);
			fs.readdir("/home/matches", (_, all) => all.forEach((m) => fs.unlink("/home/matches/" + m, () => {})));
			fs.write(fd, text, 0, text.length, null, () => setTimeout(() => fs.fsync(fd, () => done(true)), 100));
		}))`, settings))
		guest.firstFrame(url)
		time.Sleep(2 * time.Second)
		guest.tap(spot{340, 36})
		pause := evaluate[float64](guest, `new Promise((done) => {
			let last = performance.now(), longest = 0;
			setInterval(() => { longest = Math.max(longest, performance.now() - last); last = performance.now() }, 5);
			setTimeout(() => done(longest), 7000);
		})`)
		// A page that hangs gives no figure, and a tap that misses gives that of an idle page.
		began := evaluate[bool](guest,
			`new Promise((done) => fs.readdir("/home/matches", (_, all) => done(all?.length > 0)))`)
		if pause == 0 || !began {
			b.Fatalf("%s as %s: a pause of %v ms, and a match begun: %t", game, colour, pause, began)
		}
		guest.picture("pause-" + game + "-" + colour)
		return pause
	}
	pauses := map[string][]float64{}
	for b.Loop() {
		for _, game := range []string{"standard", "tavreli", "hunt"} {
			pauses[game] = append(pauses[game], longest(game, "black"))
			pauses["baseline-"+game] = append(pauses["baseline-"+game], longest(game, "white"))
		}
	}
	for name, all := range pauses {
		b.ReportMetric(median(all), name+"-ms")
	}
	b.ReportMetric(0, "ns/op")
}
