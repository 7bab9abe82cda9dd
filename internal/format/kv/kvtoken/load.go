package kvtoken

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/kv/kvwire"
	"github.com/godwit-codec/godwit/internal/token"
)

// The head is the line at Pos, parsed. Its spans count from Pos, since a stream
// may move its bytes. The end of the input is a Boundary of no length.
type head struct {
	kvwire.Line
	length int // with the line feed
	shared int // how many live containers have their current key in its path

	known bool
	at    int64 // the offset in the whole input that it is known for
}

// What a loaded line and each step of its path are charged, with the room that
// their lists keep for growth.
const lineCost, stepCost = 120, 40

// withRoom returns list with room for n more items. It doubles, so that all the lists
// that it makes add up to little more than the last.
func withRoom[T any](list []T, n int) []T {
	if cap(list)-len(list) >= n {
		return list
	}
	return append(make([]T, 0, 2*len(list)+max(n, 8)), list...)
}

// headText returns a part of the head.
func (r *Reader) headText(s kvwire.Span) []byte { return r.Buf[r.Pos+s.Start : r.Pos+s.End] }

// look moves Pos over blank lines, and makes the next line the head.
func (r *Reader) look() error {
	h := &r.head
	// The end of a stream is asked for anew, as a file may have grown.
	if h.known && h.at == r.Consumed() && (h.length > 0 || len(r.frames) > 0) {
		return nil
	}
	for h.known = false; ; r.Pos += h.length {
		text, err := r.readLine()
		if err != nil {
			return err
		}
		h.length = len(text)
		if h.length == 0 {
			h.Kind = kvwire.Boundary
			break
		}
		if err := r.parse(bytes.TrimSuffix(text, []byte{'\n'})); err != nil {
			return err
		}
		if h.Kind != kvwire.Blank {
			break
		}
	}
	h.known, h.at, h.shared = true, r.Consumed(), 0
	for h.Kind == kvwire.Entry && h.shared < min(len(h.Path), len(r.frames)) &&
		bytes.Equal(kvwire.Unquote(r.headText(h.Path[h.shared])), r.frames[h.shared].key) {
		h.shared++
	}
	return nil
}

// readLine returns the line at Pos with its line feed, which the last may lack.
func (r *Reader) readLine() ([]byte, error) {
	for searched := r.Pos; ; {
		if i := bytes.IndexByte(r.Buf[searched:], '\n'); i >= 0 {
			return r.Buf[r.Pos : searched+i+1], nil
		}
		searched = len(r.Buf)
		if err := r.Fill(1); err == io.EOF {
			return r.Buf[r.Pos:], nil
		} else if err != nil {
			return nil, err
		}
	}
}

// parse makes text, the line at Pos, the head, and checks it against the options.
func (r *Reader) parse(text []byte) error {
	h, room := &r.head, r.Config.MaxDepth-r.outerDepth
	if err := h.Parse(text, room); err != nil {
		err.Offset += int64(r.Pos)
		return err
	}
	if h.Kind != kvwire.Entry {
		return nil
	}
	if len(h.Path) > room {
		return r.TooDeep(r.Pos + h.Path[room].Start)
	}
	if value := r.headText(h.Value); len(h.Path) == room && (string(value) == kvwire.EmptyArray || string(value) == kvwire.EmptyMap) {
		return r.TooDeep(r.Pos + h.Value.Start)
	}
	if r.Config.Has(config.ValidateUTF8) {
		for _, s := range append(h.Path, h.Value) {
			text := r.headText(s)
			if bytes.IndexByte(text, '\\') >= 0 && !r.Spend(int64(len(text))) {
				return r.OverBudget(r.Pos + s.Start)
			}
			if !utf8.Valid(kvwire.Unquote(text)) {
				return fault.New(fault.ErrSyntax, r.Pos+s.Start, "the string is not valid UTF-8")
			}
		}
	}
	return nil
}

// findRecord moves to the first line of the next record, if there is one.
func (r *Reader) findRecord() (bool, error) {
	for {
		if err := r.look(); err != nil || r.head.length == 0 {
			return false, err
		}
		if r.head.Kind == kvwire.Entry {
			return true, nil
		}
		r.Pos += r.head.length
	}
}

// within reports whether the head belongs to the open value at the given depth.
// The outermost one ends with its separator, which within consumes.
func (r *Reader) within(depth int) (bool, error) {
	if err := r.look(); err != nil {
		return false, err
	}
	if r.head.Kind == kvwire.Boundary && depth == 0 {
		r.Pos += r.head.length
	}
	return r.head.Kind == kvwire.Entry && r.head.shared >= depth, nil
}

// Buffer implements token.Reader. It loads the next value, and leaves Pos after it.
func (r *Reader) Buffer() error {
	if r.loaded {
		return nil
	}
	r.lines, r.steps = r.lines[:0], r.steps[:0]
	for h := &r.head; ; r.Pos += h.length {
		if more, err := r.within(len(r.frames)); !more {
			// A malformed line is no part of an item that one line has completed.
			if depth := len(r.frames); depth > 0 && len(r.lines) > 0 && r.lines[0].length == depth && errors.Is(err, fault.ErrSyntax) {
				err = nil
			}
			r.loaded = err == nil
			return err
		}
		if err := r.Charge(1, uintptr(lineCost+stepCost*len(h.Path)), r.Pos); err != nil {
			return err
		}
		r.lines, r.steps = withRoom(r.lines, 1), withRoom(r.steps, len(h.Path))
		r.lines = append(r.lines, line{first: len(r.steps), length: len(h.Path), value: moved(h.Value, r.Pos), size: h.length})
		for _, s := range h.Path {
			r.steps = append(r.steps, moved(s, r.Pos))
		}
	}
}

func moved(s kvwire.Span, by int) kvwire.Span {
	return kvwire.Span{Start: s.Start + by, End: s.End + by}
}

// peekLive returns the kind of a value that is not loaded, going by its first line.
func (r *Reader) peekLive() (token.Kind, error) {
	if err := r.look(); err != nil {
		return token.KindInvalid, err
	}
	switch h, depth := &r.head, len(r.frames); {
	case len(h.Path) == depth:
		return kvwire.KindOf(r.headText(h.Value)), nil
	case kvwire.ParseIndex(r.headText(h.Path[depth])) == 0:
		return token.KindArray, nil
	}
	return token.KindMap, nil
}

// nextLive moves the innermost container, which is live, to its next item.
func (r *Reader) nextLive() (bool, error) {
	h, depth := &r.head, len(r.frames)-1
	r.loaded = false
	switch more, err := r.within(depth); {
	case err != nil:
		return false, err
	case !more:
		r.frames = r.frames[:depth]
		return false, nil
	case len(h.Path) == depth:
		return false, mixed(r.Pos + h.Value.Start)
	}
	f := &r.frames[depth]
	f.key, h.shared = append(f.key[:0], kvwire.Unquote(r.headText(h.Path[depth]))...), depth+1
	return true, nil
}
