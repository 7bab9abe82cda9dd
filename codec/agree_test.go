package codec_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/godwit-codec/godwit/codec"
	"github.com/godwit-codec/godwit/internal/testkit"
)

// anyHandle returns a handle with some options of decoding set at random.
func anyHandle(g *testkit.Gen) codec.Handle {
	h := testkit.Pick(g, append(handles(), new(codec.JsonHandle), &codec.JsonHandle{MapKeyAsString: true},
		&codec.MsgpackHandle{WriteExt: true}, &codec.CborHandle{SkipUnexpectedTags: true},
		&codec.CborHandle{IndefiniteLength: true}, &codec.BincHandle{AsSymbols: 1})...)
	b := basic(h)
	b.Canonical = true // so that a seed gives the same bytes each time
	b.StructToArray, b.StringToRaw, b.RawToString = g.OneIn(5), g.OneIn(8), g.OneIn(4)
	if g.OneIn(2) {
		b.ReaderBufferSize = 64
	}
	options := []*bool{&b.ErrorIfNoField, &b.ErrorIfNoArrayExpand, &b.MapValueReset, &b.SliceElementReset, &b.ValidateUnicode, &b.ZeroCopy}
	if g.OneIn(2) {
		*testkit.Pick(g, options...) = true
	} else if g.OneIn(4) {
		b.MaxDepth = 3
	}
	return h
}

func TestBackEndsAgreeOnErrorsAndPositions(t *testing.T) {
	common := testkit.TypesOf(0, 0.0, "", []byte{}, [][]byte{}, []int{}, [2]int{}, []any{}, []Point{}, []codec.Raw{},
		map[string]int{}, map[int]string{}, map[string][]byte{}, map[string]any{}, Record{}, struct{ A, B *int }{})
	for seed := range rounds(800) {
		g := testkit.New(seed, testkit.Model{})
		h, typ := anyHandle(g), testkit.Pick(g, g.Type(), g.Type(), testkit.Pick(g, common...))
		var data []byte
		if codec.NewEncoderBytes(&data, h).Encode(g.Value(typ)) != nil {
			continue
		}
		for range 12 {
			input, target := data, typ
			if g.OneIn(4) {
				target = testkit.Pick(g, common...)
			} else {
				input = g.Damage(data)
			}
			source, inUse, contents := g.IntN(len(sources)), g.OneIn(2), g.Uint64()
			decode := func(d *codec.Decoder) (any, string) {
				v := reflect.New(target).Interface()
				if inUse {
					v = testkit.New(contents, g.Model).Value(target)
				}
				if err := d.Decode(v); err != nil {
					return nil, fmt.Sprint(d.NumBytesRead(), " bytes: ", err)
				}
				return v, fmt.Sprint(d.NumBytesRead(), " bytes")
			}
			got, gotEnd := decode(sources[source](input, h))
			want, wantEnd := decode(codec.ByReference(sources[source](input, h)))
			if diff := testkit.Diff(got, want, 0); diff != "" || gotEnd != wantEnd {
				t.Errorf("seed %d, source %d, %s into %.200v%s\n got %s\nwant %s", seed, source, testkit.Show(input), target, diff, gotEnd, wantEnd)
			}
		}
	}
}
