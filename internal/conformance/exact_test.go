package conformance_test

import (
	stdjson "encoding/json"
	"errors"
	"math/big"
	"net/netip"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
)

// field puts a value in a struct, where the fast paths meet it.
type field[T any] struct{ V T }

type (
	pair struct {
		_    struct{} `godwit:",toarray"`
		X, Y int
	}
	quotedInt struct {
		V int `godwit:",string"`
	}

	signal interface{}
	halt   struct{}
)

// Each input is one that the defaults take.
func TestExactKindsRefusesEveryCoercion(t *testing.T) {
	cborOnly, jsonOnly, kvOnly := formats{cbor.Format}, formats{json.Format}, formats{kv.Format}
	lax := append(formats{kv.Format}, tagged...)
	marked := godwit.Extension(func(d time.Duration) (int64, error) { return int64(d), nil },
		func(n int64) (time.Duration, error) { return time.Duration(n), nil }, godwit.TagNumber(1000), godwit.ExtNumber(9))
	for _, c := range []struct {
		name    string
		in      formats
		doc     string // see [subject.document]
		raw     string // in place of doc: text, or in a binary format hex
		into    func() any
		path    string
		options options
	}{
		{name: "a float for an int", in: tagged, doc: `{"V":3.0}`, into: to[field[int]](), path: "V"},
		{name: "a float for a uint in a list", in: tagged, doc: `[1,2.0]`, into: to[[]uint16](), path: "[1]"},
		{name: "a float for a big integer", in: tagged, doc: `3.0`, into: to[big.Int]()},
		{name: "digits for a small big integer", in: tagged, doc: `"3"`, into: to[big.Int]()},
		{name: "digits where there are bignums", in: cborOnly, doc: `"30000000000000000000000"`, into: to[big.Int]()},
		{name: "an int for a float", in: tagged, doc: `{"V":3}`, into: to[field[float64]](), path: "V"},
		{name: "ints for a complex number", in: tagged, doc: `[1,2]`, into: to[complex128](), path: "[0]"},
		{name: "a real for a complex number", in: lax, doc: `1.5`, into: to[complex128]()},
		{name: "text for bytes", in: lax, doc: `{"V":"hi"}`, into: to[field[[]byte]](), path: "V"},
		{name: "text for a byte array", in: lax, doc: `"hi"`, into: to[[2]byte]()},
		{name: "numbers for bytes", doc: `{"V":[1,2]}`, into: to[field[[]byte]](), path: "V"},
		{name: "numbers for a byte array", in: lax, doc: `[1,2]`, into: to[[2]byte]()},
		{name: "bytes for text", in: lax, doc: `{"V":"x:6869"}`, into: to[field[string]](), path: "V"},
		{name: "bytes for a field's key", in: tagged, doc: `{"x:56":1}`, into: to[field[int]]()},
		{name: "bytes for a map's key", in: tagged, doc: `{"x:56":1}`, into: to[map[string]int]()},
		{name: "an int for a map's key", in: tagged, doc: `{"#7":1}`, into: to[map[string]int]()},
		{name: "text for a binary marshaler", in: tagged, doc: `"1.2.3.4"`, into: to[netip.Addr]()},
		{name: "nil for an int", doc: `{"V":null}`, into: to[field[int]](), path: "V"},
		{name: "nil for a string", doc: `[null]`, into: to[[]string](), path: "[0]"},
		{name: "nil for a struct", doc: `null`, into: to[tt.Order]()},
		{name: "nil for a time", doc: `{"V":null}`, into: to[field[time.Time]](), path: "V"},
		{name: "nil for a quoted int", in: text, doc: `{"V":null}`, into: to[quotedInt](), path: "V"},
		{name: "the text null for a quoted int", in: jsonOnly, doc: `{"V":"null"}`, into: to[quotedInt](), path: "V"},
		{name: "an array for a keyed struct", in: tagged, doc: `[1]`, into: to[field[int]]()},
		{name: "an array for a map", in: tagged, doc: `[]`, into: to[map[string]int]()},
		{name: "indexes for a map", in: kvOnly, doc: `[5]`, into: to[map[int]int]()},
		{name: "a map for toarray", doc: `{"X":1,"Y":2}`, into: to[pair]()},
		{name: "a short toarray", doc: `{"V":[1]}`, into: to[field[pair]](), path: "V"},
		{name: "a long toarray", doc: `[[1,2,3]]`, into: to[[]pair](), path: "[0]"},
		{name: "an empty toarray", doc: `[]`, into: to[tt.Tuple]()},
		{name: "a short array", doc: `{"V":[1.5]}`, into: to[field[[2]float64]](), path: "V"},
		{name: "a long array", doc: `[[1,2,3]]`, into: to[[][2]int](), path: "[0]"},
		{name: "text for a time", in: tagged, doc: `"2024-01-02T03:04:05.5Z"`, into: to[time.Time]()},
		{name: "seconds for a time", in: cborOnly, doc: `1700000000`, into: to[time.Time]()},
		{name: "a date for a time", in: cborOnly, raw: `d864 01`, into: to[time.Time]()},
		{name: "msgp's time", in: formats{msgpack.Format}, raw: `c70c05 000000006553f100 00000000`, into: to[time.Time]()},
		{name: "a comma in a time", in: jsonOnly, doc: `"2024-01-02T03:04:05,5Z"`, into: to[time.Time]()},
		{name: "an hour of one digit", in: jsonOnly, doc: `"2024-01-02T3:04:05Z"`, into: to[time.Time]()},
		{name: "an offset of 24 hours", in: jsonOnly, doc: `"2024-01-02T03:04:05+24:00"`, into: to[time.Time]()},
		{name: "a loose time as a key", in: text, doc: `{"2024-01-02T3:04:05Z":1}`, into: to[map[time.Time]int](), path: "*"},
		{name: "a space in a time", in: kvOnly, raw: `:2024-01-02 03:04:05Z`, into: to[time.Time]()},
		{name: "an empty map for a time", in: lax, doc: `{}`, into: to[day]()},
		{name: "a tag around an int", in: cborOnly, raw: `a1 6156 d820 01`, into: to[field[int]](), path: "V"},
		{name: "a tag around nil", in: cborOnly, raw: `d820 f6`, into: to[*int]()},
		{name: "a tag around a struct", in: cborOnly, raw: `d820 a0`, into: to[tt.Order]()},
		{name: "a tag around a key", in: cborOnly, raw: `a1 d820 6156 01`, into: to[field[int]]()},
		{name: "a bignum for an int", in: cborOnly, raw: `c2 4101`, into: to[int]()},
		{name: "an extension without its mark", in: tagged, doc: `5`, into: to[time.Duration](), options: options{marked}},
		{name: "a bare variant", doc: `"halt"`, into: to[signal](), options: options{godwit.Union[signal](godwit.Variant[halt]("halt"))}},
		{name: "a string for a Number", in: jsonOnly, doc: `"12"`, into: to[stdjson.Number]()},
		{name: "a word for a bool", in: kvOnly, raw: `V:yes`, into: to[field[bool]](), path: "V"},
		{name: "a decimal for an int", in: kvOnly, raw: `V:12.00`, into: to[field[int]](), path: "V"},
		{name: "a number for a string", in: kvOnly, raw: `V:12`, into: to[field[string]](), path: "V"},
		{name: "a quoted int without its quotes", in: kvOnly, raw: `V:12`, into: to[quotedInt](), path: "V"},
	} {
		if c.in == nil {
			c.in = keyed
		}
		t.Run(c.name, func(t *testing.T) {
			c.in.each(t, func(t *testing.T, s subject) {
				var data []byte
				switch {
				case c.raw == "":
					data = s.document(t, c.doc)
				case s.in(text):
					data = []byte(c.raw)
				default:
					data = testkit.Hex(c.raw)
				}
				s = s.with(c.options...)
				must(t, s.unmarshal(data, c.into()))
				refused := behaviour{into: c.into, fails: failure{cause: godwit.ErrType, path: c.path}}
				refused.checkDecoding(t, s.with(godwit.ExactKinds()), data)
			})
		})
	}
}

