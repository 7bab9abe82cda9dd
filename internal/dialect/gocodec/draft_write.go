package gocodec

import (
	"errors"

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
	draft := w.out.Buf
	w.scanner.Tables, w.scanner.Config, w.scanner.Skipping = w.binary.Tables, w.out.Config, true
	w.scanner.Open(draft)
	e.out.Buf, _ = w.respell(e, e.out.Buf, 0, false)
	w.buffer.Keep(draft, len(draft))
	w.out.Buf, w.scanner.Buf, w.item = nil, nil, taggedtoken.Item{}
	draftWriters.Put(w)
	return true, nil
}

// respell appends to b, the output of e, the value at offset i of the draft, and returns
// where that ends. The engine has written it, so it is well formed and not too deep.
func (w *draftWriter) respell(e *Encoder, b []byte, i int, isKey bool) ([]byte, int) {
	draft, to := w.scanner.Buf, e.binary.Writer
	lead := to.Leads[draft[i]]
	end := i + 1 + int(lead.Width)
	arg := uint64(lead.Arg) | taggedtoken.BigEndian(draft[i+1:end])
	switch lead.Form {
	case taggedtoken.FormArray, taggedtoken.FormMap:
		isMap := lead.Form == taggedtoken.FormMap
		switch {
		case !to.Open:
			b = append(b, draft[i:end]...)
		case isMap:
			b = append(b, to.OpenMap)
		default:
			b = append(b, to.OpenArray)
		}
		for range arg {
			if isMap {
				b, end = w.respell(e, b, end, true)
			}
			b, end = w.respell(e, b, end, false)
			b = to.Spill(b)
		}
		if to.Open {
			b = append(b, to.Break)
		}
		return b, end
	case taggedtoken.FormString, taggedtoken.FormBytes:
		content := draft[end : end+int(arg)]
		end += len(content)
		switch isString := lead.Form == taggedtoken.FormString; {
		case to.Open && isString:
			return appendChunks(b, &to.Spec, taggedtoken.String, content), end
		case to.Open:
			return appendChunks(b, &to.Spec, taggedtoken.Bytes, content), end
		case e.Symbols && isKey && isString:
			to.Buf = b
			_ = to.Key(0, mem.AsString(content)) // it was short enough for the draft
			return to.Buf, end
		case !isString:
			return append(b, draft[i:end]...), end
		}
	case taggedtoken.FormFloat:
		arg <<= 65 - 8*lead.Width // which drops the sign of a zero
	case taggedtoken.FormOwn:
		w.scanner.Pos = i
		_ = w.scanner.Read(&w.item) // it is well formed
		b, end = append(b, draft[i:w.scanner.Pos]...), w.scanner.Pos
		if w.item.Kind == token.KindTag {
			return w.respell(e, b, end, isKey)
		}
		return b, end
	}
	switch {
	case e.ZeroAsNil && arg == 0 && !isKey:
		return append(b, to.Spec.Nil), end
	case end == i+1:
		return append(b, draft[i]), end
	}
	return append(b, draft[i:end]...), end
}
