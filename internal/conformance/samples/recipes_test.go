package samples

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"
)

func TestTheRecipesAreTheCodeThatIsTested(t *testing.T) {
	read := func(name string) string {
		text, err := fs.ReadFile(tree, name)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(text), "\r", "")
	}
	const recipes = "internal/conformance/samples/recipes/"
	source := read(recipes+"http.go") + read(recipes+"cose.go") + read(recipes+"fluentd.go") + read("bench/frameworks/frameworks.go")
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read("docs/recipes.md"), -1)
	if len(blocks) == 0 {
		t.Error("no recipe was found")
	}
	for _, block := range blocks {
		if !strings.Contains(source, "\n\n"+block[1]) {
			t.Errorf("no test runs this recipe:\n%s", block[1])
		}
	}
}
