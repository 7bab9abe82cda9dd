package cbor_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/testkit"
)

// diagnosed holds the values that the vectors give in diagnostic notation only.
var diagnosed = map[string]any{
	"Infinity": math.Inf(1), "-Infinity": math.Inf(-1), "NaN": math.NaN(),
	"undefined": nil, "simple(16)": cbor.Simple(16), "simple(255)": cbor.Simple(255),
	`0("2013-03-21T20:04:00Z")`:    time.Unix(1363896240, 0).UTC(),
	"1(1363896240)":                time.Unix(1363896240, 0).UTC(),
	"1(1363896240.5)":              time.Unix(1363896240, 5e8).UTC(),
	"23(h'01020304')":              cbor.Tag{Number: 23, Content: []byte{1, 2, 3, 4}},
	"24(h'6449455446')":            cbor.Tag{Number: 24, Content: []byte("dIETF")},
	`32("http://www.example.com")`: cbor.Tag{Number: 32, Content: "http://www.example.com"},
	"h''":                          []byte{},
	"h'01020304'":                  []byte{1, 2, 3, 4},
	"(_ h'0102', h'030405')":       []byte{1, 2, 3, 4, 5},
	"{1: 2, 3: 4}":                 map[any]any{int64(1): int64(2), int64(3): int64(4)},
}

// withNumbers gives each json.Number in v the type that CBOR decodes it to.
func withNumbers(v any) any {
	switch v := v.(type) {
	case json.Number:
		if strings.ContainsAny(string(v), ".eE") {
			f, _ := v.Float64()
			return f
		}
		switch z := integer(string(v)); {
		case z.IsInt64():
			return z.Int64()
		case z.IsUint64():
			return z.Uint64()
		default:
			return z
		}
	case []any:
		for i := range v {
			v[i] = withNumbers(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = withNumbers(v[key])
		}
	}
	return v
}

func TestPublicVectors(t *testing.T) {
	var vectors []struct {
		Hex, Diagnostic string
		Roundtrip       bool
		Decoded         any
	}
	testkit.Vectors(t, "cbor-appendix-a.json", &vectors)
	if len(vectors) < 80 {
		t.Errorf("the file has only %d vectors", len(vectors))
	}
	for _, v := range vectors {
		if v.Hex == "f818" { // well formed in RFC 7049, but not in RFC 8949
			pair.Refuses(t, v.Hex, new(any), godwit.ErrSyntax)
			continue
		}
		want, known := diagnosed[v.Diagnostic]
		if v.Diagnostic == "" {
			want = withNumbers(v.Decoded)
		} else if !known {
			t.Fatalf("no value is given for %s", v.Diagnostic)
		}
		pair.ReadsAny(t, v.Hex, want)
		pair.Reads(t, v.Hex, godwit.Raw(testkit.Hex(v.Hex)))
		if want != nil {
			pair.Reads(t, v.Hex, want)
		}
		if _, isTime := want.(time.Time); v.Roundtrip && !isTime && v.Diagnostic != "undefined" {
			canonical.Writes(t, want, v.Hex)
		}
	}
}
