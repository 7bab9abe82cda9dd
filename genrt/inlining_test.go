//go:build !godwit.safe

package genrt_test

import (
	"os/exec"
	"regexp"
	"runtime"
	"testing"
)

// Generated code is right whether or not these are inlined, so no other test would notice.
func TestWhatIsCalledForEachFieldIsInlined(t *testing.T) {
	if testing.Short() || runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		t.Skip("it runs the compiler, whose costs depend on the CPU")
	}
	for pkg, names := range map[string][]string{
		".":            {"Const", "One"},
		"./gentagged":  {"Encoder.String", "Encoder.Int", "Encoder.Uint", "Encoder.Room", "Begins", "Take", "AfterElement"},
		"./genjson":    {"Encoder.Quote", "Encoder.Int", "Encoder.Room", "Begin", "Take", "Finish"},
		"./gencompact": {"Encoder.String", "Encoder.Int", "Encoder.Room", "AfterField"},
	} {
		report, err := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-m", pkg).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, report)
		}
		for _, name := range names {
			if !regexp.MustCompile(`(?m)can inline (\(\*\w+\)\.)?` + name + `$`).Match(report) {
				t.Errorf("%s: %s is not inlined", pkg, name)
			}
		}
	}
}
