package gocodec

import (
	"errors"
	"io"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	fork "github.com/hashicorp/go-msgpack/v2/codec"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/dropin/hashicorp/codec"
	"github.com/godwit-codec/godwit/msgpack"
)

var forkFormats = []string{"json", "msgpack"}

var forkOurs = &side{
	handles: map[string]reflect.Type{"json": reflect.TypeFor[codec.JsonHandle](), "msgpack": reflect.TypeFor[codec.MsgpackHandle]()},
	raw:     reflect.TypeFor[codec.Raw](), rawExt: reflect.TypeFor[codec.RawExt](),
	selfer:     reflect.TypeFor[Selfer[*codec.Encoder, *codec.Decoder]](),
	selferList: reflect.TypeFor[SelferList[*codec.Encoder, *codec.Decoder]](),
	typeInfos:  func(keys []string) any { return codec.NewTypeInfos(keys) },

	encoder:      func(w io.Writer, h any) encoder { return codec.NewEncoder(w, h.(codec.Handle)) },
	bytesEncoder: func(out *[]byte, h any) encoder { return codec.NewEncoderBytes(out, h.(codec.Handle)) },
	decoder:      func(r io.Reader, h any) decoder { return codec.NewDecoder(r, h.(codec.Handle)) },
	bytesDecoder: func(in []byte, h any) decoder { return codec.NewDecoderBytes(in, h.(codec.Handle)) },
}

var forkTheirs = &side{
	handles: map[string]reflect.Type{"json": reflect.TypeFor[fork.JsonHandle](), "msgpack": reflect.TypeFor[fork.MsgpackHandle]()},
	raw:     reflect.TypeFor[fork.Raw](), rawExt: reflect.TypeFor[fork.RawExt](),
	selfer:     reflect.TypeFor[Selfer[*fork.Encoder, *fork.Decoder]](),
	selferList: reflect.TypeFor[SelferList[*fork.Encoder, *fork.Decoder]](),
	typeInfos:  func(keys []string) any { return fork.NewTypeInfos(keys) },

	encoder:      func(w io.Writer, h any) encoder { return fork.NewEncoder(w, h.(fork.Handle)) },
	bytesEncoder: func(out *[]byte, h any) encoder { return fork.NewEncoderBytes(out, h.(fork.Handle)) },
	decoder:      func(r io.Reader, h any) decoder { return fork.NewDecoder(r, h.(fork.Handle)) },
	bytesDecoder: func(in []byte, h any) decoder { return fork.NewDecoderBytes(in, h.(fork.Handle)) },
}

func TestAgreesWithTheFork(t *testing.T) {
	match{forkOurs, forkTheirs, 10, forkEncodingDeparts, forkDecodingDeparts}.run(t, forkFormats)
}

// These functions recognize the departures that docs/migrating-hashicorp.md lists, as
// narrowly as a random case allows. TestDeparturesFromTheFork pins each one.

func forkEncodingDeparts(c *trial, value string, want outcome) bool {
	if want.err != nil {
		return forkFails.MatchString(want.err.Error())
	}
	// It writes nothing for an empty Raw, and the entries of a MissingFielder in any order.
	return value == noRaw || c.has("Canonical") && strings.Contains(value, `Rest:{"`)
}

func forkDecodingDeparts(c *trial, target reflect.Type, before string, got, want outcome) bool {
	var e *godwit.Error
	switch {
	case want.err != nil && forkFails.MatchString(want.err.Error()), c.format == "msgpack" && emptyPayload.MatchString(show(c.value)):
		return true
	case target.Elem() == reflect.TypeFor[[]byte]() && c.typ != target.Elem():
		return c.format == "json" || want.err != nil // it reads whatever is no JSON string as "", and refuses a map
	case sliceInMap.MatchString(nameOf(target)) && before != show(reflect.Zero(target.Elem())): // its length never changes
		return true
	case errors.As(got.err, &e): // it reads whatever is no JSON number as 0, or as ""
		return c.format == "json" && (errors.Is(e, godwit.ErrSyntax) || e.Found == "array" || e.Found == "map" || e.Found == `"true"` ||
			e.Found == `"false"`)
	case (c.has("Canonical") || target.Elem() != c.typ) && mapsStructs(target, map[reflect.Type]bool{}): // its entries share one value
		return true
	}
	return target.Elem() != c.typ && hasEqualKeys(c) || strings.Contains(nameOf(c.typ), "any") && hasEqualKeys(c)
}

// mapsStructs reports whether t leads to a map whose keys or values are structs.
func mapsStructs(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Map:
		return t.Key().Kind() == reflect.Struct && t.Key() != timeType || t.Elem().Kind() == reflect.Struct || mapsStructs(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return mapsStructs(t.Elem(), seen)
	case reflect.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return mapsStructs(f.Type, seen) })
	}
	return false
}

// hasEqualKeys reports whether c's value is written with a key twice in one map.
func hasEqualKeys(c *trial) bool {
	o := maps.Clone(c.options)
	o["Raw"], o["extensions"] = true, nil
	data, _ := c.side.marshal(c.side.handle("msgpack", o), c.value.Interface())
	return errors.Is(godwit.Unmarshal(msgpack.Format, data, new(struct{}), godwit.RejectDuplicateKeys()), godwit.ErrDuplicateKey) ||
		errors.Is(godwit.Unmarshal(msgpack.Format, data, new(any), godwit.RejectDuplicateKeys()), godwit.ErrDuplicateKey)
}

var (
	forkFails    = regexp.MustCompile(`runtime error|interface conversion|reflect[.:]|non-settable slice|cannot change|12 bytes, got 15`)
	emptyPayload = regexp.MustCompile(`\{Tag:\d+ Value:`)
	sliceInMap   = regexp.MustCompile(`map\[[^ ]*\](\[\]|gocodec\.(Blob|Numbers|Pairs))`)
)
