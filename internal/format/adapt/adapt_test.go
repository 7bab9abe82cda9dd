package adapt

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/token"
)

func TestEveryFloatIsFoundFromItsShortestText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	floats := []float64{0, math.Copysign(0, -1), math.MaxFloat64, math.SmallestNonzeroFloat64, 0x1p-1022, 1e21, 1e-7, 1e23}
	for range 20_000 {
		floats = append(floats, math.Float64frombits(random.Uint64()>>random.IntN(14)), -random.Float64()*1000)
	}
	for _, f := range floats {
		want, err := json.Marshal(f)
		if err != nil {
			continue // not finite
		}
		d, length := scanDecimal(string(want))
		if x, ok := d.exact(); length != len(want) || !ok || !bytes.Equal(x.append(nil), want) {
			t.Fatalf("%s: read %d bytes as %s, %v", want, length, x.append(nil), ok)
		}
	}
}

func TestANumberIsExactOrRefused(t *testing.T) {
	for text, want := range map[string]string{
		"18446744073709551615": "18446744073709551615", "-9223372036854775808": "-9223372036854775808",
		"1.50": "1.5", "1E3": "1000", "0.0e99999999999": "0", "-0": "-0", "100000000000000000000": "100000000000000000000",
		"18446744073709551616": "", "-9223372036854775809": "", "0.10000000000000000001": "", "1e400": "", "1e-400": "",
		"9007199254740993.0": "", "1e99999999999999999999": "",
	} {
		d, _ := scanDecimal(text)
		if x, ok := d.exact(); ok != (want != "") || ok && string(x.append(nil)) != want {
			t.Errorf("%s: got %s, %v, want %q", text, x.append(nil), ok, want)
		}
	}
}

func TestTheParserTakesWhatEncodingJSONTakes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{
		"[", "]", "{", "}", ",", ":", " ", "\n", `"`, `"k":`, `"a"`, "null", "true", "false", "0", "1", "-", ".", "e", "+", "5",
		`\`, `\n`, `\/`, `\u00e9`, `\ud83d`, `\ude00`, `\u+123`, `\u1_2`, "é", "\x01",
	}
	valid := 0
	for range 100_000 {
		var text string
		for range 1 + random.IntN(6) {
			text += pieces[random.IntN(len(pieces))]
		}
		if random.IntN(3) == 0 {
			text = `"` + text + `"`
		}
		p := parser{text, &token.Output{Config: new(config.Default())}}
		got, err := p.whole()
		var want any
		wantErr := json.Unmarshal([]byte(text), &want)
		if _, parseErr := strconv.ParseFloat(text, 64); want == 0.0 && parseErr == nil && err != nil {
			continue // too small for a float, which encoding/json rounds to zero
		}
		if (err == nil) != (wantErr == nil) {
			t.Fatalf("%q: got %v, want %v", text, err, wantErr)
		}
		if s, ok := want.(string); ok && got.text != s {
			t.Fatalf("%q: got %q, want %q", text, got.text, s)
		}
		if err == nil {
			valid++
		}
	}
	if valid < 5000 {
		t.Errorf("only %d texts were valid", valid)
	}
}
