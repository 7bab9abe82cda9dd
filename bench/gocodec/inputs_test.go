package gocodec

import (
	"encoding/hex"
	"io"
	"reflect"
	"strings"
	"testing"
	"time"
)

// A probe is a fixed case, for what the random ones do not reach.
type probe struct {
	name, format string
	options      options
	run          func(s *side, h any) outcome
}

func (p probe) on(s *side) outcome { return p.run(s, s.handle(p.format, p.options)) }

func bytesOf(h any, input string) []byte {
	if h.(interface{ Name() string }).Name() == "json" {
		return []byte(input)
	}
	data, err := hex.DecodeString(input)
	if err != nil {
		panic(err)
	}
	return data
}

// reads decodes input, which is in hex unless it is JSON, into a zero T.
func reads[T any](input string) func(*side, any) outcome {
	return readsInto(input, func(*side) any { return new(T) })
}

func readsInto(input string, target func(*side) any) func(*side, any) outcome {
	return func(s *side, h any) outcome {
		v := target(s)
		err := s.bytesDecoder(bytesOf(h, input), h).Decode(v)
		return outcome{strings.TrimPrefix(show(reflect.ValueOf(v)), "&"), err}
	}
}

func writes(value func(*side) any) func(*side, any) outcome {
	return func(s *side, h any) outcome {
		data, err := s.marshal(h, value(s))
		return outcome{hex.EncodeToString(data), err}
	}
}

func just(v any) func(*side) any { return func(*side) any { return v } }

func channelOf[T any](closed bool, items ...T) func(*side) any {
	return func(*side) any {
		ch := make(chan T, len(items))
		for _, x := range items {
			ch <- x
		}
		if closed {
			close(ch)
		}
		return ch
	}
}

// receives decodes input into a channel and shows what came through it.
func receives[T any](input string, ch func() chan T) func(*side, any) outcome {
	return func(s *side, h any) outcome {
		ch := ch()
		err := s.bytesDecoder(bytesOf(h, input), h).Decode(&ch)
		var got []T
		for len(ch) > 0 {
			got = append(got, <-ch)
		}
		return outcome{show(reflect.ValueOf(got)), err}
	}
}

type hexExt struct{}

func (hexExt) ConvertExt(v any) any { return "0x" + hex.EncodeToString(v.([]byte)) }
func (hexExt) UpdateExt(dst, src any) {
	*dst.(*[]byte), _ = hex.DecodeString(src.(string)[2:])
}

func nested(depth int) string { return strings.Repeat("91", depth) + "01" }

