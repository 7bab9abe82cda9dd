package conformance_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
)

var errBroken = errors.New("the line is broken")

// pieces is a reader that returns each of its byte slices and errors in turn.
type pieces []any

func (p *pieces) Read(b []byte) (int, error) {
	if len(*p) == 0 {
		return 0, io.EOF
	}
	data, _ := (*p)[0].([]byte)
	err, _ := (*p)[0].(error)
	n := copy(b, data)
	(*p)[0] = data[n:]
	if n == len(data) {
		*p = (*p)[1:]
	}
	return n, err
}

func expectNext[T any](t *testing.T, d *godwit.Decoder, want T) {
	t.Helper()
	var got T
	must(t, d.Decode(&got))
	expect(t, got, want)
}

func expectEOF(t *testing.T, d *godwit.Decoder) {
	t.Helper()
	if more, err := d.More(), d.Decode(new(int)); more || err != io.EOF {
		t.Errorf("at the end: More is %v, and Decode gives %v", more, err)
	}
}

func TestAStreamMayBeCutAnywhere(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		order := tt.NewOrder()
		data := s.stream(t, order, 1234, "end")
		readers := []io.Reader{iotest.DataErrReader(bytes.NewReader(data)), iotest.OneByteReader(bytes.NewReader(data))}
		for cut := range data {
			readers = append(readers, &pieces{data[:cut], data[cut:]})
		}
		for _, r := range readers {
			d := s.decoder(r)
			expectNext(t, d, *order)
			expectNext(t, d, 1234)
			expectNext(t, d, "end")
			expectEOF(t, d)
		}
	})
}

func TestAReadersErrorIsPassedOnAndTheCallMayBeRepeated(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		s = s.with(append(shapes(godwit.Discriminator("type")), binc.Symbols())...)
		for _, want := range []any{
			*tt.NewOrder(), []tt.Route{{Stops: []int64{1, 300}, Via: &tt.Row{A: 1}}, {}}, []tt.Shape{tt.Circle{R: 1}, tt.Circle{}},
		} {
			data := s.stream(t, want)
			for cut := range len(data) - 1 {
				d, got := s.decoder(&pieces{data[:cut], errBroken, data[cut:]}), zeroLike(want)
				if err := d.Decode(got); err != errBroken {
					t.Fatalf("after %d bytes of a %T: got %v", cut, want, err)
				}
				must(t, d.Decode(got))
				expect(t, got, pointerTo(want))
			}
		}
	})
}

// More has no error to return, so it must leave the reader's for the next call.
func TestMoreSwallowsNoError(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		data := s.stream(t, []string{"one", "two", "three"})
		d := s.decoder(&pieces{data, errBroken})
		expectNext(t, d, []string{"one", "two", "three"})
		if more, again, err := d.More(), d.More(), d.Decode(new(int)); !more || !again || err != errBroken {
			t.Errorf("between values: More is %v and %v, and Decode gives %v", more, again, err)
		}
		expectEOF(t, d)

		var out bytes.Buffer
		must(t, godwit.EncodeSeq(s.encoder(&out), slices.Values([]string{"one", "two", "three"})))
		for cut := 1; cut < out.Len()-1; cut++ {
			d := s.decoder(&pieces{out.Bytes()[:cut], errBroken})
			_, err := d.BeginArray()
			for err == nil && d.More() {
				_, err = d.ReadString()
			}
			if err == nil {
				err = d.EndArray()
			}
			if err != errBroken {
				t.Errorf("after %d bytes: got %v", cut, err)
			}
		}
	})
}

// A kv record needs no terminator at the end of a file, so most cuts leave one.
func TestAnEndInsideAValueIsUnexpected(t *testing.T) {
	all.without(kv.Format).each(t, func(t *testing.T, s subject) {
		data := s.encoded(t, tt.NewOrder())
		for cut := range len(data) {
			failure{io.ErrUnexpectedEOF, "*", ""}.check(t, s.unmarshal(data[:cut:cut], new(tt.Order)))
			d := s.decoder(bytes.NewReader(data[:cut]))
			for range 2 {
				if err := d.Decode(new(tt.Order)); cut == 0 && err != io.EOF || cut > 0 && !errors.Is(err, io.ErrUnexpectedEOF) {
					t.Fatalf("after %d bytes: got %v", cut, err)
				}
			}
		}
	})
}

