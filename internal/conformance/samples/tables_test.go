package samples

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

// A row of a table in docs/formats.md gets each cell by running a format.
type row struct {
	title string
	cell  func(godwit.Format) string
}

func wantTable(t *testing.T, formats []godwit.Format, rows []row) {
	page, err := fs.ReadFile(tree, "docs/formats.md")
	if err != nil {
		t.Fatal(err)
	}
	heading := "| |"
	for _, f := range formats {
		heading += fmt.Sprintf(" %v |", f)
	}
	table := heading + "\n|" + strings.Repeat("---|", len(formats)+1) + "\n"
	for _, r := range rows {
		table += "| " + r.title + " |"
		for _, f := range formats {
			table += " " + r.cell(f) + " |"
		}
		table += "\n"
	}
	if !strings.Contains(strings.ReplaceAll(string(page), "\r", ""), table+"\n") {
		t.Errorf("docs/formats.md lacks this table:\n%s", table)
	}
}

var huge = new(big.Int).Lsh(big.NewInt(1), 64)

func TestTheTableOfBytesIsTrue(t *testing.T) {
	hex := func(title string, v any) row {
		return row{"`" + title + "`", func(f godwit.Format) string {
			data, err := godwit.Marshal(f, v)
			if err != nil {
				t.Error(err)
			}
			return fmt.Sprintf("`%x`", data)
		}}
	}
	wantTable(t, []godwit.Format{msgpack.Format, cbor.Format, binc.Format, simple.Format}, []row{
		hex("nil", nil), hex("true", true), hex("1", 1), hex("-1", -1), hex("300", 300), hex("1.5", 1.5),
		hex(`"hi"`, "hi"), hex("[]byte{7}", []byte{7}), hex("[]int{1, 2}", []int{1, 2}),
		hex("struct{ A int }{1}", struct{ A int }{1}), hex("time.Unix(1, 0).UTC()", time.Unix(1, 0).UTC()),
	})
}

// verdict is a cell of the table of features.
func verdict(works bool, err error) string {
	switch {
	case errors.Is(err, godwit.ErrUnsupported):
		return "error"
	case err != nil:
		return err.Error()
	case works:
		return "yes"
	}
	return "no"
}

// carry encodes from and decodes the result into a To.
func carry[To any](f godwit.Format, from any, opts ...godwit.Option) (to To, err error) {
	data, err := godwit.Marshal(f, from, opts...)
	if err == nil {
		err = godwit.Unmarshal(f, data, &to, opts...)
	}
	return to, err
}

// keeps is the cell for whether v comes back as it was.
func keeps[T any](v T, opts ...godwit.Option) func(godwit.Format) string {
	return func(f godwit.Format) string {
		back, err := carry[T](f, &v, opts...)
		return verdict(reflect.DeepEqual(back, v), err)
	}
}

// writesAs is the cell for whether v, under opts, has the bytes of like and not
// those of unlike. A format in which those two are the same has no such feature.
func writesAs(v, like, unlike any, opts ...godwit.Option) func(godwit.Format) string {
	return func(f godwit.Format) string {
		got, err := godwit.Marshal(f, v, opts...)
		want, _ := godwit.Marshal(f, like)
		other, _ := godwit.Marshal(f, unlike)
		return verdict(bytes.Equal(got, want) && !bytes.Equal(got, other), err)
	}
}

// rejects is the cell for whether decoding from into a To fails with want.
func rejects[To any](from any, want error, opts ...godwit.Option) func(godwit.Format) string {
	return func(f godwit.Format) string {
		_, err := carry[To](f, from, opts...)
		return verdict(errors.Is(err, want), nil)
	}
}

type (
	one  struct{ A int }
	two  struct{ A, B int }
	zero struct {
		A int `godwit:",omitempty"`
	}
	shape any
	// A selfer keeps what no format but compact would.
	selfer struct{ n int64 }
)

func (s *selfer) MarshalSelf(e *godwit.Encoder) error { return e.WriteInt(s.n) }

