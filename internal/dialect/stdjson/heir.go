package stdjson

import (
	"encoding/json"
	"io"
	"reflect"
	"strings"

	"github.com/godwit-codec/godwit/internal/format/json/jsonapi"
)

// An heir is the json.Decoder that takes over a stream.
type heir struct {
	*json.Decoder
	from     *Decoder
	prologue []byte // what is left of the text that leads it to its place
	started  bool   // it has read all of that
	// These turn its offsets, and the count of bytes that it has scanned, into the stream's.
	base, scannedBase int64
}

// prologues hold text that leads to each place from the start of a value.
var prologues = [...]string{
	jsonapi.AtFirstElement: `[`,
	jsonapi.AfterElement:   `[""`,
	jsonapi.AtFirstKey:     `{`,
	jsonapi.AfterKey:       `{""`,
	jsonapi.AfterMember:    `{"":""`,
}

// handOver returns the heir, which it first brings to the same place among the tokens.
func (d *Decoder) handOver() *heir {
	if d.heir != nil {
		return d.heir
	}
	var text []byte
	for _, place := range d.outer {
		switch place {
		case jsonapi.AfterElement:
			text = append(text, '[')
		case jsonapi.AfterMember:
			text = append(text, `{"":`...)
		}
	}
	text = append(text, prologues[d.place]...)
	size := int64(len(text))
	h := &heir{from: d, prologue: text, base: d.r.Consumed() - size, scannedBase: d.scanned - int64(strings.Count(string(text), `"`))}
	h.Decoder = json.NewDecoder(h)
	configure(h.Decoder, d.r.Config)
	for err := error(nil); err == nil && h.InputOffset() < size; {
		_, err = h.Token()
	}
	h.started, d.heir = true, h
	if d.peeked {
		h.More()
	}
	return h
}

// Read returns the prologue, and then what the Decoder has had or would have from its source.
func (h *heir) Read(p []byte) (int, error) {
	if !h.started {
		n := copy(p, h.prologue)
		h.prologue = h.prologue[n:]
		if n == 0 {
			return 0, io.EOF // which ends a string at the end of the prologue
		}
		return n, nil
	}
	d, r := h.from, h.from.r
	if r.Pos == len(r.Buf) {
		err := d.stalled
		d.stalled = nil
		if err == nil {
			r.Release()
			err = r.Fill(1)
		}
		if err == io.EOF {
			return 0, err
		} else if err != nil {
			return 0, r.Stream.Failed
		}
	}
	n := copy(p, r.Buf[r.Pos:])
	r.Pos += n
	return n, nil
}

func (h *heir) decode(v any) error {
	err := h.Decode(v)
	e, ok := err.(*json.SyntaxError)
	if ok && (h.hasFailed() || !onV2 && e.Offset == h.InputOffset()) { // any other is a method's
		return h.moved(e)
	}
	return err
}

func (h *heir) token() (json.Token, error) {
	x, err := h.Token()
	switch e := err.(type) {
	case *json.SyntaxError:
		return x, h.moved(e)
	case *json.UnmarshalTypeError:
		if onV2 {
			e.Offset += h.base
		}
	}
	return x, err
}

// moved returns a copy of e with its offset in the whole stream. Go 1.26 counts only the
// bytes of values for an error that it remembers.
func (h *heir) moved(e *json.SyntaxError) error {
	moved := *e
	if !onV2 && h.remembered().Equal(reflect.ValueOf(e)) {
		moved.Offset += h.scannedBase
	} else {
		moved.Offset += h.base
	}
	return &moved
}

func (h *heir) hasFailed() bool { return h.remembered().IsValid() }

// remembered returns the error that the json.Decoder repeats from now on, which no method
// shows. It is not valid if there is none, or if a release has no such field.
func (h *heir) remembered() reflect.Value {
	field := reflect.ValueOf(h.Decoder).Elem().FieldByName("err")
	if field.Kind() != reflect.Interface {
		return reflect.Value{}
	}
	return field.Elem()
}
