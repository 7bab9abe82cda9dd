package workload

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit/bench/workload/fhir"
)

var update = flag.Bool("update", false, "rewrite generated/types.go")

var documentTypes = map[string]reflect.Type{
	"canada_geometry": reflect.TypeFor[Canada](),
	"citm_catalog":    reflect.TypeFor[Catalog](),
	"golang_source":   reflect.TypeFor[Source](),
	"string_unicode":  reflect.TypeFor[Unicode](),
	"string_escaped":  reflect.TypeFor[Unicode](),
	"synthea_fhir":    reflect.TypeFor[fhir.Bundle](),
	"twitter_status":  reflect.TypeFor[Twitter](),
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// decode returns a pointer to text decoded as a typ. Numbers in interfaces keep
// their digits.
func decode(t *testing.T, text []byte, typ reflect.Type) any {
	t.Helper()
	v := reflect.New(typ).Interface()
	d := json.NewDecoder(bytes.NewReader(text))
	d.UseNumber()
	if err := d.Decode(v); err != nil {
		t.Fatal(err)
	}
	return v
}

// A document that comes back from its struct with every key, null and number in
// place has lost no field and gained none.
func TestTypesCoverTheirDocuments(t *testing.T) {
	untyped := reflect.TypeFor[any]()
	for name, typ := range documentTypes {
		text := must(Text(name))
		again := must(json.Marshal(decode(t, text, typ)))
		if err := Compare(decode(t, again, untyped), decode(t, text, untyped), 0); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestVariantsChangeTheTextAndKeepTheValue(t *testing.T) {
	for _, name := range []string{"citm_catalog", "twitter_status"} {
		text, typ := must(Text(name)), documentTypes[name]
		var compact bytes.Buffer
		if err := json.Compact(&compact, text); err != nil {
			t.Fatal(err)
		}
		shuffled, padded := must(ShuffleKeys(text)), must(AddUnknownKeys(text, typ))
		if bytes.Equal(shuffled[:200], compact.Bytes()[:200]) {
			t.Errorf("%s: shuffling left the keys in order", name)
		}
		if len(padded) < compact.Len()*11/10 {
			t.Errorf("%s: unknown keys took %d bytes to only %d", name, compact.Len(), len(padded))
		}
		for _, variant := range [][]byte{shuffled, padded} {
			if err := Compare(decode(t, variant, typ), decode(t, text, typ), 0); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestScaleGrowsACopy(t *testing.T) {
	catalog := must(Load[Catalog]("citm_catalog"))
	large := Scale(catalog, 10)
	if len(large.Events) != 10*len(catalog.Events) || len(large.Performances) != 10*len(catalog.Performances) {
		t.Errorf("%d events and %d performances became %d and %d",
			len(catalog.Events), len(catalog.Performances), len(large.Events), len(large.Performances))
	}
	source := &Source{Tree: &Node{Kids: make([]Node, 2)}}
	if large := Scale(source, 10); len(large.Tree.Kids) != 20 || len(source.Tree.Kids) != 2 {
		t.Errorf("the copy has %d kids and the original %d, want 20 and 2", len(large.Tree.Kids), len(source.Tree.Kids))
	}
}

func TestCompareExcusesOnlyTheGivenLoss(t *testing.T) {
	const everything = LosesNil | LosesNanos | LosesZeroPointers | LosesNumberTypes | LosesZeroInInterface
	for _, c := range []struct {
		got, want any
		excuse    Loss
		message   string
	}{
		{[]int(nil), []int{}, LosesNil, "value is nil"},
		{time.Unix(1, 0), time.Unix(1, 400), LosesNanos, "value is"},
		{(*bool)(nil), new(false), LosesZeroPointers, "want false"},
		{[]any{uint64(1)}, []any{1.0}, LosesNumberTypes, "value[0] has type uint64"},
		{[]any{nil}, []any{false}, LosesZeroInInterface, "want false"},
		{time.Unix(1, 0), time.Unix(1, 1000), 0, "value is"},
		{(*bool)(nil), new(true), 0, "want true"},
		{int64(1<<53 + 1), float64(1 << 53), 0, "value has type int64"},
		{map[string]any{"a": nil}, map[string]any{"b": nil}, 0, "value[b]"},
		{[]int{1}, []int{1, 2}, 0, "value has length 1, want 2"},
		{Node{Kids: []Node{{Name: "a"}}}, Node{Kids: []Node{{Name: "b"}}}, 0, "value.Kids[0].Name is a, want b"},
	} {
		if err := Compare(c.got, c.want, 0); err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%v against %v: got %v, want %q", c.got, c.want, err, c.message)
		}
		if Compare(c.got, c.want, everything&^c.excuse) == nil {
			t.Errorf("%v against %v: excused by the wrong loss", c.got, c.want)
		}
		if err := Compare(c.got, c.want, c.excuse); c.excuse != 0 && err != nil {
			t.Errorf("%v against %v: not excused: %v", c.got, c.want, err)
		}
	}
}

func TestGeneratedTypesAreACopy(t *testing.T) {
	const header = "// Copied from ../types.go by go generate; make changes there.\n\npackage generated"
	for folder, name := range map[string]string{".": "workload", "message": "message", "fhir": "fhir"} {
		path := folder + "/generated/types.go"
		want := bytes.Replace(must(os.ReadFile(folder+"/types.go")), []byte("package "+name), []byte(header), 1)
		if *update {
			if err := os.WriteFile(path, want, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if !bytes.Equal(must(os.ReadFile(path)), want) {
			t.Errorf("%s is out of date: run go generate", path)
		}
	}
}
