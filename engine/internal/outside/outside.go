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

// Lines reads a data file without its blank lines and comments. If the file is absent the test
// is skipped, or fails when CI is set.
func Lines(t *testing.T, name string) (lines []string) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(moduleRoot(t), "..", "shared", "testdata", name))
	switch {
	case os.IsNotExist(err) && os.Getenv("CI") == "":
		t.Skipf("the outside test data is absent: %v", err)
	case err != nil:
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		t.Fatalf("%s is empty", name)
	}
	return lines
}

// JSON reads a data file that has one object on each line.
func JSON[Row any](t *testing.T, name string) []Row {
	t.Helper()
	lines := Lines(t, name)
	rows := make([]Row, len(lines))
	for i, line := range lines {
		if err := json.Unmarshal([]byte(line), &rows[i]); err != nil {
			t.Fatalf("%s:%d: %v", name, i+1, err)
		}
	}
	return rows
}

func moduleRoot(t *testing.T) string {
	t.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, missing := os.Stat(filepath.Join(dir, "go.mod")); missing == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	t.Fatalf("no go.mod above the test's folder (%v)", err)
	return ""
}
