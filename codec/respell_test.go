package codec_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit/codec"
	"github.com/godwit-codec/godwit/internal/testkit"
)

// respellers returns the handles whose options change how items are spelled.
func respellers() []codec.Handle {
	all := []codec.Handle{
		&codec.CborHandle{IndefiniteLength: true}, &codec.CborHandle{IndefiniteLength: true, TimeRFC3339: true},
		&codec.BincHandle{AsSymbols: 1}, &codec.SimpleHandle{EncZeroValuesAsNil: true}, new(codec.MsgpackHandle),
	}
	basic(all[len(all)-1]).StringToRaw = true
	all[len(all)-1].(*codec.MsgpackHandle).WriteExt = true
	for _, h := range all {
		basic(h).Canonical, basic(h).Raw = true, true
	}
	return all
}

// methodCalls lists the calls of the next types' methods.
var methodCalls []string

type logged struct{ text string }

func (l logged) MarshalBinary() ([]byte, error) {
	methodCalls = append(methodCalls, l.text)
	return []byte(l.text), nil
}

func (l *logged) UnmarshalBinary(data []byte) error {
	l.text = string(data)
	methodCalls = append(methodCalls, l.text)
	switch l.text {
	case "fail":
		return errors.New("refused")
	case "panic":
		panic("refused")
	}
	return nil
}

type loggedFielder struct{ Known int }

func (*loggedFielder) CodecMissingFields() map[string]any {
	methodCalls = append(methodCalls, "rest")
	return map[string]any{"Other": 1}
}

func (*loggedFielder) CodecMissingField([]byte, any) bool {
	methodCalls = append(methodCalls, "rest")
	return true
}

type pairOf[A, B any] struct {
	First  A
	Second B
}

func pair[A, B any](a A, b B) *pairOf[A, B] { return &pairOf[A, B]{a, b} }

func TestEncodingCallsEachMethodOnce(t *testing.T) {
	for _, h := range respellers() {
		raw := codec.Raw(encode(t, h, 0))
		for name, last := range map[string]func() any{
			"a Selfer":     func() any { return &Point{} },
			"a Raw":        func() any { return raw },
			"a RawExt":     func() any { return codec.RawExt{Tag: 9, Value: "", Data: []byte{1}} },
			"a Selfer key": func() any { return map[Point]string{{}: "", {1, 0}: "x"} },
			"a channel": func() any {
				ch := make(chan map[string]int, 1)
				ch <- map[string]int{"First": 0}
				return ch
			},
		} {
			value := func() any { return []any{logged{"a"}, &loggedFielder{}, pair(last(), logged{"b"}), ""} }
			var want []byte
			codec.EncoderByReference(codec.NewEncoderBytes(&want, h)).MustEncode(value())
			methodCalls = nil
			got := encode(t, h, value())
			if calls := strings.Join(methodCalls, " "); calls != "a rest b" || !bytes.Equal(got, want) {
				t.Errorf("%s with %s: the calls are %q, and the bytes\n%x, want\n%x", h.Name(), name, calls, got, want)
			}
		}
	}
}

func TestDecodingCallsEachMethodOnce(t *testing.T) {
	a, b, tagged := logged{"a"}, logged{"b"}, codec.RawExt{Tag: 9, Value: 1, Data: []byte{1}}
	for _, c := range []struct {
		value, target any
		calls         string
		fails         bool
	}{
		{pair(a, b), pair(a, a), "a b", false},
		{pair(a, &Point{}), pair(a, &Point{}), "a", false},
		{pair(a, tagged), pair[logged, any](a, nil), "a", false},
		{pair(&loggedFielder{}, tagged), pair[loggedFielder, any](loggedFielder{}, nil), "rest", false},
		{pair(a, "x"), pair(a, 0), "a", true},
		{pair([]logged{a, {"fail"}, b}, b), pair([]logged{}, a), "a fail", true},
		{pair(map[string]logged{"k": a, "l": {"panic"}}, b), pair(map[string]logged{}, a), "a panic", true},
	} {
		for _, h := range respellers() {
			data := encode(t, h, c.value)
			for _, source := range sources {
				got, want := newLike(c.target), newLike(c.target)
				wantErr := codec.ByReference(source(data, h)).Decode(want)
				methodCalls = nil
				err := source(data, h).Decode(got)
				if calls := strings.Join(methodCalls, " "); calls != c.calls || (err != nil) != c.fails {
					t.Errorf("%s into %T: the calls are %q, want %q; the error is %v", h.Name(), got, calls, c.calls, err)
				}
				if fmt.Sprint(err) != fmt.Sprint(wantErr) || err == nil && !reflect.DeepEqual(got, want) {
					t.Errorf("%s: got %+v, %v, want %+v, %v", h.Name(), got, err, want, wantErr)
				}
			}
		}
	}
}

// A progressWriter notes its largest write, and how many methods had run before its first.
type progressWriter struct {
	bytes.Buffer
	largest, callsBefore int
}

func (w *progressWriter) Write(b []byte) (int, error) {
	if w.Len() == 0 {
		w.callsBefore = len(methodCalls)
	}
	w.largest = max(w.largest, len(b))
	return w.Buffer.Write(b)
}

func TestALargeValueIsWrittenAsItGoes(t *testing.T) {
	const count = 12_000
	type row struct {
		Mark logged
		When time.Time
		Text string
		Any  any
	}
	g, rows := testkit.New(1, testkit.Model{}), make([]row, count)
	for i := range rows {
		rows[i] = row{When: time.Unix(int64(i), 1000), Text: strings.Repeat("x", g.IntN(300))}
		rows[i].Any = testkit.Pick[any](g, nil, 0, 0.5, i<<12, []int{}, map[string]any{"key": []any{""}})
	}
	rows[count/2].Any = &Point{1, 2}
	runtime.GC() // two of which drop the buffers that other tests have grown
	runtime.GC()
	for _, h := range respellers() {
		var want []byte
		codec.EncoderByReference(codec.NewEncoderBytes(&want, h)).MustEncode(rows)
		var w progressWriter
		methodCalls = nil
		codec.NewEncoder(&w, h).MustEncode(rows)
		if !bytes.Equal(w.Bytes(), want) || !bytes.Equal(encode(t, h, rows), want) {
			t.Errorf("%s: the bytes are not the reference's", h.Name())
		}
		if w.callsBefore > count/8 || w.largest > len(want)/6 {
			t.Errorf("%s: the first write came after %d of %d rows, and the largest took %d of %d bytes", h.Name(), w.callsBefore, count, w.largest, len(want))
		}
	}
}

func TestRespelledOutputIsTheReferences(t *testing.T) {
	for seed := range rounds(600) {
		g := testkit.New(seed, testkit.Model{})
		h := testkit.Pick(g, respellers()...)
		v := []any{g.Value(g.Type()), record(), g.Value(g.Type())}
		var got, want []byte
		err := codec.NewEncoderBytes(&got, h).Encode(v)
		wantErr := codec.EncoderByReference(codec.NewEncoderBytes(&want, h)).Encode(v)
		if fmt.Sprint(err) != fmt.Sprint(wantErr) || !bytes.Equal(got, want) {
			t.Errorf("seed %d, %s:\n got %x, %v\nwant %x, %v", seed, h.Name(), got, err, want, wantErr)
		}
	}
}
