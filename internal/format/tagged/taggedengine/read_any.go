//go:build !godwit.safe

package taggedengine

import (
	"math"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// readAny reads the value at offset i as an empty interface holds it.
func (e *engine) readAny(r *taggedtoken.Reader, i, depth int) (_ any, end int, err error) {
	var l *taggedtoken.QuickLead
	var arg uint64
	if i <= len(r.Buf)-maxHead { // head is not inlined
		w := mem.Add(mem.Data(r.Buf), i)
		l = &e.Quick[mem.Load8(w, 0)]
		arg, end = l.Argument(w), i+int(l.Size)
	} else {
		l, arg, end = e.head(r, i)
	}
	isContainer := arg < maxCount && depth < e.maxDepth
	switch {
	case l.Form == taggedtoken.FormNil:
		return nil, end, nil
	case l.Form == taggedtoken.FormBool:
		return arg != 0, end, nil
	case l.Form == taggedtoken.FormUint && e.AnyInt != nil:
		if l.Size > 1 {
			arg = (arg ^ l.Xor) + l.Add
		}
		return e.AnyInt(r.Buf[i], arg), end, nil
	case l.Form == taggedtoken.FormUint && l.Size == 1:
		return r.BoxInt(int64(arg), i), end, nil
	case l.Form == taggedtoken.FormUint && arg&l.Beyond == 0:
		return r.BoxInt(int64((arg^l.Xor)+l.Add), i), end, nil
	case l.Form == taggedtoken.FormFloat && l.Size == maxHead:
		return r.BoxFloat(math.Float64frombits(arg), i), end, nil
	case l.Form == taggedtoken.FormString:
		if arg-1 < mem.ShortString && r.HasShortRoom(end) && (!e.checksAny || r.ShortIsASCII(end, int(arg))) {
			return r.BoxString(r.KeepShort(end, int(arg))), end + int(arg), nil
		}
		if text, ok := r.KeepText(end, arg, e.checksAny); ok {
			return r.BoxString(text), end + len(text), nil
		}
	case l.Form == taggedtoken.FormArray && isContainer:
		return e.readAnyArray(r, int(arg), i, end, depth+1)
	case l.Form == taggedtoken.FormMap && isContainer:
		return e.readAnyMap(r, int(arg), i, end, depth+1)
	}
	r.MoveTo(i, depth)
	x, err := walk.Any(r, e.profile.Decoding)
	return x, r.Pos, err
}

func (e *engine) readAnyArray(r *taggedtoken.Reader, n, at, i, depth int) (_ any, end int, err error) {
	if err := reserve(r, &e.profile.Decoding.AnyCosts.List, n, at, i); err != nil {
		return nil, i, err
	}
	if n == 0 {
		return fast.EmptyList, i, nil
	}
	list := make([]any, n)
	for k := range list {
		list[k], i, err = e.readAny(r, i, depth)
		if err != nil {
			return nil, i, walk.AtIndex(err, k)
		}
	}
	return list, i, nil
}

func (e *engine) readAnyMap(r *taggedtoken.Reader, n, at, i, depth int) (_ any, end int, err error) {
	if err := reserveMap(r, &e.profile.Decoding.AnyCosts.Map, n, true, at, i); err != nil {
		return nil, i, err
	}
	m := walk.AnyMap{Tracks: e.tracksAny}
	fast.OpenMapOf(&m.Strings, n)
	for range n {
		key, start := "", -1
		if m.Others == nil {
			key, start = e.text(r, i, e.checksAny)
		}
		if start < 0 {
			r.MoveTo(i, depth)
			if err := m.ReadEntry(r, e.profile.Decoding); err != nil {
				return nil, i, err
			}
			i = r.Pos
			continue
		}
		value, end, err := e.readAny(r, start, depth)
		had := len(m.Strings)
		m.Strings[key] = value
		if m.Tracks && len(m.Strings) == had {
			err = token.DuplicateKey(i)
		}
		if err != nil {
			return nil, end, fault.At(err, fault.Name(key))
		}
		i = end
	}
	return m.Value(), i, nil
}
