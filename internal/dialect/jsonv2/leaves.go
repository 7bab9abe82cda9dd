//go:build go1.27 && goexperiment.jsonv2 && !godwit.safe

package jsonv2

import (
	"bytes"
	"encoding/base64"
	"reflect"
	"strconv"

	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// The hooks of numbers in strings. The engine has its own steps for the integers.
var (
	quotedInteger = &plan.Hook{Name: "a quoted integer", Quotes: true, Encode: writeQuotedInteger, Decode: foreign.Decode, HidesAddress: true}
	quotedFloat   = &plan.Hook{Name: "a quoted float", Encode: writeQuotedFloat, Decode: readQuotedFloat, HidesAddress: true}
)

func writeQuotedInteger(w token.Writer, v reflect.Value) error {
	if v.CanInt() {
		return w.String(strconv.FormatInt(v.Int(), 10))
	}
	return w.String(strconv.FormatUint(v.Uint(), 10))
}

func writeQuotedFloat(w token.Writer, v reflect.Value) error {
	if !jsonwire.IsFinite(v.Float()) {
		return foreign.Encode(w, v)
	}
	out := w.Out()
	out.Buf = append(out.Buf, '"')
	err := w.Float(v.Float(), v.Type().Bits())
	out.Buf = append(out.Buf, '"')
	return err
}

func readQuotedFloat(r token.Reader, v reflect.Value) error {
	text, err := r.Text()
	if err != nil || !jsonwire.IsNumber(text) {
		return errDeclined
	}
	f, err := strconv.ParseFloat(string(text), v.Type().Bits())
	v.SetFloat(f)
	return err
}

func writeByteArray(w token.Writer, v reflect.Value) error { return w.Bytes(v.Bytes()) }

// readBytes reads base64 into a slice, or into an array of just that length.
func readBytes(r token.Reader, v reflect.Value) error {
	text, err := r.Text()
	if err != nil || bytes.ContainsAny(text, "\r\n") {
		return errDeclined
	}
	if v.Kind() == reflect.Slice {
		data, err := base64.StdEncoding.AppendDecode([]byte{}, text)
		v.SetBytes(data)
		return err
	}
	var space [64]byte
	data, err := base64.StdEncoding.AppendDecode(space[:0], text)
	if err != nil || len(data) != v.Len() {
		return errDeclined
	}
	copy(v.Bytes(), data)
	return nil
}
