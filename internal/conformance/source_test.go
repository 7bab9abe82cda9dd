package conformance_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// eachSource parses every Go file of the repository.
func eachSource(t *testing.T, visit func(path string, file *ast.File, fset *token.FileSet)) {
	t.Helper()
	if testing.Short() {
		t.Skip("the source is the same in every build")
	}
	const root = "../.."
	count := 0
	must(t, fs.WalkDir(os.DirFS(root), ".", func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && path != "." && d.Name()[0] == '.':
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go"):
			return nil
		}
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, filepath.Join(root, path), nil, parser.ParseComments|parser.SkipObjectResolution)
		if err == nil {
			count++
			visit(path, file, fset)
		}
		return err
	}))
	if count < 100 {
		t.Errorf("found only %d files", count)
	}
}

func TestAnIfOrASwitchOnlyDeclares(t *testing.T) {
	eachSource(t, func(_ string, file *ast.File, fset *token.FileSet) {
		if ast.IsGenerated(file) {
			return
		}
		for node := range ast.Preorder(file) {
			var init ast.Stmt
			switch s := node.(type) {
			case *ast.IfStmt:
				init = s.Init
			case *ast.SwitchStmt:
				init = s.Init
			}
			if a, ok := init.(*ast.AssignStmt); init != nil && (!ok || a.Tok != token.DEFINE) {
				t.Errorf("%v: give this statement a line of its own", fset.Position(init.Pos()))
			}
		}
	})
}

// The frozen files in genrt and the benchmark's do not count.
func TestLittleGeneratedCodeIsCommitted(t *testing.T) {
	lines := 0
	eachSource(t, func(path string, file *ast.File, fset *token.FileSet) {
		if ast.IsGenerated(file) && !regexp.MustCompile(`^(bench|genrt)/|/wide_gen.go$`).MatchString(path) {
			lines += fset.File(file.Pos()).LineCount()
		}
	})
	if lines == 0 || lines > 10_000 {
		t.Errorf("there are %d lines of generated code, want some and at most 10,000", lines)
	}
}

func TestSharedCodeNamesNoOtherLibrary(t *testing.T) {
	shared := regexp.MustCompile(`^internal/(plan|walk|token|core|config|fast|format/\w+/\w+(engine|token))/`)
	library := regexp.MustCompile(`(?i)go-?codec|ugorji|compat\b`)
	eachSource(t, func(path string, file *ast.File, fset *token.FileSet) {
		if !shared.MatchString(path) {
			return
		}
		source, err := os.ReadFile(fset.Position(file.Pos()).Filename)
		must(t, err)
		if name := library.Find(source); name != nil {
			t.Errorf("%s names %q; give plan.Rules a field for the behaviour", path, name)
		}
	})
}

// Package fault words errors with few verbs, and vet takes it for one that has all of fmt's.
func TestErrorsUseOnlyTheVerbsThatFaultHas(t *testing.T) {
	known, formats := regexp.MustCompile(`%[vsdq]|%02x`), 0
	makers := regexp.MustCompile(`^(fault\.(New|Usage|Unsupported)|\w+\.Malformed)$`)
	eachSource(t, func(_ string, file *ast.File, fset *token.FileSet) {
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || !makers.MatchString(types.ExprString(call.Fun)) {
				continue
			}
			for _, arg := range call.Args {
				if format, ok := arg.(*ast.BasicLit); ok && format.Kind == token.STRING {
					formats++
					if strings.Contains(known.ReplaceAllString(format.Value, ""), "%") {
						t.Errorf("%v: %s has a verb that package fault lacks", fset.Position(format.Pos()), format.Value)
					}
					break
				}
			}
		}
	})
	if formats < 50 {
		t.Errorf("found only %d formats", formats)
	}
}
