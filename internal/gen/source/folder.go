package source

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"

	"github.com/godwit-codec/godwit/internal/gen/builds"
)

// A Folder says where a package is. File names have no folder.
type Folder struct {
	Dir, Name string
	// Files are those of the build that the generator runs in, and Others those that it leaves out.
	Files, Others []string
	// ImportMap gives the true path of each import that has another.
	ImportMap map[string]string
}

// A file is a parsed file of a package.
type file struct {
	*ast.File
	name   string
	builds builds.Set
}

func parse(dir, name string) (*file, error) {
	tree, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.SkipObjectResolution|parser.ParseComments)
	if tree == nil {
		return nil, err
	}
	return &file{tree, name, builds.OfFile(name, tree)}, err
}

// A declaration gives a meaning to a name at package level.
type declaration struct {
	file     *file
	typeSpec *ast.TypeSpec // nil unless it is of a type
	constant []ast.Expr    // nil unless it is of a constant; what the value follows from
}

// declarations returns what the folder's own files declare, and those of its others that one of the given builds has.
func (f *Folder) declarations(within builds.Set) map[string][]declaration {
	found := map[string][]declaration{}
	for i, name := range slices.Concat(f.Files, f.Others) {
		// Another build may have a newer parser, so what can be read of a file counts.
		parsed, _ := parse(f.Dir, name)
		if parsed != nil && parsed.Name.Name == f.Name && (i < len(f.Files) || parsed.builds.Meets(within)) {
			parsed.declare(func(name string, d declaration) { found[name] = append(found[name], d) })
		}
	}
	return found
}

// Declared returns the names that the package declares in any of the given builds, in no order.
func (f *Folder) Declared(within builds.Set) (names []string) {
	for name := range f.declarations(within) {
		names = append(names, name)
	}
	return names
}

// declare calls add for each name that f declares at package level.
func (f *file) declare(add func(name string, d declaration)) {
	for _, decl := range f.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok && function.Recv == nil {
			add(function.Name.Name, declaration{file: f})
		}
		group, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		var constant []ast.Expr // a constant without a value repeats the last one
		for _, spec := range group.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				add(spec.Name.Name, declaration{file: f, typeSpec: spec})
			case *ast.ValueSpec:
				if group.Tok == token.CONST && spec.Values != nil {
					constant = spec.Values
				}
				for _, name := range spec.Names {
					add(name.Name, declaration{file: f, constant: constant})
				}
			}
		}
	}
}
