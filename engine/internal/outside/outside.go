// Package outside gives tests the data that other projects publish. It is not copied into this one,
// because some of it is under the GPL, and is looked for in shared/testdata beside the checkout.
package outside

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Path locates a data file or folder. If it is absent the test is skipped, or fails when CI is set.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(moduleRoot(tb), "..", "shared", "testdata", name)
	switch _, err := os.Stat(path); {
	case os.IsNotExist(err) && os.Getenv("CI") == "":
		tb.Skipf("the outside test data is absent: %v", err)
	case err != nil:
		tb.Fatal(err)
	}
	return path
}

// Lines reads a data file without its blank lines and comments.
func Lines(tb testing.TB, name string) (lines []string) {
	tb.Helper()
	data, err := os.ReadFile(Path(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		tb.Fatalf("%s is empty", name)
	}
	return lines
}

// JSON reads a data file that has one object on each line.
func JSON[Row any](tb testing.TB, name string) []Row {
	tb.Helper()
	lines := Lines(tb, name)
	rows := make([]Row, len(lines))
	for i, line := range lines {
		if err := json.Unmarshal([]byte(line), &rows[i]); err != nil {
			tb.Fatalf("%s:%d: %v", name, i+1, err)
		}
	}
	return rows
}

func moduleRoot(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, missing := os.Stat(filepath.Join(dir, "go.mod")); missing == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	tb.Fatalf("no go.mod above the test's folder (%v)", err)
	return ""
}
