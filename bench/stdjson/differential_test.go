package stdjson

import (
	"bytes"
	std "encoding/json"
	"flag"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/godwit-codec/godwit/dropin/json"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/internal/testkit/jsondice"
)

var seeds = flag.Uint64("seeds", 1500, "how many random types to try")

// describe shows all that a caller can see of an error.
func describe(err error) string {
	text := fmt.Sprintf("%T %v", err, err)
	switch e := err.(type) {
	case *std.SyntaxError:
		text += fmt.Sprint(" at ", e.Offset)
	case *std.UnmarshalTypeError:
		text += fmt.Sprintf(" at %d, %q, %q", e.Offset, e.Struct, e.Field)
	case *std.MarshalerError:
		text += " from " + describe(e.Err)
	case *std.UnsupportedValueError:
		text += " of kind " + e.Value.Kind().String()
	}
	return text
}

// outcome returns what f shows, with its panic and its count of calls.
func outcome(f func() string) (text string) {
	calls = 0
	defer func() {
		if recover() != nil {
			text = "panic"
		}
	}()
	text = f()
	return fmt.Sprint(text, ", ", calls, " calls")
}

// eachSeed reports the first few seeds for which compare finds a difference.
func eachSeed(t *testing.T, compare func(seed uint64) (got, want, about string)) {
	failures := 0
	for seed := uint64(0); seed < *seeds && failures < 8; seed++ {
		if got, want, about := compare(seed); got != want {
			failures++
			t.Errorf("seed %d: %.700s\n got %.500s\nwant %.500s", seed, about, got, want)
		}
	}
}

type encoder interface {
	SetEscapeHTML(bool)
	SetIndent(prefix, indent string)
	Encode(any) error
}

func encodings[E encoder](v any, marshal func(any) ([]byte, error), indent func(any, string, string) ([]byte, error), open func(io.Writer) E) string {
	return outcome(func() string {
		var out bytes.Buffer
		plain, err := marshal(v)
		fmt.Fprintln(&out, describe(err), string(plain))
		indented, err := indent(v, ">", "\t")
		fmt.Fprintln(&out, describe(err), string(indented))
		e := open(&out)
		e.SetEscapeHTML(false)
		fmt.Fprintln(&out, describe(e.Encode(v)))
		e.SetEscapeHTML(true)
		e.SetIndent("", " ")
		fmt.Fprintln(&out, describe(e.Encode(v)))
		if startsAgain(out.String()) {
			calls = 0
		}
		return out.String()
	})
}

// startsAgain reports whether an error in text is one for which a value is written twice.
func startsAgain(text string) bool { return strings.Contains(text, "member name must be a string") }

func bothEncodings(v any) (got, want string) {
	return encodings(v, json.Marshal, json.MarshalIndent, json.NewEncoder), encodings(v, std.Marshal, std.MarshalIndent, std.NewEncoder)
}

func TestEncoding(t *testing.T) {
	eachSeed(t, func(seed uint64) (got, want, about string) {
		d := newDice(seed)
		v := d.Value(d.Type(d.IntN(4)))
		if d.OneIn(2) {
			v = reflect.ValueOf(v).Elem().Interface()
		}
		got, want = bothEncodings(v)
		if got != want && dependsOnMapOrder(v, want) {
			got = want
		}
		return got, want, fmt.Sprintf("%T", v)
	})
}

// dependsOnMapOrder reports whether encoding/json gives v an encoding other than first, as it
// does if two keys have one text, or if two fail.
func dependsOnMapOrder(v any, first string) bool {
	for range 50 {
		if encodings(v, std.Marshal, std.MarshalIndent, std.NewEncoder) != first {
			return true
		}
	}
	return false
}

func TestValuesWithNoEncoding(t *testing.T) {
	type link struct{ Next *link }
	loop, list, far := new(link), []any{nil}, time.Unix(1<<40, 0)
	loop.Next, list[0] = loop, list
	for i, v := range []any{
		loop, list, math.NaN(), []float32{float32(math.Inf(-1))}, map[string]any{"a": new(math.Inf(1))}, far, &far, []time.Time{far},
		std.Number("1x"), []std.RawMessage{[]byte("1"), []byte(" ")}, map[Code]int{3: 1}, []std.Marshaler{new(Tally(1))}, []std.Marshaler{(*Wild)(nil)},
		struct {
			F float64 `json:",string"`
		}{math.NaN()},
	} {
		if got, want := bothEncodings(v); got != want {
			t.Errorf("value %d, %T:\n got %s\nwant %s", i, v, got, want)
		}
	}
}

