//go:build purego || !amd64

package jsonwire

// ScanASCII is the quick start of [ScanString]. It passes plain text at data[i:] while that
// is ASCII, and may stop sooner. If a quote stands at the result, the string ends there.
func ScanASCII(data []byte, i int) int { return scanASCIIPortable(data, i) }

func putASCII(dst []byte, s string, _ Escaping) int { return putASCIIPortable(dst, s) }

// Without a kernel, escapes are taken one at a time.

func escapeASCII(b []byte, _ string, i int, _ Escaping) ([]byte, int) { return b, i }

func unescapeASCII(b, _ []byte, i int) ([]byte, int) { return b, i }
