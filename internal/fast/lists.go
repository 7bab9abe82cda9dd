//go:build !godwit.safe

package fast

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/mem"
)

// A text format does not say how long a container is. Its items are therefore
// gathered in a scratch list, and the result is allocated once, at the right size.

// A List is a slice of scratch items. It is all zero while it is idle.
type List = Link[mem.Slice]

// Lists gives out the scratch lists of one container's program.
type Lists struct {
	_ mem.Incomparable

	Item *mem.Type
	// Lends says that a user's method sees the address of an item and may keep
	// it. Items must then lie in memory that is never used again.
	Lends bool

	slot  *Slot
	slice *mem.Type
}

// ListsOf prepares lists of item.
func ListsOf(item *mem.Type, lends bool, slots *Slots) Lists {
	return Lists{Item: item, Lends: lends, slot: slots.New(), slice: item.Slice()}
}

// At returns the address of item i of s.
func (k *Lists) At(s *mem.Slice, i int) mem.Pointer { return mem.Add(s.Data, uintptr(i)*k.Item.Size) }

// Take returns an empty list.
func (k *Lists) Take(d *Decoding) *List { return Take[mem.Slice](&d.Scratch, k.slot) }

// Give takes back a list whose items are zero.
func (k *Lists) Give(d *Decoding, l *List) {
	l.Value.Len = 0
	Give(&d.Scratch, k.slot, l, uintptr(l.Value.Cap)*k.Item.Size)
}

// maxCopied is the size in bytes above which a list becomes the result itself.
const maxCopied = 256 << 10

// Settle moves the items of l, which came from Buf[at:], to dst, and takes l back.
func (k *Lists) Settle(d *Decoding, dst *mem.Slice, l *List, at int) {
	items := &l.Value
	size := items.Len * int(k.Item.Size)
	if size > maxCopied {
		*dst = *items
		return
	}
	d.Slab.MakeSlice(dst, k.Item, items.Len, d.Rest(at))
	if k.Item.Pointers {
		reflect.Copy(k.slice.Value(mem.Pointer(dst)), k.slice.Value(mem.Pointer(items)))
		k.Item.Clear(items.Data, items.Len)
	} else {
		from := mem.Elements[byte](items.Data, size)
		copy(mem.Elements[byte](dst.Data, size), from)
		clear(from)
	}
	k.Give(d, l)
}

// SettleOf is [Lists.Settle] for a type that is known to the compiler, and a dst
// with no capacity. It leaves *items empty, for the caller to keep.
func SettleOf[T any](d *Decoding, dst, items *[]T, elem *mem.Type, at int) {
	size := len(*items) * int(elem.Size)
	if size > maxCopied {
		*dst, *items = *items, nil
		return
	}
	ElementsOf(d, dst, elem, len(*items), at)
	copy(*dst, *items)
	clear(*items)
	*items = (*items)[:0]
}
