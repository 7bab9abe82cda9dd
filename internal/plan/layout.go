package plan

import (
	"encoding/binary"
	"math/bits"
	"reflect"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Layout is the plan of a struct.
type Layout struct {
	// Fields are in declaration order, which is that of the array form.
	Fields []*Field
	// Keyed holds the same fields in the order of the map form.
	Keyed []*Field
	// CatchAll is the map that keeps unknown keys, or nil.
	CatchAll *Field
	// AsArray says that the struct is written as an array.
	AsArray bool
	// HasRequired says that some field is required.
	HasRequired bool
	// The next six are for dialects.

	// NilForUnreachable says that a field behind a nil embedded pointer is nil in the
	// map form too, as it is in the array form, unless it has OmitEmpty.
	NilForUnreachable bool
	// Elements, unless it is zero, says that only so many of Fields are in the array form,
	// and that the node's Peek decides on an array of any other length.
	Elements int
	// ReadKey, if set, consumes a key and returns the name that it stands for.
	ReadKey func(r token.Reader) ([]byte, error)
	// WriteKey, if set, writes the key of entry i. declared is false for one of Rest.
	WriteKey func(w token.Writer, i int, name string, declared bool) error
	// Alias, if set, returns the field that a key selects which is no field's name, or nil.
	Alias func(name []byte) *Field
	// Rest is set if the struct keeps unknown keys other than in a CatchAll.
	Rest *Rest

	// LeftOut lists the Go fields that are not serialized.
	LeftOut []LeftOut

	byName   []*Field // open addressing, at most a quarter full
	byFold   map[string]*Field
	byNumber map[int64]*Field
	ends     [4]uint64 // a set of the folded names by endsOf, which spares most misses their folding
	longest  int       // of the folded names

	leadsToInterface atomic.Uint32 // kept by Node.MayHoldTarget
}

// A Rest is the entries that a struct has beside its fields.
type Rest struct {
	// Members returns those of the addressable struct v, in the order of writing. Node writes each.
	Members func(v reflect.Value) ([]Member, error)
	Node    *Node
	// Keep consumes the value of the unknown key name, for v.
	Keep func(r token.Reader, v reflect.Value, name string) error
}

// A Member is one entry of a [Rest]. Its value is addressable.
type Member struct {
	_     mem.Incomparable
	Name  string
	Value reflect.Value
}

// LeftOut is a field that is not serialized, and the reason.
type LeftOut struct {
	_ mem.Incomparable

	GoName, Why string
}

// taggedOut is the reason for a field that is left out by choice.
const taggedOut = `tagged "-"`

// Lookahead is how many fields a fast path tries in order, after a key that it did
// not expect, before it turns to [Layout.Lookup]. Omitted fields mostly come in short runs.
const Lookahead = 3

// A Label is what stands for a field or a variant on the wire.
type Label struct {
	Name string
	// Numbered says that binary formats write Number. Name is then its decimal form.
	Numbered bool
	Number   int64
}

// keyOf returns l as the format writes it, so that two labels are one key exactly when
// the results are equal. Only a binary format tells the integer 1 from the text "1".
func (t *Traits) keyOf(l Label) Label {
	if t.Text {
		return Label{Name: l.Name}
	}
	return l
}

// A Field is one serialized field of a struct, perhaps a promoted one.
type Field struct {
	Label
	GoName   string // as selected from the struct, such as Boat.Hull.Len
	Position int    // in Layout.Fields
	Node     *Node
	Owner    reflect.Type // the struct whose Layout has the field

	// Index leads to the field as in reflect. In memory, follow each of Via and
	// then add Offset.
	Index  []int
	Via    []Embedding
	Offset uintptr

	Required            bool
	OmitEmpty, OmitZero bool
	Omit                OmitTest // the two above, reduced to one test
	Probe               Probe    // Omit as a look at memory, if it can be one
	// Test, if set, is a dialect's meaning of OmitEmpty. Omit gives the same answer.
	Test func(v reflect.Value) bool
	// DropsEmpty says that the member is taken back if its value is written as null, "", []
	// or {}. It is for a JSON dialect that has a reference of its own.
	DropsEmpty bool

	// Locked says that the field is an embedded pointer to an unexported
	// struct, which decoding may not set.
	Locked bool

	tagged bool // the tag gives the name
	tied   bool // another field has as good a claim to its key
	casing CaseRule
}

// An Embedding is an embedded pointer on the way to a field.
type Embedding struct {
	Offset uintptr      // of the pointer, from the start of the previous struct
	Elem   reflect.Type // the struct that it points to
	Locked bool         // the pointer is unexported, so decoding may not set it
}

// Step returns the step of an error's path that leads to f.
func (f *Field) Step() fault.Step { return fault.Field(f.Owner, f.Name) }

// NewLayout returns the layout of the given fields, whose nodes have been asked for.
func (b *Builder) NewLayout(fields []*Field) *Layout {
	l := &Layout{Fields: fields}
	b.arrange(l)
	return l
}

// arrange orders and indexes the fields of l as the rules say.
func (b *Builder) arrange(l *Layout) {
	for _, f := range l.Fields {
		if f.casing == CaseByOption && b.Config.Has(config.MatchCase) {
			f.casing = CaseMatched
		}
	}
	l.index(b.Traits)
	l.Keyed = l.Fields
	if b.Rules.SortsFields {
		l.Keyed = b.Rules.Sorter.SortedFields(l.Fields, b.Rules.CompareFields)
	}
}

func (l *Layout) index(t *Traits) {
	l.byName = make([]*Field, 4<<bits.Len(uint(len(l.Fields))))
	for _, f := range l.Fields {
		if t.keyOf(f.Label).Numbered {
			if l.byNumber == nil {
				l.byNumber = map[int64]*Field{}
			}
			l.byNumber[f.Number] = f
			continue
		}
		slot := hashName([]byte(f.Name))
		for l.byName[slot&uint(len(l.byName)-1)] != nil {
			slot++
		}
		l.byName[slot&uint(len(l.byName)-1)] = f

		if f.casing == CaseMatched {
			continue
		}
		if l.byFold == nil {
			l.byFold = make(map[string]*Field, len(l.Fields))
		}
		folded := string(AppendFolded(nil, []byte(f.Name)))
		l.longest = max(l.longest, len(folded))
		if l.byFold[folded] == nil {
			l.byFold[folded] = f
		}
		if e, ok := endsOf([]byte(folded)); ok {
			l.ends[e/64] |= 1 << (e % 64)
		}
	}
}

// hashName mixes a name's length with its first and last bytes.
func hashName(name []byte) uint {
	n := len(name)
	h := uint64(n)
	switch {
	case n >= 8:
		h += binary.LittleEndian.Uint64(name) ^ bits.RotateLeft64(binary.LittleEndian.Uint64(name[n-8:]), 29)
	case n >= 4:
		h += uint64(binary.LittleEndian.Uint32(name))<<32 | uint64(binary.LittleEndian.Uint32(name[n-4:]))
	case n > 0:
		h += uint64(name[0])<<8 | uint64(name[n/2])<<16 | uint64(name[n-1])<<24
	}
	hi, lo := bits.Mul64(h, 0x9e3779b97f4a7c15)
	return uint((hi ^ lo) >> 24)
}

// Named returns the field whose key is exactly this text, or nil.
func (l *Layout) Named(name []byte) *Field {
	for slot := hashName(name); ; slot++ {
		if f := l.byName[slot&uint(len(l.byName)-1)]; f == nil || f.Name == string(name) {
			return f
		}
	}
}

// Lookup returns the field that a text key selects, or nil: the one with that
// name, or else, unless case must match, the first that differs only in case.
// In a binary format that is never a field whose key is an integer.
func (l *Layout) Lookup(name []byte) *Field {
	f := l.Named(name)
	if f == nil && l.Alias != nil {
		return l.Alias(name)
	}
	if f != nil || l.byFold == nil || len(name) > l.longest*utf8.UTFMax {
		return f
	}
	if e, ok := endsOf(name); ok && l.ends[e/64]>>(e%64)&1 == 0 {
		return nil
	}
	var space [64]byte
	return l.byFold[string(AppendFolded(space[:0], name))]
}

// endsOf mixes the first and the last byte of a name, whatever their case. It
// fails unless both are ASCII.
func endsOf(name []byte) (uint8, bool) {
	if len(name) == 0 {
		return 0, false
	}
	first, last := name[0], name[len(name)-1]
	return first&31*29 + last&31, first|last < utf8.RuneSelf
}

// Numbered returns the field with this integer key, or nil. A text format has none.
func (l *Layout) Numbered(number int64) *Field { return l.byNumber[number] }

// AppendFolded appends a form of name that two names share exactly when
// bytes.EqualFold holds: each letter becomes the least of its case orbit.
func AppendFolded(dst, name []byte) []byte {
	for i, c := range name {
		if c >= utf8.RuneSelf {
			for name = name[i:]; len(name) > 0; {
				r, size := utf8.DecodeRune(name)
				dst, name = utf8.AppendRune(dst, leastFold(r)), name[size:]
			}
			return dst
		}
		if 'a' <= c && c <= 'z' {
			c -= 'a' - 'A'
		}
		dst = append(dst, c)
	}
	return dst
}

func leastFold(r rune) rune {
	least := r
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		least = min(least, other)
	}
	return least
}