func TestExactKindsTakesWhatIsWritten(t *testing.T) {
	exact := options{godwit.ExactKinds()}
	huge, _ := new(big.Int).SetString("-30000000000000000000000", 10)
	check(t, []behaviour{
		{name: "a whole float", options: exact, value: field[float64]{3}},
		{name: "a big integer", options: exact, value: []*big.Int{huge, big.NewInt(3), nil}},
		{name: "a quoted int", options: exact, value: quotedInt{12}},
		{name: "text that looks like a number", options: exact, value: []string{"12", "null", "true", ""}},
		{name: "toarray", options: exact, value: []pair{{X: 1, Y: 2}}},
		{name: "an order", options: options{godwit.Strict()}, value: *tt.NewOrder()},
	})
}

func TestExactKindsHoldsATaggedTimeToTheGrammar(t *testing.T) {
	formats{cbor.Format}.each(t, func(t *testing.T, s subject) {
		under0 := func(text string) []byte { return append([]byte{0xc0}, s.encoded(t, text)...) }
		exact := s.with(godwit.ExactKinds())
		for _, into := range []func() any{to[time.Time](), to[any]()} {
			for _, text := range []string{"2024-01-02T03:04:05,5Z", "2024-01-02T3:04:05Z", "2024-01-02T03:04:05+24:00"} {
				must(t, s.unmarshal(under0(text), into()))
				failure{cause: godwit.ErrSyntax, words: "RFC 3339"}.check(t, exact.unmarshal(under0(text), into()))
			}
			must(t, exact.unmarshal(under0("2016-12-31T23:59:60.5Z"), into()))
		}
	})
}

