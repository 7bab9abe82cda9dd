//go:build linux || darwin

package jsonwire

import (
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"unsafe"
)

// guardedPage returns a page between two that fault when they are touched.
func guardedPage(t *testing.T) []byte {
	size := os.Getpagesize()
	pages, err := syscall.Mmap(-1, 0, 3*size, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Munmap(pages) })
	page := pages[size : 2*size : 2*size]
	if err := syscall.Mprotect(page, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return page
}

func TestKernelsStayInsideThePage(t *testing.T) {
	in, out := guardedPage(t), guardedPage(t)
	for _, filler := range []string{"a", "é", "語"} {
		for length := 1; length < 100; length++ {
			for _, data := range [][]byte{in[:length], in[len(in)-length:]} {
				copy(data, strings.Repeat(filler, length))
				s := unsafe.String(&data[0], length) // data does not change while s is in use
				for i := range length + 1 {
					want := scanPlainPortable(data, i)
					dst := out[len(out)-(length-i+kernelSlack):]
					if scanned, copied := ScanString(data, i), copyPlain(dst, s, i, EscapeHTML); scanned != want || copied != want {
						t.Fatalf("%q from %d: scanned to %d and copied to %d, want %d", data, i, scanned, copied, want)
					}
				}
			}
		}
	}
}

func TestEscapesStayInsideThePage(t *testing.T) {
	in, out := guardedPage(t), guardedPage(t)
	for _, filler := range []string{"a", "\n", "abc\"", `\"a`, strings.Repeat("a", 40) + `\`} {
		for length := 1; length < 140; length++ {
			for _, data := range [][]byte{in[:length], in[len(in)-length:]} {
				copy(data, strings.Repeat(filler, length))
				s, text := unsafe.String(&data[0], length), string(data) // data does not change while s is in use
				want := strconv.Quote(s)
				for room := length; room < len(want)+2*kernelSlack; room++ {
					if got := AppendString(out[len(out)-room:][:0], s, EscapeHTML); string(got) != want {
						t.Fatalf("%q is written as %s", s, got)
					}
				}
				quoted := in[len(in)-len(want):]
				copy(quoted, want)
				for room := range length + 2 {
					if got, _, _, ok := AppendUnquoted(out[len(out)-room:][:0], quoted, 1); !ok || string(got) != text {
						t.Fatalf("%s is read as %q", quoted, got)
					}
				}
			}
		}
	}
}

func TestBase64StaysInsideThePage(t *testing.T) {
	in, out := guardedPage(t), guardedPage(t)
	for groups := range 40 {
		data, quoted := in[len(in)-3*groups:], out[len(out)-4*groups-2:]
		copy(data, strings.Repeat("abc", groups))
		if got := AppendBytes(quoted[:0], data); string(got) != `"`+strings.Repeat("YWJj", groups)+`"` {
			t.Fatalf("%d groups are written as %s", groups, got)
		}
		text := out[len(out)-4*groups:]
		copy(text, quoted[1:])
		checkDecodeBytes(t, data, text)
	}
}

func TestSeekingStaysInsideThePage(t *testing.T) {
	in := guardedPage(t)
	for _, filler := range []string{"1,", `"nam`, `"name`, `\`, `["\"`} {
		for length := 1; length < 200; length++ {
			for _, data := range [][]byte{in[:length], in[len(in)-length:]} {
				copy(data, strings.Repeat(filler, length))
				for i := range length + 1 {
					checkSeeking(t, data, i, 1000, "")
					checkSeeking(t, data, i, 0, "names")
				}
			}
		}
	}
}

func TestSoundContainersStayInsideThePage(t *testing.T) {
	in := guardedPage(t)
	for _, filler := range []string{"1,", `"a",`, " ", `"é`, "true,"} {
		for length := 1; length < 600; length++ {
			for _, data := range [][]byte{in[:length], in[len(in)-length:]} {
				copy(data, "["+strings.Repeat(filler, length))
				if end := SkipSoundContainer(data, 0, 1); end != 0 {
					t.Fatalf("%q ends at %d", data, end)
				}
			}
		}
	}
}
