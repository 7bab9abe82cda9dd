package gocodec

import (
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/token"
)

// Many programs make a Decoder for each message, and its Reader is most of what that
// allocates. So a Decoder gives its Reader to a pool after its first value, if nothing is
// left to read. One that is used again takes another, and keeps that.

// A spare is a Reader of one profile, with a buffer for a stream.
type spare struct {
	native token.Reader
	buffer []byte
}

// largestSpare is the largest buffer that a spare keeps.
const largestSpare = 64 << 10

func sparesOf(p *core.Profile) *fast.Pool[spare] { return &routerOf(p).spares }

// borrow gives d a Reader of its profile.
func (d *Decoder) borrow() {
	s := sparesOf(d.profile).Get()
	if s.native == nil {
		s.native = d.profile.NewReader()
	}
	if d.buffer == nil {
		d.buffer = s.buffer
	}
	d.spare, s.buffer = s, nil
	d.attach(s.native)
}

// park follows the first value, and gives up d's Reader if that is worthwhile and loses
// nothing. Binc's Reader has symbols, and JSON's counts lines.
func (d *Decoder) park() {
	if d.in.Pos < len(d.in.Buf) || d.Format == Binc || d.Format == JSON || len(d.interned) > 0 {
		return
	}
	d.parkedAt = d.in.Consumed()
	if d.streaming && cap(d.in.Buf) <= largestSpare {
		d.spare.buffer = d.in.Buf[:0]
	}
	d.native.Reset()
	d.in.Buf, d.in.Stream, d.in.Dialect = nil, nil, nil
	sparesOf(d.profile).Put(d.spare)
	d.spare, d.native, d.in, d.r, d.tagged = nil, nil, nil, nil, taggedReader{}
}

// isParked reports whether d, which is bound, has given up its Reader.
func (d *Decoder) isParked() bool { return d.native == nil }

// unpark makes d go on where it has stopped, if it is parked.
func (d *Decoder) unpark() {
	if !d.bound || !d.isParked() {
		return
	}
	stream := d.stream
	d.use(d.profile)
	if d.streaming {
		d.stream, d.stream.Base, d.stream.Start = stream, d.parkedAt, 0
	} else {
		d.in.Pos = len(d.in.Buf)
	}
}
