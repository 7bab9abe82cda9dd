package fast

import (
	"encoding/binary"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/vector"
)

// ValidUTF8 reports whether b is valid UTF-8. Short ASCII, the usual case, takes
// a few loads that may overlap; other text goes to a vector kernel.
func ValidUTF8(b []byte) bool {
	le := binary.LittleEndian
	var seen uint64
	switch n := len(b); {
	case n > 64:
		return vector.ValidUTF8(b)
	case n >= 16:
		for rest := b; len(rest) > 16; rest = rest[16:] {
			seen |= le.Uint64(rest) | le.Uint64(rest[8:])
		}
		seen |= le.Uint64(b[n-16:]) | le.Uint64(b[n-8:])
	case n >= 8:
		seen = le.Uint64(b) | le.Uint64(b[n-8:])
	case n >= 4:
		seen = uint64(le.Uint32(b) | le.Uint32(b[n-4:]))
	case n > 0:
		seen = uint64(b[0] | b[n/2] | b[n-1])
	}
	return seen&0x8080808080808080 == 0 || vector.ValidUTF8(b)
}

// ValidUTF8String is [ValidUTF8] for a string.
func ValidUTF8String(s string) bool { return ValidUTF8(mem.AsBytes(s)) }

// UTF8 is the value of config.Config.UTF8.
var UTF8 = &config.Validator{Valid: ValidUTF8}
