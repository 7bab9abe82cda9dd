package conformance_test

import (
	"io"
	"slices"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/compact"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
)

// alone returns the encoding of v as it stands before another value.
func (s subject) alone(t *testing.T, v any) []byte {
	if s.format == kv.Format {
		return s.stream(t, v)
	}
	return s.encoded(t, v)
}

func TestUnmarshalFirstLeavesTheRestUnread(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		for _, s := range []subject{s, s.with(godwit.Strict(), godwit.Recycle(), compact.Fingerprint(), binc.Symbols())} {
			order, codec := tt.NewOrder(), godwit.MustFor[tt.Order](s.format, s.options...)
			for _, tail := range [][]byte{{}, s.alone(t, order), []byte(" \xff\x00 no value\n")} {
				var first, second tt.Order
				data := slices.Concat(s.alone(t, order), tail)
				rest, err := godwit.UnmarshalFirst(s.format, data, &first, s.options...)
				must(t, err)
				expectBytes(t, rest, tail)
				rest, err = codec.UnmarshalFirst(data, &second)
				must(t, err)
				expectBytes(t, rest, tail)
				expect(t, []any{&first, &second}, []any{order, order})
			}
		}
	})
}

func TestUnmarshalFirstConsumesTheSmallestValues(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		for _, v := range []any{struct{}{}, 12, "", []int(nil), field[int]{1}} {
			rest, err := godwit.UnmarshalFirst(s.format, append(s.alone(t, v), ",x"...), zeroLike(v), s.options...)
			must(t, err)
			expectBytes(t, rest, []byte(",x"))
		}
	})
}

func TestUnmarshalFirstFailsAsUnmarshalDoes(t *testing.T) {
	all.without(kv.Format).each(t, func(t *testing.T, s subject) {
		data := s.encoded(t, field[string]{"a long string"})
		for _, cut := range []int{0, len(data) - 3} {
			rest, err := godwit.UnmarshalFirst(s.format, data[:cut], new(field[string]), s.options...)
			failure{cause: io.ErrUnexpectedEOF, path: "*"}.check(t, err)
			expect(t, rest, []byte(nil))
		}
	})
	_, err := godwit.UnmarshalFirst(json.Format, []byte("{\n\"V\":\"a\"} 1"), new(field[int]))
	failure{godwit.ErrType, "V", "line 2"}.check(t, err)
	_, err = godwit.MustFor[int](json.Format).UnmarshalFirst([]byte("1"), nil)
	failure{cause: godwit.ErrUsage}.check(t, err)
}

func TestUnmarshalFirstAllocatesNothingOfItsOwn(t *testing.T) {
	measures(t)
	all.each(t, func(t *testing.T, s subject) {
		v, data := new(field[int]), s.alone(t, field[int]{7})
		twice := slices.Concat(data, data)
		whole := testing.AllocsPerRun(20, func() { _ = s.unmarshal(data, v) })
		first := testing.AllocsPerRun(20, func() { _, _ = godwit.UnmarshalFirst(s.format, twice, v, s.options...) })
		expect(t, first, whole)
	})
}
