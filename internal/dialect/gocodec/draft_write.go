package gocodec

import (
	"encoding/binary"
	"slices"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// IndefiniteLength, AsSymbols and EncZeroValuesAsNil only change how items are spelled.
// The engine therefore writes a draft without them, and a second pass respells that, a piece
// at a time. A hook that writes items by itself could tell the difference, so the second pass
// first catches up, and the hook then writes to the real output. Nothing is done twice.

// A draftWriter writes the draft of one value, and is the Sink of its own Encoder.
type draftWriter struct {
	Encoder
	real   *Encoder      // whose output the second pass writes
	of     *core.Profile // that of real, for which the Encoder is bound
	buffer fast.Buffer

	// These are the state of the second pass.
	waiting []byte             // the start of an item whose rest the draft has yet to give
	scanner taggedtoken.Reader // of the piece at hand
	item    taggedtoken.Item
	inner   container
	outer   []container
}

var draftWriters fast.Pool[draftWriter]

// writesDrafts reports whether the options call for a draft. Some others write alike
// what the second pass would have to tell apart.
func (o *Options) writesDrafts() bool {
	return (o.IndefiniteLength || o.Symbols || o.ZeroAsNil) && !o.Encode.StringToRaw && !o.Encode.NilCollectionToZeroLength &&
		o.Library.BackEnds&config.Reference == 0 && !mem.Safe
}

// byDraft writes the outermost value v.
func (e *Encoder) byDraft(v any) error {
	w := draftWriters.Get()
	if w.of != e.profile {
		w.Options, w.of = e.Options, e.profile
		w.IndefiniteLength, w.Symbols, w.ZeroAsNil, w.Changed = false, false, false, true
		w.bind()
		w.draft, w.running, w.out.Sink = w, true, w
		w.scanner.Tables, w.scanner.Config, w.scanner.Skipping = w.binary.Tables, w.out.Config, true
	}
	w.Common, w.real, w.inner, w.out.Buf = e.Common, e, container{left: 1}, w.buffer.Empty()
	if err := w.outermost(v); err != nil {
		return err // w has stopped in the middle, so is not used again
	}
	w.buffer.Keep(w.out.Buf, len(w.out.Buf))
	w.catchUp()
	w.real, w.Registry, w.out.Buf, w.waiting, w.scanner.Buf, w.item.Data = nil, nil, nil, nil, nil, nil
	draftWriters.Put(w)
	return nil
}

// Write respells a piece of the draft, which may start and end anywhere.
func (w *draftWriter) Write(piece []byte) (int, error) {
	w.waiting = append(w.waiting, piece...)
	w.waiting = append(w.waiting[:0], w.respell(w.waiting)...)
	w.real.out.Buf = w.real.out.Spill(w.real.out.Buf)
	return len(piece), nil
}

// catchUp respells all of the draft so far, which ends between two items.
func (w *draftWriter) catchUp() {
	if len(w.waiting) > 0 {
		_, _ = w.Write(w.out.Buf) // it cannot fail
	} else {
		w.respell(w.out.Buf)
	}
	w.out.Buf = w.out.Buf[:0]
}

// inEarnest has write give the next value to the real Encoder, past the draft.
func (w *draftWriter) inEarnest(write func(*Encoder) error) error {
	w.catchUp()
	w.inner.left--
	e := w.real
	e.out.Buf = e.out.Spill(e.out.Buf)
	e.out.Nesting, e.inKey = w.out.Nesting, w.inKey
	err := write(e)
	e.out.Nesting, e.inKey = fast.Nesting{}, false
	return err
}

// A container is the progress through an array or a map.
type container struct {
	left  int // keys, values or elements
	isMap bool
}

// respell adds the whole items that draft starts with to the real output, and returns the
// rest. What needs no change waits from offset kept on, and is copied in one piece.
func (w *draftWriter) respell(draft []byte) (rest []byte) {
	draft = slices.Grow(draft, wideCopy)
	e, to := w.real, w.real.binary.Writer
	b, inner, outer := to.Buf, w.inner, w.outer
	i, kept := 0, 0
items:
	for end := 0; ; i = end {
		for inner.left == 0 && len(outer) > 0 {
			inner, outer = outer[len(outer)-1], outer[:len(outer)-1]
			if to.Open {
				b, kept = append(appendPiece(b, draft[kept:i]), to.Break), i
			}
		}
		if i == len(draft) {
			break
		}
		lead, isKey := &to.Leads[draft[i]], inner.isMap && inner.left&1 == 0
		arg := uint64(lead.Arg)
		end = i + 1 + int(lead.Width)
		if end > len(draft) {
			break
		}
		if lead.Width > 0 {
			arg = binary.BigEndian.Uint64(draft[i+1:i+9]) >> (-(8 * lead.Width) & 63)
		}
		switch form := lead.Form; {
		case form == taggedtoken.FormString, form == taggedtoken.FormBytes:
			if arg > uint64(len(draft)-end) {
				break items
			}
			content := draft[end : end+int(arg)]
			end += len(content)
			switch {
			case to.Open:
				b, kept = appendChunks(appendPiece(b, draft[kept:i]), &to.Spec, form == taggedtoken.FormString, content), end
			case form == taggedtoken.FormBytes:
			case isKey && e.Symbols:
				to.Buf = appendPiece(b, draft[kept:i])
				_ = to.Key(0, mem.AsString(content)) // it was short enough for the draft
				b, kept = to.Buf, end
			case arg == 0 && e.ZeroAsNil && !isKey:
				draft[i] = to.Spec.Nil
			}
		case form <= taggedtoken.FormFloat:
			if form == taggedtoken.FormFloat {
				arg <<= 65 - 8*lead.Width // which drops the sign of a zero
			}
			if e.ZeroAsNil && arg == 0 && !isKey {
				b, kept = append(appendPiece(b, draft[kept:i]), to.Spec.Nil), end
			}
		case form == taggedtoken.FormOwn:
			w.scanner.Buf, w.scanner.Pos = draft, i
			if w.scanner.Read(&w.item) != nil { // it is well formed, so is cut short
				break items
			}
			end = w.scanner.Pos
			if w.item.Kind == token.KindTag {
				continue
			}
		default:
			opener := to.OpenArray
			inner.left--
			outer, inner = append(outer, inner), container{int(arg), form == taggedtoken.FormMap}
			if inner.isMap {
				inner.left, opener = 2*inner.left, to.OpenMap
			}
			if to.Open {
				b, kept = append(appendPiece(b, draft[kept:i]), opener), end
			}
			continue
		}
		inner.left--
	}
	to.Buf, w.inner, w.outer = append(b, draft[kept:i]...), inner, outer
	return draft[i:]
}

// wideCopy is the most bytes that appendPiece copies without a call.
const wideCopy = 16

// appendPiece is append for a piece that is usually short. It may write to b's spare
// capacity, and read from the piece's.
func appendPiece(b, piece []byte) []byte {
	if len(piece) > wideCopy || cap(piece) < wideCopy || cap(b)-len(b) < wideCopy {
		return append(b, piece...)
	}
	*(*[wideCopy]byte)(b[len(b):cap(b)]) = [wideCopy]byte(piece[:wideCopy])
	return b[:len(b)+len(piece)]
}
