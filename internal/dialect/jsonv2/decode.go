//go:build go1.27 && goexperiment.jsonv2 && !godwit.safe

package jsonv2

import (
	"bytes"
	"encoding"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A reader is the state of one call that decodes, and the Dialect of its Reader.
type reader struct {
	*jsontoken.Reader
	program *core.Decoder
	calls   []methodCall
}

func readerOf(r token.Reader) *reader { return r.In().Dialect.(*reader) }

// BeginKey and EndKey complete token.DialectReader. No plan has ValueKeys.
func (*reader) BeginKey()              {}
func (*reader) EndKey(err error) error { return err }

// Unmarshal is json.Unmarshal.
func Unmarshal(in []byte, out any, opts ...json.Options) error {
	var calls []methodCall
	if d, target := targetOf(out, opts); target != nil {
		var done bool
		calls, done = d.decode(target, in, out)
		if done {
			return nil
		}
	}
	return replay(calls, opts, func(opts []json.Options) error { return json.Unmarshal(in, out, opts...) })
}

var inputs fast.Pool[fast.Buffer]

// UnmarshalRead is json.UnmarshalRead.
func UnmarshalRead(in io.Reader, out any, opts ...json.Options) error {
	if _, target := targetOf(out, opts); target != nil && in != nil {
		buffer := inputs.Get()
		data, err := gather(buffer.Empty(), in)
		defer inputs.Put(buffer)
		defer buffer.Keep(data, len(data))
		if err == io.EOF {
			return Unmarshal(data, out, opts...)
		} else if err != nil {
			in = broken{err}
		}
		in = io.MultiReader(bytes.NewReader(data), in)
	}
	noteHandOver()
	return json.UnmarshalRead(in, out, opts...)
}

// gather reads until in fails or ends. It stops early, with no error, if the input is too
// long to hold or is no single value, so that it does not wait for more of that.
func gather(data []byte, in io.Reader) ([]byte, error) {
	const most = 32 << 20
	var scanner jsonwire.Scanner
	_, inMemory := in.(interface{ Len() int })
	end := 0 // of the value and the space after it, once that is known
	for piece := leastPiece; len(data) < most; {
		if cap(data)-len(data) < piece {
			data = slices.Grow(data, max(piece, len(data)))
		}
		n, err := in.Read(data[len(data) : len(data)+piece])
		data = data[:len(data)+n]
		if n == piece {
			piece = nextPiece(piece)
		}
		if err != nil {
			return data, err
		}
		if inMemory {
			continue
		}
		if end == 0 {
			at, problem := scanner.Scan(data, config.DefaultDepth, false)
			if problem != jsonwire.OK && at == len(data) {
				continue
			} else if problem != jsonwire.OK {
				break
			}
			end = at
		}
		end = jsonwire.SkipSpace(data, end)
		if end < len(data) {
			break
		}
	}
	return data, nil
}

// targetOf returns what serves out, or a nil root if the standard package must.
func targetOf(out any, opts []json.Options) (*dialect, *root) {
	d, v := settingsOf(opts).decoding, reflect.ValueOf(out)
	if d == nil || v.Kind() != reflect.Pointer || v.IsNil() {
		return nil, nil
	}
	if target := d.rootOf(&d.targets, d.profile.Decoding, v.Type()); target.served {
		return d, target
	}
	return nil, nil
}

// decode runs the engine. If that fails, it leaves the target as it was, and returns the
// calls of methods that were made.
func (d *dialect) decode(target *root, data []byte, out any) (calls []methodCall, done bool) {
	v, r := reflect.ValueOf(out).Elem(), target.readers.Get()
	if r.Reader == nil {
		r.Reader, r.program = d.profile.NewReader().(*jsontoken.Reader), core.DecoderOf(d.profile.Decoding.Node(v.Type()))
		r.Dialect, r.Lenient = r, false
	}
	if before, ok := snapshotOf(r.program, v); ok {
		r.Open(data)
		done = r.program.Run(r.Reader, core.RefTo(v)) == nil && jsonwire.SkipSpace(data, r.Pos) == len(data)
		if !done {
			calls = detach(r.calls)
			before.restore(v)
		}
		const mostKept = 16 << 10
		clear(r.calls)
		r.calls = r.calls[:0]
		if cap(r.calls) > mostKept {
			r.calls = nil
		}
		r.Reset()
		r.Close()
	}
	target.readers.Put(r)
	return calls, done
}

func readByJSON(tr token.Reader, v reflect.Value) (err error) {
	r := readerOf(tr)
	var value []byte
	if end := r.TrySkip(r.Pos); end > 0 {
		value, r.Pos = r.Buf[r.Pos:end:end], end
	} else {
		value, err = walk.Raw(r.Reader, r.program.Node.Planner)
		if err != nil {
			return errDeclined
		}
	}
	receiver := v.Addr().Interface().(json.Unmarshaler)
	if raw, ok := receiver.(*jsontext.Value); ok { // whose method may be called again
		return raw.UnmarshalJSON(value)
	}
	return r.record(methodCall{value: v, err: receiver.UnmarshalJSON(value)})
}

func readByText(tr token.Reader, v reflect.Value) error {
	r := readerOf(tr)
	if start := r.Pos + 1; r.Buf[r.Pos] == '"' { // most text is plain
		if end := jsonwire.ScanASCII(r.Buf, start); end < len(r.Buf) && r.Buf[end] == '"' {
			r.Pos = end + 1
			return r.callText(v, r.Buf[start:end])
		}
	}
	text, err := r.Text()
	if err != nil {
		return errDeclined
	}
	return r.callText(v, text)
}

func (r *reader) callText(v reflect.Value, text []byte) error {
	err := v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText(slices.Clip(text))
	return r.record(methodCall{value: v, err: err, isText: true})
}

func (r *reader) record(c methodCall) error {
	r.calls = append(r.calls, c)
	if c.err != nil {
		return errDeclined
	}
	return nil
}
