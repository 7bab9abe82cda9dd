package builds

import (
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
)

// A sample is a file, with the set that this package gives it.
type sample struct {
	name, text string
	set        Set
}

func randomSample(t *testing.T, r *rand.Rand) sample {
	pick := func(words string) string { list := strings.Split(words, " "); return list[r.IntN(len(list))] }
	term := func() string {
		return pick("  !") + pick("linux android windows unix darwin ios amd64 arm64 a b go1.18")
	}
	s := sample{name: pick("x linux x_y") + pick("   _linux _windows _android") + pick("   _amd64 _arm64") + pick("  _test") + pick(" .pb") + ".go"}
	s.text = []string{
		"", "//go:build " + term(), "// Notice.\n\n//go:build " + term() + pick("&& ||") + term(), "// +build " + term() + pick(", \t") + term(),
	}[r.IntN(4)] + "\n\npackage p\n\n//go:build a\n"
	file, err := parser.ParseFile(token.NewFileSet(), s.name, s.text, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	s.set = OfFile(s.name, file)
	return s
}

// matches asks package build about each build that the samples can tell apart.
func (s sample) matches(t *testing.T) (results []bool) {
	for system := range strings.FieldsSeq("linux android windows darwin ios freebsd plan9") {
		for architecture := range strings.FieldsSeq("amd64 arm64 386") {
			for _, tags := range [][]string{nil, {"a"}, {"b"}, {"a", "b"}} {
				c := build.Context{GOOS: system, GOARCH: architecture, BuildTags: tags, ReleaseTags: build.Default.ReleaseTags}
				c.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(s.text)), nil }
				matched, err := c.MatchFile(".", s.name)
				if err != nil {
					t.Fatal(err)
				}
				results = append(results, matched)
			}
		}
	}
	return results
}

func TestSetsAgreeWithPackageBuild(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		a, b := randomSample(t, r), randomSample(t, r)
		meets, has, inB := false, true, b.matches(t)
		for i, inA := range a.matches(t) {
			meets, has = meets || inA && inB[i], has && (inA || !inB[i])
		}
		if either := a.set.Or(b.set); a.set.Meets(b.set) != meets || a.set.Has(b.set) != has || !either.Has(a.set) || !either.Has(b.set) {
			t.Errorf("%s %q and %s %q: want Meets %v and Has %v, and both in %q", a.name, a.text, b.name, b.text, meets, has, either)
		}
	}
}
