package gocodec

import (
	"encoding/binary"
	"math"

	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// This file makes the draft of an input; see draft_read.go.

// respell consumes a value in which at most levels containers and tags nest, and appends
// it to b in plain form. It reports false if the value is malformed or unusual.
func (r *draftReader) respell(from *taggedtoken.Reader, b []byte, levels int) (_ []byte, ok bool) {
	in, i := from.Buf, from.Pos
	if i >= len(in) {
		return b, false
	}
	lead := from.Leads[in[i]]
	end := i + 1 + int(lead.Width)
	if end > len(in) || lead.Form == taggedtoken.FormInvalid {
		return b, false
	}
	arg := uint64(lead.Arg) | taggedtoken.BigEndian(in[i+1:end])
	switch lead.Form {
	case taggedtoken.FormOwn:
		return r.respellOwn(from, b, levels)
	case taggedtoken.FormString, taggedtoken.FormBytes:
		if arg > uint64(len(in)-end) {
			return b, false
		}
		if lead.Form == taggedtoken.FormBytes && r.bytesAsText {
			b, i = from.Head(b, taggedtoken.String, arg), end
		}
		end += int(arg)
	case taggedtoken.FormArray, taggedtoken.FormMap:
		b, from.Pos, ok = append(b, in[i:end]...), end, levels > 0
		for ; ok && arg > 0; arg-- {
			b, ok = r.respell(from, b, levels-1)
			if ok && lead.Form == taggedtoken.FormMap {
				b, ok = r.respell(from, b, levels-1)
			}
		}
		return b, ok
	}
	from.Pos = end
	return appendPiece(b, in[i:end:len(in)]), true
}

// respellOwn is respell for a value whose form only its format knows.
func (r *draftReader) respellOwn(from *taggedtoken.Reader, b []byte, levels int) (_ []byte, ok bool) {
	i := from.Pos
	switch lead := from.Buf[i]; {
	case from.Break == 0:
	case lead == from.OpenArray, lead == from.OpenMap:
		return r.respellOpen(from, b, levels)
	case lead == cborOpenText:
		return joinChunks(from, b, taggedtoken.String, taggedtoken.FormString)
	case lead == cborOpenBytes:
		return joinChunks(from, b, taggedtoken.Bytes, taggedtoken.FormBytes)
	}
	it := &r.item
	switch {
	case from.Read(it) != nil, it.Kind == token.KindInvalid:
		return b, false
	case it.Kind == token.KindString: // a symbol, whose text the Reader has paid for
		return append(from.Head(b, taggedtoken.String, uint64(len(it.Data))), it.Data...), true
	case it.Kind != token.KindTag:
		return append(b, from.Buf[i:from.Pos]...), true
	case levels == 0:
		return b, false
	}
	return r.respell(from, append(b, from.Buf[i:from.Pos]...), levels-1)
}

// respellOpen gives a CBOR container of indefinite length a count, which is four bytes
// wide since it is filled in afterwards.
func (r *draftReader) respellOpen(from *taggedtoken.Reader, b []byte, levels int) (_ []byte, ok bool) {
	const fourBytes = 26
	lead, countAt := from.Buf[from.Pos], len(b)+1
	b, ok = append(b, lead&cborMajorMask|fourBytes, 0, 0, 0, 0), levels > 0
	from.Pos++
	for count := 0; ok && from.Pos < len(from.Buf) && count < math.MaxInt32; count++ {
		if from.Buf[from.Pos] == cborBreak {
			from.Pos++
			binary.BigEndian.PutUint32(b[countAt:], uint32(count))
			return b, true
		}
		b, ok = r.respell(from, b, levels-1)
		if ok && lead == from.OpenMap {
			b, ok = r.respell(from, b, levels-1)
		}
	}
	return b, false
}

// joinChunks is respell for a CBOR string of indefinite length, whose chunks have the given form.
func joinChunks(from *taggedtoken.Reader, b []byte, class taggedtoken.Class, form taggedtoken.Form) ([]byte, bool) {
	in, start := from.Buf, len(b)
	b = append(b, 0) // the head, if the string is short
	for i := from.Pos + 1; i < len(in); {
		if in[i] == cborBreak {
			from.Pos = i + 1
			size := len(b) - start - 1
			if size < cborShortLengths {
				b[start] = byte(from.Heads[class].Small[size])
				return b, true
			}
			// The head is made at the end, where it also makes the room that it needs.
			var head [9]byte
			b = from.Head(b, class, uint64(size))
			width := copy(head[:], b[start+1+size:])
			copy(b[start+width:], b[start+1:start+1+size])
			copy(b[start:], head[:width])
			return b[:start+width+size], true
		}
		lead := from.Leads[in[i]]
		content := i + 1 + int(lead.Width)
		if lead.Form != form || content > len(in) {
			break
		}
		size := uint64(lead.Arg) | taggedtoken.BigEndian(in[i+1:content])
		if size > uint64(len(in)-content) {
			break
		}
		i = content + int(size)
		b = appendPiece(b, in[content:i:len(in)])
	}
	return b, false
}
