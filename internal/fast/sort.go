package fast

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// Sort puts order, a list of indexes into keys, in the order of those keys.
//
// It sorts plain integers, each made of an index and, above that, the first bytes
// of its key after those that all the keys share, and then sorts each run of ties
// in the same way. Only keys that tie again and again are compared as strings.
func Sort(order []uint64, keys []string) { sortAfter(order, keys, 0, maxPasses) }

// maxPasses is how often a key is looked at before comparison takes over. A pass may
// settle as little as one key, so without a bound the work would be quadratic.
const maxPasses = 8

// sortAfter is [Sort] for keys that share their first bytes, in at most so many passes.
// It returns how often it has looked at a key.
func sortAfter(order []uint64, keys []string, shared, passes int) (looks int) {
	for len(order) > 1 {
		if passes == 0 {
			return looks + sortByComparison(order, keys, shared)
		}
		passes--
		looks += len(order)
		shared = sharedLength(order, keys, shared)
		// A key that ends there comes first, but padded with zeros it could tie.
		ended := slices.IndexFunc(order, func(i uint64) bool { return len(keys[i]) == shared })
		if ended < 0 {
			break
		}
		order[0], order[ended] = order[ended], order[0]
		order = order[1:]
	}
	if len(order) < 2 {
		return looks
	}
	index := uint64(1)<<bits.Len(uint(len(keys))) - 1
	for n, i := range order {
		order[n] |= leadingBytes(keys[i][shared:]) &^ index
	}
	sortWords(order)
	for len(order) > 0 {
		ties := 1
		for ties < len(order) && order[ties]^order[0] <= index {
			order[ties] &= index
			ties++
		}
		order[0] &= index
		if ties > 1 {
			looks += sortAfter(order[:ties], keys, shared, passes)
		}
		order = order[ties:]
	}
	return looks
}

// sortByComparison is the last resort of sortAfter. It is a heapsort, which adds less
// to a program than another instance of package slices' sort.
func sortByComparison(order []uint64, keys []string, shared int) (looks int) {
	before := func(i, j int) bool {
		looks += 2
		return keys[order[i]][shared:] < keys[order[j]][shared:]
	}
	sink := func(i, size int) {
		for child := 2*i + 1; child < size; i, child = child, 2*child+1 {
			if child+1 < size && before(child, child+1) {
				child++
			}
			if !before(i, child) {
				return
			}
			order[i], order[child] = order[child], order[i]
		}
	}
	for i := len(order)/2 - 1; i >= 0; i-- {
		sink(i, len(order))
	}
	for last := len(order) - 1; last > 0; last-- {
		order[0], order[last] = order[last], order[0]
		sink(0, last)
	}
	return looks
}

// sharedLength returns the length of the prefix that the listed keys share,
// which is known to be at least least.
func sharedLength(order []uint64, keys []string, least int) int {
	prefix := keys[order[0]]
	for _, i := range order[1:] {
		key, n := keys[i], least
		for n < len(prefix) && n < len(key) && key[n] == prefix[n] {
			n++
		}
		prefix = prefix[:n]
		if n == least {
			break
		}
	}
	return len(prefix)
}

func sortWords(words []uint64) {
	if len(words) > 8 {
		slices.Sort(words)
		return
	}
	// An insertion sort with no branch on the words, whose order is random.
	for i := 1; i < len(words); i++ {
		x := words[i]
		for j, y := range words[:i] {
			words[j], x = min(x, y), max(x, y)
		}
		words[i] = x
	}
}

// leadingBytes returns the first eight bytes of s, padded with zeros, as a
// number that sorts as they do.
func leadingBytes(s string) (w uint64) {
	if len(s) >= 8 {
		return binary.BigEndian.Uint64([]byte(s[:8]))
	}
	if n := len(s); n >= 4 { // the two halves may overlap
		return uint64(binary.BigEndian.Uint32([]byte(s[:4])))<<32 | uint64(binary.BigEndian.Uint32([]byte(s[n-4:])))<<((64-8*n)&63)
	}
	for i := range len(s) {
		w |= uint64(s[i]) << ((56 - 8*i) & 63)
	}
	return w
}
