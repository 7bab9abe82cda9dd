package source

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"github.com/godwit-codec/godwit/internal/gen/builds"
	"github.com/godwit-codec/godwit/internal/gen/job"
)

// A Survey finds what differs among the builds that compile the output.
// Reflection cannot tell: it sees one build, and neither aliases nor constants.
//
// A name that the source uses exists in every build that works, so it can differ
// only if it has several declarations, or follows from one that has, from cgo or
// from the size of a word. A declared struct does not differ for the sake of its
// fields. Those are listed instead, so that code for the others can be generated.
type Survey struct {
	// Fields lists the fields that differ, as [job.FieldID] names them, of all that
	// the types given to [Survey.Differs] lead to.
	Fields []string

	within   builds.Set
	own      *Folder
	imported map[string]*Folder
	scopes   map[string]*scope
	listed   map[*ast.TypeSpec]bool
}

// A scope is the declarations of a package, whose path is "" if it is the output's.
type scope struct {
	*Folder
	path  string
	names map[string][]declaration
}

// NewSurvey returns a Survey of own within the given builds. imported has all that own depends on, by path.
func NewSurvey(own *Folder, imported map[string]*Folder, within builds.Set) *Survey {
	return &Survey{within: within, own: own, imported: imported, scopes: map[string]*scope{}, listed: map[*ast.TypeSpec]bool{}}
}

// Differs reports whether a type of the package may not be the same in all builds.
func (s *Survey) Differs(t Type) bool {
	expr, err := parser.ParseExpr(t.Name)
	return err != nil || s.differs(site{scope: s.scope(""), file: t.mention}, expr, map[symbol]bool{})
}

// scope returns the package with the given path, or nil if it has no source.
func (s *Survey) scope(path string) *scope {
	folder := s.imported[path]
	if path == "" {
		folder = s.own
	}
	if folder != nil && path != "unsafe" && s.scopes[path] == nil {
		s.scopes[path] = &scope{folder, path, folder.declarations(s.within)}
	}
	return s.scopes[path]
}

// A site is where an expression stands.
type site struct {
	scope  *scope
	file   *file
	params *ast.FieldList // of the generic type around it, or nil
}

// A symbol is a name in a package.
type symbol struct {
	scope *scope
	name  string
}

// differs reports whether a type or a constant may differ. It passes over the symbols that have been seen.
func (s *Survey) differs(at site, expr ast.Node, seen map[symbol]bool) (differs bool) {
	ast.Inspect(expr, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncType, *ast.InterfaceType, *ast.ChanType:
			return false // generated code does not look inside these
		case *ast.Field:
			differs = differs || s.differs(at, n.Type, seen)
			return false
		case *ast.UnaryExpr:
			differs = differs || n.Op == token.XOR // as in ^uint(0)
		case *ast.Ident, *ast.SelectorExpr:
			if named, isDeclared := s.resolve(at, n.(ast.Expr)); isDeclared {
				differs = differs || s.symbolDiffers(named, seen)
			} else {
				differs = differs || !at.isBuiltIn(named.name)
			}
			return false
		}
		return true
	})
	return differs
}

// isBuiltIn reports whether a name that no package declares is predeclared or a type parameter.
func (at site) isBuiltIn(name string) bool {
	return types.Universe.Lookup(name) != nil || at.isParameter(name)
}

func (at site) isParameter(name string) bool {
	return at.params != nil && slices.ContainsFunc(at.params.List, func(group *ast.Field) bool {
		return slices.ContainsFunc(group.Names, func(param *ast.Ident) bool { return param.Name == name })
	})
}

