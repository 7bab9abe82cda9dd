package gocodec

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"time"
)

// A generator makes options, types and values for one side.
type generator struct {
	*rand.Rand
	side    *side
	format  string
	options options
}

func newGenerator(s *side, format string, seed uint64) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), side: s, format: format, options: options{}}
	g.chooseOptions()
	return g
}

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) has(option string) bool { return g.options[option] != nil }

var switches = map[string]string{
	"": `StructToArray Canonical Canonical CheckCircularRef RecursiveEmptyCheck Raw Raw StringToRaw OptimumSize
		NoAddressableReadonly NilCollectionToZeroLength TimeNotBuiltin ErrorIfNoField ErrorIfNoArrayExpand SignedInteger
		MapValueReset SliceElementReset InterfaceReset InternString PreferArrayOverSlice DeleteOnNilMapValue RawToString
		ZeroCopy PreferPointerForStructOrArray extensions extensions ValidateUnicode`,
	"json":    "HTMLCharsAsIs PreferFloat TermWhitespace MapKeyAsString MapKeyAsString",
	"cbor":    "IndefiniteLength TimeRFC3339 SkipUnexpectedTags",
	"msgpack": "NoFixedNum WriteExt WriteExt WriteExt PositiveIntUnsigned",
	"simple":  "EncZeroValuesAsNil",
}

func (g *generator) chooseOptions() {
	odds := oneOf(g, 1000, 12, 12, 4) // from a zero handle to a crowded one
	maybe := func(name string, values ...any) {
		value := oneOf(g, values...)
		if g.IntN(odds) == 0 {
			g.options[name] = value
		}
	}
	for name := range strings.FieldsSeq(switches[""] + " " + switches[g.format]) {
		maybe(name, true)
	}
	maybe("MapType", reflect.TypeFor[map[string]any](), reflect.TypeFor[map[any]any](), reflect.TypeFor[map[Word]any]())
	maybe("SliceType", reflect.TypeFor[[]any](), reflect.TypeFor[Pairs]())
	maybe("TypeInfos", []string{"other", "json"}, []string{"json"}, []string{})
	maybe("MaxInitLen", 40, 100) // below a slice's length, go-codec leaves stale memory in the elements
	maybe("MaxBytesLen", 1, 5000)
	maybe("WriterBufferSize", 20, 1<<17)
	maybe("ReaderBufferSize", 64, 4096)
	switch g.format {
	case "binc":
		maybe("AsSymbols", 1, 1, 2)
		maybe("AsSymbols", 1)
	case "json":
		maybe("Indent", 2, -1, 5)
		maybe("IntegerAsString", 'A', 'L', 'x')
		maybe("TimeFormat", []string{"unix"}, []string{"unixmilli", time.RFC1123Z}, []string{"unixmicro"}, []string{"unixnano"},
			[]string{time.DateTime, "unixmilli"}, []string{time.RFC3339, time.RFC822Z})
		maybe("BytesFormat", []string{"array"}, []string{"hex", "base64"}, []string{"base64url"}, []string{"base32"},
			[]string{"base32hex"}, []string{"base16"}, []string{"unknown", "hex"})
	}
}

func typesOf(samples ...any) (types []reflect.Type) {
	for _, x := range samples {
		types = append(types, reflect.TypeOf(x))
	}
	return types
}

var (
	anyType  = reflect.TypeFor[any]()
	timeType = reflect.TypeFor[time.Time]()

	scalarTypes = typesOf(false, 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0),
		uintptr(0), float32(0), 0.0, 0.0, "", "", "", Level(0), Word(""), time.Time{})
	keyTypes      = append(typesOf("", "", "", "", Text(0), Inner{}, [2]int8{}, Celsius(0)), anyType)
	declaredTypes = append(typesOf([]byte{}, []byte{}, [2]byte{}, complex64(0), complex128(0), Blob{}, Digest{}, []Octet{}, Numbers{},
		Table{}, Pairs{}, WordPairs{}, Binary{}, Text(0), Spaced{}, Half{}, Keeper{}, Embeds{}, EmbedsPointer{}, Recursive{},
		AsArray{}, IntKeys{}, UintKeys{}, FloatKeys{}, Celsius(0), Span{}, Marked{}, time.Duration(0)),
		anyType, anyType, anyType, reflect.TypeFor[Shape]())
)

