//go:build lab

package lab

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rookery/ui/internal/version"
)

const checkout = "../../.."

func TestInstallPutsWorkingProgramsUnderAnyPrefixAndUninstallTakesAllAway(t *testing.T) {
	prefix := filepath.Join(t.TempDir(), "my games")
	// The lab has no network to build with, and make test-net has just built.
	command(t, "make", "-C", checkout, "--assume-old=build", "install", "PREFIX="+prefix)
	for _, program := range []string{"rookery", "rookery-cli"} {
		if got := command(t, "env", "-i", "LANG=C.UTF-8", filepath.Join(prefix, "bin", program),
			"--version"); got != program+" "+version.Number {
			t.Errorf("%s --version says %q", program, got)
		}
	}
	entry, err := os.ReadFile(prefix + "/share/applications/games.rookery.app.desktop")
	check(t, err)
	_, err = os.Stat(prefix + "/share/icons/hicolor/scalable/apps/games.rookery.app.svg")
	check(t, err)
	if !strings.Contains(string(entry), "\nExec=\""+prefix+"/bin/rookery\"\n") ||
		!strings.Contains(string(entry), "\nIcon=games.rookery.app\n") {
		t.Errorf("the desktop entry is:\n%s", entry)
	}
	command(t, "make", "-C", checkout, "uninstall", "PREFIX="+prefix)
	check(t, filepath.WalkDir(prefix, func(path string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() {
			t.Errorf("%s is left", path)
		}
		return err
	}))
}
