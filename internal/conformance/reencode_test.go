package conformance_test

import (
	"bytes"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/msgpack"
)

// The input is made from the formats' specifications and not from Go values, so it has
// the widths, the keys and the kinds that Godwit itself would not write.
func TestValidInputMeansTheSameAfterPassingThroughAnAny(t *testing.T) {
	count := uint64(400)
	if testing.Short() {
		count = 60
	}
	tagged.each(t, func(t *testing.T, s subject) {
		for seed := range count {
			w := foreignWriter{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, format: s.format}
			data := slices.Concat(w.head(mapHead, 1), w.text("V"), w.value(3))
			s := s.with([]options{nil, {godwit.RejectDuplicateKeys(), godwit.ValidateUTF8()}, {godwit.ZeroCopy(), binc.Symbols()}}[seed%3]...)
			for _, target := range []any{new(any), new(tt.Box[any]), new(tt.Open)} {
				if err := s.unmarshal(data, target); err != nil {
					t.Fatalf("seed %d: %x into %T: %v", seed, data, target, err)
				}
				if open, ok := target.(*tt.Open); ok {
					target = open.Rest
				}
				again, err := s.marshal(target)
				if err != nil {
					t.Fatalf("seed %d: %x from %T: %v", seed, data, target, err)
				}
				if got, want := w.meaning(again), w.meaning(data); got != want {
					t.Fatalf("seed %d: %x became %x\n got %s\nwant %s", seed, data, again, got, want)
				}
			}
		}
	})
}

// A foreignWriter makes random valid input in a tagged format.
type foreignWriter struct {
	*rand.Rand
	t       *testing.T
	format  godwit.Format
	symbols int // how many Binc symbols are defined
}

// The heads, in the order of CBOR's major types. A negativeHead has the magnitude less 1.
const (
	uintHead = iota
	negativeHead
	bytesHead
	textHead
	arrayHead
	mapHead
	markHead // a tag, or the length of an extension
)

func bigEndian(lead byte, x uint64, width int) []byte {
	b := []byte{lead}
	for i := width - 1; i >= 0; i-- {
		b = append(b, byte(x>>(8*i)))
	}
	return b
}

// sized returns the member of a family of heads with 1<<k bytes of argument, for any k
// from least to most that holds arg. first leads the narrowest.
func (w *foreignWriter) sized(first byte, arg uint64, least, most int) []byte {
	k := least + w.IntN(most-least+1)
	for bits.Len64(arg) > 8<<k {
		k++
	}
	return bigEndian(first+byte(k-least), arg, 1<<k)
}

func (w *foreignWriter) head(kind int, arg uint64) []byte {
	short := w.IntN(2) == 0
	switch w.format {
	case cbor.Format:
		if short && arg < 24 {
			return []byte{byte(kind<<5) | byte(arg)}
		}
		return w.sized(byte(kind<<5|24), arg, 0, 3)
	case msgpack.Format:
		switch {
		case kind == negativeHead:
			return bigEndian(0xd3, ^(arg >> 1), 8)
		case short && arg < 16 && kind != bytesHead && kind != markHead:
			return []byte{[]byte{textHead: 0xa0, arrayHead: 0x90, mapHead: 0x80}[kind] | byte(arg)}
		case kind == uintHead:
			return w.sized(0xcc, arg, 0, 3)
		case kind == arrayHead, kind == mapHead:
			return w.sized(0xdc+2*byte(kind-arrayHead), arg, 1, 2)
		}
		return w.sized([]byte{bytesHead: 0xc4, textHead: 0xd9, markHead: 0xc7}[kind], arg, 0, 2)
	}
	if kind == negativeHead {
		arg = max(arg, 1) // these two formats write the magnitude itself
	}
	if w.format != binc.Format {
		return w.sized([]byte{0x08, 0x0c, 0xe1, 0xd9, 0xe9, 0xf1, 0xf9}[kind], arg, 0, 3)
	}
	first := []byte{0x10, 0x20, 0x50, 0x40, 0x60, 0x70, 0xf0}[kind]
	switch {
	case kind <= negativeHead:
		width := max((bits.Len64(arg)+7)/8, 1+w.IntN(8))
		return bigEndian(first+byte(width-1), arg, width)
	case short && arg < 12:
		return []byte{first + 4 + byte(arg)}
	}
	return w.sized(first, arg, 0, 3)
}

func (w *foreignWriter) number() uint64 { return w.Uint64() >> w.IntN(64) >> w.IntN(2) << w.IntN(2) }

func (w *foreignWriter) content() string {
	return []string{"", "a", "1", "é", "2016-12-31T23:59:59Z", "\x00"}[w.IntN(6)]
}

func (w *foreignWriter) string(kind int, s string) []byte {
	whole := append(w.head(kind, uint64(len(s))), s...)
	if w.format == cbor.Format && w.IntN(4) == 0 {
		return slices.Concat([]byte{byte(kind<<5 | 31)}, w.head(kind, 0), whole, []byte{0xff})
	}
	return whole
}

func (w *foreignWriter) text(s string) []byte { return w.string(textHead, s) }

// inFormat returns the one of four choices that is for w's format.
func inFormat[T any](w *foreignWriter, inMsgpack, inCBOR, inBinc, inSimple T) T {
	return []T{inMsgpack, inCBOR, inBinc, inSimple}[slices.Index(tagged, w.format)]
}

