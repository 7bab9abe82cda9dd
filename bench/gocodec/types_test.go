package gocodec

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// These are the types that reflect cannot make: those with names, methods or embedding.

type (
	Level   int16
	Word    string
	Octet   uint8
	Blob    []byte
	Digest  [3]byte
	Numbers []int
	Table   map[string]int
)

type Pairs []any

func (Pairs) MapBySlice() {}

type WordPairs [4]string

func (*WordPairs) MapBySlice() {}

type Selfer[E encoder, D decoder] struct {
	A int8
	B string
}

func (s *Selfer[E, D]) CodecEncodeSelf(e E) { e.MustEncode([]any{s.B, s.A}) }
func (s *Selfer[E, D]) CodecDecodeSelf(d D) {
	var parts struct {
		B string
		A int8
	}
	d.MustDecode(&parts)
	s.A, s.B = parts.A, parts.B
}

type SelferList[E encoder, D decoder] []int32

func (s SelferList[E, D]) CodecEncodeSelf(e E) { e.MustEncode(struct{ List []int32 }{s}) }
func (s *SelferList[E, D]) CodecDecodeSelf(d D) {
	var body struct{ List []int32 }
	d.MustDecode(&body)
	*s = body.List
}

type Binary struct{ S string }

func (b Binary) MarshalBinary() ([]byte, error) {
	if b.S == "" {
		return nil, nil
	}
	return []byte(b.S), nil
}
func (b *Binary) UnmarshalBinary(data []byte) error { b.S = string(data); return nil }

type Text uint16

func (t *Text) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "<%d", *t), nil }
func (t *Text) UnmarshalText(text []byte) error {
	x, err := strconv.ParseUint(strings.TrimPrefix(string(text), "<"), 10, 16)
	*t = Text(x)
	return err
}

type Spaced struct{ N int16 }

func (s Spaced) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, `[ %d, "<" ]`, s.N), nil }
func (s *Spaced) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&s.N})
}

// Half has marshalers without their inverses, which do not count.
type Half struct{ N int8 }

func (Half) MarshalJSON() ([]byte, error)   { return nil, errors.New("called") }
func (Half) MarshalBinary() ([]byte, error) { return nil, errors.New("called") }
func (Half) IsZero() bool                   { return true }

type Keeper struct {
	M    int8
	Rest map[string]any `codec:"-" json:"-" other:"-"`
}

func (k *Keeper) CodecMissingFields() map[string]any { return k.Rest }
func (k *Keeper) CodecMissingField(name []byte, v any) bool {
	if k.Rest == nil {
		k.Rest = map[string]any{}
	}
	k.Rest[string(name)] = v
	return len(name) != 2
}

type (
	Inner struct {
		A int8
		B string `codec:",omitempty"`
	}
	Other struct {
		A, C int8
		D    []int8 `json:"d,omitempty"`
	}
	hidden struct{ H uint8 }

	Embeds struct {
		Inner
		Other
		hidden
		Level
		C bool
	}
	EmbedsPointer struct {
		Z int8
		*Inner
		*Other `codec:",omitempty"`
		Word   `codec:"w"`
	}
	Recursive struct {
		N    uint8
		Next *Recursive `codec:",omitempty"`
		List []Recursive
	}
)

type AsArray struct {
	_struct bool   `codec:",toarray"` //nolint:unused // its tag is read
	A       int8   `codec:",omitempty"`
	B       []int8 `codec:",omitempty"`
	C       Inner  `codec:",omitempty"`
	D       *int8  `codec:",omitempty"`
	E       string
}

type IntKeys struct {
	_struct struct{} `codec:",int,omitempty"` //nolint:unused // its tag is read
	A       int8     `codec:"-1"`
	B       string   `codec:"300"`
	C       bool     `codec:"20"`
}

type UintKeys struct {
	_struct struct{} `codec:",uint"` //nolint:unused // its tag is read
	A       int8     `codec:"0"`
	B       string   `codec:"200"`
}

type FloatKeys struct {
	_struct struct{} `codec:",float"` //nolint:unused // its tag is read
	A       int8     `codec:"1.5"`
	B       string   `codec:"2"`
}

type Shape interface{ Sides() int }

type Square struct{ Side uint8 }

func (*Square) Sides() int { return 4 }

// Celsius, Span and Marked get extensions in some cases.
type (
	Celsius int32
	Span    struct{ From, To uint8 }
	Marked  struct {
		Name string
		At   *Span
	}
)

type celsiusExt struct{}

func (celsiusExt) WriteExt(v any) []byte { return fmt.Append(nil, v.(Celsius)) }
func (celsiusExt) ConvertExt(v any) any  { return float64(v.(Celsius)) + 0.5 }

func (celsiusExt) ReadExt(dst any, src []byte) {
	x, err := strconv.ParseInt(string(src), 10, 32)
	if err != nil {
		panic(err)
	}
	*dst.(*Celsius) = Celsius(x)
}

func (celsiusExt) UpdateExt(dst, src any) { *dst.(*Celsius) = Celsius(src.(float64) - 0.5) }

type spanExt struct{}

func (spanExt) WriteExt(v any) []byte {
	if s := v.(*Span); s.To != 0 {
		return []byte{s.From, s.To}
	}
	return nil
}

func (spanExt) ConvertExt(v any) any {
	if s := v.(*Span); s.To != 0 {
		return []int{int(s.From), int(s.To)}
	}
	return nil
}

func (spanExt) ReadExt(dst any, src []byte) { *dst.(*Span) = Span{src[0], src[1]} }
func (spanExt) UpdateExt(dst, src any)      { *dst.(*Span) = Span{To: uint8(len(fmt.Sprint(src)))} }
