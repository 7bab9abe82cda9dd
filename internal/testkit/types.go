package testkit

import (
	"math/big"
	"net/netip"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// TypesOf returns the types of values.
func TypesOf(values ...any) (types []reflect.Type) {
	for _, v := range values {
		types = append(types, reflect.TypeOf(v))
	}
	return types
}

var (
	anyType    = reflect.TypeFor[any]()
	stringType = reflect.TypeFor[string]()

	integerTypes = TypesOf(0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), uintptr(0), Level(0), Octet(0))
	commonTypes  = TypesOf(false, 0, int64(0), 0.0, float32(0), "", "", Name(""), Ratio(0))
	specialTypes = TypesOf([]byte{}, [3]byte{}, time.Time{}, time.Time{}, big.Int{}, netip.Addr{}, struct{}{},
		Blob{}, Names{}, Scores{}, Tree{}, Ping{}, Nest{}, Boxed{}, Word{}, Stamp{}, Maybe{})
	complexTypes   = TypesOf(complex64(0), complex128(0))
	scalarKeyTypes = TypesOf(false, 0.0, float32(0))
	otherKeyTypes  = append(TypesOf([2]int8{}, [2]byte{}, Maybe{}, Stamp{}), anyType)
)

// Type returns a random type, most often a struct.
func (g *Gen) Type() reflect.Type {
	if g.OneIn(4) {
		return g.typeOf(3)
	}
	return g.structOf(3, false)
}

func (g *Gen) typeOf(depth int) reflect.Type {
	if depth <= 0 {
		return g.leaf()
	}
	switch g.IntN(12) {
	case 0, 1:
		return reflect.SliceOf(g.typeOf(depth - 1))
	case 2:
		return reflect.ArrayOf(Pick(g, 0, 1, 2, 3, 4, 5), g.typeOf(depth-2))
	case 3:
		return reflect.MapOf(g.keyType(), g.typeOf(depth-1))
	case 4:
		return reflect.PointerTo(g.typeOf(depth - 1))
	case 5, 6:
		return g.structOf(depth-1, false)
	}
	return g.leaf()
}

func (g *Gen) leaf() reflect.Type {
	switch n := g.IntN(24); {
	case n < 6:
		return Pick(g, integerTypes...)
	case n < 11:
		return Pick(g, specialTypes...)
	case n < 13 && !g.NoAny:
		return anyType
	case n == 13 && g.Complex:
		return Pick(g, complexTypes...)
	case n == 14:
		return reflect.ArrayOf(Pick(g, 8, 16, 17, 40), Pick(g, integerTypes...))
	}
	return Pick(g, commonTypes...)
}

func (g *Gen) keyType() reflect.Type {
	switch g.IntN(8) {
	case 0, 1:
		return Pick(g, integerTypes...)
	case 2:
		return Pick(g, reflect.TypeFor[Name](), reflect.TypeFor[Word]())
	case 3:
		if g.ScalarKeys {
			return Pick(g, scalarKeyTypes...)
		}
	case 4:
		if t := Pick(g, otherKeyTypes...); g.AnyKeys && (t != anyType || !g.NoAny) {
			return t
		}
	}
	return stringType
}

// structOf makes a struct. One that is to be embedded starts with a field that
// is always written, so that a pointer to it comes back.
func (g *Gen) structOf(depth int, embedded bool) reflect.Type {
	var fields []reflect.StructField
	if embedded {
		fields = append(fields, reflect.StructField{Name: g.goName(), Type: reflect.TypeFor[int](), Tag: `godwit:",required"`})
	} else if g.OneIn(10) {
		fields = append(fields, reflect.StructField{
			Name: "_", PkgPath: "testkit", Type: reflect.TypeFor[struct{}](), Tag: `godwit:",toarray"`,
		})
	}
	if embedded && (g.Lossless || !g.OneIn(8)) {
		fields[0].Tag = ""
	}
	for range Pick(g, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 6*depth) {
		f := reflect.StructField{Name: g.goName()}
		if depth > 0 && g.OneIn(10) {
			f.Type, f.Anonymous = g.structOf(depth-1, true), true
			if g.OneIn(2) {
				f.Type = reflect.PointerTo(f.Type)
			}
		} else {
			f.Type, f.Tag = g.typeOf(depth), g.tag()
		}
		if !slices.ContainsFunc(fields, func(o reflect.StructField) bool { return o.Name == f.Name }) {
			fields = append(fields, f)
		}
	}
	return reflect.StructOf(fields)
}

// name returns a name that no other field has, of a length on either side of
// a word's and of a short string's.
func (g *Gen) name() string {
	g.names++
	return strings.Repeat("abcdefghij", 30)[:Pick(g, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 12, 13, 14, 21, 29, 30, 40, 40+230*g.IntN(2)*g.IntN(2))] + strconv.Itoa(g.names)
}

func (g *Gen) goName() string {
	if !g.Lossless && g.OneIn(8) {
		return Pick(g, "A", "B", "Ab", "AB")
	}
	return "F" + g.name()
}

func (g *Gen) tag() reflect.StructTag {
	var text string
	switch g.IntN(12) {
	case 0, 1, 2:
		text = Pick(g, "n", "n", "n", "é", "a b.", "<") + g.name()
	case 3:
		g.names++
		text = strconv.Itoa(Pick(g, g.names, -g.names, g.names+1e6)) + ",keyasint"
	case 4:
		if !g.Lossless {
			text = Pick(g, "A", "a", "ab", "-,")
		}
	case 5:
		if g.OneIn(3) {
			return `godwit:"-"`
		}
	}
	text += Pick(g, "", "", "", "", "", "", ",omitempty", ",omitempty", ",omitzero", ",omitempty,omitzero", ",string")
	if g.OneIn(40) && !g.Lossless {
		text += ",required"
	}
	if text == "" {
		return ""
	}
	return reflect.StructTag(Pick(g, "godwit", "json") + ":" + strconv.Quote(text))
}
