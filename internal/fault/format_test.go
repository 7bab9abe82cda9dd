package fault

import (
	"fmt"
	"io"
	"reflect"
	"testing"
)

func TestDetailsAreFormattedAsFmtDoes(t *testing.T) {
	for format, args := range map[string][]any{
		"no verb":            nil,
		"%d of %d%s":         {-1, uint64(1) << 63, "%d"},
		"%v, %v and %v":      {io.EOF, reflect.TypeOf(nil), 1.5},
		"%q or %q.":          {"a\"\xff", []byte("é\n")},
		"0x%02x, not 0x%02x": {byte(7), byte(0xc1)},
	} {
		if got, want := sprintf(format, args...), fmt.Sprintf(format, args...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
