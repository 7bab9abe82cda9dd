//go:build !godwit.safe

package genjson

import (
	"reflect"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/textkey"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/gen/shape/jsonshape"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// The shapes of generated functions, once the type of the value is forgotten.
type (
	encodeFunc = func(Encoder, *genrt.Node, []byte, mem.Pointer) ([]byte, error)
	decodeFunc = func(*Decoder, *genrt.Node, int, mem.Pointer) int
)

// Encodes describes a function that writes a T.
func Encodes[T any](f func(Encoder, *genrt.Node, []byte, *T) ([]byte, error), fingerprint uint64) genrt.Func {
	// A *T is passed just as an untyped pointer is.
	return genrt.Func{Type: reflect.TypeFor[T](), Fingerprint: fingerprint, Call: *(*encodeFunc)(mem.Pointer(&f))}
}

// Decodes describes a function that reads a T.
func Decodes[T any](f func(*Decoder, *genrt.Node, int, *T) int, fingerprint uint64) genrt.Func {
	return genrt.Func{Type: reflect.TypeFor[T](), Fingerprint: fingerprint, Decodes: true, Call: *(*decodeFunc)(mem.Pointer(&f))}
}

// Register makes a format use the functions in types, which call those in parts.
func Register(format string, types, parts []genrt.Func) {
	bind.Register(format, func(p *core.Profile) bind.Runtime {
		return &runtime{jsonshape.Of(p), newSession(p.NewDetachedWriter().(*jsontoken.Writer))}
	}, types, parts)
}

type runtime struct {
	*jsonshape.Family
	detached *session
}

// Prepare implements bind.Runtime.
func (rt *runtime) Prepare(n *genrt.Node) {
	for k := range n.Fields {
		n.Keys = append(n.Keys, rt.Key(n.Plan.Layout.Fields[k]))
	}
	if n.Plan.Kind == plan.Map {
		n.Spell = textkey.Speller(n.Plan)
	}
}

// Encoder implements bind.Runtime.
func (rt *runtime) Encoder(n *genrt.Node, call any) *core.Encoder {
	encode := call.(encodeFunc)
	run := func(w *jsontoken.Writer, v core.Ref) (err error) {
		s, ok := w.Generated.(*session)
		if !ok {
			s = newSession(w)
			w.Generated = s
		}
		s.Streams = w.Sink != nil
		w.Buf, err = encode(Encoder{s, w.Depth}, n, w.Buf, v)
		return err
	}
	e := &core.Encoder{Run: func(tw token.Writer, v core.Ref) error {
		w := tw.(*jsontoken.Writer)
		if w.Indenting() {
			return w.Indent(func() error { return run(w, v) })
		}
		return run(w, v)
	}}
	if c := n.Plan.Planner.Config; !c.JSON.Indented && !n.HandsOver() {
		e.Append = func(dst []byte, v core.Ref) ([]byte, error) { return encode(Encoder{s: rt.detached}, n, dst, v) }
	}
	return e
}

// Decoder implements bind.Runtime.
func (rt *runtime) Decoder(n *genrt.Node, call any) *core.Decoder {
	decode := call.(decodeFunc)
	return &core.Decoder{Run: func(tr token.Reader, v core.Ref) error {
		r := tr.(*jsontoken.Reader)
		if r.Stream != nil {
			if err := r.Buffer(); err != nil {
				return err
			}
		}
		d, ok := r.Generated.(*Decoder)
		if !ok {
			d = &Decoder{r: bind.NewReader(r), tokens: r}
			r.Generated = d
		}
		d.r.Buf = r.Buf
		return d.r.Finish(n, decode(d, n, d.space(r.Pos), v), v)
	}}
}
