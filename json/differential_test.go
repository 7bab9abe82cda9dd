package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
)

var seeds = flag.Uint64("seeds", 1200, "how many random types to try")

var reference = testkit.Reference()

// onV2 says that encoding/json differs from Go 1.26's in the ways that docs/json.md lists.
const onV2 = jsontoken.OnV2

func TestEncodingMatchesEncodingJSON(t *testing.T) {
	for seed := range *seeds {
		d := newDice(seed)
		v := d.Value(d.Type(3))
		if d.OneIn(2) {
			v = reflect.ValueOf(v).Elem().Interface()
		}
		same := func(how string, want []byte, wantErr error) func([]byte, error) {
			return func(got []byte, err error) {
				if (err == nil) != (wantErr == nil) || !bytes.Equal(got, want) {
					t.Fatalf("seed %d, %s, %T:\n got %s, %v\nwant %s, %v", seed, how, v, got, err, want, wantErr)
				}
			}
		}
		want, err := std.Marshal(v)
		same("Marshal", want, err)(json.Marshal(v))
		same("reference", want, err)(godwit.Marshal(json.Format, v, reference))

		want, err = std.MarshalIndent(v, ">", "\t")
		same("MarshalIndent", want, err)(json.MarshalIndent(v, ">", "\t"))
		same("Indented", want, err)(godwit.Marshal(json.Format, v, json.Indented(">", "\t")))
		same("Indented reference", want, err)(godwit.Marshal(json.Format, v, json.Indented(">", "\t"), reference))

		var ours, theirs bytes.Buffer
		e, stdE := json.NewEncoder(&ours), std.NewEncoder(&theirs)
		for _, encoder := range []interface {
			SetEscapeHTML(bool)
			SetIndent(prefix, indent string)
			Encode(any) error
		}{e, stdE} {
			encoder.SetEscapeHTML(false)
			_ = encoder.Encode(v) // a failure shows as missing output
			encoder.SetEscapeHTML(true)
			encoder.SetIndent("", " ")
			_ = encoder.Encode(v)
		}
		same("Encoder", theirs.Bytes(), nil)(ours.Bytes(), nil)
	}
}

// input returns a random type, and text that more or less suits it.
func input(seed uint64) (reflect.Type, []byte) {
	d := newDice(seed)
	typ := d.Type(3)
	data, err := std.Marshal(d.Value(typ))
	if err != nil {
		data = []byte("null")
	}
	text := d.Rewrite(data)
	if d.OneIn(4) {
		text = d.Damage(text)
	}
	return typ, []byte(text)
}

// describe gives what the two packages' errors must have in common.
func describe(err error) string {
	var offset int64
	switch e := err.(type) {
	case nil:
		return "no error"
	case *std.SyntaxError:
		return fmt.Sprint("syntax error at ", e.Offset)
	case *json.SyntaxError:
		return fmt.Sprint("syntax error at ", e.Offset)
	case *std.UnmarshalTypeError:
		offset = e.Offset
	case *json.UnmarshalTypeError:
		offset = e.Offset
	}
	return fmt.Sprint(err.Error(), " at ", offset)
}

// sameError allows for the errors that Godwit words itself, where
// encoding/json passes on those of time.Time and big.Int.
func sameError(got, want error) bool {
	if e, ok := want.(*std.UnmarshalTypeError); ok && onV2 && got == nil {
		return e.Type == reflect.TypeFor[std.Number]() // such as "007" under the string option
	}
	if onV2 { // it has other words, and other places for what is inside a token
		_, malformed := want.(*std.SyntaxError)
		return (got == nil) == (want == nil) && errors.As(got, new(*json.SyntaxError)) == malformed
	}
	if _, ok := want.(*std.SyntaxError); ok {
		return describe(got) == describe(want) && strings.HasPrefix(got.Error(), want.Error())
	}
	if want != nil && (strings.HasPrefix(want.Error(), "Time.UnmarshalJSON") || strings.HasPrefix(want.Error(), "math/big")) {
		return errors.Is(got, godwit.ErrType)
	}
	if want != nil && strings.Contains(want.Error(), "embedded pointer") {
		return errors.Is(got, godwit.ErrUnsupported)
	}
	if e, ok := want.(*std.UnmarshalTypeError); ok && (len(e.Value) > 80 || e.Type.Kind() == reflect.Float64 && e.Value != "number") {
		// Godwit clips a long number. For one beyond float64, encoding/json's offset is
		// one too far in an any, and its error hides that of a string option.
		return errors.Is(got, godwit.ErrType) || errors.Is(got, godwit.ErrOverflow)
	}
	if want != nil && strings.Contains(want.Error(), "trying to unmarshal \"") && got != nil {
		prefix, _, _ := strings.Cut(want.Error(), `"`) // the text that follows is clipped and unescaped
		into := want.Error()[strings.LastIndexByte(want.Error(), '"'):]
		return strings.HasPrefix(got.Error(), prefix) && strings.HasSuffix(got.Error(), into)
	}
	return describe(got) == describe(want)
}

