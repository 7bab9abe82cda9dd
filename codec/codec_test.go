package codec_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/codec"
)

// The comparison with go-codec itself is in bench/gocodec. These tests hold
// what it cannot show, and a sample of it for builds that have no peers.

func handles() []codec.Handle {
	return []codec.Handle{
		new(codec.JsonHandle), new(codec.CborHandle), new(codec.MsgpackHandle), new(codec.BincHandle), new(codec.SimpleHandle),
		&codec.JsonHandle{Indent: 1}, &codec.CborHandle{IndefiniteLength: true}, &codec.BincHandle{AsSymbols: 1},
	}
}

func forEachHandle(t *testing.T, test func(*testing.T, codec.Handle)) {
	for _, h := range handles() {
		t.Run(h.Name(), func(t *testing.T) { test(t, h) })
	}
}

// basic returns the part of h that all handles have.
func basic(h codec.Handle) *codec.BasicHandle {
	return reflect.ValueOf(h).Elem().FieldByName("BasicHandle").Addr().Interface().(*codec.BasicHandle)
}

func encode(t testing.TB, h codec.Handle, values ...any) (data []byte) {
	t.Helper()
	e := codec.NewEncoderBytes(&data, h)
	for _, v := range values {
		if err := e.Encode(v); err != nil {
			t.Fatal(err)
		}
	}
	return data
}

type Record struct {
	Name  string
	Count int64
	Ratio float32
	Data  []byte
	When  time.Time
	Keys  map[int16]string
	Parts []Record `codec:",omitempty"`
	Self  *Point
	Any   any
}

type Point struct{ X, Y int }

func (p *Point) CodecEncodeSelf(e *codec.Encoder) { e.MustEncode([2]int{p.X, p.Y}) }
func (p *Point) CodecDecodeSelf(d *codec.Decoder) { d.MustDecode(&[]any{&p.X, &p.Y}) }

func record() *Record {
	return &Record{
		Name: "a \"quoted\" ]name", Count: -1 << 40, Ratio: 0.5, Data: []byte{0, 255}, When: time.Unix(1700000000, 5000).UTC(),
		Keys: map[int16]string{-300: "k"}, Parts: []Record{{Name: "inner"}}, Self: &Point{1, 2}, Any: true,
	}
}

