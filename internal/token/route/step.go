package route

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"github.com/godwit-codec/godwit/internal/token"
)

// A Step selects an element of an array or an entry of a map. It has three spellings:
//
//	.7      the key that is the string "7" or the integer 7
//	["7"]   the key that is the string "7"
//	[7]     element 7, or the key that is no string and prints as 7; in a text format, the key "7"
//
// The zero Step selects nothing.
type Step struct {
	Name    string
	Integer int64 // what Name spells, if the Step IsInteger
	// If the Step IsNamed, Head holds the first eight bytes of Name, the first lowest, and
	// Mask has the bits of as many as there are.
	Head, Mask uint64
	traits     traits
}

type traits uint8

const (
	named     traits = 1 << iota // it follows a dot, or has quotes
	bracketed                    // it stands in brackets without quotes
	integer
	plain
)

// IsNamed reports whether s may select a key that is a string in a binary format.
func (s *Step) IsNamed() bool { return s.traits&named != 0 }

// IsInteger reports whether s selects the key that is s.Integer.
func (s *Step) IsInteger() bool { return s.traits&integer != 0 }

// IsIndex reports whether s selects element s.Integer of an array.
func (s *Step) IsIndex() bool {
	return s.traits&(bracketed|integer) == bracketed|integer && s.Integer >= 0
}

// IsPlain reports whether s.Name is not empty, and has no character that JSON must escape
// or that stands for invalid text.
func (s *Step) IsPlain() bool { return s.traits&plain != 0 }

// SelectsText reports whether s selects the key that is the given string or bytes.
// onlyText says that the format has no other keys.
func (s *Step) SelectsText(key []byte, onlyText bool) bool {
	return (s.IsNamed() || onlyText && s.traits&bracketed != 0) && string(key) == s.Name
}

// SelectsInt reports whether s selects the key x.
func (s *Step) SelectsInt(x int64) bool { return s.IsInteger() && s.Integer == x }

// SelectsUint reports whether s selects the key x.
func (s *Step) SelectsUint(x uint64) bool {
	if x <= math.MaxInt64 {
		return s.SelectsInt(int64(x))
	}
	var space [20]byte
	return s.spells(strconv.AppendUint(space[:0], x, 10))
}

// SelectsFloat reports whether s selects the key f.
func (s *Step) SelectsFloat(f float64) bool {
	var space [32]byte
	return s.spells(strconv.AppendFloat(space[:0], f, 'g', -1, 64))
}

// SelectsBool reports whether s selects the key b.
func (s *Step) SelectsBool(b bool) bool { return s.spells([]byte(strconv.FormatBool(b))) }

// SelectsNil reports whether s selects the key nil.
func (s *Step) SelectsNil() bool { return s.spells([]byte("nil")) }

func (s *Step) spells(key []byte) bool { return s.traits&bracketed != 0 && s.Name == string(key) }

func (s *Step) setName(name string, t traits) {
	s.Name, s.traits = name, t
	if len(name) >= 8 {
		s.Head, s.Mask = binary.LittleEndian.Uint64([]byte(name[:8])), math.MaxUint64
		return
	}
	var head uint64
	for i := len(name) - 1; i >= 0; i-- {
		head = head<<8 | uint64(name[i])
	}
	s.Head, s.Mask = head, 1<<(8*uint(len(name))&63)-1
}

// noteInteger makes s select an integer if its name is spelled as one is printed.
func (s *Step) noteInteger() {
	if digits := strings.TrimPrefix(s.Name, "-"); s.Name == "0" || digits != "" && digits[0]-'1' < 9 {
		if n, ok := token.ParseInt(s.Name); ok {
			s.Integer, s.traits = n, s.traits|integer
		}
	}
}
