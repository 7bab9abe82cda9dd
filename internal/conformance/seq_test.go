package conformance_test

import (
	"bytes"
	"io"
	"iter"
	"slices"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
)

func collect[T any](t *testing.T, d *godwit.Decoder) (list []T) {
	t.Helper()
	for element, err := range godwit.DecodeSeq[T](d) {
		must(t, err)
		list = append(list, element)
	}
	return list
}

func TestSequencesAreArrays(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		rows := []tt.Sparse{{A: 1, C: []int{1}}, {B: 2, C: []int{2}}}
		var out bytes.Buffer
		e := s.encoder(&out)
		must(t, godwit.EncodeSeqN(e, len(rows), slices.Values(rows)))
		expectBytes(t, out.Bytes(), s.stream(t, rows))
		must(t, godwit.EncodeSeq(e, slices.Values(rows)), godwit.EncodeSeq[int](e, nil), e.Encode([]int(nil)), e.Encode(rows))

		d := s.decoder(&out)
		expect(t, collect[tt.Sparse](t, d), rows)
		expectNext(t, d, rows)
		expect(t, collect[int](t, d), []int(nil))
		expect(t, collect[int](t, d), []int(nil))
		for _, err := range godwit.DecodeSeq[tt.Sparse](d) {
			must(t, err)
			break
		}
		expectNext(t, d, rows[1])
		must(t, d.EndArray())
		expectEOF(t, d)
	})
}

func TestSequencesAtANestedPosition(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		var out bytes.Buffer
		e := s.encoder(&out)
		must(t, e.BeginMap(2), e.WriteString("a"), godwit.EncodeSeq(e, slices.Values([]int{1, 2})), e.WriteString("b"), e.Encode([]int{3}), e.EndMap())
		expectNext(t, s.decoder(bytes.NewReader(out.Bytes())), map[string][]int{"a": {1, 2}, "b": {3}})

		d, got := s.decoder(&out), map[string][]int{}
		_, err := d.BeginMap()
		for must(t, err); d.More(); {
			key, _ := d.ReadString()
			got[key] = collect[int](t, d)
		}
		must(t, d.EndMap())
		expect(t, got, map[string][]int{"a": {1, 2}, "b": {3}})
	})
}

func TestACountedSequenceMustKeepItsWord(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		for _, n := range []int{1, 3, -2} {
			failure{godwit.ErrUsage, "*", ""}.check(t, godwit.EncodeSeqN(s.encoder(io.Discard), n, slices.Values([]int{1, 2})))
		}
	})
}

func TestDecodeSeqGoesOnAfterAnElementThatDoesNotSuit(t *testing.T) {
	keyed.each(t, func(t *testing.T, s subject) {
		var good []int
		for row, err := range godwit.DecodeSeq[tt.Row](s.decoder(bytes.NewReader(s.document(t, `[{"A":1},{"A":"x","B":[2]},{"A":3}]`)))) {
			if err != nil {
				failure{godwit.ErrType, "[1].A", ""}.check(t, err)
				continue
			}
			good = append(good, row.A)
		}
		expect(t, good, []int{1, 3})
	})
}

func TestDecodeSeqEndsWithTheReadersError(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		data := s.stream(t, slices.Repeat([]string{"element"}, 10))
		var errs []error
		for _, err := range godwit.DecodeSeq[string](s.decoder(&pieces{data[:len(data)/2], errBroken, data[len(data)/2:]})) {
			errs = append(errs, err)
		}
		if len(errs) < 3 || slices.Index(errs, errBroken) != len(errs)-1 {
			t.Errorf("got %v", errs)
		}
	})
}

func TestSequenceFields(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		data := s.encoded(t, tt.Feed{Items: slices.Values([]int{1, 2}), Z: 3})
		type listed struct {
			Items []int
			Z     int
		}
		behaviour{want: listed{[]int{1, 2}, 3}}.checkDecoding(t, s, data)
		var feed tt.Feed
		must(t, s.unmarshal(data, &feed))
		expect(t, slices.Collect(feed.Items), []int{1, 2})
		for first := range feed.Items {
			expect(t, first, 1)
			break
		}
		behaviour{want: listed{}}.checkDecoding(t, s, s.encoded(t, tt.Feed{}))
		expectBytes(t, s.with(godwit.NilAsEmpty()).encoded(t, tt.Feed{}), s.encoded(t, listed{Items: []int{}}))
		failure{tt.ErrRefused, "[1]", ""}.check(t, errorOf(s.marshal(slices.Values([]tt.Grade{1, -1}))))
	})
}

// heapWatch keeps the most that the live heap has grown by.
type heapWatch struct{ start, growth int64 }

func (w *heapWatch) look() { w.growth = max(w.growth, testkit.HeapWithPools()-w.start) }

// The elements take over 16 MB in every format, so neither side can hold them all.
func TestTenMillionElementsPassInConstantMemory(t *testing.T) {
	testkit.NeedWide(t)
	const count, base = 10_000_000, 1 << 20
	numbers := iter.Seq[int32](func(yield func(int32) bool) {
		for i := int32(0); i < count && yield(base+i); i++ {
		}
	})
	for _, f := range all {
		t.Run(f.String(), func(t *testing.T) {
			r, w := io.Pipe()
			defer r.Close()
			go func() {
				length := count
				if f == cbor.Format || slices.Contains(text, f) {
					length = godwit.Uncounted
				}
				w.CloseWithError(godwit.EncodeSeqN(godwit.NewEncoder(f, w), length, numbers))
			}()
			watch, seen := heapWatch{start: testkit.LiveHeap()}, int32(0)
			for n, err := range godwit.DecodeSeq[int32](godwit.NewDecoder(f, r)) {
				if err != nil || n != base+seen {
					t.Fatalf("element %d: got %d, %v", seen, n, err)
				}
				seen++
				if seen%(count/5) == 1 {
					watch.look()
				}
			}
			if seen != count || watch.growth > 16e6 {
				t.Errorf("%d elements passed, and the heap grew by %d bytes", seen, watch.growth)
			}
		})
	}
}
