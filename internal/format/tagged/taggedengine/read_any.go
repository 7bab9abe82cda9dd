//go:build !godwit.safe

package taggedengine

import (
	"math"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// readAny reads the value at offset i as an empty interface holds it.
func (e *engine) readAny(r *taggedtoken.Reader, i, depth int) (_ any, end int, err error) {
	l, arg, end := e.head(r, i)
	isContainer := arg < math.MaxInt32/2 && depth < e.maxDepth
	switch {
	case l.form == taggedtoken.FormNil:
		return nil, end, nil
	case l.form == taggedtoken.FormBool:
		return arg != 0, end, nil
	case l.form == taggedtoken.FormUint && l.size == 1:
		return int64(arg), end, nil
	case l.form == taggedtoken.FormUint && arg&l.beyond == 0:
		return int64((arg ^ l.xor) + l.add), end, nil
	case l.form == taggedtoken.FormFloat && l.size == maxHead:
		return math.Float64frombits(arg), end, nil
	case l.form == taggedtoken.FormString:
		if data, ok := content(r, end, arg); ok {
			if text, err := r.OwnString(data, i); err == nil {
				return text, end + len(data), nil
			}
		}
	case l.form == taggedtoken.FormArray && isContainer:
		return e.readAnyArray(r, int(arg), i, end, depth+1)
	case l.form == taggedtoken.FormMap && isContainer:
		return e.readAnyMap(r, int(arg), i, end, depth+1)
	}
	r.Pos, r.Depth = i, depth
	x, err := walk.Any(r, &e.profile.Decoding)
	return x, r.Pos, err
}

// emptyList is boxed once. It has no capacity, so sharing it is harmless.
var emptyList any = []any{}

func (e *engine) readAnyArray(r *taggedtoken.Reader, n, at, i, depth int) (_ any, end int, err error) {
	r.Pos = i
	if err := walk.Reserve(&r.Input, n, 1, token.AnyCost, at); err != nil {
		return nil, i, err
	}
	if n == 0 {
		return emptyList, i, nil
	}
	list := make([]any, n)
	for k := range list {
		if list[k], i, err = e.readAny(r, i, depth); err != nil {
			return nil, i, fault.At(err, fault.Index(k))
		}
	}
	return list, i, nil
}

func (e *engine) readAnyMap(r *taggedtoken.Reader, n, at, i, depth int) (_ any, end int, err error) {
	r.Pos = i
	if err = walk.Reserve(&r.Input, n, 2, token.AnyEntryCost, at); err == nil {
		err = r.Charge(1, token.MapCost(n, token.AnyEntryCost), at)
	}
	if err != nil {
		return nil, i, err
	}
	m := walk.AnyMap{Strings: make(map[string]any, min(n, token.MaxMapHint))}
	for range n {
		l, size, start := e.head(r, i)
		data, ok := content(r, start, size)
		if !ok || l.form != taggedtoken.FormString || m.Others != nil {
			r.Pos, r.Depth = i, depth
			if err := walk.AnyEntry(r, &e.profile.Decoding, &m, nil); err != nil {
				return nil, i, err
			}
			i = r.Pos
			continue
		}
		key, err := r.OwnString(data, i)
		if err != nil {
			return nil, i, err
		}
		if m.Strings[key], i, err = e.readAny(r, start+len(data), depth); err != nil {
			return nil, i, fault.At(err, fault.Name(key))
		}
	}
	return m.Value(), i, nil
}
