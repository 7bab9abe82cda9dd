package json

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
)

// After each error, the test turns what has been read into line breaks. A Decoder
// that looked at any of it again would count them.
func TestTypeErrorsLookAtEachByteOnce(t *testing.T) {
	for _, n := range []int{10, 100, 1000} {
		d := NewDecoder(nil)
		long := `"` + strings.Repeat("é", n) + `" `
		d.r.Buf = []byte(long + strings.Repeat("1 1\n", n) + strings.Repeat(" ", 8*n))
		for i := -1; i < 2*n; i++ {
			e, _ := errors.AsType[*godwit.Error](d.Decode(new(bool)))
			line, column := 1+max(i, 0)/2, 1+2*(max(i, 0)%2)
			if i == 0 || i == 1 {
				column += n + len(`"" `)
			}
			if e.Line != line || e.Column != column {
				t.Fatalf("value %d of %d is at line %d, column %d; want %d, %d", i, 2*n, e.Line, e.Column, line, column)
			}
			copy(d.r.Buf, bytes.Repeat([]byte{'\n'}, int(e.Offset)))
		}
	}
}
