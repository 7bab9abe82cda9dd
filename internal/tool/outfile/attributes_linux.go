package outfile

import (
	"strings"
	"syscall"
)

// attributes returns the extended attributes of a file that can be read. Its
// access control list is one of them.
func attributes(path string) map[string]string {
	const longest = 64 << 10 // the kernel's limit on the list, and on a value
	found, buffer := map[string]string{}, make([]byte, longest)
	size, err := syscall.Listxattr(path, buffer)
	if err != nil {
		return nil
	}
	for name := range strings.SplitSeq(string(buffer[:size]), "\x00") {
		if size, err := syscall.Getxattr(path, name, buffer); err == nil {
			found[name] = string(buffer[:size])
		}
	}
	return found
}
