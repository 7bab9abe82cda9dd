package jsontoken

import "github.com/godwit-codec/godwit/internal/format/json/jsonwire"

// AtContainer reports whether the next token is in the buffer and opens an array or an object.
func (r *Reader) AtContainer() bool {
	i := jsonwire.SkipSpace(r.Buf, r.Pos)
	return i < len(r.Buf) && (r.Buf[i] == '{' || r.Buf[i] == '[')
}
