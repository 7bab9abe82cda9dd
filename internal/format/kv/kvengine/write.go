//go:build !godwit.safe

package kvengine

import (
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/kv/kvtoken"
	"github.com/godwit-codec/godwit/internal/format/kv/kvwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// appendRecord writes a struct of scalars as a whole record, with no Writer.
func (p *program) appendRecord(dst []byte, v mem.Pointer) ([]byte, error) {
	b, next := p.appendScalars(dst, nil, 0, v)
	switch {
	case next < len(p.code):
		w := p.profile.NewWriter()
		w.Out().Buf = dst
		err := p.run(w, v)
		return w.Out().Buf, err
	case len(b) == len(dst):
		b = append(b, ":"+kvwire.EmptyMap+"\n"...)
	}
	return b, nil
}

// run writes the struct at v under the Writer's path.
func (p *program) run(tw token.Writer, v mem.Pointer) error {
	w := tw.(*kvtoken.Writer)
	if err := w.Enter(); err != nil {
		return fault.For(err, p.node.Type)
	}
	_ = w.BeginMap(token.Uncounted) // never fails
	written := 0                    // runs of lines
	for i := 0; i < len(p.code); i++ {
		start := len(w.Buf)
		w.Buf, i = p.appendScalars(w.Buf, w.Prefix(), i, v)
		if len(w.Buf) > start {
			written++
		}
		if i == len(p.code) {
			break
		}
		st := &p.code[i]
		value, ok := walk.FieldOf(p.typ.Value(v), st.field)
		if !ok || st.field.Omit != plan.OmitNever && st.field.Omits(value) {
			continue
		}
		w.Path = append(w.Prefix(), st.key[:len(st.key)-1]...)
		if err := core.EncoderOf(st.field.Node).Run(w, core.RefTo(value)); err != nil {
			return fault.For(fault.At(err, st.field.Step()), p.node.Type)
		}
		w.Buf = w.Spill(w.Buf)
		written++
	}
	w.Leave()
	return w.EndMap(token.Uncounted, written)
}

// appendScalars runs the steps from i on, and returns the index of the
// first that it has no shortcut for.
func (p *program) appendScalars(b, prefix []byte, i int, v mem.Pointer) ([]byte, int) {
	for ; i < len(p.code); i++ {
		st := &p.code[i]
		if st.op == putCall {
			break
		}
		field, start := mem.Add(v, st.offset), len(b)
		if probe := &st.probe; probe.Size > 0 && mem.LoadUint(mem.Add(field, probe.Offset), 8*int(probe.Size))&probe.Mask == 0 {
			continue
		}
		if len(prefix) > 0 {
			b = append(b, prefix...)
		}
		if len(st.key) <= shortKey && cap(b)-len(b) >= shortKey {
			*(*[shortKey]byte)(mem.End(b)) = st.short
			b = b[:len(b)+len(st.key)]
		} else {
			b = append(b, st.key...)
		}
		switch st.op {
		case putBool:
			b = strconv.AppendBool(b, *(*bool)(field))
		case putInt:
			b = jsonwire.AppendInt(b, mem.LoadInt(field, st.bits))
		case putUint:
			b = jsonwire.AppendUint(b, mem.LoadUint(field, st.bits))
		case putFloat:
			b = kvwire.AppendFloat(b, loadFloat(field, st.bits), st.bits, p.digits)
		case putString:
			if st.field.Node.ChecksUTF8 && !fast.ValidUTF8String(*(*string)(field)) {
				return b[:start], i
			}
			b = kvwire.AppendString(b, *(*string)(field))
		case putTime:
			var err error
			b, err = kvwire.AppendTime(b, *(*time.Time)(field))
			if err != nil {
				return b[:start], i
			}
		}
		b = append(b, '\n')
	}
	return b, i
}

func loadFloat(p mem.Pointer, bits int) float64 {
	if bits == 32 {
		return float64(*(*float32)(p))
	}
	return *(*float64)(p)
}
