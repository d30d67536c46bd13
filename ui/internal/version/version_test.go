package version_test

import (
	"bytes"
	"os"
	"testing"

	"rookery/ui/internal/version"
)

func TestTheAppManifestHasThisVersion(t *testing.T) {
	manifest, err := os.ReadFile("../../../FyneApp.toml")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(manifest, []byte(`Version = "`+version.Number+`"`)) {
		t.Errorf("FyneApp.toml does not say %s", version.Number)
	}
}
