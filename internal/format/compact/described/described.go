// Package described writes the values whose shape no Go type gives: what an any
// holds, and what a Selfer writes. Within compact data each is a byte slice
// that holds one value of a small tagged format, so it has the whole data model
// and the conversions of the other binary formats.
package described

import (
	"reflect"
	"sync"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedengine"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// refusePrivateFields keeps an any from dropping what compact writes elsewhere.
func refusePrivateFields(b *plan.Builder, n *plan.Node) bool {
	b.Later(func() {
		if n.Kind != plan.Struct {
			return
		}
		if name := b.PrivateField(n.Type); name != "" {
			n.Refuse("an any cannot hold the unexported field " + name + "; register the type with godwit.Union")
		}
	})
	return false
}

// A Codec writes and reads described values under one set of options.
type Codec struct {
	profile func() *core.Profile
	readers sync.Pool
}

// buffers hold a described value until its length is known.
var buffers fast.Pool[fast.Buffer]

// ForAny returns the Codec of what an any holds in the compact profile outer.
func ForAny(outer *core.Profile) *Codec { return newCodec(outer, refusePrivateFields) }

// ForSelfers returns the Codec of what hooks write as tokens. It has the same bytes,
// and takes more types.
func ForSelfers(outer *core.Profile) *Codec { return newCodec(outer, nil) }

func newCodec(outer *core.Profile, own plan.Rule) *Codec {
	return &Codec{profile: sync.OnceValue(func() *core.Profile {
		d, c := taggedengine.NewDriver(plan.Traits{Name: "compact", HasTags: true, Untag: plan.UnwrapTags, HasExts: true, Own: own}, spec), outer.Config
		d.Selfer = outer.Driver.Selfer
		c.Flags |= config.NoGenerated // code that was generated for compact is positional
		return core.NewProfile(d, c)
	})}
}

// twin returns p's node for the values of the positional node n.
func twin(p *plan.Planner, n *plan.Node) *plan.Node {
	t := p.Node(n.Type)
	if t.Kind == plan.Convert {
		return t.Elem // an extension from the type to itself, which led to n
	}
	return t
}

// Encode writes v, a value of the positional node n.
func (c *Codec) Encode(w *compacttoken.Writer, n *plan.Node, v reflect.Value) error {
	p := c.profile()
	inner := p.Borrow()
	buffer := buffers.Get()
	out := inner.Out()
	out.Buf, out.Nesting, out.Config = buffer.Empty(), w.Nesting, w.Config
	if err := twin(p.Encoding, n).Encode(inner, v); err != nil {
		return err
	}
	err := w.Bytes(out.Buf)
	buffer.Keep(out.Buf, len(out.Buf))
	buffers.Put(buffer)
	p.GiveBack(inner)
	return err
}

// Decode reads data, the content of the byte slice that r has just consumed,
// into v, a value of the positional node n.
func (c *Codec) Decode(r *compacttoken.Reader, data []byte, n *plan.Node, v reflect.Value) error {
	p := c.profile()
	inner, ok := c.readers.Get().(token.Reader)
	if !ok {
		inner = p.NewReader()
	}
	in := inner.In()
	in.Config = r.Config
	in.Open(data)
	in.Nesting, in.Budget, in.Slab, in.Aliases = r.Nesting, r.Budget, r.Slab, r.Aliases
	err := twin(p.Decoding, n).Decode(inner, v)
	if err == nil && in.Pos < len(data) {
		err = fault.New(fault.ErrSyntax, in.Pos, "%d more bytes follow the described value", len(data)-in.Pos)
	}
	r.Budget, r.Slab = in.Budget, in.Slab
	in.Buf, in.Slab = nil, mem.Slab{}
	inner.Reset()
	c.readers.Put(inner)
	if err == nil {
		return nil
	}
	e := fault.From(err, 0)
	if end := r.Offset(); end == fault.NoOffset {
		e.Offset = fault.NoOffset
	} else {
		e.Offset = max(e.Offset, 0) + int64(end-len(data))
	}
	return e
}
