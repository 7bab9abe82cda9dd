package conformance_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unsafe"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
)

func TestErrorsGivePathAndOffset(t *testing.T) {
	keyed.each(t, func(t *testing.T, s subject) {
		for _, c := range []struct {
			user, path string
			culprit    any
			cause      error
			typ        any
		}{
			{`{"address":{"zip":"oops"}}`, "users[2].address.zip", "oops", godwit.ErrType, uint16(0)},
			{`{"ADDRESS":{"zip":70000}}`, "users[2].address.zip", 70000, godwit.ErrOverflow, uint16(0)},
			{`{"address":70000}`, "users[2].address", 70000, godwit.ErrType, tt.Address{}},
			{`{"scores":{"a":1,"b":"oops"}}`, "users[2].scores.b", "oops", godwit.ErrType, 0},
			{`{"scores":{"a.b":"oops"}}`, `users[2].scores["a.b"]`, "oops", godwit.ErrType, 0},
			{`{"by_year":{"#1999":"oops"}}`, "users[2].by_year[1999]", "oops", godwit.ErrType, 0},
		} {
			data := s.document(t, `{"users":[{"name":"a"},{},`+c.user+`]}`)
			culprit := s.encoded(t, c.culprit)
			if s.format == kv.Format {
				culprit = bytes.Trim(culprit, ":\n")
			}
			verify := func(err error, offset int) {
				t.Helper()
				failure{c.cause, c.path, s.format.String() + ": " + c.path}.check(t, err)
				if e, _ := errors.AsType[*godwit.Error](err); e == nil || e.Offset != int64(offset) ||
					e.Format != s.format.String() || e.Type != reflect.TypeOf(c.typ) || e.Found == "" || (e.Line > 0) != s.in(text) {
					t.Errorf("got %#v, want the offset %d and the type %T", e, offset, c.typ)
				}
			}
			verify(s.unmarshal(data, new(tt.Directory)), bytes.Index(data, culprit))

			// On a stream the offset counts all that came before.
			filler := strings.Repeat("x", 10_000)
			stream := append(s.stream(t, filler), data...)
			d := s.decoder(iotest.HalfReader(bytes.NewReader(stream)))
			expectNext(t, d, filler)
			verify(d.Decode(new(tt.Directory)), bytes.Index(stream, culprit))
		}
	})
}

func TestAnErrorsText(t *testing.T) {
	data := subject{format: msgpack.Format}.document(t, `{"users":[{"address":{"zip":"x"}}]}`)
	expect(t, fmt.Sprint(msgpack.Unmarshal(data, new(tt.Directory))),
		"msgpack: users[0].address.zip: found string, want integer (Go type uint16, offset 22)")
}

func TestBytesAfterTheValueAreAnError(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		failure{godwit.ErrSyntax, "", ""}.check(t, s.unmarshal(s.stream(t, tt.Row{}, tt.Row{}), new(tt.Row)))
	})
}

func TestUnsupportedTypes(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		_, err := godwit.For[[]tt.Piped](s.format, s.options...)
		failure{godwit.ErrUnsupported, "*", "Inner|Done|channel"}.check(t, err)
		_, err = godwit.For[map[string]func()](s.format, s.options...)
		failure{godwit.ErrUnsupported, "", "function"}.check(t, err)

		// The functions fail only when a value reaches the type.
		var piped tt.Piped
		behaviour{want: piped}.checkDecoding(t, s, s.encoded(t, piped))
		reflect.ValueOf(&piped.Inner).Elem().Set(reflect.New(reflect.TypeOf(piped.Inner).Elem()))
		_, err = s.marshal(piped)
		failure{godwit.ErrUnsupported, "*", "Inner|channel"}.check(t, err)
		if s.in(keyed) {
			failure{godwit.ErrUnsupported, "Inner.done", "channel"}.check(t, s.unmarshal(s.document(t, `{"Inner":{"done":1}}`), &piped))
		}
	})
	defer func() { failure{godwit.ErrUnsupported, "", "channel"}.check(t, recover().(error)) }()
	godwit.MustFor[chan int](cbor.Format)
}

