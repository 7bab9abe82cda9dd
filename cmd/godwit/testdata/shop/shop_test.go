package shop

import (
	"bytes"
	"image"
	"net"
	"reflect"
	"testing"
	"time"

	a "example.com/shop/a/model"
	b "example.com/shop/b/model"
	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/msgpack"
)

var union = godwit.Union[Shape](godwit.Variant[line]("line"))

// agree checks that generated code serves T, or does not, with the engine's results.
func agree[T any](t *testing.T, generated bool, v T, opts ...godwit.Option) {
	t.Helper()
	for _, f := range []godwit.Format{json.Format, cbor.Format, msgpack.Format, compact.Format} {
		c := godwit.MustFor[T](f, append(opts, union)...)
		engine := godwit.MustFor[T](f, append(opts, union, godwit.NoGenerated())...)
		if c.Generated() != generated || engine.Generated() {
			t.Errorf("%v: Generated is %v for %T, and %v under NoGenerated", f, c.Generated(), v, engine.Generated())
		}
		got, err := c.Marshal(&v)
		want, _ := engine.Marshal(&v)
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("%v: %T gives %q, %v; want %q", f, v, got, err, want)
		}
		var back, engineBack T
		if err := c.Unmarshal(got, &back); err != nil || engine.Unmarshal(got, &engineBack) != nil || !reflect.DeepEqual(back, engineBack) {
			t.Errorf("%v: got %+v, %v; want %+v", f, back, err, engineBack)
		}
	}
}

func newOrder() Order {
	o := Order{
		Point: image.Pt(1, 2), Month: time.May, At: time.Unix(1e9, 5).UTC(), IP: net.IPv4(192, 0, 2, 1), Seller: &b.User{Age: 3},
		Boxes: []Box[b.User]{{b.User{Age: 4}}}, Lines: []line{{"tea", 2}, {}}, Shape: line{"cup", 1}, V: v{7},
	}
	o.Buyer.ID, o.Buyer.Token.Text, o.Buyer.Inner.N, o.Odd.Value.B = 5, "t", 6, 8
	o.Pair.Values = map[string]Box[*a.User]{"k": {&o.Buyer}}
	return o
}

func TestTypesOfEveryOrigin(t *testing.T) {
	agree(t, true, newOrder())
	agree(t, true, line{"tea", 2})
	agree(t, true, IntBox{1})
	agree(t, true, Box[b.User]{b.User{Age: 1}})
	agree(t, true, Box[time.Duration]{time.Second})
	agree(t, false, Box[float32]{1})
}

func TestSecondOutputCoversEveryNamedTypeOfItsFile(t *testing.T) {
	agree(t, true, Extra{line{"tea", 2}})
	agree(t, true, Celsius(36.6))
	agree(t, true, Names{"a", "b"})
}

func TestOptionsLeaveTheRestGenerated(t *testing.T) {
	agree(t, true, newOrder(), godwit.Canonical())
	agree(t, true, newOrder(), cbor.IndefiniteLength(), json.Indented("", " "), compact.Fingerprint())
	agree(t, true, newOrder(), godwit.TimeAs(godwit.TimeUnixMilli))
	agree(t, true, newOrder(), godwit.Extension(
		func(m time.Month) (string, error) { return m.String(), nil }, func(string) (time.Month, error) { return 1, nil }))
}

func TestCollectionsOfGeneratedTypes(t *testing.T) {
	agree(t, true, []Extra{{line{"tea", 2}}, {}})
	agree(t, true, []*Extra{{line{"tea", 2}}, nil})
	agree(t, true, &Extra{line{"tea", 2}})
}

func TestVariablesSetBeforeInitUseGeneratedCode(t *testing.T) {
	if !early.Generated() || len(earlyBytes) == 0 {
		t.Errorf("Generated is %v, and the early call gave %q", early.Generated(), earlyBytes)
	}
	var w compact.Writer
	if err := earlySerializer(struct{ compact.BinaryWriter }{&w}, &line{"a", 1}); err != nil || string(w.Buf) != "\x02a\x02" {
		t.Errorf("got %q, %v", w.Buf, err)
	}
}

func TestEmbeddingAGeneratedTypeKeepsTheOuterFields(t *testing.T) {
	type outer struct {
		Extra
		Z int
	}
	if got, err := json.Marshal(outer{Z: 1}); string(got) != `{"Line":{"Count":0},"Z":1}` {
		t.Errorf("got %s, %v", got, err)
	}
}
