package json_test

import (
	"encoding/base64"
	std "encoding/json"
	"errors"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/json"
)

type failing struct{ output string }

func (f failing) MarshalJSON() ([]byte, error) {
	if f.output == "" {
		return nil, errQuiet
	}
	return []byte(f.output), nil
}

type failingText struct{}

func (failingText) MarshalText() ([]byte, error) { return nil, errQuiet }

// delegating decodes itself by a call of Unmarshal.
type delegating Inner

func (d *delegating) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, (*Inner)(d)) }

func marshal(v any) error {
	_, err := json.Marshal(v)
	return err
}

func unmarshal[T any](text string) error { return json.Unmarshal([]byte(text), new(T)) }

func TestErrorsHaveTheStandardTypesAndGodwitsCauses(t *testing.T) {
	tooDeep := std.Unmarshal([]byte(strings.Repeat("[", 1e5)), new(any))
	cycle := map[string]any{}
	cycle["self"] = cycle
	strict := json.NewDecoder(strings.NewReader(`{"z":1}`))
	strict.DisallowUnknownFields()
	for _, c := range []struct {
		err, like, cause error
		path, text       string
	}{
		{unmarshal[Tree](`{"kids":[{"kids":x`), &json.SyntaxError{}, godwit.ErrSyntax, "kids[0].kids", "invalid character 'x' looking for beginning of value (line 1, column 18)"},
		{unmarshal[[]int](`[1,`), &json.SyntaxError{}, io.ErrUnexpectedEOF, "", "unexpected end of JSON input"},
		{unmarshal[[]Shout](`["",?]`), &json.SyntaxError{}, godwit.ErrSyntax, "", "invalid character '?'"},
		{unmarshal[any](strings.Repeat("[", 1e7)), &json.SyntaxError{}, godwit.ErrLimit, "*", tooDeep.Error() + ": nesting depth exceeds 10000"},
		{unmarshal[Outer](`{"a":3.0}`), &json.UnmarshalTypeError{}, godwit.ErrType, "a", "json: cannot unmarshal number 3.0 into Go struct field Outer.Middle.Inner.a of type int"},
		{unmarshal[[]uint32](`[5000000000]`), &json.UnmarshalTypeError{}, godwit.ErrOverflow, "[0]", "json: cannot unmarshal number 5000000000 into Go value of type uint32"},
		{unmarshal[float32](`1e39`), &json.UnmarshalTypeError{}, godwit.ErrOverflow, "", "json: cannot unmarshal number 1e39"},
		{unmarshal[chan int](`true`), &json.UnmarshalTypeError{}, godwit.ErrUnsupported, "", "json: cannot unmarshal bool into Go value of type chan int"},
		{unmarshal[struct{ D delegating }](`{"D":{"a":[]}}`), &json.UnmarshalTypeError{}, godwit.ErrType, "a", "json: cannot unmarshal array into Go struct field .D.a of type int"},
		{json.Unmarshal([]byte("1"), nil), &json.InvalidUnmarshalError{}, godwit.ErrUsage, "", "json: Unmarshal(nil)"},
		{json.Unmarshal([]byte("1"), 1), &json.InvalidUnmarshalError{}, godwit.ErrUsage, "", "json: Unmarshal(non-pointer int)"},
		{json.Unmarshal([]byte("1"), (*int)(nil)), &json.InvalidUnmarshalError{}, godwit.ErrUsage, "", "json: Unmarshal(nil *int)"},
		{strict.Decode(new(Inner)), nil, godwit.ErrUnknownField, "z", `json: unknown field "z"`},
		{marshal([]any{func() {}}), &json.UnsupportedTypeError{}, godwit.ErrUnsupported, "[0]", "json: unsupported type: func()"},
		{marshal(map[float64]int{}), &json.UnsupportedTypeError{}, godwit.ErrUnsupported, "", "json: unsupported type: map[float64]int"},
		{marshal(struct{ F [2]float32 }{[2]float32{1, float32(math.Inf(-1))}}), &json.UnsupportedValueError{}, godwit.ErrUnsupported, "F[1]", "json: unsupported value: -Inf"},
		{marshal(cycle), &json.UnsupportedValueError{}, godwit.ErrLimit, "*", "json: unsupported value: the value has a cycle"},
		{marshal(json.Number("x")), nil, godwit.ErrUnsupported, "", `json: invalid number literal "x"`},
		{marshal([]failing{{}}), &json.MarshalerError{}, errQuiet, "[0]", "json: error calling MarshalJSON for type json_test.failing: too quiet"},
		{marshal(failing{"{]"}), &json.MarshalerError{}, godwit.ErrSyntax, "", "json: error calling MarshalJSON for type json_test.failing: invalid character ']'"},
		{marshal(failingText{}), &json.MarshalerError{}, errQuiet, "", "json: error calling MarshalText for type json_test.failingText: too quiet"},
		{marshal(time.Unix(1<<40, 0)), &json.MarshalerError{}, godwit.ErrUnsupported, "", "json: error calling MarshalJSON for type time.Time: year outside"},
	} {
		e, ok := errors.AsType[*godwit.Error](c.err)
		switch {
		case !ok || !errors.Is(c.err, c.cause) || c.like != nil && reflect.TypeOf(c.err) != reflect.TypeOf(c.like):
			t.Errorf("got %T %v, want %T caused by %v", c.err, c.err, c.like, c.cause)
		case !strings.HasPrefix(c.err.Error(), c.text) || c.path != "*" && e.Path != c.path:
			t.Errorf("got %q at %q, want %q at %q", c.err, e.Path, c.text, c.path)
		}
	}
}

func TestErrorsOfMethodsComeBackBare(t *testing.T) {
	if err := unmarshal[[]Shout](`[""]`); err != errQuiet {
		t.Errorf("UnmarshalText: got %#v", err)
	}
	if _, ok := unmarshal[time.Time](`"soon"`).(*time.ParseError); !ok {
		t.Error("a bad time gives no *time.ParseError")
	}
	if _, ok := unmarshal[[]byte](`"?"`).(base64.CorruptInputError); !ok {
		t.Error("bad base64 gives no base64.CorruptInputError")
	}
}

func TestMessagesNameTheCauseWithLineAndColumn(t *testing.T) {
	for text, want := range map[string][2]string{
		"":                              {"the input is empty", "line 1, column 1"},
		"\xff\xfe{\x00}\x00":            {"UTF-16", "line 1, column 1"},
		"\x00{\x00}":                    {"UTF-16", "line 1, column 1"},
		"{\r\n  // note\r\n}":           {"no comments", "line 2, column 3"},
		"\ufeff{\"é\":[1,]}":            {"no trailing comma", "line 1, column 9"},
		"{\"a\":1,\n}":                  {"no trailing comma", "line 2, column 1"},
		"{'a':1}":                       {"single quotes", "line 1, column 2"},
		"{\n\"b\": \"x\",\n\"a\": NaN}": {"no NaN", "line 3, column 6"},
	} {
		errs := []error{unmarshal[Inner](text), godwit.Unmarshal(json.Format, []byte(text), new(Inner))}
		if text != "" {
			errs = append(errs, json.NewDecoder(strings.NewReader(text)).Decode(new(Inner)),
				godwit.NewDecoder(json.Format, strings.NewReader(text)).Decode(new(Inner)))
		}
		for route, err := range errs {
			if err == nil || !strings.Contains(err.Error(), want[0]) || !strings.Contains(err.Error(), want[1]) {
				t.Errorf("%q by route %d: got %v, want %q", text, route, err, want)
			}
		}
	}
}
