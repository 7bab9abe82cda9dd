package main

import (
	"go/build/constraint"
	"path/filepath"
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/internal/gen/builds"
	"github.com/godwit-codec/godwit/internal/gen/helper"
	"github.com/godwit-codec/godwit/internal/gen/source"
)

// parseConstraint takes a build constraint in today's form, or in that of "+build".
func parseConstraint(text string) (builds.Set, error) {
	if text == "" {
		return builds.Set{}, nil
	}
	prefix := "// +build "
	if strings.ContainsAny(text, "&|(") {
		prefix = "//go:build "
	}
	expr, err := constraint.Parse(prefix + text)
	if err != nil {
		return builds.Set{}, usagef("-t: %v", err)
	}
	return builds.Where(expr), nil
}

// chooseBuilds settles which builds compile the output: those that its name and
// -t allow, and that have at least one of its types.
func (g *generation) chooseBuilds() error {
	stated, err := parseConstraint(g.buildTags)
	if err != nil {
		return err
	}
	unsafeBuilds := builds.Where(&constraint.NotExpr{X: &constraint.TagExpr{Tag: "godwit.safe"}})
	implied := builds.OfName(filepath.Base(g.output)).And(unsafeBuilds)
	served := g.chosen[0].Builds
	for _, t := range g.chosen[1:] {
		served = served.Or(t.Builds)
	}
	if !served.Has(implied.And(stated)) {
		stated = stated.And(served)
	}
	g.builds, g.request.BuildTags = implied.And(stated), stated.ForGeneratedCode().String()
	return nil
}

// surveyBuilds tells the helper what it cannot see in its own build: the names
// that the others declare, and the types and fields that they lack or define otherwise.
func (g *generation) surveyBuilds() error {
	own := g.folder()
	everyFile := *own
	everyFile.Others = g.sourcesAmong(g.pkg.IgnoredGoFiles, g.pkg.TestGoFiles)
	g.request.Declared = everyFile.Declared(g.builds)
	slices.Sort(g.request.Declared) // so that the helper's build is cached

	dependencies, err := g.pkg.Dependencies(g.source.Imported)
	if err != nil {
		return err
	}
	imported := map[string]*source.Folder{}
	for _, p := range dependencies {
		imported[p.ImportPath] = &source.Folder{
			Dir: p.Dir, Name: p.Name, ImportMap: p.ImportMap,
			Files: slices.Concat(p.GoFiles, p.CgoFiles), Others: slices.DeleteFunc(p.IgnoredGoFiles, isTest),
		}
	}
	survey := source.NewSurvey(own, imported, g.builds)
	for i, t := range g.chosen {
		switch {
		case !t.Builds.Has(g.builds):
			g.request.Types[i].Unportable = "only builds with " + t.Builds.String() + " have it, so it needs an output of its own"
		case survey.Differs(t):
			g.request.Types[i].Unportable = "it differs between builds, so it needs an output for each"
		}
	}
	g.request.UnportableFields = survey.Fields
	return nil
}

// folder returns the files that the output is compiled with.
func (g *generation) folder() *source.Folder {
	f := &source.Folder{Dir: g.pkg.Dir, Name: g.request.Package, Others: g.sourcesAmong(g.pkg.IgnoredGoFiles)}
	switch g.helper.Scope {
	case helper.Plain:
		f.Files, f.Others = g.sourcesAmong(g.pkg.GoFiles, g.pkg.CgoFiles), slices.DeleteFunc(f.Others, isTest)
	case helper.Tests:
		f.Files = g.sourcesAmong(g.pkg.GoFiles, g.pkg.CgoFiles, g.pkg.TestGoFiles)
	case helper.External:
		f.Files = g.sourcesAmong(g.pkg.XTestGoFiles)
	}
	return f
}

// sourcesAmong returns the package's files in the lists, without the outputs of this command.
func (g *generation) sourcesAmong(lists ...[]string) []string {
	return slices.DeleteFunc(slices.Concat(lists...), func(name string) bool {
		return name == filepath.Base(g.output) || g.pkg.IsGenerated(name)
	})
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }
