//go:build unix && !linux

package outfile

// attributes returns no extended attributes, since package syscall cannot read them here.
func attributes(string) map[string]string { return nil }
