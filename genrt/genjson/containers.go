//go:build !godwit.safe

package genjson

import (
	"math/bits"

	"github.com/godwit-codec/godwit/genrt"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/gen/bind"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A container is the progress through an array or an object.
type container struct{ trouble jsontoken.Trouble }

// note records err, which may be nil, and reports whether decoding must end.
func (c *container) note(d *Decoder, err error) (hard bool) { return c.trouble.Note(d.tokens, err) }

// leave ends a container of n at i.
func (d *Decoder) leave(c *container, n *genrt.Node, i int) int {
	d.r.In.Leave()
	if c.trouble.Err != nil {
		i, c.trouble.Err = d.r.Fail(n, i, c.trouble.Err), nil
	}
	return i
}

// advance passes what follows count items, the last of which ends at i, and
// reports whether another starts at the cursor that it returns.
func (d *Decoder) advance(c *container, i, count int, closer byte) (_ int, more bool) {
	if count > 0 {
		if j, gap := jsontoken.Advance(d.r.Buf, i, closer); gap != jsontoken.GapFault {
			return j, gap == jsontoken.GapItem
		}
	} else if j := d.space(i); d.at(j) == closer {
		return j + 1, false
	} else if j < len(d.r.Buf) {
		return j, true
	}
	c.note(d, d.tokens.GapError(i, count, closer))
	return d.r.Resync(), false
}

// indent passes over spaces or tabs, a word at a time.
func indent(b []byte, i int) int {
	for ; i+8 <= len(b); i += 8 {
		word, filler := mem.Load64(mem.Data(b), i), uint64(0x2020202020202020)
		if byte(word) == '\t' {
			filler = 0x0909090909090909
		}
		if word != filler {
			return i + bits.TrailingZeros64(word^filler)>>3
		}
	}
	return i
}

// Comma returns where the item after the one that ends at i would be. It passes only
// the usual whitespace, so that it need call nothing.
func (d *Decoder) Comma(i int) int {
	b := d.r.Buf
	if !d.r.Has(i, 2) || mem.Load8(mem.Data(b), i) != ',' {
		return stop
	}
	if c := mem.Load8(mem.Data(b), i+1); c == '\n' || c == ' ' {
		return indent(b, i+2)
	} else if c == '\r' && d.at(i+2) == '\n' {
		return indent(b, i+3)
	}
	return i + 1
}

// next is [Decoder.Comma] with no call for compact text.
func (d *Decoder) next(i int) (item int) {
	bind.Inline(func() {
		item = i + 1
		if !d.r.Has(i, 2) || d.byte(i) != ',' || d.byte(i+1) <= ' ' {
			item = d.Comma(i)
		}
	})
	return item
}

// value passes the one space that usually follows a colon, if any does.
func (d *Decoder) value(i int) int {
	if d.at(i) == ' ' {
		return i + 1
	}
	return i
}
