//go:build goexperiment.jsonv2 && go1.27

package json_test

import (
	"bytes"
	"encoding"
	std "encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/json"
)

// A login masks its password, and has a MarshalJSON that must lose.
type login struct{ Password string }

func (login) MarshalJSON() ([]byte, error) { return []byte(`"loses"`), nil }

func (login) MarshalJSONTo(enc *jsontext.Encoder) error {
	return jsonv2.MarshalEncode(enc, map[string]any{"Password": "<***>", "List": []int(nil)})
}

func (l *login) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	var fields struct{ Password any }
	err := jsonv2.UnmarshalDecode(dec, &fields)
	text, _ := std.Marshal(fields.Password)
	l.Password = "read " + string(text)
	return err
}

// A moody value declines, fails or misbehaves as its number says.
type moody int

func (m moody) MarshalJSONTo(enc *jsontext.Encoder) error {
	for range m / 2 {
		_ = enc.WriteToken(jsontext.True)
	}
	return []error{errors.ErrUnsupported, errQuiet, errors.ErrUnsupported, nil, nil}[m]
}

func (*moody) UnmarshalJSONFrom(*jsontext.Decoder) error { return errors.ErrUnsupported }

type appending struct{ Secret string }

func (appending) AppendText(b []byte) ([]byte, error) { return append(b, "<appended>"...), nil }

type (
	embedsStruct struct {
		In    Inner   `json:",embed"`
		Named Inner   `json:"named,embed"`
		Ptr   *Middle `json:",embed"`
		N     int     `json:",embed"`
	}
	embeds[T any] struct {
		Rest T `json:",embed"`
		A    int
	}
	embedsTwo struct {
		M, N map[string]int `json:",embed"`
	}
	embedsDeeper struct {
		embeds[map[string]any]
		Raw jsontext.Value `json:",embed"`
	}
	cased struct {
		A int `json:"a,case:strict"`
		B int `json:"b_b,case:ignore"`
		C int `json:"c"`
	}
)

func TestNewerMethodsAndOptionsWriteAsEncodingJSON(t *testing.T) {
	for _, v := range []any{
		login{"secret"}, []*login{{"secret"}, nil}, map[string]any{"k": login{"secret"}}, struct{ login }{},
		moody(0), moody(1), moody(2), moody(3), moody(4), map[moody]int{3: 1},
		appending{"secret"}, []*appending{{}, nil}, map[appending]int{{}: 1}, map[*appending]int{nil: 1, {}: 2},
		holding[jsonv2.MarshalerTo](login{}, nil), holding[encoding.TextAppender](appending{}), holding[std.Marshaler](login{}),
		embedsStruct{In: Inner{A: 1}}, embedsStruct{Ptr: &Middle{C: new(true)}},
		embeds[map[string]int]{Rest: map[string]int{"z": 1, "<": 2, "a": 3}}, embeds[map[string]int]{},
		embeds[*map[string]login]{Rest: &map[string]login{"k": {}}}, embeds[*map[string]int]{},
		embeds[map[int]int]{Rest: map[int]int{1: 2}}, embeds[map[Shout]int]{Rest: map[Shout]int{"a": 2}},
		embeds[jsontext.Value]{Rest: []byte(` { "z" : [ 1 ] , "a\n":{} } `)}, embeds[jsontext.Value]{Rest: []byte(`{ }`)},
		embeds[jsontext.Value]{Rest: []byte(`[]`)}, embeds[jsontext.Value]{Rest: []byte(` `)}, embeds[*jsontext.Value]{},
		embedsTwo{M: map[string]int{"m": 1}}, embedsDeeper{embeds[map[string]any]{Rest: map[string]any{"m": 1}}, []byte(`{"r":1}`)},
	} {
		want, wantErr := std.MarshalIndent(v, "", " ")
		for _, opts := range [][]godwit.Option{nil, {reference}} {
			got, err := godwit.Marshal(json.Format, v, append(opts, json.Indented("", " "))...)
			if !bytes.Equal(got, want) || (err == nil) != (wantErr == nil) {
				t.Errorf("%#v: got %s, %v; want %s, %v", v, got, err, want, wantErr)
			}
		}
	}
	if err := marshal(moody(1)); !errors.Is(err, errQuiet) || !strings.HasPrefix(err.Error(), "json: error calling MarshalJSONTo for type") {
		t.Errorf("a method that fails gives %v", err)
	}
}

func TestNewerMethodsAndOptionsReadAsEncodingJSON(t *testing.T) {
	for _, typ := range typesOf(login{}, &login{}, map[string]login{}, moody(0), map[string]moody{}, embedsStruct{}, cased{}, embedsTwo{}, embedsDeeper{},
		embeds[map[string]int]{}, embeds[*map[string]any]{}, embeds[jsontext.Value]{}, embeds[*jsontext.Value]{}) {
		for _, text := range []string{
			`null`, `7`, `{}`, `{"password":1.0}`, `{"a":1,"b_b":2,"c":3}`, `{"A":1,"B_B":2,"C":3,"bb":4}`, `{"z": [ 1 ], "named":{"a":2},"N":3,"y":4}`,
		} {
			for _, strict := range []bool{false, true} {
				got, want := reflect.New(typ).Interface(), reflect.New(typ).Interface()
				decode := func(in stream, v any) error {
					if strict {
						in.UseNumber()
						in.DisallowUnknownFields()
					}
					return in.Decode(v)
				}
				err, wantErr := decode(json.NewDecoder(strings.NewReader(text)), got), decode(std.NewDecoder(strings.NewReader(text)), want)
				if (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(got, want) {
					t.Errorf("%s into %v: got %+v, %v; want %+v, %v", text, typ, got, err, want, wantErr)
				}
			}
		}
	}
	if err := godwit.Unmarshal(json.Format, []byte(`{"z":1,"z":2}`), new(embeds[jsontext.Value]), godwit.RejectDuplicateKeys()); !errors.Is(err, godwit.ErrDuplicateKey) {
		t.Errorf("an unknown key twice: got %v", err)
	}
	var got cased
	if err := godwit.Unmarshal(json.Format, []byte(`{"B_B":2,"C":3}`), &got, godwit.MatchCase()); err != nil || got != (cased{B: 2}) {
		t.Errorf("case:ignore under MatchCase: got %v, %v", got, err)
	}
}