// resolve returns what an expression names, and reports whether a package
// declares that. If none does, only an identifier keeps its name.
func (s *Survey) resolve(at site, expr ast.Expr) (_ symbol, isDeclared bool) {
	switch expr := expr.(type) {
	case *ast.Ident:
		if at.isParameter(expr.Name) {
			return symbol{name: expr.Name}, false
		} else if at.scope.names[expr.Name] != nil {
			return symbol{at.scope, expr.Name}, true
		}
		named, isDeclared := s.imports(at, ".", expr.Name)
		named.name = expr.Name
		return named, isDeclared
	case *ast.SelectorExpr:
		return s.imports(at, types.ExprString(expr.X), expr.Sel.Name)
	case *ast.IndexExpr:
		return s.resolve(at, expr.X)
	case *ast.IndexListExpr:
		return s.resolve(at, expr.X)
	}
	return symbol{}, false
}

// imports finds an exported name in the packages that a file imports under the given qualifier.
func (s *Survey) imports(at site, qualifier, name string) (symbol, bool) {
	for _, spec := range at.file.Imports {
		path := importPath(spec)
		path = cmp.Or(at.scope.ImportMap[path], path)
		folder := s.imported[path]
		if folder == nil || !token.IsExported(name) {
			continue
		}
		known := folder.Name
		if spec.Name != nil {
			known = spec.Name.Name
		}
		if known != qualifier {
			continue
		}
		if owner := s.scope(path); owner != nil && owner.names[name] != nil {
			return symbol{owner, name}, true
		}
	}
	return symbol{}, false
}

// declaration returns the only declaration of a symbol and its site, or false if there are several.
func (named symbol) declaration() (declaration, site, bool) {
	all := named.scope.names[named.name]
	d, at := all[0], site{scope: named.scope, file: all[0].file}
	if d.typeSpec != nil {
		at.params = d.typeSpec.TypeParams
	}
	return d, at, len(all) == 1
}

func (s *Survey) symbolDiffers(named symbol, seen map[symbol]bool) bool {
	if seen[named] {
		return false
	}
	seen[named] = true
	d, at, isOnly := named.declaration()
	switch {
	case !isOnly, d.typeSpec == nil && d.constant == nil: // a variable can give a length
		return true
	case d.typeSpec == nil:
		return slices.ContainsFunc(d.constant, func(value ast.Expr) bool { return s.differs(at, value, seen) })
	case d.typeSpec.Assign.IsValid():
		return s.differs(at, d.typeSpec.Type, seen)
	}
	if !s.listed[d.typeSpec] {
		s.listed[d.typeSpec] = true
		s.listFields(named, at, d.typeSpec.Type)
	}
	_, isStruct := d.typeSpec.Type.(*ast.StructType)
	return !isStruct && s.differs(at, d.typeSpec.Type, seen)
}

// listFields adds the fields that differ, if the type owner is defined as a struct, directly or by way of other types.
func (s *Survey) listFields(owner symbol, at site, definition ast.Expr) {
	for seen := map[symbol]bool{}; ; {
		named, isDeclared := s.resolve(at, definition)
		if !isDeclared || seen[named] {
			break
		}
		seen[named] = true
		d, next, _ := named.declaration()
		if d.typeSpec == nil {
			return
		}
		at, definition = next, d.typeSpec.Type
	}
	structure, isStruct := definition.(*ast.StructType)
	if !isStruct {
		return
	}
	for _, field := range structure.Fields.List {
		names := field.Names
		if names == nil {
			names = []*ast.Ident{embeddedName(field.Type)}
		}
		for _, name := range names {
			isReached := at.scope.path == "" || field.Names == nil || name.IsExported()
			if isReached && s.differs(at, field.Type, map[symbol]bool{}) {
				s.Fields = append(s.Fields, job.FieldID(owner.scope.path, owner.name, name.Name))
			}
		}
	}
}

// embeddedName returns the name of the field that embeds a type.
func embeddedName(expr ast.Expr) *ast.Ident {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr
	case *ast.SelectorExpr:
		return expr.Sel
	case *ast.StarExpr:
		return embeddedName(expr.X)
	case *ast.IndexExpr:
		return embeddedName(expr.X)
	case *ast.IndexListExpr:
		return embeddedName(expr.X)
	}
	return ast.NewIdent("_")
}