func TestADecoderWaitsForNothingBeyondTheValue(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		for _, v := range []any{*tt.NewOrder(), tt.Row{}, [][]int{{}, {1}}, "", true, 7, tt.Switch{}, time.Unix(1, 0), tt.Route{}} {
			data := s.stream(t, v)
			if _, isNumber := v.(int); s.in(typed) && !isNumber {
				data = s.encoded(t, v)
			}
			r := &pieces{data, errBroken}
			must(t, s.decoder(iotest.OneByteReader(r)).Decode(pointerTo(v)))
			if len(*r) == 0 {
				t.Errorf("it read on after a %T", v)
			}
		}
	})
}

func TestAValueThatDoesNotSuitIsPassedOver(t *testing.T) {
	keyed.each(t, func(t *testing.T, s subject) {
		d := s.decoder(iotest.HalfReader(bytes.NewReader(s.stream(t, map[string]any{"A": []int{1}, "B": "x"}, tt.NewOrder(), 7))))
		failure{godwit.ErrType, "*", ""}.check(t, d.Decode(new(tt.Row)))
		failure{godwit.ErrUsage, "", "pointer"}.check(t, d.Decode(tt.Row{}))
		must(t, d.Skip())
		expectNext(t, d, 7)
		expectEOF(t, d)
	})
}

func TestMalformedInputEndsTheStream(t *testing.T) {
	for f, bad := range map[godwit.Format]string{msgpack.Format: "\x91\xc1", cbor.Format: "\x81\xff", json.Format: "[}"} {
		formats{f}.each(t, func(t *testing.T, s subject) {
			d := s.decoder(io.MultiReader(strings.NewReader(bad), bytes.NewReader(s.stream(t, []int{1}))))
			for _, err := range []error{d.Decode(new([]int)), d.Decode(new([]int)), d.Skip(), errorOf(d.Peek())} {
				failure{godwit.ErrSyntax, "*", ""}.check(t, err)
			}
			expect(t, d.More(), false)
		})
	}
}

func TestBufferedAndReset(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		first := s.stream(t, []string{"a"})
		d := s.decoder(bytes.NewReader(append(slices.Clone(first), "rest"...)))
		expectNext(t, d, []string{"a"})
		rest, err := io.ReadAll(d.Buffered())
		must(t, err)
		if strings.TrimSpace(string(rest)) != "rest" || int(d.InputOffset())+len(rest) != len(first)+len("rest") {
			t.Errorf("%q is buffered at offset %d", rest, d.InputOffset())
		}
		d.Reset(bytes.NewReader(first))
		_, err = d.BeginArray()
		must(t, err)
		d.Reset(bytes.NewReader(first))
		expectNext(t, d, []string{"a"})
		expectEOF(t, d)
	})
}

// boaster claims to have read more than it was asked for.
type boaster struct{}

func (boaster) Read(b []byte) (int, error) { return len(b) + 1, nil }

func TestAReaderThatMisbehavesIsAnError(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		silent := pieces(slices.Repeat([]any{[]byte{}}, 1000))
		if err := s.decoder(&silent).Decode(new(int)); err != io.ErrNoProgress {
			t.Errorf("from a reader that gives nothing: got %v", err)
		}
		failure{godwit.ErrUsage, "", "count"}.check(t, s.decoder(boaster{}).Decode(new(int)))
	})
}

// limitedWriter takes so many bytes, and then fails with err, which may be nil.
type limitedWriter struct {
	room int
	err  error
}

func (w *limitedWriter) Write(b []byte) (int, error) {
	n := min(len(b), w.room)
	w.room -= n
	if n < len(b) {
		return n, w.err
	}
	return n, nil
}