func (s *selfer) UnmarshalSelf(d *godwit.Decoder) (err error) {
	s.n, err = d.ReadInt()
	return err
}

func keepsOffset(f godwit.Format) string {
	back, err := carry[time.Time](f, time.Unix(1, 0).In(time.FixedZone("", 19800)))
	_, offset := back.Zone()
	return verdict(offset == 19800, err)
}

// streamsUncounted is the cell for whether output starts before a sequence ends.
func streamsUncounted(f godwit.Format) string {
	var out bytes.Buffer
	early := false
	err := godwit.EncodeSeq(godwit.NewEncoder(f, &out), func(yield func(string) bool) {
		for i := 0; i < 1000 && yield(strings.Repeat("x", 200)); i++ {
			early = out.Len() > 0
		}
	})
	return verdict(early, err)
}

func decodesSequences(f godwit.Format) string {
	var stream bytes.Buffer
	var got []int
	errs := godwit.EncodeSeqN(godwit.NewEncoder(f, &stream), 2, slices.Values([]int{1, 2}))
	for n, err := range godwit.DecodeSeq[int](godwit.NewDecoder(f, &stream)) {
		got, errs = append(got, n), errors.Join(errs, err)
	}
	return verdict(slices.Equal(got, []int{1, 2}), errs)
}

func skips(f godwit.Format) string {
	data, _ := godwit.Marshal(f, two{1, 2})
	d := godwit.NewDecoder(f, bytes.NewReader(data))
	kind, err := d.Peek()
	return verdict(kind == godwit.KindMap, errors.Join(err, d.Skip()))
}

func keepsRaw(f godwit.Format) string {
	held, err := carry[struct{ V godwit.Raw }](f, struct{ V two }{two{1, 2}})
	if err != nil {
		return verdict(false, err)
	}
	back, err := carry[struct{ V two }](f, held)
	return verdict(back.V == two{1, 2}, err)
}

func sortsMaps(f godwit.Format) string {
	m := map[int]bool{}
	for i := range 50 {
		m[i] = true
	}
	outputs := map[string]bool{}
	for range 5 {
		data, err := godwit.Marshal(f, m, godwit.Canonical())
		outputs[string(data)] = true
		if err != nil {
			return verdict(false, err)
		}
	}
	return verdict(len(outputs) == 1, nil)
}

// All values of alike are written as one key.
type alike int

func (alike) MarshalText() ([]byte, error) { return []byte("A"), nil }
func (*alike) UnmarshalText([]byte) error  { return nil }

