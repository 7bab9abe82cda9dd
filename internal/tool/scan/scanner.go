// Package scan reads a stream in any self-describing format as a flat series
// of items, in constant memory, and tells the formats apart. It serves the
// commands convert, get and inspect.
package scan

import (
	"errors"
	"io"
	"math/big"
	"slices"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
	"github.com/godwit-codec/godwit/internal/format/kv/kvtoken"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// An Item is a scalar, or the start or the end of an array, a map or a tag.
type Item struct {
	Kind  token.Kind
	End   bool
	Depth int // how many arrays, maps and tags are around it
	Role  Role
	Index int // among the values of the stream, or the items of its container

	Offset int64
	Source []byte // as the input has it
	Before []byte // in a binary format, tags before it that mean nothing
	Size   int    // what it takes of the input, with the punctuation before it

	// Length is the one that a container states, or token.Uncounted. At its end
	// it is the number of its items.
	Length    int
	Undefined bool // a nil is CBOR's undefined
	Bool      bool
	Int       int64  // an integer, or the number of an extension
	Uint      uint64 // an integer, or the number of a tag or a simple value
	Big       *big.Int
	Float     float64
	Bits      int    // of a float
	Data      []byte // of a string, bytes or an extension
	Time      time.Time
}

// A Role says what an item is to its container.
type Role uint8

// The roles.
const (
	Outermost Role = iota
	Element
	Key
	Value   // of a key
	Content // of a tag
)

// Opens reports whether items inside it follow.
func (it *Item) Opens() bool {
	return !it.End && (it.Kind == token.KindArray || it.Kind == token.KindMap || it.Kind == token.KindTag)
}

// A Scanner reads items.
type Scanner struct {
	format godwit.Format
	traits *plan.Traits
	config config.Config
	r      token.Reader
	in     *token.Input
	kv     *kvtoken.Reader // r again, if the format is kv

	search *search // nil if the items of whole values are read

	item     Item
	open     []level // the first is the stream itself
	consumed int64   // where the last item ended
	holding  bool    // a kv record is loaded, so the buffer must not move
}

// A level is a container that has begun and not ended.
type level struct {
	kind   token.Kind
	length int
	count  int  // of the items that have begun
	role   Role // of the last of them

	key      []byte // the start of the last key, as text
	keyIsOdd bool   // the current key is no string
	seen     map[string]bool
}

// New returns a Scanner of source, which is in the format f.
func New(f godwit.Format, source io.Reader, flags config.Flags) *Scanner {
	p := core.Format(f).Plain()
	s := &Scanner{format: f, traits: &p.Driver.Traits, config: p.Config, r: p.NewStreamReader(source), open: make([]level, 1)}
	s.config.Flags |= flags
	s.config.UTF8 = fast.UTF8
	s.config.JSON.CommentsOption = "-from jsonc"
	if _, ok := source.(Commented); ok {
		jsontoken.AllowComments().Apply(&s.config)
	}
	s.in = s.r.In()
	s.in.Config = &s.config
	s.kv, _ = s.r.(*kvtoken.Reader)
	return s
}

// Traits describes the format.
func (s *Scanner) Traits() *plan.Traits { return s.traits }

// releaseSize is how many bytes may pass before the buffer lets go of them.
const releaseSize = 4 << 10

// Next returns the next item, which is valid until the next call, or io.EOF
// after the last value. No call may follow an error.
func (s *Scanner) Next() (*Item, error) {
	s.holding = s.holding && len(s.open) > 1
	s.release()
	switch err := s.next(); {
	case err == nil:
		return &s.item, nil
	case err == io.EOF:
		return nil, err
	case s.in.Stream.Failed != nil:
		return nil, s.in.Stream.Failed
	case s.kv != nil && errors.Is(err, fault.ErrSyntax):
		return nil, s.finish(err, 0, s.traits.Name) // a malformed line has no path
	default:
		return nil, s.finish(err, len(s.open), s.traits.Name)
	}
}

// release lets go of the bytes that have been read, if they are many.
func (s *Scanner) release() {
	if !s.holding && s.in.Pos-s.in.Stream.Start >= releaseSize {
		s.in.Release()
		if !s.traits.Text {
			_ = s.r.Buffer() // at this point it only forgets offsets, and cannot fail
		}
	}
}

func (s *Scanner) next() error {
	l, it := &s.open[len(s.open)-1], &s.item
	more, err := s.advance(l)
	if err != nil {
		s.open = s.open[:max(1, len(s.open)-1)] // the container is at fault, not its last item
		return err
	}
	if !more {
		s.open, s.in.Depth = s.open[:len(s.open)-1], s.in.Depth-1
		outer := &s.open[len(s.open)-1]
		*it = Item{Kind: l.kind, End: true, Length: l.count, Depth: s.in.Depth, Role: outer.role, Index: outer.count - 1}
		at := s.in.Pos
		if l.length == token.Uncounted && s.kv == nil {
			at-- // the closing byte
		}
		s.setSource(at)
		return nil
	}
	*it = Item{Depth: s.in.Depth, Role: l.role, Index: l.count - 1}
	if err := s.read(it); err != nil {
		return err
	}
	if it.Role == Key {
		if err := s.noteKey(l, it); err != nil {
			return err
		}
	}
	if !it.Opens() {
		return nil
	}
	if err := s.in.Enter(int(it.Offset - s.in.Stream.Base)); err != nil {
		return err
	}
	s.open = slices.Grow(s.open, 1)[:len(s.open)+1]
	inner := &s.open[len(s.open)-1]
	*inner = level{kind: it.Kind, length: it.Length, key: inner.key[:0]}
	return nil
}

// advance finds the next item of l, and reports false if there is none.
func (s *Scanner) advance(l *level) (more bool, err error) {
	switch {
	case l.role == Key:
		l.role = Value
		return true, nil
	case l.kind == token.KindMap:
		l.role = Key
		more, err = s.r.NextEntry(l.length, l.count)
	case l.kind == token.KindArray:
		l.role = Element
		more, err = s.r.NextElement(l.length, l.count)
	case l.kind == token.KindTag:
		l.role, more = Content, l.count == 0
	case s.search != nil:
		more, err = true, s.search.next()
	default:
		more, err = true, s.r.Begin()
		if err == nil && s.kv != nil {
			err = s.loadRecord()
		}
	}
	if more {
		l.count++
	}
	return more, err
}

// maxRecord is the size of the largest kv record whose lines may be in any order.
const maxRecord = 2 << 20

// loadRecord tries to load a whole kv record. One that is too large, or has a
// bad line, is read line by line instead.
func (s *Scanner) loadRecord() error {
	start, limit := s.r.Mark(), s.config.MaxValueSize
	s.config.MaxValueSize = maxRecord
	err := s.r.Buffer()
	s.config.MaxValueSize = limit
	s.holding = err == nil
	if !s.holding {
		s.r.Rewind(start)
		s.in.RenewBudget()
	}
	return s.in.Stream.Failed
}

// noteKey keeps a key for the paths in errors. It refuses one that comes back
// in a kv record that is read line by line, since its value would be split.
func (s *Scanner) noteKey(l *level, it *Item) error {
	const longest, mostSeen = 100, 1 << 16
	l.keyIsOdd = it.Kind != token.KindString
	if it.Undefined {
		l.key = append(l.key[:0], "undefined"...)
	} else if l.keyIsOdd {
		l.key, _ = it.AppendText(l.key[:0])
	} else {
		l.key = append(l.key[:0], it.Data[:min(len(it.Data), longest)]...)
	}
	if s.kv == nil || s.holding || len(it.Data) > longest {
		return nil
	}
	if l.seen[string(it.Data)] {
		return fault.New(fault.ErrDuplicateKey, int(it.Offset-s.in.Stream.Base),
			"the key %q comes back after others, in a record that cannot be sorted: it is malformed or over %d MiB", it.Data, maxRecord>>20)
	}
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	if len(l.seen) < mostSeen {
		l.seen[string(it.Data)] = true
	}
	return nil
}

// Refuse returns err, which is about the last item, with its path and place in
// the input. format is the name of the format that cannot hold the item.
func (s *Scanner) Refuse(err error, format string) error {
	e := fault.From(err, fault.NoOffset)
	e.Offset = s.item.Offset - s.in.Stream.Base
	return s.finish(e, s.item.Depth+1, format)
}

// finish adds the path through the first levels, and the place.
func (s *Scanner) finish(err error, levels int, format string) *fault.Error {
	for i := levels - 1; i > 0; i-- {
		switch l := &s.open[i]; l.role {
		case Element:
			err = fault.At(err, fault.Index(l.count-1))
		case Value:
			err = fault.At(err, fault.Step{Name: fault.Clip(l.key), Indexed: l.keyIsOdd})
		}
	}
	if s.search != nil {
		return s.search.finish(err, format)
	}
	e := fault.Finish(err, format)
	s.in.Locate(e)
	return e
}

// Unread returns the input that has arrived and follows the last item, and its offset.
func (s *Scanner) Unread() (offset int64, data []byte) {
	from := max(0, s.consumed-s.in.Stream.Base)
	if s.kv != nil {
		from = 0 // items are in no order
	}
	return s.in.Stream.Base + from, s.in.Buf[from:]
}
