package compact_test

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/testkit"
)

func TestStreamsCarryEveryGoldenValue(t *testing.T) {
	for _, option := range []godwit.Option{{}, compact.Fingerprint()} {
		var stream bytes.Buffer
		var ends []int64
		e := godwit.NewEncoder(compact.Format, &stream, shapes, option)
		for _, c := range golden {
			if err := e.Encode(c.value); err != nil {
				t.Fatalf("%s: %v", c.name, err)
			}
			ends = append(ends, int64(stream.Len()))
		}
		size := int64(stream.Len())
		d := godwit.NewDecoder(compact.Format, iotest.OneByteReader(&stream), shapes, option)
		for i, c := range golden {
			got := fresh(c.value)
			if err := d.Decode(got); err != nil || !testkit.Equal(got, c.value) {
				t.Fatalf("%s: got %v, %v", c.name, got, err)
			}
			if taken := size - int64(stream.Len()); taken != ends[i] {
				t.Fatalf("%s: read to offset %d for a value that ends at %d", c.name, taken, ends[i])
			}
		}
		if err := d.Decode(new(struct{})); err != io.EOF {
			t.Errorf("at the end, got %v", err)
		}
	}
}

func TestSequencesAreSlices(t *testing.T) {
	rows := slices.Repeat([]Inner{{1, 2}, {3, 4}}, 40)
	for _, option := range []godwit.Option{{}, compact.Fingerprint()} {
		want, _ := godwit.Marshal(compact.Format, rows, option)
		var got bytes.Buffer
		e := godwit.NewEncoder(compact.Format, &got, option)
		field, err := godwit.Marshal(compact.Format, slices.Values(rows), option)
		if err := errors.Join(err, godwit.EncodeSeq(e, slices.Values(rows)), godwit.EncodeSeqN(e, len(rows), slices.Values(rows))); err != nil {
			t.Fatal(err)
		}
		got.Write(field)
		if !bytes.Equal(got.Bytes(), bytes.Repeat(want, 3)) {
			t.Fatalf("got % x, want three times % x", got.Bytes(), want)
		}
		d := godwit.NewDecoder(compact.Format, &got, option)
		for range 3 {
			var back []Inner
			for row, err := range godwit.DecodeSeq[Inner](d) {
				back = append(back, row)
				if err != nil {
					t.Fatal(err)
				}
			}
			if !slices.Equal(back, rows) {
				t.Fatalf("got %v", back)
			}
		}
	}
}

func TestSequenceOfEmptyElementsIsBounded(t *testing.T) {
	count, last := 0, error(nil)
	for _, last = range godwit.DecodeSeq[struct{}](compact.NewDecoder(bytes.NewReader(fromHex(t, "feffffff0f")))) {
		count++
		if count > 10 {
			break
		}
	}
	if !errors.Is(last, godwit.ErrLimit) {
		t.Errorf("after %d elements, got %v", count, last)
	}
}

func TestTokensAreWrittenAsTheirGoTypes(t *testing.T) {
	var stream bytes.Buffer
	e := compact.NewEncoder(&stream)
	err := errors.Join(e.BeginMap(godwit.Uncounted), e.WriteString("k"), e.BeginArray(2), e.WriteInt(-1), e.WriteInt(300), e.EndArray(),
		e.WriteString("nil"), e.WriteNil(), e.EndMap())
	var got map[string][]int
	if err := errors.Join(err, compact.Unmarshal(stream.Bytes(), &got)); err != nil {
		t.Fatal(err)
	}
	if want := map[string][]int{"k": {-1, 300}, "nil": nil}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
	_, err = compact.NewDecoder(bytes.NewReader(stream.Bytes())).Peek()
	expectError(t, err, godwit.ErrUnsupported, "", 0)
	expectError(t, compact.NewDecoder(&stream).Skip(), godwit.ErrUnsupported, "", 0)
}

func TestErrorInDataEndsTheStream(t *testing.T) {
	d := compact.NewDecoder(bytes.NewReader([]byte{1, 2, 1}))
	if err := d.Decode(new(bool)); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		expectError(t, d.Decode(new(bool)), godwit.ErrSyntax, "", 1)
	}
}

// largestWrite keeps the size of the largest write.
type largestWrite int

func (w *largestWrite) Write(b []byte) (int, error) {
	*w = max(*w, largestWrite(len(b)))
	return len(b), nil
}

func TestEncoderWritesLargeValuesInPieces(t *testing.T) {
	const n = 1 << 20
	for _, v := range []any{make([]float64, n/8), make([]int, n), make([]bool, n), new([n]bool)} {
		var w largestWrite
		if err := compact.NewEncoder(&w).Encode(v); err != nil || w > n/4 {
			t.Errorf("%T: wrote %d bytes at once, %v", v, w, err)
		}
	}
}
