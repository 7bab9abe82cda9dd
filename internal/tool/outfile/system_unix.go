//go:build unix

package outfile

import (
	"io/fs"
	"maps"
	"os"
	"syscall"
)

// duplicate returns a file that shares the offset and the mode of descriptor number.
func duplicate(number int, name string) (*os.File, error) {
	copied, err := syscall.Dup(number)
	if err != nil {
		return nil, err
	}
	syscall.CloseOnExec(copied)
	return os.NewFile(uintptr(copied), name), nil
}

// imitate gives draft the owner and the mode of the file at path, which old
// describes, and reports whether renaming would then change only the content.
func imitate(draft *os.File, path string, old fs.FileInfo) bool {
	stat, ok := old.Sys().(*syscall.Stat_t)
	// The mode comes second, since a change of owner clears some of its bits.
	return ok && stat.Nlink == 1 && draft.Chown(int(stat.Uid), int(stat.Gid)) == nil && draft.Chmod(old.Mode()) == nil &&
		maps.Equal(attributes(draft.Name()), attributes(path))
}
