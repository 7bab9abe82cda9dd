// Package builds reasons about build constraints. A build is a platform with a
// choice of tags, on any version of Go that Godwit supports.
package builds

import (
	"go/ast"
	"go/build/constraint"
	"go/version"
	"slices"
	"strings"
)

// A Set is the builds that satisfy a constraint. The zero Set is every build.
type Set struct{ expr constraint.Expr }

// Where returns the builds that satisfy expr.
func Where(expr constraint.Expr) Set { return Set{expr} }

// Tagged returns the builds that have a tag.
func Tagged(tag string) Set { return Set{&constraint.TagExpr{Tag: tag}} }

// OfName returns the builds that a file's name allows, as in poll_linux_arm64_test.go.
func OfName(name string) (s Set) {
	stem, _, _ := strings.Cut(name, ".")
	words := strings.Split(strings.TrimSuffix(stem, "_test"), "_")[1:]
	for _, known := range [][]string{architectures, systems} {
		if last := len(words) - 1; last >= 0 && slices.Contains(known, words[last]) {
			s, words = Tagged(words[last]).And(s), words[:last]
		}
	}
	return s
}

// OfFile returns the builds that compile a file, which was parsed with its comments.
func OfFile(name string, file *ast.File) Set {
	s := OfName(name).And(stated(file))
	if slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` }) {
		s = s.And(Tagged("cgo"))
	}
	return s
}

// stated returns what a file's "//go:build" line says, or else its "+build" lines.
func stated(file *ast.File) (s Set) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if comment.Pos() > file.Package {
				return s
			}
			switch expr, err := constraint.Parse(comment.Text); {
			case err != nil:
			case constraint.IsGoBuild(comment.Text):
				return Set{expr}
			default:
				s = s.And(Set{expr})
			}
		}
	}
	return s
}

// And returns the builds that are in both sets.
func (s Set) And(other Set) Set {
	if s.expr == nil {
		return other
	} else if other.expr == nil {
		return s
	}
	return Set{&constraint.AndExpr{X: s.expr, Y: other.expr}}
}

// Or returns the builds that are in either set.
func (s Set) Or(other Set) Set {
	if s.Has(other) {
		return s
	} else if other.Has(s) {
		return other
	}
	return Set{&constraint.OrExpr{X: s.expr, Y: other.expr}}
}

// Meets reports whether a build may be in both sets. In doubt it reports true.
func (s Set) Meets(other Set) bool {
	both := s.And(other)
	return both.expr == nil || isSatisfiable(both.expr)
}

// Has reports whether every build of other is in s. In doubt it reports false.
func (s Set) Has(other Set) bool {
	return s.expr == nil || s.String() == other.String() || !other.Meets(Set{&constraint.NotExpr{X: s.expr}})
}

// ForGeneratedCode returns s in a form that keeps today's language. A
// constraint that needs an older version of Go also selects that one's language.
func (s Set) ForGeneratedCode() Set {
	if needed := constraint.GoVersion(s.expr); needed != "" && version.Compare(needed, oldestGo) < 0 {
		return s.And(Tagged(oldestGo))
	}
	return s
}

// String returns the constraint, or "" for every build.
func (s Set) String() string {
	if s.expr == nil {
		return ""
	}
	return s.expr.String()
}
