package kv_test

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/kv"
)

func TestEncoderEndsEachRecord(t *testing.T) {
	var out bytes.Buffer
	e := kv.NewEncoder(&out)
	for _, v := range []any{item{Qty: 1}, order{Items: []item{{}}, Best: nil}, object{"a": object{"bad": make(chan int)}}, "---", struct{}{}} {
		_ = e.Encode(v) // the third is dropped
	}
	if want := "qty:1\n---\nid:0\nitems.0.qty:0\n---\n:---\n---\n:{}\n---\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}

func TestDecoderGoesOnAfterARecordThatDoesNotFit(t *testing.T) {
	const text = "\ufeff---\nqty:1\r\n---\r\n\n---\nqty:x\nname:a\n---\nname:b\nQTY:3"
	for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text)), iotest.DataErrReader(strings.NewReader(text))} {
		var first, second, third item
		d := kv.NewDecoder(r)
		errs := []error{d.Decode(&first), d.Decode(&second), d.Decode(&third), d.Decode(&third)}
		e, _ := errors.AsType[*godwit.Error](errs[1])
		if errs[0] != nil || e == nil || e.Line != 6 || errs[2] != nil || errs[3] != io.EOF || first.Qty != 1 || third != (item{3, "b"}) {
			t.Errorf("got %v and %v, with errors %v", first, third, errs)
		}
	}
}

func TestDecoderReadsNothingBeyondTheSeparator(t *testing.T) {
	beyond := iotest.ErrReader(errors.New("read too far"))
	var v item
	if err := kv.NewDecoder(io.MultiReader(strings.NewReader("qty:1\n---\n"), beyond)).Decode(&v); err != nil || v.Qty != 1 {
		t.Errorf("Decode: got %v, %v", v, err)
	}
	for x, err := range godwit.DecodeSeq[int](kv.NewDecoder(io.MultiReader(strings.NewReader("0:1\n---\n"), beyond))) {
		if x != 1 || err != nil {
			t.Errorf("DecodeSeq: got %v, %v", x, err)
		}
	}
}

func TestDecoderResumesAfterItsReaderFails(t *testing.T) {
	var got order
	d := kv.NewDecoder(iotest.TimeoutReader(iotest.OneByteReader(strings.NewReader("id:12\n"))))
	if first, second := d.Decode(&got), d.Decode(&got); first != iotest.ErrTimeout || second != nil || got.ID != 12 {
		t.Errorf("got %v, with %v and then %v", got, first, second)
	}
}

func TestDecodeSeqAtANestedPosition(t *testing.T) {
	d := kv.NewDecoder(iotest.OneByteReader(strings.NewReader("skip.a.0:1\nitems.0.name:a\nitems.0.qty:1\nitems.1.qty:x\nitems.2:{}\nnone:[]\nid:7\n")))
	var got []any
	_, err := d.BeginMap()
	for err == nil && d.More() {
		switch key, _ := d.ReadString(); key {
		case "items", "none":
			for v, err := range godwit.DecodeSeq[item](d) {
				got = append(got, v, errors.Is(err, godwit.ErrType))
			}
		case "id":
			id, _ := d.ReadInt()
			got = append(got, id)
		default:
			err = d.Skip()
		}
	}
	want := []any{item{1, "a"}, false, item{}, true, item{}, false, int64(7)}
	err = errors.Join(err, d.EndMap())
	if err != nil || d.More() || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestDecoderPassesOverWhatIsNoContainer(t *testing.T) {
	d := kv.NewDecoder(strings.NewReader(":1\n---\na:1\n---\n0:1\n"))
	_, scalar := d.BeginMap()
	_, entries := d.BeginArray()
	_, indexes := d.BeginMap()
	if key, _ := d.ReadString(); !errors.Is(scalar, godwit.ErrType) || !errors.Is(entries, godwit.ErrType) || indexes != nil || key != "0" {
		t.Errorf("got %v, %v, %v and the key %q", scalar, entries, indexes, key)
	}
}

func TestStreamedArraysMustBeInOrder(t *testing.T) {
	for text, cause := range map[string]error{
		"0.qty:1\n1.qty:2\n0.name:a\n": godwit.ErrSyntax,
		"0.qty:1\n1.qty:2\n3.qty:3\n":  godwit.ErrLimit,
		"0.qty:1\n1.qty:2\nx.qty:3\n":  godwit.ErrType,
		"0.qty:1\n1.qty:2\n:3\n":       godwit.ErrType,
	} {
		var last error
		for _, last = range godwit.DecodeSeq[item](kv.NewDecoder(strings.NewReader(text))) {
		}
		if e, _ := errors.AsType[*godwit.Error](last); !errors.Is(last, cause) || e.Line != 3 {
			t.Errorf("%q: got %v, want %v on line 3", text, last, cause)
		}
	}
}

func TestUnions(t *testing.T) {
	variants := []godwit.Member{godwit.Variant[circle]("circle"), godwit.NumberedVariant[square](0)}
	shapes := []shape{circle{1.5}, square{2}, nil}
	for _, c := range []struct {
		union          godwit.Option
		written, typed string
	}{
		{godwit.Union[shape](variants...), "0.circle.R:1.5\n1.\"0\".Side:2\n2:null\n", "2:null\n1.0.side:2\n0.circle.r:1.5"},
		{godwit.Union[shape](append(variants, godwit.Discriminator("is"))...), "0.is:circle\n0.R:1.5\n1.is:0\n1.Side:2\n2:null\n", "0.r:1.5\n1.side:2\n2:null\n1.is:0\n0.is:circle"},
	} {
		if text, err := godwit.Marshal(kv.Format, shapes, c.union); string(text) != c.written || err != nil {
			t.Errorf("wrote %q, %v; want %q", text, err, c.written)
		}
		for _, text := range []string{c.written, c.typed} {
			var got []shape
			if err := godwit.NewDecoder(kv.Format, strings.NewReader(text), c.union).Decode(&got); err != nil || !reflect.DeepEqual(got, shapes) {
				t.Errorf("%q: read %v, %v", text, got, err)
			}
		}
	}
}

func TestVariantsTakeAnyLetterCase(t *testing.T) {
	var got any
	union := godwit.Union[any](godwit.Variant[order]("order"), godwit.Discriminator("is"))
	err := godwit.Unmarshal(kv.Format, []byte("Items.0.qty:1\nis:order\nitems.0.name:a\n"), &got, union)
	if want := (order{Items: []item{{1, "a"}}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestLongSequencesTakeLittleMemory(t *testing.T) {
	const n = 400_000 // 5 MB of text
	before, peak := testkit.LiveHeap(), int64(0)
	r, w := io.Pipe()
	go func() {
		w.CloseWithError(godwit.EncodeSeq(kv.NewEncoder(w), func(yield func(int) bool) {
			for i := 0; i < n && yield(i); i++ {
			}
		}))
	}()
	count := 0
	for x, err := range godwit.DecodeSeq[int](kv.NewDecoder(r)) {
		if err != nil || x != count {
			t.Fatalf("element %d is %d, %v", count, x, err)
		}
		count++
		if count%(n/10) == 0 {
			peak = max(peak, testkit.HeapWithPools()-before)
		}
	}
	if count != n || peak > 1<<20 {
		t.Errorf("%d of %d elements passed, in %d bytes of heap", count, n, peak)
	}
}
