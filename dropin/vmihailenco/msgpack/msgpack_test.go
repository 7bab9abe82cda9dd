package msgpack_test

import (
	"bytes"
	"errors"
	"io"
	"net"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/dropin/vmihailenco/msgpack"
	"github.com/godwit-codec/godwit/internal/testkit"
)

// A script is a value whose hooks are its functions.
type script struct {
	encode func(*msgpack.Encoder) error
	decode func(*msgpack.Decoder) error
}

func (s script) EncodeMsgpack(e *msgpack.Encoder) error  { return s.encode(e) }
func (s *script) DecodeMsgpack(d *msgpack.Decoder) error { return s.decode(d) }

type (
	interned struct {
		S string `msgpack:",intern"`
	}
	Loop   struct{ *Loop }
	hidden struct{ N int8 }
)

func TestBytes(t *testing.T) {
	for name, c := range map[string]struct {
		v    any
		want string
	}{
		"sized integers": {[]any{1, int8(1), uint16(1), int32(-1), uint64(1), time.Duration(1)}, "96 01 d001 cd0001 d2ffffffff cf0000000000000001 d30000000000000001"},
		"a json tag": {struct {
			A bool `json:"b"`
		}{}, "81 a141 c2"},
		"text as bytes":           {net.IPv4(1, 2, 3, 4), "c407 312e322e332e34"},
		"an error":                {struct{ E error }{io.EOF}, "81 a145 a3454f46"},
		"a nil embedded pointer":  {struct{ *hidden }{}, "81 a14e c0"},
		"interning by type":       {[]interned{{"abc"}, {"abc"}}, "92 81a153a3616263 81a153d48000"},
		"interning inside an any": {[]any{"abc", interned{"abc"}, "abc"}, "93 a3616263 81a153a3616263 d48000"},
		"options set by a hook": {[]script{{encode: func(e *msgpack.Encoder) error {
			e.UseCompactInts(true)
			defer e.UseCompactInts(false)
			return e.Encode([]int64{1})
		}}}, "91 91 01"},
		"a hook's own writes": {[]any{true, script{encode: func(e *msgpack.Encoder) error {
			w, aside := e.Writer(), new(bytes.Buffer)
			e.ResetWriter(aside)
			err := e.Encode([]int{5})
			e.ResetWriter(w)
			err = errors.Join(err, e.EncodeBytesLen(aside.Len()))
			_, _ = aside.WriteTo(e.Writer())
			return err
		}}, false}, "93 c3 c402 9105 c2"},
	} {
		if got, err := msgpack.Marshal(c.v); err != nil || !bytes.Equal(got, testkit.Hex(c.want)) {
			t.Errorf("%s: got %x, %v, want %s", name, got, err, c.want)
		}
	}
}

func TestAHookSharesTheInputWithItsCaller(t *testing.T) {
	data := testkit.Hex("93 01 92 c4026162 91cc07 02")
	for _, source := range []io.Reader{bytes.NewReader(data), strings.NewReader(string(data)), iotest.OneByteReader(bytes.NewReader(data))} {
		var payload [2]byte
		var loose []any
		v := struct {
			A int
			S script
			B int
		}{S: script{decode: func(d *msgpack.Decoder) error {
			_, err := d.DecodeArrayLen()
			_, err2 := d.DecodeBytesLen()
			_, err3 := io.ReadFull(d.Buffered(), payload[:])
			d.UseLooseInterfaceDecoding(true)
			return errors.Join(err, err2, err3, d.Decode(&loose))
		}}}
		d := msgpack.NewDecoder(source)
		if err := d.Decode(&v); err != nil || v.A != 1 || v.B != 2 || string(payload[:]) != "ab" || !reflect.DeepEqual(loose, []any{uint64(7)}) {
			t.Errorf("%T: got %+v, %q, %#v, %v", source, v, payload, loose, err)
		}
		if err := d.Decode(&v); err != io.EOF {
			t.Errorf("%T: got %v after the last value", source, err)
		}
	}
}

func TestErrorsOfHooksAndStreamsComeBackAsTheyAre(t *testing.T) {
	own := errors.New("own")
	s := []script{{func(*msgpack.Encoder) error { return own }, func(*msgpack.Decoder) error { return own }}}
	_, err := msgpack.Marshal(s)
	broken := io.MultiReader(strings.NewReader("\x93\x01"), iotest.ErrReader(own))
	for i, err := range []error{err, msgpack.Unmarshal([]byte{0x91, 1}, &s), msgpack.NewDecoder(broken).Decode(new([]int))} {
		if err != own {
			t.Errorf("%d: got %v", i, err)
		}
	}
}

func TestADecoderWaitsForNoByteBeyondItsValue(t *testing.T) {
	r, w := io.Pipe()
	d := msgpack.NewDecoder(r)
	for _, want := range [][]string{{"a"}, {strings.Repeat("b", 9000), ""}} {
		data, _ := msgpack.Marshal(want)
		go func() { _, _ = w.Write(data) }()
		var got []string
		if err := d.Decode(&got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %.20q, %v", got, err)
		}
	}
}

