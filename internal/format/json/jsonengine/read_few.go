//go:build !godwit.safe

package jsonengine

import (
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// Tags, labels and headers are mostly a few strings of plain ASCII, with no whitespace
// between them. A first pass finds where those end, and the result is then made at its
// size, with no scratch list. For any other input these methods return 0, having
// charged nothing.

// plainEnd returns the index of the closing quote of the string at i, if that is plain
// ASCII and something follows it. Otherwise it returns 0.
func (r reader) plainEnd(i int) int {
	if i < len(r.Buf) && r.at(i) == '"' {
		if end := jsonwire.ScanASCII(r.Buf, i+1); end+1 < len(r.Buf) && r.at(end) == '"' {
			return end
		}
	}
	return 0
}

// keep returns the text between the quotes at i and end, which the budget covers.
func (r reader) keep(i, end int) (s string) {
	if size := end - (i + 1); r.IsShort(i+1, uint64(size)) {
		return r.KeepShort(i+1, size)
	}
	if r.Aliases {
		return mem.AsString(r.Buf[i+1 : end])
	}
	r.stringAfter(&s, i, end)
	return s
}

// fewStrings reads the array at i into the nil slice dst.
func (r reader) fewStrings(prog *readProgram, dst *mem.Slice, i int) int {
	var ends [8]int
	count, gap, room, cost := 0, i, 0, int64(0)
	for more := true; more; more = r.at(gap) == ',' {
		end := r.plainEnd(gap + 1)
		if end == 0 || count == len(ends) {
			return 0
		}
		if count == room {
			room = fast.Doubled(count)
			cost += int64(room) * prog.node.Cost.Item
		}
		ends[count], count, gap = end, count+1, end+1
	}
	if r.at(gap) != ']' || cost+int64(gap-i) > r.Budget {
		return 0
	}
	r.Budget -= cost
	if count == 1 {
		*(*[]string)(mem.Pointer(dst)) = r.Slab.Listed(r.keep(i+1, ends[0]))
		return gap + 1
	}
	r.Slab.MakeSlice(dst, prog.elem.typ, count, r.Rest(i))
	for n, end := range ends[:count] {
		*(*string)(prog.lists.At(dst, n)), i = r.keep(i+1, end), end+1
	}
	return gap + 1
}

// fewPairs reads the object at i into the nil map at p.
func (r reader) fewPairs(prog *readProgram, p *map[string]string, i int) int {
	var ends [16]struct{ key, value int }
	count, gap := 0, i
	for more := true; more; more = r.at(gap) == ',' {
		key := r.plainEnd(gap + 1)
		if key == 0 || count == len(ends) || r.at(key+1) != ':' {
			return 0
		}
		value := r.plainEnd(key + len(`":`))
		if value == 0 {
			return 0
		}
		ends[count].key, ends[count].value, count, gap = key, value, count+1, value+1
	}
	budget, cost := r.Budget, prog.node.Cost.NewMap(token.Uncounted)+int64(count)*prog.node.Cost.Item
	if r.at(gap) != '}' || cost+int64(gap-i) > budget {
		return 0
	}
	r.Budget -= cost
	m := make(map[string]string, count)
	for _, end := range ends[:count] {
		key := r.keep(i+1, end.key)
		if r.Aliases { // a key is charged even then
			r.Budget -= int64(len(key))
		}
		m[key], i = r.keep(end.key+len(`":`), end.value), end.value+1
	}
	if len(m) < count && prog.node.TracksKeys {
		r.Budget = budget
		return 0
	}
	*p = m
	return gap + 1
}
