package taggedtoken

import "github.com/godwit-codec/godwit/internal/token"

// Skip implements token.Reader.
func (r *Reader) Skip() error {
	r.Skipping = true
	err := r.skip()
	r.Skipping = false
	return err
}

func (r *Reader) skip() error {
	it, err := r.next()
	if err != nil {
		return err
	}
	n, values := 1, 1
	switch it.Kind {
	case token.KindTag:
	case token.KindMap:
		values = 2
		fallthrough
	case token.KindArray:
		n, err = r.length(it)
		if err != nil {
			return err
		}
	default:
		return nil
	}
	if err := r.Enter(it.At); err != nil {
		return err
	}
	for i := 0; ; i++ {
		if more, err := r.NextElement(n, i); !more {
			r.Leave()
			return err
		}
		for range values {
			if r.skipPlain() {
				continue
			}
			if err := r.skip(); err != nil {
				return err
			}
		}
	}
}

// skipPlain consumes the next value if it is a number, a short string or the
// like, and all of it is at hand.
func (r *Reader) skipPlain() bool {
	if r.Pos >= len(r.Buf) {
		return false
	}
	lead := r.Leads[r.Buf[r.Pos]]
	end := r.Pos + 1 + int(lead.Width)
	if lead.Form == FormString && lead.Width == 0 && !r.validates() {
		end += int(lead.Arg)
	} else if lead.Form == FormInvalid || lead.Form > FormFloat {
		return false
	}
	if end > len(r.Buf) {
		return false
	}
	r.Pos = end
	return true
}

// Raw implements token.Reader.
func (r *Reader) Raw() ([]byte, error) {
	r.peeked = 0
	start, uses := r.Mark(), r.symbols.uses
	if err := r.Skip(); err != nil {
		return nil, err
	}
	if r.symbols.uses != uses {
		return r.symbols.spellOut(r, start)
	}
	return r.Buf[start.Pos:r.Pos:r.Pos], nil
}
