package conformance_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"net/url"
	"slices"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

var withOwnMethods = formats{json.Format, cbor.Format, msgpack.Format}

func owner(readBy string) tt.Owner {
	return tt.Owner{Binarier: tt.Binarier{Texter: tt.Texter{ReadBy: readBy}}}
}

func TestHooksTakeTheirTurn(t *testing.T) {
	extension := godwit.Extension(
		func(tt.Selfish) (string, error) { return "extension", nil },
		func(s string) (tt.Selfish, error) { return tt.Selfish{Owner: owner(s)}, nil })
	check(t, []behaviour{
		{name: "text", value: tt.Texter{}, doc: `"text"`, want: tt.Texter{ReadBy: "text"}},
		{name: "binary", in: binary, value: tt.Binarier{}, doc: `"x:62696e617279"`, want: owner("binary").Binarier},
		{name: "no binary in text", in: text, value: tt.Binarier{}, doc: `"text"`, want: owner("text").Binarier},
		{name: "the format's own", in: withOwnMethods, value: tt.Owner{}, doc: `"own"`, want: owner("own")},
		{name: "no other format's", in: formats{binc.Format, simple.Format}, value: tt.Owner{}, want: owner("binary")},
		{name: "Selfer", value: tt.Selfish{}, doc: `"self"`, want: tt.Selfish{Owner: owner("self")}},
		{name: "extension", options: options{extension}, value: tt.Selfish{}, doc: `"extension"`, want: tt.Selfish{Owner: owner("extension")}},
	})
}

func TestMarshalers(t *testing.T) {
	host := tt.Host{Addr: netip.IPv6Loopback()}
	check(t, []behaviour{
		{
			name: "pointer receivers", doc: `{"Value":"g1","Pointer":"g2","Map":{"g3":"g4"},"Array":["g5"]}`,
			value: tt.Graded{Value: 1, Pointer: new(tt.Grade(2)), Map: map[tt.Grade]tt.Grade{3: 4}, Array: [1]tt.Grade{5}},
		},
		{name: "pointer receiver in an any", in: keyed, value: []any{tt.Grade(1), (*tt.Grade)(nil)}, doc: `["g1",null]`, oneWay: true},
		{name: "promoted text appender", in: text, value: host, doc: `"own"`, oneWay: true},
		{name: "promoted binary appender", in: binary, value: host, doc: `"x:6f776e"`, oneWay: true},
		{name: "promoted from nil", value: tt.Box[tt.Hollow]{}, fails: failure{godwit.ErrUnsupported, "V", "nil"}},
		{name: "promoted from nil when read", doc: `{"V":"g1"}`, into: to[tt.Box[tt.Hollow]](), fails: failure{godwit.ErrUnsupported, "V", "nil"}},
		{name: "fails", value: tt.Graded{Array: [1]tt.Grade{-1}}, fails: failure{tt.ErrRefused, "Array[0]", "refused"}},
		{name: "a key fails", options: options{godwit.Canonical()}, value: tt.Graded{Map: map[tt.Grade]tt.Grade{-1: 0}}, fails: failure{tt.ErrRefused, "*", "Map"}},
		{name: "a key fails when read", doc: `{"Map":{"x":"g1"}}`, into: to[tt.Graded](), fails: failure{tt.ErrRefused, "*", "Map"}},
		{name: "fails when read", doc: `{"Pointer":"x"}`, into: to[tt.Graded](), fails: failure{tt.ErrRefused, "Pointer", "refused"}},
		{
			name: "nil", in: withOwnMethods, doc: `{"Text":null,"TextPtr":null,"Own":null,"OwnPtr":null}`,
			into: func() any {
				return &tt.Hooked{Text: tt.Texter{ReadBy: "before"}, TextPtr: &tt.Texter{}, OwnPtr: &tt.Owner{}}
			},
			want: tt.Hooked{Text: tt.Texter{ReadBy: "before"}, Own: owner("own")},
		},
	})
}

// verbatim is a value of any format that has methods of its own.
type verbatim []byte

func (v verbatim) MarshalJSON() ([]byte, error)    { return v, nil }
func (v verbatim) MarshalCBOR() ([]byte, error)    { return v, nil }
func (v verbatim) MarshalMsgpack() ([]byte, error) { return v, nil }

