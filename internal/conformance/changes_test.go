package conformance_test

import (
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/compact"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/json"
)

// These tests hold docs/changing-types.md to what it says.

// A reading is what one type makes of the data of another.
type reading struct {
	name    string
	in      formats
	options options
	from    any
	want    any // or the type of the target, if it fails
	fails   error
}

func checkReadings(t *testing.T, table []reading) {
	for _, r := range table {
		t.Run(r.name, func(t *testing.T) {
			r.in.each(t, func(t *testing.T, s subject) {
				b := behaviour{want: r.want, fails: failure{r.fails, "*", ""}}
				s = s.with(r.options...)
				b.checkDecoding(t, s, s.encoded(t, r.from))
			})
		})
	}
}

type (
	marker struct{}
	ab     struct{ A, B int }
	abc    struct{ A, B, C int }
	ba     struct{ B, A int }
	xb     struct{ X, B int }
	onlyB  struct{ B int }
)

var (
	asArrays      = options{godwit.StructAsArray()}
	strictArrays  = options{godwit.StructAsArray(), godwit.Strict()}
	fingerprinted = options{compact.Fingerprint()}
)

func TestChangesOfAStructWithNames(t *testing.T) {
	type renamed struct {
		X int `godwit:"A"`
		B int
	}
	type demanding struct {
		C int `godwit:",required"`
	}
	type keeping struct {
		A    int
		Rest map[string]int `godwit:",unknown"`
	}
	checkReadings(t, []reading{
		{name: "added", in: keyed, from: ab{1, 2}, want: abc{1, 2, 0}},
		{name: "removed", in: keyed, from: abc{1, 2, 3}, want: onlyB{2}},
		{name: "reordered", in: keyed, from: ab{1, 2}, want: ba{2, 1}},
		{name: "renamed", in: keyed, from: ab{1, 2}, want: xb{0, 2}},
		{name: "renamed with a tag", in: keyed, from: ab{1, 2}, want: renamed{1, 2}},
		{name: "added and required", in: keyed, from: ab{1, 2}, want: demanding{}, fails: godwit.ErrMissingField},
		{name: "unknown and refused", in: keyed, options: options{godwit.Strict()}, from: abc{1, 2, 3}, want: ab{}, fails: godwit.ErrUnknownField},
		{name: "unknown and kept", in: keyed, from: abc{1, 2, 3}, want: keeping{1, map[string]int{"B": 2, "C": 3}}},
		{name: "unknown and written back", in: keyed, from: keeping{1, map[string]int{"B": 2, "C": 3}}, want: abc{1, 2, 3}},
	})
}

func TestChangesOfAStructWithNumbers(t *testing.T) {
	type before struct {
		A int `godwit:"1,keyasint"`
		B int `godwit:"2,keyasint"`
	}
	type after struct {
		C int `godwit:"3,keyasint"`
		X int `godwit:"1,keyasint"`
	}
	checkReadings(t, []reading{
		{name: "old data", in: keyed, from: before{1, 2}, want: after{0, 1}},
		{name: "new data", in: keyed, from: after{3, 1}, want: before{1, 0}},
		{name: "from names", in: keyed, from: ab{1, 2}, want: before{}},
	})
}

func TestChangesOfAStructAsAnArray(t *testing.T) {
	type tuple struct {
		_    marker `godwit:",toarray"`
		A, B int
	}
	checkReadings(t, []reading{
		{name: "added", in: tagged, options: asArrays, from: ab{1, 2}, want: abc{1, 2, 0}},
		{name: "last removed", in: tagged, options: asArrays, from: abc{1, 2, 3}, want: ab{1, 2}},
		{name: "first removed", in: tagged, options: asArrays, from: ab{1, 2}, want: onlyB{1}},
		{name: "reordered", in: tagged, options: asArrays, from: ab{1, 2}, want: ba{1, 2}},
		{name: "renamed", in: tagged, options: asArrays, from: ab{1, 2}, want: xb{1, 2}},
		{name: "strictly shorter", in: tagged, options: strictArrays, from: ab{1, 2}, want: abc{}, fails: godwit.ErrType},
		{name: "refused surplus", in: tagged, options: options{godwit.StructAsArray(), godwit.RejectUnknownFields()}, from: abc{}, want: ab{}, fails: godwit.ErrUnknownField},
		{name: "from names", in: tagged, from: ab{1, 2}, want: tuple{A: 1, B: 2}},
		{name: "to names", in: tagged, from: tuple{A: 1, B: 2}, want: ab{1, 2}},
	})
}

