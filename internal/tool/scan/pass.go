package scan

import (
	"io"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A Reader's own Skip keeps the whole value in the buffer. The Readers here let go of it as
// they pass, so their Skip voids offsets, marks and views.

// passingReader returns the reader of s with such a Skip.
func (s *Scanner) passingReader() token.Reader {
	if r, ok := s.r.(*jsontoken.Reader); ok {
		return &jsonPasser{r, s}
	}
	return &taggedPasser{s.r.(*taggedtoken.Reader), s}
}

type jsonPasser struct {
	*jsontoken.Reader
	s *Scanner
}

func (r *jsonPasser) Skip() error {
	r.s.release()
	var scanner jsonwire.Scanner
	for atEOF := false; ; {
		rest := r.Buf[r.Pos:]
		end, problem := scanner.Scan(rest, r.Config.MaxDepth-r.Depth, atEOF)
		if problem == jsonwire.OK {
			r.Pos += end
			return nil
		}
		if end < len(rest) || atEOF {
			return r.Fail(r.Pos+end, problem)
		}
		// Columns count characters, so the buffer must not lose a part of one.
		done := max(0, scanner.Settled()-1)
		for least := max(0, done-utf8.UTFMax); done > least && !utf8.RuneStart(rest[done]); {
			done--
		}
		scanner.Drop(done)
		r.Pos += done
		r.s.release()
		if err := r.Fill(1); err == io.EOF {
			atEOF = true
		} else if err != nil {
			return err
		}
	}
}

type taggedPasser struct {
	*taggedtoken.Reader
	s *Scanner
}

func (r *taggedPasser) Skip() error {
	r.s.release()
	if err := r.Need(1, r.Pos); err != nil {
		return err
	}
	if l := r.Leads[r.Buf[r.Pos]]; l.Width > 2 && (l.Form == taggedtoken.FormString || l.Form == taggedtoken.FormBytes) {
		return r.skipLong(int(l.Width))
	}
	kind, err := r.Peek()
	switch {
	case err != nil:
	case kind == token.KindArray:
		_, err = walk.ReadArray(r, nil, func(int) error { return r.Skip() })
	case kind == token.KindMap:
		_, err = walk.ReadMap(r, nil, func(int) error {
			if err := r.Skip(); err != nil {
				return err
			}
			return r.Skip()
		})
	case kind == token.KindTag:
		err = r.skipTagged()
	default:
		err = r.Reader.Skip()
	}
	return err
}

func (r *taggedPasser) skipTagged() error {
	if err := r.Enter(r.Pos); err != nil {
		return err
	}
	defer r.Leave()
	if _, err := r.Tag(); err != nil {
		return err
	}
	return r.Skip()
}

// skipLong consumes a string or bytes whose length has the given width, piece by piece.
func (r *taggedPasser) skipLong(width int) error {
	if err := r.Need(uint64(1+width), r.Pos); err != nil {
		return err
	}
	left := taggedtoken.BigEndian(r.Buf[r.Pos+1:][:width])
	for r.Pos += 1 + width; left > 0; r.s.release() {
		if err := r.Need(1, r.Pos); err != nil {
			return err
		}
		piece := min(left, uint64(len(r.Buf)-r.Pos))
		r.Pos, left = r.Pos+int(piece), left-piece
	}
	return nil
}