func TestEncodedValuesMustBeExactlyOne(t *testing.T) {
	typed.each(t, func(t *testing.T, s subject) {
		one := s.document(t, `["a",1]`)
		for _, bad := range [][]byte{one[:len(one)-1], slices.Concat(one, one)} {
			if _, err := s.marshal(tt.Envelope{Body: bad}); !errors.Is(err, godwit.ErrSyntax) && !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Errorf("a Raw of %x: got %v", bad, err)
			}
			if _, err := s.marshal([]verbatim{bad}); err == nil && s.in(withOwnMethods) {
				t.Errorf("a method's result of %x was written", bad)
			}
		}
	})
}

func TestRawKeepsAValueEncoded(t *testing.T) {
	typed.each(t, func(t *testing.T, s subject) {
		for _, body := range []string{`{"b":[1,2.5],"a":"x","a":null}`, `null`, `7`, `""`} {
			var got tt.Envelope
			data := s.document(t, `{"Kind":"k","Body":`+body+`,"Z":1}`)
			must(t, s.unmarshal(data, &got))
			expect(t, got, tt.Envelope{Kind: "k", Body: s.document(t, body), Z: 1})
			expectBytes(t, s.encoded(t, got), data)
		}
		expectBytes(t, s.encoded(t, tt.Envelope{}), s.document(t, `{"Kind":"","Body":null,"Z":0}`))
	})
}

func urlAsText(marks ...godwit.Mark) options {
	return options{godwit.Extension(
		func(u url.URL) (string, error) { return u.String(), nil },
		func(s string) (url.URL, error) {
			u, err := url.Parse(s)
			if err != nil {
				return url.URL{}, tt.ErrRefused
			}
			return *u, nil
		}, marks...)}
}

func TestExtensions(t *testing.T) {
	u := url.URL{Scheme: "https", Host: "example.com"}
	plain, marked := urlAsText(), urlAsText(godwit.TagNumber(32), godwit.ExtNumber(7))
	rowAsBytes := options{godwit.Extension(
		func(r tt.Row) ([]byte, error) { return []byte{byte(r.A), byte(r.B)}, nil },
		func(b []byte) (tt.Row, error) { return tt.Row{A: int(b[0]), B: int(b[1])}, nil }, godwit.ExtNumber(8))}
	negated := func(n int) (int, error) { return -n, nil }
	doubled := func(n int) (int, error) { return 2 * n, nil }
	check(t, []behaviour{
		{name: "no mark", options: plain, value: tt.Link{URL: u}, doc: `{"URL":"https://example.com","Next":null}`},
		{name: "marks", options: marked, value: tt.Link{URL: u, Next: &u}},
		{name: "marks mean nothing in text", in: text, options: marked, value: u, doc: `"https://example.com"`},
		{name: "read without its mark", options: marked, doc: `"https://example.com"`, want: u},
		{name: "an any finds it by its mark", in: tagged, options: marked, value: []any{u}},
		{name: "in collections", options: marked, value: map[string][]url.URL{"a": {u, u}}},
		{name: "as a key", in: binary, options: rowAsBytes, value: map[tt.Row]int{{A: 1, B: 2}: 3}},
		{name: "a basic type", options: options{godwit.Extension(negated, negated)}, value: tt.Row{A: 1, B: 2}, doc: `{"A":-1,"B":-2}`},
		{name: "elements", options: options{godwit.Extension(negated, negated)}, value: map[string][]int{"a": {1}}, doc: `{"a":[-1]}`},
		{name: "the later wins", options: options{godwit.Extension(doubled, nil), godwit.Extension(negated, negated)}, value: 1, doc: `-1`},
		{name: "an unsupported type", options: options{godwit.Extension(func(c chan int) (int, error) { return cap(c), nil }, nil)}, value: make(chan int, 3), doc: `3`, oneWay: true},
		{name: "no function", options: options{godwit.Extension(nil, negated)}, value: tt.Row{}, fails: failure{godwit.ErrUnsupported, "A", "extension"}},
		{name: "fails", options: options{godwit.Extension(func(int) (int, error) { return 0, tt.ErrRefused }, nil)}, value: tt.Row{}, fails: failure{tt.ErrRefused, "A", ""}},
		{name: "fails when read", options: plain, doc: `{"Next":"%"}`, into: to[tt.Link](), fails: failure{tt.ErrRefused, "Next", ""}},
	})
	tagged.each(t, func(t *testing.T, s subject) {
		var want, other any = godwit.Ext{Number: 7, Data: s.encoded(t, u.String())}, godwit.Ext{Number: 9}
		if s.format == cbor.Format {
			want, other = godwit.Tag{Number: 32, Content: u.String()}, godwit.Tag{Number: 9, Content: ""}
		} else {
			expectBytes(t, s.with(rowAsBytes...).encoded(t, tt.Row{A: 1, B: 2}), s.encoded(t, godwit.Ext{Number: 8, Data: []byte{1, 2}}))
		}
		expectBytes(t, s.with(marked...).encoded(t, u), s.encoded(t, want))
		failure{godwit.ErrType, "", " 9"}.check(t, s.with(marked...).unmarshal(s.encoded(t, other), new(url.URL)))
	})
}

