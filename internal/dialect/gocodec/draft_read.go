package gocodec

import (
	"encoding/binary"
	"math"
	"reflect"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// Input with indefinite lengths, symbols or bytes for keys is respelled as a plain draft, which the engine
// reads; see draft_write.go. After any failure the input itself is read, into the same
// target, so errors and their offsets are the reference's.

// A draftReader reads the draft of one value.
type draftReader struct {
	Decoder
	buffer fast.Buffer
	item   taggedtoken.Item
}

// hasRawKeys reports whether the next value is a map that starts with bytes, as StringToRaw writes it.
func (r *taggedReader) hasRawKeys() bool {
	lead, count, rest := r.head()
	return lead.Form == taggedtoken.FormMap && count > 0 && len(rest) > 0 && r.Leads[rest[0]].Form == taggedtoken.FormBytes
}

// isOpen reports whether the next value is a container of indefinite length.
func (r *taggedReader) isOpen() bool {
	return r.Break != 0 && r.Pos < len(r.Buf) && (r.Buf[r.Pos] == r.OpenArray || r.Buf[r.Pos] == r.OpenMap)
}

var draftReaders fast.Pool[draftReader]

// readsDraft reports whether the outermost value, of n, is better read from a draft.
func (d *Decoder) readsDraft(n *plan.Node) bool {
	return d.Format != JSON && (d.Symbols || d.tagged.isOpen() || d.tagged.hasRawKeys()) &&
		!d.isDraft && !d.in.Aliases && n != d.undrafted && d.Library.BackEnds&config.Reference == 0 && !mem.Safe
}

// byDraft reads the next value, which has arrived, into v. If it reports false, it has consumed nothing.
func (d *Decoder) byDraft(n *plan.Node, v reflect.Value) bool {
	r, start, budget := draftReaders.Get(), d.r.Mark(), d.in.Budget
	r.bytesAsText = d.tagged.hasRawKeys()
	draft, ok := r.respell(d.tagged.Reader, r.buffer.Empty(), d.in.Config.MaxDepth)
	if ok {
		r.Options, r.data = d.Options, draft

		r.use(d.profile)
		r.isDraft, r.running, r.in.Budget, r.interned = true, true, d.in.Budget, d.interned
		ok = core.DecoderOf(n).Run(r.native, core.RefTo(v)) == nil && r.in.Pos == len(draft)
		d.in.Budget, d.interned = r.in.Budget, r.interned
		r.native.Reset()
		r.in.Close()
		r.data, r.interned = nil, nil
	}
	r.buffer.Keep(draft, len(draft))
	r.item = taggedtoken.Item{}
	draftReaders.Put(r)
	if !ok {
		d.r.Rewind(start)
		d.in.Budget, d.undrafted = budget, n
	}
	return ok
}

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
