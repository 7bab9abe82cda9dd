package json_test

import (
	std "encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit/json"
)

func findsAs[E error](t *testing.T, err error) E {
	t.Helper()
	e, ok := errors.AsType[E](fmt.Errorf("wrapped: %w", err))
	if !ok {
		t.Fatalf("%T is no %T", err, e)
	}
	if e.Error() != err.Error() {
		t.Errorf("%T says %q, want %q", e, e, err)
	}
	return e
}

func TestErrorsAreFoundAsThoseOfEncodingJSON(t *testing.T) {
	if e := findsAs[*std.SyntaxError](t, unmarshal[any](`[1,]`)); e.Offset != 4 {
		t.Errorf("the syntax error is at %d", e.Offset)
	}
	if e := findsAs[*std.UnmarshalTypeError](t, unmarshal[Inner](`{"a":""}`)); e.Offset != 7 || e.Field != "a" {
		t.Errorf("the type error is at %d, in %q", e.Offset, e.Field)
	}
	_ = findsAs[*std.InvalidUnmarshalError](t, json.Unmarshal([]byte("1"), 1))
	_ = findsAs[*std.UnsupportedTypeError](t, marshal(func() {}))
	_ = findsAs[*std.UnsupportedValueError](t, marshal(math.NaN()))
	_ = findsAs[*std.MarshalerError](t, marshal(failingText{}))
	if errors.As(unmarshal[int](`""`), new(*std.SyntaxError)) {
		t.Error("a type error is found as a syntax error")
	}
}

func TestErrorsOfADecoderStartWithTheStandardWords(t *testing.T) {
	for _, text := range []string{`{ "\a" }`, `[1 2]`, `{"a" 1}`, `[1, [2, x]]`, `[“a”]`, "[[" + strings.Repeat("[", 2e4)} {
		for tokens := range 3 {
			failure := func(in stream) (err error) {
				for i := 0; i < tokens && err == nil; i++ {
					_, err = in.Token()
				}
				for err == nil {
					err = in.Decode(new(any))
				}
				return err
			}
			got, want := failure(json.NewDecoder(strings.NewReader(text))), failure(std.NewDecoder(strings.NewReader(text)))
			if onV2 && errors.As(got, new(*json.SyntaxError)) {
				continue
			}
			if !strings.HasPrefix(got.Error(), want.Error()) || describe(got) != describe(want) && len(text) < 100 {
				t.Errorf("%.20s after %d tokens: got %v, %s; want %v, %s", text, tokens, got, describe(got), want, describe(want))
			}
		}
	}
}