func TestOddDefaultsAreKept(t *testing.T) {
	value := struct {
		N int
		F float64
		B []byte
		T time.Time
		M map[int]bool
	}{200, 1, []byte{7}, time.Time{}, map[int]bool{1: true}}
	for i, want := range []string{
		hex.EncodeToString([]byte(`{"N":200,"F":1.0,"B":"Bw==","T":null,"M":{1:true}}`)),
		"a5614e18c86146fb3ff0000000000000614241076154f6614da101f5",
		"85a14ed100c8a146cb3ff0000000000000a142a107a154c0a14d8101c3",
		"79454e10c845463b023ff045425507455400454d759002",
		"f105d9014e08c8d90146053ff0000000000000d90142e10107d9015401d9014df101080103",
	} {
		h := handles()[i]
		if got := hex.EncodeToString(encode(t, h, value)); got != want {
			t.Errorf("%s: got %s, want %s", h.Name(), got, want)
		}
	}
	var got any
	codec.NewDecoderString("\x82\xa1a\xa1b\x01\xcc\x01", new(codec.MsgpackHandle)).MustDecode(&got)
	if want := (map[any]any{"a": []byte("b"), int64(1): uint64(1)}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestOmitEmptyLooksAtMemory(t *testing.T) {
	type Row struct {
		_struct bool `codec:",omitempty"` //nolint:unused // its tag is read
		F       float64
		S       string
		L       []int
		T       time.Time
	}
	h := new(codec.JsonHandle)
	got := string(encode(t, h, Row{}, Row{F: math.Copysign(0, -1), S: strings.Clone("ab")[:0], L: []int{}}))
	if want := `{}{"F":-0.0,"S":"","L":[]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHandlesAreSharedBetweenGoroutines(t *testing.T) {
	forEachHandle(t, func(t *testing.T, h codec.Handle) {
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() {
				var data []byte
				got := new(Record)
				err := errors.Join(codec.NewEncoderBytes(&data, h).Encode(record()), codec.NewDecoderBytes(data, h).Decode(got))
				clear(data)
				if err != nil || !reflect.DeepEqual(got, record()) {
					t.Errorf("got %+v, %v", got, err)
				}
			})
		}
		wg.Wait()
	})
}

func TestEncoderLeavesSpareCapacityAlone(t *testing.T) {
	forEachHandle(t, func(t *testing.T, h codec.Handle) {
		space := bytes.Repeat([]byte{'#'}, 2000)
		out := space[:5]
		e := codec.NewEncoderBytes(&out, h)
		e.MustEncode(record())
		if &out[0] != &space[0] || e.NumBytesWritten() != len(out) || len(bytes.Trim(space[len(out):], "#")) > 0 {
			t.Errorf("%d bytes written, and the buffer is %q", e.NumBytesWritten(), space)
		}
	})
}

func TestErrorsLastUntilReset(t *testing.T) {
	forEachHandle(t, func(t *testing.T, h codec.Handle) {
		var data []byte
		e := codec.NewEncoder(nil, h)
		if first := e.Encode([]any{1i}); first == nil || e.Encode(1) != first {
			t.Errorf("the Encoder went on after %v", first)
		}
		e.ResetBytes(&data)
		e.MustEncode([]string{"x"})

		var list []string
		d := codec.NewDecoderBytes(data, h)
		if first := d.Decode(new(bool)); first == nil || d.Decode(&list) != first {
			t.Errorf("the Decoder went on after %v", first)
		}
		d.Reset(bytes.NewReader(data))
		d.MustDecode(&list)
		if len(list) != 1 || d.NumBytesRead() != len(data) || d.HandleName() != h.Name() {
			t.Errorf("got %q after %d bytes", list, d.NumBytesRead())
		}
	})
}

type Failing struct{ Cause any }

func (f *Failing) CodecEncodeSelf(*codec.Encoder) { panic(f.Cause) }
func (f *Failing) CodecDecodeSelf(d *codec.Decoder) {
	_ = d.Decode(new(struct{ Count bool })) // ignoring the error does not hide it
}

func TestErrorsHaveAPathAndACause(t *testing.T) {
	forEachHandle(t, func(t *testing.T, h codec.Handle) {
		err := codec.NewEncoder(nil, h).Encode(map[string][]Failing{"k": {{io.ErrClosedPipe}}})
		if want := h.Name() + " encode error: k[0]: "; errors.Unwrap(err) != io.ErrClosedPipe || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s and the cause", err, want)
		}
		if err := codec.NewEncoder(nil, h).Encode(Failing{"words"}); err == nil || !strings.Contains(err.Error(), "words") {
			t.Errorf("got %v, want the panic's text", err)
		}

		var detail *godwit.Error
		err = codec.NewDecoderBytes(encode(t, h, []*Record{record()}), h).Decode(new([]Failing))
		if !errors.Is(err, godwit.ErrType) || !errors.As(err, &detail) || detail.Path != "[0].Count" || detail.Offset <= 0 {
			t.Errorf("got %v, want a type error at [0].Count", err)
		}
	})
}

type Loop struct{ Next any }

type Endless struct{}

func (x *Endless) CodecEncodeSelf(e *codec.Encoder) { e.MustEncode(x) }
func (x *Endless) CodecDecodeSelf(d *codec.Decoder) { d.MustDecode(x) }

func TestCyclesAreErrors(t *testing.T) {
	loop, list, self := new(Loop), []any{nil}, new(any)
	loop.Next, list[0], *self = loop, list, self
	forEachHandle(t, func(t *testing.T, h codec.Handle) {
		if j, ok := h.(*codec.JsonHandle); ok && j.Indent != 0 {
			t.Skip("its output is quadratic in the depth")
		}
		for _, v := range []any{loop, list, self, new(Endless)} {
			if err := codec.NewEncoder(nil, h).Encode(v); !errors.Is(err, godwit.ErrLimit) {
				t.Errorf("encoding a %T: got %.200v", v, err)
			}
		}
		for _, v := range []any{self, new(Endless)} {
			if err := codec.NewDecoderBytes(encode(t, h, 1), h).Decode(v); !errors.Is(err, godwit.ErrLimit) {
				t.Errorf("decoding a %T: got %.200v", v, err)
			}
		}
	})
}

func TestHostileInputIsAnError(t *testing.T) {
	for _, c := range []struct {
		h     codec.Handle
		input string
		want  error
	}{
		{new(codec.MsgpackHandle), "\xdd\x0f\xff\xff\xff", io.ErrUnexpectedEOF},
		{new(codec.MsgpackHandle), strings.Repeat("\xdc\xff\xff", 300), io.ErrUnexpectedEOF},
		{new(codec.MsgpackHandle), strings.Repeat("\x91", 1e5) + "\x01", godwit.ErrLimit},
		{new(codec.CborHandle), strings.Repeat("\xc6", 1e5) + "\x01", godwit.ErrLimit},
		{&codec.CborHandle{SkipUnexpectedTags: true}, strings.Repeat("\xc6", 1e5) + "\x01", godwit.ErrLimit},
		{new(codec.JsonHandle), strings.Repeat("[", 1e5), godwit.ErrLimit},
		{new(codec.JsonHandle), strings.Repeat("{", 1e5), godwit.ErrLimit},
	} {
		for _, d := range []*codec.Decoder{codec.NewDecoderString(c.input, c.h), codec.NewDecoder(strings.NewReader(c.input), c.h)} {
			if err := d.Decode(new(any)); !errors.Is(err, c.want) {
				t.Errorf("%s, %.9q: got %.200v, want %v", c.h.Name(), c.input, err, c.want)
			}
		}
	}
}

func TestExtensionsAreRegisteredBeforeUse(t *testing.T) {
	h, point := &codec.MsgpackHandle{WriteExt: true}, reflect.TypeFor[Point]()
	for _, unnamed := range []reflect.Type{nil, reflect.TypeFor[[]int](), reflect.TypeFor[io.Reader]()} {
		if h.SetBytesExt(unnamed, 1, codec.SelfExt) == nil {
			t.Errorf("%v was given an extension", unnamed)
		}
	}
	err := h.AddExt(point, 9,
		func(v reflect.Value) ([]byte, error) { return []byte{byte(v.Interface().(*Point).X)}, nil },
		func(v reflect.Value, data []byte) error { return fmt.Errorf("read %x", data) })
	data := encode(t, h, Point{X: 5})
	if err != nil || string(data) != "\xd4\x09\x05" {
		t.Errorf("got %x, %v", data, err)
	}
	if err := codec.NewDecoderBytes(data, h).Decode(new(any)); err == nil || !strings.Contains(err.Error(), "read 05") {
		t.Errorf("got %v, want the extension's error", err)
	}
	if h.SetBytesExt(point, 1, codec.SelfExt) == nil {
		t.Error("an extension was registered after use")
	}

	other := &codec.MsgpackHandle{WriteExt: true} // shares h's plans, but not its functions
	if err := other.SetBytesExt(point, 3, codec.SelfExt); err != nil || string(encode(t, other, Point{1, 2})) != "\xc7\x03\x03\x92\x01\x02" {
		t.Errorf("got %x, %v", encode(t, other, Point{1, 2}), err)
	}
}

func TestOptionsAreReadAfterEachReset(t *testing.T) {
	var data []byte
	h := new(codec.JsonHandle)
	e := codec.NewEncoderBytes(&data, h)
	e.MustEncode(Loop{})
	h.StructToArray = true
	e.ResetBytes(&data)
	e.MustEncode(Loop{})
	if string(data) != "[null]" {
		t.Errorf("got %s", data)
	}
}

func TestStringsShareMemoryOnRequest(t *testing.T) {
	address := func(s string) uintptr { return reflect.ValueOf(s).Pointer() }
	h := new(codec.CborHandle)
	data := encode(t, h, []map[string][]byte{{"key": {1}}, {"key": {2}}})
	h.InternString, h.ZeroCopy = true, true
	var got []map[string][]byte
	codec.NewDecoderBytes(data, h).MustDecode(&got)
	keys := map[uintptr]bool{}
	for _, m := range got {
		for key := range m {
			keys[address(key)] = true
		}
	}
	data[len(data)-1] = 9
	if len(keys) != 1 || got[1]["key"][0] != 9 {
		t.Errorf("%d copies of the key; the values are %v", len(keys), got)
	}
}

func TestInternedKeysServeTheNextInputAndSpoilNoOtherString(t *testing.T) {
	want := []map[string]string{{"id": "first", "a key that is too long to be shared": "b"}, {"id": "second", "\t\t": ""}, {"\t\t": "a"}}
	for _, h := range handles() {
		reflect.ValueOf(h).Elem().FieldByName("InternString").SetBool(true)
		data, copies := encode(t, h, want), map[uintptr]bool{}
		d := codec.NewDecoderBytes(nil, h)
		for range 3 {
			var got []map[string]string
			d.ResetBytes(data)
			d.MustDecode(&got)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("%s: got %q", h.Name(), got)
			}
			for _, m := range got {
				for key := range m {
					if len(key) == 2 {
						copies[reflect.ValueOf(key).Pointer()] = true
					}
				}
			}
		}
		if len(copies) != 2 {
			t.Errorf("%s: two keys have %d copies", h.Name(), len(copies))
		}
	}
}

func FuzzDecode(f *testing.F) {
	for i, h := range handles() {
		f.Add(uint8(i), encode(f, h, record()))
	}
	f.Fuzz(func(t *testing.T, format uint8, data []byte) {
		h := handles()[int(format)%len(handles())]
		for _, typ := range []reflect.Type{reflect.TypeFor[any](), reflect.TypeFor[Record](), reflect.TypeFor[codec.Raw]()} {
			inMemory := codec.NewDecoderBytes(data, h).Decode(reflect.New(typ).Interface())
			for _, source := range []io.Reader{bytes.NewReader(data), io.MultiReader(bytes.NewReader(data))} {
				streamed := codec.NewDecoder(source, h).Decode(reflect.New(typ).Interface())
				if (inMemory == nil) != (streamed == nil) || strings.Contains(fmt.Sprint(inMemory, streamed), "runtime error") {
					t.Errorf("into %v: %v from memory, %v from a %T", typ, inMemory, streamed, source)
				}
			}
		}
	})
}
