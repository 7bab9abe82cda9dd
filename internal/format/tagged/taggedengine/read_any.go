//go:build !godwit.safe

package taggedengine

import (
	"math"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/walk"
)

// readAny reads the value at offset i as an empty interface holds it.
func (e *engine) readAny(r *taggedtoken.Reader, i, depth int) (_ any, end int, err error) {
	l, arg, end := e.head(r, i)
	isContainer := arg < maxCount && depth < e.maxDepth
	switch {
	case l.Form == taggedtoken.FormNil:
		return nil, end, nil
	case l.Form == taggedtoken.FormBool:
		return arg != 0, end, nil
	case l.Form == taggedtoken.FormUint && l.Size == 1:
		return int64(arg), end, nil
	case l.Form == taggedtoken.FormUint && arg&l.Beyond == 0:
		return int64((arg ^ l.Xor) + l.Add), end, nil
	case l.Form == taggedtoken.FormFloat && l.Size == maxHead:
		return r.BoxFloat(math.Float64frombits(arg), i), end, nil
	case l.Form == taggedtoken.FormString:
		if data, ok := content(r, end, arg); ok {
			if text, ok := r.KeepString(data, i); ok {
				return text, end + len(data), nil
			}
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
			return nil, i, fault.At(err, fault.Index(k))
		}
	}
	return list, i, nil
}

func (e *engine) readAnyMap(r *taggedtoken.Reader, n, at, i, depth int) (_ any, end int, err error) {
	if err := reserveMap(r, &e.profile.Decoding.AnyCosts.Map, n, true, at, i); err != nil {
		return nil, i, err
	}
	var m walk.AnyMap
	fast.OpenMapOf(&m.Strings, n)
	for range n {
		l, size, start := e.head(r, i)
		data, ok := content(r, start, size)
		if !ok || l.Form != taggedtoken.FormString || m.Others != nil {
			r.MoveTo(i, depth)
			if err := m.ReadEntry(r, e.profile.Decoding); err != nil {
				return nil, i, err
			}
			i = r.Pos
			continue
		}
		key, err := r.OwnString(data, i)
		if err != nil {
			return nil, i, err
		}
		m.Strings[key], i, err = e.readAny(r, start+len(data), depth)
		if err != nil {
			return nil, i, fault.At(err, fault.Name(key))
		}
	}
	return m.Value(), i, nil
}
