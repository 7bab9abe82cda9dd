package testkit

import (
	"bytes"
	"errors"
	"reflect"
	"testing"
	"testing/iotest"

	"github.com/godwit-codec/godwit"
)

// Fuzz runs the decoders of a self-describing binary format on any input, into
// one of many types and into an any. Beside agreeing, they must skip what they
// decode, read from a stream what they read from memory, and write back what
// they read. Seeds are written under each of writing, and under no option.
func Fuzz(f *testing.F, format godwit.Format, writing ...godwit.Option) {
	types := make([]reflect.Type, 64)
	for i := range types {
		g := New(uint64(i), ModelOf(format))
		g.Lossless = true
		types[i] = g.Type()
		for _, option := range append(writing, godwit.Option{}) {
			data, err := godwit.Marshal(format, g.Value(types[i]), option)
			if err != nil {
				f.Fatal(err)
			}
			f.Add(uint8(i), data)
		}
	}
	lax := Pair{Format: format}
	strict := Pair{format, []godwit.Option{godwit.RejectDuplicateKeys(), godwit.RejectUnknownFields(), godwit.ValidateUTF8(), godwit.MaxDepth(6)}}
	f.Fuzz(func(t *testing.T, choice uint8, data []byte) {
		p := lax
		if choice >= 192 {
			p = strict
		}
		typed := func() any { return reflect.New(types[int(choice)%len(types)]).Interface() }
		p.Stream(t, data, typed)
		for _, target := range []func() any{typed, func() any { return new(any) }} {
			if v, err := p.Unmarshal(t, data, target); err == nil {
				p.checkAccepted(t, data, v, target)
			}
		}
	})
}

// checkAccepted checks what must hold of data that decoded to v.
func (p Pair) checkAccepted(t *testing.T, data []byte, v any, target func() any) {
	if err := godwit.Unmarshal(p.Format, data, new(godwit.Raw), p.Options...); err != nil {
		t.Fatalf("%x decodes into %T, but cannot be skipped: %v", data, v, err)
	}
	streamed := target()
	err := godwit.NewDecoder(p.Format, iotest.OneByteReader(bytes.NewReader(data)), p.Options...).Decode(streamed)
	if d := Diff(streamed, v, 0); err != nil || d != "" {
		t.Fatalf("%x from a stream: %v, value%s", data, err, d)
	}
	canonical := Pair{p.Format, []godwit.Option{godwit.Canonical()}}
	written, err := canonical.Marshal(t, v)
	if errors.Is(err, godwit.ErrUnsupported) || errors.Is(err, ErrHook) {
		return // such as a far time with a fraction, in CBOR
	}
	if err == nil {
		_, err = canonical.Unmarshal(t, written, target)
	}
	if err != nil {
		t.Fatalf("%x decodes into %T, but does not go round again: %v", data, v, err)
	}
}
