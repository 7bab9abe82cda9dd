package core

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Handle is a godwit.Codec without its type parameter. The Codec's methods are inlined
// and call these, which saves a message one call. isNil says that v refers to nothing.
type Handle struct {
	// The nodes are bound to their programs on first use, since a Codec in a
	// package-level variable is made before generated code registers itself.
	encoding, decoding *plan.Node
	limited            *Encoder       // takes the place of encoding's program, if it is set
	settings           *config.Config // of decoding
}

// NewHandle returns the Handle of t for the two directions. It fails if t holds a type that
// can be neither encoded nor decoded.
func NewHandle(e, d Call, t reflect.Type) (Handle, error) {
	n := e.Encoding.Node(t)
	h := Handle{encoding: n, decoding: d.Decoding.Node(t), settings: d.Settings}
	if e.HasLimits() {
		h.limited = e.Limited(func(w token.Writer, v Ref) error { return EncoderOf(n).Run(w, v) })
	}
	if err := n.Check(); err != nil && h.decoding.Check() != nil {
		return Handle{}, e.Finish(err)
	}
	return h, nil
}

func (h *Handle) encoder() *Encoder {
	if h.limited != nil {
		return h.limited
	}
	return EncoderOf(h.encoding)
}

// Append is [Encoder.AppendTo].
func (h *Handle) Append(dst []byte, v Ref, isNil bool) ([]byte, error) {
	if isNil || h.encoding == nil {
		return dst, h.Misuse()
	}
	e, _ := h.encoding.Bound.Load().(*Encoder)
	if e == nil || h.limited != nil || e.Append == nil || !e.hasRoom(dst) {
		return h.encoder().AppendTo(dst, v)
	}
	b, err := e.Append(dst, v)
	if err != nil || cap(b) != cap(dst) {
		return e.appended(dst, b, err)
	}
	return b, nil
}

// Marshal is [Encoder.Marshal].
func (h *Handle) Marshal(v Ref, isNil bool) ([]byte, error) {
	if isNil || h.encoding == nil {
		return nil, h.Misuse()
	}
	return h.encoder().Marshal(v)
}

// Unmarshal is [Decoder.Unmarshal].
func (h *Handle) Unmarshal(data []byte, v Ref, isNil bool) error {
	if isNil || h.decoding == nil {
		return h.Misuse()
	}
	d, _ := h.decoding.Bound.Load().(*Decoder)
	if d == nil {
		d = DecoderOf(h.decoding)
	}
	return d.UnmarshalUnder(h.settings, data, v)
}

// Generated reports whether generated code serves the type.
func (h *Handle) Generated() bool { return h.encoding != nil && EncoderOf(h.encoding).Generated }

// Node returns the plan by which the type is written, or nil in the zero Handle.
func (h *Handle) Node() *plan.Node { return h.encoding }

// Misuse returns the error for a call of the zero Handle, or else for a nil pointer.
func (h *Handle) Misuse() error {
	n := h.encoding
	if n == nil {
		return fault.Finish(fault.Usage("the Codec was not made by For"), "")
	}
	return ProfileOf(n.Planner).Finish(fault.For(fault.Usage("the pointer to the value is nil"), n.Type))
}
