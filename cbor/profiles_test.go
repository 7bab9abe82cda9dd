package cbor_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
)

func ExampleDAG() {
	data, _ := godwit.Marshal(cbor.Format, map[string]any{"size": 1.5, "z": true}, cbor.DAG())
	fmt.Printf("%x\n", data)
	_, err := godwit.Marshal(cbor.Format, map[string]any{"size": math.NaN()}, cbor.DAG())
	fmt.Println(err)
	// Output:
	// a2617af56473697a65fb3ff8000000000000
	// cbor: size: the value has a NaN, which cbor.DAG refuses
}

func ExampleCTAP2() {
	var key struct {
		Type      int `cbor:"1,keyasint"`
		Algorithm int `cbor:"3,keyasint"`
	}
	fmt.Println(godwit.Unmarshal(cbor.Format, []byte{0xa2, 1, 2, 3, 0x26}, &key, cbor.CTAP2()), key)
	fmt.Println(godwit.Unmarshal(cbor.Format, []byte{0xa2, 3, 0x26, 1, 2}, &key, cbor.CTAP2()))
	// Output:
	// <nil> {2 -7}
	// cbor: [1]: found a key that is out of order, which cbor.CTAP2 refuses (offset 3)
}

var (
	dag, ctap2 = with(cbor.DAG()), with(cbor.CTAP2())
	digest     = strings.Repeat("ab", 32)
)

// wantFailure checks err, and returns its offset.
func wantFailure(t *testing.T, err, cause error, path, words string) int64 {
	t.Helper()
	e, ok := errors.AsType[*godwit.Error](err)
	if !ok || !errors.Is(e, cause) || path != "*" && e.Path != path || !strings.Contains(e.Error(), words) {
		t.Errorf("got %v, want %q at %q with the words %q", err, cause, path, words)
		return 0
	}
	return e.Offset
}