// repeatsKey reports whether some object has a key twice, in any case. The
// second may then reuse the elements of a slice, which Godwit zeroes.
func repeatsKey(data []byte) bool {
	lower := strings.NewReplacer(`\u212a`, "k", `\u0061`, "a").Replace(strings.ToLower(string(data)))
	return errors.Is(godwit.Unmarshal(json.Format, []byte(lower), new(any), godwit.RejectDuplicateKeys(), json.UseNumber()), godwit.ErrDuplicateKey)
}

func checkAgainstStandard(t *testing.T, typ reflect.Type, data []byte) {
	if bytes.HasPrefix(data, []byte("\ufeff")) {
		return
	}
	got, want := reflect.New(typ).Interface(), reflect.New(typ).Interface()
	err, wantErr := json.Unmarshal(data, got), std.Unmarshal(data, want)
	if !sameError(err, wantErr) || json.Valid(data) != std.Valid(data) {
		t.Fatalf("%s into %v:\n got %s\nwant %s", data, typ, describe(err), describe(wantErr))
	}
	halfParsed := strings.HasPrefix(describe(wantErr), "math/big") || onV2 && wantErr != nil
	if std.Valid(data) && !halfParsed && !reflect.DeepEqual(got, want) && !repeatsKey(data) {
		t.Fatalf("%s into %v:\n got %+v\nwant %+v", data, typ, got, want)
	}
}

func checkAgainstReference(t *testing.T, typ reflect.Type, data []byte, opts ...godwit.Option) {
	got, want := reflect.New(typ).Interface(), reflect.New(typ).Interface()
	for range 2 { // the second pass merges
		err := godwit.Unmarshal(json.Format, data, got, opts...)
		wantErr := godwit.Unmarshal(json.Format, data, want, append(opts, reference)...)
		if fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Fatalf("%s into %v:\n   engine %v\nreference %v", data, typ, err, wantErr)
		}
		if !json.Valid(data) || errors.Is(err, godwit.ErrLimit) {
			return
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s into %v:\n   engine %+v\nreference %+v", data, typ, got, want)
		}
	}
}

func TestDecodingMatchesEncodingJSON(t *testing.T) {
	for seed := range 3 * *seeds {
		typ, data := input(seed)
		checkAgainstStandard(t, typ, data)
		checkAgainstStandard(t, reflect.TypeFor[any](), data)
	}
}

func TestEngineMatchesReference(t *testing.T) {
	choices := [][]godwit.Option{
		nil, nil,
		{godwit.MaxDepth(2)},
		{godwit.RejectUnknownFields(), godwit.MatchCase(), godwit.ValidateUTF8()},
		{json.UseNumber(), json.LargeIntsAsStrings(), json.NoHTMLEscape(), godwit.ZeroCopy()},
		{godwit.NilAsEmpty(), godwit.OmitEmpty(), godwit.LargeSlabs()},
		{godwit.StructAsArray(), godwit.NoSlabs()},
		{godwit.RejectDuplicateKeys(), godwit.ValidateUTF8()},
		{
			godwit.Extension(func(n int) (string, error) { return strconv.Itoa(n), nil }, strconv.Atoi),
			godwit.Extension(func(b bool) (int8, error) { return 0, nil }, func(n int8) (bool, error) { return n > 0, nil }),
			godwit.Extension(func(s string) (string, error) { return s + "<", nil }, func(s string) (string, error) { return s + ">", nil }),
		},
	}
	for seed := range 2 * *seeds {
		typ, data := input(seed)
		opts := choices[seed%uint64(len(choices))]
		checkAgainstReference(t, typ, data, opts...)
		checkAgainstReference(t, reflect.TypeFor[any](), data, opts...)

		v := newDice(seed).Value(typ)
		got, err := godwit.Marshal(json.Format, v, opts...)
		want, wantErr := godwit.Marshal(json.Format, v, append(opts, reference)...)
		if !bytes.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Fatalf("seed %d, %v:\n   engine %s, %v\nreference %s, %v", seed, typ, got, err, want, wantErr)
		}
	}
}