func (g *generator) typ(depth int) reflect.Type {
	choice := g.IntN(14)
	if depth == 0 {
		choice %= 6
	}
	switch choice {
	case 0, 1, 2:
		return oneOf(g, scalarTypes...)
	case 3, 4, 5:
		if g.IntN(8) == 0 {
			return oneOf(g, g.side.selfer, g.side.selferList, g.side.raw, g.side.rawExt)
		}
		return oneOf(g, declaredTypes...)
	case 6, 7:
		return reflect.SliceOf(g.typ(depth - 1))
	case 8:
		return reflect.ArrayOf(g.IntN(4), g.typ(depth-1))
	case 9:
		return reflect.PointerTo(g.typ(depth - 1))
	case 10:
		elem := g.typ(depth - 1)
		if isPointerShapedType(elem) {
			elem = reflect.PointerTo(elem)
		}
		return reflect.MapOf(oneOf(g, oneOf(g, keyTypes, scalarTypes)...), elem)
	}
	fields := make([]reflect.StructField, g.IntN(6))
	for i := range fields {
		fields[i] = reflect.StructField{Name: string(rune('F' - i)), Type: g.typ(depth - 1), Tag: g.tag()}
	}
	return reflect.StructOf(fields)
}

func (g *generator) tag() reflect.StructTag {
	if g.IntN(2) == 0 {
		return ""
	}
	name := oneOf(g, "", "", "", "A", "aa", "b", "-", "a<b", "é>", `q"`, "7", "a_name_of_more_than_thirty_two_bytes")
	option := oneOf(g, "", ",omitempty", ",omitempty", ",", ",string", ",omitzero")
	return reflect.StructTag(fmt.Sprintf("%s:%q", oneOf(g, "codec", "codec", "json", "other"), name+option))
}

// value returns a pointer to a random value.
func (g *generator) value(t reflect.Type) reflect.Value {
	v := reflect.New(t)
	g.fill(v.Elem(), 4)
	return v
}

func (g *generator) bits() uint64 {
	return (uint64(1)<<g.IntN(64) - uint64(g.IntN(3))) ^ g.Uint64()>>oneOf(g, 63, 63, 0)>>g.IntN(64)
}

func (g *generator) text() string {
	s := oneOf(g, "a", "ab", "key", "12", "true", "-3.5", "é€😀", "<a&b>\u2028\x7f", "\"\\\n\t\b\f\x01/", "\xffz\xc3", "some words")
	if g.IntN(10) == 0 {
		s = strings.Repeat(s, oneOf(g, 4, 16, 32, 130))
	}
	if g.IntN(12) == 0 {
		return s[:0]
	}
	return s
}

func (g *generator) float() float64 {
	return oneOf(g, 1, -1, 0.1, 1.5, 65504, 1e-7, 1.5e-10, 1e20, 1e21, 1<<23, 1<<52, 1<<52-1, math.Copysign(0, -1), math.Inf(1), math.NaN(),
		g.NormFloat64(), g.NormFloat64()*1e9, float64(g.IntN(300)))
}

func (g *generator) time() time.Time {
	seconds := oneOf(g, 0, -1, 1<<32, 1<<34, -3e9, g.Int64N(2e9), g.Int64N(2e9))
	nanoseconds := oneOf(g, 0, 5e8, 999999999, 1500, g.Int64N(1e9))
	return time.Unix(seconds, nanoseconds).In(oneOf(g, time.UTC, time.UTC, time.FixedZone("", 0), time.FixedZone("", -8*3600), time.FixedZone("", 19800)))
}

func (g *generator) length(depth int) int {
	if depth <= 0 {
		return 0
	}
	if depth >= 3 && g.IntN(25) == 0 {
		return oneOf(g, 12, 16, 24, 33)
	}
	return g.IntN(4)
}

