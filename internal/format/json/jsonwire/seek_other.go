//go:build purego || !amd64

package jsonwire

func seek(data []byte, i, commas int, name string) int { return seekPortable(data, i, commas, name) }
