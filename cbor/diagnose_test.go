package cbor_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/testkit"
)

func ExampleDiagnose() {
	text, err := cbor.Diagnose([]byte("\xa2\x01\x41\xff\x62at\x9f\xc1\x1a\x51\x4b\x67\xb0\xf9\x3e\x00\xff"))
	fmt.Println(text, err)
	// Output: {1: h'ff', "at": [_ 1(1363896240), 1.5]} <nil>
}

func TestDiagnosticNotation(t *testing.T) {
	for hex, want := range map[string]string{
		"1bffffffffffffffff": "18446744073709551615", "3bffffffffffffffff": "-18446744073709551616",
		"c249010000000000000000": "18446744073709551616", "c349010000000000000000": "-18446744073709551617",
		"c24101": "2(h'01')", "c249000000000000000001": "2(h'000000000000000001')", "c201": "2(1)",
		"c2 81 49010000000000000000": "2([h'010000000000000000'])",

		"f90000": "0.0", "f98000": "-0.0", "fa47c35000": "100000.0", "fb7e37e43c8800759c": "1.0e+300",
		"fa7f7fffff": "3.4028234663852886e+38", "f90001": "5.960464477539063e-8", "f90400": "0.00006103515625",

		"62225c": `"\"\\"`, "62c3bc": `"\u00fc"`, "64f0908591": `"\ud800\udd51"`, "641b0a7f00": `"\u001b\n\u007f\u0000"`,
		"5fff": "''_", "7fff": `""_`, "5f40ff": "(_ h'')", "7f 6161 6162 ff": `(_ "a", "b")`,

		"9fff": "[_ ]", "bfff": "{_ }", "9f 01 820203 9f0405ff ff": "[_ 1, [2, 3], [_ 4, 5]]",
		"bf 6161 01 80 a0 ff": `{_ "a": 1, []: {}}`, "d9d9f7 c1 f7": "55799(1(undefined))",
	} {
		if got, err := cbor.Diagnose(testkit.Hex(hex)); got != want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", hex, got, err, want)
		}
	}
}

// The vectors give a value either in the notation or as JSON, of which that is an extension.
func TestDiagnosesOfThePublicVectors(t *testing.T) {
	var vectors []struct {
		Hex, Diagnostic string
		Decoded         any
	}
	testkit.Vectors(t, "cbor-appendix-a.json", &vectors)
	asJSON := strings.NewReplacer("[_ ", "[", "{_ ", "{", `(_ "strea", "ming")`, `"streaming"`)
	for _, v := range vectors {
		text, err := cbor.Diagnose(testkit.Hex(v.Hex))
		switch {
		case v.Hex == "f818": // well formed in RFC 7049, but not in RFC 8949
			if !errors.Is(err, godwit.ErrSyntax) {
				t.Errorf("%s: got %s, %v", v.Hex, text, err)
			}
		case err != nil || v.Diagnostic != "" && text != v.Diagnostic:
			t.Errorf("%s: got %s, %v; want %s", v.Hex, text, err, v.Diagnostic)
		case v.Diagnostic == "":
			var got any
			d := json.NewDecoder(strings.NewReader(asJSON.Replace(text)))
			d.UseNumber()
			if err := d.Decode(&got); err != nil || !testkit.Equal(withNumbers(got), withNumbers(v.Decoded)) {
				t.Errorf("%s: got %s, %v; want %v", v.Hex, text, err, v.Decoded)
			}
		}
	}
}

func TestDiagnoseRefusesBadInput(t *testing.T) {
	for _, c := range []struct {
		hex    string
		cause  error
		path   string
		offset int64
	}{
		{"", io.ErrUnexpectedEOF, "", 0},
		{"01 02", godwit.ErrSyntax, "", 1},
		{"a1 6161 82 00 61ff", godwit.ErrSyntax, "a[1]", 5},
		{"7f 61c3 61bc ff", godwit.ErrSyntax, "", 1},
		{"5f 6161 ff", godwit.ErrSyntax, "", 1},
		{"bf 01 ff", godwit.ErrSyntax, "[1]", 2},
		{"df", godwit.ErrSyntax, "", 0},
		{"81 d9d9", io.ErrUnexpectedEOF, "[0]", 1},
		{"9bffffffffffffffff 00", io.ErrUnexpectedEOF, "[1]", 10},
		{"5bffffffffffffffff 00", io.ErrUnexpectedEOF, "", 0},
	} {
		text, err := cbor.Diagnose(testkit.Hex(c.hex))
		if e, ok := errors.AsType[*godwit.Error](err); !ok || text != "" || !errors.Is(e, c.cause) || e.Path != c.path || e.Offset != c.offset {
			t.Errorf("%s: got %q, %v; want %v at %q, offset %d", c.hex, text, err, c.cause, c.path, c.offset)
		}
	}
}

func TestDiagnoseIsBounded(t *testing.T) {
	for _, level := range []string{"81", "9f", "a100", "a1", "c2", "d9d9f7"} {
		if _, err := cbor.Diagnose(bytes.Repeat(testkit.Hex(level), 1<<20)); !errors.Is(err, godwit.ErrLimit) {
			t.Errorf("a million of %s: got %v", level, err)
		}
	}
	text, err := cbor.Diagnose(append(testkit.Hex("c2 5a00100000"), bytes.Repeat([]byte{0xab}, 1<<20)...))
	if err != nil || !strings.HasPrefix(text, "2(h'abab") {
		t.Errorf("a bignum of a megabyte: got %.20s, %v", text, err)
	}
}

func TestDiagnoseTakesWhatIsWellFormed(t *testing.T) {
	for seed := range uint64(1500) {
		g := testkit.New(seed, testkit.Model{RichAny: true, NonFinite: true})
		data, err := godwit.Marshal(cbor.Format, g.Data(3), testkit.Pick(g, cbor.IndefiniteLength(), godwit.Canonical()))
		if err != nil {
			t.Fatal(err)
		}
		for _, input := range [][]byte{data, g.Damage(data), g.Damage(data)} {
			text, err := cbor.Diagnose(input)
			want := godwit.Unmarshal(cbor.Format, input, new(godwit.Raw), godwit.ValidateUTF8())
			if (err == nil) != (want == nil) || strings.ContainsFunc(text, func(c rune) bool { return c < ' ' || c > '~' }) {
				t.Fatalf("%x: got %q, %v, and decoding gives %v", input, text, err, want)
			}
		}
	}
}
