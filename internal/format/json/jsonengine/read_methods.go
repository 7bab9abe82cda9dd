//go:build !godwit.safe

package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/walk"
)

// byUnmarshalText passes the string at i to the method of the value at p.
func (r reader) byUnmarshalText(prog *readProgram, p mem.Pointer, i int) (int, error) {
	end := jsonwire.ScanString(r.Buf, i+1)
	if end >= len(r.Buf) || r.Buf[end] != '"' {
		return r.byReference(prog, p, i)
	}
	r.Pos = end + 1
	err := walk.CallUnmarshaler(prog.node, prog.typ.Addr(p), r.Buf[i+1:end])
	return end + 1, r.methodError(prog, p, err, i)
}

// byUnmarshalJSON passes the value at i to the method of the value at p.
func (r reader) byUnmarshalJSON(prog *readProgram, p mem.Pointer, i int) (int, error) {
	allowed := r.TryHop(r.Config.MaxDepth)
	r.Unhop() // the method cannot come back to this reader
	if !allowed {
		return r.byReference(prog, p, i)
	}
	end := r.TrySkip(i)
	if end == 0 {
		return r.byReference(prog, p, i)
	}
	r.Pos = end
	return end, r.methodError(prog, p, jsontoken.ReadJSON(&r.Input, prog.typ.Addr(p), r.Buf[i:end:end], i), i)
}

// byExtension reads the wire value at i, which is not null, and converts it into the value at p.
func (r reader) byExtension(prog *readProgram, p mem.Pointer, i int) (int, error) {
	if !r.TryHop(r.Config.MaxDepth) || !r.Spend(int64(prog.elem.typ.Size)) {
		r.Unhop()
		return r.byReference(prog, p, i)
	}
	wire := wireOf(&r.Wire, prog.elem.node, prog.elem.typ)
	end, err := r.value(prog.elem, wire, i)
	r.Unhop()
	if err != nil && !r.startsValue(i) {
		return r.byReference(prog, p, i)
	}
	if err == nil {
		r.Pos = end
		self, from := prog.typ.Addr(p), prog.elem.typ.Addr(wire)
		err = walk.ConvertAt(&r.Input, prog.node, self, from, i)
	}
	r.Wire.Text = ""
	return end, r.methodError(prog, p, err, i)
}

// methodError returns the error, if any, of a method of the value at p, which was given
// the input at offset at.
func (r reader) methodError(prog *readProgram, p mem.Pointer, err error, at int) error {
	if err == nil {
		return nil
	}
	return walk.FailedRead(r.Reader, prog.node, prog.typ.Value(p), fault.From(err, at))
}
