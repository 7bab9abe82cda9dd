package taggedtoken

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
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

// writtenSymbols is a hash table of its own, since a stream that is reset for each message
// would spend most of its time in filling and emptying a map.
type writtenSymbols struct {
	slots   []uint16        // ids, or 0; open addressing, at most half full
	entries []writtenSymbol // by id, less 1
	texts   []byte
	before  int // how many there were when the current value began
}

type writtenSymbol struct{ start, end, slot int }

// SymbolsBy returns the Spec.Symbol of a format in which appendSymbol appends a key by
// its id, with the text if it is new.
func SymbolsBy(appendSymbol func(b []byte, id int, text string, isNew bool) []byte) func(*Writer, string) error {
	seed := maphash.MakeSeed()
	return func(w *Writer, name string) error {
		if err := w.checkText(name); err != nil {
			return err
		}
		id, known := w.symbols.idOf(seed, name)
		if id == 0 {
			return w.String(name)
		}
		return w.set(appendSymbol(w.Buf, id, name, !known), nil)
	}
}

// idOf returns the id of text, which it adds unless that is known, or 0 once ids have run out.
func (s *writtenSymbols) idOf(seed maphash.Seed, text string) (id int, known bool) {
	if 2*len(s.entries) >= len(s.slots) {
		s.slots = make([]uint16, max(64, 4*len(s.slots)))
		for i := range s.entries {
			e := &s.entries[i]
			e.slot = s.find(seed, mem.AsString(s.texts[e.start:e.end]))
			s.slots[e.slot] = uint16(i + 1)
		}
	}
	slot := s.find(seed, text)
	if s.slots[slot] != 0 || len(s.entries) == maxSymbols {
		return int(s.slots[slot]), true
	}
	s.entries = append(s.entries, writtenSymbol{len(s.texts), len(s.texts) + len(text), slot})
	s.texts, s.slots[slot] = append(s.texts, text...), uint16(len(s.entries))
	return len(s.entries), false
}

// find returns the slot that has text, or else the free one where it belongs.
func (s *writtenSymbols) find(seed maphash.Seed, text string) int {
	for slot := int(maphash.String(seed, text) >> 33); ; slot++ {
		slot &= len(s.slots) - 1
		if s.slots[slot] == 0 {
			return slot
		}
		if e := &s.entries[s.slots[slot]-1]; string(s.texts[e.start:e.end]) == text {
			return slot
		}
	}
}

// keep forgets all but the first n symbols. No earlier one has had to pass their slots.
func (s *writtenSymbols) keep(n int) {
	if n < len(s.entries) {
		for _, e := range s.entries[n:] {
			s.slots[e.slot] = 0
		}
		s.texts, s.entries = s.texts[:s.entries[n].start], s.entries[:n]
	}
}

type readSymbols struct {
	low   [][]byte     // the texts by id, as far as ids are low
	high  any          // a highTexts with the others, which only Binc links
	chunk []byte       // whose spare capacity takes the next short texts
	undo  []definition // what the current value's definitions replaced
	size  int          // of all texts
	uses  int          // definitions and references so far

	// These are set with the first definition, so that other formats do not link them.
	takeBack func(s *readSymbols, n int)
	spellOut func(r *Reader, start token.Mark) ([]byte, error)
}

type highTexts map[int][]byte

type definition struct {
	id   int
	text []byte // nil if the id had none
}

// lowIDs bounds the table that one definition can ask for.
const lowIDs = 256

func (s *readSymbols) text(id int) []byte {
	if id < len(s.low) {
		return s.low[id]
	}
	high, _ := s.high.(highTexts)
	return high[id]
}

func (s *readSymbols) set(d definition) {
	s.size += len(d.text) - len(s.text(d.id))
	if d.id >= lowIDs {
		if s.high == nil {
			s.high = highTexts{}
		}
		s.high.(highTexts)[d.id] = d.text
		return
	}
	for len(s.low) <= d.id {
		s.low = append(s.low, nil)
	}
	s.low[d.id] = d.text
}

// own returns a copy of text that is not nil.
func (s *readSymbols) own(text []byte) []byte {
	const chunkSize = 2 * symbolCost // so that a text that outlives its neighbours keeps little
	if len(text) >= cap(s.chunk)-len(s.chunk) {
		s.chunk = make([]byte, 0, max(chunkSize, len(text)))
	}
	s.chunk = append(s.chunk, text...)
	return slices.Clip(s.chunk[len(s.chunk)-len(text):])
}

// forget empties s, and keeps what is small of its memory.
func (s *readSymbols) forget() {
	low, undo := s.low, s.undo
	if cap(undo) > lowIDs {
		undo = nil
	}
	clear(low)
	clear(undo)
	*s = readSymbols{low: low[:0], undo: undo[:0]}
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
	s.takeBack, s.spellOut = (*readSymbols).rewind, (*Reader).spellOut
	if err := r.Charge(1, uintptr(symbolCost+len(it.Data)), it.At); err != nil {
		return err
	}
	s.uses++
	s.undo = append(s.undo, definition{id, s.text(id)})
	s.set(definition{id, s.own(it.Data)})
	if r.Stream != nil && s.size > r.Config.MaxValueSize {
		return fault.New(fault.ErrLimit, it.At, "the stream's symbols exceed %d bytes (see godwit.MaxValueSize)", r.Config.MaxValueSize)
	}
	return nil
}

// ResolveSymbol makes it the string that has the given id.
func (r *Reader) ResolveSymbol(id int, it *Item) error {
	r.symbols.uses++
	it.Kind, it.Data, it.Foreign = token.KindString, r.symbols.text(id), true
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
