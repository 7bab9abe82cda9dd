package msgpack_test

import (
	"os/exec"
	"regexp"
	"testing"
)

func TestNoOtherDialectOrFormatIsLinked(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("runs the go tool")
	}
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	own := regexp.MustCompile(`/vmihailenco|/(tagged|msgpack)\w+$|/rfc3339$`)
	parts := regexp.MustCompile(`(?m)/(dropin|internal/dialect|internal/format)/.*$`).FindAll(out, -1)
	for _, part := range parts {
		if !own.Match(part) {
			t.Errorf("the package depends on %s", part)
		}
	}
	if len(parts) == 0 {
		t.Errorf("found no dialect in %s", out)
	}
}
