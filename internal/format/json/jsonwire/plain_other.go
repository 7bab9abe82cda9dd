//go:build purego || !(amd64 || arm64)

package jsonwire

func scanPlain(data []byte, i int) int { return scanPlainPortable(data, i) }

func copyPlain(dst []byte, s string, i int, e Escaping) int { return copyPlainPortable(dst, s, i, e) }
