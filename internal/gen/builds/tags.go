package builds

import (
	"go/build/constraint"
	"go/version"
	"slices"
	"strings"
)

// oldestGo is the version in Godwit's go.mod.
const oldestGo = "go1.26"

// The values of GOOS and GOARCH that the go command knows in file names, with the reserved ones.
var (
	unixSystems   = strings.Fields("aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris")
	systems       = slices.Concat(unixSystems, strings.Fields("js nacl plan9 wasip1 windows zos"))
	architectures = strings.Fields(`386 amd64 amd64p32 arm arm64 arm64be armbe loong64 mips mips64 mips64le mips64p32
		mips64p32le mipsle ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm`)
)

// parents gives the system whose files another one builds too.
var parents = map[string]string{"android": "linux", "illumos": "solaris", "ios": "darwin"}

// maxChoices is the most tags whose combinations are tried.
const maxChoices = 8

// isSatisfiable reports whether a build satisfies expr, or if there are too many to try.
func isSatisfiable(expr constraint.Expr) bool {
	// Architectures that expr does not name are all alike, and "" stands for them.
	named, choices := []string{""}, []string{}
	expr.Eval(func(tag string) bool { // which visits every tag
		if _, isSettled := settled(tag, "", ""); !isSettled && !slices.Contains(choices, tag) {
			choices = append(choices, tag)
		} else if slices.Contains(architectures, tag) {
			named = append(named, tag)
		}
		return false
	})
	if len(choices) > maxChoices {
		return true
	}
	for _, system := range systems {
		for _, architecture := range named {
			for chosen := range 1 << len(choices) {
				if expr.Eval(func(tag string) bool {
					holds, isSettled := settled(tag, system, architecture)
					return holds || !isSettled && chosen>>slices.Index(choices, tag)&1 != 0
				}) {
					return true
				}
			}
		}
	}
	return false
}

// settled reports whether a tag holds on a platform, unless each build may choose.
func settled(tag, system, architecture string) (holds, isSettled bool) {
	switch {
	case slices.Contains(systems, tag):
		return tag == system || tag == parents[system], true
	case slices.Contains(architectures, tag):
		return tag == architecture, true
	case tag == "unix":
		return slices.Contains(unixSystems, system), true
	case version.IsValid(tag) && version.Compare(tag, oldestGo) <= 0:
		return true, true
	}
	return false, tag == "ignore" // by convention no build has that one
}
