package vmihailenco

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"time"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// A reader is the session of one value, and the token.DialectReader of the reference.
type reader struct {
	*taggedtoken.Reader
	profile *profile
	d       *Decoder

	feed   core.Feed
	recent core.Recent
	feeder feeder
	own    Decoder // serves Unmarshal
}

func readerOf(r token.Reader) *reader { return r.In().Dialect.(*reader) }

// reader returns a session that has no input.
func (p *profile) reader() *reader {
	r := p.readers.Get()
	if r.Reader == nil {
		r.Reader, r.profile = p.NewReader().(*taggedtoken.Reader), p
		r.Dialect, r.feed, r.own.library, r.own.last = r, core.NewFeed(r.Reader), p.library, p
	}
	return r
}

func (r *reader) release() {
	r.Reset()
	r.Close()
	r.d, r.Config = nil, &r.profile.Config
	r.profile.readers.Put(r)
}

func (r *reader) Bool() (bool, error)             { return r.d.Bool() }
func (r *reader) Int(int) (int64, error)          { return r.d.Int() }
func (r *reader) Uint(int) (uint64, error)        { return r.d.Uint() }
func (r *reader) Float(bits int) (float64, error) { return r.d.Float(bits) }
func (r *reader) String() (string, error)         { return r.d.String() }
func (r *reader) Bytes() ([]byte, error)          { return r.d.Bytes() }
func (r *reader) BeginArray() (int, error)        { return r.d.ArrayLen() }
func (r *reader) BeginMap() (int, error)          { return r.d.bareMapLen() }
func (r *reader) Skip() error                     { return r.d.Skip() }
func (*reader) BeginKey()                         {}
func (*reader) EndKey(err error) error            { return err }

// Nil consumes what a node's Peek has found to stand for nil.
func (r *reader) Nil() error { return r.d.Skip() }

// Peek does not look, since what the input stands for depends on the node that reads it.
func (r *reader) Peek() (token.Kind, error) { return peekNothing(r) }

func (r *reader) Time() (time.Time, error) {
	size, err := r.d.expectExt(timeExt)
	if err != nil {
		return time.Time{}, err
	}
	return r.d.timestamp(size)
}

// The rest of this file has the Peek functions of nodes. They give KindInvalid for input
// that the node's leaf is to judge.

func peekNothing(token.Reader) (token.Kind, error) { return token.KindInvalid, nil }

func peekNil(r token.Reader) (token.Kind, error) { return nilOrNot(readerOf(r).peekByte()) }

// peekMap passes over the head of an extension around the map.
func peekMap(r token.Reader) (token.Kind, error) { return nilOrNot(readerOf(r).d.enterExt()) }

func nilOrNot(c byte, err error) (token.Kind, error) {
	switch {
	case err == io.EOF:
		return token.KindInvalid, nil
	case c == wire.Nil:
		return token.KindNil, err
	}
	return token.KindInvalid, err
}

// peekLength returns what head reads, and leaves it unread unless it fails.
func (r *reader) peekLength(head func(*Decoder) (int, error)) (int, error) {
	start := r.Pos
	n, err := head(r.d)
	if err == nil {
		r.Pos = start
	}
	return n, err
}

// peekArrayOf refuses input that is longer than the Go array t.
func peekArrayOf(t reflect.Type, head func(*Decoder) (int, error)) func(token.Reader) (token.Kind, error) {
	return func(r token.Reader) (token.Kind, error) {
		n, err := readerOf(r).peekLength(head)
		switch {
		case n < 0:
			return token.KindNil, nil
		case n > t.Len():
			err = fmt.Errorf("%v len is %d, but msgpack has %d elements", t, t.Len(), n)
		}
		return token.KindInvalid, err
	}
}

var errArrayStruct = errors.New("msgpack: number of fields in array-encoded struct has changed")

// peekStructOf takes an array only if it has so many elements, or as nil if it has none.
func peekStructOf(elements int) func(token.Reader) (token.Kind, error) {
	return func(tr token.Reader) (token.Kind, error) {
		r := readerOf(tr)
		c, err := r.peekByte()
		if err != nil || leads[c].Form != taggedtoken.FormArray {
			return nilOrNot(c, err)
		}
		switch n, err := r.peekLength((*Decoder).ArrayLen); {
		case err != nil:
			return token.KindInvalid, unexpectedCode(c, "map length")
		case n == 0:
			return token.KindNil, nil
		case n != elements:
			return token.KindInvalid, errArrayStruct
		}
		return token.KindArray, nil
	}
}
