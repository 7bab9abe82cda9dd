//go:build !godwit.safe

package gencompact

import (
	"reflect"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/gen/shape/compactshape"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// The shapes of generated functions, once the type of the value is forgotten.
type (
	encodeFunc = func(Encoder, *genrt.Node, []byte, mem.Pointer) ([]byte, error)
	decodeFunc = func(*Decoder, *genrt.Node, int, mem.Pointer) int
)

// writing is the Call of a genrt.Func that writes.
type writing struct {
	encode encodeFunc
	// serializer, if set, returns a compacttoken.Generated, or nil if that is not current.
	serializer func(*genrt.Node) core.Code
}

// Encodes describes a function that writes a T.
func Encodes[T any](f func(Encoder, *genrt.Node, []byte, *T) ([]byte, error), fingerprint uint64) genrt.Func {
	// A *T is passed just as an untyped pointer is.
	return genrt.Func{Type: reflect.TypeFor[T](), Fingerprint: fingerprint, Call: &writing{encode: *(*encodeFunc)(mem.Pointer(&f))}}
}

// Decodes describes a function that reads a T.
func Decodes[T any](f func(*Decoder, *genrt.Node, int, *T) int, fingerprint uint64) genrt.Func {
	return genrt.Func{Type: reflect.TypeFor[T](), Fingerprint: fingerprint, Decodes: true, Call: *(*decodeFunc)(mem.Pointer(&f))}
}

// Register makes the format use the functions in types, which call those in parts.
func Register(format string, types, parts []genrt.Func) {
	bind.Register(format, func(p *core.Profile) bind.Runtime {
		return &runtime{detached: newSession(p.NewDetachedWriter().(*compacttoken.Writer))}
	}, types, parts)
}

type runtime struct {
	compactshape.Family
	detached *session
}

func newSession(w *compacttoken.Writer) *session { return &session{w, bind.NewWriter(w)} }

// Prepare implements bind.Runtime.
func (rt *runtime) Prepare(n *genrt.Node) {
	if n.Plan.Kind == plan.Map {
		n.Spell = compacttoken.Speller(n.Plan)
	}
}

// Encoder implements bind.Runtime.
func (rt *runtime) Encoder(n *genrt.Node, call any) *core.Encoder {
	encode := call.(*writing).encode
	e := &core.Encoder{
		Run: func(tw token.Writer, v core.Ref) (err error) {
			w := tw.(*compacttoken.Writer)
			s, ok := w.Generated.(*session)
			if !ok {
				s = newSession(w)
				w.Generated = s
			}
			s.Streams = w.Sink != nil
			w.Buf, err = encode(Encoder{s, w.Depth}, n, w.Buf, v)
			return err
		},
	}
	if !n.HandsOver() {
		e.Append = func(dst []byte, v core.Ref) ([]byte, error) { return encode(Encoder{s: rt.detached}, n, dst, v) }
	}
	if serializer := call.(*writing).serializer; serializer != nil {
		e.Code = serializer(n)
	}
	return e
}

// Decoder implements bind.Runtime.
func (rt *runtime) Decoder(n *genrt.Node, call any) *core.Decoder {
	decode := call.(decodeFunc)
	return &core.Decoder{Run: func(r token.Reader, v core.Ref) error {
		in := r.In()
		d, ok := in.Generated.(*Decoder)
		if !ok {
			d = &Decoder{bind.NewReader(r), n.Plan.ChecksUTF8}
			in.Generated = d
		}
		d.r.Buf = in.Buf
		return d.r.Finish(n, decode(d, n, in.Pos, v), v)
	}}
}