func TestAWritersErrorStaysUntilReset(t *testing.T) {
	endless := func(yield func(int) bool) {
		for yield(1) {
		}
	}
	all.each(t, func(t *testing.T, s subject) {
		e := s.encoder(&limitedWriter{room: 3, err: errBroken})
		if first, second := e.Encode(tt.NewOrder()), e.Encode(1); first != errBroken || second != errBroken {
			t.Errorf("got %v, then %v", first, second)
		}
		e.Reset(&limitedWriter{room: 3})
		if err := e.Encode(make([]int, 100_000)); err != io.ErrShortWrite {
			t.Errorf("after a short write: got %v", err)
		}
		e.Reset(&limitedWriter{room: 3, err: errBroken})
		if err := godwit.EncodeSeqN(e, math.MaxInt32, endless); err != errBroken {
			t.Errorf("from an endless sequence: got %v", err)
		}
		if s.format == cbor.Format || s.in(text) {
			if err := s.encoder(&limitedWriter{err: errBroken}).Encode(tt.Feed{Items: endless}); err != errBroken {
				t.Errorf("from an endless field: got %v", err)
			}
		}
		var out bytes.Buffer
		e.Reset(&out)
		must(t, e.Encode(tt.Row{}))
		expectBytes(t, out.Bytes(), s.stream(t, tt.Row{}))
	})
}

func TestAValueThatFailsLeavesNoBytes(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		var out bytes.Buffer
		e := s.encoder(&out)
		must(t, e.Encode(tt.Row{A: 1}))
		failure{tt.ErrRefused, "[1].Value", ""}.check(t, e.Encode([]tt.Graded{{}, {Value: -1}}))
		must(t, e.Encode(tt.Row{A: 2}))
		expectBytes(t, out.Bytes(), s.stream(t, tt.Row{A: 1}, tt.Row{A: 2}))

		// Part of this one is out before it fails, so the stream is spoiled.
		long := make([]tt.Grade, 100_000)
		long[len(long)-1] = -1
		failure{tt.ErrRefused, "[99999]", ""}.check(t, e.Encode(long))
		failure{tt.ErrRefused, "[99999]", ""}.check(t, e.Encode(1))
	})
}

// A stream encoder writes a large value in pieces, which must not change it.
func TestLargeValuesAreStreamedAsTheyAreMarshaled(t *testing.T) {
	t.Parallel()
	orders := slices.Repeat([]*tt.Order{tt.NewOrder()}, 500)
	large := []any{
		orders, slices.Repeat([]tt.Sparse{{A: 1, C: slices.Repeat([]int{math.MaxInt32}, 7000)}, {}}, 3),
		tt.Feed{Items: slices.Values(slices.Repeat([]int{math.MaxInt32}, 15_000))}, tt.Box[string]{V: strings.Repeat("é\n", 50_000)},
	}
	all.each(t, func(t *testing.T, s subject) {
		for _, v := range large {
			if whole, streamed := s.encoded(t, v), s.stream(t, v); !bytes.HasPrefix(streamed, whole) || len(streamed) > len(whole)+len("---\n") {
				t.Errorf("a %T has %d bytes, and others on a stream", v, len(whole))
			}
		}
		expectNext(t, s.decoder(bytes.NewReader(s.stream(t, orders))), orders)
	})
}

func read[T any](t *testing.T, method func() (T, error), want T) {
	t.Helper()
	got, err := method()
	must(t, err)
	expect(t, got, want)
}

func TestTokensAreReadAsTheyWereWritten(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		for _, counted := range []bool{true, false} {
			length := func(n int) int { return map[bool]int{true: n, false: godwit.Uncounted}[counted] }
			var out bytes.Buffer
			e, now := s.encoder(&out), time.Unix(1, 2).UTC()
			must(t, e.BeginMap(length(2)), e.WriteString("list"), e.BeginArray(length(9)),
				e.WriteBool(true), e.WriteInt(-1), e.WriteUint(math.MaxUint64), e.WriteBigInt(power(70)), e.WriteFloat32(0.1),
				e.WriteFloat64(0.1), e.WriteString("s"), e.WriteBytes([]byte{1}), e.WriteTime(now),
				e.EndArray(), e.Flush(), e.WriteInt(7), e.Encode(tt.Row{A: 1}), e.EndMap(), e.WriteInt(8))

			d := s.decoder(iotest.OneByteReader(&out))
			_, err := d.BeginMap()
			must(t, err)
			read(t, d.ReadString, "list")
			if n, err := d.BeginArray(); err != nil || n != 9 && n != godwit.Uncounted {
				t.Fatalf("BeginArray: got %d, %v", n, err)
			}
			read(t, d.ReadBool, true)
			read(t, d.ReadInt, -1)
			read(t, d.ReadUint, math.MaxUint64)
			read[*big.Int](t, d.ReadBigInt, power(70))
			read(t, d.ReadFloat32, 0.1)
			read(t, d.ReadFloat64, 0.1)
			read(t, d.ReadString, "s")
			failure{godwit.ErrType, "list[7]", "more items"}.check(t, d.EndArray())
			read(t, d.ReadBytes, []byte{1})
			read(t, d.ReadTime, now)
			failure{godwit.ErrType, "list[9]", "no more"}.check(t, d.Decode(new(int)))
			failure{godwit.ErrUsage, "*", "no map"}.check(t, d.EndMap())
			must(t, d.EndArray())
			read(t, d.ReadInt, 7)
			expectNext(t, d, tt.Row{A: 1})
			must(t, d.EndMap())
			read(t, d.ReadInt, 8)
			expectEOF(t, d)
		}
	})
}

