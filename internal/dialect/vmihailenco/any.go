package vmihailenco

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Any reads a value as an interface holds it under d's options.
func (d *Decoder) Any() (any, error) { return d.AnyAs(d.flags.has(LooseInterfaces)) }

// AnyAs is Any with the given choice of LooseInterfaces, which does not reach into a container.
func (d *Decoder) AnyAs(loose bool) (any, error) {
	c, err := d.PeekCode()
	if err != nil {
		return nil, err
	}
	switch leads[c].Form {
	case taggedtoken.FormArray:
		return orNil(Read[[]any](d))
	case taggedtoken.FormMap:
		if d.readMap == nil {
			return orNil(Read[map[string]any](d))
		}
		return d.byUser(d.readMap)
	case formExt:
		return d.byUser((*Decoder).extension)
	}
	return d.scalar(c, loose)
}

func orNil[T any](x T, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return x, nil
}

// Read returns a new value of T, or the zero one with an error.
func Read[T any](d *Decoder) (zero T, _ error) {
	x := new(T)
	err := d.inSession(func(r *reader) error { return r.run(r.profile.Decoding.Node(reflect.TypeFor[T]()), core.RefOf(x)) })
	if err != nil {
		return zero, err
	}
	return *x, nil
}

// readAny is [Decoder.Any] for the reference.
func (r *reader) readAny() (any, error) {
	switch c, _ := r.peekByte(); {
	case leads[c].Form == taggedtoken.FormArray:
		return orNil(walk.AnyList(r, r.profile.Decoding))
	case leads[c].Form == taggedtoken.FormMap && r.d.readMap == nil:
		return orNil(walk.ReadNamedMap(r, r.profile.Decoding))
	case leads[c].Form == formExt && r.profile.readsTimes && len(r.Buf)-r.Pos >= taggedtoken.QuickTimeSize:
		if t, size := quickTime(r.Buf[r.Pos:]); size > 0 {
			r.Pos += size
			return t, nil
		}
	}
	return r.d.Any()
}

// byUser calls read, which runs a user's code, under the limit on nesting.
func (d *Decoder) byUser(read func(*Decoder) (any, error)) (x any, err error) {
	err = d.inSession(func(r *reader) error {
		return r.hop(func() error {
			before := d.input
			x, err = read(d)
			d.input = before
			return err
		})
	})
	return x, err
}

// scalar reads the value whose lead byte, c, is next.
func (d *Decoder) scalar(c byte, loose bool) (any, error) {
	switch form := leads[c].Form; {
	case form == taggedtoken.FormNil:
		return nil, d.Nil()
	case form == taggedtoken.FormBool:
		return orNil(d.Bool())
	case c == wire.Float32 && !loose:
		f, err := d.Float(32)
		return orNil(token.ToFloat32(f), err)
	case form == taggedtoken.FormFloat:
		return orNil(d.Float(64))
	case form == taggedtoken.FormBytes && !loose:
		return orNil(d.Bytes())
	case isText(c):
		return orNil(d.plainString())
	case isInteger(c):
		x, err := d.Uint()
		return orNil(intBoxer(loose)(c, x), err)
	}
	_, _ = d.code() // it has been seen
	return nil, fmt.Errorf("msgpack: unknown code %x decoding interface{}", c)
}

// extension reads a value of the type that is registered for its number.
func (d *Decoder) extension() (any, error) {
	id, size, err := d.ExtHead()
	if err != nil {
		return nil, err
	}
	ext, ok := d.r.profile.decoding.exts[id]
	if !ok {
		return nil, fmt.Errorf("msgpack: unknown ext id=%d", id)
	}
	v := allocated(reflect.New(ext.typ).Elem())
	if err := ext.read(d, v, size); err != nil {
		return nil, err
	}
	return v.Interface(), nil
}

// fillInterface reads into what the interface v holds, or else gives it a value.
func (d *Decoder) fillInterface(v reflect.Value) error {
	if !v.IsNil() {
		return d.DecodeValue(v.Elem())
	}
	x, err := d.Any()
	if err != nil || x == nil {
		return err
	}
	if text, ok := x.(string); ok && v.Type() == errorType {
		x = errors.New(text)
	}
	return assign(v, x)
}

// assign puts x, which is not nil, in the interface v.
func assign(v reflect.Value, x any) error {
	if v.NumMethod() > 0 && !reflect.TypeOf(x).Implements(v.Type()) {
		return fmt.Errorf("msgpack: cannot decode %T into %v", x, v.Type())
	}
	v.Set(reflect.ValueOf(x))
	return nil
}

// TypedMap reads a map whose Go type follows from its first entry, or nil if it has none.
func (d *Decoder) TypedMap() (any, error) {
	return d.byUser(func(d *Decoder) (any, error) {
		count, err := d.MapLen()
		if err != nil || count <= 0 {
			return nil, err
		}
		var entry [2]reflect.Value
		for i := range entry {
			x, err := d.Any()
			if err != nil {
				return nil, err
			}
			entry[i] = reflect.ValueOf(x)
		}
		switch {
		case !entry[0].IsValid() || !entry[1].IsValid():
			return nil, errors.New("msgpack: a typed map cannot start with nil")
		case !plan.Hashable(entry[0]):
			return nil, fmt.Errorf("msgpack: unsupported map key: %v", entry[0].Type())
		}
		m := reflect.MakeMap(reflect.MapOf(entry[0].Type(), entry[1].Type()))
		m.SetMapIndex(entry[0], entry[1])
		for n := d.r.profile.Decoding.Node(m.Type()); count > 1; count-- {
			if err := walk.DecodeMapEntry(d.r, n, m); err != nil {
				return nil, causeOf(err)
			}
		}
		return m.Interface(), nil
	})
}
