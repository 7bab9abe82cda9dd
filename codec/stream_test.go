package codec_test

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"
	"net/rpc"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/godwit-codec/godwit/codec"
)

// readersOf returns readers that hide data, and those that show it ahead.
func readersOf(data []byte) []io.Reader {
	filled := func(size int) io.Reader {
		r := bufio.NewReaderSize(bytes.NewReader(data), size)
		r.Peek(1) //nolint:errcheck // data is not empty
		return r
	}
	return []io.Reader{
		iotest.OneByteReader(bytes.NewReader(data)), io.MultiReader(bytes.NewReader(data)),
		bytes.NewReader(data), bytes.NewBuffer(data), strings.NewReader(string(data)), filled(16), filled(4096),
	}
}

func TestDecoderReadsNothingBeyondTheValue(t *testing.T) {
	forEachHandle(t, func(t *testing.T, h codec.Handle) {
		for _, v := range []any{record(), new("text"), new(false), &Point{3, 4}, new([]*int{nil}), new((*int)(nil))} {
			data := append(encode(t, h, v), "123"...)
			for _, source := range readersOf(data) {
				got := reflect.New(reflect.TypeOf(v).Elem()).Interface()
				err := codec.NewDecoder(source, h).Decode(got)
				if rest, _ := io.ReadAll(source); err != nil || !reflect.DeepEqual(got, v) || string(rest) != "123" {
					t.Errorf("%T from a %T: got %v, %v, and %q is left", v, source, got, err, rest)
				}
			}
		}
	})
}

func TestOnlyTheEndBetweenValuesIsEOF(t *testing.T) {
	forEachHandle(t, func(t *testing.T, h codec.Handle) {
		data := encode(t, h, record(), record())
		for _, size := range []int{0, 64} {
			basic(h).ReaderBufferSize = size
			for _, d := range []*codec.Decoder{codec.NewDecoderBytes(data, h), codec.NewDecoder(iotest.DataErrReader(bytes.NewReader(data)), h)} {
				var first, second Record
				if err := errors.Join(d.Decode(&first), d.Decode(&second)); err != nil || !reflect.DeepEqual(&first, record()) || !reflect.DeepEqual(first, second) {
					t.Fatalf("got %v and %v, %v", first, second, err)
				}
				if err := d.Decode(&first); err != io.EOF || d.NumBytesRead() != len(data) {
					t.Errorf("got %v after %d of %d bytes", err, d.NumBytesRead(), len(data))
				}
			}
		}
		one := encode(t, h, record())
		for cut := 1; cut < len(one); cut++ {
			for want, end := range map[error]error{io.ErrUnexpectedEOF: io.EOF, io.ErrClosedPipe: io.ErrClosedPipe} {
				err := codec.NewDecoder(io.MultiReader(bytes.NewReader(one[:cut]), iotest.ErrReader(end)), h).Decode(new(Record))
				if !errors.Is(err, want) {
					t.Fatalf("cut at %d: got %v, want %v", cut, err, want)
				}
			}
		}
	})
}

// A Pair writes two values, which go-codec allows.
type Pair struct{ A, B string }

func (p *Pair) CodecEncodeSelf(e *codec.Encoder) { e.MustEncode(p.A); e.MustEncode(p.B) }
func (p *Pair) CodecDecodeSelf(d *codec.Decoder) { d.MustDecode(&p.A); d.MustDecode(&p.B) }

func TestSelferMayWriteSeveralValues(t *testing.T) {
	forEachHandle(t, func(t *testing.T, h codec.Handle) {
		type Outer struct {
			P    Pair
			Last string
		}
		for _, v := range []any{&Pair{"a", "b"}, &Outer{Pair{"a", "b"}, "z"}, &[]Pair{{"a", "b"}, {"c", "d"}}} {
			source, got := bytes.NewReader(append(encode(t, h, v), "123"...)), reflect.New(reflect.TypeOf(v).Elem()).Interface()
			if err := codec.NewDecoder(source, h).Decode(got); err != nil || !reflect.DeepEqual(got, v) || source.Len() != 3 {
				t.Errorf("got %v, %v with %d bytes left", got, err, source.Len())
			}
		}
	})
}

func TestChannelGetsElementsAsTheyArrive(t *testing.T) {
	forEachHandle(t, func(t *testing.T, h codec.Handle) {
		type Page[List any] struct{ Items List }
		last := strings.Repeat("z", 40)
		data := encode(t, h, Page[[]string]{[]string{"first", last}})
		r, w := io.Pipe()
		target, done := Page[chan string]{make(chan string)}, make(chan error, 1)
		go func() { done <- codec.NewDecoder(r, h).Decode(&target); close(target.Items) }()

		resume := make(chan bool)
		go func() {
			_, _ = w.Write(data[:len(data)-20])
			<-resume
			_, _ = w.Write(data[len(data)-20:])
		}()
		first := <-target.Items
		close(resume)
		if second := <-target.Items; first != "first" || second != last || <-done != nil {
			t.Errorf("got %q and %q", first, second)
		}
	})
}

