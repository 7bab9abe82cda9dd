package jsonwire

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// seekByBytes is the contract of seeking, one byte at a time.
func seekByBytes(data []byte, i, commas int, name string) int {
	depth, inString, hidden := 0, false, false
	for ; i < len(data); i++ {
		c, wasHidden, closes := data[i], hidden, strings.IndexByte(`]}\|`, data[i]) >= 0
		hidden = inString && c == '\\' && !wasHidden
		switch rest := string(data[i+1 : min(len(data), i+2+len(name))]); {
		case c == '"' && !wasHidden:
			start, _, hasEscape := strings.Cut(rest, `\`)
			if !inString && depth == 0 && commas == 0 && (rest == name+`"` || hasEscape && len(start) < len(name) && strings.HasPrefix(name, start)) {
				return i
			}
			inString = !inString
		case inString:
		case c == '[' || c == '{':
			depth++
		case closes && depth > 0:
			depth--
		case closes, c == ',' && depth == 0 && commas == 1:
			return i
		case c == ',' && depth == 0 && commas > 0:
			commas--
		}
	}
	return len(data)
}

func checkSeeking(t *testing.T, data []byte, i, commas int, name string) {
	t.Helper()
	want := seekByBytes(data, i, commas, name)
	if got, twin := seek(data, i, commas, name), seekPortable(data, i, commas, name); got != want || twin != want {
		t.Fatalf("%q from %d, for %d commas or %q: got %d and the twin %d, want %d", data, i, commas, name, got, twin, want)
	}
}

func TestSeekingAgreesWithItsTwinOnAnyText(t *testing.T) {
	long := strings.Repeat("k", 70)
	pieces := []string{
		`"`, `\`, `\\`, `\"`, "[", "{", "[[{", "]", "}", "[]", `{"ab":1}`, ",", ",,", `"ab"`, `"a\u0062"`, `"abc"`, `"a"`, `"]"`,
		`"` + long + `"`, " ", "1234567", `"\\"`, `"\""`, "|", "X_~\x7f;\x02\xdb\xfd\xa2", strings.Repeat(" ", 61),
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		some := make([]string, 1+random.IntN(8))
		for k := range some {
			some[k] = pieces[random.IntN(len(pieces))]
		}
		var data []byte
		for size := random.IntN(400); len(data) < size; {
			data = append(data, some[random.IntN(len(some))]...)
		}
		for range 5 {
			i := random.IntN(len(data) + 1)
			checkSeeking(t, data, i, 1+random.IntN(1<<random.IntN(8)), "")
			checkSeeking(t, data, i, 0, []string{"a", "ab", "abcd", long}[random.IntN(4)])
		}
	}
}