var agreements = []probe{
	{"coercions", "json", nil, reads[struct {
		A, B, C, D int
		E, F, G    string
		H          float32
	}](`{"A":"12","B":1e2,"C":-1.50e1,"D":"","E":12.0,"F":true,"G":null,"H":"1.5"}`)},
	{"a fraction into an integer", "json", nil, reads[int](`1.5`)},
	{"a leading zero", "json", nil, reads[int](`01`)},
	{"overflow", "json", nil, reads[int8](`128`)},
	{"numbers in any", "json", nil, reads[any](`[-0,0,1.0,1e2,-9223372036854775808,18446744073709551615,18446744073709551616]`)},
	{"loose strings", "json", nil, reads[struct{ A, B string }]("{\"A\":\"\xff\n\\'\",\"B\":\"\\ud83d\\ude00\\/\"}")},
	{"loose keys", "json", nil, reads[map[string]int]("{1:1,true:2,\"\xff\":3,null:4}")},
	{"loose skipping", "json", nil, reads[Inner]("{\"x\":{1:{[2]:\"\t\"}},\"A\":1}")},
	{"bytes as an array", "json", nil, reads[[]byte](`[1, 2]`)},
	{"RawBytesExt out", "json", options{"RawBytesExt": hexExt{}}, writes(just(struct {
		A, B []byte
		C    [1]byte
	}{A: []byte{1}}))},
	{"RawBytesExt in", "json", options{"RawBytesExt": hexExt{}}, reads[struct{ A, B []byte }](`{"A":"0x01ff","B":null}`)},
	{"a cut array", "json", nil, reads[[]string](`["a",`)},
	{"0 and 1 as bools", "msgpack", nil, reads[[]bool]("920001")},
	{"2 as a bool", "msgpack", nil, reads[bool]("02")},
	{"a rounded integer", "msgpack", nil, reads[float32]("d201000001")},
	{"a nil key", "msgpack", nil, reads[map[string]int]("81c001")},
	{"an array key", "msgpack", nil, reads[any]("819001")},
	{"the deepest nesting", "msgpack", nil, reads[any](nested(1023))},
	{"too deep", "msgpack", nil, reads[any](nested(1024))},
	{"MaxDepth passed", "msgpack", options{"MaxDepth": 3}, reads[[][]int](nested(2))},
	{"MaxDepth reached", "msgpack", options{"MaxDepth": 3}, reads[[][][]int](nested(3))},
	{"big numbers", "cbor", nil, reads[any]("84c24101c34101c48221196ab3c5822003")},
	{"self-described", "cbor", nil, reads[any]("d9d9f701")},
	{"an unexpected tag", "cbor", nil, reads[int]("d82001")},
	{"a skipped tag", "cbor", options{"SkipUnexpectedTags": true}, reads[Inner]("d820a1d8206141d820d82001")},
	{"undefined", "cbor", nil, reads[[]any]("81f7")},
	{"a simple value", "cbor", nil, reads[any]("f0")},
	{"an untagged time", "cbor", nil, reads[time.Time]("01")},
	{"a pointer in an any", "msgpack", nil, readsInto("81a14105", func(*side) any { return new(any(&Inner{B: "b"})) })},
	{"pointers in a list", "msgpack", nil, readsInto("9201a161", func(*side) any { return &[]any{new(int), new(string)} })},
	{"a map by value", "msgpack", nil, readsInto("81a16101", func(*side) any { return map[string]int{"b": 2} })},
	{"a slice by value", "msgpack", nil, readsInto("93010203", func(*side) any { return []int{8, 9} })},
	{"bytes by value", "msgpack", nil, readsInto("a161", func(*side) any { return []byte{8, 9} })},
	{"a struct by value", "msgpack", nil, readsInto("80", just(Inner{}))},
	{"a nil target", "msgpack", nil, readsInto("80", just(nil))},
	{"a nil pointer", "msgpack", nil, readsInto("80", just((*Inner)(nil)))},
	{"nil into a Raw", "msgpack", nil, readsInto("c0", func(s *side) any { return reflect.New(s.raw).Interface() })},
	{"a ready channel", "cbor", nil, writes(channelOf(false, 1, 2))},
	{"a channel until it closes", "json", options{"ChanRecvTimeout": -1}, writes(channelOf(true, "a", "b"))},
	{"a channel until the timeout", "binc", options{"ChanRecvTimeout": 50 * time.Millisecond}, writes(channelOf(false, Inner{A: 1}))},
	{"a channel of bytes", "simple", nil, writes(channelOf[byte](false, 1, 2))},
	{"a send-only channel", "cbor", nil, writes(just(make(chan<- int)))},
	{"into a channel", "json", nil, receives("[1,null,3]", func() chan int { return make(chan int, 5) })},
	{"into a nil channel", "msgpack", nil, receives("92a161a162", func() chan string { return nil })},
	{"into a channel of bytes", "cbor", nil, receives("420102", func() chan byte { return make(chan byte, 5) })},
	{"functions", "json", nil, writes(just(struct {
		F func()
		G []func()
	}{G: []func(){nil}}))},
	{"an odd MapBySlice", "json", nil, writes(just(Pairs{1}))},
	{"a cycle", "json", options{"CheckCircularRef": true}, writes(func(*side) any { r := new(Recursive); r.Next = r; return r })},
}

func TestAgreesWithGoCodecOnChosenCases(t *testing.T) {
	for _, p := range agreements {
		if got, want := p.on(ours), p.on(theirs); !got.agrees(want) {
			t.Errorf("%s, %s:\n  got %s\n want %s", p.format, p.name, got.against(want), want.against(got))
		}
	}
}

const refused = "an error"

