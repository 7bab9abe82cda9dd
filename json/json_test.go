package json_test

import (
	"bytes"
	std "encoding/json"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/json"
)

type golden struct {
	Inner
	Floats []float64
	Narrow float32
	Text   string
	Bytes  []byte
	Pair   [2]byte
	When   time.Time
	Hits   map[uint16]bool
	ID     int64 `json:"id,string"`
	Big    *big.Int
	Nil    []int
	Empty  map[string]int
	Any    any
	Number json.Number
	Raw    json.RawMessage
	Shout  Shout
}

func TestGoldenBytes(t *testing.T) {
	const text = `{"a":-7,"Floats":[2.5e-8,1e+21,100000000000000000000,-0],"Narrow":0.1,"Text":"\u003cé\u003e\n\u2028","Bytes":"AQL/",` +
		`"Pair":[1,2],"When":"2030-03-17T17:46:40.123456789Z","Hits":{"443":true,"80":false},"id":"9007199254740993",` +
		`"Big":1180591620717411303424,"Nil":null,"Empty":{},"Any":{"a":[1,null],"b":"x"},"Number":1.50,"Raw":[{}],"Shout":"hi!"}`
	value := golden{
		Inner{A: -7}, []float64{2.5e-8, 1e21, 1e20, math.Copysign(0, -1)}, 0.1, "<é>\n\u2028", []byte{1, 2, 255},
		[2]byte{1, 2}, time.Unix(1900000000, 123456789).UTC(), map[uint16]bool{443: true, 80: false}, 1<<53 + 1,
		new(big.Int).Lsh(big.NewInt(1), 70), nil, map[string]int{}, map[string]any{"b": "x", "a": []any{1.0, nil}}, "1.50", json.RawMessage("[{}]"), "hi",
	}
	if got, err := json.Marshal(value); err != nil || string(got) != text {
		t.Errorf("got %s, %v\nwant %s", got, err, text)
	}
	var back golden
	if err := json.Unmarshal([]byte(text), &back); err != nil || !reflect.DeepEqual(back, value) {
		t.Errorf("got %+v, %v\nwant %+v", back, err, value)
	}
}

type pointerMethod struct{ N int }

func (*pointerMethod) MarshalJSON() ([]byte, error) { return []byte(`"called"`), nil }

func TestDeparturesFromEncodingJSON(t *testing.T) {
	got, err := json.Marshal([]any{pointerMethod{}, map[string]pointerMethod{"k": {}}})
	if want := `["called",{"k":"called"}]`; err != nil || string(got) != want {
		t.Errorf("pointer receivers: got %s, %v; want %s", got, err, want)
	}
	rows := []Inner{{A: 1, B: "stale"}}[:0]
	if err := json.Unmarshal([]byte(`[{"a":7}]`), &rows); err != nil || !slices.Equal(rows, []Inner{{A: 7}}) {
		t.Errorf("reused elements: got %v, %v", rows, err)
	}
	var compact, indented bytes.Buffer
	data := []byte("\ufeff[ 1 ]\r\n")
	if !json.Valid(data) || json.Unmarshal(data, new([]int)) != nil || json.Compact(&compact, data) != nil ||
		json.Indent(&indented, data, "", " ") != nil || compact.String() != "[1]" || indented.String() != "[\n 1\n]\r\n" {
		t.Errorf("a byte order mark: compacted to %q and indented to %q", &compact, &indented)
	}
}

func TestLayoutLeavesTheBufferAloneOnError(t *testing.T) {
	b := bytes.NewBufferString("kept")
	if json.Compact(b, []byte("[1,")) == nil || json.Indent(b, []byte("[1]]"), "", " ") == nil {
		t.Error("malformed input was accepted")
	}
	json.HTMLEscape(b, []byte(`"<"`))
	if b.String() != `kept"\u003c"` {
		t.Errorf("the buffer holds %q", b)
	}
}