func (g *generator) fill(v reflect.Value, depth int) {
	if t := v.Type(); !v.CanSet() && t.Kind() != reflect.Struct || g.IntN(6) == 0 || g.special(v, depth) {
		return
	}
	switch t := v.Type(); {
	case t.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		x := int64(g.bits()) * oneOf[int64](g, 1, -1)
		v.SetInt(x)
		if g.format == "binc" && -1<<32 < v.Int() && v.Int() <= -0xff800000 {
			v.SetInt(-1 << 31) // go-codec writes another number; see TestDepartures
		}
	case v.CanUint():
		v.SetUint(g.bits())
	case v.CanFloat():
		v.SetFloat(g.float())
	case v.CanComplex():
		v.SetComplex(complex(g.float(), oneOf(g, 0.0, 0, 0, 0, 0, 0, 0, 1)))
	case t.Kind() == reflect.String:
		v.SetString(g.text())
	case t.Kind() == reflect.Pointer && depth > 0:
		v.Set(reflect.New(t.Elem()))
		g.fill(v.Elem(), depth-1)
	case t == anyType && depth > 0:
		held := reflect.New(g.typ(min(depth-1, 1))).Elem()
		g.fill(held, depth-1)
		if !isPointerShaped(held) {
			v.Set(held)
		}
	case t.Kind() == reflect.Interface && t != anyType:
		v.Set(reflect.ValueOf(&Square{uint8(g.bits())}))
	case t.Kind() == reflect.Slice:
		n := g.length(depth)
		v.Set(reflect.MakeSlice(t, n, n))
		fallthrough
	case t.Kind() == reflect.Array:
		for i := range v.Len() {
			g.fill(v.Index(i), depth-1)
		}
	case t.Kind() == reflect.Map:
		g.fillMap(v, depth)
	case t.Kind() == reflect.Struct:
		for i := range v.NumField() {
			g.fill(v.Field(i), depth-1)
		}
	}
}

// special fills v and reports true if its type has rules of its own.
func (g *generator) special(v reflect.Value, depth int) bool {
	encoded := func() []byte {
		data, _ := g.side.marshal(g.side.handle(g.format, nil), []any{g.IntN(300), "raw"})
		return data[:len(data):len(data)]
	}
	switch v.Type() {
	case timeType:
		v.Set(reflect.ValueOf(g.time()))
	case reflect.TypeFor[Pairs]():
		var pairs Pairs
		for range g.length(depth) {
			pairs = append(pairs, fmt.Sprint("k", len(pairs)), g.value(oneOf(g, scalarTypes...)).Elem().Interface())
		}
		v.Set(reflect.ValueOf(pairs))
	case reflect.TypeFor[WordPairs]():
		v.Set(reflect.ValueOf(WordPairs{"b", g.text(), "a", g.text()}))
	case g.side.raw:
		v.SetBytes(encoded())
	case g.side.rawExt:
		v.Field(0).SetUint(oneOf[uint64](g, 9, 24, 130))
		if g.IntN(2) == 0 {
			v.Field(1).SetBytes(encoded())
		} else {
			v.Field(2).Set(reflect.ValueOf(g.text()))
		}
	default:
		return false
	}
	return true
}

// fillMap gives v no two keys that are written alike, and one at most unless maps are sorted.
func (g *generator) fillMap(v reflect.Value, depth int) {
	t, n := v.Type(), g.length(depth)
	v.Set(reflect.MakeMap(t))
	if !g.has("Canonical") {
		n = min(n, 1)
	}
	seen := map[string]bool{}
	for range n {
		key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		if t.Key() == anyType {
			key.Set(g.value(oneOf(g, typesOf("", "", 0, uint8(0), false, 0.0)...)).Elem())
		} else {
			g.fill(key, 1)
		}
		g.fill(value, depth-1)
		name := fmt.Sprint(key)
		if when, ok := key.Interface().(time.Time); ok {
			name = fmt.Sprint((when.Unix() + 1) / 120)
		}
		if !seen[name] && name != "-0" && !strings.Contains(name, "NaN") && !strings.Contains(name, "Inf") {
			seen[name] = true
			v.SetMapIndex(key, value)
		}
	}
}
