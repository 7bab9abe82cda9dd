//go:build !unix

package outfile

import (
	"errors"
	"io/fs"
	"os"
)

// duplicate fails, since no name stands for a descriptor here.
func duplicate(int, string) (*os.File, error) { return nil, errors.ErrUnsupported }

// imitate reports that a draft never stands in for an existing file, since the
// file's links and access rules cannot be seen here.
func imitate(*os.File, string, fs.FileInfo) bool { return false }
