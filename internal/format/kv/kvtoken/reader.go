package kvtoken

import (
	"io"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/kv/kvwire"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// Reader is the token.Reader of kv.
//
// A value that is read whole is first loaded: its lines are checked and listed,
// and each container then sorts its part of the list by key, so their order is
// free. A container that a stream opens by token is live instead. It takes the
// lines as they come, and only its current item is ever loaded.
//
// Reading a value changes nothing. Only the Next methods move on.
type Reader struct {
	token.Input

	frames []frame // the open containers: live ones, then loaded ones
	atKey  bool    // NextEntry has found a key that Key has not yet returned

	loaded bool
	lines  []line
	steps  []kvwire.Span // the paths of lines, as offsets in Buf
	head   head

	fields     *plan.Layout // of the struct that the next BeginMap is for
	unquotes   bool         // the next scalar has the string option
	outerDepth int          // of the value that the record is a part of
}

// A line is a loaded line.
type line struct {
	first, length int // its path, in Reader.steps
	value         kvwire.Span
	size          int // in bytes
	rank          int // its item's place in the container that was last sorted
}

// A frame is an open container.
type frame struct {
	live bool
	key  []byte // if live, that of the current item, without quotes

	from, to int // otherwise, the lines of the current item
	end      int // and the end of the container's lines
}

// keptLines is the longest list that a Reader keeps between values.
const keptLines = 1 << 12

// keptPath is the most bytes of a Writer's path that are kept between values.
const keptPath = 64 << 10

// Reset implements token.Reader.
func (r *Reader) Reset() {
	r.frames, r.atKey, r.loaded, r.head.known = r.frames[:0], false, false, false
	r.fields, r.unquotes = nil, false
	if cap(r.lines) > keptLines || cap(r.steps) > 4*keptLines {
		r.lines, r.steps = nil, nil
	}

}

// Begin implements token.Reader. A stream passes over records that have no
// lines; otherwise such a record is an empty map.
func (r *Reader) Begin() error {
	r.Reset()
	found, err := r.findRecord()
	switch {
	case err != nil:
		return err
	case r.Stream == nil:
		return r.Buffer()
	case !found:
		return io.EOF
	}
	return nil
}

// End implements token.Reader.
func (r *Reader) End() error {
	if r.Stream != nil {
		return nil
	}
	found, err := r.findRecord()
	if found {
		return fault.New(fault.ErrSyntax, r.Pos, "a second record follows; read a stream with a Decoder")
	}
	return err
}

// Mark implements token.Reader. Since reading changes nothing, it is enough to
// know how many containers are open, whether the value is loaded, and whether it is a key.
func (r *Reader) Mark() token.Mark {
	m := token.Mark{Pos: r.Pos, State: len(r.frames) << 2}
	if r.loaded {
		m.State |= 1
	}
	if r.atKey {
		m.State |= 2
	}
	return m
}

// Rewind implements token.Reader.
func (r *Reader) Rewind(m token.Mark) {
	r.Pos, r.frames, r.loaded, r.atKey = m.Pos, r.frames[:m.State>>2], m.State&1 != 0, m.State&2 != 0
}

// current returns the lines of the loaded value, and the first of their
// indexes in r.lines.
func (r *Reader) current() (lines []line, from int) {
	if n := len(r.frames); n > 0 && !r.frames[n-1].live {
		f := &r.frames[n-1]
		return r.lines[f.from:f.to], f.from
	}
	return r.lines, 0
}

func (r *Reader) text(s kvwire.Span) []byte { return r.Buf[s.Start:s.End:s.End] }

// step returns the key that l has at the given depth.
func (r *Reader) step(l *line, depth int) kvwire.Span { return r.steps[l.first+depth] }

// place returns where l starts to be about a value at the given depth.
func (r *Reader) place(l *line, depth int) int {
	if l.length > depth {
		return r.step(l, depth).Start
	}
	return l.value.Start
}

// Offset implements token.Reader.
func (r *Reader) Offset() int {
	if !r.loaded {
		return r.Pos
	}
	lines, _ := r.current()
	switch depth := len(r.frames); {
	case len(lines) == 0:
		return r.Pos
	case r.atKey:
		return r.place(&lines[0], depth-1)
	case lines[0].length > depth:
		return r.place(&lines[0], depth)
	default:
		return r.place(&lines[len(lines)-1], depth)
	}
}

// Source returns the text of the next key or value as the input has it, if one
// line holds it. For a value it also returns the size of its lines.
func (r *Reader) Source() (at int, text []byte, size int) {
	depth := len(r.frames)
	if !r.loaded {
		switch h := &r.head; {
		case r.atKey:
			return r.Pos + h.Path[depth-1].Start, r.headText(h.Path[depth-1]), 0
		case len(h.Path) > depth:
			return r.Pos + h.Path[depth].Start, nil, 0
		}
	}
	if r.atKey {
		key := r.step(&r.lines[r.frames[depth-1].from], depth-1)
		return key.Start, r.text(key), 0
	}
	text, isLeaf, _ := r.leaf()
	if !isLeaf {
		return r.Offset(), nil, 0
	}
	lines, _ := r.current()
	for _, l := range lines {
		size += l.size
	}
	return r.Offset(), text, size
}

// Peek implements token.Reader.
func (r *Reader) Peek() (token.Kind, error) {
	if !r.loaded {
		return r.peekLive()
	}
	value, isLeaf, err := r.leaf()
	if isLeaf || err != nil {
		return kvwire.KindOf(value), err
	}
	lines, _ := r.current()
	kind := token.KindMap
	for i := range lines {
		switch kvwire.ParseIndex(r.text(r.step(&lines[i], len(r.frames)))) {
		case -1:
			return token.KindMap, nil
		case 0:
			kind = token.KindArray
		}
	}
	return kind, nil
}

// Skip implements token.Reader. Loading is what checks a value.
func (r *Reader) Skip() error { return r.Buffer() }

// Raw implements token.Reader. The result is a record of its own.
func (r *Reader) Raw() ([]byte, error) {
	if err := r.Buffer(); err != nil {
		return nil, err
	}
	lines, _ := r.current()
	size := len(":" + kvwire.EmptyMap + "\n")
	for _, l := range lines {
		size += l.size - (r.place(&l, len(r.frames)) - r.place(&l, 0)) + len(`"":`)
	}
	if err := r.Charge(size, 1, r.Offset()); err != nil {
		return nil, err
	}
	return r.appendLines(make([]byte, 0, size), nil), nil
}

// appendLines appends the lines of the loaded value, with path for its own.
func (r *Reader) appendLines(b, path []byte) []byte {
	lines, _ := r.current()
	if len(lines) == 0 {
		return append(append(b, path...), ":"+kvwire.EmptyMap+"\n"...)
	}
	for _, l := range lines {
		start := len(b)
		b = append(b, path...)
		for depth := len(r.frames); depth < l.length; depth++ {
			key := r.text(r.step(&l, depth))
			if len(b) > start {
				b = append(append(b, '.'), key...)
			} else {
				b = kvwire.AppendFirstKey(b, key)
			}
		}
		b = append(append(append(b, ':'), r.text(l.value)...), '\n')
	}
	return b
}