func TestOptions(t *testing.T) {
	for _, c := range []struct {
		option godwit.Option
		value  any
		text   string
	}{
		{json.NoHTMLEscape(), map[string]string{"<": "&\u2028"}, `{"<":"&\u2028"}`},
		{json.UnsortedMaps(), map[int]int{1: 2}, `{"1":2}`},
		{json.UseNumber(), []any{json.Number("1e400")}, `[1e400]`},
		{json.LargeIntsAsStrings(), []int64{1<<53 - 1, 1 << 53, -1 << 53}, `[9007199254740991,"9007199254740992","-9007199254740992"]`},
		{json.LargeIntsAsStrings(), []uint64{math.MaxUint64}, `["18446744073709551615"]`},
		{json.LargeIntsAsStrings(), new(big.Int).Lsh(big.NewInt(1), 64), `"18446744073709551616"`},
		{json.Indented("", ""), [][]int{{}, {1}}, "[\n[],\n[\n1\n]\n]"},
	} {
		if got, err := godwit.Marshal(json.Format, c.value, c.option); err != nil || string(got) != c.text {
			t.Errorf("got %s, %v; want %s", got, err, c.text)
		}
		back := reflect.New(reflect.TypeOf(c.value))
		if err := godwit.Unmarshal(json.Format, []byte(c.text), back.Interface(), c.option); err != nil || !reflect.DeepEqual(back.Elem().Interface(), c.value) {
			t.Errorf("%s is read as %v, %v", c.text, back.Elem(), err)
		}
	}
}

func TestValidateUTF8ReachesValuesKeptAsText(t *testing.T) {
	for text, valid := range map[string]bool{`["é\"",{"\ud83d\ude00":1}]`: true, "[\"a\",\"\xff\"]": false, `{"\ud83d":1}`: false} {
		_, writeErr := godwit.Marshal(json.Format, json.RawMessage(text), godwit.ValidateUTF8())
		readErr := godwit.Unmarshal(json.Format, []byte(text), new(json.RawMessage), godwit.ValidateUTF8())
		if (writeErr == nil) != valid || (readErr == nil) != valid {
			t.Errorf("%q: writing gives %v, and reading %v", text, writeErr, readErr)
		}
	}
}

// These cross the sizes at which the engine changes its ways: scratch lists
// that become the result, maps filled in batches, programs too long to flatten.
func TestLargeValuesMatchEncodingJSON(t *testing.T) {
	const n = 20000
	keyed, mixed, names := map[string]int{}, make([]any, n), make([]string, n)
	for i := range n {
		names[i] = "key" + strings.Repeat("\x00", i%3) + strings.Repeat("-", i%11) + strconv.Itoa(i*7919%n)
		keyed[names[i]], mixed[i] = i, float64(i)
	}
	wide := new([4][4][4][4][2]Inner)
	wide[3][3][3][3][1].B = "last"
	for _, v := range []any{&keyed, &mixed, &names, new(make([]int64, 3*n)), wide} {
		want, _ := std.Marshal(v)
		if got, err := json.Marshal(v); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%T is written differently: %v", v, err)
		}
		for range 2 {
			back := reflect.New(reflect.TypeOf(v).Elem()).Interface()
			if err := json.Unmarshal(want, back); err != nil || !reflect.DeepEqual(back, v) {
				t.Errorf("%T is read differently: %v", v, err)
			}
		}
	}
}

// selfAware keeps its own address, as a strings.Builder does.
type selfAware struct {
	self *selfAware
	text string
}

func (s *selfAware) UnmarshalJSON(data []byte) error {
	s.self, s.text = s, string(data)
	return nil
}

func TestMethodsNeverSeeReusedMemory(t *testing.T) {
	type holder struct {
		List []struct{ S selfAware }
		Map  map[string]selfAware
	}
	var first, second holder
	if json.Unmarshal([]byte(`{"List":[{"S":1}],"Map":{"k":1}}`), &first) != nil || json.Unmarshal([]byte(`{"List":[{"S":2}],"Map":{"k":2}}`), &second) != nil {
		t.Fatal("decoding failed")
	}
	if s := &first.List[0].S; s.self != s || first.Map["k"].self == second.Map["k"].self {
		t.Error("a method was given an address that a later decode uses too")
	}
}