// departures are those of docs/migrating-go-codec.md that go-codec survives.
var departures = []struct {
	probe
	got, goCodec string
}{
	{probe{"2^63 into int64", "msgpack", nil, reads[int64]("cf8000000000000000")}, refused, "-9223372036854775808"},
	{probe{"2^63 into float64", "msgpack", nil, reads[float64]("cf8000000000000000")}, "9.223372036854776e+18", "-9.223372036854776e+18"},
	{probe{"-2^64", "cbor", nil, reads[int64]("3bffffffffffffffff")}, refused, "0"},
	{probe{"a bignum into an integer", "cbor", nil, reads[int]("c24101")}, "1", "16641"},
	{probe{"a negative near -2^32", "binc", nil, writes(just(int64(-4294967295)))}, "23ffffffff", "20ff"},
	{probe{"an unknown symbol", "binc", nil, reads[string]("b007")}, refused, `""`},
	{probe{"a symbol defined in a skipped value", "binc", nil, reads[Inner]("76457875b401026162904542b001")}, `{A:0 B:"ab"}`, `{A:0 B:""}`},
	{probe{"an integer into a string", "cbor", nil, reads[string]("0161")}, refused, `"a"`},
	{probe{"an integer into a string", "simple", nil, reads[string]("0801")}, refused, `""`},
	{probe{"an object into an integer", "json", nil, reads[int](`{}`)}, refused, "0"},
	{probe{"an integer beyond 64 bits", "json", nil, reads[uint64]("100000000000000000000")}, refused, "7766279631452241920"},
	{probe{"a number without its zero", "json", nil, reads[float64](".5")}, refused, "0.5"},
	{probe{"a bad escape", "json", nil, reads[string](`"\u12xy"`)}, refused, "\"\ufffd\""},
	{probe{"an empty key", "json", options{"ErrorIfNoField": true}, reads[Span](`{"":1}`)}, refused, "{From:0 To:0}"},
	{probe{"invalid UTF-8", "simple", options{"ValidateUnicode": true}, reads[string]("d901ff")}, refused, `"\xff"`},
	{probe{"an escaped U+FFFD", "json", options{"ValidateUnicode": true}, reads[string](`"\uFFFD"`)}, "\"\ufffd\"", refused},
	{probe{"a large whole float", "msgpack", nil, reads[int64]("cb4340000000000000")}, "9007199254740992", refused},
	{probe{"a time with spare bytes", "binc", nil, reads[time.Time]("820000")}, refused, `1970-01-01T00:00:00Z/"UTC"`},
	{probe{"elements of no size", "json", nil, reads[[]struct{}]("[{}]")}, "{{}}", refused},
	{probe{"a zone of -1 minute", "simple", nil, writes(just(time.Unix(0, 0).In(time.FixedZone("", -60))))}, "180f010000000e7791f70000000000ffff", refused},
	{probe{"a malformed skipped value", "json", nil, reads[Inner](`{"u":[1 2 :},"A":1}`)}, refused, `{A:1 B:""}`},
	{probe{"a key that is no number", "json", options{"MapKeyAsString": true}, reads[map[any]int](`{"E":1}`)}, `{string("E"):1}`, "{float64(0):1}"},
	{probe{"too many nanoseconds", "msgpack", nil, reads[time.Time]("d7ffffffffff00000000")}, refused, `2378-04-22T19:24:49.073741823Z/"UTC"`},
	{probe{"a slice in an interface", "msgpack", nil, readsInto("920102", func(*side) any { return new(any([]int{9})) })}, "[]int({1 2})", "[]int({1})"},
	{probe{"a slice's spare capacity", "json", nil, readsInto(`[{"A":7}]`, func(*side) any { return new([]Inner{{1, "old"}}[:0]) })}, `{{A:7 B:""}}`, `{{A:7 B:"old"}}`},
	{probe{"a duplicate key", "json", nil, reads[map[string]Inner](`{"k":{"A":1},"k":{"B":"b"}}`)}, `{"k":{A:0 B:"b"}}`, `{"k":{A:1 B:"b"}}`},
	{probe{"an empty Raw", "msgpack", options{"Raw": true}, writes(func(s *side) any { return []any{reflect.MakeSlice(s.raw, 0, 0).Interface()} })}, "91c0", "91"},
	{probe{"a tag above 255", "binc", nil, writes(func(s *side) any {
		v := reflect.New(s.rawExt)
		v.Elem().Field(0).SetUint(257)
		return v.Interface()
	})}, refused, "f401"},
	{probe{"the end of a stream", "msgpack", nil, func(s *side, h any) outcome {
		return outcome{result: show(reflect.ValueOf(s.decoder(strings.NewReader(""), h).Decode(new(any)) == io.EOF))}
	}}, "true", "false"},
}

func TestDepartures(t *testing.T) {
	for _, d := range departures {
		for s, want := range map[*side]string{ours: d.got, theirs: d.goCodec} {
			o := d.on(s)
			if o.err != nil {
				o.result = refused
			}
			if o.result != want {
				t.Errorf("%s, %s (ours: %v): got %s (%v), want %s", d.format, d.name, s == ours, o.result, o.err, want)
			}
		}
	}
}
