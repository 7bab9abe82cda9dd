package walk

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// decodeInterface decodes into the pointer that v holds, if it holds one, and
// otherwise replaces its content.
func decodeInterface(r token.Reader, n *plan.Node, v reflect.Value, kind token.Kind) error {
	if !n.PlainAny {
		return n.Planner.Rules.FillInterface(r, n, v)
	}
	if held := v.Elem(); held.Kind() == reflect.Pointer && !isNil(held) {
		target := held.Elem()
		isItself := target.Kind() == reflect.Interface && pointerTo(target) == pointerTo(v)
		if !isItself && (kind != token.KindNil || target.Kind() == reflect.Pointer) {
			return decodeDynamic(r, n.Planner, target, 0)
		}
	}
	if kind == token.KindNil {
		v.SetZero()
		return r.Nil()
	}
	if v.NumMethod() > 0 {
		e := fault.Mismatch(r.Offset(), kind.String(), "")
		e.Detail = "found " + e.Found + ", but the interface holds no pointer to decode into (see godwit.Union)"
		return token.Refuse(r, e)
	}
	x, err := Any(r, n.Planner)
	if x != nil {
		v.Set(reflect.ValueOf(x))
	} else if err == nil {
		v.SetZero()
	}
	return err
}

// DecodeByRules reads a value that is not nil into an interface, for a dialect.
func DecodeByRules(r token.Reader, n *plan.Node, v reflect.Value) error {
	if n.Merges && !isNil(v) {
		held := Addressable(v.Elem())
		return set(v.Set)(held, DecodeHeld(r, n.Planner, held))
	}
	x, err := n.Planner.Rules.ReadAny(r, n.Type)
	switch {
	case err != nil:
	case n.Type == reflect.TypeFor[any]():
		*mem.AddrOf[any](v) = x
	case x == nil:
		v.SetZero()
	default:
		v.Set(reflect.ValueOf(x))
	}
	return err
}

// DecodeHeld reads into held, a new addressable value that an interface is to hold.
func DecodeHeld(r token.Reader, p *plan.Planner, held reflect.Value) error {
	return decodeDynamic(r, p, held, held.Type().Size())
}

// decodeDynamic reads into v, which an interface leads to, and counts that as a hop. It
// charges for unpaid bytes first.
func decodeDynamic(r token.Reader, p *plan.Planner, v reflect.Value, unpaid uintptr) (err error) {
	in := r.In()
	if err := in.Hop(r.Offset()); err != nil {
		return err
	}
	if unpaid > 0 {
		err = in.Charge(1, unpaid, r.Offset())
	}
	if err == nil {
		err = p.Node(v.Type()).Decode(r, v)
	}
	in.Unhop()
	return err
}

// Any reads the next value as an empty interface holds it. With a soft error
// it returns the rest of the value.
func Any(r token.Reader, p *plan.Planner) (any, error) {
	if read := p.Rules.ReadAny; read != nil {
		return read(token.ReaderOf(r), reflect.TypeFor[any]())
	}
	kind, err := r.Peek()
	if err != nil {
		return nil, err
	}
	var x any
	switch kind {
	case token.KindArray:
		x, err = AnyList(r, p)
	case token.KindMap:
		x, err = ReadAnyMap(r, p, StringKeysAtFirst)
	case token.KindTag:
		x, err = tagsOf(r).readAny(r, p)
	case token.KindExt:
		x, err = anyExt(r, p)
	default:
		x, err = r.Scalar()
	}
	if err != nil && !fault.IsSoft(err) {
		return nil, err
	}
	return x, err
}

// AnyList reads an array as a []any.
func AnyList(r token.Reader, p *plan.Planner) (list []any, err error) {
	in, at, counted := r.In(), r.Offset(), false
	_, err = ReadArray(r, func(n int) error {
		counted = n != token.Uncounted
		if _, err := in.Reserve(&p.AnyCosts.List, n, at); err != nil {
			return err
		}
		list = make([]any, 0, max(n, 0))
		return nil
	}, func(i int) error {
		if !counted {
			if err := in.ChargeItems(&p.AnyCosts.GrowingList, 1, at); err != nil {
				return err
			}
		}
		x, err := Any(r, p)
		list = append(list, x)
		return AtIndex(err, i)
	})
	return list, err
}

// An AnyMap gathers the entries of a map for an empty interface. It is a
// map[string]any until a key of another type arrives.
type AnyMap struct {
	Strings map[string]any
	Others  map[any]any

	Tracks bool // duplicate keys are refused

	keys AnyKeys
	seen keySet
}

// Set adds an entry. The key must be hashable.
func (m *AnyMap) Set(key, value any) {
	if name, ok := key.(string); ok && m.Others == nil {
		m.Strings[name] = value
		return
	}
	if m.Others == nil {
		m.Others = make(map[any]any, len(m.Strings)+1)
		for name, x := range m.Strings {
			m.Others[name] = x
		}
	}
	m.Others[key] = value
}

