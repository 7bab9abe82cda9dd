package gocodec

import (
	"io"
	"reflect"
	"slices"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Decoder is the state of a codec.Decoder, which its reader and its hooks share.
type Decoder struct {
	// Options must be filled in while Unbound reports true.
	Options
	Face Face // the codec.Decoder that Selfers are given

	profile *core.Profile
	native  token.Reader // what the engine reads from
	in      *token.Input
	r       Reader // native, as go-codec converts: one of the next two, perhaps in the edition's wrapper
	json    jsonReader
	tagged  taggedReader

	// These are for spares.go.
	spare    *spare // that native came in
	parkedAt int64  // how much had been consumed when native was given up
	keeps    bool   // native is not to be given up

	// The input is source, or data if source is nil.
	source io.Reader
	data   []byte
	buffer []byte     // for the next stream, while there is none
	usage  fast.Usage // of that buffer, from one reset to the next
	stream token.Stream

	bound     bool
	streaming bool // the input comes from source
	// arrived says that the outermost value is whole in the buffer. While that is not
	// known of the next value, the Input is Piecemeal.
	arrived     bool
	running     bool         // a call of Decode comes from a hook
	inKey       bool         // the next scalar is the key of a map
	isDraft     bool         // the input has been respelled, and is reused
	bytesAsText bool         // in a draft, a string may stand for bytes
	calls       *callLog     // set while a draft is read, or its failure is looked into
	lastTarget  reflect.Type // a pointer to what lastNode reads under this profile, or nil
	lastNode    *plan.Node
	measured    int // the size that a measurer has found
	interned    map[string]string
	err         error
}

// A Reader reads tokens as go-codec does.
type Reader interface {
	token.DialectReader
	decoder() *Decoder
	// Release lets go of the bytes of a stream that have been read.
	Release()
	// Load pulls the whole of the next value from the stream, and no more. It
	// leaves a fault in the value to whoever reads it.
	Load() error
	// Measure returns the size of the value that starts the buffer, or 0 unless
	// that is well formed and surely ends there.
	Measure() int
}

// ResetStream starts afresh on r.
func (d *Decoder) ResetStream(r io.Reader) { d.reset(r, nil) }

// ResetBytes starts afresh on data.
func (d *Decoder) ResetBytes(data []byte) { d.reset(nil, data) }

func (d *Decoder) reset(source io.Reader, data []byte) {
	used := 0
	if d.streaming && !d.isParked() {
		d.buffer, used = d.in.Buf[:0], max(len(d.in.Buf), d.Options.Decode.ReaderBufferSize)
	}
	if !d.usage.Keeps(used, cap(d.buffer)) {
		d.buffer = nil
	}
	if d.bound && !d.running { // an idle Decoder holds nothing of its last input
		d.stream.Source = nil
		if !d.isParked() {
			d.native.Reset()
			d.in.Buf = nil
		}
	}
	d.source, d.data, d.err = source, data, nil
	d.bound, d.running, d.streaming = false, false, false
}

// Unbound reports whether the next call of Decode will read the Options.
func (d *Decoder) Unbound() bool { return !d.bound }

// firstBuffer is the room that a stream starts with. Most messages are small.
const firstBuffer = 256

func (d *Decoder) bind() {
	p := d.profile
	if d.Changed || p == nil {
		p, d.Changed = d.Options.profile(true), false
	}
	d.use(p)
}

// use starts on the input, with the programs of p.
func (d *Decoder) use(p *core.Profile) {
	if p != d.profile || d.isParked() {
		d.profile, d.lastTarget = p, nil
		d.borrow()
	}
	o := &d.Options.Decode
	d.native.Reset()
	d.bound, d.streaming, d.inKey = true, d.source != nil, false
	if len(d.interned) > keptInterned {
		d.interned = nil
	}
	d.in.Piecemeal = false
	d.in.Aliases, d.in.Stream = o.ZeroCopy && !d.streaming, nil
	if !d.streaming {
		d.in.Open(d.data)
		return
	}
	if size := max(o.ReaderBufferSize, firstBuffer); cap(d.buffer) < size {
		d.buffer = make([]byte, 0, size)
	}
	d.in.Open(d.buffer)
	d.buffer = nil // so that the stream can let go of it
	d.stream, d.in.Stream = token.NewStream(d.source), &d.stream
	if o.MaxBytesLen > 0 {
		d.stream.Source = shortReader{d.source, max(o.MaxBytesLen, 4096)}
	}
}

// A shortReader asks for no more than limit bytes at a time.
type shortReader struct {
	io.Reader
	limit int
}

func (r shortReader) Read(b []byte) (int, error) { return r.Reader.Read(b[:min(len(b), r.limit)]) }

func (d *Decoder) attach(native token.Reader) {
	d.native, d.in = native, native.In()
	switch native := native.(type) {
	case *jsontoken.Reader:
		d.json = jsonReader{native, d}
		d.r = &d.json
	case *taggedtoken.Reader:
		d.tagged = taggedReader{native, d}
		d.r = &d.tagged
	}
	if wrap := d.Library.Edition.Reader; wrap != nil {
		d.r = wrap(d, d.r, native)
	}
	d.in.Dialect = d.r
}

// Tokens returns what a Selfer that is running may read single items from.
func (d *Decoder) Tokens() Reader {
	d.unpark()
	return d.r
}

// InKey reports whether the next scalar is the key of a map.
func (d *Decoder) InKey() bool { return d.inKey }

// decoderOf returns the Decoder of a reader that the reference hands to the dialect.
func decoderOf(r token.Reader) *Decoder { return r.(Reader).decoder() }

// Read returns how many bytes have been decoded since the last reset.
func (d *Decoder) Read() int {
	switch {
	case !d.bound:
		return 0
	case d.isParked():
		return int(d.parkedAt)
	}
	return int(d.in.Consumed())
}

// Decode reads into v, as an outermost value or on behalf of a Selfer.
func (d *Decoder) Decode(v any) (err error) {
	if d.err != nil {
		return d.err
	}
	if !d.bound {
		d.bind()
	} else if d.isParked() {
		d.unpark()
	}
	nested, first := d.running, !d.keeps
	d.keeps = true
	err = errUnfinished
	defer func() {
		if cause := recover(); cause != nil {
			err = recovered(cause)
		}
		d.running = nested
		if err != nil && err != io.EOF {
			err = newError(err, d.Format, d.in)
		}
		d.err = err
		if !nested {
			d.in.Slab.Reset()
			if first && err == nil && d.bound { // a hook may have reset d
				d.park()
			}
		}
	}()
	if !nested {
		if err := d.begin(); err != nil {
			return err
		}
	}
	if err := d.checkAlone(); err != nil {
		return err
	}
	return fault.Hook(d.target(v), d.in.Pos)
}

// checkAlone refuses a next value whose end is not clear without a container around it.
func (d *Decoder) checkAlone() error {
	if d.Format != JSON {
		return nil
	}
	return d.json.checkAlone()
}

// begin prepares for an outermost value, and returns io.EOF if there is none.
func (d *Decoder) begin() error {
	d.running, d.in.Piecemeal, d.in.Nesting = true, d.streaming, fast.Nesting{}
	if d.streaming {
		d.r.Release()
		d.arrived = d.fetchWhole()
	} else {
		d.in.RenewBudget()
	}
	return d.r.Begin()
}

// lend returns a view of the input as bytes that a hook may keep, as go-codec lets it
// keep what came from a reader.
func (d *Decoder) lend(view []byte) []byte {
	if d.streaming || d.isDraft { // the buffer is reused
		view = slices.Clone(view)
	}
	return slices.Clip(view)
}

// aside calls read with a new Decoder of payload, which has no symbols yet.
func (d *Decoder) aside(payload []byte, read func(side *Decoder) error) error {
	if d.isDraft {
		return errNoDraft
	}
	side := &Decoder{keeps: true, Options: d.Options, profile: d.profile, data: d.lend(payload)}
	side.attach(d.profile.NewReader())
	side.bind()
	side.running, side.in.Aliases = true, d.in.Aliases
	side.in.Nesting, side.in.Budget = d.in.Nesting, d.in.Budget
	err := side.in.Enter(0)
	if err == nil {
		err = read(side)
	}
	d.in.Budget = side.in.Budget
	if err != nil {
		e := fault.From(err, 0)
		e.Offset += int64(d.in.Pos - len(payload))
		return e
	}
	return nil
}
