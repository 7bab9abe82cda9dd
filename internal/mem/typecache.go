package mem

import (
	"reflect"
	"sync/atomic"
)

// A TypeCache maps types to values. Get takes no lock and may run at any
// time; the caller keeps calls of Put apart. The zero value is empty.
// It is not generic, since each instance would add 5 kB to a program.
type TypeCache struct {
	_ Incomparable

	slots atomic.Pointer[[]atomic.Pointer[cacheEntry]] // open addressing, at most half full
	used  int
}

type cacheEntry struct {
	_ Incomparable

	key   reflect.Type // keeps the type alive, so that id stays its own
	id    uintptr
	value any
}

// Get returns the value of t, or nil.
func (c *TypeCache) Get(t reflect.Type) any {
	table := c.slots.Load()
	if table == nil {
		return nil
	}
	slots, id := *table, typeID(t)
	for i := spread(id); ; i++ {
		e := slots[i&uint(len(slots)-1)].Load()
		if e == nil {
			return nil
		}
		if e.id == id {
			return e.value
		}
	}
}

// Put adds t, which must be absent.
func (c *TypeCache) Put(t reflect.Type, value any) {
	var slots []atomic.Pointer[cacheEntry]
	if table := c.slots.Load(); table != nil {
		slots = *table
	}
	c.used++
	if 2*c.used > len(slots) {
		larger := make([]atomic.Pointer[cacheEntry], max(32, 2*len(slots)))
		for i := range slots {
			if e := slots[i].Load(); e != nil {
				place(larger, e)
			}
		}
		c.slots.Store(&larger)
		slots = larger
	}
	place(slots, &cacheEntry{key: t, id: typeID(t), value: value})
}

func place(slots []atomic.Pointer[cacheEntry], e *cacheEntry) {
	i := spread(e.id)
	for !slots[i&uint(len(slots)-1)].CompareAndSwap(nil, e) {
		i++
	}
}

// spread is Fibonacci hashing.
func spread(id uintptr) uint { return uint(uint64(id) * 0x9e3779b97f4a7c15 >> 40) }
