package conformance_test

import (
	"bytes"
	"math"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/msgpack"
)

// These tests are about what other programs write.

func TestASignallingNaNKeepsItsBits(t *testing.T) {
	const bits = 0xff800001
	nan, wire := math.Float32frombits(bits), []byte{0xff, 0x80, 0, 1}
	tagged.each(t, func(t *testing.T, s subject) {
		for _, s := range []subject{s, s.with(godwit.Canonical())} {
			if s.format == cbor.Format && !bytes.Contains(s.encoded(t, 1.5), []byte{0xfb}) {
				continue // deterministic CBOR has one NaN
			}
			var numbers tt.Numbers
			var pair complex64
			must(t, s.unmarshal(s.encoded(t, &tt.Numbers{F32: nan}), &numbers), s.unmarshal(s.encoded(t, complex(nan, nan)), &pair))
			expect(t, []uint32{math.Float32bits(numbers.F32), math.Float32bits(imag(pair))}, []uint32{bits, bits})
			if data := s.encoded(t, []any{nan}); !bytes.HasSuffix(data, wire) {
				t.Errorf("in an any: got %x", data)
			}
		}
	})
}

func TestTimesOfOtherWriters(t *testing.T) {
	leap, newYear := `"2016-12-31T23:59:60Z"`, time.Date(2017, 1, 1, 0, 0, 0, 0, time.UTC)
	refused := failure{godwit.ErrType, "", "string|time"}
	check(t, []behaviour{
		{name: "leap second", in: keyed.without(json.Format), doc: leap, want: newYear},
		{name: "leap second under TimeAs", options: options{godwit.TimeAs(godwit.TimeRFC3339)}, doc: leap, want: newYear},
		{name: "date in digits", in: tagged, doc: `"20240101"`, into: to[time.Time](), fails: refused},
		{name: "year in digits", in: tagged, doc: `"2024"`, into: to[time.Time](), fails: refused},
		{name: "old dialect", in: formats{msgpack.Format}, doc: `"e024"`, want: time.Unix(0x65303234, 0).UTC()},
	})
}