func TestLongStreamIntoAChannel(t *testing.T) {
	forEachHandle(t, func(t *testing.T, h codec.Handle) {
		want := slices.Repeat([]Record{*record(), {Name: "short"}, {When: time.Unix(9, 0).UTC()}}, 100)
		for _, size := range []int{0, 100} {
			basic(h).ReaderBufferSize = size
			ch := make(chan Record, len(want))
			codec.NewDecoder(io.MultiReader(bytes.NewReader(encode(t, h, want))), h).MustDecode(ch)
			close(ch)
			for i := range want {
				if got := <-ch; !reflect.DeepEqual(got, want[i]) {
					t.Fatalf("element %d is %v, want %v", i, got, want[i])
				}
			}
		}
	})
}

// sizes records the size of each Read and Write.
type sizes struct {
	bytes.Buffer
	calls []int
}

func (s *sizes) Write(b []byte) (int, error) {
	s.calls = append(s.calls, len(b))
	return s.Buffer.Write(b)
}
func (s *sizes) Read(b []byte) (int, error) {
	s.calls = append(s.calls, len(b))
	return s.Buffer.Read(b)
}

func TestBufferSizesShapeTheCalls(t *testing.T) {
	list, stream, h := slices.Repeat([]string{strings.Repeat("x", 1e4)}, 50), new(sizes), new(codec.CborHandle)
	h.WriterBufferSize, h.MaxBytesLen = 1<<20, 5000
	e := codec.NewEncoder(stream, h)
	e.MustEncode(list)
	if len(stream.calls) != 1 || e.NumBytesWritten() != stream.Len() {
		t.Errorf("%d bytes were written as %v", e.NumBytesWritten(), stream.calls)
	}
	var got []string
	stream.calls = nil
	codec.NewDecoder(stream, h).MustDecode(&got)
	if !slices.Equal(got, list) || slices.Max(stream.calls) != 5000 {
		t.Errorf("the largest Read was of %d", slices.Max(stream.calls))
	}
}

func TestWriterErrorSurvives(t *testing.T) {
	r, w := io.Pipe()
	r.CloseWithError(io.ErrNoProgress)
	if err := codec.NewEncoder(w, new(codec.MsgpackHandle)).Encode(1); !errors.Is(err, io.ErrNoProgress) || !strings.Contains(err.Error(), io.ErrNoProgress.Error()) {
		t.Errorf("got %v", err)
	}
}

type Echo struct{}

func (Echo) Record(in *Record, out *Record) error { *out = *in; return nil }
func (Echo) Complex(_ int, out *complex128) error { *out = 1i; return nil }

func TestRPCSurvivesFailedCalls(t *testing.T) {
	server := rpc.NewServer()
	if err := server.Register(Echo{}); err != nil {
		t.Fatal(err)
	}
	test := func(t *testing.T, framing codec.Rpc, h codec.Handle) {
		near, far := net.Pipe()
		go server.ServeCodec(framing.ServerCodec(far, h))
		client := rpc.NewClientWithCodec(framing.ClientCodec(near, h))
		defer client.Close()
		for _, bad := range []struct {
			method string
			arg    any
		}{{"Echo.Record", true}, {"Echo.Record", map[string]any{"Parts": 1}}, {"Echo.Record", 1i}, {"Echo.Complex", 1}, {"Echo.Absent", record()}} {
			if err := client.Call(bad.method, bad.arg, new(Record)); err == nil {
				t.Errorf("%v did not fail", bad)
			}
			got := new(Record)
			if err := client.Call("Echo.Record", record(), got); err != nil || !reflect.DeepEqual(got, record()) {
				t.Fatalf("after %v: got %v, %v", bad, got, err)
			}
		}
	}
	forEachHandle(t, func(t *testing.T, h codec.Handle) { test(t, codec.GoRpc, h) })
	test(t, codec.MsgpackSpecRpc, new(codec.MsgpackHandle))
}

func TestDecodersThatTakeTurnsKeepTheirPlaces(t *testing.T) {
	forEachHandle(t, func(t *testing.T, h codec.Handle) {
		values := [][]string{{"first", "second", "third"}, {"one", "two", "three"}}
		var queues [2]bytes.Buffer
		var decoders [2]*codec.Decoder
		var written [2]int
		for i := range decoders {
			decoders[i] = codec.NewDecoder(&queues[i], h)
		}
		for turn := range 6 {
			i, want := turn%2, values[turn%2][turn/2]
			size, _ := queues[i].Write(encode(t, h, want))
			written[i] += size
			var got string
			if err := decoders[i].Decode(&got); err != nil || got != want || decoders[i].NumBytesRead() != written[i] {
				t.Fatalf("turn %d gives %q, %v at %d, want %q at %d", turn, got, err, decoders[i].NumBytesRead(), want, written[i])
			}
		}
		data := encode(t, h, "only")
		d := codec.NewDecoderBytes(data, h)
		d.MustDecode(new(string))
		if err := d.Decode(new(string)); err != io.EOF || d.NumBytesRead() != len(data) {
			t.Errorf("after the last value: %v at %d, want io.EOF at %d", err, d.NumBytesRead(), len(data))
		}
	})
}
