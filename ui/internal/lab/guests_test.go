//go:build lab

package lab

import (
	"encoding/json"
	"fmt"
	"image"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// The tests here run one at a time: a browser that draws in software takes a core or two.

var phonesButton = image.Pt(1000, 37)

// The icons over a board, as a phone has them.
var sheetButton, shareButton = spot{366, 22}, spot{222, 22}

func (h host) serve() (url string, p *process) {
	p = h.cli("serve", "--name", "Hall")
	return p.field("serving", "url"), p
}

// servedByWindow waits until that has been turned on.
func (h host) servedByWindow() string {
	var stored struct {
		Port int
		Code string
	}
	eventually(h, "phones can join", func() bool {
		data, _ := os.ReadFile(filepath.Join(h.home, "serving.json")) // it is not there yet
		return json.Unmarshal(data, &stored) == nil
	})
	return fmt.Sprintf("http://%s:%d/%s", h.lanAddress(), stored.Port, stored.Code)
}

func (b *tab) awaitNotice(id string) {
	b.Helper()
	b.awaitTrue(fmt.Sprintf(`document.getElementById(%q).checkVisibility()`, id))
}

func (b *tab) downloads() (dir string) {
	dir = b.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	check(b, err)
	return dir
}

func (b *tab) awaitDownload(dir, pattern string) (path string) {
	b.Helper()
	eventually(b, "a download of "+pattern, func() bool {
		found, _ := filepath.Glob(filepath.Join(dir, pattern)) // the pattern is sound
		path = strings.Join(found, "")
		return path != ""
	})
	return path
}

func (b *tab) back() { evaluate[bool](b, `history.back(), true`) }

func TestAPhoneScansADesktopsCodeAndPlaysItThroughAReloadALockAndTheDesktopsRestart(t *testing.T) {
	here, there := newLAN(t)
	desktop := &seat{screen: here.newScreen(), size: wide, black: true}
	desktop.window = desktop.launch()
	desktop.awaitFrame()
	desktop.click(lobbyTab)
	desktop.click(phonesButton)
	url := here.servedByWindow()
	desktop.picture("desktop-code")

	b := there.newBrowser()
	b.do(chromedp.Navigate(url))
	b.awaitNotice("welcome")
	b.picture("welcome")
	b.do(chromedp.Tap("#name"))
	b.compose("你好 Zoë 🙂")
	b.do(chromedp.KeyEvent("\r"))
	b.sees("You are 你好 Zoë 🙂.")
	if evaluate[bool](b, `isSecureContext`) {
		t.Fatal("the page counts as secure, which a phone's does not")
	}
	desktop.click(lobbyTab)
	b.press("[Options]")
	b.press("[Rated")
	b.press("[White]")
	b.press("[10+0]")
	b.press("[Find an opponent]")
	b.picture("lobby")
	desktop.awaitColour("the seek appears", takeSeatButton, buttonColours...)
	desktop.click(takeSeatButton)

	exchange := func(white, black string) {
		b.sees("Your move")
		b.dragMove(white, false)
		desktop.awaitBoard()
		desktop.awaitMove(white)
		desktop.drag(desktop.centre(black[:2]), desktop.centre(black[2:]))
		desktop.awaitMove(black)
	}
	exchange("e2e4", "e7e5")
	b.awaitTrue(`document.getElementById("awake").currentTime > 0`)
	b.reload()
	exchange("f1c4", "b8c6")
	b.freeze(8 * time.Second)
	exchange("d1h5", "g8f6")
	b.sees("Black played Nf6.")
	b.picture("match")
	desktop.window.kill()
	b.sees("offline")
	b.picture("cut-off")
	b.tapMove("h5f7", false)
	desktop.window = desktop.launch()
	eventually(t, "the desktop has the mate", func() bool { return here.latest().Outcome.Reason == "checkmate" })
	if got := here.latest(); got.Standing != "proved" || !strings.HasPrefix(got.White, "你好 Zoë 🙂") {
		t.Errorf("%+v", got)
	}

	saved := b.downloads()
	b.sees("[Review]")
	b.tap(sheetButton)
	time.Sleep(time.Second)
	b.tap(shareButton)
	b.press("[Save PGN]")
	if text := command(t, built("rookery-cli"), "pgn",
		b.awaitDownload(saved, "*.pgn")); !strings.Contains(text, "4. Qxf7#") {
		t.Errorf("the PGN is %s", text)
	}
}

func TestAnInvitesCodeOpensItsSeatInEachFamilyOfGames(t *testing.T) {
	hosts := newParty(t, 3)
	url, _ := hosts[0].serve()
	b := hosts[1].newBrowser()
	for _, c := range []struct {
		game, want string
		play       func()
	}{
		{"tavreli", `"action":"c1-d2"`, func() {
			b.tapMove("c1d2", false)
			b.press("[Stack]")
		}},
		{"classic5", `"action":"0e2:0e4"`, func() { b.dragMove("e2e4", false) }},
		{"flick", `"n":5,"side":"white","action":"w10>`, func() {
			b.press("[Done placing]")
			b.sees("pull back")
			time.Sleep(2 * time.Second) // the armies appear
			board := b.sees("*flickboard.Board")
			square := board.Width / 8.3
			pawn := spot{board.centre().x + square/2, board.centre().y + 2.5*square}
			// A second finger calls a shot off. It would be the queen's pawn's, and take the turn.
			other := spot{pawn.x - square, pawn.y}
			b.touch("touchStart", other)
			b.touch("touchMove", spot{other.x, other.y + 50})
			b.touch("touchMove", spot{other.x, other.y + 100})
			b.touch("touchStart", spot{other.x, other.y + 100}, spot{20, 20})
			b.touch("touchEnd")
			time.Sleep(time.Second)
			b.sees("pull back")
			b.drag(pawn, spot{pawn.x, pawn.y + 100})
		}},
	} {
		opponent := hosts[2].cli("host", c.game, "--color", "black", "--player", "bot:1")
		b.open(url + "?name=Thumb#" + opponent.field("invite", "invite"))
		opponent.await(`"opponent":"Thumb"`)
		b.sees("Thumb")
		c.play()
		opponent.await(c.want)
		b.picture(c.game)
		opponent.kill()
	}

	turned := upright
	turned.Width, turned.Height, turned.Landscape = upright.Height, upright.Width, true
	b.do(chromedp.Emulate(turned))
	eventually(t, "the board fits the turned screen", func() bool {
		board := b.sees("*flickboard.Board")
		return board.Y+board.Height <= float64(turned.Height)+1 && board.Height > 300
	})
	b.picture("turned")
}

func TestTwoPhonesPlayInATournamentAndAreWatched(t *testing.T) {
	hosts := newParty(t, 5)
	url, desktop := hosts[0].serve()
	organiser := hosts[1].cli("tourney", "host", "standard", "--rated", "--time", "10+0", "--players", "2", "--rounds", "1")
	phones := []*tab{hosts[2].newBrowser(), hosts[3].newBrowser()}
	for i, b := range phones {
		b.open(fmt.Sprint(url, "?name=Phone", i))
		b.goTo("Tourney")
		b.press("[Join]")
	}
	desktop.await(`"matches":[{`)
	spectator := hosts[4].cli("watch")
	white, black := phones[0], phones[1]
	if strings.HasPrefix(spectator.field("start", "white"), "Phone1") {
		white, black = black, white
	}
	for ply, move := range strings.Fields("f2f3 e7e5 g2g4 d8h4") {
		mover := []*tab{white, black}[ply%2]
		mover.sees("Your move")
		mover.tapMove(move, mover == black)
		spectator.await(move)
	}
	spectator.await(`"winner":"black","reason":"checkmate"`)
	organiser.await(`"points":1`)
	black.picture("tournament")
	wantOneLeaderboard(t, 2, hosts[0], hosts[1])
}

func TestASecondTabTakesOverAndTheFirstSignsNothingEvenIfItHasNotHeard(t *testing.T) {
	hosts := newParty(t, 3)
	url, _ := hosts[0].serve()
	opponent, first := hosts[2].cli("host", "standard", "--color", "black"), hosts[1].newBrowser()
	// A frozen tab is not told of another, and may be pressed before it looks.
	call(first, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		BroadcastChannel = class { postMessage() {} };
		addEventListener("visibilitychange", (event) => event.stopImmediatePropagation(), true);`})
	first.open(url + "?name=Twice#" + opponent.field("invite", "invite"))
	first.sees("Your move")
	from, to := first.square("d2", false), first.square("d4", false)

	second := first.newTab()
	second.open(url)
	call(first, page.BringToFront, cdp.Empty{})
	// Any write tells it, so it may have left before the move.
	first.tapAway(from)
	first.tapAway(to)
	first.awaitNotice("moved")
	first.picture("moved")
	call(second, page.BringToFront, cdp.Empty{})
	second.sees("Your move")
	second.tapMove("e2e4", false)
	opponent.await(`"action":"e2e4"`)

	call(first, page.BringToFront, cdp.Empty{})
	first.do(chromedp.Tap("#moved button"))
	second.awaitNotice("moved")
	opponent.typeLines("e5")
	first.sees("Your move")
	if strings.Contains(opponent.printed(), "d2d4") {
		t.Error("the first tab sent a move")
	}

	// A move that cannot be stored is not sent.
	evaluate[bool](first, `IDBObjectStore.prototype.put = function () { this.transaction.abort() }, true`)
	first.tapMove("g1f3", false)
	first.sees("saved")
	evaluate[bool](first, `setTimeout(() => { throw new WebAssembly.RuntimeError("unreachable") }), true`)
	first.awaitNotice("crashed")
	first.picture("crashed")
	first.do(chromedp.Tap("#crashed button"))
	first.awaitTrue(running)
	first.sees("Your move")
	first.tapMove("b1c3", false)
	opponent.await(`"n":3,"side":"white","action":"b1c3"`)
	if strings.Contains(opponent.printed(), "g1f3") {
		t.Error("a move was sent that was not stored")
	}
}

func TestAPhoneChatsScrollsLearnsPlaysTheComputerAndTakesItsIdentityAlong(t *testing.T) {
	hosts := newParty(t, 3)
	url, desktop := hosts[0].serve()
	b := hosts[1].newBrowser()
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		const start = AudioBufferSourceNode.prototype.start;
		AudioBufferSourceNode.prototype.start = function () { start.call(this); window.heard = this.buffer.duration > 0 };`})
	b.open(url + "?name=Wanderer")
	b.sees("You are Wanderer.")
	b.sees("Hall")
	b.press("[Chat]")
	b.enter("", "こんにちは مرحبا")
	desktop.await(`"text":"こんにちは مرحبا"`)
	b.sees("Wanderer: こんにちは")
	b.awaitTrue(`document.getElementById("field").value === ""`)
	b.picture("chat")
	b.back()
	b.sees("[Find an opponent]")

	b.goTo("Play")
	top := b.sees("[Play now]").Y
	b.swipe(spot{6, 500}, spot{6, 300})
	if moved := top - b.sees("[Play now]").Y; moved < 300 {
		t.Errorf("a swipe of 200 has moved the page by %v, and so it has not glided on", moved)
	}
	b.goTo("Lobby")
	b.goTo("Play")
	b.press("[Chess]")
	b.press("[Learn]")
	b.press("[1. ")
	b.sees("*board.Board")
	b.back()
	b.goTo("Play")
	b.press("[Play now]")
	b.sees("Your move")
	b.tapMove("e2e4", b.sees("Wanderer").Y < 100)
	b.awaitTrue(`window.heard`)
	b.back()

	saved := b.downloads()
	b.goTo("Settings")
	_, rest, _ := strings.Cut(b.sees("tells you apart").Text, "#")
	fingerprint, _, _ := strings.Cut(rest, " ")
	label := "Wanderer #" + fingerprint
	b.press("[Check network]")
	b.sees("Joining from a browser: ok")
	b.goTo("Settings")
	b.press("[Back up]")
	b.press("[Save to a file]")
	backup := b.awaitDownload(saved, "rookery-identity.json")
	if got := command(t, built("rookery-cli"), "identity", "restore",
		backup, "--home", t.TempDir()); !strings.Contains(got, label) {
		t.Errorf("the installed program has %s, and not %s", got, label)
	}
	b.press("[Back up]")
	b.press("[Copy]")

	elsewhere, _ := hosts[2].serve()
	b.open(elsewhere + "?name=Stranger")
	b.goTo("Settings")
	b.press("[Restore]")
	b.press("[Paste]")
	b.awaitNotice("paste")
	b.picture("paste")
	b.do(chromedp.KeyEvent("v", chromedp.KeyModifiers(kb.ModifierCtrl)))
	b.sees("will play as " + label)
	b.press("[Change it]")
	b.sees("Reload this page")
	b.reload()
	b.goTo("Settings")
	b.sees("#" + fingerprint)

	games := filepath.Join(saved, "club.pgn")
	check(t, os.WriteFile(games, []byte("1. f3 e5 2. g4 Qh4# 0-1\n"), 0o600))
	call(b, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	choosers := chromedp.Events(b.ctx, page.FileChooserOpened)
	b.goTo("History")
	b.press("[Import]")
	for chooser, err := range choosers {
		check(t, err)
		call(b, dom.SetFileInputFiles,
			dom.SetFileInputFilesParams{Files: []string{games}, BackendNodeID: chooser.BackendNodeID})
		break
	}
	b.sees("Import: 1 added")
	b.press("[Replay]")
	b.press("[Review]")
	b.press("[Next mistake]")
	b.sees("lunder")
	b.picture("review")
}

func TestThePageIsServedOnlyToLocalNetworks(t *testing.T) {
	w := newWorld(t)
	desktop, neighbour, stranger := w.publicHost(), w.publicHost(), newHost(w).plug(w.backbone, "eth0", publicNet+"130/26")
	for _, h := range []host{desktop, stranger} {
		ip(t, "-n %s route add default dev eth0", h.namespace)
	}
	url, _ := desktop.serve()
	at, path, _ := strings.Cut(strings.TrimPrefix(url, "http://"), "/")
	for h, want := range map[host]string{neighbour: "HTTP/1.0 200 OK", stranger: ""} {
		var conn net.Conn
		h.inside(func() (err error) {
			conn, err = net.DialTimeout("tcp4", at, patience)
			return err
		})
		_, _ = fmt.Fprintf(conn, "GET /%s HTTP/1.0\r\n\r\n", path) // the stranger is hung up on
		answer, _ := io.ReadAll(conn)
		if first, _, _ := strings.Cut(string(answer), "\r"); first != want {
			t.Errorf("%s is told %q", h.namespace, first)
		}
		check(t, conn.Close())
	}
}