func TestBadDeclarationsFailInFor(t *testing.T) {
	type pointer *pointer
	type notANumber struct {
		A int `godwit:"a,keyasint"`
	}
	type notAMap struct {
		Rest []int `godwit:",unknown"`
	}
	type twoCatchAlls struct {
		A, B map[string]any `godwit:",unknown"`
	}
	type noPlace struct {
		_    struct{}       `godwit:",toarray"`
		Rest map[string]any `godwit:",unknown"`
	}
	keyed.each(t, func(t *testing.T, s subject) {
		failure{godwit.ErrUnsupported, "piped.Inner.done", ""}.check(t, errorOf(godwit.For[any](s.format, godwit.Union[any](godwit.Variant[tt.Piped]("piped")))))
		for words, err := range map[string]error{
			"cycle":        errorOf(godwit.For[pointer](s.format, s.options...)),
			"A|keyasint":   errorOf(godwit.For[notANumber](s.format, s.options...)),
			"Rest|unknown": errorOf(godwit.For[notAMap](s.format, s.options...)),
			"array|Rest":   errorOf(godwit.For[noPlace](s.format, s.options...)),
			"unsafe":       errorOf(godwit.For[unsafe.Pointer](s.format, s.options...)),
			"A and B":      errorOf(godwit.For[twoCatchAlls](s.format, s.options...)),
		} {
			failure{godwit.ErrUnsupported, "", words}.check(t, err)
		}
	})
}

func errorOf[T any](_ T, err error) error { return err }

func TestMisuseIsAnError(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		data, codec := s.encoded(t, 1), godwit.MustFor[int](s.format, s.options...)
		for _, err := range []error{
			s.unmarshal(data, nil), s.unmarshal(data, 1), s.unmarshal(data, (*int)(nil)), s.unmarshal(data, map[string]int{}),
			codec.Unmarshal(data, nil), errorOf(codec.Marshal(nil)), errorOf(codec.Append(nil, nil)),
			s.encoder(nil).Encode(1), s.decoder(nil).Decode(new(int)), s.encoder(io.Discard).EndArray(), s.decoder(&pieces{}).EndMap(),
		} {
			failure{godwit.ErrUsage, "", ""}.check(t, err)
		}
	})
	var zero godwit.Codec[int]
	for _, err := range []error{
		errorOf(zero.Marshal(new(1))), zero.Unmarshal(nil, new(1)), new(godwit.Encoder).Encode(1), new(godwit.Decoder).Decode(new(1)),
		godwit.EncodeSeq(new(godwit.Encoder), slices.Values([]int{1})), errorOf(new(godwit.Decoder).ReadString()), new(godwit.Decoder).Skip(),
		new(godwit.Encoder).WriteInt(1), errorOf(godwit.Marshal(godwit.Format{}, 1)), godwit.Unmarshal(godwit.Format{}, nil, new(1)),
	} {
		failure{godwit.ErrUsage, "", ""}.check(t, err)
	}
}

func TestBadOptionsFailEveryCall(t *testing.T) {
	circle := godwit.Variant[tt.Circle]("c")
	for words, option := range map[string]godwit.Option{
		"MaxDepth(0)": godwit.MaxDepth(0), "MaxDepth(50001)": godwit.MaxDepth(50_001), "MaxMemory": godwit.MaxMemory(0),
		"MaxValueSize": godwit.MaxValueSize(-1), "TimeAs": godwit.TimeAs(99),
		"256":                godwit.Extension[int, int](nil, nil, godwit.ExtNumber(256)),
		"not an interface":   godwit.Union[tt.Circle](),
		"does not implement": godwit.Union[tt.Shape](godwit.Variant[tt.Square]("s")),
		"is an interface":    godwit.Union[any](godwit.Variant[tt.Shape]("s")),
		"twice":              godwit.Union[tt.Shape](circle, godwit.Variant[tt.Circle]("d")),
		`called "c"`:         godwit.Union[tt.Shape](circle, godwit.Variant[tt.Group]("c")),
	} {
		s := subject{format: json.Format}.with(option)
		for _, err := range []error{
			errorOf(godwit.For[int](s.format, option)), errorOf(s.marshal(1)), s.unmarshal([]byte("1"), new(int)), s.encoder(io.Discard).Encode(1),
		} {
			failure{godwit.ErrUsage, "", words}.check(t, err)
		}
		// A loop over More meets the error once, even if it goes on after errors.
		d, met := s.decoder(&pieces{}), 0
		for ; d.More() && met < 3; met++ {
			failure{godwit.ErrUsage, "", words}.check(t, d.Decode(new(int)))
		}
		expect(t, met, 1)
	}
}
