package fast

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestValidUTF8AgreesWithTheStandardLibrary(t *testing.T) {
	oddities := []string{
		"", "\x00", "\x00\xff", "\xc2\x00", "\"", "é", "\u2028", "\U0010ffff",
		"\x80", "\xc0\x80", "\xc2", "\xe0\x9f\xbf", "\xe2\x80", "\xed\xa0\x80", "\xf0\x9f\x98", "\xf4\x90\x80\x80", "\xff",
	}
	for _, filler := range []string{"a", "é", "語", "😀"} {
		plain := strings.Repeat(filler, 100)
		for length := range 100 {
			for at := range length + 1 {
				for _, odd := range oddities {
					b := []byte(plain[:length])
					copy(b[at:], odd)
					if want := utf8.Valid(b); ValidUTF8(b) != want || ValidUTF8String(string(b)) != want {
						t.Fatalf("%q is misjudged; want %v", b, want)
					}
				}
			}
		}
	}
}
