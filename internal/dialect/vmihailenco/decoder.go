package vmihailenco

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A Decoder reads values and their parts from a stream.
type Decoder struct {
	settings
	input
	dict    []string // the interned strings
	readMap func(*Decoder) (any, error)
	space   []byte // for a view of the source
}

// An input is where a Decoder's bytes come from: from r while a value is read, and else from source.
type input struct {
	source source
	r      *reader
}

// Unmarshal decodes the first value in data into v, under no options.
func (l *Library) Unmarshal(data []byte, v any) error {
	r := l.registry().plain().reader()
	d := &r.own
	r.Open(data)
	r.d, d.r = d, r
	err := d.Decode(v)
	d.options, d.dict, d.readMap = options{}, nil, nil
	r.release()
	return err
}

// Reset points d, a Decoder of the library l, at from. It empties the dictionary, and
// forgets the function for maps.
func (d *Decoder) Reset(l *Library, from io.Reader) {
	const mostKept = 64 << 10
	if cap(d.space) > mostKept { // or a pooled Decoder would hold the largest string that it has met
		d.space = nil
	}
	d.library, d.dict = l, nil
	d.SetMapReader(nil)
	switch from := from.(type) {
	case nil:
		d.input = input{}
	case source:
		d.input = input{source: from}
	default:
		d.input = input{source: bufio.NewReader(from)}
	}
}

// Options returns d's options, for the caller to change.
func (d *Decoder) Options() *Options { return (*Options)(&d.options) }

// Reader returns the stream from which the next bytes come.
func (d *Decoder) Reader() io.Reader {
	if d.r != nil {
		return d.r
	}
	return d.source
}

// SwapDict gives d another dictionary of interned strings, and returns the one it had.
func (d *Decoder) SwapDict(dict []string) (old []string) {
	old, d.dict = d.dict, dict
	return old
}

// SetMapReader makes read, unless it is nil, read each map that an interface gets.
func (d *Decoder) SetMapReader(read func(*Decoder) (any, error)) {
	d.readMap = read
	d.Options().Set(ownMaps, read != nil)
}

// Decode reads into what v points to. The types that it names are read so whatever is
// registered for them.
func (d *Decoder) Decode(v any) (err error) {
	target := reflect.ValueOf(v)
	switch {
	case v == nil:
		return errors.New("msgpack: Decode(nil)")
	case target.Kind() != reflect.Pointer:
		return notPointer(target.Type())
	case target.IsNil():
		return notSettable(target.Type())
	}
	switch v := v.(type) {
	case *bool:
		*v, err = d.Bool()
	case *string:
		*v, err = d.String()
	case *time.Time:
		*v, err = d.Time()
	case *int, *int8, *int16, *int32, *int64, *time.Duration:
		x, err := d.Int()
		target.Elem().SetInt(x)
		return err
	case *uint, *uint8, *uint16, *uint32, *uint64:
		x, err := d.Uint()
		target.Elem().SetUint(x)
		return err
	case *float32:
		x, err := d.Float(32)
		*v = token.ToFloat32(x)
		return err
	case *float64:
		*v, err = d.Float(64)
	default:
		return d.decode(v, target.Elem())
	}
	return err
}

func notPointer(t reflect.Type) error  { return fmt.Errorf("msgpack: Decode(non-pointer %v)", t) }
func notSettable(t reflect.Type) error { return fmt.Errorf("msgpack: Decode(non-settable %v)", t) }

// decode reads into target, to which pointer points.
func (d *Decoder) decode(pointer any, target reflect.Value) error {
	if target.Kind() == reflect.Interface && !target.IsNil() {
		if held := target.Elem(); held.Kind() != reflect.Pointer {
			return notPointer(held.Type())
		}
		return d.DecodeValue(target.Elem())
	}
	return d.inSession(func(r *reader) error {
		n, ref := r.recent.Pointee(r.profile.Decoding, pointer)
		if n == nil {
			n, ref = r.profile.Decoding.Node(target.Type()), core.RefTo(target)
		}
		if r.Stream != nil && r.Pos == 0 && target.IsZero() {
			return r.runOnStream(n, target)
		}
		return r.run(n, ref)
	})
}

// runOnStream is run for a zero target. The limit on memory grows with the input that has
// arrived, so a value that runs into it gets a second try once all of it is there.
func (r *reader) runOnStream(n *plan.Node, target reflect.Value) error {
	dict, start := r.d.dict, r.Mark()
	err := r.run(n, core.RefTo(target))
	if err == nil || r.Budget >= 0 {
		return err
	}
	r.Rewind(start)
	if err := r.d.Skip(); err != nil {
		return err
	}
	r.Rewind(start)
	r.RenewBudget()
	r.d.dict = dict
	target.SetZero()
	return r.run(n, core.RefTo(target))
}

// DecodeValue reads into v, or into the pointer or the map that it is if it has no address.
func (d *Decoder) DecodeValue(v reflect.Value) error {
	if !v.IsValid() {
		return errors.New("msgpack: DecodeValue(zero Value)")
	}
	return d.inSession(func(r *reader) error {
		n := r.profile.Decoding.Node(v.Type())
		if v.CanAddr() {
			return r.run(n, core.RefTo(v))
		}
		if v.Kind() != reflect.Pointer && v.Kind() != reflect.Map || n.Replaces {
			return notPointer(v.Type())
		}
		if kind, _ := peekNil(r); v.IsNil() || kind == token.KindNil && n.OnNil == plan.NilZeroes {
			return notSettable(v.Type())
		}
		return r.hop(func() error { return r.run(n, core.RefTo(walk.Addressable(v))) })
	})
}

// inSession calls read with a session that suits d's options.
func (d *Decoder) inSession(read func(*reader) error) error {
	p, outer := d.profileFor(d.options), d.input
	if outer.r != nil && outer.r.profile == p {
		return read(outer.r)
	}
	r := p.reader()
	if outer.r != nil {
		r.takeOver(outer.r)
	} else {
		r.attach(d.source)
	}
	r.d, d.r = d, r
	defer func() { d.input = outer }()
	err := read(r)
	if outer.r != nil {
		outer.r.takeOver(r)
		r.Stream = nil
	} else {
		r.detach()
	}
	r.release()
	return err
}

// takeOver makes r go on where from has stopped.
func (r *reader) takeOver(from *reader) {
	r.Buf, r.Pos, r.Floor, r.Stream = from.Buf, from.Pos, from.Floor, from.Stream
	r.Config, r.Budget, r.Nesting = from.Config, from.Budget, from.Nesting
}

// run reads a value of n. The Decoder can go on after an error.
func (r *reader) run(n *plan.Node, v core.Ref) error {
	program, start, nesting := core.DecoderOf(n), r.Mark(), r.Nesting
	if start.Pos == 0 {
		r.feed.Ready(program, v)
	}
	err := program.Run(r.Reader, v)
	if err == nil {
		return nil
	}
	r.Floor, r.Nesting = start.Floor, nesting
	e := fault.From(err, fault.NoOffset)
	if subject, _ := fault.SubjectOf(e); subject != fault.Foreign && (e.Err == io.ErrUnexpectedEOF || e.Err == fault.ErrSyntax) {
		// The leaves have the words for input that the shared code has found malformed.
		r.Pos = start.Pos
		return cmp.Or(r.d.Skip(), io.ErrUnexpectedEOF)
	}
	return causeOf(e)
}

// hop calls read, which may come back here without entering a container.
func (r *reader) hop(read func() error) error {
	err := r.Hop(r.Pos)
	if err != nil {
		err = causeOf(err)
	} else {
		err = read()
	}
	r.Unhop()
	return err
}