func TestExtensionsOfTypesThatCanBeNil(t *testing.T) {
	pointer := options{godwit.Extension(func(u *url.URL) (string, error) { return u.String(), nil }, url.Parse, godwit.ExtNumber(1))}
	shape := options{godwit.Extension(
		func(s tt.Shape) (int, error) { return s.Area(), nil },
		func(area int) (tt.Shape, error) { return tt.Blot(area), nil })}
	list := options{godwit.Extension(
		func(r tt.Row) ([]int, error) { return nil, nil },
		func(list []int) (tt.Row, error) { return tt.Row{A: len(list) + 1}, nil })}
	u := &url.URL{Scheme: "https", Host: "example.com"}
	check(t, []behaviour{
		{name: "pointer", options: pointer, value: []*url.URL{u, nil}},
		{name: "interface", options: shape, value: []tt.Shape{tt.Circle{R: 1}, nil}, doc: `[3,null]`, want: []tt.Shape{tt.Blot(3), nil}},
		{name: "a nil wire value", options: list, value: []tt.Row{{}}, doc: `[null]`, want: []tt.Row{{A: 1}}},
	})
	all.each(t, func(t *testing.T, s subject) {
		var got url.URL
		must(t, s.with(pointer...).unmarshal(s.with(pointer...).encoded(t, u), &got))
		expect(t, &got, u)
	})
}

func TestAnExtensionsPayloadIsChecked(t *testing.T) {
	address := godwit.Extension(
		func(a netip.Addr) ([4]byte, error) { return a.As4(), nil },
		func(b [4]byte) (netip.Addr, error) { return netip.AddrFrom4(b), nil }, godwit.ExtNumber(4))
	withExt.each(t, func(t *testing.T, s subject) {
		s = s.with(append(urlAsText(godwit.ExtNumber(7)), address)...)
		ext := func(number int, parts ...[]byte) []byte {
			return s.encoded(t, godwit.Ext{Number: number, Data: slices.Concat(parts...)})
		}
		behaviour{want: netip.MustParseAddr("1.2.3.4")}.checkDecoding(t, s, ext(4, []byte{1, 2, 3, 4}))
		failure{godwit.ErrType, "", "3 bytes"}.check(t, s.unmarshal(ext(4, []byte{1, 2, 3}), new(netip.Addr)))
		text := s.encoded(t, "text")
		failure{godwit.ErrSyntax, "", "after"}.check(t, s.unmarshal(ext(7, text, text), new(url.URL)))
		failure{io.ErrUnexpectedEOF, "", ""}.check(t, s.unmarshal(ext(7, text[:2]), new(url.URL)))

		// What is cut short is the payload, so the stream goes on.
		d := s.decoder(bytes.NewReader(append(ext(7, text[:2]), text...)))
		failure{io.ErrUnexpectedEOF, "", ""}.check(t, d.Decode(new(url.URL)))
		expectNext(t, d, "text")
	})
}

