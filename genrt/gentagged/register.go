//go:build !godwit.safe

package gentagged

import (
	"reflect"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/gen/shape/taggedshape"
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
		return &runtime{Family: taggedshape.Of(p), profile: p}
	}, types, parts)
}

// A runtime serves one profile. Its session and its Decoder are made when they are first needed.
type runtime struct {
	*taggedshape.Family
	profile  *core.Profile
	detached *session
	blank    *Decoder // what the Decoder of each Reader starts as
}

// Prepare implements bind.Runtime.
func (rt *runtime) Prepare(n *genrt.Node) {
	for k := range n.Fields {
		n.Keys = append(n.Keys, rt.Key(n.Plan.Layout.Fields[k]))
	}
	if n.Plan.Kind == plan.Map {
		n.Spell = rt.Speller(n.Plan)
	}
}

// Encoder implements bind.Runtime.
func (rt *runtime) Encoder(n *genrt.Node, call any) *core.Encoder {
	if rt.detached == nil {
		rt.detached = &session{bind.NewWriter(rt.profile.NewDetachedWriter()), newHeads(rt.Tables, &rt.profile.Config)}
	}
	encode, detached := call.(encodeFunc), rt.detached
	e := &core.Encoder{
		Run: func(w token.Writer, v core.Ref) (err error) {
			out := w.Out()
			s, ok := out.Generated.(*session)
			if !ok {
				s = &session{bind.NewWriter(w), detached.heads}
				out.Generated = s
			}
			s.Streams = out.Sink != nil
			out.Buf, err = encode(Encoder{s, out.Depth}, n, out.Buf, v)
			return err
		},
	}
	if !n.HandsOver() {
		e.Append = func(dst []byte, v core.Ref) ([]byte, error) { return encode(Encoder{s: detached}, n, dst, v) }
	}
	return e
}

// Decoder implements bind.Runtime.
func (rt *runtime) Decoder(n *genrt.Node, call any) *core.Decoder {

	if rt.blank == nil {
		rt.blank = &Decoder{leads: &rt.Quick, spec: &rt.Spec, float32: rt.Float32, float64: rt.Float64}
		rt.blank.validates, rt.blank.mergesBytes = n.Plan.ChecksUTF8, n.Plan.Planner.Node(reflect.TypeFor[[]byte]()).Merges
		rt.blank.emptyMap, rt.blank.shortMaps = shortHeads(rt.Tables, taggedtoken.Map)
		rt.blank.emptyText, rt.blank.shortTexts = shortHeads(rt.Tables, taggedtoken.String)
	}
	decode, blank := call.(decodeFunc), rt.blank
	return &core.Decoder{Run: func(r token.Reader, v core.Ref) error {
		in := &r.(*taggedtoken.Reader).Input
		d, ok := in.Generated.(*Decoder)
		if !ok {
			d = new(*blank)
			d.r, in.Generated = bind.NewReader(r), d
		}
		d.r.Buf = in.Buf
		return d.r.Finish(n, decode(d, n, in.Pos, v), v)
	}}
}
