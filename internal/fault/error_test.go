package fault_test

import (
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/fault"
)

// under returns a finished error with the given steps, outermost first.
func under(err error, steps ...fault.Step) *fault.Error {
	for _, step := range slices.Backward(steps) {
		err = fault.At(err, step)
	}
	return fault.Finish(err, "cbor")
}

func key(v any) fault.Step { return fault.Key(reflect.ValueOf(&v).Elem()) }

func TestPathsAreSpelledAsGoWouldSelect(t *testing.T) {
	for want, steps := range map[string][]fault.Step{
		"":                    nil,
		"users[2].address":    {fault.Name("users"), fault.Index(2), fault.Field(nil, "address")},
		"[0].é_-$@1":          {fault.Index(0), fault.Name("é_-$@1")},
		`[""]["a.b"]["\n"].c`: {fault.Name(""), fault.Name("a.b"), fault.Name("\n"), fault.Name("c")},
		"s[-1][2][0.5][true]": {key("s"), key(-1), key(uint8(2)), key(0.5), key(true)},
		"[nil][?]":            {key(nil), key([1]int{})},
	} {
		if got := under(io.EOF, steps...).Path; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestALongPathKeepsBothEnds(t *testing.T) {
	for length := 45; length < 55; length++ {
		steps := slices.Repeat([]fault.Step{fault.Index(0)}, length)
		steps[0], steps[length-1] = fault.Name("first"), fault.Name("last")
		path := under(io.EOF, steps...).Path
		whole := strings.Count(path, "[0]") == length-2
		if !strings.HasPrefix(path, "first[0]") || !strings.HasSuffix(path, "[0].last") || whole == strings.Contains(path, "[...]") || len(path) > 160 {
			t.Errorf("%d steps: got %s", length, path)
		}
	}
}

func TestClipCutsBetweenCharacters(t *testing.T) {
	if got := fault.Clip(strings.Repeat("世", 1000)); len(got) > 90 || !utf8.ValidString(got) || !strings.HasSuffix(got, "世...") {
		t.Errorf("got %q", got)
	}
}

// A hook may return the result of a call of its own, which others may hold too.
func TestAFinishedErrorIsWrappedAndNeverChanged(t *testing.T) {
	inner := under(fault.Soften(fault.Mismatch(3, "string", "integer")), fault.Name("in"))
	text := inner.Error()
	outer := under(fault.For(fault.Hook(inner, 9), reflect.TypeFor[int]()), fault.Name("out"))
	if inner.Error() != text || fault.IsSoft(inner) || outer.Path != "out" || outer.Offset != 9 || !errors.Is(outer, fault.ErrType) {
		t.Errorf("got %v inside %v", inner, outer)
	}
}

func TestTheInnermostTypeIsKept(t *testing.T) {
	err := fault.For(fault.For(fault.Truncated(0), reflect.TypeFor[int]()), reflect.TypeFor[[]int]())
	if got, want := under(err).Error(), "cbor: unexpected end of input (Go type int, offset 0)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
