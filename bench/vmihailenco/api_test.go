package vmihailenco

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	theirs "github.com/vmihailenco/msgpack/v5"
	theircodes "github.com/vmihailenco/msgpack/v5/msgpcode"

	ours "github.com/godwit-codec/godwit/dropin/vmihailenco/msgpack"
	ourcodes "github.com/godwit-codec/godwit/dropin/vmihailenco/msgpack/msgpcode"
)

// declarations lists the exported types of the package in dir, its functions with their
// signatures, and its variables, with their values if withValues is set.
func declarations(t *testing.T, dir string, withValues bool) (found []string) {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	for _, path := range slices.DeleteFunc(paths, func(p string) bool { return strings.HasSuffix(p, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.FileExports(file)
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				if n.Recv == nil {
					found = append(found, n.Name.Name+" "+signature(n.Type))
				}
			case *ast.TypeSpec:
				found = append(found, "type "+n.Name.Name)
			case *ast.ValueSpec:
				found = append(found, "var "+n.Names[0].Name)
				if withValues {
					found = append(found, n.Names[0].Name+" = "+strings.Replace(types.ExprString(n.Values[0]), "0x0", "0x", 1))
				}
			default:
				return true
			}
			return false
		})
	}
	slices.Sort(found)
	return found
}

// signature spells f without the names of its parameters.
func signature(f *ast.FuncType) string {
	ast.Inspect(f, func(n ast.Node) bool {
		if field, ok := n.(*ast.Field); ok && len(field.Names) == 1 {
			field.Names = nil
		}
		return true
	})
	return strings.ReplaceAll(types.ExprString(f), "interface{}", "any")
}

func TestThePackagesDeclareWhatTheOriginalDoes(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}", "github.com/vmihailenco/msgpack/v5").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, sub := range []string{"", "msgpcode"} {
		for dir, withValues := range map[string]bool{"../../dropin/vmihailenco/msgpack": true, "../../compat/vmihailenco": false} {
			got := declarations(t, filepath.Join(dir, sub), withValues)
			want := declarations(t, filepath.Join(strings.TrimSpace(string(out)), sub), withValues)
			if len(want) == 0 || !slices.Equal(got, want) {
				t.Errorf("%s/%s:\n got %q\nwant %q", dir, sub, got, want)
			}
		}
	}
}

// members lists the methods and the exported fields of T. Both packages are named msgpack.
func members[T any]() (found []string) {
	t := reflect.TypeFor[T]()
	for _, receiver := range []reflect.Type{t, reflect.PointerTo(t)} {
		for m := range receiver.Methods() {
			found = append(found, m.Name+" "+m.Type.String())
		}
	}
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if f.IsExported() {
				found = append(found, f.Name)
			}
		}
	}
	return append(found, t.Kind().String())
}

func TestTheTypesHaveTheOriginalsMembers(t *testing.T) {
	for _, pair := range [][2][]string{
		{members[ours.Encoder](), members[theirs.Encoder]()},
		{members[ours.Decoder](), members[theirs.Decoder]()},
		{members[ours.RawMessage](), members[theirs.RawMessage]()},
		{members[ours.CustomEncoder](), members[theirs.CustomEncoder]()},
		{members[ours.CustomDecoder](), members[theirs.CustomDecoder]()},
		{members[ours.Marshaler](), members[theirs.Marshaler]()},
		{members[ours.Unmarshaler](), members[theirs.Unmarshaler]()},
		{members[ours.MarshalerUnmarshaler](), members[theirs.MarshalerUnmarshaler]()},
	} {
		if !slices.Equal(pair[0], pair[1]) {
			t.Errorf("\n got %q\nwant %q", pair[0], pair[1])
		}
	}
}

func TestCodesAreClassedAlike(t *testing.T) {
	for i, pair := range [][2]func(byte) bool{
		{ourcodes.IsFixedNum, theircodes.IsFixedNum}, {ourcodes.IsFixedMap, theircodes.IsFixedMap},
		{ourcodes.IsFixedArray, theircodes.IsFixedArray}, {ourcodes.IsFixedString, theircodes.IsFixedString},
		{ourcodes.IsString, theircodes.IsString}, {ourcodes.IsBin, theircodes.IsBin},
		{ourcodes.IsFixedExt, theircodes.IsFixedExt}, {ourcodes.IsExt, theircodes.IsExt},
	} {
		for c := range 256 {
			if pair[0](byte(c)) != pair[1](byte(c)) {
				t.Errorf("test %d differs on %#x", i, c)
			}
		}
	}
}
