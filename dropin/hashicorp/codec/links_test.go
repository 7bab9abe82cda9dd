package codec_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestNeitherEditionImportsTheOther(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("runs the go tool")
	}
	const module = "github.com/godwit-codec/godwit/"
	for name, own := range map[string]string{"codec": "gocodec", "dropin/hashicorp/codec": "gocodec hashicorp"} {
		out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", module+name).Output()
		if err != nil {
			t.Fatal(err)
		}
		var dialects []string
		for path := range strings.FieldsSeq(string(out)) {
			if dialect, ok := strings.CutPrefix(path, module+"internal/dialect/"); ok {
				dialects = append(dialects, dialect)
			}
		}
		if got := strings.Join(dialects, " "); got != own {
			t.Errorf("%s imports the dialects %q, want %q", name, got, own)
		}
	}
}