func TestTheTableOfFeaturesIsTrue(t *testing.T) {
	asNumber := func(marks ...godwit.Mark) godwit.Option {
		return godwit.Extension(func(v one) (int, error) { return v.A, nil }, func(n int) (one, error) { return one{n}, nil }, marks...)
	}
	marked := func(mark godwit.Mark) func(godwit.Format) string {
		option := asNumber(mark)
		return func(f godwit.Format) string {
			back, err := carry[[]any](f, []any{one{1}}, option)
			return verdict(slices.Equal(back, []any{one{1}}), err)
		}
	}
	variant := godwit.Variant[one]("one")
	wantTable(t, []godwit.Format{json.Format, msgpack.Format, cbor.Format, binc.Format, simple.Format, compact.Format, kv.Format}, []row{
		{"nil and empty stay distinct", keeps([][]int{nil, {}})},
		{"unexported fields", keeps(struct{ a int }{1})},
		{"a time's nanoseconds", keeps(time.Unix(1900000000, 123456789).UTC())},
		{"a time's zone offset", keepsOffset},
		{"infinities", keeps(math.Inf(-1))},
		{"complex numbers", keeps(1 + 2i)},
		{"`big.Int`", keeps(huge)},
		{"`int64` in an `any`", keeps([]any{int64(1)})},
		{"`[]byte` in an `any`", keeps([]any{[]byte{1}})},
		{"`time.Time` in an `any`", keeps([]any{time.Unix(1, 0).UTC()})},
		{"`*big.Int` in an `any`", keeps([]any{huge})},
		{"structs as map keys", keeps(map[one]int{{1}: 2})},
		{"`godwit.Tag`, `godwit.Simple`", keeps([]any{godwit.Tag{Number: 99, Content: godwit.Simple(16)}})},
		{"`godwit.Ext`", keeps([]any{godwit.Ext{Number: 9, Data: []byte{1}}})},
		{"`godwit.Raw`", keepsRaw},
		{"`omitempty`, `omitzero`", writesAs(zero{}, struct{}{}, one{})},
		{"`string`", writesAs(struct {
			A int `godwit:",string"`
		}{1}, struct{ A string }{"1"}, one{1})},
		{"`toarray`", writesAs(struct {
			_    struct{} `godwit:",toarray"`
			A, B int
		}{A: 1, B: 2}, []int{1, 2}, two{1, 2})},
		{"`keyasint` writes an integer", writesAs(struct {
			A int `godwit:"1,keyasint"`
		}{2}, map[int]int{1: 2}, map[string]int{"1": 2})},
		{"`inline`", writesAs(struct {
			In one `godwit:",inline"`
		}{one{1}}, one{1}, struct{ In one }{one{1}})},
		{"`required`", rejects[struct {
			A int
			B int `godwit:",required"`
		}](one{1}, godwit.ErrMissingField)},
		{"`unknown`", writesAs(struct {
			Rest map[string]int `godwit:",unknown"`
		}{map[string]int{"A": 1}}, one{1}, nil)},
		{"`Extension`", func(f godwit.Format) string {
			back, err := carry[[]int](f, []one{{7}}, asNumber())
			return verdict(slices.Equal(back, []int{7}), err)
		}},
		{"... found in an `any` by `TagNumber`", marked(godwit.TagNumber(99))},
		{"... found in an `any` by `ExtNumber`", marked(godwit.ExtNumber(9))},
		{"`Selfer`", keeps([]selfer{{7}})},
		{"`Union`", keeps([]shape{one{1}}, godwit.Union[shape](variant))},
		{"`Union` with a `Discriminator`", keeps([]shape{one{1}}, godwit.Union[shape](variant, godwit.Discriminator("type")))},
		{"`TimeAs`", writesAs(time.Unix(7, 0), 7, nil, godwit.TimeAs(godwit.TimeUnix))},
		{"`NilAsEmpty`", writesAs([]int(nil), []int{}, []int(nil), godwit.NilAsEmpty())},
		{"`Canonical`", sortsMaps},
		{"`RequireCanonical`", rejects[struct{ V any }](struct{ V any }{struct{ B, A int }{}}, godwit.ErrSyntax, godwit.RequireCanonical())},
		{"`RejectUnknownFields`", rejects[one](two{1, 2}, godwit.ErrUnknownField, godwit.RejectUnknownFields())},
		{"`RejectDuplicateKeys`", rejects[map[alike]int](map[alike]int{1: 1, 2: 2}, godwit.ErrDuplicateKey, godwit.RejectDuplicateKeys())},
		{"`MatchCase`", rejects[one](map[string]int{"a": 1}, godwit.ErrUnknownField, godwit.RejectUnknownFields(), godwit.MatchCase())},
		{"`ExactKinds`", rejects[[2]int]([]int{1}, godwit.ErrType, godwit.ExactKinds())},
		{"`ValidateUTF8`", rejects[string]("\xff", godwit.ErrUnsupported, godwit.ValidateUTF8())},
		{"`iter.Seq` fields, on encoding", func(f godwit.Format) string {
			back, err := carry[struct{ A []int }](f, struct{ A iter.Seq[int] }{slices.Values([]int{1})})
			return verdict(slices.Equal(back.A, []int{1}), err)
		}},
		{"`EncodeSeq` writes as it goes", streamsUncounted},
		{"`EncodeSeqN`, `DecodeSeq`", decodesSequences},
		{"`Decoder.Peek`, `Decoder.Skip`", skips},
	})
}
