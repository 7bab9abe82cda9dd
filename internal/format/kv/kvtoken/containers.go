package kvtoken

import (
	"cmp"
	"slices"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/kv/kvwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// BeginArray implements token.Reader.
func (r *Reader) BeginArray() (int, error) { return r.begin(token.KindArray, r.rankElements) }

// ExpectFields says that the next map is for a struct, so that paths which
// differ in letter case lead to one value. fields may be nil.
func (r *Reader) ExpectFields(fields *plan.Layout) { r.fields = fields }

// BeginMap implements token.Reader. Indexes serve as keys too, but not for a
// struct that would ignore them all, nor if the Input is Exact.
func (r *Reader) BeginMap() (int, error) {
	fields := r.fields
	r.fields = nil
	if r.Exact() || fields != nil && fields.CatchAll == nil && fields.Named([]byte("0")) == nil {
		if kind, _ := r.Peek(); kind == token.KindArray {
			return 0, r.mismatch("map")
		}
	}
	return r.begin(token.KindMap, func(lines []line) (int, error) { return r.rankEntries(lines, fields) })
}

// begin opens a container. rank gives its lines their order, and counts its items.
func (r *Reader) begin(kind token.Kind, rank func([]line) (int, error)) (n int, err error) {
	if !r.loaded {
		if err := r.look(); err != nil {
			return 0, err
		}
		if len(r.head.Path) > len(r.frames) {
			r.push(frame{live: true})
			return token.Uncounted, nil
		}
	}
	value, isLeaf, err := r.leaf()
	switch {
	case err != nil:
		return 0, err
	case isLeaf && kvwire.KindOf(value) != kind:
		return 0, r.mismatch(kind.String())
	case isLeaf:
		r.push(frame{})
		return 0, nil
	}
	lines, from := r.current()
	n, err = rank(lines)
	if err != nil {
		return 0, err
	}
	r.push(frame{from: from, to: from, end: from + len(lines)})
	return n, nil
}

// push opens f, which takes over the key buffer of the last frame in its place.
func (r *Reader) push(f frame) {
	depth := len(r.frames)
	r.frames = slices.Grow(r.frames, 1)[:depth+1]
	f.key = r.frames[depth].key[:0]
	r.frames[depth] = f
}

// rankElements sorts lines by index. No index is believed: the length is the
// number of different ones, which must leave no gap.
func (r *Reader) rankElements(lines []line) (n int, err error) {
	depth := len(r.frames)
	for i := range lines {
		key := r.step(&lines[i], depth)
		lines[i].rank = kvwire.ParseIndex(r.text(key))
		if lines[i].rank < 0 {
			return 0, notAnIndex(r.text(key), key.Start)
		}
	}
	sortByRank(lines)
	for i := range lines {
		key := r.step(&lines[i], depth)
		if lines[i].rank > n {
			return 0, gap(r.text(key), n, key.Start)
		}
		n = lines[i].rank + 1
	}
	return n, nil
}

func notAnIndex(key []byte, at int) error {
	e := fault.Mismatch(at, "map", "array")
	e.Detail = "found the key " + fault.Clip(key) + ", want the index of an array element"
	return e
}

func gap(key []byte, missing, at int) error {
	return fault.New(fault.ErrLimit, at, "index %s is beyond the array, which has no element %d; indexes count from 0 without gaps", fault.Clip(key), missing)
}

// rankEntries brings the lines of each key together, where the first of them
// stands. Keys that select the same one of fields, which may be nil, count as one.
func (r *Reader) rankEntries(lines []line, fields *plan.Layout) (n int, _ error) {
	const (
		rankCost = 64 // of an entry in a map that no longer fits the stack
		shortKey = 32 // which its line has paid for
	)
	depth, ranks := len(r.frames), map[string]int{}
	strict := r.Config.Has(config.RejectDuplicateKeys)
	for i := range lines {
		l := &lines[i]
		key, err := r.unquote(r.text(r.step(l, depth)))
		if err != nil {
			return 0, err
		}
		var f *plan.Field
		if fields != nil {
			f = fields.Lookup(key)
		}
		if f == nil && len(key) > shortKey && !r.Spend(int64(len(key))) { // the safe build copies it
			return 0, r.OverBudget(r.place(l, depth))
		}
		var name string
		if f != nil {
			name = f.Name
		} else {
			name = mem.AsString(key)
		}
		rank, known := ranks[name]
		if !known {
			if len(ranks) >= 8 && !r.Spend(rankCost) {
				return 0, r.OverBudget(r.place(l, depth))
			}
			ranks[name] = n
		}
		// A second value stays an entry of its own, for the caller to refuse.
		if !known || strict && l.length == depth+1 {
			rank = n
			n++
		}
		l.rank = rank
	}
	sortByRank(lines)
	return n, nil
}

func sortByRank(lines []line) {
	slices.SortFunc(lines, func(a, b line) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.first, b.first)) })
}

// next moves the innermost container to its next item, or closes it.
func (r *Reader) next() (bool, error) {
	f := &r.frames[len(r.frames)-1]
	if f.live {
		return r.nextLive()
	}
	if f.to == f.end {
		r.frames = r.frames[:len(r.frames)-1]
		return false, nil
	}
	for f.from = f.to; f.to < f.end && r.lines[f.to].rank == r.lines[f.from].rank; {
		f.to++
	}
	return true, nil
}

// NextElement implements token.Reader.
func (r *Reader) NextElement(n, i int) (bool, error) {
	more, err := r.next()
	if !more || n != token.Uncounted {
		return more, err
	}
	step := r.head.Path[len(r.frames)-1]
	key, at := r.headText(step), r.Pos+step.Start
	switch index := kvwire.ParseIndex(key); {
	case index < 0:
		return false, notAnIndex(key, at)
	case index > i:
		return false, gap(key, i, at)
	case index < i:
		return false, fault.New(fault.ErrSyntax, at, "element %d comes after element %d; an array that is streamed must be in order", index, i-1)
	}
	return true, nil
}

// NextEntry implements token.Reader.
func (r *Reader) NextEntry(int, int) (more bool, err error) {
	r.atKey, err = r.next()
	return r.atKey, err
}

// Key implements token.Reader.
func (r *Reader) Key() ([]byte, error) {
	depth := len(r.frames) - 1
	f := &r.frames[depth]
	r.atKey = false
	if f.live {
		return f.key, nil
	}
	return r.unquote(r.text(r.step(&r.lines[f.from], depth)))
}
