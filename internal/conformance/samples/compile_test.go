package samples

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/godwit-codec/godwit"

// given are the variables that a page need not declare.
var given = map[string]string{
	"ctx": "context.Context", "r": "io.Reader", "w": "io.Writer", "conn": "net.Conn", "data": "[]byte", "err": "error",
}

// A compiler checks samples with go/types, which unlike the go command can let
// unused variables pass.
type compiler struct {
	files    *token.FileSet
	importer types.Importer
	byName   map[string]string // import paths
}

func goList(args ...string) ([]string, error) {
	cmd := exec.Command("go", append([]string{"list"}, args...)...)
	cmd.Dir, cmd.Stderr = root, os.Stderr
	out, err := cmd.Output()
	return strings.Split(strings.TrimSpace(string(out)), "\n"), err
}

func newCompiler(t *testing.T) *compiler {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("it runs the go command")
	}
	paths, err := goList("-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, "std", "./...")
	if err != nil {
		t.Fatal(err)
	}
	c := &compiler{files: token.NewFileSet(), byName: map[string]string{}}
	for _, p := range paths {
		name := path.Base(p)
		if old := c.byName[name]; !strings.Contains(p, "internal") && !strings.HasPrefix(p, "vendor/") &&
			(old == "" || strings.HasPrefix(p, module) || len(p) < len(old)) {
			c.byName[name] = p
		}
	}
	c.importer = importer.ForCompiler(c.files, "gc", func(p string) (io.ReadCloser, error) {
		export, err := goList("-export", "-f", "{{.Export}}", p)
		if err != nil {
			return nil, err
		}
		return os.Open(export[0])
	})
	return c
}

// compile returns the errors in the samples of one page.
func (c *compiler) compile(samples []sample) (errs []error) {
	var shared []*ast.File
	for _, s := range samples {
		source, whole := s.file()
		switch f, err := parser.ParseFile(c.files, "", source, parser.SkipObjectResolution); {
		case err != nil:
			errs = append(errs, err)
		case whole:
			_, found := c.check([]*ast.File{f})
			errs = append(errs, found...)
		default:
			shared = append(shared, f)
		}
	}
	// A first pass finds what the page declares for itself.
	declared, _ := c.check(shared)
	for name, typ := range given {
		if declared.Lookup(name) == nil {
			f, _ := parser.ParseFile(c.files, "", "package page; var "+name+" "+typ, parser.SkipObjectResolution)
			shared = append(shared, f)
		}
	}
	for _, f := range shared {
		c.addImports(f, declared)
	}
	_, found := c.check(shared)
	return append(errs, slices.DeleteFunc(found, func(err error) bool {
		return strings.Contains(err.Error(), " and not used")
	})...)
}

func (c *compiler) check(files []*ast.File) (scope *types.Scope, errs []error) {
	config := types.Config{Importer: c.importer, Error: func(err error) { errs = append(errs, err) }}
	p, _ := config.Check("page", c.files, files, nil)
	return p.Scope(), errs
}

// addImports imports each package whose name comes before a dot in f.
func (c *compiler) addImports(f *ast.File, declared *types.Scope) {
	imported := map[string]bool{}
	for _, spec := range f.Imports {
		if spec.Name != nil {
			imported[spec.Name.Name] = true
		} else {
			imported[path.Base(strings.Trim(spec.Path.Value, `"`))] = true
		}
	}
	imports := &ast.GenDecl{Tok: token.IMPORT}
	for node := range ast.Preorder(f) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		if x, ok := selector.X.(*ast.Ident); ok && c.byName[x.Name] != "" && !imported[x.Name] && declared.Lookup(x.Name) == nil {
			imported[x.Name] = true
			imports.Specs = append(imports.Specs, &ast.ImportSpec{
				Path: &ast.BasicLit{ValuePos: x.Pos(), Kind: token.STRING, Value: strconv.Quote(c.byName[x.Name])},
			})
		}
	}
	f.Decls = slices.Insert(f.Decls, 0, ast.Decl(imports))
}
