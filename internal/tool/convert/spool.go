package convert

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
)

// spillSize is how much output a converter keeps in memory.
const spillSize = 1 << 20

// A spool passes output on to its sink. While a container in that output waits
// for its length, it keeps the output in a temporary file instead, and later
// puts the heads in as it copies the file out.
type spool struct {
	sink    io.Writer
	waiting int // containers whose heads are missing

	file       *os.File
	start, end int64 // the offsets in the whole output of what the file holds
	heads      []head
}

type head struct {
	at    int64
	bytes []byte
}

func (s *spool) Write(b []byte) (n int, err error) {
	if s.waiting == 0 && s.start == s.end {
		n, err = s.sink.Write(b)
		s.start, s.end = s.start+int64(n), s.end+int64(n)
		return n, err
	}
	if s.file == nil {
		s.file, err = os.CreateTemp("", "godwit-*")
		if err != nil {
			return 0, fmt.Errorf("a large value needs a temporary file: %w", err)
		}
		// Where an open file can be removed, even a killed process leaves none.
		_ = os.Remove(s.file.Name())
	}
	n, err = s.file.WriteAt(b, s.end-s.start)
	s.end += int64(n)
	return n, err
}

// insert notes a head that belongs at an offset that the file holds.
func (s *spool) insert(at int64, b []byte) { s.heads = append(s.heads, head{at, bytes.Clone(b)}) }

// drain empties the file into the sink, unless a head is still missing.
func (s *spool) drain() error {
	if s.waiting > 0 || s.start == s.end {
		return nil
	}
	slices.Reverse(s.heads) // of those at one offset, the outermost came last
	slices.SortStableFunc(s.heads, func(a, b head) int { return cmp.Compare(a.at, b.at) })
	from := s.start
	for _, h := range append(s.heads, head{at: s.end}) {
		if _, err := io.Copy(s.sink, io.NewSectionReader(s.file, from-s.start, h.at-from)); err != nil {
			return err
		}
		if _, err := s.sink.Write(h.bytes); err != nil {
			return err
		}
		from = h.at
	}
	s.start, s.heads = s.end, s.heads[:0]
	return nil
}

func (s *spool) close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}
