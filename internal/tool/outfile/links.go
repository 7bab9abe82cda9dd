package outfile

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
)

// maxLinks is more symbolic links in a row than any system follows.
const maxLinks = 255

// follow returns the path that name's symbolic links end in, which need not
// exist. It stops at a descriptor, whose link only describes what is open.
func follow(name string) string {
	for range maxLinks {
		// Nothing is cleaned before it is resolved, since ".." may follow a link.
		dir, base := filepath.Split(name)
		if resolved, err := filepath.EvalSymlinks(dir + "."); err == nil {
			name = filepath.Join(resolved, base)
		}
		target, err := os.Readlink(name)
		if _, isDescriptor := descriptorAt(name); isDescriptor || err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			dir, _ = filepath.Split(name)
			target = dir + target
		}
		name = target
	}
	return name
}

// A descriptor is a file that a process has open, as /dev/stdout is.
type descriptor struct {
	number int
	isOwn  bool
}

var descriptorPath = regexp.MustCompile(`^/(?:dev|proc/(\d+)(?:/task/\d+)?)/fd/(\d+)$`)

// descriptorAt returns the descriptor that a path with no links in its folders names, if any.
func descriptorAt(path string) (descriptor, bool) {
	path, _ = filepath.Abs(path)
	parts := descriptorPath.FindStringSubmatch(path)
	if parts == nil {
		return descriptor{}, false
	}
	number, err := strconv.Atoi(parts[2])
	self, _ := os.Readlink("/proc/self")
	return descriptor{number, parts[1] == "" || parts[1] == self}, err == nil
}

// open returns a file that writes where the descriptor does. Opening its name
// would start at the beginning of a regular file.
func (d descriptor) open(name string) (*os.File, error) {
	if d.isOwn {
		return duplicate(d.number, name)
	}
	return os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
}