// What a decode is charged depends on the capacities in its target, and the back ends leave
// different ones. So both start from a target that the reference has filled.
func TestEngineChargesAsTheReferenceDoes(t *testing.T) {
	for seed := range *seeds {
		typ, data := input(seed)
		limit := godwit.MaxMemory(100 << (seed % 6))
		for _, isUsed := range []bool{false, true} {
			got, want := reflect.New(typ).Interface(), reflect.New(typ).Interface()
			if isUsed {
				_, _ = godwit.Unmarshal(json.Format, data, got, reference), godwit.Unmarshal(json.Format, data, want, reference)
			}
			err, wantErr := godwit.Unmarshal(json.Format, data, got, limit), godwit.Unmarshal(json.Format, data, want, limit, reference)
			if fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Fatalf("seed %d, %s into %v:\n   engine %v\nreference %v", seed, data, typ, err, wantErr)
			}
		}
	}
}

// A stream is the Decoder of either package.
type stream interface {
	UseNumber()
	DisallowUnknownFields()
	More() bool
	Token() (std.Token, error)
	Decode(any) error
	InputOffset() int64
}

// atKey ends a transcript in which Decode was called for a key, which only v2 allows.
const atKey = "Decode at a key"

// transcript makes random calls until one fails, and records what they return.
func transcript(in stream, typ reflect.Type, seed uint64) (calls []string) {
	d := newDice(seed)
	for {
		var result any
		var err error
		switch d.IntN(8) {
		case 0:
			pick(d, []func(){in.UseNumber, in.DisallowUnknownFields})()
		case 1:
			calls = append(calls, fmt.Sprint("more ", in.More(), in.InputOffset()))
			continue
		case 2:
			err = in.Decode(reflect.New(typ).Interface())
		case 3:
			err = in.Decode(&result)
		default:
			result, err = in.Token()
		}
		switch {
		case onV2 && errors.Is(err, godwit.ErrUsage):
			return append(calls, atKey)
		case onV2 && (err == io.EOF || err == io.ErrUnexpectedEOF):
			return append(calls, "end")
		case onV2 && strings.HasPrefix(describe(err), "syntax error"):
			return append(calls, "syntax error")
		case err == io.EOF || err == io.ErrUnexpectedEOF:
			return append(calls, fmt.Sprint("end at ", in.InputOffset())) // see TestStreamEndings
		case strings.HasPrefix(describe(err), "syntax error"):
			return append(calls, describe(err), fmt.Sprint("at ", in.InputOffset()))
		}
		if onV2 && err != nil {
			result = nil // it stores an infinity for a number that is too large
		}
		calls = append(calls, fmt.Sprintf("%#v %v", result, err != nil))
		calls = append(calls, fmt.Sprint("at ", in.InputOffset()))
	}
}

func checkStream(t *testing.T, typ reflect.Type, data []byte, seed uint64) {
	if bytes.HasPrefix(data, []byte("\ufeff")) {
		return
	}
	want := transcript(std.NewDecoder(bytes.NewReader(data)), typ, seed)
	malformed := want[len(want)-1] == "syntax error"
	for _, source := range []io.Reader{iotest.DataErrReader(bytes.NewReader(data)), iotest.OneByteReader(bytes.NewReader(data))} {
		got, want := transcript(json.NewDecoder(source), typ, seed), want
		if last := len(got) - 1; got[last] == atKey {
			got, want = got[:last], want[:min(last, len(want))]
		}
		if !slices.EqualFunc(got, want, func(a, b string) bool {
			// In malformed input, v2's More looks further.
			return a == b || onV2 && malformed && strings.HasPrefix(a, "more") && strings.HasPrefix(b, "more")
		}) {
			t.Fatalf("%q:\n got %q\nwant %q", data, got, want)
		}
	}
}

func TestDecoderMatchesEncodingJSON(t *testing.T) {
	for seed := range *seeds {
		typ, data := input(seed)
		checkStream(t, typ, bytes.Repeat(append(data, '\n'), 2), seed)
	}
}

func addSeeds(f *testing.F) {
	for seed := range uint64(40) {
		_, data := input(seed)
		f.Add(uint8(seed), data)
	}
}

func FuzzAgainstEncodingJSON(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, seed uint8, data []byte) {
		typ := newDice(uint64(seed)).Type(3)
		checkAgainstStandard(t, typ, data)
		checkAgainstStandard(t, reflect.TypeFor[any](), data)
		checkStream(t, typ, data, uint64(seed))
	})
}

func FuzzAgainstReference(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, seed uint8, data []byte) {
		checkAgainstReference(t, newDice(uint64(seed)).Type(3), data)
		checkAgainstReference(t, reflect.TypeFor[any](), data)
	})
}
