package conformance_test

import (
	"math"
	"slices"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

func TestEmbedding(t *testing.T) {
	check(t, []behaviour{
		{name: "omitted first", value: tt.CrewFirst{Port: "x"}, doc: `{"Len":0,"Port":"x"}`},
		{name: "omitted in the middle", value: tt.Ferry{Port: "x"}, doc: `{"Len":0,"Port":"x"}`},
		{name: "omitted last", value: tt.CrewLast{Port: "x"}, doc: `{"Len":0,"Port":"x"}`},
		{name: "not omitted", value: tt.Ferry{Boat: tt.Boat{Crew: []string{"a"}}, Port: "x"}, doc: `{"Len":0,"Crew":["a"],"Port":"x"}`},
		{name: "nil pointer", value: tt.Pin{A: 1, Z: 2}, doc: `{"A":1,"Z":2}`},
		{name: "pointer", value: tt.Pin{A: 1, Geo: &tt.Geo{Lat: 5}, Z: 2}, doc: `{"A":1,"Lat":5,"Lon":0,"Z":2}`},
		{name: "pointer is allocated", doc: `{"Lat":5}`, want: tt.Pin{Geo: &tt.Geo{Lat: 5}}},
		{
			name: "dominance", in: keyed, doc: `{"Tagged":4,"Depth":6}`,
			value: tt.Rivals{Left: tt.Left{Depth: 1, Tagged: 2, Tied: 3}, Right: tt.Right{Other: 4, Tied: 5}, Depth: 6},
			want:  tt.Rivals{Right: tt.Right{Other: 4}, Depth: 6},
		},
		{name: "unexported", value: tt.NewShy(1, 2), doc: `{"Open":1,"Shut":2}`, into: func() any { return new(tt.NewShy(0, 0)) }},
		{name: "unexported nil pointer", doc: `{"Shut":2}`, into: to[tt.Shy](), fails: failure{godwit.ErrUnsupported, "Shut", "unexported"}},
		{name: "inline", value: tt.Inlined{A: 1, Hull: tt.Hull{Len: 2}, Geo: &tt.Geo{Lon: 3}}, doc: `{"A":1,"Len":2,"Lat":0,"Lon":3}`},
		{name: "inline nil", value: tt.Inlined{A: 1}, doc: `{"A":1,"Len":0}`},
	})
}

func TestFieldNames(t *testing.T) {
	tags := tt.Tags{A: 1, B: 2, C: 3, D: 4}
	check(t, []behaviour{
		{name: "tags", value: tt.Names{Renamed: 1, Hidden: 2, Dash: 3, Kept: 4}, doc: `{"new":1,"-":3,"Kept":4}`, want: tt.Names{Renamed: 1, Dash: 3, Kept: 4}},
		{name: "hidden is not read", doc: `{"Hidden":1,"Renamed":2}`, want: tt.Names{}},
		{name: "tag keys", in: formats{json.Format}, value: tags, doc: `{"godwit":1,"json1":2,"json2":3,"json3":4}`},
		{name: "tag keys", in: formats{cbor.Format}, value: tags, doc: `{"godwit":1,"cbor":2,"codec2":3,"json3":4}`},
		{name: "tag keys", in: formats{msgpack.Format}, value: tags, doc: `{"godwit":1,"msgpack":2,"codec2":3,"json3":4}`},
		{name: "tag keys", in: formats{binc.Format, simple.Format}, value: tags, doc: `{"godwit":1,"codec1":2,"codec2":3,"json3":4}`},
		{name: "tag keys", in: formats{kv.Format}, value: tags, doc: `{"godwit":1,"map":2,"codec2":3,"json3":4}`},
		{name: "TagKeys", options: options{godwit.TagKeys("db", "codec")}, value: tags, doc: `{"db":1,"codec1":2,"codec2":3,"D":4}`},
		{name: "no TagKeys", options: options{godwit.TagKeys()}, value: tags, doc: `{"A":1,"B":2,"C":3,"D":4}`},
		{name: "string in JSON", in: formats{json.Format}, value: tt.Quoted{N: 7}, doc: `{"N":"7"}`},
		{name: "string in binary", in: binary, value: tt.Quoted{N: 7}, doc: `{"N":7}`},
		{name: "integer keys", value: tt.Claims{Issuer: "i", Curve: 5, Name: "n"}, doc: `{"#1":"i","#-2":5,"name":"n"}`},
		{name: "unknown integer keys", doc: `{"#9":[1],"#-2":5,"#0":1}`, want: tt.Claims{Curve: 5}},
	})
}

func TestKeyMatching(t *testing.T) {
	check(t, []behaviour{
		{name: "any order", doc: `{"B":2,"A":1}`, want: tt.Row{A: 1, B: 2}},
		{name: "any case", doc: `{"a":1,"b":2}`, want: tt.Row{A: 1, B: 2}},
		{name: "exact first", doc: `{"key":2,"KEY":1}`, want: tt.Cased{Upper: 1, Lower: 2}},
		{name: "then the first field", doc: `{"Key":1}`, want: tt.Cased{Upper: 1}},
		{name: "Unicode folding", doc: `{"\u212aELVIN":1}`, want: tt.Cased{Kelvin: 1}},
		{name: "no prefixes", doc: `{"Kelvi":1,"Kelvinn":2,"":3}`, want: tt.Cased{}},
		{name: "unknown keys", doc: `{"x":{"A":[1,{"B":null}],"z":1.5},"A":1,"y":"A"}`, want: tt.Row{A: 1}},
		{name: "last duplicate", in: typed, doc: `{"A":1,"B":2,"a":3}`, want: tt.Row{A: 3, B: 2}},
		{name: "last duplicate in a map", in: typed, doc: `{"a":{"A":1},"a":{"B":2}}`, want: map[string]tt.Row{"a": {B: 2}}},
		{name: "keys as bytes", in: tagged, doc: `{"x:42":2}`, want: tt.Row{B: 2}},
	})
}

func TestOmission(t *testing.T) {
	even := tt.Odd(2)
	check(t, []behaviour{
		{name: "all empty", value: tt.Empties{}, doc: `{"Struct":{"Len":0}}`},
		{
			name: "length zero", in: keyed, doc: `{"Struct":{"Len":0}}`, want: tt.Empties{},
			value: tt.Empties{Slice: []int{}, Map: map[string]int{}, Float: math.Copysign(0, -1)},
		},
		{name: "pointer to zero", value: tt.Empties{Pointer: new(0)}, doc: `{"Pointer":0,"Struct":{"Len":0}}`},
		{name: "any holding nil", in: keyed, value: tt.Empties{Any: (*int)(nil)}, doc: `{"Any":null,"Struct":{"Len":0}}`, oneWay: true},
		{name: "any holding zero", in: keyed, value: tt.Empties{Any: 0}, doc: `{"Any":0,"Struct":{"Len":0}}`, oneWay: true},
		{name: "marshaler", value: tt.Empties{Grade: 1}, doc: `{"Grade":"g1","Struct":{"Len":0}}`},
		{name: "all zero", value: tt.Zeros{}, doc: `{}`},
		{name: "IsZero", in: keyed, value: tt.Zeros{Odd: 2, OddPtr: &even}, doc: `{}`, want: tt.Zeros{}},
		{
			name: "not zero", doc: `{"Slice":[],"Struct":{"Len":1},"Array":[0,1],"Odd":1}`,
			value: tt.Zeros{Slice: []int{}, Struct: tt.Hull{Len: 1}, Array: [2]int{0, 1}, Odd: 1},
		},
		{name: "whole struct", value: tt.Sparse{B: 1}, doc: `{"B":1}`},
		{name: "whole codec", options: options{godwit.OmitEmpty()}, value: []tt.Row{{A: 1}, {}}, doc: `[{"A":1},{}]`},
	})
}

func TestStructsAsArrays(t *testing.T) {
	asArray := options{godwit.StructAsArray()}
	check(t, []behaviour{
		{name: "by tag", value: tt.Tuple{A: 1, Geo: &tt.Geo{Lon: 2}}, doc: `[1,"",0,2]`},
		{name: "nil embedded pointer", value: tt.Tuple{A: 1, B: "b"}, doc: `[1,"b",null,null]`},
		{name: "by option", options: asArray, value: tt.Box[tt.Row]{V: tt.Row{A: 1, B: 2}}, doc: `[[1,2]]`},
		{name: "canonical keeps the order", options: append(asArray, godwit.Canonical()), value: tt.Unsorted{Long: 1, B: 2, A: 3}, doc: `[1,2,3]`},
		{name: "read from a map", in: typed, doc: `{"B":"b"}`, want: tt.Tuple{B: "b"}},
		{name: "short", in: tagged, doc: `[1]`, want: tt.Row{A: 1}},
		{name: "exact", in: tagged, doc: `[1,2]`, want: tt.Row{A: 1, B: 2}},
		{name: "long", in: tagged, doc: `[1,2,[3]]`, want: tt.Row{A: 1, B: 2}},
		{name: "not in JSON unless asked", in: formats{json.Format}, doc: `[1,2]`, into: to[tt.Row](), fails: failure{cause: godwit.ErrType}},
		{name: "error names the field", doc: `["x"]`, into: to[tt.Tuple](), fails: failure{godwit.ErrType, "A", ""}},
	})
}

func TestRequiredFields(t *testing.T) {
	missing := failure{godwit.ErrMissingField, "V.user", "required"}
	check(t, []behaviour{
		{name: "never omitted", options: options{godwit.OmitEmpty()}, value: tt.Login{}, doc: `{"user":""}`},
		{name: "in another case", doc: `{"USER":"u"}`, want: tt.Login{User: "u"}},
		{name: "missing", doc: `{"V":{"note":"n"}}`, into: to[tt.Box[tt.Login]](), fails: missing},
		{name: "missing from an array", in: tagged, doc: `{"V":[]}`, into: to[tt.Box[tt.Login]](), fails: missing},
		{name: "missing from a later element", doc: `[{"user":"u"},{}]`, into: to[[]tt.Login](), fails: failure{godwit.ErrMissingField, "[1].user", ""}},
	})
}

func TestCatchAllField(t *testing.T) {
	open := tt.Open{ID: 1, Rest: map[string]any{"x": []any{"y"}}}
	check(t, []behaviour{
		{name: "written back", in: keyed, value: open, doc: `{"ID":1,"x":["y"]}`},
		{name: "nil", value: tt.Open{ID: 1}, doc: `{"ID":1}`},
		{name: "takes only unknown keys", doc: `{"x":["y"],"id":1}`, want: open},
		{name: "is not unknown", options: options{godwit.RejectUnknownFields()}, doc: `{"ID":1,"x":["y"]}`, want: open},
		{name: "its own name is unknown", doc: `{"Rest":"r"}`, want: tt.Open{Rest: map[string]any{"Rest": "r"}}},
		{name: "spared by StructAsArray", in: keyed, options: options{godwit.StructAsArray()}, value: open, doc: `{"ID":1,"x":["y"]}`},
		{name: "sorted with the fields", in: tagged, options: options{godwit.Canonical()}, value: open, doc: `{"x":["y"],"ID":1}`},
		{name: "a field's key", in: keyed, value: tt.Open{Rest: map[string]any{"id": 2}}, fails: failure{godwit.ErrDuplicateKey, "id", "Rest"}},
	})
	typed.each(t, func(t *testing.T, s subject) {
		var kept tt.OpenRaw
		data := s.document(t, `{"ID":1,"x":{"b":[1.5,null],"a":2}}`)
		must(t, s.unmarshal(data, &kept))
		expectBytes(t, s.encoded(t, kept), data)
	})
}

func TestStrictness(t *testing.T) {
	unknown, duplicate := options{godwit.RejectUnknownFields()}, options{godwit.RejectDuplicateKeys()}
	valid, twice := options{godwit.ValidateUTF8()}, godwit.ErrDuplicateKey
	check(t, []behaviour{
		{name: "known fields", options: unknown, doc: `{"b":2,"A":1}`, want: tt.Row{A: 1, B: 2}},
		{name: "unknown field", options: unknown, doc: `[{"A":1,"C":2}]`, into: to[[]tt.Row](), fails: failure{godwit.ErrUnknownField, "[0].C", `"C"`}},
		{name: "hidden field", options: unknown, doc: `{"Hidden":1}`, into: to[tt.Names](), fails: failure{godwit.ErrUnknownField, "Hidden", ""}},
		{name: "surplus element", options: unknown, doc: `[1,"",2,3,4]`, into: to[tt.Tuple](), fails: failure{godwit.ErrUnknownField, "[4]", ""}},

		{name: "no duplicates", options: duplicate, doc: `[{"A":1,"x":1},{"A":2,"x":1}]`, want: []tt.Row{{A: 1}, {A: 2}}},
		{name: "a key the target had", options: duplicate, doc: `{"a":2}`, into: func() any { return &map[string]int{"a": 1} }, want: map[string]int{"a": 2}},
		{name: "duplicate field", options: duplicate, doc: `{"A":1,"B":2,"A":3}`, into: to[tt.Row](), fails: failure{twice, "A", ""}},
		{name: "duplicate in another case", options: duplicate, doc: `{"A":1,"a":3}`, into: to[tt.Row](), fails: failure{twice, "A", ""}},
		{name: "duplicate unknown key", options: duplicate, doc: `{"x":1,"x":3}`, into: to[tt.Row](), fails: failure{twice, "x", ""}},
		{name: "duplicate kept key", options: duplicate, doc: `{"x":1,"x":3}`, into: to[tt.Open](), fails: failure{twice, "x", ""}},
		{name: "duplicate map key", options: duplicate, doc: `{"a":1,"a":1}`, into: to[map[string]int](), fails: failure{twice, "a", ""}},
		{name: "duplicate integer key", options: duplicate, doc: `{"#1":1,"#1":1}`, into: to[map[int]int](), fails: failure{twice, "[1]", ""}},
		{name: "duplicate in an any", options: duplicate, doc: `[{"a":1,"a":1}]`, into: to[any](), fails: failure{twice, "[0].a", ""}},

		{name: "MatchCase", options: options{godwit.MatchCase()}, doc: `{"a":1,"B":2}`, want: tt.Row{B: 2}},
		{name: "MatchCase and unknown", options: append(unknown, godwit.MatchCase()), doc: `{"a":1}`, into: to[tt.Row](), fails: failure{godwit.ErrUnknownField, "a", ""}},

		{name: "bad UTF-8 is kept", in: all.without(json.Format), value: map[string]string{"\xc3": "a\xff"}},
		{name: "bad UTF-8 is replaced", in: formats{json.Format}, value: "a\xff", want: "a\ufffd"},
		{name: "good UTF-8", options: valid, value: map[string]string{"é": "世\ufffd😀"}},
		{name: "bytes are no text", options: valid, value: []byte{0xff}},
		{name: "writing bad UTF-8", options: valid, value: tt.Ferry{Port: "\xed\xa0\x80"}, fails: failure{godwit.ErrUnsupported, "Port", "UTF-8"}},
		{name: "writing a bad key", options: valid, value: map[string]int{"\xff": 1}, fails: failure{godwit.ErrUnsupported, "*", "UTF-8"}},
	})
}

func TestValidateUTF8ChecksEveryStringRead(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		for _, c := range []struct{ value, target any }{
			{tt.User{Name: "bad?"}, new(tt.User)},
			{[]string{"a long string that takes the wide paths, bad?"}, new([]string)},
			{map[string]int{"bad?": 1}, new(map[string]int)},
			{new(any([]any{"bad?"})), new(any)},
			{map[string]string{"x": "bad?"}, new(tt.Row)},
		} {
			if _, skipped := c.target.(*tt.Row); skipped && !s.in(keyed) {
				continue
			}
			data := s.encoded(t, c.value)
			data[slices.Index(data, '?')] = 0xff
			failure{godwit.ErrSyntax, "*", "UTF-8"}.check(t, s.with(godwit.ValidateUTF8()).unmarshal(data, c.target))
		}
	})
}

func TestJSONDecodesIntoThePointersThatAListHolds(t *testing.T) {
	formats{json.Format}.each(t, func(t *testing.T, s subject) {
		var n int
		var text string
		must(t, s.unmarshal([]byte(`{"List":[7,"x",true]}`), &tt.Targets{List: []any{&n, &text}}))
		expect(t, []any{n, text}, []any{7, "x"})
	})
}
