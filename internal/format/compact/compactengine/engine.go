//go:build !godwit.safe

package compactengine

import (
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwalk"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// An engine holds the programs of one profile.
type engine struct {
	compiler
	detached *compacttoken.Writer
}

func newEngine(p *core.Profile) core.Engine {
	return &engine{newCompiler(true), p.NewDetachedWriter().(*compacttoken.Writer)}
}

// Encoder implements core.Engine.
func (e *engine) Encoder(n *plan.Node) *core.Encoder {
	if e.opOf(n) == opReference {
		return nil
	}
	c, deepest := e.programOf(n), n.Deepest(inlineDepth(n))
	encoder := &core.Encoder{Program: core.Program{Code: c}}
	encoder.Run = func(tw token.Writer, v core.Ref) error {
		w := tw.(*compacttoken.Writer)
		depth := w.Depth
		if depth > deepest {
			return compactwalk.Encode(w, n, encoder.Value(v))
		}
		o := output{w: w}
		at, err := c.write(&o, o.resume(w.Buf), v, fast.Single, depth)
		w.Buf, w.Depth = o.bytes(at), depth
		return err
	}
	if deepest >= 0 {
		encoder.Append = func(dst []byte, v core.Ref) ([]byte, error) {
			o := output{w: e.detached}
			if cap(dst)-len(dst) < stepRoom {
				dst = o.w.Grow(dst, stepRoom)
			}
			at, err := c.write(&o, o.adopt(dst), v, fast.Single, 0)
			return o.bytes(at), err
		}
	}
	return encoder
}

// Decoder implements core.Engine.
func (e *engine) Decoder(n *plan.Node) *core.Decoder {
	if e.opOf(n) == opReference {
		return nil
	}
	c, deepest := e.programOf(n), n.Deepest(inlineDepth(n))
	decoder := &core.Decoder{Program: core.Program{Code: c}}
	decoder.Run = func(tr token.Reader, v core.Ref) (err error) {
		r := tr.(*compacttoken.Reader)
		depth := r.Depth
		if depth > deepest {
			return compactwalk.Decode(r, n, decoder.Value(v))
		}
		r.Pos, err = c.read(r, r.Pos, v, fast.Single, depth)
		r.Depth = depth
		return err
	}
	if deepest >= 0 && c.isFlat() {
		decoder.Flat = c.readFlat
	}
	return decoder
}
