package vmihailenco

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"time"

	theirs "github.com/vmihailenco/msgpack/v5"

	ours "github.com/godwit-codec/godwit/dropin/vmihailenco/msgpack"
	"github.com/godwit-codec/godwit/internal/testkit"
)

// Packed is a Marshaler by value.
type Packed struct{ N uint8 }

func (p Packed) MarshalMsgpack() ([]byte, error) { return []byte{0x91, 0xcc, p.N}, nil }
func (p *Packed) UnmarshalMsgpack(data []byte) error {
	p.N = data[len(data)-1]
	return nil
}

// Pinned is written only where it has an address.
type Pinned struct{ Text string }

func (p *Pinned) MarshalBinary() ([]byte, error) { return []byte(p.Text), nil }
func (p *Pinned) UnmarshalBinary(data []byte) error {
	p.Text = string(data)
	return nil
}

// Mixed has another method through a pointer than by value.
type Mixed int8

func (m Mixed) MarshalText() ([]byte, error)     { return []byte{byte(m)}, nil }
func (m *Mixed) MarshalMsgpack() ([]byte, error) { return []byte{0xd0, byte(*m)}, nil }

// Badge is extension 9.
type Badge struct{ Data []byte }

func (b *Badge) MarshalMsgpack() ([]byte, error) { return b.Data, nil }
func (b *Badge) UnmarshalMsgpack(data []byte) error {
	b.Data = append([]byte{}, data...)
	return nil
}

// Pair has registered functions, which call back into the library.
type Pair struct {
	A map[string]any
	B []int16
}

func encodePair[E encoder](e E, v reflect.Value) error {
	if err := e.EncodeArrayLen(2); err != nil {
		return err
	}
	return e.EncodeMulti(v.Field(0).Interface(), v.Field(1).Interface())
}

func decodePair[D decoder](d D, v reflect.Value) error {
	if n, err := d.DecodeArrayLen(); err != nil || n != 2 {
		return errors.Join(err, errors.New("no pair"))
	}
	return d.DecodeMulti(v.Field(0).Addr().Interface(), v.Field(1).Addr().Interface())
}

func init() {
	ours.RegisterExt(9, (*Badge)(nil))
	theirs.RegisterExt(9, (*Badge)(nil))
	ours.Register(Pair{}, encodePair[*ours.Encoder], decodePair[*ours.Decoder])
	theirs.Register(Pair{}, encodePair[*theirs.Encoder], decodePair[*theirs.Decoder])

	// The original keeps, for a pointer, whatever it chose when it first saw one, and
	// its choice depends on whether it has seen the target's type.
	for _, v := range []any{new(Mixed), new(Packed), new(Pinned), new(testkit.Word), new(testkit.Stamp)} {
		_, _ = theirs.Marshal(v)
	}
}

var ownTypes = append(testkit.TypesOf(Packed{}, Pinned{}, Mixed(0), Badge{}, Pair{}, time.Second, &time.Time{},
	[]string{}, map[string]any{}, map[string]string{}, map[string]bool{}, []any{}), reflect.TypeFor[error]())

var basicTypes = append(testkit.TypesOf("", "", 0, int32(0), uint8(0), 0.0, false, time.Time{}), reflect.TypeFor[any]())

func randomType(g *testkit.Gen, depth int) reflect.Type {
	switch n := g.IntN(12); {
	case n < 4 && depth > 0:
		return randomStruct(g, depth-1)
	case n == 4 && depth > 0:
		elem := randomType(g, depth-1)
		return testkit.Pick(g, reflect.SliceOf(elem), reflect.PointerTo(elem), reflect.ArrayOf(2, elem), reflect.MapOf(basicTypes[0], elem))
	case n < 7:
		return testkit.Pick(g, ownTypes...)
	case n == 7:
		return g.Type()
	}
	return testkit.Pick(g, basicTypes...)
}

// randomStruct draws on few names, so that fields, aliases and embedded structs clash.
func randomStruct(g *testkit.Gen, depth int) reflect.Type {
	var fields []reflect.StructField
	names := []string{"A", "B", "C", "D", "E", "F", "G", "H"}
	tag := func(text string) reflect.StructTag {
		return reflect.StructTag(testkit.Pick(g, "msgpack", "msgpack", "msgpack", "json") + ":" + strconv.Quote(text))
	}
	for _, i := range g.Perm(len(names))[:g.IntN(6)] {
		f := reflect.StructField{Name: names[i], Type: randomType(g, depth)}
		text := testkit.Pick(g, "", "", "", "", "A", "b", "-", " c ", "'x,y'", `'it\'s'`, "alias:B") +
			testkit.Pick(g, "", "", "", ",omitempty", ", omitempty", ",alias:C", ",alias:'b'", ",other:(a,omitempty)")
		switch kind := f.Type.Kind(); {
		case depth > 0 && g.OneIn(4):
			f.Type, f.Anonymous = randomStruct(g, depth-1), true
			text += testkit.Pick(g, "", "", "", ",inline", ",noinline")
			if g.OneIn(3) {
				f.Type = reflect.PointerTo(f.Type)
			}
		case (kind == reflect.String || kind == reflect.Interface) && g.OneIn(5):
			text += ",intern"
		}
		f.Tag = tag(text)
		fields = append(fields, f)
	}
	if g.OneIn(4) {
		fields = slices.Insert(fields, g.IntN(len(fields)+1), reflect.StructField{
			Name: "_msgpack", PkgPath: "vmihailenco", Type: reflect.TypeFor[struct{}](),
			Tag: tag(testkit.Pick(g, ",as_array", ",asArray", ",omitempty", "as_array")),
		})
	}
	return reflect.StructOf(fields)
}

// contains reports whether test holds for v or for anything in it.
func contains(v reflect.Value, test func(reflect.Value) bool) (found bool) {
	if !v.IsValid() {
		return false
	}
	found = test(v)
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return found || contains(v.Elem(), test)
	case reflect.Struct:
		for i := 0; i < v.NumField() && v.Type() != reflect.TypeFor[time.Time](); i++ {
			found = found || contains(v.Field(i), test)
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		for _, elem := range v.Seq2() {
			found = found || contains(elem, test)
		}
	}
	return found
}
