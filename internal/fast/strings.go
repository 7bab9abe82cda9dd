package fast

import "github.com/godwit-codec/godwit/internal/mem"

// Rest returns how much of the current value may lie at Buf[at:]. A new chunk of
// the slab is no larger than that needs.
func (d *Decoding) Rest(at int) int { return len(d.Buf) - d.Beyond - at }

// KeepString returns view, a part of the value that starts at Buf[at], as a string
// for the caller to keep. It reports false if the budget does not cover a copy.
func (d *Decoding) KeepString(view []byte, at int) (string, bool) {
	if d.Aliases {
		return mem.AsString(view), true
	}
	return d.CopyString(view, at)
}

// CopyString is [Decoding.KeepString] for text that is no part of Buf.
func (d *Decoding) CopyString(text []byte, at int) (string, bool) {
	if !d.Spend(int64(len(text))) {
		return "", false
	}
	return d.Slab.String(text, d.Rest(at)), true
}

// KeepBytes is [Decoding.KeepString] for bytes. The result is not nil, and has
// no spare capacity.
func (d *Decoding) KeepBytes(view []byte, at int) ([]byte, bool) {
	if d.Aliases && len(view) > 0 {
		return view[:len(view):len(view)], true
	}
	if !d.Spend(int64(len(view))) {
		return nil, false
	}
	return d.Slab.Bytes(view, d.Rest(at)), true
}