func writes(write func(e *godwit.Encoder) error) tt.Scripted {
	return tt.Scripted{A: 1, S: tt.Script{Write: write}, Z: 2}
}

func TestSelfers(t *testing.T) {
	misuse := failure{godwit.ErrUsage, "*", "S"}
	check(t, []behaviour{
		{name: "tokens and values", value: []tt.Route{{Stops: []int64{1, -2}, Via: &tt.Row{A: 3}}, {}}, doc: `[{"stops":[1,-2],"via":{"A":3,"B":0}},{"stops":[],"via":null}]`},
		{name: "error inside", doc: `[{"stops":[1,"x"]}]`, into: to[[]tt.Route](), fails: failure{godwit.ErrType, "[0].stops[1]", ""}},
		{name: "error in a value inside", doc: `[{"via":{"B":"x"}}]`, into: to[[]tt.Route](), fails: failure{godwit.ErrType, "[0].via.B", ""}},
		{name: "its own error", value: writes(func(*godwit.Encoder) error { return tt.ErrRefused }), fails: failure{tt.ErrRefused, "S", ""}},
		{name: "no value", value: writes(func(*godwit.Encoder) error { return nil }), fails: misuse},
		{name: "two values", value: writes(func(e *godwit.Encoder) error { _, _ = e.WriteInt(1), e.WriteInt(2); return nil }), fails: misuse},
		{name: "unfinished", value: writes(func(e *godwit.Encoder) error { return e.BeginArray(0) }), fails: misuse},
		{name: "too few", value: writes(func(e *godwit.Encoder) error { _ = e.BeginArray(1); return e.EndArray() }), fails: misuse},
		{name: "too many", value: writes(func(e *godwit.Encoder) error { _ = e.BeginArray(0); return e.WriteInt(1) }), fails: misuse},
		{name: "a key alone", value: writes(func(e *godwit.Encoder) error { _, _ = e.BeginMap(1), e.WriteString("k"); return e.EndMap() }), fails: misuse},
		{name: "the wrong end", value: writes(func(e *godwit.Encoder) error { _ = e.BeginMap(0); return e.EndArray() }), fails: misuse},
		{name: "its parent's end", value: writes(func(e *godwit.Encoder) error { return e.EndMap() }), fails: misuse},
	})
}

func TestASelferNeedNotCountItsItems(t *testing.T) {
	uncounted := writes(func(e *godwit.Encoder) error {
		_, _ = e.BeginMap(godwit.Uncounted), e.WriteString("k")
		_ = godwit.EncodeSeq(e, slices.Values(slices.Repeat([]tt.Row{{A: 1}}, 300)))
		return e.EndMap()
	})
	all.each(t, func(t *testing.T, s subject) {
		for _, s := range []subject{s, s.with(godwit.Canonical()), s.with(binc.Symbols())} {
			var got map[string][]tt.Row
			target := tt.Scripted{S: tt.Script{Read: func(d *godwit.Decoder) error { return d.Decode(&got) }}}
			must(t, s.unmarshal(s.encoded(t, uncounted), &target))
			expect(t, got, map[string][]tt.Row{"k": slices.Repeat([]tt.Row{{A: 1}}, 300)})
			expect(t, [2]int{target.A, target.Z}, [2]int{1, 2})
		}
	})
}

func TestASelferMustReadExactlyOneValue(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		data := s.encoded(t, writes(func(e *godwit.Encoder) error { return e.Encode([]int{5, 6}) }))
		var kept *godwit.Decoder
		read := func(read func(*godwit.Decoder) error) error {
			return s.unmarshal(data, &tt.Scripted{S: tt.Script{Read: read}})
		}
		must(t, read(func(d *godwit.Decoder) error { kept = d; return d.Decode(new([]int)) }))
		failure{godwit.ErrUsage, "", "kept"}.check(t, kept.Skip())
		for _, wrong := range []func(*godwit.Decoder) error{
			func(*godwit.Decoder) error { return nil },
			func(d *godwit.Decoder) error { _, _ = d.Decode(new([]int)), d.Decode(new(int)); return nil },
			func(d *godwit.Decoder) error { _, err := d.BeginArray(); return err },
			func(d *godwit.Decoder) error { return d.EndMap() },
		} {
			failure{godwit.ErrUsage, "S", ""}.check(t, read(wrong))
		}
		failure{io.EOF, "S", ""}.check(t, read(func(*godwit.Decoder) error { return io.EOF }))
	})
}

