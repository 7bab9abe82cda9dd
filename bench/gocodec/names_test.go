package gocodec

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// load returns the types of a package, as the module in dir builds it.
func load(t *testing.T, dir, path string) *types.Package {
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", path)
	list.Dir, list.Stderr = dir, os.Stderr
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for line := range strings.Lines(string(out)) {
		name, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		files[name] = file
	}
	p, err := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) }).Import(path)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// surface describes each name that a program can use: the package's own, and
// the fields and methods of its types and variables, promoted ones included.
func surface(p *types.Package) map[string]string {
	names := map[string]string{}
	for _, name := range p.Scope().Names() {
		switch object := p.Scope().Lookup(name).(type) {
		case *types.Const:
			names[name] = spell(object.Type()) + " = " + object.Val().String()
		case *types.Func:
			names[name] = spell(object.Type())
		case *types.Var:
			names[name] = "var"
			addMembers(names, name, object.Type())
		case *types.TypeName:
			names[name] = spell(object.Type().Underlying())
			switch object.Type().Underlying().(type) {
			case *types.Struct:
				names[name] = "struct"
				addMembers(names, name, types.NewPointer(object.Type()))
			case *types.Interface:
				names[name] = "interface"
				addMembers(names, name, object.Type())
			}
		}
	}
	for name := range names {
		if owner, _, _ := strings.Cut(name, "."); !token.IsExported(owner) {
			delete(names, name)
		}
	}
	return names
}

func addMembers(names map[string]string, owner string, t types.Type) {
	for m := range types.NewMethodSet(t).Methods() {
		if m.Obj().Exported() {
			names[owner+"."+m.Obj().Name()] = spell(m.Obj().Type())
		}
	}
	if p, ok := t.(*types.Pointer); ok {
		addFields(names, owner, p.Elem())
	}
}

func addFields(names map[string]string, owner string, t types.Type) {
	if s, ok := t.Underlying().(*types.Struct); ok {
		for f := range s.Fields() {
			if f.Exported() {
				names[owner+"."+f.Name()] = spell(f.Type())
			}
			if f.Embedded() {
				addFields(names, owner, f.Type())
			}
		}
	}
}

var emptyInterface = regexp.MustCompile(`interface ?\{\}`)

// spell names t without the paths of packages and the names of parameters.
func spell(t types.Type) string {
	f, ok := t.(*types.Signature)
	if !ok {
		return emptyInterface.ReplaceAllString(types.TypeString(t, (*types.Package).Name), "any")
	}
	text := "func"
	for _, list := range []*types.Tuple{f.Params(), f.Results()} {
		var parts []string
		for v := range list.Variables() {
			parts = append(parts, spell(v.Type()))
		}
		text += "(" + strings.Join(parts, ", ") + ")"
	}
	return text
}

func TestHasEveryExportedNameOfGoCodec(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go tool")
	}
	const path = "github.com/ugorji/go/codec"
	want := surface(load(t, ".", path))
	for _, name := range []string{"Encoder.MustEncode", "JsonHandle.ZeroCopy", "CborHandle.Intf2Impl", "GoRpc.ServerCodec", "CborStreamBreak"} {
		if want[name] == "" {
			t.Fatalf("%s was not found in go-codec itself", name)
		}
	}
	for _, p := range []*types.Package{load(t, ".", "github.com/godwit-codec/godwit/codec"), load(t, "../../compat/ugorji", path)} {
		compareSurface(t, p, want)
	}
	t.Logf("%d names", len(want))
}

func compareSurface(t *testing.T, p *types.Package, want map[string]string) {
	got := surface(p)
	for name, description := range want {
		if got[name] != description {
			t.Errorf("%s: %s is %q, want %q", p.Path(), name, got[name], description)
		}
	}
	for name := range got {
		if want[name] == "" {
			t.Errorf("%s: the original has no %s", p.Path(), name)
		}
	}
}
