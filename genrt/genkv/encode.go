//go:build !godwit.safe

package genkv

import (
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/kv/kvtoken"
	"github.com/godwit-codec/godwit/internal/format/kv/kvwire"
	"github.com/godwit-codec/godwit/internal/format/textkey"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/gen/shape/kvshape"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// encodeFunc is the shape of generated functions, once the type of the value is forgotten.
type encodeFunc = func(Encoder, *genrt.Node, []byte, mem.Pointer) ([]byte, error)

// Encodes describes a function that writes a T.
func Encodes[T any](f func(Encoder, *genrt.Node, []byte, *T) ([]byte, error), fingerprint uint64) genrt.Func {
	// A *T is passed just as an untyped pointer is.
	return genrt.Func{Type: reflect.TypeFor[T](), Fingerprint: fingerprint, Call: *(*encodeFunc)(mem.Pointer(&f))}
}

// Register makes the format use the functions in types, which call those in parts.
func Register(format string, types, parts []genrt.Func) {
	bind.Register(format, func(p *core.Profile) bind.Runtime {
		return &runtime{detached: newSession(p.NewDetachedWriter().(*kvtoken.Writer))}
	}, types, parts)
}

type runtime struct {
	kvshape.Family
	// detached serves structs of scalars at top level, which leave its Path empty.
	detached *session
}

// Prepare implements bind.Runtime.
func (rt *runtime) Prepare(n *genrt.Node) {
	if n.Plan.Kind == plan.Map {
		n.Spell = textkey.Speller(n.Plan)
	}
}

// Decoder implements bind.Runtime. No function reads.
func (rt *runtime) Decoder(*genrt.Node, any) *core.Decoder { return nil }

// Encoder implements bind.Runtime.
func (rt *runtime) Encoder(n *genrt.Node, call any) *core.Encoder {
	encode := call.(encodeFunc)
	e := &core.Encoder{Run: func(tw token.Writer, v core.Ref) (err error) {
		w := tw.(*kvtoken.Writer)
		s, ok := w.Generated.(*session)
		if !ok {
			s = newSession(w)
			w.Generated = s
		}
		s.Streams = w.Sink != nil
		own := len(w.Path)
		w.Buf, err = encode(Encoder{s: s, depth: w.Depth}, n, w.Buf, v)
		w.Path = w.Path[:own]
		return err
	}}
	needsPath := func(field *genrt.Node) bool { return !field.Leaf || field.Plan.Kind == plan.Pointer }
	if n.Plan.Kind == plan.Struct && n.Plan.Layout.CatchAll == nil && !slices.ContainsFunc(n.Fields, needsPath) {
		e.Append = func(dst []byte, v core.Ref) ([]byte, error) { return encode(Encoder{s: rt.detached}, n, dst, v) }
	}
	return e
}

// An Encoder is a place in a value that is being written. On entry to a
// function, the Writer's Path is that of its value.
type Encoder struct {
	s      *session
	depth  int
	prefix int // how much of Path all the paths in the container start with
}

type session struct {
	w      *kvtoken.Writer
	digits int // of floats
	bind.Writer
}

func newSession(w *kvtoken.Writer) *session {
	return &session{w, kvtoken.FloatDigits(w.Config), bind.NewWriter(w)}
}

// Enters reports whether n's function may write a value with this many levels of
// containers in place.
func (e Encoder) Enters(n *genrt.Node, levels int) bool { return e.depth+levels <= n.Limit }

// Inner returns the place inside the container at e.
func (e Encoder) Inner() Encoder {
	if w := e.s.w; len(w.Path) > 0 {
		w.Path = append(w.Path, '.')
	}
	return Encoder{e.s, e.depth + 1, len(e.s.w.Path)}
}

// Encode appends *v by another back end.
func Encode[T any](e Encoder, n *genrt.Node, b []byte, v *T) ([]byte, error) {
	return e.s.Other(n, b, mem.Pointer(v), e.depth)
}

// Spill passes the front of a large b on to the stream, if there is one.
func (e Encoder) Spill(b []byte) []byte {
	if e.s.Streams {
		return e.s.Spill(b)
	}
	return b
}

// Field sets the path to that of the field with the given encoded key.
func (e Encoder) Field(key string) { e.s.w.Path = append(e.s.w.Path[:e.prefix], key...) }

// Key sets the path to that of a map's entry.
func (e Encoder) Key(name string) { e.s.w.Path = kvwire.AppendKey(e.s.w.Path[:e.prefix], name) }

// Index sets the path to that of element k.
func (e Encoder) Index(k int) { e.s.w.Path = jsonwire.AppendUint(e.s.w.Path[:e.prefix], uint64(k)) }

// Prefix starts the line of a field, whose key follows.
func (e Encoder) Prefix(b []byte) []byte {
	if e.prefix > 0 {
		return append(b, e.s.w.Path[:e.prefix]...)
	}
	return b
}

// Path starts a line with the path that has been set.
func (e Encoder) Path(b []byte) []byte { return append(b, e.s.w.Path...) }

// Own starts the line of the container itself, which is empty.
func (e Encoder) Own(b []byte) []byte { return append(b, e.s.w.Path[:max(e.prefix-1, 0)]...) }

// Bool appends x.
func (Encoder) Bool(b []byte, x bool) []byte { return strconv.AppendBool(b, x) }

// Int appends x.
func (Encoder) Int(b []byte, x int64) []byte { return jsonwire.AppendInt(b, x) }

// Uint appends x.
func (Encoder) Uint(b []byte, x uint64) []byte { return jsonwire.AppendUint(b, x) }

// Float appends f, which has the given width.
func (e Encoder) Float(b []byte, f float64, bits int) []byte {
	return kvwire.AppendFloat(b, f, bits, e.s.digits)
}

// String appends s.
func (Encoder) String(b []byte, s string) []byte { return kvwire.AppendString(b, s) }

// Time appends *t.
func (Encoder) Time(_ *genrt.Node, b []byte, t *time.Time) ([]byte, error) {
	if longer, err := kvwire.AppendTime(b, *t); err == nil {
		return longer, nil
	}
	return b, new(kvtoken.Writer).Time(*t) // which words the error
}

// Entries returns a copy of m's entries. Generated code writes List in the
// order of the indexes in Order, with the keys in Texts, and then calls Release.
func Entries[M ~map[K]V, K comparable, V any](n *genrt.Node, m M) *bind.Entries[K, V] {
	return bind.Collect(n, m, true)
}
