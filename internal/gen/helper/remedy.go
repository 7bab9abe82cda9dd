package helper

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ModulePath is the path of Godwit's module.
const ModulePath = "github.com/godwit-codec/godwit"

// explainFailure returns the error for a helper that does not build. If the
// module lacks packages of Godwit, it gives the commands that add them.
func (p *Package) explainFailure(ctx context.Context, h Helper, complaints error) error {
	needed := slices.DeleteFunc(slices.Sorted(maps.Values(h.Imports)), func(path string) bool {
		return !strings.HasPrefix(path, ModulePath+"/")
	})
	out, _ := goTool(ctx, p.Dir, append([]string{"list", "-e", "-find", "-f", "{{if not .GoFiles}}{{.ImportPath}}{{end}}"}, needed...)...)
	missing := strings.Fields(string(out))
	if len(missing) == 0 {
		return fmt.Errorf("package %s does not build with the helper:\n%w", p.ImportPath, complaints)
	}
	const command = ModulePath + "/cmd/godwit"
	if vendor := vendorCommand(ctx, p.Dir); vendor != "" {
		return fmt.Errorf("the vendor folder lacks %s, since it holds only what is imported; run these, and then this command again:\n"+
			"\tgo mod edit -tool %s\n\tgo mod tidy\n\t%s", missing[0], command, vendor)
	}
	return fmt.Errorf("%w\nthe module lacks %s; run this, and then this command again:\n\tgo get -tool %s", complaints, missing[0], command)
}

// vendorCommand returns the command that fills the vendor folder of the
// workspace or the module around dir, or "" if that has none.
func vendorCommand(ctx context.Context, dir string) string {
	out, _ := goTool(ctx, dir, "env", "GOWORK", "GOMOD")
	work, module, _ := strings.Cut(string(out), "\n")
	root, command := strings.TrimSpace(module), "go mod vendor"
	if filepath.IsAbs(work) {
		root, command = work, "go work vendor"
	}
	if _, err := os.Stat(filepath.Join(filepath.Dir(root), "vendor", "modules.txt")); err != nil {
		return ""
	}
	return command
}