func TestExactKindsHoldsForTokens(t *testing.T) {
	tagged.each(t, func(t *testing.T, s subject) {
		var n int64
		target := tt.Script{Read: func(d *godwit.Decoder) (err error) {
			n, err = d.ReadInt()
			return err
		}}
		data := s.document(t, `3.0`)
		must(t, s.unmarshal(data, &target))
		expect(t, n, int64(3))
		failure{cause: godwit.ErrType}.check(t, s.with(godwit.ExactKinds()).unmarshal(data, &target))
	})
}

func TestStrictIsAllOfTheStrictOptions(t *testing.T) {
	strict, into := options{godwit.Strict()}, to[field[string]]()
	check(t, []behaviour{
		{name: "kinds", options: strict, doc: `{"V":null}`, into: into, fails: failure{godwit.ErrType, "V", ""}},
		{name: "case", options: strict, doc: `{"v":"a"}`, into: into, fails: failure{godwit.ErrUnknownField, "v", ""}},
		{name: "duplicates", options: strict, doc: `{"V":"a","V":"b"}`, into: into, fails: failure{godwit.ErrDuplicateKey, "V", ""}},
		{name: "UTF-8", in: tagged, options: strict, doc: `{"V":"s:ff"}`, into: into, fails: failure{godwit.ErrSyntax, "V", "UTF-8"}},
	})
}

func TestStrictRefusesAStructThatWouldBeEmpty(t *testing.T) {
	type (
		secret  struct{ _, n int }
		guarded struct{ sync.Mutex }
		chosen  struct {
			_ struct{} `godwit:",omitempty"`
			N int      `godwit:"-"`
		}
	)
	strict, hollow := options{godwit.Strict()}, failure{godwit.ErrUnsupported, "V", "no exported field"}
	check(t, []behaviour{
		{name: "unexported fields", in: keyed, options: strict, value: field[secret]{secret{n: 1}}, fails: hollow},
		{name: "in an any", in: keyed, options: strict, value: field[any]{errors.New("lost")}, fails: hollow},
		{name: "compact writes them", in: formats{compact.Format}, options: strict, value: field[secret]{secret{n: 1}}},
		{name: "a set", options: strict, value: map[string]struct{}{"a": {}}},
		{name: "left out by choice", in: keyed, options: strict, value: field[chosen]{}},
		{name: "a marshaler", options: strict, value: netip.MustParseAddr("1.2.3.4")},
	})
	_, err := godwit.For[field[*guarded]](json.Format, strict...)
	hollow.check(t, err)
}

// Whatever it takes, the defaults take too, and read as the same value.
func TestExactKindsOnlyRefuses(t *testing.T) {
	eachSeed(t, func(t *testing.T, f godwit.Format, g *testkit.Gen) {
		typ := testkit.Pick(g, g.Type(), testkit.Pick(g, namedTypes...))
		data, err := godwit.Marshal(f, g.Value(typ))
		for i := 0; i < 10 && err == nil; i++ {
			damaged, got, want := g.Damage(data), reflect.New(typ).Interface(), reflect.New(typ).Interface()
			if godwit.Unmarshal(f, damaged, got, godwit.ExactKinds()) == nil {
				must(t, godwit.Unmarshal(f, damaged, want))
				expect(t, got, want)
			}
		}
	})
}