// Each value is refused, on the way in and on the way out, by just the options that its row names.
func TestEachRuleOfEachOption(t *testing.T) {
	options := map[rune]godwit.Option{'C': cbor.CTAP2(), 'D': cbor.DAG(), 'I': cbor.RejectIndefiniteLength(), 'T': cbor.RejectTags()}
	for _, c := range []struct{ hex, refusers, words string }{
		{"1817", "CD", "an integer"}, {"3900ff", "CD", "an integer"}, {"1a0000ffff", "CD", "an integer"}, {"3b00000000ffffffff", "CD", "an integer"},
		{"1bffffffffffffffff", "", ""}, {"3bffffffffffffffff", "", ""},
		{"5800", "CD", "a length"}, {"790000", "CD", "a length"}, {"9a00000000", "CD", "a length"}, {"b800", "CD", "a length"},

		{"5fff", "CDI", "indefinite"}, {"7f6161ff", "CDI", "indefinite"}, {"9f01ff", "CDI", "indefinite"}, {"bf616101ff", "CDI", "indefinite"},
		{"9f c100 ff", "CDIT", ""}, {"bf 6161 c100 ff", "CDIT", ""}, {"c2 5f4101ff", "CDIT", ""}, {"d9d9f7 9fff", "CDIT", ""},

		{"a2 6162 00 6161 00", "CD", "out of order"}, {"a2 626161 00 6162 00", "CD", "out of order"}, {"a2 6162 00 626161 00", "", ""},
		{"a2 6161 00 6161 01", "CD", "twice"}, {"a2 f97e00 00 f97e00 01", "CD", ""},
		{"a1 01 00", "D", "no string"}, {"a1 4161 00", "D", "no string"}, {"a1 f6 00", "D", "no string"},
		{"a2 1818 00 20 00", "D", "no string"}, {"a2 20 00 1818 00", "CD", ""}, // the major type comes before the size
		{"a2 820102 00 811903e8 00", "D", "no string"}, {"a2 811903e8 00 820102 00", "CD", ""}, // and that before the bytes

		{"c100", "CDT", "a time under tag 1"}, {"c249010000000000000000", "CDT", "a big integer under tag 2"},
		{"d82060", "CDT", "tag 32"}, {"d9d9f700", "CDT", "tag 55799"},
		{"d82a 5825 0001711220" + digest, "CT", "tag 42"}, {"d82a 5823 001220" + digest, "CT", "tag 42"}, {"d82a 45 0001550000", "CT", "tag 42"},
		{"d9002a 45 0001550000", "CDT", "tag"}, {"d82a 5805 0001550000", "CDT", ""}, {"d82a 44 01550000", "CDT", "tag 42"},
		{"d82a 40", "CDT", "tag 42"}, {"d82a 4100", "CDT", "tag 42"}, {"d82a 65 0001550000", "CDT", "tag 42"},
		{"d82a 45 0002550000", "CDT", "tag 42"}, {"d82a 45 0001550001", "CDT", "tag 42"}, {"d82a 46 0001d5000000", "CDT", "tag 42"},

		{"f93e00", "D", "16 bits"}, {"fa3fc00000", "D", "32 bits"}, {"fb3ff8000000000000", "", ""}, {"fb0000000000000000", "", ""},
		{"fb7ff8000000000000", "D", "NaN"}, {"f97e00", "D", "NaN"}, {"fb7ff0000000000000", "D", "infinity"}, {"fbfff0000000000000", "D", "infinity"},
		{"fb8000000000000000", "D", "negative zero"},
		{"f7", "D", "undefined"}, {"f0", "D", "simple"}, {"f8ff", "D", "simple"},
		{"61ff", "CD", "UTF-8"},
		{"00 00", "CDIT", "more bytes"},
	} {
		for letter, option := range options {
			t.Run(c.hex+"/"+string(letter), func(t *testing.T) {
				p, refuses := with(option), strings.ContainsRune(c.refusers, letter)
				readCause, writeCause := godwit.ErrSyntax, godwit.ErrUnsupported
				if c.words == "twice" || letter == 'C' && strings.HasPrefix(c.hex, "a2 f97e00") {
					readCause, writeCause = godwit.ErrDuplicateKey, godwit.ErrDuplicateKey
				} else if c.words == "UTF-8" || c.words == "more bytes" {
					writeCause = godwit.ErrSyntax // as for any Raw that is not well formed
				}
				data := testkit.Hex("a1 6156" + c.hex)
				for _, target := range []any{testtypes.Box[godwit.Raw]{}, struct{}{}} {
					_, err := p.Unmarshal(t, data, func() any { return reflect.New(reflect.TypeOf(target)).Interface() })
					if !refuses && err != nil {
						t.Error(err)
					} else if refuses {
						offset := wantFailure(t, err, readCause, "*", c.words)
						if e, ok := errors.AsType[*godwit.Error](err); !ok || offset < 3 || !strings.HasPrefix(e.Path, "V") && c.words != "more bytes" {
							t.Errorf("the place is wrong: %v", err)
						}
					}
				}
				written, err := p.Marshal(t, testtypes.Box[godwit.Raw]{V: testkit.Hex(c.hex)})
				if refuses && (letter == 'C' || letter == 'D' || c.words == "more bytes") {
					wantFailure(t, err, writeCause, "*", c.words)
				} else if !bytes.Equal(written, data) {
					t.Errorf("wrote %x, %v", written, err)
				}
			})
		}
	}
}

func TestDAGVectors(t *testing.T) {
	var vectors map[string]string
	testkit.Vectors(t, "dag-cbor.json", &vectors)
	if len(vectors) < 100 {
		t.Errorf("the file has only %d vectors", len(vectors))
	}
	for name, hex := range vectors {
		v, err := dag.Unmarshal(t, testkit.Hex(hex), func() any { return new(any) })
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
		dag.Writes(t, v, hex)
	}
}

