//go:build !godwit.safe

package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/walk"
)

// byMarshalText writes the text that the method of the value at v gives.
func (w writer) byMarshalText(n int, st *writeStep, v mem.Pointer) (int, error) {
	text, err := walk.CallMarshaler(w.ForText[:], st.node, st.typ.Addr(v))
	if err != nil {
		return n, walk.FailedWrite(w.Writer, st.node, st.typ.Value(v), err)
	}
	return w.checkedString(n, mem.AsString(text), st.escaping)
}

// checkedString is putString with the error for text that is refused.
func (w writer) checkedString(n int, s string, e jsonwire.Escaping) (int, error) {
	if end := w.putString(n, s, e); end >= 0 {
		return end, nil
	}
	return n, w.String(s)
}

// byMarshalJSON writes what the method of the value at v gives.
func (w writer) byMarshalJSON(n int, st *writeStep, v mem.Pointer) (int, error) {
	w.Buf = w.Buf[:n]
	w.Descend(st.depth)
	err := w.Hop()
	if err == nil {
		err = jsontoken.WriteJSON(w.Writer, st.typ.Addr(v))
	}
	w.Unhop()
	w.Ascend(st.depth)
	if err != nil {
		err = walk.FailedWrite(w.Writer, st.node, st.typ.Value(v), err)
	}
	return len(w.Buf), err
}

// byExtension writes the wire value that the value at v is converted to.
func (w writer) byExtension(n int, st *writeStep, v mem.Pointer) (int, error) {
	err := w.Hop()
	if err != nil {
		return n, err
	}
	wire := wireOf(&w.Wire, st.sub.node, st.sub.typ)
	err = st.node.Extension.ToWire(st.typ.Addr(v), st.sub.typ.Addr(wire))
	if err == nil {
		w.Descend(st.depth)
		n, err = w.one(n, st.sub, wire)
		w.Ascend(st.depth)
	}
	w.Wire.Text = ""
	w.Unhop()
	return n, err
}
