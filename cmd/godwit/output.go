package main

import (
	"bufio"
	"cmp"
	"io"

	"github.com/godwit-codec/godwit/internal/tool/outfile"
)

// An output is the file or the standard output that a command writes.
type output struct {
	*bufio.Writer
	target io.Writer     // where the bytes go, so that it can be told what that is
	file   *outfile.File // if the output opened it
}

func newOutput(target io.Writer) *output {
	return &output{Writer: bufio.NewWriterSize(target, 64<<10), target: target}
}

// openOutput opens the file name, or standard output if that is "" or "-".
func openOutput(c *console, name string) (*output, error) {
	if name == "" || name == "-" {
		return newOutput(c.stdout), nil
	}
	file, err := outfile.Create(name)
	if err != nil {
		return nil, err
	}
	out := newOutput(file)
	out.file = file
	if direct := file.Direct(); direct != nil {
		out.target = direct
	}
	return out, nil
}

// finish ends the output, given the outcome of the work, and returns the first error.
func (out *output) finish(err error) error {
	err = cmp.Or(err, out.Flush())
	if out.file != nil {
		return out.file.Finish(err)
	}
	return err
}