func TestRegisteringReachesTypesThatAreInUse(t *testing.T) {
	type late struct{ N int }
	v := struct{ L late }{}
	check := func(want string) {
		t.Helper()
		if got, err := msgpack.Marshal(v); err != nil || !bytes.Equal(got, testkit.Hex(want)) {
			t.Errorf("got %x, %v, want %s", got, err, want)
		}
	}
	check("81a14c 81a14e00")
	msgpack.RegisterExtEncoder(3, late{}, func(*msgpack.Encoder, reflect.Value) ([]byte, error) { return []byte{9}, nil })
	check("81a14c d40309")
	msgpack.UnregisterExt(3)
	check("81a14c 81a14e00")
}

// The original panics, overflows its stack or allocates gigabytes on each of these.
func TestBadInputIsAnError(t *testing.T) {
	var itself any
	itself = &itself
	deep := strings.Repeat("91", 20_000) + "00"
	for name, c := range map[string]struct {
		data   string
		target any
	}{
		"a long array":            {"dd7fffffff", new(any)},
		"a long slice":            {"dd7fffffff", new([]int64)},
		"a long map":              {"df7fffffff", new(map[string]any)},
		"long bytes":              {"c67fffffff", new([]byte)},
		"deep nesting":            {deep, new(any)},
		"nil for a time":          {"91c0", new([]time.Time)},
		"an interface in use":     {"9101", &[]any{"used"}},
		"an interface of itself":  {"01", &itself},
		"an unfit interface":      {"01", new(io.Reader)},
		"an unhashable key":       {"819001", new(map[any]int)},
		"a uintptr":               {"01", new(uintptr)},
		"a struct inside itself":  {"80", new(Loop)},
		"a hidden embedded field": {"81a14e01", new(struct{ *hidden })},
	} {
		data := testkit.Hex(c.data)
		if msgpack.Unmarshal(data, c.target) == nil || msgpack.NewDecoder(iotest.HalfReader(bytes.NewReader(data))).Decode(c.target) == nil {
			t.Errorf("%s: no error", name)
		}
	}
	d := msgpack.NewDecoder(bytes.NewReader(testkit.Hex(strings.Repeat("8100", 50_000) + "00")))
	d.SetMapDecoder((*msgpack.Decoder).DecodeTypedMap)
	if _, err := d.DecodeInterface(); !errors.Is(err, godwit.ErrLimit) {
		t.Errorf("deep maps for a map decoder: got %v", err)
	}
}

func TestACycleIsAnError(t *testing.T) {
	list, byHook := []any{nil}, script{}
	list[0], byHook.encode = list, func(e *msgpack.Encoder) error { return e.Encode(byHook) }
	for _, v := range []any{list, byHook} {
		if _, err := msgpack.Marshal(v); !errors.Is(err, godwit.ErrLimit) {
			t.Errorf("%T: got %v", v, err)
		}
	}
}

func TestDisableAllocLimitLiftsTheLimitOnMemory(t *testing.T) {
	data := testkit.Hex("dc0050" + strings.Repeat("c0", 80))
	for _, lifted := range []bool{false, true} {
		d := msgpack.NewDecoder(bytes.NewReader(data))
		d.DisableAllocLimit(lifted)
		if err := d.Decode(new([][1 << 20]byte)); lifted != (err == nil) {
			t.Errorf("lifted is %v: got %v", lifted, err)
		}
	}
}

func TestAStreamHasTheMemoryThatItsWholeValueEarns(t *testing.T) {
	const count = 80
	data := testkit.Hex("dc0050" + strings.Repeat("c50400"+strings.Repeat("00", 1024), count))
	var got [][1 << 20]byte
	if err := msgpack.NewDecoder(iotest.HalfReader(bytes.NewReader(data))).Decode(&got); err != nil || len(got) != count {
		t.Errorf("got %d elements, %v", len(got), err)
	}
}

func TestCallsMayBeConcurrent(t *testing.T) {
	type record struct {
		interned
		M map[string]any
		R msgpack.RawMessage
	}
	want := record{interned{"abc"}, map[string]any{"abc": int16(1)}, msgpack.RawMessage{0xc3}}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 50 {
				var got record
				data, err := msgpack.Marshal(want)
				if err := errors.Join(err, msgpack.Unmarshal(data, &got)); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("got %v, %v", got, err)
				}
				msgpack.UnregisterExt(100)
			}
		})
	}
	group.Wait()
}

func TestATimeInASmallStructIsLocal(t *testing.T) {
	type stamped struct {
		At   time.Time
		Note string
	}
	data, err := msgpack.Marshal(stamped{time.Unix(1700000000, 5).UTC(), "long enough for a wide load"})
	if err != nil {
		t.Fatal(err)
	}
	var got stamped
	if err := msgpack.Unmarshal(data, &got); err != nil || got.At != time.Unix(1700000000, 5) {
		t.Errorf("got %#v, %v, want a local time", got.At, err)
	}
}

func TestAResetDecoderLetsGoOfItsLargestString(t *testing.T) {
	const size = 16 << 20
	before := testkit.LiveHeap()
	d := msgpack.NewDecoder(strings.NewReader("\xdb\x01\x00\x00\x00" + strings.Repeat("x", size)))
	if text, err := d.DecodeString(); len(text) != size || err != nil {
		t.Fatalf("got %d bytes, %v", len(text), err)
	}
	d.Reset(nil)
	if kept := testkit.LiveHeap() - before; kept > size/2 {
		t.Errorf("%d bytes are kept", kept)
	}
	runtime.KeepAlive(d)
}
