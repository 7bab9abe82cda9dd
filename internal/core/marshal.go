package core

import (
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// slack is the most spare capacity that a program wants beyond its output.
const slack = 128

// A writeSession is a pooled writer with a buffer of its own.
type writeSession struct {
	w       token.Writer
	out     *token.Output
	scratch fast.Buffer
	box     any // gives a value in an interface an address on the heap
}

func (p *Profile) writeSession() *writeSession {
	s, ok := p.writers.Get().(*writeSession)
	if !ok {
		s = &writeSession{w: p.NewWriter()}
		s.out = s.w.Out()
		s.scratch.Keep(make([]byte, 0, 512), 0)
	}
	return s
}

// run appends v to dst. After an error the session is not reused.
func (s *writeSession) run(dst []byte, e *Encoder, v Ref) (b []byte, err error) {
	if e.Append != nil {
		return e.Append(dst, v)
	}
	s.out.Buf = dst
	s.w.Reset()
	if d := e.Profile.Driver; !d.Framed || d.Padded {
		err = e.Run(s.w, v)
	} else {
		s.w.Begin()
		err = e.Run(s.w, v)
		if err == nil {
			err = s.w.End()
		}
	}
	b, s.out.Buf = s.out.Buf, nil
	return b, err
}

// keep takes b as the session's buffer and returns the session to its pool.
func (s *writeSession) keep(p *Profile, b []byte) {
	s.scratch.Keep(b, len(b))
	s.box = nil
	p.writers.Put(s)
}

// AppendTo appends the encoding of v to dst. On failure it returns dst.
func (e *Encoder) AppendTo(dst []byte, v Ref) (b []byte, err error) {
	switch {
	case !e.hasRoom(dst):
		return e.appendByCopy(dst, v)
	case e.Append != nil:
		b, err = e.Append(dst, v)
	default:
		s := e.Profile.writeSession()
		b, err = s.run(dst, e, v)
		if err == nil {
			e.Profile.writers.Put(s)
		}
	}
	return e.appended(dst, b, err)
}

// hasRoom reports whether dst is probably large enough to work in.
func (e *Encoder) hasRoom(dst []byte) bool { return int64(cap(dst)-len(dst)) >= e.room.Load() }

// appended returns the results of AppendTo, given those of a program that worked in dst.
func (e *Encoder) appended(dst, b []byte, err error) ([]byte, error) {
	if err != nil {
		return dst, e.Profile.Finish(err)
	}
	if cap(b) != cap(dst) {
		e.room.Store(int64(len(b) - len(dst) + slack))
		b = slices.Grow(b, slack) // so that a caller who keeps the buffer has that room next time
	}
	return b, nil
}

// appendByCopy serves a dst that is probably too small to work in. It grows
// dst at most once, and not at all if the output just fits.
func (e *Encoder) appendByCopy(dst []byte, v Ref) ([]byte, error) {
	s := e.Profile.writeSession()
	b, err := s.run(s.scratch.Empty(), e, v)
	if err != nil {
		return dst, e.Profile.Finish(err)
	}
	if room := int64(len(b) + slack); room != e.room.Load() {
		e.room.Store(room)
	}
	if cap(dst)-len(dst) < len(b) {
		dst = slices.Grow(dst, len(b)+slack)
	}
	dst = append(dst, b...)
	s.keep(e.Profile, b)
	return dst, nil
}

// Marshal returns the encoding of v.
func (e *Encoder) Marshal(v Ref) ([]byte, error) { return e.marshal(e.Profile.writeSession(), v) }

func (e *Encoder) marshal(s *writeSession, v Ref) ([]byte, error) {
	b, err := s.run(s.scratch.Empty(), e, v)
	if err != nil {
		return nil, e.Profile.Finish(err)
	}
	own := make([]byte, len(b))
	copy(own, b) // straight after make, so that own is not zeroed first
	s.keep(e.Profile, b)
	return own, nil
}

// Marshal returns the encoding of v.
func (p *Profile) Marshal(v any) ([]byte, error) {
	s := p.writeSession()
	s.box = v
	e, ref := p.Resolve(&s.box)
	return e.marshal(s, ref)
}

// Resolve returns the program and the Ref that encode the value in *box, which
// must not change while they are in use.
func (p *Profile) Resolve(box *any) (*Encoder, Ref) {
	if *box == nil {
		return EncoderOf(p.Encoding.Node(reflect.TypeFor[any]())), RefOf(box)
	}
	n := p.Encoding.Node(reflect.TypeOf(*box))
	if n.Kind == plan.Pointer {
		if v, ok := pointee(*box); ok {
			return EncoderOf(n.Elem), v
		}
		// The outermost pointer leaves no mark, so that Marshal(&v) gives what
		// Unmarshal(data, &v) reads, and a positional format has no other nil.
		if p.Driver.Traits.Positional {
			return &Encoder{Program: Program{Profile: p}, Run: func(token.Writer, Ref) error {
				return fault.For(fault.Usage("a nil pointer has no value to encode"), n.Type)
			}}, RefOf(box)
		}
	}
	e := EncoderOf(n)
	return e, e.Unbox(box)
}

// Finish makes an error from encoding ready for the caller.
func (p *Profile) Finish(err error) *fault.Error { return fault.Finish(err, p.Driver.Traits.Name) }
