package vmihailenco

import (
	"fmt"
	"maps"
	"reflect"
	"sync"
	"sync/atomic"
)

// A registry is the functions and the extensions that have been registered. It does not
// change: registering makes a new one, and so new plans.
type registry struct {
	library            *Library
	encoding, decoding table
	readsTimes         bool // a timestamp is still a time.Time

	first    atomic.Pointer[profile] // that of no options, once it has been made
	profiles sync.Map                // options to *profile
}

// A table is one direction of a registry.
type table struct {
	hooks map[reflect.Type]*hook
	exts  map[int8]extension
}

// An extension is the type that an extension number stands for. read, which only
// decoding has, consumes a payload of the given size.
type extension struct {
	typ  reflect.Type
	read func(d *Decoder, v reflect.Value, size int) error
}

func (l *Library) registry() *registry {
	if r := l.current.Load(); r != nil {
		return r
	}
	l.change(func(*registry) {})
	return l.current.Load()
}

// change replaces the registry by a copy that edit has changed.
func (l *Library) change(edit func(*registry)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := &registry{library: l}
	if old := l.current.Load(); old != nil {
		r.encoding, r.decoding = old.encoding.clone(), old.decoding.clone()
	} else {
		r.encoding = table{map[reflect.Type]*hook{timeType: timeHook}, map[int8]extension{timeExt: {timeType, readTime}}}
		r.decoding = r.encoding.clone()
		r.decoding.exts[internedExt] = extension{stringType, readInterned}
	}
	edit(r)
	r.readsTimes = r.decoding.hooks[timeType] == timeHook
	l.current.Store(r)
}

func (r *registry) profile(o options) *profile {
	if o == (options{}) {
		return r.plain()
	}
	p, ok := r.profiles.Load(o)
	if !ok {
		p, _ = r.profiles.LoadOrStore(o, newProfile(r, o))
	}
	return p.(*profile)
}

// plain returns the profile of no options.
func (r *registry) plain() *profile {
	if r.first.Load() == nil {
		r.first.CompareAndSwap(nil, newProfile(r, options{}))
	}
	return r.first.Load()
}

func (t table) clone() table { return table{maps.Clone(t.hooks), maps.Clone(t.exts)} }

func (t table) remove(id int8) {
	if ext, ok := t.exts[id]; ok {
		delete(t.exts, id)
		delete(t.hooks, ext.typ)
		if ext.typ.Kind() == reflect.Pointer {
			delete(t.hooks, ext.typ.Elem())
		}
	}
}

// Register makes encode and decode, either of which may be nil, serve the type t.
func (l *Library) Register(t reflect.Type, encode func(*Encoder, reflect.Value) error, decode func(*Decoder, reflect.Value) error) {
	h := &hook{name: "a registered function", encode: encode, decode: decode, takesNil: true}
	l.change(func(r *registry) {
		if encode != nil {
			r.encoding.hooks[t] = h
		}
		if decode != nil {
			r.decoding.hooks[t] = h
		}
	})
}

// UnregisterExt forgets the extension id in both directions.
func (l *Library) UnregisterExt(id int8) {
	l.change(func(r *registry) {
		r.encoding.remove(id)
		r.decoding.remove(id)
	})
}

// RegisterExtEncoder writes values of t, and of what t points to, as the extension id.
func (l *Library) RegisterExtEncoder(id int8, t reflect.Type, payload func(*Encoder, reflect.Value) ([]byte, error)) {
	isPointer := t.Kind() == reflect.Pointer
	encode := func(e *Encoder, v reflect.Value) error {
		if isPointer && v.IsNil() {
			return e.Nil()
		}
		data, err := payload(e, v)
		if err == nil {
			err = e.ExtHead(id, len(data))
		}
		if err != nil {
			return err
		}
		return e.Raw(data)
	}
	l.change(func(r *registry) {
		r.encoding.remove(id)
		r.encoding.exts[id], r.encoding.hooks[t] = extension{typ: t}, &hook{name: "an extension", encode: encode}
		if isPointer {
			r.encoding.hooks[t.Elem()] = &hook{
				name: "an extension", encode: func(e *Encoder, v reflect.Value) error { return encode(e, v.Addr()) },
				noAddress: fmt.Errorf("msgpack: EncodeExt(nonaddressable %v)", t.Elem()),
			}
		}
	})
}

// RegisterExtDecoder is the inverse of [Library.RegisterExtEncoder]. An interface gets a t.
func (l *Library) RegisterExtDecoder(id int8, t reflect.Type, read func(d *Decoder, v reflect.Value, size int) error) {
	decode := func(d *Decoder, v reflect.Value) error {
		size, err := d.expectExt(id)
		if err != nil {
			return err
		}
		return read(d, allocated(v), size)
	}
	l.change(func(r *registry) {
		r.decoding.remove(id)
		r.decoding.exts[id] = extension{t, read}
		r.decoding.hooks[t] = &hook{name: "an extension", decode: decode, takesNil: !isNillable(t.Kind())}
		if t.Kind() == reflect.Pointer {
			r.decoding.hooks[t.Elem()] = &hook{name: "an extension", decode: func(d *Decoder, v reflect.Value) error { return decode(d, v.Addr()) }}
		}
	})
}
