package compact

import (
	"io"
	"reflect"
	"sync"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compactengine"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwalk"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// A BinaryWriter takes a value as a series of primitives, in the order of its bytes:
//
//	interface {
//		WriteBool(bool)
//		WriteInt8(int8)
//		WriteUint8(uint8)
//		WriteInt(int64)
//		WriteUint(uint64)
//		WriteFloat32(float32)
//		WriteFloat64(float64)
//		WriteString(string)
//	}
//
// The length of a slice or a map goes to WriteInt, and each element of a []byte
// to WriteUint8. A string is one call of WriteString, which must record its length.
type BinaryWriter = compacttoken.BinaryWriter

// A BinaryReader gives back what a [BinaryWriter] took, and io.EOF at its end:
//
//	interface {
//		ReadBool() (bool, error)
//		ReadInt8() (int8, error)
//		ReadUint8() (uint8, error)
//		ReadInt() (int64, error)
//		ReadUint() (uint64, error)
//		ReadFloat32() (float32, error)
//		ReadFloat64() (float64, error)
//		ReadString() (string, error)
//	}
type BinaryReader = compacttoken.BinaryReader

// A Writer is the [BinaryWriter] that appends the bytes of [Marshal] to its
// field Buf. The zero value is ready for use. Its Bytes method returns Buf, and
// Reset empties it.
type Writer = compacttoken.Buffer

// A Reader is the [BinaryReader] of what a [Writer] or [Marshal] wrote. Its Len
// method returns the number of unread bytes, and Reset(data) starts over. A
// read that fails consumes nothing.
type Reader = compacttoken.Source

// NewReader returns a Reader of data.
func NewReader(data []byte) *Reader {
	r := new(Reader)
	r.Reset(data)
	return r
}

// MakeSerializer returns a function that hands *v to a BinaryWriter, and is safe
// for concurrent use. It fails, naming the field, if T holds an unsupported
// type. If the function fails, the writer may have taken a part of the value.
func MakeSerializer[T any](opts ...godwit.Option) (func(w BinaryWriter, v *T) error, error) {
	p, n, err := planOf[T](opts, false)
	if err != nil {
		return nil, err
	}
	serialize := func(w BinaryWriter, v *T) (err error) {
		stock, isStock := w.(*Writer)
		if w == nil || v == nil || isStock && stock == nil {
			return p.Finish(fault.For(fault.Usage("the writer or the pointer to the value is nil"), n.Type))
		}
		if isStock {
			stock.Buf, err = core.EncoderOf(n).AppendTo(stock.Buf, core.RefOf(v))
			return err
		}
		if err := compactwalk.Serialize(w, n, reflect.ValueOf(v).Elem(), 0, true); err != nil {
			return p.Finish(err)
		}
		return nil
	}
	if fast := compactengine.Serializer(n, serialize); fast != nil {
		return fast, nil
	}
	return serialize, nil
}

// MakeDeserializer returns a function that fills *v from a BinaryReader, as
// [Unmarshal] does from bytes, and is safe for concurrent use. The function
// returns a bare io.EOF if the reader has ended before the value. Memory is
// allocated only as elements arrive, whatever lengths the reader gives.
func MakeDeserializer[T any](opts ...godwit.Option) (func(r BinaryReader, v *T) error, error) {
	p, n, err := planOf[T](opts, true)
	if err != nil {
		return nil, err
	}
	calling := compactwalk.CallingProfile(p).Decoding.Node(n.Type)
	ask := core.DecoderOf(calling).Run
	if fast := compactengine.Deserializer(calling); fast != nil && !p.Config.Has(config.Reference|config.Fingerprint) {
		ask = fast
	}
	readers := &sync.Pool{New: func() any { return p.NewReader() }}
	return func(r BinaryReader, v *T) (err error) {
		tokens := readers.Get().(*compacttoken.Reader)
		switch stock, isStock := r.(*Reader); {
		case r == nil || v == nil || isStock && stock == nil:
			err = fault.For(fault.Usage("the reader or the pointer to the value is nil"), n.Type)
		case isStock:
			err = compacttoken.ReadFrom(stock, tokens, func() error { return core.DecoderOf(n).Run(tokens, core.RefOf(v)) })
		default:
			err = tokens.Ask(r, func() error { return ask(tokens, core.RefOf(v)) })
		}
		readers.Put(tokens)
		if err == nil || err == io.EOF {
			return err
		}
		return p.Finish(err)
	}, nil
}

// planOf returns the checked plan of T for one direction.
func planOf[T any](opts []godwit.Option, decoding bool) (*core.Profile, *plan.Node, error) {
	list := make([]config.Option, len(opts))
	for i, o := range opts {
		list[i] = config.Option(o)
	}
	settings := core.Format(Format).SettingsOf(list)
	if decoding {
		settings.ForDecoding()
	}
	p, err := core.Format(Format).ProfileOf(settings)
	if err != nil {
		return nil, nil, err
	}
	planner := p.Encoding
	if decoding {
		planner = p.Decoding
	}
	n := planner.Node(reflect.TypeFor[T]())
	if err := n.Check(); err != nil {
		return nil, nil, p.Finish(err)
	}
	return p, n, nil
}

// Serialize hands *v to w, with the function that [MakeSerializer] returns for T.
func Serialize[T any](w BinaryWriter, v *T) error {
	serialize, err := made(&serializers, reflect.TypeFor[T](), MakeSerializer[T])
	if err != nil {
		return err
	}
	return serialize(w, v)
}

// Deserialize fills *v from r, with the function that [MakeDeserializer] returns for T.
func Deserialize[T any](r BinaryReader, v *T) error {
	deserialize, err := made(&deserializers, reflect.TypeFor[T](), MakeDeserializer[T])
	if err != nil {
		return err
	}
	return deserialize(r, v)
}

// A functionCache keeps a function for each type, and is read without a lock.
type functionCache struct {
	mu     sync.Mutex
	byType mem.TypeCache
}

var serializers, deserializers functionCache

// made returns c's function for t, which it gets from create the first time.
func made[F any](c *functionCache, t reflect.Type, create func(...godwit.Option) (F, error)) (F, error) {
	if known := c.byType.Get(t); known != nil {
		return known.(F), nil
	}
	f, err := create()
	c.mu.Lock()
	defer c.mu.Unlock()
	if err == nil && c.byType.Get(t) == nil {
		c.byType.Put(t, f)
	}
	return f, err
}
