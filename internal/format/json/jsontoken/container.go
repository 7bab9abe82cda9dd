package jsontoken

import "github.com/godwit-codec/godwit/internal/format/json/jsonwire"

// SeemsWhole reports whether an array or an object begins next, and the buffer either ends
// as a value does or holds comfortably more than size bytes from there.
func (r *Reader) SeemsWhole(size int) bool {
	rest := r.Buf[jsonwire.SkipSpace(r.Buf, r.Pos):]
	if len(rest) == 0 || rest[0] != '{' && rest[0] != '[' {
		return false
	}
	last := rest[len(rest)-1]
	return len(rest) >= size+size/4 || last == '\n' || last == '}' || last == ']'
}
