package json

import (
	"bytes"
	"errors"
	"io"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
)

// A Decoder reads values from a stream, such as JSON Lines, whole or as tokens.
// It never waits for more than the byte that ends a value.
type Decoder struct {
	profile *core.Profile
	r       *jsontoken.Reader
	err     error // the input is malformed or truncated

	scalar any // the target of Token

	place place
	outer []place // where each open container leaves the one around it
}

// A place is where a Decoder stands among the tokens.
type place uint8

const (
	atTop place = iota
	atFirstElement
	atElement
	afterElement
	atFirstKey
	atKey
	afterKey
	atMember
	afterMember
)

// grammar says what each place takes.
var grammar = [...]struct {
	want      jsonwire.Fault
	separator byte  // the comma or colon that must come, if any
	closer    byte  // the bracket that may come instead
	next      place // after the separator, the key or the value
}{
	atTop:          {jsonwire.WantValue, 0, 0, atTop},
	atFirstElement: {jsonwire.WantValue, 0, ']', afterElement},
	atElement:      {jsonwire.WantValue, 0, 0, afterElement},
	afterElement:   {jsonwire.WantNextElement, ',', ']', atElement},
	atFirstKey:     {jsonwire.WantKey, 0, '}', afterKey},
	atKey:          {jsonwire.WantKey, 0, 0, afterKey},
	afterKey:       {jsonwire.WantColon, ':', 0, atMember},
	atMember:       {jsonwire.WantValue, 0, 0, afterMember},
	afterMember:    {jsonwire.WantNextMember, ',', '}', atKey},
}

// NewDecoder returns a Decoder that reads from r. It may read ahead; see [Decoder.Buffered].
func NewDecoder(r io.Reader) *Decoder {
	p := coreFormat.Plain()
	return &Decoder{profile: p, r: p.NewStreamReader(r).(*jsontoken.Reader)}
}

// UseNumber makes a number in an any a [Number] rather than a float64.
func (d *Decoder) UseNumber() { d.configure(func(c *config.Config) { c.JSON.UseNumber = true }) }

// DisallowUnknownFields makes a key that no field of its struct has an error.
func (d *Decoder) DisallowUnknownFields() {
	d.configure(func(c *config.Config) { c.Flags |= config.RejectUnknownFields })
}

func (d *Decoder) configure(change func(*config.Config)) {
	d.profile = reconfigure(d.profile, change)
	d.r.Config = &d.profile.Config
}

// Buffered returns the input that has been read from the stream and not yet
// decoded. It is valid until the next call.
func (d *Decoder) Buffered() io.Reader { return bytes.NewReader(d.r.Buf[d.r.Pos:]) }

// InputOffset returns how many bytes of the stream have been decoded.
func (d *Decoder) InputOffset() int64 { return d.r.Consumed() }

// More reports whether the current array or object has another item or,
// outside any, whether the stream has another value.
func (d *Decoder) More() bool {
	c, err := d.look()
	return err == nil && c != ']' && c != '}'
}

// Decode reads the next value into what v points to, as [Unmarshal] does. It
// returns io.EOF if no value is left, and io.ErrUnexpectedEOF if the input ends
// inside one. A value that does not suit v is passed over.
func (d *Decoder) Decode(v any) error {
	if d.err != nil {
		return d.err
	}
	if d.place == afterElement || d.place == afterKey {
		if c, err := d.look(); err != nil {
			return err
		} else if c != grammar[d.place].separator {
			return d.unexpected()
		}
		d.pass()
	}
	if grammar[d.place].want != jsonwire.WantValue {
		e := d.profile.FinishAt(d.r.In(), fault.New(fault.ErrUsage, d.r.Pos, "not at beginning of value"))
		return &SyntaxError{Offset: e.Offset, message: e.Detail, origin: origin{e}}
	}
	start := d.InputOffset()
	if _, err := d.look(); err != nil {
		return err
	}
	return d.decode(v, start)
}

// decode reads the value that look found. The offset of a type error counts from origin.
func (d *Decoder) decode(v any, origin int64) error {
	r := d.r
	r.Release()
	end, problem, err := r.Load()
	if err != nil {
		return d.readError(err)
	}
	if problem != jsonwire.OK {
		d.err = io.ErrUnexpectedEOF
		if end < len(r.Buf) {
			d.err = syntaxError(r, end, problem)
		}
		return d.err
	}
	program, ref, err := d.profile.Target(v)
	if err == nil {
		err = program.Run(r, ref)
	}
	r.Pos, r.Nesting, d.place = end, fast.Nesting{Depth: len(d.outer)}, grammar[d.place].next
	if err != nil {
		return decodingError(d.profile.FinishAt(r.In(), err), v, source{r.Buf, r.Stream.Base, origin})
	}
	return nil
}

// Token returns the next token, and checks that it may come here. Commas and
// colons are passed over. After the last value it returns io.EOF.
func (d *Decoder) Token() (Token, error) {
	for {
		c, err := d.look()
		switch rule := grammar[d.place]; {
		case err != nil:
			return nil, err
		case c == rule.separator && c != 0:
			d.pass()
		case c == rule.closer && c != 0:
			d.place, d.outer = d.outer[len(d.outer)-1], d.outer[:len(d.outer)-1]
			d.r.Pos++
			d.r.Leave()
			return Delim(c), nil
		case rule.want == jsonwire.WantValue && (c == '[' || c == '{'):
			return d.open(c)
		case rule.want == jsonwire.WantValue && !bytes.ContainsRune([]byte("]},:"), rune(c)), rule.want == jsonwire.WantKey && c == '"':
			err := d.decode(&d.scalar, d.InputOffset())
			scalar := d.scalar
			d.scalar = nil
			return scalar, err
		default:
			return nil, d.unexpected()
		}
	}
}

func (d *Decoder) open(bracket byte) (Token, error) {
	if d.r.Depth >= d.r.Config.MaxDepth {
		return nil, syntaxError(d.r, d.r.Pos, jsonwire.TooDeep)
	}
	d.outer, d.place = append(d.outer, grammar[d.place].next), atFirstElement
	if bracket == '{' {
		d.place = atFirstKey
	}
	d.r.Pos++
	d.r.Descend(1)
	return Delim(bracket), nil
}

// pass consumes a separator.
func (d *Decoder) pass() {
	d.r.Pos++
	d.place = grammar[d.place].next
}

// look returns the first byte of the next token.
func (d *Decoder) look() (byte, error) {
	r := d.r
	r.Stream.Failed = nil
	if d.place == atTop {
		if err := r.Begin(); err != nil {
			return 0, d.readError(err)
		}
	} else if r.Pos == len(r.Buf) || r.Pos-r.Stream.Start > len(r.Buf)/2 {
		r.Release() // not always, so that a trailing comma is mostly still in sight
	}
	c, err := r.Look(grammar[d.place].want)
	if err != nil {
		return 0, d.readError(err)
	}
	return c, nil
}

// readError returns the error for input that did not come.
func (d *Decoder) readError(err error) error {
	switch {
	case d.r.Stream.Failed != nil:
		return d.r.Stream.Failed
	case err == io.EOF:
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return io.ErrUnexpectedEOF
	}
	return d.profile.FinishAt(d.r.In(), err)
}

// unexpected returns the error for a token that may not come here.
func (d *Decoder) unexpected() *SyntaxError {
	e := syntaxError(d.r, d.r.Pos, grammar[d.place].want)
	e.Offset = d.InputOffset()
	return e
}