func TestProfilesConvertWhatTheyCan(t *testing.T) {
	type unsorted struct{ Bb, C, A bool }
	for _, p := range []testkit.Pair{dag, ctap2, with(cbor.IndefiniteLength(), cbor.DAG(), godwit.Canonical(), godwit.MaxDepth(5))} {
		p.Writes(t, 1.5, "fb3ff8000000000000")
		p.Writes(t, unsorted{}, "a3 6141f4 6143f4 624262f4")
		p.Writes(t, slices.Values([]int{1}), "8101")
		p.Writes(t, integer("-18446744073709551616"), "3bffffffffffffffff")
	}
	ctap2.Writes(t, []any{float32(1.5), math.Inf(1), math.Copysign(0, -1)}, "83 fa3fc00000 fb7ff0000000000000 fb8000000000000000")
	ctap2.Writes(t, map[any]int{"": 0, -1: 0, 24: 0, [1]int{1000}: 0, [2]int{1, 2}: 0}, "a5 181800 2000 6000 82010200 811903e800")

	const wide, zero = "fb3ff8000000000000", "fb0000000000000000"
	negativeZero := math.Copysign(0, -1)
	dag.Writes(t, []any{float32(1.5), negativeZero, float32(negativeZero)}, "83"+wide+zero+zero)
	dag.Writes(t, &testtypes.Box[[]float32]{V: slices.Repeat([]float32{1.5}, 200)}, "a16156 98c8"+strings.Repeat(wide, 200))
	dag.Writes(t, []complex64{1.5}, "8182"+wide+zero)
	dag.Writes(t, [][2]float64{{negativeZero, 1.5}}, "8182"+zero+wide)
	dag.Writes(t, map[string]*float64{"": &negativeZero}, "a160"+zero)
	dag.Reads(t, wide, float32(1.5))

	unix := with(cbor.CTAP2(), godwit.TimeAs(godwit.TimeUnix))
	unix.Writes(t, time.Unix(7, 0), "07")
	unix.Reads(t, "07", time.Unix(7, 0).UTC())
}

type (
	selfWriter  func(*godwit.Encoder) error
	selfWritten struct{ write selfWriter }
	marshaled   string
)

func (s *selfWritten) MarshalSelf(e *godwit.Encoder) error   { return s.write(e) }
func (s *selfWritten) UnmarshalSelf(d *godwit.Decoder) error { return d.Skip() }
func (m marshaled) MarshalCBOR() ([]byte, error)             { return testkit.Hex(string(m)), nil }
func (*marshaled) UnmarshalCBOR([]byte) error                { return nil }

func writeKeys(keys ...any) selfWriter {
	return func(e *godwit.Encoder) error {
		err := e.BeginMap(godwit.Uncounted)
		for _, key := range keys {
			err = errors.Join(err, e.Encode(key), e.WriteNil())
		}
		if err != nil {
			return err
		}
		return e.EndMap()
	}
}

func TestProfilesRefuseValuesThatTheyCannotHold(t *testing.T) {
	for _, c := range []struct {
		pair        testkit.Pair
		value       any
		path, words string
	}{
		{dag, time.Unix(1, 0), "", "a time under tag 1, which cbor.DAG refuses (see godwit.TimeAs)"},
		{ctap2, time.Unix(1, 1), "", "a time under tag 0, which cbor.CTAP2 refuses (see godwit.TimeAs)"},
		{ctap2, integer("18446744073709551616"), "", "a big integer"},
		{ctap2, cbor.Tag{Number: 42}, "", "tag 42"},
		{dag, cbor.Tag{Number: 42, Content: "bafy"}, "", "CID"},
		{dag, cbor.Simple(1), "", "simple"},
		{dag, map[int]int{7: 1}, "[7]", "no string"},
		{dag, []float32{0, float32(math.NaN())}, "[1]", "NaN"},
		{dag, math.Inf(-1), "", "infinity"},
		{ctap2, "\xff", "", "UTF-8"},
		{ctap2, marshaled("1800"), "", "an integer"},
		{ctap2, &selfWritten{writeKeys(2, 1)}, "[1]", "out of order"},
	} {
		// The error comes before any of a large value has been sent.
		v, path := []any{strings.Repeat("x", 1<<17), nil, c.value}, "[2]"+c.path
		_, err := c.pair.Marshal(t, v)
		if offset := wantFailure(t, err, godwit.ErrUnsupported, path, c.words); offset != -1 {
			t.Errorf("%v has an offset", err)
		}
		got, err := godwit.MustFor[[]any](cbor.Format, c.pair.Options...).Append(append(make([]byte, 0, 1<<18), 0xff), &v)
		wantFailure(t, err, godwit.ErrUnsupported, path, c.words)

		var out bytes.Buffer
		e := godwit.NewEncoder(cbor.Format, &out, c.pair.Options...)
		wantFailure(t, e.Encode(v), godwit.ErrUnsupported, path, c.words)
		wantFailure(t, e.Encode(&v), godwit.ErrUnsupported, path, c.words)
		if err := e.WriteInt(1); err != nil || out.String() != "\x01" || len(got) != 1 {
			t.Errorf("after %v, the stream has %d bytes and the slice %d: %v", c.value, out.Len(), len(got), err)
		}
	}
}

