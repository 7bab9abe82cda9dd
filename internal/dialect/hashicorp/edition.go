// Package hashicorp is the dialect of github.com/hashicorp/go-msgpack/v2 v2.1.5, a fork
// of an early go-codec. Package dropin/hashicorp/codec is its public face.
//
// It is an edition of package gocodec, and holds only what differs from that.
package hashicorp

import (
	"errors"
	"io"

	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// Edition returns the differences from go-codec v1.3.2.
func Edition() gocodec.Edition {
	return gocodec.Edition{
		Rules: amendRules, IsEmpty: isEmpty, OmitTest: omitTest,
		TaggedSpec: amendMsgpackSpec, JSONSpec: amendJSONSpec, Reader: wrapReader,

		PlainMembers: true, KeepsTies: true, SkipsComplex: true, PairsInSlicesOnly: true, NilClears: true, FixedTimes: true,
		NamesStayText: true, RawExtByValue: true, WritesNonFinite: true, LooseEscapes: true, EndsLines: true,
	}
}

func wrapReader(d *gocodec.Decoder, r gocodec.Reader, native token.Reader) gocodec.Reader {
	if items, ok := native.(*taggedtoken.Reader); ok {
		return &msgpackReader{r, d, items}
	}
	return &jsonReader{r, d, native.(*jsontoken.Reader)}
}

// Bare returns err as the fork's callers get it. Input that ends too soon gives io.EOF
// itself, as does its end between values. Nor are the two errors of package io
// wrapped when they come from a reader, a writer or a hook.
func Bare(err error) error {
	var e *fault.Error
	switch {
	case !errors.As(err, &e):
		return err
	case e.Err == io.ErrUnexpectedEOF && e.Detail == fault.Truncated(0).Detail:
		return io.EOF
	case e.Err == io.EOF, e.Err == io.ErrUnexpectedEOF:
		return e.Err
	}
	return err
}
