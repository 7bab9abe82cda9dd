package gocodec

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// IndefiniteLength, AsSymbols and EncZeroValuesAsNil only change how items are spelled.
// The engine therefore writes a draft without them, and a second pass respells that.
// A hook that writes or reads items by itself could tell the difference, so the draft is
// given up before one is called, and the reference does the whole value.

// errNoDraft stops a draft.
var errNoDraft = errors.New("the value has a hook that sees how items are spelled")

// A draftWriter writes the draft of one value.
type draftWriter struct {
	Encoder
	of      *core.Profile // the profile with the options, for which the Encoder is bound
	buffer  fast.Buffer
	scanner taggedtoken.Reader // of the draft
	item    taggedtoken.Item
	outer   []container
}

var draftWriters fast.Pool[draftWriter]

// writesDrafts reports whether the options call for a draft. Some others write alike
// what the second pass would have to tell apart.
func (o *Options) writesDrafts() bool {
	return (o.IndefiniteLength || o.Symbols || o.ZeroAsNil) && !o.Encode.StringToRaw && !o.Encode.NilCollectionToZeroLength &&
		o.Library.BackEnds&config.Reference == 0 && !mem.Safe
}

// byDraft writes the outermost value v, or reports false and writes nothing.
func (e *Encoder) byDraft(v any) (bool, error) {
	w := draftWriters.Get()
	w.Options = e.Options
	w.IndefiniteLength, w.Symbols, w.ZeroAsNil = false, false, false
	w.Changed, w.of = w.of != e.profile, e.profile
	w.bind()
	w.isDraft, w.running, w.out.Buf = true, true, w.buffer.Empty()
	if err := w.outermost(v); err != nil {
		return !errors.Is(err, errNoDraft), err // w has stopped in the middle, so is not used again
	}
	draft := slices.Grow(w.out.Buf, wideCopy)
	w.scanner.Tables, w.scanner.Config, w.scanner.Skipping = w.binary.Tables, w.out.Config, true
	w.scanner.Open(draft)
	e.out.Buf = w.respell(e, e.out.Buf)
	w.buffer.Keep(draft, len(draft))
	w.out.Buf, w.scanner.Buf, w.item = nil, nil, taggedtoken.Item{}
	draftWriters.Put(w)
	return true, nil
}

// A container is the progress through an array or a map.
type container struct {
	left  int // keys, values or elements
	isMap bool
}

// respell appends the draft to b, the output of e. The engine has written it, so it is
// well formed. What needs no change waits from offset kept on, and is copied in one piece.
func (w *draftWriter) respell(e *Encoder, b []byte) []byte {
	draft, to := w.scanner.Buf, e.binary.Writer
	inner, outer, kept := container{left: 1}, w.outer[:0], 0
	for i, end := 0, 0; ; i = end {
		for inner.left == 0 {
			if len(outer) == 0 {
				w.outer = outer
				return append(b, draft[kept:]...)
			}
			inner, outer = outer[len(outer)-1], outer[:len(outer)-1]
			if to.Open {
				b, kept = append(appendPiece(b, draft[kept:i]), to.Break), i
			}
			b = to.Spill(b)
		}
		lead, isKey := &to.Leads[draft[i]], inner.isMap && inner.left&1 == 0
		arg := uint64(lead.Arg)
		end = i + 1 + int(lead.Width)
		if lead.Width > 0 {
			arg = binary.BigEndian.Uint64(draft[i+1:i+9]) >> (-(8 * lead.Width) & 63)
		}
		inner.left--
		switch form := lead.Form; {
		case form == taggedtoken.FormString, form == taggedtoken.FormBytes:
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
			w.scanner.Pos = i
			_ = w.scanner.Read(&w.item) // it is well formed
			end = w.scanner.Pos
			if w.item.Kind == token.KindTag {
				inner.left++
			}
		default:
			opener := to.OpenArray
			outer, inner = append(outer, inner), container{int(arg), form == taggedtoken.FormMap}
			if inner.isMap {
				inner.left, opener = 2*inner.left, to.OpenMap
			}
			if to.Open {
				b, kept = append(appendPiece(b, draft[kept:i]), opener), end
			}
		}
	}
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
