//go:build !godwit.safe

package fast

import "github.com/godwit-codec/godwit/internal/mem"

// The most bytes of input, and the most strings, of a value that is read with no Decoding.
const (
	FlatInput   = 512
	FlatStrings = 16
)

// FlatTexts are the strings of such a value, which wait until all of it has been read and
// then share one allocation of their exact size. It belongs on the stack.
type FlatTexts struct {
	count, total int
	list         [FlatStrings]struct {
		offset      uint32
		start, size uint16
	}
}

// Add notes that the size bytes from start in the input are for the string at offset in the value.
func (t *FlatTexts) Add(offset uintptr, start, size int) {
	text := &t.list[t.count%FlatStrings]
	text.offset, text.start, text.size = uint32(offset), uint16(start), uint16(size)
	t.count, t.total = t.count+1, t.total+size
}

// Keep sets the strings of the value at p from input.
func (t *FlatTexts) Keep(input []byte, p mem.Pointer) {
	var chunk []byte
	if t.total > 0 {
		chunk = make([]byte, t.total)
	}
	for _, text := range t.list[:t.count] {
		kept := ""
		if size := int(text.size); size > 0 {
			copy(chunk, input[text.start:][:size])
			kept, chunk = mem.AsString(chunk[:size]), chunk[size:]
		}
		*(*string)(mem.Add(p, uintptr(text.offset))) = kept
	}
}