func TestProfilesHoldForTokens(t *testing.T) {
	link := testkit.Hex("0001550000")
	for _, c := range []struct {
		write            selfWriter
		hex, path, words string
	}{
		{write: writeKeys("b", "aa"), hex: "a2 6162f6 626161f6"},
		{write: func(e *godwit.Encoder) error { return e.WriteFloat32(1.5) }, hex: "fb3ff8000000000000"},
		{write: func(e *godwit.Encoder) error { return errors.Join(e.WriteTag(42), e.WriteBytes(link)) }, hex: "d82a 450001550000"},
		{write: writeKeys("aa", "b"), path: ".b", words: "out of order"},
		{write: writeKeys(1), path: "[1]", words: "no string"},
		{write: func(e *godwit.Encoder) error { return e.WriteFloat64(math.NaN()) }, words: "NaN"},
		{write: func(e *godwit.Encoder) error { return e.WriteTime(time.Unix(0, 0)) }, words: "a time"},
		{write: func(e *godwit.Encoder) error { return errors.Join(e.WriteTag(6), e.Flush(), e.WriteNil()) }, words: "tag 6"},
		{write: func(e *godwit.Encoder) error { return godwit.EncodeSeq(e, slices.Values([]float64{0, math.Inf(1)})) }, path: "[1]", words: "infinity"},
	} {
		var out bytes.Buffer
		e := godwit.NewEncoder(cbor.Format, &out, cbor.DAG())
		if err := errors.Join(e.BeginArray(2), e.WriteNil(), e.Flush()); err != nil || out.String() != "\x82\xf6" {
			t.Fatalf("an array was held back: %x, %v", out.Bytes(), err)
		}
		if err := c.write(e); c.words != "" {
			wantFailure(t, err, godwit.ErrUnsupported, "[1]"+c.path, c.words)
		}
		if err := errors.Join(e.EndArray(), e.Flush()); (err != nil) != (c.words != "") || !bytes.Equal(out.Bytes(), testkit.Hex("82f6"+c.hex)) {
			t.Errorf("got %x, %v; want 82f6%s", out.Bytes(), err, c.hex)
		}
	}
}

func TestAnExtensionMayGiveATimeAnotherCanonicalForm(t *testing.T) {
	seconds := godwit.Extension(func(t time.Time) (float64, error) { return float64(t.UnixMilli()) / 1e3, nil },
		func(f float64) (time.Time, error) { return time.UnixMilli(int64(f * 1e3)).UTC(), nil }, godwit.TagNumber(1))
	p := with(seconds, godwit.RequireCanonical())
	p.Reads(t, "c1 f93e00", time.UnixMilli(1500).UTC())
	p.Refuses(t, "c1 fa3fc00000", new(time.Time), godwit.ErrSyntax)
}

func TestBackEndsAgreeUnderTheProfiles(t *testing.T) {
	for _, option := range []godwit.Option{cbor.DAG(), cbor.CTAP2(), cbor.RejectTags(), cbor.RejectIndefiniteLength()} {
		for seed := range uint64(150) {
			g := testkit.New(seed, testkit.ModelOf(cbor.Format))
			with(option, godwit.Canonical(), godwit.TimeAs(godwit.TimeUnix)).Check(t, g, g.Type())
		}
	}
}