// Value returns the map.
func (m *AnyMap) Value() any {
	if m.Others != nil {
		return m.Others
	}
	return m.Strings
}

// AnyKeys says of what type a map in an empty interface is.
type AnyKeys uint8

// The types of map.
const (
	StringKeysAtFirst AnyKeys = iota // see [AnyMap]

	OtherKeys // map[any]any
)

// ReadAnyMap reads a map for an empty interface.
func ReadAnyMap(r token.Reader, p *plan.Planner, keys AnyKeys) (any, error) {
	return readAnyMap(r, p, keys, nil)
}

// ReadNamedMap reads a map[string]any, each of whose keys is read as a Go string.
func ReadNamedMap(r token.Reader, p *plan.Planner) (any, error) {
	return readAnyMap(r, p, StringKeysAtFirst, ReadNamedEntry)
}

// readAnyMap has named, unless that is nil, read each entry.
func readAnyMap(r token.Reader, p *plan.Planner, keys AnyKeys, named func(token.Reader, *plan.Planner, map[string]any) error) (any, error) {
	m := AnyMap{keys: keys, Tracks: p.Config.Has(config.RejectDuplicateKeys)}
	in, at, cost, paid := r.In(), r.Offset(), &p.AnyCosts.Map, 0
	_, err := ReadMap(r, func(n int) (err error) {
		paid, err = in.Reserve(cost, n, at)
		if err != nil {
			return err
		}
		room := min(paid, fast.MaxMapHint)
		if keys == OtherKeys {
			m.Others = make(map[any]any, room)
		} else {
			m.Strings = make(map[string]any, room)
		}
		return in.ChargeMap(cost, n, at)
	}, func(i int) error {
		if i >= paid {
			if err := in.ChargeItems(cost, 1, at); err != nil {
				return err
			}
		}
		if named != nil {
			return named(r, p, m.Strings)
		}
		return m.ReadEntry(r, p)
	})
	return m.Value(), err
}

// ReadEntry reads a key and a value, which have been paid for, into m.
func (m *AnyMap) ReadEntry(r token.Reader, p *plan.Planner) error {
	if read := p.Rules.ReadAnyEntry; read != nil {
		return read(token.ReaderOf(r), p, m.Strings)
	}

	var key any
	at := r.Offset()
	err := token.ReadKey(r, func() (err error) {
		key, err = anyKey(r, p)
		return err
	})
	if err != nil {
		return err
	}
	err = m.admit(r.In(), &p.AnyCosts.Map, key, at)
	if err == nil {
		var value any
		value, err = Any(r, p)
		m.Set(key, value)
	}
	if err != nil {
		return fault.At(err, fault.Key(reflect.ValueOf(key)))
	}
	return nil
}

// admit prepares for the key from offset at. It refuses a duplicate if it is to, and
// pays for a second map if the key does not go into the one that has been paid for.
func (m *AnyMap) admit(in *token.Input, cost *fast.Cost, key any, at int) error {
	if m.Tracks {
		seen, err := finderOf(in.Config).checkAnyKey(in, m.seen, m.Strings, m.Others, key, at)
		if err != nil {
			return err
		}
		m.seen = seen
	}
	switch _, isName := key.(string); {
	case m.keys == OtherKeys, m.Others == nil && isName:
		return nil
	case m.Others != nil:
		return in.ChargeItems(cost, 1, at)
	}
	if err := in.ChargeMap(cost, token.Uncounted, at); err != nil {
		return err
	}
	return in.ChargeItems(cost, len(m.Strings)+1, at)
}

// ReadNamedEntry is [AnyMap.ReadEntry] for a key that must be a string. Nil is the empty one.
func ReadNamedEntry(r token.Reader, p *plan.Planner, m map[string]any) error {
	var name string
	err := token.ReadKey(r, func() (err error) {
		if kind, err := Peek(r, p.Node(reflect.TypeFor[string]())); err != nil || kind == token.KindNil {
			return r.Nil()
		}
		name, err = r.String()
		return err
	})
	if err != nil {
		return err
	}
	m[name], err = Any(r, p)
	if err != nil {
		return fault.At(err, fault.Name(name))
	}
	return nil
}

// anyExt reads an extension value as the type that is registered for its number, or
// else as a token.Ext.
func anyExt(r token.Reader, p *plan.Planner) (any, error) {
	start := r.Mark()
	number, _, err := r.(token.MarkReader).Ext()
	if err != nil {
		return nil, err
	}
	r.Rewind(start)
	return anyOfType(r, p, p.ExtType(number), reflect.TypeFor[token.Ext]())
}

// anyOfType reads a value of the type t, or of fallback if t is nil.
func anyOfType(r token.Reader, p *plan.Planner, t, fallback reflect.Type) (any, error) {
	if t == nil {
		t = fallback
	}
	if err := r.In().Charge(1, fast.AnySize+t.Size(), r.Offset()); err != nil {
		return nil, err
	}
	v := reflect.New(t).Elem()
	err := p.Node(t).Decode(r, v)
	return v.Interface(), err
}
