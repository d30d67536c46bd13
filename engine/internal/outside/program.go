package outside

import (
	"os"
	"os/exec"
	"testing"
)

// Program finds another project's program, which Debian keeps off root's PATH. If it is absent the test
// is skipped, or fails when CI is set.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		path, err = exec.LookPath("/usr/games/" + name)
	}
	switch {
	case err != nil && os.Getenv("CI") == "":
		tb.Skipf("%s is not installed", name)
	case err != nil:
		tb.Fatal(err)
	}
	return path
}
