package stdjson

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/json/jsonapi"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
)

// A Decoder is a json.Decoder. It reads a stream for as long as that is well formed and
// keeps coming. A call that finds anything else has consumed nothing, and hands the
// stream over for good.
type Decoder struct {
	mode    Mode
	profile *core.Profile
	r       *jsontoken.Reader
	feed    core.Feed

	place   jsonapi.Place   // never one that a separator leads to
	outer   []jsonapi.Place // where each open container leaves the one around it
	peeked  bool            // More has been called since the last token, which on v2 consumes nothing
	scanned int64           // the bytes of the values so far, by which Go 1.26 counts a syntax error's offset

	stalled error // what the source returned when it was last asked, if that is yet to be reported
	heir    *heir // nil until the stream is handed over
}

// Open starts d on source.
func (d *Decoder) Open(source io.Reader) {
	d.profile = d.mode.Profile()
	tokens := d.profile.NewStreamReader(source)
	d.r, d.feed = tokens.(*jsontoken.Reader), core.NewFeed(tokens)
	d.r.Buf = make([]byte, 0, firstRead)
}

// firstRead is how much Go 1.26 first asks of a source. A program that keeps a copy of
// what has been read, to quote it in an error, shows that.
const firstRead = 512

// overrunsFirstRead reports whether the value it is well formed up to the end of a first
// read that has filled the buffer.
func (d *Decoder) overrunsFirstRead(it item) bool {
	if len(d.r.Buf) != firstRead {
		return false
	}
	end, problem := jsonwire.Skip(d.r.Buf, it.at, firstRead)
	return problem != jsonwire.OK && end == firstRead
}

// Set turns the options m on.
func (d *Decoder) Set(m Mode) {
	d.mode |= m
	d.profile = d.mode.Profile()
	d.r.Config = &d.profile.Config
	if d.heir != nil {
		configure(d.heir.Decoder, d.r.Config)
	}
}

// Buffered is that of json.Decoder.
func (d *Decoder) Buffered() io.Reader {
	own := bytes.NewReader(d.r.Buf[d.r.Pos:])
	switch {
	case d.heir == nil:
		return own
	case own.Len() == 0:
		return d.heir.Buffered()
	}
	return io.MultiReader(d.heir.Buffered(), own)
}

// InputOffset is that of json.Decoder.
func (d *Decoder) InputOffset() int64 {
	switch r := d.r; {
	case d.heir != nil:
		return d.heir.base + d.heir.InputOffset()
	case d.peeked:
		return r.Stream.Base + int64(jsonwire.SkipSpace(r.Buf, r.Pos))
	}
	return d.r.Consumed()
}

// await returns the index of the first byte from i on that is no whitespace, or false if none comes.
func (d *Decoder) await(i int) (int, bool) {
	for r := d.r; ; {
		i = jsonwire.SkipSpace(r.Buf, i)
		if i < len(r.Buf) {
			return i, true
		}
		d.stalled = r.Fill(1)
		if d.stalled != nil {
			return 0, false
		}
	}
}

// An item is the next token, after any separator.
type item struct {
	from, at int // where the whitespace before it starts, and where it does
	place    jsonapi.Place
	closes   bool
}

// next finds the next token, and reports false unless it may come here.
func (d *Decoder) next() (it item, ok bool) {
	if d.heir != nil {
		return it, false
	}
	r, rule := d.r, &jsonapi.Grammar[d.place]
	r.Release()
	it.from, it.place = r.Pos, d.place
	it.at, ok = d.await(it.from)
	switch {
	case !ok:
		return it, false
	case rule.Closer != 0 && r.Buf[it.at] == rule.Closer:
		it.closes = true
		return it, true
	case rule.Separator == 0:
	case r.Buf[it.at] != rule.Separator:
		return it, false
	default:
		it.from, it.place = it.at+1, rule.Next
		it.at, ok = d.await(it.from)
	}
	if !ok {
		return it, false
	}
	switch c := r.Buf[it.at]; c {
	case '"':
		return it, true
	case '{', '[', 't', 'f', 'n', '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return it, jsonapi.Grammar[it.place].Want == jsonwire.WantValue
	}
	return it, false
}

