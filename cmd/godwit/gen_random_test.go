package main

import (
	"flag"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
)

var genSeed = flag.Uint64("gen-seed", 1, "the seed of the package of random types")

// A typeWriter writes random types as declarations.
type typeWriter struct {
	*testkit.Gen
	imports map[string]bool
	decls   []string
}

func (w *typeWriter) declare(t reflect.Type) string {
	literal := w.literal(t)
	name := fmt.Sprint("T", len(w.decls))
	w.decls = append(w.decls, "type "+name+" "+literal)
	return name
}

func (w *typeWriter) expr(t reflect.Type) string {
	if t.Name() == "" && t.Kind() != reflect.Interface && w.OneIn(3) {
		return w.declare(t)
	}
	return w.literal(t)
}

func (w *typeWriter) literal(t reflect.Type) string {
	switch {
	case t.Name() != "" || t.Kind() == reflect.Interface:
		w.imports[t.PkgPath()] = true
		return t.String()
	case t.Kind() == reflect.Map:
		return "map[" + w.expr(t.Key()) + "]" + w.expr(t.Elem())
	case t.Kind() != reflect.Struct:
		return strings.TrimSuffix(t.String(), t.Elem().String()) + w.expr(t.Elem())
	}
	text := "struct {\n"
	for f := range t.Fields() {
		switch {
		case !f.Anonymous:
			text += f.Name + " " + w.expr(f.Type)
		case f.Type.Kind() == reflect.Pointer:
			text += "*" + w.declare(f.Type.Elem())
		default:
			text += w.declare(f.Type)
		}
		text += fmt.Sprintf(" %q\n", f.Tag)
	}
	return text + "}"
}

func randomPackage(seed uint64, count int) string {
	w := typeWriter{imports: map[string]bool{}}
	var samples, imports string
	for i := range uint64(count) {
		// Most types suit JSON, and so every format.
		w.Gen = testkit.New(seed<<16+i, testkit.ModelOf(json.Format))
		if i%4 == 0 {
			w.Model = testkit.ModelOf(cbor.Format)
		}
		samples += "sampleOf[" + w.declare(w.Type()) + "](),\n"
	}
	delete(w.imports, "")
	for path := range w.imports {
		imports += fmt.Sprintf("import %q\n", path)
	}
	w.decls = append(w.decls, wideStruct())
	return fmt.Sprintf("package random\n%s\n%s\nvar samples = []sample{\n%s}\n", imports, strings.Join(w.decls, "\n"), samples)
}

// wideStruct declares a struct of 70 fields, with a required one on each side of the 64th.
func wideStruct() string {
	text := "type Wide struct {\n"
	for k := range 70 {
		option := map[int]string{3: "required", 66: "required", 10: "omitempty", 63: "omitempty", 64: "omitempty"}[k]
		text += fmt.Sprintf("F%02d uint8 `godwit:\",%s\"`\n", k, option)
	}
	return text + "}"
}

// The package's own test compares bytes, values and errors with the reference's.
func TestGeneratedCodeAgreesOnRandomTypes(t *testing.T) {
	testkit.NeedWide(t)
	// A module of this name may import Godwit's internal packages.
	enterModule(t, "random", modulePath+"/random")
	writeFile(t, "types_test.go", randomPackage(*genSeed, 20))
	mustGenerate(t, "types_test.go", "keyed_test.go", "-formats", "json,cbor,msgpack,binc,simple,compact,kv")
	mustGenerate(t, "types_test.go", "-compat", "-formats", "json,msgpack", "-o", "compat_gen_test.go")
	runGo(t, "test", "-vet=off", "-gcflags=-N -l", ".") // which compiles several times sooner
}
