package kv_test

import (
	"bytes"
	"errors"
	"math"
	"testing"
	"testing/iotest"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/kv"
)

func TestRandomValuesComeBack(t *testing.T) {
	options := [][]godwit.Option{nil, {godwit.OmitEmpty(), kv.FloatDigits(3)}, {godwit.ValidateUTF8(), godwit.MaxDepth(3), godwit.RejectDuplicateKeys()}}
	for seed := range uint64(150) {
		g := testkit.New(seed, testkit.ModelOf(kv.Format))
		testkit.Pair{Format: kv.Format, Options: testkit.Pick(g, options...)}.Check(t, g, g.Type())
		g.Lossless = true
		testkit.Pair{Format: kv.Format}.RoundTrip(t, g, g.Type())
	}
}

func TestAppendAllocatesNothing(t *testing.T) {
	if mem.Safe {
		t.Skip("this build has no engine")
	}
	trades, trade := godwit.MustFor[Trade](kv.Format, kv.FloatDigits(2)), &Trade{1, noon, "BTC", 60000, 0.25}
	b := make([]byte, 0, 512)
	objects, nested := godwit.MustFor[object](kv.Format), &object{"a": order{1, []item{{2, "b"}}, &item{}}, "c": []any{"d", 1.5, []byte{1}}}
	for _, run := range []func(){
		func() { b, _ = trades.Append(b[:0], trade) },
		func() { b, _ = objects.Append(b[:0], nested) },
	} {
		// The least of many, since a pool may drop what it holds.
		least := math.Inf(1)
		for range 100 {
			least = min(least, testing.AllocsPerRun(1, run))
		}
		if least != 0 || len(b) == 0 {
			t.Errorf("%v allocations for %q", least, b)
		}
	}
}

// FuzzUnmarshal checks that whatever is read can be written and read again,
// and that a stream which arrives byte by byte gives the same.
func FuzzUnmarshal(f *testing.F) {
	for _, c := range golden {
		f.Add([]byte(c.text))
	}
	f.Add([]byte("\ufeff# c\r\n Items . 1.qty : 1e1\r\nitems.0.name:\"\\u00e9\"\n---\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, target := range []any{new(order), new([]Trade), new(map[string]point), new(struct{ A, B godwit.Raw })} {
			if err := kv.Unmarshal(data, target); err != nil {
				if e, ok := errors.AsType[*godwit.Error](err); !ok || e.Line < 1 {
					t.Fatalf("%T: the error has no line: %v", target, err)
				}
			}
		}
		for d := kv.NewDecoder(bytes.NewReader(data)); d.More() && walkTokens(d) == nil; {
		}
		var value, streamed, again, viaRaw any
		if kv.Unmarshal(data, &value) != nil {
			return
		}
		if d := kv.NewDecoder(iotest.OneByteReader(bytes.NewReader(data))); d.More() {
			if err := d.Decode(&streamed); err != nil || !testkit.Equal(streamed, value) {
				t.Fatalf("a stream gives %#v, %v; want %#v", streamed, err, value)
			}
		}
		var raw godwit.Raw
		if err := errors.Join(kv.Unmarshal(data, &raw), kv.Unmarshal(raw, &viaRaw)); err != nil || !testkit.Equal(viaRaw, value) {
			t.Fatalf("the Raw %q gives %#v, %v; want %#v", raw, viaRaw, err, value)
		}
		text, err := kv.Marshal(value)
		if errors.Is(err, godwit.ErrUnsupported) {
			return // package time reads a zone of 24 hours, and does not write it
		}
		err = errors.Join(err, kv.Unmarshal(text, &again))
		if second, _ := kv.Marshal(again); err != nil || !bytes.Equal(second, text) {
			t.Fatalf("%q became %q, %v", text, second, err)
		}
	})
}

// walkTokens reads one value as tokens.
func walkTokens(d *godwit.Decoder) error {
	kind, err := d.Peek()
	begin, end := d.BeginArray, d.EndArray
	switch {
	case err != nil:
		return err
	case kind == godwit.KindMap:
		begin, end = d.BeginMap, d.EndMap
	case kind != godwit.KindArray:
		return d.Decode(new(any))
	}
	for _, err = begin(); err == nil && d.More(); {
		err = walkTokens(d)
	}
	return errors.Join(err, end())
}
