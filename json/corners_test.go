package json_test

import (
	"encoding"
	std "encoding/json"
	"fmt"
	"io"
	"net"
	"net/netip"
	"reflect"
	"testing"
	"time"

	"github.com/godwit-codec/godwit/json"
)

// These are the types that reflect cannot make at random.
type (
	hidden       struct{ X int }
	hiddenBehind struct{ *hidden }
	hiddenValue  struct{ hidden }
	Count        int
	namedPointer *int
	ownText      struct{ netip.Addr }
	Letter       byte
	neverZero    int
)

func (ownText) MarshalText() ([]byte, error) { return []byte("own"), nil }

func (l Letter) MarshalText() ([]byte, error) { return []byte{byte(l)}, nil }

func (l *Letter) UnmarshalText(text []byte) error {
	*l = Letter(len(text))
	return nil
}

func (neverZero) IsZero() bool { return false }

func TestEncodingCornersMatchEncodingJSON(t *testing.T) {
	one := 1
	type currency struct {
		J int `json:"€"`
	}
	for _, v := range []any{
		currency{}, nil, (*int)(nil), uintptr(7), namedPointer(&one), hiddenBehind{}, hiddenBehind{&hidden{1}}, hiddenValue{}, struct{ Count }{3},
		ownText{}, []Letter("ab"), net.IP(nil), net.IPv4(1, 2, 3, 4), struct{ time.Time }{}, [0]int{}, []struct{}{{}, {}},
		struct{ P *int }{&one}, [1]*int{&one}, struct{ M map[string]int }{map[string]int{"a": 1}},
		struct{ M std.Marshaler }{}, struct{ M std.Marshaler }{Size(1)}, struct{ M fmt.Stringer }{new(time.Duration)},
		struct{ M encoding.TextMarshaler }{Shout("a")}, struct{ R io.Reader }{}, struct{ C chan int }{}, complex(1, 2),
		map[Letter]int{'b': 1, 'a': 2}, map[*Letter]int{nil: 1}, map[uintptr]int{10: 1, 9: 2}, map[bool]int(nil), map[time.Time]int{{}: 1},
		[]chan int{}, []func(){nil}, std.RawMessage(nil), std.RawMessage{}, &std.RawMessage{' ', '1'}, std.Number(""),
		struct {
			A any       `json:",omitempty"`
			B any       `json:",omitempty"`
			C struct{}  `json:",omitempty"`
			D time.Time `json:",omitzero"`
			E neverZero `json:",omitzero"`
			F *int      `json:",string"`
			G **int     `json:",string"` //nolint:staticcheck // the option must have no effect here
			H int       `json:"-,"`      //nolint:staticcheck // the name is a dash
			I int       `json:"a b~"`
		}{A: (*int)(nil), B: 0, F: &one, G: new(&one)},
	} {
		switch v.(type) {
		case ownText, map[bool]int, currency:
			if onV2 {
				continue // see "Under Go 1.27" in docs/json.md
			}
		}
		got, err := json.Marshal(v)
		want, wantErr := std.Marshal(v)
		if string(got) != string(want) || (err == nil) != (wantErr == nil) {
			t.Errorf("%T: got %s, %v; want %s, %v", v, got, err, want, wantErr)
		}
	}
}

func TestDecodingCornersMatchEncodingJSON(t *testing.T) {
	for _, target := range []func() any{
		func() any { return new(hiddenBehind) },
		func() any { return &hiddenBehind{&hidden{5}} },
		func() any { return new(hiddenValue) },
		func() any { return new(namedPointer) },
		func() any { return new([]Letter) },
		func() any { return new(map[Letter]any) },
		func() any { return new(map[bool]int) },
		func() any { return new(net.IPv4(1, 2, 3, 4)) },
		func() any { return new(Shout("kept")) },
		func() any { return new(new(Shout("kept"))) },
		func() any { return new(new(Size(9))) },
		func() any { return new(std.Number("9")) },
		func() any { return &std.RawMessage{'9'} },
		func() any { return new(time.Time) },
		func() any { return new(any(9)) },
		func() any { return new(any(&hidden{9})) },
		func() any { return new(any(new(new(9)))) },
		func() any { return new(any((*int)(nil))) },
		func() any { return new(any(map[string]any{"old": 9})) },
		func() any { return new(fmt.Stringer) },
		func() any { return new(fmt.Stringer(new(time.Duration))) },
		func() any { return &map[string]hidden{"X": {9}, "old": {9}} },
		func() any { return &[3]int{9, 9, 9} },
		func() any { return &struct{ X *int }{new(9)} },
		func() any { return new(complex128) },
		func() any { return new(struct{ X chan int }) },
	} {
		for _, text := range []string{`null`, `1`, `true`, `"AQ=="`, `"1.2.3.5"`, `[]`, `["a",2]`, `{}`, `{"X":1}`, `{"x":null}`, `{"X":{}}`} {
			got, want := target(), target()
			_, boolKeys := got.(*map[bool]int)
			if _, isIP := got.(*net.IP); onV2 && (boolKeys || isIP && text == "null") {
				continue // see "Under Go 1.27" in docs/json.md
			}
			err, wantErr := json.Unmarshal([]byte(text), got), std.Unmarshal([]byte(text), want)
			if !sameError(err, wantErr) || !reflect.DeepEqual(got, want) {
				t.Errorf("%s into %T: got %v, %s; want %v, %s", text, got, reflect.ValueOf(got).Elem(), describe(err), reflect.ValueOf(want).Elem(), describe(wantErr))
			}
		}
	}
}