// input returns text that more or less suits typ.
func input(d jsondice.Dice, typ reflect.Type) string {
	data := []byte(`{"H":1,"A":[1],"B":"c1"}`)
	outcome(func() string {
		if own, err := std.Marshal(d.Value(typ)); err == nil {
			data = own
		}
		return ""
	})
	text := d.Rewrite(data)
	if d.OneIn(8) {
		text = d.Damage(text)
	}
	return text
}

// target returns a pointer to a value of typ, which is zero for half of the seeds.
func target(seed uint64, typ reflect.Type) any {
	if seed%2 == 0 {
		return reflect.New(typ).Interface()
	}
	return newDice(seed).Value(typ)
}

func TestDecoding(t *testing.T) {
	eachSeed(t, func(seed uint64) (got, want, about string) {
		d := newDice(seed)
		typ := d.Type(d.IntN(4))
		ours, theirs := target(seed, typ), target(seed, typ)
		for round := 0; round < 3 && got == want; round++ {
			text := input(d, typ)
			got = outcome(func() string { return describe(json.Unmarshal([]byte(text), ours)) })
			want = outcome(func() string { return describe(std.Unmarshal([]byte(text), theirs)) })
			if want == "panic" {
				return "", "", ""
			}
			got, about = got+testkit.Diff(ours, theirs, 0), fmt.Sprintf("%.300s from %s", typ, strings.Join(strings.Fields(text), " "))
		}
		return got, want, about
	})
}

func TestLayout(t *testing.T) {
	eachSeed(t, func(seed uint64) (got, want, about string) {
		d := newDice(seed)
		text := []byte(jsondice.Pick(d.Rand, []string{"", "", "", "\ufeff"}) + input(d, d.Type(2)))
		var ours, theirs bytes.Buffer
		json.HTMLEscape(&ours, text)
		std.HTMLEscape(&theirs, text)
		got = fmt.Sprint(json.Valid(text), describe(json.Compact(&ours, text)), describe(json.Indent(&ours, text, "\t", " ")), &ours)
		want = fmt.Sprint(std.Valid(text), describe(std.Compact(&theirs, text)), describe(std.Indent(&theirs, text, "\t", " ")), &theirs)
		return got, want, string(text)
	})
}

type decoder interface {
	UseNumber()
	DisallowUnknownFields()
	Decode(any) error
	Token() (std.Token, error)
	More() bool
	InputOffset() int64
	Buffered() io.Reader
}

// step makes one call, and returns what it shows and any value that it decodes.
func step(d decoder, choice int, v any) string {
	return outcome(func() string {
		var text string
		switch {
		case choice == 0:
			d.UseNumber()
		case choice == 1:
			d.DisallowUnknownFields()
		case choice < 7:
			text = describe(d.Decode(v))
		case choice < 11:
			text = fmt.Sprint(d.More())
		default:
			token, err := d.Token()
			text = fmt.Sprintf("%#v, %s", token, describe(err))
		}
		return fmt.Sprint(text, ", then at ", d.InputOffset())
	})
}

func TestStreams(t *testing.T) {
	eachSeed(t, func(seed uint64) (got, want, about string) {
		d := newDice(seed)
		typ := d.Type(d.IntN(3))
		text := input(d, typ) + " " + input(d, reflect.SliceOf(typ)) + "\n" + input(d, typ) + " "
		failure := jsondice.Pick(d.Rand, []error{io.EOF, io.EOF, errOdd})
		if d.OneIn(4) {
			text = text[:d.IntN(len(text))]
			failure = io.EOF
		}
		wrap := jsondice.Pick(d.Rand, []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader})
		source := func() io.Reader { return wrap(io.MultiReader(strings.NewReader(text), iotest.ErrReader(failure))) }
		ours, theirs := json.NewDecoder(source()), std.NewDecoder(source())
		choices, made := jsondice.Pick(d.Rand, []int{7, 11, 20, 60}), []int{}
		for len(made) < 25 && got == want && want != "panic" {
			var a, b any
			choice := d.IntN(choices)
			if choice < 7 {
				a, b = target(seed, typ), target(seed, typ)
			}
			got, want = step(ours, choice, a), step(theirs, choice, b)
			got, made = got+testkit.Diff(a, b, 0), append(made, choice)
		}
		if want == "panic" {
			return "", "", ""
		}
		return got, want, fmt.Sprintf("calls %v, %.200s from %q", made, typ, text)
	})
}
