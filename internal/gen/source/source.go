// Package source finds the types and the other names that Go files declare, and
// which of them differ between builds. It needs no type checker, since
// reflection in the helper does the rest.
package source

import (
	"go/ast"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strconv"

	"github.com/godwit-codec/godwit/internal/gen/builds"
)

// A Package is what some files of one package declare.
type Package struct {
	Types []Type
	// Imports maps the names in the types' expressions to import paths.
	Imports map[string]string
	// Imported lists the paths that the files import.
	Imported []string

	specs map[string]*ast.TypeSpec
}

// A Type is a declared type, or an instance of a generic one that the source mentions.
type Type struct {
	Name string // as the source spells it
	Base string // the declared type's name
	File string // that declares it
	Expr string // for the helper
	// Builds are those that have it.
	Builds builds.Set

	mention *file // in which Name has its meaning
}

// Read parses the named files in dir.
func Read(dir string, names []string) (*Package, error) {
	p := &Package{Imports: map[string]string{}, specs: map[string]*ast.TypeSpec{}}
	files, declaredIn := make([]*file, len(names)), map[string]*file{}
	for i, name := range names {
		f, err := parse(dir, name)
		if err != nil {
			return nil, err
		}
		files[i] = f
		for _, spec := range f.Imports {
			p.Imported = append(p.Imported, importPath(spec))
		}
		f.declare(func(base string, d declaration) {
			if d.typeSpec == nil {
				return
			}
			p.specs[base] = d.typeSpec
			// An interface has no code of its own, and may be a constraint, which is no type.
			if _, isInterface := d.typeSpec.Type.(*ast.InterfaceType); isInterface || base == "_" {
				return
			}
			declaredIn[base] = f
			if d.typeSpec.TypeParams == nil {
				p.Types = append(p.Types, Type{base, base, name, base, f.builds, f})
			}
		})
	}
	for _, f := range files {
		for _, decl := range f.Decls {
			p.findInstances(f, decl, declaredIn)
		}
	}
	return p, nil
}

func importPath(spec *ast.ImportSpec) string {
	text, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return text
}

// findInstances adds the instances of the package's generic types in decl whose
// arguments mean the same at package level.
func (p *Package) findInstances(f *file, decl ast.Decl, declaredIn map[string]*file) {
	local := localNames(decl)
	ast.Inspect(decl, func(n ast.Node) bool {
		generic, arguments := instance(n)
		if generic == nil || declaredIn[generic.Name] == nil || local[generic.Name] {
			return true
		}
		if params := p.specs[generic.Name].TypeParams; params == nil || params.NumFields() != len(arguments) {
			return true
		}
		s := speller{Package: p, file: f.File, local: local, ok: true}
		t := Type{types.ExprString(n.(ast.Expr)), generic.Name, declaredIn[generic.Name].name, s.spell(n.(ast.Expr)), f.builds, f}
		if !declaredIn[generic.Name].builds.Has(t.Builds) {
			t.Builds = t.Builds.And(declaredIn[generic.Name].builds)
		}
		switch i := slices.IndexFunc(p.Types, func(known Type) bool { return known.Expr == t.Expr }); {
		case !s.ok:
		case i < 0:
			p.Types = append(p.Types, t)
		default:
			p.Types[i].Builds = p.Types[i].Builds.Or(t.Builds)
		}
		return true
	})
}

// instance returns the parts of an expression such as Pair[K, V], or nil.
func instance(n ast.Node) (generic *ast.Ident, arguments []ast.Expr) {
	switch n := n.(type) {
	case *ast.IndexExpr:
		generic, _ = n.X.(*ast.Ident)
		return generic, []ast.Expr{n.Index}
	case *ast.IndexListExpr:
		generic, _ = n.X.(*ast.Ident)
		return generic, n.Indices
	}
	return nil, nil
}

// localNames returns the names that may mean something else inside decl than at package level.
func localNames(decl ast.Decl) map[string]bool {
	local := map[string]bool{}
	declare := func(n ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok {
			local[name.Name] = true
		}
		return true
	}
	declareFields := func(list *ast.FieldList) {
		for i := 0; list != nil && i < len(list.List); i++ {
			for _, name := range list.List[i].Names {
				declare(name)
			}
		}
	}
	_, inFunction := decl.(*ast.FuncDecl)
	ast.Inspect(decl, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv != nil {
				ast.Inspect(n.Recv, declare) // with its type parameters
			}
		case *ast.FuncType:
			inFunction = true
			declareFields(n.TypeParams)
			declareFields(n.Params)
			declareFields(n.Results)
		case *ast.TypeSpec:
			declareFields(n.TypeParams)
			if inFunction {
				declare(n.Name)
			}
		case *ast.ValueSpec:
			for _, name := range n.Names {
				declare(name)
			}
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				if name, ok := target.(*ast.Ident); ok {
					declare(name)
				}
			}
		}
		return true
	})
	return local
}

// A speller writes a type's expression for the helper, which has imports of its own.
type speller struct {
	*Package
	file  *ast.File
	local map[string]bool
	ok    bool
}

var majorVersion = regexp.MustCompile(`[/.]v\d+$`)

func (s *speller) spell(x ast.Expr) string {
	switch x := x.(type) {
	case *ast.Ident:
		_, isPredeclared := types.Universe.Lookup(x.Name).(*types.TypeName)
		s.ok = s.ok && !s.local[x.Name] && (isPredeclared || s.specs[x.Name] != nil)
		return x.Name
	case *ast.SelectorExpr:
		return s.imported(types.ExprString(x.X)) + "." + x.Sel.Name
	case *ast.StarExpr:
		return "*" + s.spell(x.X)
	case *ast.MapType:
		return "map[" + s.spell(x.Key) + "]" + s.spell(x.Value)
	case *ast.ArrayType:
		if x.Len == nil {
			return "[]" + s.spell(x.Elt)
		} else if length, ok := x.Len.(*ast.BasicLit); ok {
			return "[" + length.Value + "]" + s.spell(x.Elt)
		}
	case *ast.IndexExpr:
		return s.spell(x.X) + "[" + s.spell(x.Index) + "]"
	case *ast.IndexListExpr:
		text := s.spell(x.X) + "["
		for _, argument := range x.Indices {
			text += s.spell(argument) + ","
		}
		return text + "]"
	}
	s.ok = false
	return ""
}

// imported returns the helper's name for the package that the file calls name.
func (s *speller) imported(name string) string {
	for _, spec := range s.file.Imports {
		pkgPath := importPath(spec)
		known := path.Base(majorVersion.ReplaceAllString(pkgPath, ""))
		if spec.Name != nil {
			known = spec.Name.Name
		}
		if known == name && pkgPath != "C" && !s.local[name] {
			alias := "godwitHelper" + strconv.Itoa(slices.Index(s.Imported, pkgPath)) + "_"
			s.Imports[alias] = pkgPath
			return alias
		}
	}
	s.ok = false
	return ""
}
