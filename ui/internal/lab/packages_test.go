//go:build lab && dist

package lab

import (
	"debug/buildinfo"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"

	"rookery/ui/internal/version"
)

// unpack gives the folder that a package holds.
func unpack(t *testing.T, program, system, arch string) string {
	t.Helper()
	name, dir := strings.Join([]string{program, version.Number, system, arch}, "-"), t.TempDir()
	if path := filepath.Join(checkout, "dist", name); system == "windows" {
		command(t, "unzip", "-q", path+".zip", "-d", dir)
	} else {
		command(t, "tar", "-xzf", path+".tar.gz", "-C", dir)
	}
	return filepath.Join(dir, name)
}

func wantProgram(t *testing.T, path, papers, system, arch string) {
	t.Helper()
	info, err := buildinfo.ReadFile(path)
	check(t, err)
	for _, want := range []string{"GOOS=" + system, "GOARCH=" + arch, "-trimpath=true"} {
		if !strings.Contains(info.String(), want) {
			t.Errorf("%s lacks %s", path, want)
		}
	}
	licences, err := os.ReadFile(filepath.Join(papers, "THIRD-PARTY.txt"))
	check(t, err)
	for _, module := range info.Deps {
		if !strings.Contains(string(licences), module.Path+" "+module.Version+":") {
			t.Errorf("%s comes without the licence of %s", path, module.Path)
		}
	}
}

func TestEveryPackageHasItsProgramItsLicencesAndItsChecksum(t *testing.T) {
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			dir := unpack(t, "rookery-cli", system, arch)
			wantProgram(t, filepath.Join(dir, "rookery-cli"+map[string]string{"windows": ".exe"}[system]), dir, system, arch)
		}
	}
	windows, linux := unpack(t, "rookery", "windows", "amd64"), unpack(t, "rookery", "linux", runtime.GOARCH)
	wantProgram(t, windows+"/rookery.exe", windows, "windows", "amd64")
	wantProgram(t, linux+"/bin/rookery", linux+"/share/doc/rookery", "linux", runtime.GOARCH)
	command(t, "desktop-file-validate", linux+"/share/applications/games.rookery.app.desktop")
	if checked := command(t, "env", "-C", checkout+"/dist", "sha256sum",
		"--check", "SHA256SUMS"); strings.Count(checked, ": OK") != 8 {
		t.Error(checked)
	}
}

func TestTheLinuxPackagesWindowPlaysItsTerminalProgram(t *testing.T) {
	dir := unpack(t, "rookery", "linux", runtime.GOARCH)
	a, b := newLAN(t)
	white := a.start(nil, dir+"/bin/rookery-cli", "host", "standard", "--color", "white")
	black := &seat{screen: b.newScreen(), size: wide, black: true}
	b.start(black.env, "env", "-C", dir, "bin/rookery")
	black.awaitFrame()
	black.click(lobbyTab)
	black.awaitColour("the seek appears", takeSeatButton, buttonColours...)
	black.click(takeSeatButton)
	white.typeLines("f3 g4")
	for moves := range slices.Chunk(strings.Fields("f2f3 e7e5 g2g4 d8h4"), 2) {
		black.awaitBoard()
		black.awaitMove(moves[0])
		black.drag(black.centre(moves[1][:2]), black.centre(moves[1][2:]))
	}
	white.await("Black wins by checkmate")
}

// wantPhoneToJoin opens the page as packages have it, which does not tell what is on it. So a lobby has to.
func wantPhoneToJoin(phone host, url string, lobby *process) {
	b := phone.newBrowser()
	b.do(chromedp.Navigate(url))
	b.awaitNotice("welcome")
	b.do(chromedp.Tap("#name"))
	b.compose("Zoë")
	b.do(chromedp.KeyEvent("\r"))
	lobby.await("Zoë")
	b.picture("package")
}

func TestTheLinuxPackagesWindowServesAPhone(t *testing.T) {
	dir := unpack(t, "rookery", "linux", runtime.GOARCH)
	here, there := newLAN(t)
	desktop := &seat{screen: here.newScreen(), size: wide}
	here.start(desktop.env, "env", "-C", dir, "bin/rookery")
	desktop.awaitFrame()
	desktop.click(lobbyTab)
	desktop.click(phonesButton)
	wantPhoneToJoin(there, here.servedByWindow(), there.cli("lobby"))
}

func TestTheTerminalPackageServesAPhone(t *testing.T) {
	here, there := newLAN(t)
	desktop := here.start(nil, unpack(t, "rookery-cli", "linux", runtime.GOARCH)+"/rookery-cli", "serve", "--json")
	wantPhoneToJoin(there, desktop.field("serving", "url"), desktop)
}

func TestTheWindowsPackageUnderWinePlaysLinuxThroughARestartAndKeepsItsRecord(t *testing.T) {
	dir := unpack(t, "rookery", "windows", "amd64")
	a, b := newLAN(t)
	env := []string{"WINEPREFIX=" + b.user + "/wine", "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=", "ROOKERY_HOME="}
	defer func() { _ = b.start(env, "wineserver", "--kill").cmd.Wait() }()
	wine := func(args ...string) *process {
		return b.start(env, "wine", append([]string{dir + "/rookery-cli.exe"}, args...)...)
	}
	check(t, b.start(env, "wineboot", "--init").cmd.Wait())
	if library := b.user + "/wine/drive_c/windows/system32/bcryptprimitives.dll"; syscall.Access(library, 0) != nil {
		command(t, "x86_64-w64-mingw32-gcc", "-shared", "-o", library, "testdata/bcryptprimitives.c")
	}

	white := a.cli("host", "standard", "--color", "white")
	black := wine("join", white.field("invite", "invite"))
	white.typeLines("f3 g4")
	black.typeLines("e5")
	black.await("g4")
	black.typeLines("quit")
	_ = black.cmd.Wait()
	black = wine("resume")
	black.typeLines("Qh4")
	white.await(`"reason":"checkmate"},"standing":"proved"`)
	check(t, black.cmd.Wait())
	wine("history", "--json").await(`"reason":"checkmate"},"standing":"proved"`)
}