func TestPeekConsumesNothing(t *testing.T) {
	keyed.each(t, func(t *testing.T, s subject) {
		kinds := []godwit.Kind{godwit.KindNil, godwit.KindBool, godwit.KindInt, godwit.KindUint, godwit.KindFloat, godwit.KindString, godwit.KindArray, godwit.KindMap}
		d := s.decoder(iotest.OneByteReader(bytes.NewReader(s.stream(t, nil, true, -1, uint64(1<<63), 1.5, "s", []int{1}, tt.Row{}))))
		for _, kind := range kinds {
			read(t, d.Peek, kind)
			read(t, d.Peek, kind)
			must(t, d.Skip())
		}
		expectEOF(t, d)
	})
}

func TestKeysAsTokens(t *testing.T) {
	keyed.each(t, func(t *testing.T, s subject) {
		var out bytes.Buffer
		e := s.encoder(&out)
		must(t, e.BeginMap(3), e.Encode(tt.Grade(1)), e.WriteBigInt(nil), e.WriteString("b"), e.WriteInt(2), e.WriteString("c"), e.WriteInt(3), e.EndMap())
		d := s.decoder(&out)
		must(t, errorOf(d.BeginMap()))
		read(t, d.Peek, godwit.KindString)
		expectNext(t, d, tt.Grade(1))
		must(t, d.ReadNil(), d.Skip(), d.Skip())
		expectNext(t, d, any("c"))
		failure{godwit.ErrType, "*", ""}.check(t, errorOf(d.ReadBool()))
		must(t, d.EndMap())
	})
	text.each(t, func(t *testing.T, s subject) {
		for _, writeKey := range []func(*godwit.Encoder) error{
			(*godwit.Encoder).WriteNil,
			func(e *godwit.Encoder) error { return e.Encode(tt.Row{}) },
			func(e *godwit.Encoder) error { return e.BeginArray(0) },
		} {
			e := s.encoder(io.Discard)
			must(t, e.BeginMap(1))
			failure{godwit.ErrUnsupported, "", "key"}.check(t, writeKey(e))
		}
	})
}

func TestTagTokens(t *testing.T) {
	formats{cbor.Format}.each(t, func(t *testing.T, s subject) {
		var out bytes.Buffer
		e := s.encoder(&out)
		must(t, e.BeginArray(2), e.WriteTag(6), e.WriteTag(7), e.WriteNil(), e.WriteInt(1), e.EndArray())
		expectBytes(t, out.Bytes(), []byte{0x82, 0xc6, 0xc7, 0xf6, 0x01})
		d := s.decoder(&out)
		read(t, d.BeginArray, 2)
		read(t, d.ReadTag, 6)
		read(t, d.ReadTag, 7)
		must(t, d.ReadNil())
		_, err := d.ReadTag()
		failure{godwit.ErrType, "[1]", "tag"}.check(t, err)
		must(t, d.EndArray())
	})
	all.without(cbor.Format).each(t, func(t *testing.T, s subject) {
		failure{godwit.ErrUnsupported, "", "tag"}.check(t, s.encoder(io.Discard).WriteTag(6))
	})
}

func TestACompactStreamCannotBeSkipped(t *testing.T) {
	formats{compact.Format}.each(t, func(t *testing.T, s subject) {
		failure{godwit.ErrUnsupported, "", ""}.check(t, s.decoder(bytes.NewReader(s.stream(t, 1))).Skip())
	})
}
