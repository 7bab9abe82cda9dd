//go:build !godwit.safe

package jsonengine

import (
	"encoding"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/mem"
)

// byMarshalText appends the text that the method of the value at v gives.
func (w writer) byMarshalText(b []byte, st *writeStep, v mem.Pointer) (_ []byte, err error) {
	var text []byte
	if receiver := st.typ.Addr(v); st.node.Appends {
		text, err = receiver.(encoding.TextAppender).AppendText(w.ForText[:0])
	} else {
		text, err = receiver.(encoding.TextMarshaler).MarshalText()
	}
	if err != nil {
		return b, fault.From(err, fault.NoOffset)
	}
	w.Buf = b
	err = w.String(mem.AsString(text)) // which keeps nothing
	return w.Buf, err
}

// byMarshalJSON appends what the method of the value at v gives.
func (w writer) byMarshalJSON(b []byte, st *writeStep, v mem.Pointer) ([]byte, error) {
	w.Buf = b
	w.Descend(st.depth)
	err := w.Hop()
	if err == nil {
		err = jsontoken.WriteJSON(w.Writer, st.typ.Addr(v))
	}
	w.Unhop()
	w.Ascend(st.depth)
	return w.Buf, err
}
