package json_test

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/json"
)

type decoder interface{ Decode(any) error }

func eachDecoder(t *testing.T, test func(t *testing.T, open func(io.Reader) decoder)) {
	t.Run("json", func(t *testing.T) { test(t, func(r io.Reader) decoder { return json.NewDecoder(r) }) })
	t.Run("godwit", func(t *testing.T) { test(t, func(r io.Reader) decoder { return godwit.NewDecoder(json.Format, r) }) })
}

func TestJSONLinesCutAtEveryOffset(t *testing.T) {
	const text = "\ufeff{\"a\":[\"é\\u00e9\",null]}\r\n\r\n-12.5e1\r\ntrue\"x\"[]7"
	want := []any{map[string]any{"a": []any{"éé", nil}}, -125.0, true, "x", []any{}, 7.0}
	eachDecoder(t, func(t *testing.T, open func(io.Reader) decoder) {
		for cut := range len(text) {
			d := open(io.MultiReader(strings.NewReader(text[:cut]), iotest.DataErrReader(strings.NewReader(text[cut:]))))
			got := make([]any, len(want))
			for i := range got {
				if err := d.Decode(&got[i]); err != nil {
					t.Fatalf("cut at %d, value %d: %v", cut, i, err)
				}
			}
			if err := d.Decode(new(any)); err != io.EOF || !reflect.DeepEqual(got, want) {
				t.Fatalf("cut at %d: got %v, then %v", cut, got, err)
			}
		}
	})
}

func TestStreamEndings(t *testing.T) {
	errBroken := errors.New("broken")
	for _, c := range []struct {
		text string
		then error
		want error
	}{
		{" \n", io.EOF, io.EOF},
		{"\ufeff", io.EOF, io.EOF},
		{"[1,", io.EOF, io.ErrUnexpectedEOF},
		{`{"a"`, io.EOF, io.ErrUnexpectedEOF},
		{"tru", io.EOF, io.ErrUnexpectedEOF},
		{"[1,", errBroken, errBroken},
		{"12", errBroken, errBroken},
		{"", errBroken, errBroken},
	} {
		open := func() *json.Decoder {
			return json.NewDecoder(io.MultiReader(strings.NewReader(c.text), iotest.ErrReader(c.then)))
		}
		if err := open().Decode(new(any)); err != c.want {
			t.Errorf("Decode of %q, then %v: got %#v", c.text, c.then, err)
		}
		var err error
		for d := open(); err == nil; {
			_, err = d.Token()
		}
		if err != c.want {
			t.Errorf("tokens of %q, then %v: got %#v", c.text, c.then, err)
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(b []byte) (int, error) { return f(b) }

func TestDecoderDoesNotWaitPastTheValueOrAFault(t *testing.T) {
	eachDecoder(t, func(t *testing.T, open func(io.Reader) decoder) {
		for text, valid := range map[string]bool{`{}`: true, `[1]`: true, `"a"`: true, `null`: true, "1 ": true, "{\"a\":1\n{": false, "[tx": false} {
			waiting := readerFunc(func([]byte) (int, error) {
				t.Errorf("the decoder waits for more after %q", text)
				return 0, io.EOF
			})
			if err := open(io.MultiReader(strings.NewReader(text), waiting)).Decode(new(any)); (err == nil) != valid {
				t.Errorf("%q: got %v", text, err)
			}
		}
	})
}

func TestDecoderGoesOnAfterAValueThatDoesNotSuit(t *testing.T) {
	d := json.NewDecoder(strings.NewReader(`["", "a!"] [1] ["b!"] rest`))
	var got []Shout
	if d.Decode(&got) != errQuiet || d.Decode(&got) == nil || d.Decode(&got) != nil || !slices.Equal(got, []Shout{"b"}) {
		t.Errorf("got %v", got)
	}
	if rest, _ := io.ReadAll(d.Buffered()); string(rest) != " rest" || d.InputOffset() != 21 {
		t.Errorf("%q is left at offset %d", rest, d.InputOffset())
	}
}

func TestDecodeRefusesAKeyWithoutReading(t *testing.T) {
	d := json.NewDecoder(strings.NewReader("{"))
	_, err := d.Token()
	if _, ok := d.Decode(new(any)).(*json.SyntaxError); err != nil || !ok {
		t.Errorf("Token gave %v, and Decode no syntax error", err)
	}
}

func TestOptionsMayChangeBetweenValues(t *testing.T) {
	d := json.NewDecoder(strings.NewReader(`[1] ["a",2]`))
	var numbers []int16
	var mixed []any
	first := d.Decode(&numbers)
	d.UseNumber()
	if err := errors.Join(first, d.Decode(&mixed)); err != nil || numbers[0] != 1 || !slices.Equal(mixed, []any{"a", json.Number("2")}) {
		t.Errorf("got %v and %v, %v", numbers, mixed, err)
	}
}

func TestStreamMemoryIsLinearAByteAtATime(t *testing.T) {
	eachDecoder(t, func(t *testing.T, open func(io.Reader) decoder) {
		allocated := func(n int) float64 {
			text := `["` + strings.Repeat(`é\n`, n) + `",0.` + strings.Repeat("1", n) + strings.Repeat(`,{"a":[]}`, n/10) + "]"
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if err := open(iotest.OneByteReader(strings.NewReader(text))).Decode(new(any)); err != nil {
				t.Fatal(err)
			}
			runtime.ReadMemStats(&after)
			return float64(after.TotalAlloc - before.TotalAlloc)
		}
		if small, large := allocated(10000), allocated(100000); large > 20*small {
			t.Errorf("ten times the input takes %.0f times the memory", large/small)
		}
	})
}

func TestEncoderWritesNothingOfAFailedValue(t *testing.T) {
	var out bytes.Buffer
	e := json.NewEncoder(&out)
	if e.Encode([]any{strings.Repeat("x", 1<<17), failing{}}) == nil || e.Encode(1) != nil || out.String() != "1\n" {
		t.Errorf("the stream holds %d bytes", out.Len())
	}
}

func TestTokensAndValuesIndentAlike(t *testing.T) {
	var out bytes.Buffer
	e := godwit.NewEncoder(json.Format, &out, json.Indented("", " "))
	err := errors.Join(e.BeginMap(1), e.WriteString("k"), godwit.EncodeSeq(e, slices.Values([]Inner{{A: 1}, {}})), e.EndMap())
	if want := "{\n \"k\": [\n  {\n   \"a\": 1\n  },\n  {}\n ]\n}\n"; err != nil || out.String() != want {
		t.Errorf("got %q, %v; want %q", &out, err, want)
	}
}
