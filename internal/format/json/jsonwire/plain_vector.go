//go:build !purego && (amd64 || arm64)

package jsonwire

import (
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/vector"
)

// tables stop the kernels at the characters that need an escape.
var tables = [...]vector.Tables{
	EscapeMinimal: vector.NewTables(' ', `"\`),
	EscapeHTML:    vector.NewTables(' ', `"\<>&`),
}

func scanPlain(data []byte, i int) int {
	if vector.Available && len(data) >= vector.MinLen {
		end := vector.Scan(data, i, &tables[EscapeMinimal])
		if end >= 0 {
			return end
		}
		i = lastRuneStart(data, i, ^end)
	}
	return scanPlainPortable(data, i)
}

func copyPlain(dst []byte, s string, i int, e Escaping) int {
	if vector.Available && len(s) >= vector.MinLen {
		_ = dst[len(s)-i+kernelSlack-1]
		end := vector.Copy(&dst[0], s, i, &tables[e&1])
		if end >= 0 {
			return end
		}
		end = lastRuneStart(s, i, ^end)
		dst, i = dst[end-i:], end
	}
	return copyPlainPortable(dst, s, i, e)
}

// lastRuneStart returns where the last character of s[from:to] starts, since
// it may run into the block that a kernel gave up on.
func lastRuneStart[T text](s T, from, to int) int {
	for to > from {
		to--
		if utf8.RuneStart(s[to]) {
			break
		}
	}
	return to
}
