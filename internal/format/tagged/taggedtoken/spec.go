// Package taggedtoken reads and writes the formats in which each value starts with
// a lead byte: MessagePack, CBOR, Binc and Simple.
//
// A format describes itself in a [Spec] of plain functions. [NewTables] turns
// that into tables, which one Writer, one Reader and one engine follow.
package taggedtoken

import (
	"math"
	"math/bits"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Class is a family of heads that differ only in their argument.
type Class uint8

// The classes.
const (
	Unsigned Class = iota // a value of an unsigned Go type
	Positive              // a value of a signed Go type that is not negative
	Negative              // the argument is -1 minus the value
	String
	Bytes
	Array
	Map
	classes
)

// A Form says what a lead byte starts.
type Form uint8

// The forms. The argument follows the lead byte, big-endian.
const (
	FormInvalid Form = iota
	FormNil
	FormBool
	FormUint       // the argument is the value
	FormMagnitude  // the value is minus the argument
	FormComplement // the value is -1 minus the argument
	FormSigned     // the argument is the value in two's complement
	FormFloat      // of 2, 4 or 8 bytes
	FormString     // the argument is the length, here and in the next three
	FormBytes
	FormArray
	FormMap
	FormOwn // Spec.ReadOwn knows
)

// A Lead describes one lead byte.
type Lead struct {
	Form   Form
	Width  uint8  // of the argument, in bytes
	Arg    uint8  // the argument, if Width is 0
	Extent Extent // if Form is FormOwn
}

// An Extent says what follows the argument of a value of FormOwn, so that the value can
// be passed over without a Reader.
type Extent uint8

// The extents.
const (
	ExtentUnknown Extent = iota // only Spec.ReadOwn may pass the value
	ExtentNone
	ExtentBytes // as many as the argument says
	ExtentExt   // an extension's number, and then that many bytes
	ExtentTag   // one value
	ExtentOpen  // values up to Spec.Break
)

// A Spec describes a format.
type Spec struct {
	Nil, False, True byte
	Float32, Float64 byte // lead a float of full width

	// Head appends the lead byte and the argument of a value.
	Head func(b []byte, c Class, arg uint64) []byte
	// NegativeForm says how Head writes the argument of a large Negative.
	NegativeForm Form
	// Complement is [Reader.SetComplement] if Lead has FormMagnitude or
	// FormComplement. A format without them so links no big integers.
	Complement func(r *Reader, it *Item, arg uint64) error

	// Float, if set, appends a float that may have a special form: a NaN, or
	// one in which none of the bits of Plain32 or Plain64 is set.
	Float   func(b []byte, f float64, bits int) []byte
	Plain32 uint32
	Plain64 uint64

	Time func(b []byte, t time.Time) ([]byte, error)
	// Stamp, if set, says how Time writes seconds that fit 32 bits: after the first pair of
	// bytes in that width, or, if there are nanoseconds, after the second in a word that has
	// those from bit 34. The first byte of a pair is its lowest. A core.Decoder's Flat reads these as UTC.
	Stamp [2]uint16
	// BigInt appends an integer beyond 64 bits. If it is nil, that is decimal text.
	BigInt func(b []byte, z token.Big) []byte
	// Ext, Tag and Simple are nil if the format has no such values.
	Ext    func(b []byte, e token.Ext) ([]byte, error)
	Tag    func(b []byte, number uint64) []byte
	Simple func(b []byte, s token.Simple) ([]byte, error)

	// These go with Tag, so that a format without tags links neither. They are
	// walk.Tags, for token.Input, and [Reader.TaggedTime].
	TagWalker  config.Feature
	TaggedTime func(r *Reader, tag *Item) (time.Time, error)

	// OpenArray and OpenMap lead a container that Break ends. Break is 0 if the
	// format has none, and Open says to write every container so.
	OpenArray, OpenMap, Break byte
	Open                      bool
	// Counted says that Break is read but never written.
	Counted bool
	// Symbol, if set, writes a key as a symbol. [SymbolsBy] makes it.
	Symbol func(w *Writer, name string) error

	// Lead describes each lead byte.
	Lead func(byte) Lead
	// ReadOwn reads a value of FormOwn, whose lead byte and argument are in it.
	ReadOwn func(r *Reader, it *Item) error
	// AsTime, if set, converts an item that is neither a time nor RFC 3339 text.
	// AsTaggedTime takes its place for such an item under a tag.
	AsTime       func(it *Item) (time.Time, bool)
	AsTaggedTime func(tag uint64, content *Item) (time.Time, bool)
	// AnyInt, if set, returns what an any gets for an integer, which x holds in two's
	// complement. It goes with plan.Node.UsualAny.
	AnyInt func(lead byte, x uint64) any
	// Indirect, if set, reports whether the content of a tag is not its value.
	Indirect func(tag uint64) bool
	// QuickTime, if set, reads a time in its usual form from the start of b and
	// returns its size, or 0. b has at least QuickTimeSize bytes. It allocates no zone.
	QuickTime func(b []byte) (time.Time, int)
}

// QuickTimeSize is the least input that Spec.QuickTime is given.
const QuickTimeSize = 16

// Tables are a Spec with the tables that are made from it.
type Tables struct {
	Spec
	Heads    [classes]Heads
	Integers Integers
	Leads    [256]Lead
	Quick    [256]QuickLead
	// PlainNaN32 says that a float32 that is a NaN is written in full, with its own bits.
	PlainNaN32 bool
}

// Heads writes the heads of one class without a call or a chain of comparisons.
type Heads struct {
	// Small holds, for each argument below 256, up to three bytes of head, first
	// byte lowest, and their count in the top byte.
	Small [256]uint32
	// Wide is the narrowest form for a larger argument. Such an argument plus
	// Bias picks the form, and with Flip applied follows the lead byte.
	Wide       *WideForm
	Bias, Flip uint64
}

// A WideForm is a lead byte with an argument of a fixed width.
type WideForm struct {
	_     mem.Incomparable
	Max   uint64 // the largest argument
	Wider *WideForm
	Size  int   // of the whole head
	Shift uint8 // moves the argument to the top of a word
	Lead  byte
}

// NewTables makes the tables of s by trying its functions.
func NewTables(s Spec) *Tables {
	d := &Tables{Spec: s}
	for lead := range d.Leads {
		d.Leads[lead] = s.Lead(byte(lead))
		d.Quick[lead] = quickLeadOf(d.Leads[lead])
	}
	switch negative := &d.Heads[Negative]; s.NegativeForm {
	case FormMagnitude:
		negative.Bias = 1
	case FormSigned:
		negative.Flip = ^uint64(0)
	}
	space := make([]byte, 0, 9)
	d.PlainNaN32 = s.Float == nil || s.Float(space, token.Widen(math.Float32frombits(0x7f800001)), 32)[0] == s.Float32
	for c := range classes {
		h := &d.Heads[c]
		for arg := range h.Small {
			head := s.Head(space, c, uint64(arg))
			h.Small[arg] = uint32(len(head)) << 24
			for i, b := range head {
				h.Small[arg] |= uint32(b) << (8 * i)
			}
		}
		for length := 64; length >= bits.Len(256); length-- {
			head := s.Head(space, c, 1<<(length-1)-h.Bias)
			if h.Wide == nil || h.Wide.Lead != head[0] {
				h.Wide = &WideForm{Max: ^uint64(0) >> (64 - length), Wider: h.Wide, Size: len(head), Shift: uint8(72 - 8*len(head)), Lead: head[0]}
			}
		}
	}
	d.Integers.fill(&d.Heads)
	return d
}

// Tokens is the core.Tokens of some Tables. It is a type of its own, since each type that
// embeds Tables would get wrappers of these methods.
type Tokens struct{ Tables *Tables }

// NewWriter implements core.Tokens.
func (t *Tokens) NewWriter(*config.Config) token.Writer { return &Writer{Tables: t.Tables} }

// NewReader implements core.Tokens.
func (t *Tokens) NewReader() token.Reader { return t.Tables.newReader() }

func (t *Tables) newReader() *Reader {
	r := &Reader{Tables: t}
	r.TagWalker = t.TagWalker
	return r
}

// AppendArg appends a lead byte and an argument of the given width.
func AppendArg(b []byte, lead byte, arg uint64, width int) []byte {
	b = append(b, lead)
	for shift := 8 * (width - 1); shift >= 0; shift -= 8 {
		b = append(b, byte(arg>>shift))
	}
	return b
}

// Log2Width returns k such that 1<<k is the least of 1, 2, 4 and 8 bytes that hold arg.
func Log2Width(arg uint64) int { return bits.Len(uint(bits.Len64(arg|1)-1) >> 3) }

// BigEndian returns the number that b holds.
func BigEndian(b []byte) (x uint64) {
	for _, c := range b {
		x = x<<8 | uint64(c)
	}
	return x
}

// IsNaN32 reports whether word holds the bits of a float32 that is a NaN, for
// which a format may have a form of its own.
func IsNaN32(word uint32) bool { return word<<1 > 0xff<<24 }

// IsNaN64 is [IsNaN32] for a float64.
func IsNaN64(word uint64) bool { return word<<1 > 0x7ff<<53 }
