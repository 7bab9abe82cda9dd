package godwit

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Extension serializes values of any type T as values of type W, in place of
// whatever methods T has. Make the option once and reuse it, since compiled
// types are kept by option.
//
// A mark applies in the formats that have its kind, and lets an any decode to
// a T. Input is accepted with the mark or with none. If T is a pointer or an
// interface, nil is handled without the functions. Either function may be nil
// if its direction is not needed.
func Extension[T, W any](encode func(T) (W, error), decode func(W) (T, error), marks ...Mark) Option {
	e := &plan.Extension{
		Type:     reflect.TypeFor[T](),
		Wire:     reflect.TypeFor[W](),
		Walker:   walk.Extensions{},
		ToWire:   func(v, wire any) error { return convert(encode, v, wire) },
		FromWire: func(v, wire any) error { return convert(decode, wire, v) },
	}
	for _, m := range marks {
		if m.isTag {
			e.HasTag, e.Tag = true, m.tag
		} else if m.isNumber {
			e.HasNumber, e.Number = true, m.number
		}
	}
	if e.Number < -128 || e.Number > 255 {
		return invalid("extension number %d is not from -128 to 255", e.Number)
	}
	return Option(e.Override().Option())
}

func convert[From, To any](f func(From) (To, error), from, to any) error {
	if f == nil {
		return fault.Unsupported("the extension has no function for this direction")
	}
	result, err := f(*from.(*From))
	if err == nil {
		*to.(*To) = result
	}
	return err
}

// A Mark says on the wire which [Extension] wrote a value.
type Mark struct {
	isTag, isNumber bool
	tag             uint64
	number          int
}

// TagNumber puts the value under a tag in CBOR.
func TagNumber(tag uint64) Mark { return Mark{isTag: true, tag: tag} }

// ExtNumber makes the value an [Ext] in MessagePack, Binc and Simple. Its data
// are the wire value itself if that is bytes, and otherwise its encoding.
func ExtNumber(number int) Mark { return Mark{isNumber: true, number: number} }
