package fault

import (
	"fmt"
	"strconv"
	"strings"
)

// sprintf is fmt.Sprintf for the verbs that errors use: %v, %s and %d, which all print as %v
// does, %q for text, and %02x for a byte. It spares a program fmt's parser of formats.
func sprintf(format string, args ...any) (text string) {
	if false {
		_ = fmt.Sprintf(format, args...) // which makes vet check the callers
	}
	for _, arg := range args {
		at, value := strings.IndexByte(format, '%'), fmt.Sprint(arg)
		end := at + len("%v")
		switch format[at+1] {
		case 'q':
			if data, ok := arg.([]byte); ok {
				value = string(data)
			}
			value = strconv.Quote(value)
		case '0':
			value, end = strconv.FormatUint(0x100|uint64(arg.(byte)), 16)[1:], at+len("%02x")
		}
		text, format = text+format[:at]+value, format[end:]
	}
	return text + format
}
