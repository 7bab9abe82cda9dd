package jsonwire

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

// oddities are the characters and broken sequences that end plain text, and
// their nearest plain neighbours.
var oddities = []string{
	"", `"`, `\`, "\x00", "\n", "\x1f", " ", "!", "\x7f", "<", ">", "&", "=", "\u2027", "\u2028", "\u2029", "\u202a", "\ufffd", "\U0010ffff",
	"\x80", "\xc0\x80", "\xc2", "\xe0\x9f\xbf", "\xe2\x80", "\xed\xa0\x80", "\xf0\x8f\xbf\xbf", "\xf0\x9f\x98", "\xf4\x90\x80\x80", "\xff",
}

func checkKernels(t *testing.T, data []byte, i int) {
	if got, want := scanPlain(data, i), scanPlainPortable(data, i); got != want {
		t.Fatalf("scanPlain(%q, %d) = %d, want %d", data, i, got, want)
	}
	plainEnd := i
	for plainEnd < len(data) && data[plainEnd] < 0x80 && !EscapeMinimal.needsEscape(data[plainEnd]) {
		plainEnd++
	}
	for _, end := range []int{ScanASCII(data, i), scanASCIIPortable(data, i)} {
		if end < i || end > plainEnd {
			t.Fatalf("the ASCII in %q from %d is found to end at %d, want at most %d", data, i, end, plainEnd)
		}
	}
	var got, want [256]byte
	for _, e := range []Escaping{EscapeMinimal, EscapeHTML} {
		room := len(data) - i + kernelSlack
		end, wantEnd := copyPlain(got[:room], string(data), i, e), copyPlainPortable(want[:], string(data), i, e)
		if end != wantEnd || !bytes.Equal(got[:end-i], want[:end-i]) || !bytes.Equal(got[room:], want[room:]) {
			t.Fatalf("copyPlain(%q, %d, %d) = %d, %q; want %d", data, i, e, end, got, wantEnd)
		}
		s := string(data[i:])
		for _, put := range []func() int{func() int { return putASCII(got[:], s, e) }, func() int { return putASCIIPortable(got[:], s) }} {
			clear(got[:])
			if n := put(); i+n > wantEnd || string(got[:1+n]) != `"`+s[:n] || n == len(s) && got[1+n] != '"' || got[len(s)+2] != 0 {
				t.Fatalf("%d bytes of %q are put as %q", n, s, got)
			}
		}
	}
}

func TestKernelsMatchTheirTwinsAtEveryLengthAndAlignment(t *testing.T) {
	buf := make([]byte, 256)
	for _, filler := range []string{"a", "é", "語", "😀", "abcdefghijklmnopqrstuvwxyzabcdefghijé"} {
		plain := strings.Repeat(filler, 100)
		for length := range 100 {
			for align := range 32 {
				data := buf[align:][:length]
				copy(data, plain)
				checkKernels(t, data, 0)
				checkKernels(t, data, min(align, length))
			}
			for at := range length {
				data := buf[at%32:][:length]
				for k := (at + length) % 4; k < len(oddities); k += 4 {
					copy(data, plain)
					copy(data[at:], oddities[k])
					checkKernels(t, data, 0)
				}
			}
		}
	}
}

func TestKernelsJudgeEveryPairOfBytes(t *testing.T) {
	for pair := range 1 << 16 {
		for _, tail := range []string{"", "\x80", "\xa8\xbf"} {
			data := bytes.Repeat([]byte("a"), 40)
			at := 28 + pair%5
			data[at], data[at+1] = byte(pair>>8), byte(pair)
			copy(data[at+2:], tail)
			checkKernels(t, data, 0)
		}
	}
}

func randomText(r *rand.Rand, pieces []string) string {
	var s strings.Builder
	for range r.IntN(8) {
		s.WriteString(strings.Repeat([]string{"a", "é", "語"}[r.IntN(3)], r.IntN(1+r.IntN(30))))
		s.WriteString(pieces[r.IntN(len(pieces))])
	}
	return s.String()
}

func TestQuotingMatchesEncodingJSON(t *testing.T) {
	check := func(s string) {
		for _, e := range []Escaping{EscapeMinimal, EscapeHTML} {
			var want bytes.Buffer
			enc := json.NewEncoder(&want)
			enc.SetEscapeHTML(e == EscapeHTML)
			if err := enc.Encode(s); err != nil {
				t.Fatal(err)
			}
			// Go 1.27 writes the replacement character itself.
			same := strings.NewReplacer(`\ufffd`, "\ufffd")
			if got := AppendString(nil, s, e); string(got)+"\n" != want.String() && same.Replace(string(got))+"\n" != want.String() {
				t.Fatalf("AppendString(%q, %d) = %s, want %s", s, e, got, &want)
			}
		}
	}
	for n := 1; n <= 18; n++ {
		for at := range n {
			for c := range 256 {
				s := bytes.Repeat([]byte("a"), n)
				s[at] = byte(c)
				check(string(s))
			}
		}
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		check(randomText(r, oddities))
	}
	if got := AppendString(nil, "\xff", EscapeHTML); string(got) != `"\ufffd"` {
		t.Errorf("invalid UTF-8 is written as %s", got)
	}
}

func TestUnquotingMatchesEncodingJSON(t *testing.T) {
	pieces := append(strings.Fields(`\" \\ \/ \b \f \n \r \t \' \u0041 \u00e9 \u07FF \u0800 \uFFFD \ud83d\ude00 \ud83d \ude00
		\ud83d\u0041 \ud83d\ud83d\ude00 \u12 \u12g4 \u0000`), oddities[2:]...)
	r := rand.New(rand.NewPCG(3, 4))
	for range 20000 {
		data := []byte(`"` + randomText(r, pieces) + `"`)
		var want string
		err := json.Unmarshal(data, &want)
		end := ScanString(data, 1)
		got, next, _, ok := AppendUnquoted(bytes.Clone(data[1:end]), data, end)
		ok = ok && next == len(data)
		if ok != (err == nil) || ok && string(got) != want {
			t.Fatalf("%q is read as %q, %v; want %q, %v", data, got, ok, want, err)
		}
	}
}