// load returns the end of the value that it starts, or false unless that is whole and
// well formed. It does not move Pos.
func (d *Decoder) load(it item) (int, bool) {
	r := d.r
	var scanner jsonwire.Scanner
	for {
		size, problem := scanner.Scan(r.Buf[it.at:], r.Config.MaxDepth-len(d.outer), false)
		if end := it.at + size; problem == jsonwire.OK || end < len(r.Buf) {
			return end, problem == jsonwire.OK
		}
		d.stalled = r.Fill(1)
		if d.stalled != nil {
			return 0, false
		}
	}
}

// pass consumes the value or the key it, up to end.
func (d *Decoder) pass(it item, end int) {
	d.scanned += int64(end - it.from)
	d.place, d.peeked = jsonapi.Grammar[it.place].Next, false
	d.moveTo(end)
}

func (d *Decoder) moveTo(pos int) {
	d.r.Pos, d.r.Nesting = pos, fast.Nesting{Depth: len(d.outer)}
	d.r.Reset()
}

// More is that of json.Decoder.
func (d *Decoder) More() bool {
	switch r := d.r; {
	case d.heir != nil:
	case onV2: // which looks beyond a separator
		if it, ok := d.next(); ok {
			d.peeked = true
			return !it.closes
		}
	default:
		if at, ok := d.await(r.Pos); ok {
			r.Pos = at
			return r.Buf[at] != ']' && r.Buf[at] != '}'
		}
	}
	return d.handOver().More()
}

// Decode is that of json.Decoder.
func (d *Decoder) Decode(v any) error {
	it, ok := d.next()
	if !ok || it.closes || jsonapi.Grammar[it.place].Want != jsonwire.WantValue {
		return d.handOver().decode(v)
	}
	r := d.r
	if d.overrunsFirstRead(it) { // one more read mostly brings the rest, and spares the pass of load
		d.stalled = r.Fill(1)
		if d.stalled != nil {
			return d.handOver().decode(v)
		}
	}
	if program, ref, err := d.profile.Target(v); err == nil {
		start := r.Pos
		r.Pos = it.at
		if d.feed.Ready(program, ref) {
			d.pass(it, r.Pos)
			return nil
		}
		r.Pos = start
	}
	end, ok := d.load(it)
	if !ok {
		return d.handOver().decode(v)
	}
	d.pass(it, end)
	if onV2 { // whose offsets leave out the whitespace
		it.from = it.at
	}
	return Unmarshal(d.profile, r.Buf[it.from:end], v, true)
}

// Token is that of json.Decoder.
func (d *Decoder) Token() (json.Token, error) {
	it, ok := d.next()
	if !ok {
		return d.handOver().token()
	}
	switch c := d.r.Buf[it.at]; {
	case it.closes:
		d.place, d.outer = d.outer[len(d.outer)-1], d.outer[:len(d.outer)-1]
	case c != '[' && c != '{':
		return d.scalar(it)
	case len(d.outer) == d.r.Config.MaxDepth:
		return d.handOver().token()
	default:
		d.outer, d.place = append(d.outer, jsonapi.Grammar[it.place].Next), jsonapi.AtFirstElement
		if c == '{' {
			d.place = jsonapi.AtFirstKey
		}
	}
	d.peeked = false
	d.moveTo(it.at + 1)
	return json.Delim(d.r.Buf[it.at]), nil
}

func (d *Decoder) scalar(it item) (json.Token, error) {
	if end, ok := d.load(it); ok {
		r, start := d.r, d.r.Pos
		stream := r.Stream
		r.Pos, r.Stream = it.at, nil // the value is in the buffer
		x, err := r.Scalar()
		r.Pos, r.Stream = start, stream
		if err == nil {
			it.from = it.at
			d.pass(it, end)
			return x, nil
		}
	}
	return d.handOver().token()
}