func TestAPanicInAHookSpoilsNoLaterCall(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		want := s.encoded(t, tt.NewOrder())
		func() {
			defer func() { expect(t, recover(), "mine") }()
			_, _ = s.marshal(writes(func(e *godwit.Encoder) error { _ = e.BeginArray(godwit.Uncounted); panic("mine") }))
		}()
		expectBytes(t, s.encoded(t, tt.NewOrder()), want)
	})
}

func shapes(more ...godwit.Member) options {
	return options{godwit.Union[tt.Shape](append(more,
		godwit.Variant[tt.Circle]("circle"), godwit.NumberedVariant[*tt.Square](4), godwit.Variant[tt.Group]("group"))...)}
}

func TestUnions(t *testing.T) {
	wrapped, inline := shapes(), shapes(godwit.Discriminator("type"))
	drawing := tt.Drawing{Shapes: []tt.Shape{tt.Circle{R: 1}, nil, tt.Group{Parts: []tt.Shape{&tt.Square{Side: 2}}}}}
	refused := func(name string, opts options, doc string, fails failure) behaviour {
		return behaviour{name: name, options: opts, doc: `{"Shapes":[` + doc + `]}`, into: to[tt.Drawing](), fails: fails}
	}
	check(t, []behaviour{
		{name: "wrapped", options: wrapped, value: drawing, doc: `{"Shapes":[{"circle":{"R":1}},null,{"group":{"Parts":[{"#4":{"Side":2}}]}}]}`},
		{name: "discriminator", options: inline, value: drawing, doc: `{"Shapes":[{"type":"circle","R":1},null,{"type":"group","Parts":[{"type":4,"Side":2}]}]}`},
		{name: "no struct", options: shapes(godwit.Variant[tt.Blot]("blot")), value: []tt.Shape{tt.Blot(3)}, doc: `[{"blot":3}]`},
		{name: "nil pointer", options: wrapped, value: []tt.Shape{(*tt.Square)(nil)}, doc: `[{"#4":null}]`},
		{name: "map values", options: inline, value: map[string]tt.Shape{"a": tt.Circle{R: 1}, "b": &tt.Square{}}},
		{name: "of any", options: options{godwit.Union[any](godwit.Variant[int]("i"), godwit.Variant[tt.Row]("r"))}, value: []any{1, tt.Row{A: 2}}},
		{name: "replaces the target", options: wrapped, value: tt.Box[tt.Shape]{V: &tt.Square{}}, into: func() any { return &tt.Box[tt.Shape]{V: tt.Circle{R: 1}} }},
		{name: "canonical", in: tagged, options: append(inline, godwit.Canonical()), value: []tt.Shape{tt.Circle{R: 1}}, doc: `[{"R":1,"type":"circle"}]`},
		{name: "discriminator last", options: append(inline, godwit.RejectUnknownFields()), doc: `[{"Parts":[{"R":1,"type":"circle"}],"type":"group"}]`,
			want: []tt.Shape{tt.Group{Parts: []tt.Shape{tt.Circle{R: 1}}}}},
		{name: "unregistered", options: wrapped, value: tt.Drawing{Shapes: []tt.Shape{tt.Blot(1)}}, fails: failure{godwit.ErrUnsupported, "Shapes[0]", "Blot"}},
		refused("unknown", wrapped, `{"oval":{}}`, failure{godwit.ErrType, "Shapes[0]", `"oval"`}),
		refused("unknown number", wrapped, `{"#5":{}}`, failure{godwit.ErrType, "Shapes[0]", `"5"`}),
		refused("no variant", wrapped, `{}`, failure{godwit.ErrType, "Shapes[0]", "variant"}),
		refused("two variants", wrapped, `{"circle":{},"group":{}}`, failure{godwit.ErrType, "Shapes[0]", "second"}),
		refused("error inside", wrapped, `{"circle":{"R":"x"}}`, failure{godwit.ErrType, "Shapes[0].circle.R", ""}),
		refused("unknown discriminator", inline, `{"type":"oval"}`, failure{godwit.ErrType, "Shapes[0].type", `"oval"`}),
		refused("no discriminator", inline, `{"R":1}`, failure{godwit.ErrMissingField, "Shapes[0].type", ""}),
		refused("error beside the discriminator", inline, `{"R":"x","type":"circle"}`, failure{godwit.ErrType, "Shapes[0].R", ""}),
		refused("duplicate discriminator", append(inline, godwit.RejectDuplicateKeys()), `{"type":"circle","type":"group"}`, failure{godwit.ErrDuplicateKey, "Shapes[0].type", ""}),
		{name: "discriminator of nil", in: keyed, options: inline, value: []tt.Shape{(*tt.Square)(nil)}, fails: failure{godwit.ErrUnsupported, "[0]", "nil"}},
		{name: "discriminator clashes", in: keyed, options: shapes(godwit.Discriminator("R")), value: drawing, fails: failure{godwit.ErrUnsupported, "Shapes[0]", `Circle|"R"`}},
		{name: "discriminator needs structs", in: keyed, options: shapes(godwit.Discriminator("t"), godwit.Variant[tt.Blot]("b")), value: drawing, fails: failure{godwit.ErrUnsupported, "Shapes[0]", "Blot"}},
	})
}

