package kv_test

import (
	"errors"
	"math"
	"math/big"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/kv"
)

type (
	item struct {
		Qty  int    `map:"qty"`
		Name string `map:"name,omitempty"`
	}
	order struct {
		ID    int    `map:"id"`
		Items []item `map:"items"`
		Best  *item  `map:"best,omitempty"`
	}
	pair struct {
		_    struct{} `map:",toarray"`
		A, B int
	}
	shape  interface{ isShape() }
	circle struct{ R float64 }
	square struct{ Side int }
	link   struct {
		V    int
		Next *link
	}
	// point is a Selfer.
	point struct{ x, y int64 }

	object = map[string]any
)

func (circle) isShape() {}
func (square) isShape() {}

func (p *point) MarshalSelf(e *godwit.Encoder) error {
	_ = e.BeginArray(2)
	_ = e.WriteInt(p.x)
	_ = e.WriteInt(p.y)
	return e.EndArray()
}

func (p *point) UnmarshalSelf(d *godwit.Decoder) error {
	_, _ = d.BeginArray()
	p.x, _ = d.ReadInt()
	p.y, _ = d.ReadInt()
	return d.EndArray()
}

var (
	reference = godwit.Option(config.Set(config.Reference))
	noon      = time.Date(2024, 2, 29, 12, 0, 0, 5, time.UTC)
	huge      = new(big.Int).Lsh(big.NewInt(1), 70)
)

func with(opts ...godwit.Option) []godwit.Option { return opts }

