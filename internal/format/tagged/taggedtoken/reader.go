package taggedtoken

import (
	"math"
	"strconv"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

// Reader is the token.Reader of every tagged format.
type Reader struct {
	token.Input
	*Tables

	item    Item
	start   int   // where item starts, with any marks before it that mean nothing
	peeked  int   // where item ends, if Peek read it and it has not been consumed
	base    int64 // the stream offset of Buf at that time
	symbols readSymbols

	// Skipping says that items are only checked for being well formed, so that
	// Spec.ReadOwn need not work out a value that takes memory.
	Skipping bool

	// Tail is the engine's padded copy of the input's last bytes, made when the input
	// had TailEnd bytes. The Reader only marks it as stale.
	Tail    [96]byte
	TailEnd int
}

// Reset implements token.Reader.
func (r *Reader) Reset() {
	r.peeked, r.TailEnd = 0, 0
	if r.item.Data != nil || r.symbols.uses > 0 {
		r.item = Item{}
		r.symbols.forget()
	}
}

// Begin implements token.Reader.
func (r *Reader) Begin() error {
	if r.Pos < len(r.Buf) {
		return nil
	}
	return r.Fill(1)
}

// End implements token.Reader.
func (r *Reader) End() error { return nil }

// Buffer implements token.Reader. The stream may have moved its bytes, so what
// is known by offset is forgotten.
func (r *Reader) Buffer() error {
	r.peeked, r.TailEnd, r.symbols.undo = 0, 0, r.symbols.undo[:0]
	r.item.Data = nil // it could keep a buffer that the stream has let go
	return nil
}

// Mark implements token.Reader.
func (r *Reader) Mark() token.Mark {
	m := r.Input.Mark()
	m.State = len(r.symbols.undo)
	return m
}

// Rewind implements token.Reader.
func (r *Reader) Rewind(m token.Mark) {
	r.Input.Rewind(m)
	if len(r.symbols.undo) > m.State {
		r.symbols.takeBack(&r.symbols, m.State)
	}
	r.peeked = 0
}

// Peek implements token.Reader.
func (r *Reader) Peek() (token.Kind, error) {
	it, err := r.next()
	if err != nil {
		r.Pos = r.start // so that whatever is read next fails in the same way
		return token.KindInvalid, err
	}
	r.peeked, r.base, r.Pos = r.Pos, r.Consumed()-int64(r.Pos), r.start
	return it.Kind, nil
}

// value consumes an item that has a value.
func (r *Reader) value() (*Item, error) {
	it, err := r.next()
	if err == nil {
		err = it.Err
	}
	return it, err
}

// expect consumes an item of the kind want, or of the other if that may stand for it.
func (r *Reader) expect(want, other token.Kind) (*Item, error) {
	it, err := r.value()
	if err == nil && it.Kind != want && (it.Kind != other || r.Exact()) {
		err = it.mismatch(want.String())
	}
	return it, err
}

//go:noinline
func (it *Item) mismatch(want string) error { return fault.Mismatch(it.At, it.Kind.String(), want) }

// Nil implements token.Reader.
func (r *Reader) Nil() error {
	_, err := r.expect(token.KindNil, token.KindNil)
	return err
}

// Bool implements token.Reader.
func (r *Reader) Bool() (bool, error) {
	it, err := r.expect(token.KindBool, token.KindBool)
	return err == nil && it.Arg != 0, err
}

// text consumes a string, or bytes in its place.
func (r *Reader) text() (*Item, error) {
	it, err := r.expect(token.KindString, token.KindBytes)
	if err == nil && it.Kind == token.KindBytes {
		err = r.checkText(it)
	}
	return it, err
}

// String implements token.Reader.
func (r *Reader) String() (string, error) {
	it, err := r.text()
	if err != nil {
		return "", err
	}
	return r.OwnString(it.Data, it.At)
}

// Text implements token.Reader.
func (r *Reader) Text() ([]byte, error) {
	it, err := r.text()
	if err != nil {
		return nil, err
	}
	return it.Data, nil
}

// Key implements token.Reader.
func (r *Reader) Key() ([]byte, error) { return r.Text() }

// Bytes implements token.Reader.
func (r *Reader) Bytes() ([]byte, error) {
	it, err := r.expect(token.KindBytes, token.KindString)
	if err != nil {
		return nil, err
	}
	if it.Foreign { // a symbol's text is shared, so must not be aliased
		return append([]byte{}, it.Data...), r.Charge(len(it.Data), 1, it.At)
	}
	return r.OwnBytes(it.Data, it.At)
}

// Scalar implements token.Reader.
func (r *Reader) Scalar() (any, error) {
	it, err := r.value()
	if err != nil {
		return nil, err
	}
	switch it.Kind {
	case token.KindNil:
		return nil, nil
	case token.KindBool:
		return it.Arg != 0, nil
	case token.KindInt:
		return int64(it.Arg), nil
	case token.KindUint:
		return it.Arg, nil
	case token.KindBigInt:
		return it.Big, nil
	case token.KindFloat:
		return it.Float, nil
	case token.KindString:
		return r.OwnString(it.Data, it.At)
	case token.KindBytes:
		return r.OwnBytes(it.Data, it.At)
	case token.KindTime:
		return it.Time, nil
	case token.KindSimple:
		return token.Simple(it.Arg), nil
	}
	return nil, it.mismatch("a scalar")
}

// Tag implements token.MarkReader.
func (r *Reader) Tag() (uint64, error) {
	it, err := r.value()
	switch {
	case it.TagSize > 0:
		r.Pos = it.At + int(it.TagSize)
		return uint64(it.Tag), nil
	case err == nil && it.Kind != token.KindTag:
		err = it.mismatch("tag")
	}
	return it.Arg, err
}

// Untag implements token.MarkReader.
func (r *Reader) Untag() error {
	it, err := r.expect(token.KindTag, token.KindTag)
	if err != nil {
		return err
	}
	return r.checkDirect(it)
}

// checkDirect refuses the tag it if its content is not its value.
func (r *Reader) checkDirect(it *Item) error {
	if r.Indirect == nil || !r.Indirect(it.Arg) {
		return nil
	}
	e := fault.Mismatch(it.At, tagName(it.Arg), "")
	e.Detail = "found " + e.Found + ", whose content is not its value"
	return e
}

func tagName(number uint64) string { return "tag " + strconv.FormatUint(number, 10) }

// AtAbsorbedTag implements token.MarkReader.
func (r *Reader) AtAbsorbedTag() bool { return r.item.TagSize > 0 }

// Ext implements token.MarkReader.
func (r *Reader) Ext() (int, []byte, error) {
	it, err := r.expect(token.KindExt, token.KindExt)
	return int(int64(it.Arg)), it.Data, err
}

// Nested implements token.MarkReader.
func (r *Reader) Nested(payload []byte) token.Reader {
	nested := r.newReader()
	nested.Config, nested.Aliases, nested.Slab.Mode = r.Config, r.Aliases, r.Slab.Mode
	nested.Open(payload)
	return nested
}

// BeginArray implements token.Reader.
func (r *Reader) BeginArray() (int, error) { return r.begin(token.KindArray) }

// BeginMap implements token.Reader.
func (r *Reader) BeginMap() (int, error) { return r.begin(token.KindMap) }

func (r *Reader) begin(kind token.Kind) (int, error) {
	it, err := r.expect(kind, kind)
	if err != nil {
		return 0, err
	}
	return r.length(it)
}

// length returns the length of a container.
func (r *Reader) length(it *Item) (int, error) {
	switch {
	case it.Open:
		return token.Uncounted, nil
	case it.Arg > math.MaxInt/2:
		return 0, r.Need(math.MaxUint64, it.At) // no input is that long
	}
	return int(it.Arg), nil
}

// NextElement implements token.Reader.
func (r *Reader) NextElement(n, i int) (bool, error) {
	if n != token.Uncounted {
		return i < n, nil
	}
	if err := r.Need(1, r.Pos); err != nil {
		return false, err
	}
	if r.Buf[r.Pos] == r.Break {
		r.Pos++
		return false, nil
	}
	return true, nil
}

// NextEntry implements token.Reader.
func (r *Reader) NextEntry(n, i int) (bool, error) { return r.NextElement(n, i) }
