//go:build go1.27 && goexperiment.jsonv2

package json_test

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func goTool(t *testing.T, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("runs the go tool")
	}
	out, err := exec.CommandContext(t.Context(), "go", args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestTheAPIIsTheStandards(t *testing.T) {
	declarations := regexp.MustCompile(`func .*|(type|var|const) \w+`)
	of := func(path string) []string {
		return slices.Sorted(slices.Values(declarations.FindAllString(goTool(t, "doc", "-short", path), -1)))
	}
	if got, want := of("."), of("encoding/json/v2"); !slices.Equal(got, want) || len(want) < 30 {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestNoOtherStandInIsLinked(t *testing.T) {
	got := regexp.MustCompile(`(?m)/(dropin|dialect)/.*$`).FindAllString(goTool(t, "list", "-deps", "."), -1)
	if want := []string{"/dialect/jsonv2", "/dropin/json/v2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