// golden holds values that are written as exactly this text, and read back from it.
var golden = []struct {
	name  string
	value any
	text  string
	opts  []godwit.Option
}{
	{"zero fields", Trade{}, "id:0\ndate_time:0001-01-01T00:00:00Z\nsymbol:\nprice:0\namount:0\n", nil},
	{"omitted by option", Trade{ID: 4, Time: noon}, "id:4\ndate_time:2024-02-29T12:00:00.000000005Z\n", with(godwit.OmitEmpty())},
	{"all omitted", item{}, ":{}\n", with(godwit.OmitEmpty())},
	{"nested", order{1, []item{{3, "nut"}, {4, ""}}, &item{Qty: 5}}, "id:1\nitems.0.qty:3\nitems.0.name:nut\nitems.1.qty:4\nbest.qty:5\n", nil},
	{"tag keys", struct {
		A int `godwit:"g" map:"m"`
		B int `map:"m" codec:"c"`
		C int `codec:"c" json:"k"`
		D int `json:"j"`
	}{1, 2, 3, 4}, "g:1\nm:2\nc:3\nj:4\n", nil},
	{"nil and empty", struct {
		A, B []int
		C, D []byte
		E, F map[string]int
		G    *int
		H    struct{}
	}{B: []int{}, D: []byte{}, F: map[string]int{}}, "A:null\nB:[]\nC:null\nD:base64:\nE:null\nF:{}\nG:null\nH:{}\n", nil},
	{"top-level scalar", 42, ":42\n", nil},
	{"top-level empty string", "", ":\n", nil},
	{"top-level nil", []int(nil), ":null\n", nil},
	{"top-level array", [][]int{{1, 2}, {}}, "0.0:1\n0.1:2\n1:[]\n", nil},
	{"bare strings", []string{"a: b.c #d", `say "hi"`, `C:\dir`, "007", "---", "größe", "True"},
		"0:a: b.c #d\n1:say \"hi\"\n2:C:\\dir\n3:007\n4:---\n5:größe\n6:True\n", nil},
	{"strings that would break a line", []string{"a\nb:1", " x", "x\u00a0", `"q\`, "\xff\x00\t", "\u2028\u0085"},
		`0:"a\nb:1"` + "\n" + `1:" x"` + "\n2:\"x\u00a0\"\n" + `3:"\"q\\"` + "\n" + `4:"\xff\x00\t"` + "\n" + `5:"\u2028\u0085"` + "\n", nil},
	{"strings that look like other kinds", []any{"null", "true", "1", "1e3", "[]", "{}", "NaN", "base64:", "2024-02-29T12:00:00Z"},
		"0:\"null\"\n1:\"true\"\n2:\"1\"\n3:\"1e3\"\n4:\"[]\"\n5:\"{}\"\n6:\"NaN\"\n7:\"base64:\"\n8:\"2024-02-29T12:00:00Z\"\n", nil},
	{"keys", map[string]int{"": 1, "#": 2, "---": 3, "0": 4, "1": 5, "a b": 6, "a.b": 7, "a:b": 8},
		"\"\":1\n\"#\":2\n---:3\n\"0\":4\n1:5\na b:6\n\"a.b\":7\n\"a:b\":8\n", nil},
	{"integer keys", map[uint16]bool{0: false, 443: true}, "\"0\":false\n443:true\n", nil},
	{"float keys", map[float64]int{1.5: 1}, "\"1.5\":1\n", nil},
	{"text keys and values", map[netip.Addr]netip.Addr{netip.IPv6Loopback(): netip.IPv6Loopback()}, "\"::1\":::1\n", nil},
	{"floats", []float64{60000, 0.1, 2.5e-8, 1e20, math.Copysign(0, -1), math.Inf(1), math.Inf(-1)}, "0:60000\n1:0.1\n2:2.5e-8\n3:1e+20\n4:-0\n5:+Inf\n6:-Inf\n", nil},
	{"narrow and complex floats", struct {
		F float32
		C complex128
	}{0.1, 1 + 2i}, "F:0.1\nC.0:1\nC.1:2\n", nil},
	{"bytes", struct{ A [2]byte }{[2]byte{'h', 'i'}}, "A:base64:aGk=\n", nil},
	{"any", object{"a": []any{nil, true, int64(-1), uint64(1 << 63), huge, 1.5, "x", []byte("hi"), noon}, "b": object{"0": object{}}},
		"a.0:null\na.1:true\na.2:-1\na.3:9223372036854775808\na.4:1180591620717411303424\na.5:1.5\na.6:x\na.7:base64:aGk=\n" +
			"a.8:2024-02-29T12:00:00.000000005Z\nb.\"0\":{}\n", nil},
	{"whole floats in an any", []any{3.0, int64(3), 1e20}, "0:3.0\n1:3\n2:1e+20\n", nil},
	{"the string option", struct {
		A int      `map:",string"`
		B *float32 `map:",string"`
		C *bool    `map:",string"`
		D string   `map:",string"`
	}{1, new(float32(0.1)), nil, "x"}, "A:\"1\"\nB:\"0.1\"\nC:null\nD:x\n", nil},
	{"struct as array", []pair{{A: 1, B: 2}}, "0.0:1\n0.1:2\n", nil},
	{"integer field keys", struct {
		A int `map:"0,keyasint"`
		B int `map:"7,keyasint"`
	}{1, 2}, "\"0\":1\n7:2\n", nil},
	{"inline", struct {
		Item item `map:",inline"`
	}{item{Qty: 2}}, "qty:2\n", nil},
	{"raw", struct{ A, B godwit.Raw }{godwit.Raw("x.0:1\n\"y.\":\"2\"\n"), godwit.Raw(":5\n")}, "A.x.0:1\nA.\"y.\":\"2\"\nB:5\n", nil},
	{"selfer", map[string]point{"p": {1, 2}}, "p.0:1\np.1:2\n", nil},
	{"extension", struct{ T time.Time }{time.Unix(9, 0).UTC()}, "T:9\n", with(godwit.TimeAs(godwit.TimeUnix))},
}

func TestGoldenBytes(t *testing.T) {
	for _, c := range golden {
		t.Run(c.name, func(t *testing.T) {
			for _, opts := range [][]godwit.Option{c.opts, append(with(reference), c.opts...)} {
				if text, err := godwit.Marshal(kv.Format, c.value, opts...); string(text) != c.text || err != nil {
					t.Errorf("wrote %q, %v; want %q", text, err, c.text)
				}
			}
			back := reflect.New(reflect.TypeOf(c.value))
			err := godwit.Unmarshal(kv.Format, []byte(c.text), back.Interface(), c.opts...)
			if err != nil || !reflect.DeepEqual(back.Elem().Interface(), c.value) {
				t.Errorf("read %#v, %v; want %#v", back.Elem(), err, c.value)
			}
		})
	}
}

func TestReadsWhatPeopleType(t *testing.T) {
	tidy := order{7, []item{{3, "a nut"}, {Qty: 4}}, nil}
	for _, c := range []struct {
		name, text string
		want       any
	}{
		{"BOM, CRLF and no final newline", "\ufeffid:7\r\nitems.0.qty:3\r\nitems.0.name:a nut\r\nitems.1.qty:4", tidy},
		{"blank lines, spaces and comments", "\n# it's \"7\n  id\t: 7 \n\n \nitems . 0 . qty :3\nitems.0.name:\u00a0a nut\n\"items\".1.qty:4\n", tidy},
		{"letter case", "ID:7\nItems.0.Qty:3\nITEMS.0.name:a nut\nitems.1.qty:4\n", tidy},
		{"any order", "items.1.qty:4\nitems.0.name:a nut\nid:7\nitems.0.qty:3\n", tidy},
		{"separators around", "---\nid:7\n --- \n\n---\n", order{ID: 7}},
		{"the last duplicate", "id:1\nID:2\nid:7\n", order{ID: 7}},
		{"unknown paths", "log:on\nlog.level.9:3\nid:7\n", order{ID: 7}},
		{"an empty file", "# nothing\n", object{}},
		{"integers", "0:+5\n1:007\n2:60000.00\n3:1e3\n4:-0\n5:1200e-2\n", []uint{5, 7, 60000, 1000, 0, 12}},
		{"floats", "0:.5\n1:5.\n2:1E2\n3:inf\n4:9007199254740992\n", []float64{0.5, 5, 100, math.Inf(1), 1 << 53}},
		{"bools", "0:TRUE\n1:False\n2:yes\n3:off\n", []bool{true, false, true, false}},
		{"strings take any text", "0:12\n1:true\n2:base64:?\n3:\"\\u00e9\\101\"\n", []string{"12", "true", "base64:?", "éA"}},
		{"bytes", "0:hi\n1:base64:aGk\n2.0:104\n2.1:105\n", [][]byte{[]byte("hi"), []byte("hi"), []byte("hi")}},
		{"times", "0:2024-02-29 12:00:00.000000005z\n1:\"2024-02-29T12:00:00.000000005Z\"\n", []time.Time{noon, noon}},
		{"indexes as keys", "0:1\n5:2\n", map[int]int{0: 1, 5: 2}},
		{"keys keep their case", "a:1\nA:2\n", map[string]int{"a": 1, "A": 2}},
		{"other spellings stay text", "a:007\nb:+1\nc:yes\nd:1.\ne.0:1\ne.x:2\n", object{"a": "007", "b": "+1", "c": "yes", "d": "1.", "e": object{"0": int64(1), "x": int64(2)}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := reflect.New(reflect.TypeOf(c.want))
			if err := kv.Unmarshal([]byte(c.text), got.Interface()); err != nil || !reflect.DeepEqual(got.Elem().Interface(), c.want) {
				t.Errorf("got %#v, %v; want %#v", got.Elem(), err, c.want)
			}
		})
	}
}

func TestErrorsGiveTheLine(t *testing.T) {
	for _, c := range []struct {
		text   string
		target any
		cause  error
		line   int
		says   string
		opts   []godwit.Option
	}{
		{"id:1\n\nid=2\n", new(order), godwit.ErrSyntax, 3, "no colon", nil},
		{"a..b:1", new(order), godwit.ErrSyntax, 1, "empty name", nil},
		{"id:1\nx:\"a\nb\"", new(order), godwit.ErrSyntax, 2, "not closed", nil},
		{`x:"a" b`, new(order), godwit.ErrSyntax, 1, "follows the closing quote", nil},
		{`"x"y:1`, new(order), godwit.ErrSyntax, 1, "follows the closing quote", nil},
		{`x:"C:\dir"`, new(order), godwit.ErrSyntax, 1, "invalid escape", nil},
		{"x:1\ry:2\r", new(order), godwit.ErrSyntax, 1, "carriage return", nil},
		{"\xff\xfei\x00d\x00", new(order), godwit.ErrSyntax, 1, "not UTF-8", nil},
		{"id:1\nx:caf\xe9", new(order), godwit.ErrSyntax, 2, "not UTF-8", nil},
		{"id:1\n---\nid:2\n", new(order), godwit.ErrSyntax, 3, "second record", nil},
		{":base64:a?", new([]byte), godwit.ErrSyntax, 1, "base64", nil},
		{"\r\nid:1,000\r\n", new(order), godwit.ErrType, 2, `id: found the string "1,000", want integer`, nil},
		{"id:\n", new(order), godwit.ErrType, 1, "found no value", nil},
		{"id:\"1\"\n", new(order), godwit.ErrType, 1, "found the string", nil},
		{"id.x:1\n", new(order), godwit.ErrType, 1, "found map", nil},
		{"0:1\n", new(order), godwit.ErrType, 1, "found array", nil},
		{"items:[]\nitems.0.qty:1\n", new(order), godwit.ErrType, 2, "both a value and longer paths", nil},
		{"items.0.qty:1\nitems.x.qty:1\n", new(order), godwit.ErrType, 2, "found the key x", nil},
		{"date_time:30/04/2022\n", new(Trade), godwit.ErrType, 1, "want a time", nil},
		{"price:0x10\n", new(Trade), godwit.ErrType, 1, "want float", nil},
		{"id:1.5\n", new(order), godwit.ErrOverflow, 1, "1.5 does not fit", nil},
		{":1e999999999999", new(big.Int), godwit.ErrOverflow, 1, "does not fit", nil},
		{":-1", new(uint), godwit.ErrOverflow, 1, "does not fit", nil},
		{":1e39", new(float32), godwit.ErrOverflow, 1, "does not fit", nil},
		{":9007199254740993", new(float64), godwit.ErrOverflow, 1, "does not fit", nil},
		{"items.0.qty:1\nitems.2.qty:1\n", new(order), godwit.ErrLimit, 2, "no element 1", nil},
		{"0:1\n99999999999999999999999:1\n", new(any), godwit.ErrLimit, 2, "no element 1", nil},
		{"id:1\n" + strings.Repeat("a.", 1e6) + "a:1", new(order), godwit.ErrLimit, 2, "MaxDepth", nil},
		{"x.y:[]", new(order), godwit.ErrLimit, 1, "MaxDepth", with(godwit.MaxDepth(2))},
		{strings.Repeat("id:1\n", 3), new(order), godwit.ErrLimit, 3, "MaxMemory", with(godwit.MaxMemory(400))},
		{"id:1\nx:2\n", new(order), godwit.ErrUnknownField, 2, `"x"`, with(godwit.RejectUnknownFields())},
		{"ID:1\n", new(order), godwit.ErrUnknownField, 1, `"ID"`, with(godwit.RejectUnknownFields(), godwit.MatchCase())},
		{"id:1\nx:1\nID:2\n", new(order), godwit.ErrDuplicateKey, 3, "id: ", with(godwit.RejectDuplicateKeys())},
		{"0:1\n0:1\n", new([]int), godwit.ErrDuplicateKey, 2, "[0]: ", with(godwit.RejectDuplicateKeys())},
		{"id:1\nx:\"\\xff\"", new(order), godwit.ErrSyntax, 2, "UTF-8", with(godwit.ValidateUTF8())},
	} {
		err := godwit.Unmarshal(kv.Format, []byte(c.text), c.target, c.opts...)
		if e, ok := errors.AsType[*godwit.Error](err); !ok || !errors.Is(err, c.cause) || e.Line != c.line || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%.40q: got %v; want %v on line %d, saying %q", c.text, err, c.cause, c.line, c.says)
		}
	}
}

func TestRefusesWhatItCannotHold(t *testing.T) {
	ring, nest, self := &link{}, []any{nil}, object{}
	ring.Next, nest[0], self["self"] = ring, nest, self
	for _, c := range []struct {
		value any
		cause error
		says  string
		opts  []godwit.Option
	}{
		{Trade{Time: noon.AddDate(9000, 0, 0)}, godwit.ErrUnsupported, "date_time: RFC 3339", nil},
		{object{"t": godwit.Tag{Number: 9}}, godwit.ErrUnsupported, "t: the format has no tags", nil},
		{map[any]int{1: 1, "1": 2}, godwit.ErrDuplicateKey, `"1"`, nil},
		{object{"r": godwit.Raw("a:1\n---\nb:2")}, godwit.ErrSyntax, "second record", nil},
		{object{"r": godwit.Raw("a.b:1")}, godwit.ErrLimit, "MaxDepth", with(godwit.MaxDepth(2))},
		{order{Best: &item{}}, godwit.ErrLimit, "MaxDepth", with(godwit.MaxDepth(1))},
		{item{Name: "\xff"}, godwit.ErrUnsupported, "name: ", with(godwit.ValidateUTF8())},
		{1.5, godwit.ErrUsage, "FloatDigits(-1)", with(kv.FloatDigits(-1))},
		{ring, godwit.ErrLimit, "cycle", nil},
		{nest, godwit.ErrLimit, "cycle", nil},
		{self, godwit.ErrLimit, "cycle", nil},
	} {
		_, err := godwit.Marshal(kv.Format, c.value, c.opts...)
		_, want := godwit.Marshal(kv.Format, c.value, append(with(reference), c.opts...)...)
		if !errors.Is(err, c.cause) || !strings.Contains(err.Error(), c.says) || err.Error() != want.Error() {
			t.Errorf("%T: got %v; want %v, saying %q, as in %v", c.value, err, c.cause, c.says, want)
		}
	}
}

func TestZoneWithSecondsKeepsItsInstant(t *testing.T) {
	text, err := kv.Marshal(noon.In(time.FixedZone("LMT", 1172)))
	if want := ":2024-02-29T12:00:00.000000005Z\n"; string(text) != want || err != nil {
		t.Errorf("got %q, %v; want %q", text, err, want)
	}
}
