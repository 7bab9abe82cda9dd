package json

import (
	"bytes"
	"io"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonapi"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
)

// A Decoder reads values from a stream, such as JSON Lines, whole or as tokens.
// It never waits for more than the byte that ends a value.
type Decoder struct {
	profile *core.Profile
	r       *jsontoken.Reader
	feed    core.Feed
	err     error // the input is malformed or truncated

	scalar  any   // the target of Token
	decoded int64 // how many bytes decode has consumed

	place jsonapi.Place
	outer []jsonapi.Place // where each open container leaves the one around it
}

// NewDecoder returns a Decoder that reads from r. It may read ahead; see [Decoder.Buffered].
func NewDecoder(r io.Reader) *Decoder {
	p := coreFormat.Plain()
	tokens := p.NewStreamReader(r)
	return &Decoder{profile: p, r: tokens.(*jsontoken.Reader), feed: core.NewFeed(tokens)}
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
// inside one. A value that does not suit v is passed over, and so is one for
// which a method panics.
func (d *Decoder) Decode(v any) error {
	if d.err != nil {
		return d.err
	}
	if d.place == jsonapi.AfterElement || d.place == jsonapi.AfterKey {
		if c, err := d.look(); err != nil {
			return err
		} else if c != jsonapi.Grammar[d.place].Separator {
			return d.missingSeparator()
		}
		d.pass()
	}
	if jsonapi.Grammar[d.place].Want != jsonwire.WantValue {
		e := d.finish(fault.New(fault.ErrUsage, d.r.Pos, "not at beginning of value"))
		return &SyntaxError{Offset: e.Offset, message: e.Detail, origin: origin{e}}
	}
	space, err := d.await()
	if err != nil {
		return err
	}
	return d.decode(v, space)
}

// decode reads the value that follows so many bytes of whitespace. If that is not
// whole and well formed, it consumes nothing.
func (d *Decoder) decode(v any, space int) error {
	if d.err != nil {
		return d.err
	}
	r := d.r
	r.Release()
	start, from := r.Pos, r.Consumed()
	r.Pos += space
	r.Stream.Start = r.Pos
	program, ref, unfit := d.profile.Target(v)
	if unfit == nil && d.feed.Ready(program, ref) {
		d.decoded += int64(r.Pos - start)
		d.leave(r.Pos)
		return nil
	}
	end, problem, err := r.Load()
	if err != nil || problem != jsonwire.OK {
		r.Pos = start
		return d.loadError(end, problem, err)
	}
	d.decoded += int64(end - start)
	if unfit != nil {
		d.leave(end)
		err = unfit
	} else {
		err = d.run(program, ref, end)
	}
	if err != nil {
		return decodingError(d.finish(err), v, source{r.Buf, r.Stream.Base, from})
	}
	return nil
}

// run decodes the loaded value into v, and moves to its end even if a method panics.
func (d *Decoder) run(program *core.Decoder, v core.Ref, end int) error {
	r, returned := d.r, false
	defer func() {
		d.leave(end)
		if !returned { // these may be in the middle of the value
			r.Scratch, r.Generated = fast.Scratch{}, nil
		}
	}()
	err := program.Run(r, v)
	returned = true
	return err
}

// leave moves past a value, to its end.
func (d *Decoder) leave(end int) {
	r := d.r
	r.Pos, r.Nesting, d.place = end, fast.Nesting{Depth: len(d.outer)}, jsonapi.Grammar[d.place].Next
	r.Reset()
}

// loadError returns the error for the results of a Load that found no value after Pos.
func (d *Decoder) loadError(at int, problem jsonwire.Fault, err error) error {
	switch r := d.r; {
	case err != nil:
		return d.readError(err)
	case at == len(r.Buf):
		d.err = io.ErrUnexpectedEOF
	default:
		e := d.syntaxError(at, problem)
		if !jsontoken.OnV2 { // encoding/json counts no bytes between the values
			e.Offset += d.decoded - r.Consumed()
		}
		d.err = e
	}
	return d.err
}

// Token returns the next token, and checks that it may come here. Commas and
// colons are passed over. After the last value it returns io.EOF.
func (d *Decoder) Token() (Token, error) {
	for {
		c, err := d.look()
		switch rule := jsonapi.Grammar[d.place]; {
		case err != nil:
			return nil, err
		case c == rule.Separator && c != 0:
			d.pass()
		case c == rule.Closer && c != 0:
			d.place, d.outer = d.outer[len(d.outer)-1], d.outer[:len(d.outer)-1]
			d.r.Pos++
			d.r.Leave()
			return Delim(c), nil
		case rule.Want == jsonwire.WantValue && (c == '[' || c == '{'):
			return d.open(c)
		case rule.Want == jsonwire.WantValue && !bytes.ContainsRune([]byte("]},:"), rune(c)), rule.Want == jsonwire.WantKey && c == '"':
			err := d.decode(&d.scalar, 0)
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
		return nil, d.syntaxError(d.r.Pos, jsonwire.TooDeep)
	}
	d.outer, d.place = append(d.outer, jsonapi.Grammar[d.place].Next), jsonapi.AtFirstElement
	if bracket == '{' {
		d.place = jsonapi.AtFirstKey
	}
	d.r.Pos++
	d.r.Descend(1)
	return Delim(bracket), nil
}

// pass consumes a separator.
func (d *Decoder) pass() {
	d.r.Pos++
	d.place = jsonapi.Grammar[d.place].Next
}

// look consumes whitespace up to the next token, and returns its first byte.
func (d *Decoder) look() (byte, error) {
	space, err := d.await()
	if err != nil {
		return 0, err
	}
	d.r.Pos += space
	return d.r.Buf[d.r.Pos], nil
}

// maxHeldSpace is the most whitespace that stays in the buffer while no token follows.
const maxHeldSpace = 64 << 10

// await reads until the next token begins, and returns how much whitespace is before it.
func (d *Decoder) await() (space int, err error) {
	r := d.r
	r.Stream.Failed = nil
	for {
		at := jsonwire.SkipSpace(r.Buf, r.Pos+space)
		space = at - r.Pos
		if at < len(r.Buf) {
			if r.Consumed()+int64(space) > 0 || r.Buf[at] != jsonwire.BOM[0] {
				return space, nil
			}
			if err := r.Begin(); err != nil {
				return 0, d.readError(err)
			}
			return 0, nil
		}
		if space > maxHeldSpace {
			r.Pos, space = at, 0
		}
		r.Release()
		if err := r.Fill(1); err == io.EOF && d.place != jsonapi.AtTop {
			return 0, io.ErrUnexpectedEOF
		} else if err != nil {
			return 0, d.readError(err)
		}
	}
}

// readError returns the error for input that did not come.
func (d *Decoder) readError(err error) error {
	switch {
	case d.r.Stream.Failed != nil:
		return d.r.Stream.Failed
	case err == io.EOF:
		return err
	}
	return d.finish(err)
}

// finish makes an error about the buffer ready for the caller.
func (d *Decoder) finish(err error) *fault.Error { return d.profile.FinishAt(d.r.In(), err) }

func (d *Decoder) syntaxError(at int, problem jsonwire.Fault) *SyntaxError {
	return syntaxError(d.finish(d.r.Fail(at, problem)), d.r.Buf, at, problem)
}

// unexpected returns the error for a token that may not come here.
func (d *Decoder) unexpected() *SyntaxError {
	e := d.syntaxError(d.r.Pos, jsonapi.Grammar[d.place].Want)
	if !jsontoken.OnV2 {
		e.Offset = d.InputOffset()
	}
	return e
}

// missingSeparator is unexpected for a call of Decode.
func (d *Decoder) missingSeparator() *SyntaxError {
	e := d.unexpected()
	switch {
	case jsontoken.OnV2:
	case d.place == jsonapi.AfterKey:
		e.message = "expected colon after object key: " + e.message
	default:
		e.message = "expected comma after array element: " + e.message
	}
	return e
}