func TestChangesOfAFieldsType(t *testing.T) {
	field := func(v any) any { return withTag("godwit", "", v) }
	checkReadings(t, []reading{
		{name: "wider", in: keyed, from: field(int8(5)), want: field(int64(5))},
		{name: "narrower", in: keyed, from: field(300), want: field(int8(0)), fails: godwit.ErrOverflow},
		{name: "to a float", in: keyed, from: field(5), want: field(5.0)},
		{name: "to a pointer", in: keyed, from: field(5), want: field(new(5))},
		{name: "from a pointer", in: keyed, from: field(new(5)), want: field(5)},
		{name: "to a slice", in: keyed, from: field(5), want: field([]int{}), fails: godwit.ErrType},
		{name: "to a form", in: tagged, from: field(midnight), want: inForm("unix", midnight)},
		{name: "to a form in JSON", in: formats{json.Format}, from: field(midnight), want: inForm("unix", midnight), fails: godwit.ErrType},
		{name: "to another unit", in: all, from: inForm("unix", time.Unix(5, 0)), want: inForm("unixmilli", time.UnixMilli(5).UTC())},
	})
}

func TestChangesInCompact(t *testing.T) {
	only := formats{compact.Format}
	up := compact.Formerly(func(old *ab, v *abc) error { *v = abc{old.A, old.B, 7}; return nil })
	down := compact.Formerly(func(next *abc, v *ab) error { *v = ab{next.A, next.B}; return nil })
	type lineV1 struct{ SKU string }
	type lines struct{ Lines []tt.Line }
	type oldLines struct{ Lines []lineV1 }
	toLine := compact.Formerly(func(old *lineV1, l *tt.Line) error { l.SKU = old.SKU; return nil })
	toName := compact.Formerly(func(old *tt.Line, name *marker) error { return nil })
	checkReadings(t, []reading{
		{name: "misread", in: only, from: ab{1, 2}, want: ba{1, 2}},
		{name: "refused", in: only, options: fingerprinted, from: ab{1, 2}, want: ba{}, fails: godwit.ErrType},
		{name: "renamed", in: only, options: fingerprinted, from: ab{1, 2}, want: xb{}, fails: godwit.ErrType},
		{name: "upgraded", in: only, options: options{compact.Fingerprint(), up}, from: ab{1, 2}, want: abc{1, 2, 7}},
		{name: "read ahead of its time", in: only, options: options{compact.Fingerprint(), down}, from: abc{1, 2, 3}, want: ab{1, 2}},
		{name: "into a generated type", in: only, options: options{compact.Fingerprint(), toLine}, from: oldLines{[]lineV1{{"tea"}}}, want: lines{[]tt.Line{{SKU: "tea"}}}},
		{name: "from a generated type", in: only, options: options{compact.Fingerprint(), toName}, from: []tt.Line{{SKU: "a"}, {}}, want: []marker{{}, {}}},
	})
}

func TestAFieldThatTheDataLacksIsLeftAsItIs(t *testing.T) {
	for _, opts := range []options{nil, asArrays} {
		tagged.each(t, func(t *testing.T, s subject) {
			got := abc{C: 9}
			must(t, s.unmarshal(s.with(opts...).encoded(t, ab{1, 2}), &got))
			expect(t, got, abc{1, 2, 9})
		})
	}
}
