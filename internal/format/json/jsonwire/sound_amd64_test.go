//go:build !purego

package jsonwire

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// checkSound compares SkipSoundContainer with the portable functions that define it.
func checkSound(t *testing.T, data []byte, maxDepth int) (isSound bool) {
	t.Helper()
	want, fault := Skip(data, 0, maxDepth)
	if fault != OK || IndexReplaced(data[:want]) >= 0 || !hasMaskKernels {
		want = 0
	}
	if got := SkipSoundContainer(data, 0, maxDepth); got != want {
		t.Fatalf("%q to depth %d: got %d, want %d", data, maxDepth, got, want)
	}
	return fault == OK
}

func appendRandomValue(b []byte, random *rand.Rand, depth int, isContainer bool) []byte {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	space := func() string { return pick("", "", "", "", " ", "\r\n\t", strings.Repeat(" ", random.IntN(80))) }
	text := func() string {
		return `"` + strings.Repeat("x", random.IntN(1<<random.IntN(9))) + pick("", "", "", "{[,:]} ", "é", `\"`, `\\`, `\ud83d\ude00`) + `"`
	}
	if !isContainer && (depth == 0 || random.IntN(3) > 0) {
		return append(b, pick(text(), text(), "0", "-0.25", "10.0", "-7", "-12.5e+3", "1234567890123456789012", "true", "false", "null")...)
	}
	brackets := pick("[]", "{}")
	b = append(b, brackets[0])
	for i := range random.IntN(6) {
		if i > 0 {
			b = append(b, ',')
		}
		if brackets == "{}" {
			b = append(b, space()+text()+space()+":"...)
		}
		b = append(appendRandomValue(append(b, space()...), random, depth-1, false), space()...)
	}
	return append(b, brackets[1])
}

func TestSoundContainersAreThoseThatTheScannerPasses(t *testing.T) {
	const damage = "\"\\[]{},: \t0-.etn|;\x00\x0c\x1a\x1f\x7f\x80\xa0\xdb\xff"
	random, sound := rand.New(rand.NewPCG(5, 6)), 0
	for range 2000 {
		data := appendRandomValue(nil, random, 4, true)
		checkSound(t, data, 1+random.IntN(4))
		checkSound(t, append(data, `,"\x`+strings.Repeat("]", random.IntN(100))...), 5)
		checkSound(t, data[:1+random.IntN(len(data))], 5)
		for range 20 {
			at := 1 + random.IntN(len(data)-1)
			with := []byte{damage[random.IntN(len(damage))]}[:random.IntN(2)]
			if checkSound(t, slices.Concat(data[:at], with, data[at+random.IntN(2):]), 6) {
				sound++
			}
		}
	}
	if sound < 4000 || sound > 36_000 {
		t.Errorf("%d of 40,000 damaged containers are well formed, want many of both kinds", sound)
	}
	for _, nest := range []string{strings.Repeat(`[{"":`, 32) + "0" + strings.Repeat("}]", 32), "[" + strings.Repeat("[],", 300) + "0]"} {
		checkSound(t, []byte(nest), 64)
	}
}

func TestEveryShortRunOfTokensIsJudgedAsTheScannerDoes(t *testing.T) {
	tokens := []string{"[", "]", "{", "}", ",", ":", `""`, "1"}
	var try func(text string, left int)
	try = func(text string, left int) {
		checkSound(t, []byte(text), 10)
		for _, token := range tokens[:min(left, 1)*len(tokens)] {
			try(text+token, left-1)
		}
	}
	for _, start := range []string{"[", "{", `{"":[`, `[{"":1`} {
		try(start, 5)
	}
}

func TestEveryShortNumberIsJudgedAsTheScannerDoes(t *testing.T) {
	var try func(number string, left int)
	try = func(number string, left int) {
		for _, before := range []int{0, 56, 57, 58, 59, 60, 61} { // so that blocks end at each of its bytes
			checkSound(t, []byte("[1,"+strings.Repeat(" ", before)+number+",2]"), 1)
		}
		for _, c := range "019-.e/"[:min(left, 1)*7] {
			try(number+string(c), left-1)
		}
	}
	try("", 5)
}