func TestCanonicalSortsEveryKeyType(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		s = s.with(godwit.Canonical())
		model := testkit.ModelOf(s.format)
		values := []any{
			keysOf(func(i int) string { return fmt.Sprint("a common prefix ", i) }),
			keysOf(func(i int) int { return (i - 10) * 100 }),
			keysOf(func(i int) uint8 { return uint8(i * 12) }),
			keysOf(func(i int) tt.Grade { return tt.Grade(i) }),
			keysOf(func(i int) netip.Addr { return netip.AddrFrom4([4]byte{3: byte(i)}) }),
		}
		if s.format == compact.Format { // these have keys that are written alike
			values = append(values, keysOf(func(i int) tt.Texter { return tt.Texter{ReadBy: fmt.Sprint(i)} }), keysOf(func(i int) *int { return new(i / 2) }))
		}
		if s.in(binary) {
			values = append(values, keysOf(func(i int) float64 { return 0 / float64(i%2) }))
		}
		if model.ScalarKeys {
			values = append(values, map[bool]int{false: 1, true: 2}, keysOf(func(i int) float64 { return float64(i) / 2 }),
				keysOf(func(i int) any { return []any{int64(i), fmt.Sprint(i), float64(i)}[i%3] }))
		}
		if model.AnyKeys {
			values = append(values, keysOf(func(i int) tt.Row { return tt.Row{A: i % 3, B: -i} }), keysOf(func(i int) *int { return new(i) }),
				keysOf(func(i int) [2]string { return [2]string{"", fmt.Sprint(i)} }), keysOf(func(i int) complex64 { return complex(1, float32(i)) }))
		}
		for _, v := range values {
			want, err := godwit.Marshal(s.format, v, godwit.Canonical(), testkit.Reference())
			must(t, err)
			for range 4 {
				if got := s.encoded(t, v); !bytes.Equal(got, want) {
					t.Fatalf("a %T was written as %s and as %s", v, testkit.Show(want), testkit.Show(got))
				}
			}
		}
	})
	unsorted := map[string]int{"b": 2, "aa": 1, "a": 3}
	check(t, []behaviour{
		{name: "text is always sorted", in: text, value: unsorted, doc: `{"a":3,"aa":1,"b":2}`},
		{name: "by the encoded key", in: tagged, options: options{godwit.Canonical()}, value: unsorted, doc: `{"a":3,"b":2,"aa":1}`},
		{name: "fields too", in: tagged, options: options{godwit.Canonical()}, value: tt.Unsorted{Long: 1, B: 2, A: 3}, doc: `{"a":3,"b":2,"aa":1}`},
	})
}

func keysOf[K comparable](key func(i int) K) map[K]int {
	m := map[K]int{}
	for i := range 20 {
		m[key(i)] = i
	}
	return m
}
