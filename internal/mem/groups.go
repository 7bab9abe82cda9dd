//go:build !godwit.safe

package mem

import (
	"math/bits"
	"reflect"
	"sync/atomic"
	"unsafe"
)

// This file reads a map's entries where the runtime keeps them, since starting a range
// takes longer than writing a small map does. It never writes there. The two structs
// mirror the start of those in internal/runtime/maps, and are believed only on the Go
// versions of viewsTested, once a sample of the map's type has read as it ranges.

type mapHeader struct {
	_         uint64
	_         uintptr
	directory Pointer // the only group if tables is 0
	tables    uintptr
	_, _      uint8
	writing   uint8
}

type mapTable struct {
	_      [4]uint16
	_      int
	groups Pointer
	last   uint64 // the index of the last group
}

// A group is a control word and then eight slots, each a key and a value. The top bit
// of a slot's control byte is clear if the slot is in use.
const (
	groupSlots   = 8
	controlSize  = 8
	controlFree  = 0x8080808080808080
	largestValue = 128 // a slot holds a pointer to a larger one
)

// An Entry is the addresses of a key and its value.
type Entry struct{ Key, Value Pointer }

// At returns address i of the list of entries that starts at e, in which keys and values take turns.
func (e *Entry) At(i int) Pointer { return *(*Pointer)(Add(Pointer(e), uintptr(i)*SizeOf[Pointer]())) }

// Groups is the layout of the groups of one map type.
type Groups struct {
	slot, value uintptr // the size of a slot, and the offset of its value
	indirect    bool
}

// Groups returns the layout of m's maps, or nil if they may not be read in place.
func (m *Map) Groups() *Groups {
	if !viewsTested || racing {
		return nil
	}
	// Nothing pads this type's slots, so wherever they are, the guess stays inside a group.
	if groupsKnown.Load() || LeanMapOf(reflect.TypeFor[map[int64]uint64]()).checkedGroups() != nil {
		groupsKnown.Store(true)
		return m.checkedGroups()
	}
	return nil
}

var groupsKnown atomic.Bool

func (m *Map) checkedGroups() *Groups {
	key, value := m.KeyType.Type, m.ValueType.Type
	if kind := key.Kind(); kind != reflect.String && (kind < reflect.Int || kind > reflect.Uintptr) || value.Size() == 0 {
		return nil
	}
	g := &Groups{indirect: value.Size() > largestValue}
	if g.indirect {
		value = reflect.TypeFor[Pointer]()
	}
	g.value = roundUp(key.Size(), value.Align())
	g.slot = roundUp(g.value+value.Size(), max(key.Align(), value.Align()))
	if !m.agrees(g, groupSlots) || !m.agrees(g, len(marks)) {
		return nil
	}
	return g
}

func roundUp(n uintptr, align int) uintptr { return (n + uintptr(align-1)) &^ uintptr(align-1) }

// marks gives each entry of a sample an address of its own.
var marks [2*groupSlots + 1]byte

// agrees reports whether a sample of count entries reads by g as it ranges. It compares
// bytes, so follows no pointer that a wrong layout would make up.
func (m *Map) agrees(g *Groups, count int) bool {
	var sample Pointer
	m.Make(Pointer(&sample), 0)
	key, value := m.KeyType.New(), m.ValueType.New()
	for i := range count {
		if m.KeyType.shape == likeString {
			*(*string)(key) = AsString(marks[:i+1])
		} else {
			Store8(key, 0, byte(i+1))
		}
		// A pointer-sized word may hold a variable's address, whatever its type.
		if m.ValueType.Pointers {
			*(*Pointer)(value) = Pointer(&marks[i])
		} else {
			Store8(value, 0, byte(i+1))
		}
		m.storeApart(Pointer(&sample), key, value)
	}
	entries := make([]Entry, count)
	if !g.List(Pointer(&sample), entries) {
		return false
	}
	for iter := m.typ.Value(Pointer(&sample)).MapRange(); iter.Next(); {
		m.KeyType.Value(key).SetIterKey(iter)
		m.ValueType.Value(value).SetIterValue(iter)
		for _, e := range entries {
			if m.KeyType.same(key, e.Key) && m.ValueType.same(value, e.Value) {
				count--
			}
		}
	}
	return count == 0
}

func (t *Type) same(p, q Pointer) bool { return StringAt(p, int(t.Size)) == StringAt(q, int(t.Size)) }

// List sets entries to those of the map at p, which has that many and at least one. The
// addresses are the map's own: they are for reading, while the map does not change.
// It reports false if another goroutine is seen to write, which a range then reports.
func (g *Groups) List(p Pointer, entries []Entry) bool {
	h := *(**mapHeader)(p)
	if h == nil {
		return false
	}
	// A map that grows sets these two in turn, and a mismatched pair must not be followed.
	directory, tables := atomic.LoadPointer(&h.directory), atomic.LoadUintptr(&h.tables)
	if h.writing != 0 || directory == nil || directory != atomic.LoadPointer(&h.directory) || tables != atomic.LoadUintptr(&h.tables) {
		return false
	}
	found := 0
	if tables == 0 {
		found = g.listGroup(directory, entries, 0)
	} else {
		found = g.listTables(unsafe.Slice((**mapTable)(directory), tables), entries)
	}
	return found == len(entries) && (!g.indirect || follow(entries)) && h.writing == 0
}

// listGroup sets the entries from found on, and returns how many there are then.
func (g *Groups) listGroup(group Pointer, entries []Entry, found int) int {
	for used := ^*(*uint64)(group) & controlFree; used != 0 && uint(found) < uint(len(entries)); used &= used - 1 {
		key := Add(group, controlSize+uintptr(bits.TrailingZeros64(used)>>3)*g.slot)
		entries[found] = Entry{key, Add(key, g.value)}
		found++
	}
	return found
}

func (g *Groups) listTables(directory []*mapTable, entries []Entry) (found int) {
	for i, t := range directory {
		if i > 0 && t == directory[i-1] { // a table may have several places in a row
			continue
		}
		for k := range uintptr(t.last) + 1 {
			found = g.listGroup(Add(t.groups, k*(controlSize+groupSlots*g.slot)), entries, found)
		}
	}
	return found
}

// follow replaces each Value by the pointer that it holds, and reports false if one is nil.
func follow(entries []Entry) bool {
	for i := range entries {
		entries[i].Value = *(*Pointer)(entries[i].Value)
		if entries[i].Value == nil {
			return false
		}
	}
	return true
}
