package core

import (
	"reflect"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A readSession is a pooled reader.
type readSession struct {
	_ mem.Incomparable

	r  token.Reader
	in *token.Input

	expectations
}

// Unmarshal decodes data, which must hold exactly one value, into v.
func (d *Decoder) Unmarshal(data []byte, v Ref) error {
	return d.UnmarshalUnder(&d.Profile.Config, data, v)
}

// UnmarshalUnder is [Decoder.Unmarshal] under the Settings of a [Call].
func (d *Decoder) UnmarshalUnder(settings *config.Config, data []byte, v Ref) error {
	return d.unmarshal(settings, data, v, nil)
}

// unmarshal decodes the value that data start with. If end is nil, nothing may follow that.
// Otherwise *end is set to where it ends.
func (d *Decoder) unmarshal(settings *config.Config, data []byte, v Ref, end *int) (err error) {
	if d.Flat != nil && end == nil && (settings.MaxMemory == 0 || settings.MaxMemory >= int64(len(data))) && d.Flat(data, v) {
		return nil
	}
	p := d.Profile
	s, ok := p.readers.Get().(*readSession)
	if !ok {
		s = &readSession{r: p.NewReader()}
		s.in = s.r.In()
	}
	if s.last != d {
		s.turnTo(d, &s.in.Slab)
	}
	s.in.Config = settings
	s.in.Open(data)
	framed, padded := p.Driver.Framed, p.Driver.Padded && !settings.Has(config.AllowComments)
	if framed && (!padded || len(data) == 0 || data[0] >= utf8.RuneSelf) {
		err = s.r.Begin()
	}
	if err == nil {
		err = d.Run(s.r, v)
	}
	if end != nil { // the Reader is to see nothing after the value
		data, s.in.Buf = data[:s.in.Pos], s.in.Buf[:s.in.Pos]
	}
	if framed && (!padded || s.in.Pos < len(data)) && (err == nil || fault.IsSoft(err)) {
		if hard := s.r.End(); hard != nil {
			err = hard
		}
	}
	if s.in.Pos < len(data) && (err == nil || fault.IsSoft(err)) {
		err = fault.New(fault.ErrSyntax, s.in.Pos, "%d more bytes follow the value", len(data)-s.in.Pos)
	}
	if err != nil {
		err = p.FinishAt(s.in, err)
	} else if end != nil {
		*end = s.in.Pos
	}
	s.r.Reset()
	s.in.Close()
	p.readers.Put(s)
	return err
}

// Unmarshal decodes data into what v points to.
func (p *Profile) Unmarshal(data []byte, v any) error {
	d, ref, err := p.Target(v)
	if err != nil {
		return p.Finish(err)
	}
	return d.Unmarshal(data, ref)
}

// Target returns the program and the Ref that decode into what v points to.
func (p *Profile) Target(v any) (d *Decoder, ref Ref, err error) {
	t := reflect.TypeOf(v)
	if t == nil {
		return nil, ref, fault.Usage("the target is nil, not a pointer")
	}
	n := p.Decoding.Node(t)
	if n.Kind != plan.Pointer && t.Kind() != reflect.Pointer {
		return nil, ref, fault.For(fault.Usage("the target is not a pointer"), t)
	}
	ref, ok := pointee(v)
	switch {
	case !ok:
		return nil, ref, fault.For(fault.Usage("the target is a nil pointer"), t)
	case n.Kind == plan.Pointer:
		return DecoderOf(n.Elem), ref, nil
	}
	// An option applies to the pointer type itself, as it did in Marshal(v).
	return &Decoder{Program: Program{Profile: p}, Run: func(r token.Reader, _ Ref) error {
		target, fresh := reflect.ValueOf(v).Elem(), reflect.New(n.Type).Elem()
		err := n.Decode(r, fresh)
		if value := fresh.Elem(); value.IsValid() {
			target.Set(value)
		} else if p.Config.Has(config.Recycle) {
			target.SetZero()
		}
		return err
	}}, ref, nil
}

// FinishAt makes an error from decoding in ready for the caller.
func (p *Profile) FinishAt(in *token.Input, err error) *fault.Error {
	e := p.Finish(err)
	in.Locate(e)
	return e
}
