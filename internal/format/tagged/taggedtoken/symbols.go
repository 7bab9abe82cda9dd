package taggedtoken

import (
	"math"
	"strings"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

// Binc can give a string an id where it first appears, and the id alone from
// then on. Both tables last as long as their stream.

const (
	minSymbolLength = 2 // a shorter string is no longer than a reference
	maxSymbols      = math.MaxUint16
	growthCost      = 3  // what a byte is charged in a buffer that grows as it is filled
	symbolCost      = 64 // what an entry of a table is charged
)

type writtenSymbols struct {
	ids    map[string]int
	texts  []string // by id, less 1
	before int      // how many there were when the current value began
}

// SymbolsBy returns the Spec.Symbol of a format in which appendSymbol appends a key by
// its id, with the text if it is new.
func SymbolsBy(appendSymbol func(b []byte, id int, text string, isNew bool) []byte) func(*Writer, string) error {
	return func(w *Writer, name string) error {
		if err := w.checkText(name); err != nil {
			return err
		}
		id, known := w.symbols.ids[name]
		if !known {
			id = w.symbols.add(strings.Clone(name))
			if id == 0 {
				return w.String(name)
			}
		}
		return w.set(appendSymbol(w.Buf, id, name, !known), nil)
	}
}

// add returns a new id for text, or 0 once ids have run out.
func (s *writtenSymbols) add(text string) int {
	if len(s.texts) == maxSymbols {
		return 0
	}
	if s.ids == nil {
		s.ids = map[string]int{}
	}
	s.texts = append(s.texts, text)
	s.ids[text] = len(s.texts)
	return len(s.texts)
}

// keep forgets all but the first n symbols.
func (s *writtenSymbols) keep(n int) {
	for _, text := range s.texts[n:] {
		delete(s.ids, text)
	}
	s.texts = s.texts[:n]
}

type readSymbols struct {
	texts map[int][]byte
	undo  []definition // what the current value's definitions replaced
	size  int          // of all texts
	uses  int          // definitions and references so far

	// These are set with the first definition, so that other formats do not link them.
	takeBack func(s *readSymbols, n int)
	spellOut func(r *Reader, start token.Mark) ([]byte, error)
}

type definition struct {
	id   int
	text []byte // nil if the id had none
}

func (s *readSymbols) set(d definition) {
	s.size += len(d.text) - len(s.texts[d.id])
	s.texts[d.id] = d.text
}

// rewind takes back all but the first n definitions of the current value.
func (s *readSymbols) rewind(n int) {
	for ; len(s.undo) > n; s.undo = s.undo[:len(s.undo)-1] {
		s.set(s.undo[len(s.undo)-1])
	}
}

// DefineSymbol makes it, a string, the symbol with the given id.
func (r *Reader) DefineSymbol(id int, it *Item) error {
	s := &r.symbols
	if s.texts == nil {
		s.texts, s.takeBack, s.spellOut = map[int][]byte{}, (*readSymbols).rewind, (*Reader).spellOut
	}
	if err := r.Charge(1, uintptr(symbolCost+len(it.Data)), it.At); err != nil {
		return err
	}
	s.uses++
	s.undo = append(s.undo, definition{id, s.texts[id]})
	s.set(definition{id, append([]byte{}, it.Data...)})
	if r.Stream != nil && s.size > r.Config.MaxValueSize {
		return fault.New(fault.ErrLimit, it.At, "the stream's symbols exceed %d bytes (see godwit.MaxValueSize)", r.Config.MaxValueSize)
	}
	return nil
}

// ResolveSymbol makes it the string that has the given id.
func (r *Reader) ResolveSymbol(id int, it *Item) error {
	r.symbols.uses++
	it.Kind, it.Data, it.Foreign = token.KindString, r.symbols.texts[id], true
	if it.Data == nil {
		return fault.New(fault.ErrSyntax, it.At, "symbol %d has no definition", id)
	}
	// A reference is short, yet matching or copying its text takes time.
	return r.Charge(len(it.Data), 1, it.At)
}

// spellOut returns the well-formed value from start to Pos with plain strings
// for its symbols, so that it makes sense outside its stream.
func (r *Reader) spellOut(start token.Mark) ([]byte, error) {
	var plain []byte
	end := r.Pos
	for r.Rewind(start); r.Pos < end; {
		uses := r.symbols.uses
		it, err := r.next()
		if err != nil {
			return nil, err
		}
		if err := r.Charge(r.Pos-it.At+len(it.Data), growthCost, it.At); err != nil {
			return nil, err
		}
		if r.symbols.uses == uses {
			plain = append(plain, r.Buf[it.At:r.Pos]...)
		} else {
			plain = append(r.Head(plain, String, uint64(len(it.Data))), it.Data...)
		}
	}
	return plain, nil
}