func (w *foreignWriter) time() []byte {
	seconds, nanoseconds, minutes := w.Uint64N(1<<34), w.Uint64N(1e9)*w.Uint64N(2), 15*w.IntN(50)
	t := time.Unix(int64(seconds), int64(nanoseconds)).In(time.FixedZone("", 60*minutes))
	switch w.format {
	case msgpack.Format:
		return append([]byte{0xd7}, bigEndian(0xff, nanoseconds<<34|seconds, 8)...)
	case binc.Format:
		return slices.Concat([]byte{0x8c}, bigEndian(0xf3, seconds, 5), bigEndian(0, nanoseconds, 4)[1:], bigEndian(0, uint64(minutes), 2)[1:])
	case cbor.Format:
		if w.IntN(2) == 0 {
			return append(w.head(markHead, 0), w.text(t.Format(time.RFC3339Nano))...)
		}
		return append(w.head(markHead, 1), bigEndian(0xfb, math.Float64bits(math.Ldexp(w.NormFloat64(), w.IntN(45))), 8)...)
	}
	data, err := t.MarshalBinary()
	must(w.t, err)
	return append([]byte{0x18, byte(len(data))}, data...)
}

// scalar returns a value that may be a key.
func (w *foreignWriter) scalar() []byte {
	switch choice := w.IntN(11); {
	case choice == 0:
		return []byte{inFormat(w, "\xc0\xc2\xc3", "\xf6\xf4\xf5", "\x00\x01\x02", "\x01\x02\x03")[w.IntN(3)]}
	case choice == 1:
		return w.head(w.IntN(2), w.number())
	case choice == 2:
		return w.head(w.IntN(2), w.Uint64())
	case choice == 3:
		return bigEndian(inFormat[byte](w, 0xca, 0xfa, 0x31, 0x04), w.Uint64()|0x7f800000*w.Uint64N(2), 4)
	case choice == 4:
		return bigEndian(inFormat[byte](w, 0xcb, 0xfb, 0x33, 0x05), w.Uint64(), 8)
	case choice == 5:
		return w.text(w.content())
	case choice == 6:
		return w.string(bytesHead, w.content()+"\xff"[:w.IntN(2)])
	case choice == 7:
		return w.time()
	case w.format != cbor.Format:
		data := w.content()
		return append(append(w.head(markHead, uint64(len(data))), byte(w.IntN(255))), data...)
	case choice == 8:
		return append(w.head(markHead, 2+w.Uint64N(2)), w.string(bytesHead, w.content())...)
	case choice == 9:
		return [][]byte{{0xe0 + byte(w.IntN(20))}, {0xf8, 32 + byte(w.IntN(224))}, bigEndian(0xf9, 1+w.Uint64N(1<<15-1), 2)}[w.IntN(3)]
	}
	return append(w.tag(), w.scalar()...)
}

func (w *foreignWriter) tag() []byte {
	return w.head(markHead, []uint64{6, 37, 100, 1004, 55799, 1 << 40}[w.IntN(6)])
}

func (w *foreignWriter) value(depth int) []byte {
	switch choice := w.IntN(8); {
	case choice == 0 && w.format == cbor.Format:
		return append(w.tag(), w.value(depth)...)
	case choice == 0 && w.format == binc.Format && w.symbols > 0:
		return []byte{0xb0, byte(1 + w.IntN(w.symbols))}
	case choice == 1 && w.format == binc.Format:
		w.symbols++
		return []byte{0xb4, byte(w.symbols), 2, 's', byte('a' + w.IntN(26))}
	case depth == 0 || choice < 3:
		return w.scalar()
	}
	var items []byte
	kind, count, keys := arrayHead+w.IntN(2), uint64(0), map[string]bool{}
	for range w.IntN(6) {
		if kind == mapHead {
			key := w.scalar()
			if keys[w.meaning(key)] {
				continue
			}
			keys[w.meaning(key)], items = true, append(items, key...)
		}
		count, items = count+1, append(items, w.value(depth-1)...)
	}
	if w.format == cbor.Format && w.IntN(3) == 0 {
		return slices.Concat([]byte{byte(kind<<5 | 31)}, items, []byte{0xff})
	}
	return append(w.head(kind, count), items...)
}

// meaning spells out data, which must be one valid value, token by token. It leaves out
// widths, the order of entries and a time's zone.
func (w *foreignWriter) meaning(data []byte) string {
	d := godwit.NewDecoder(w.format, bytes.NewReader(data))
	text := describe(w.t, d)
	if d.More() {
		w.t.Fatalf("%x is more than one value", data)
	}
	return text
}

func describe(t *testing.T, d *godwit.Decoder) string {
	kind, err := d.Peek()
	must(t, err)
	var items []string
	switch kind {
	case godwit.KindTag:
		number, err := d.ReadTag()
		must(t, err)
		return fmt.Sprintf("%d(%s)", number, describe(t, d))
	case godwit.KindArray:
		for _, err = d.BeginArray(); d.More(); {
			items = append(items, describe(t, d))
		}
		must(t, err, d.EndArray())
		return fmt.Sprint(items)
	case godwit.KindMap:
		for _, err = d.BeginMap(); d.More(); {
			items = append(items, describe(t, d)+": "+describe(t, d))
		}
		must(t, err, d.EndMap())
		slices.Sort(items)
		return "{" + strings.Join(items, ", ") + "}"
	}
	var scalar any
	must(t, d.Decode(&scalar))
	switch x := scalar.(type) {
	case float64:
		scalar = math.Float64bits(x)
	case time.Time:
		scalar = x.UTC()
	case string:
		if !utf8.ValidString(x) {
			t.Fatalf("the text %q is not valid", x)
		}
	}
	return fmt.Sprintf("%v<%v>", kind, scalar)
}
