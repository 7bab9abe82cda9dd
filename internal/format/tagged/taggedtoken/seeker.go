//go:build !godwit.safe

package taggedtoken

import (
	"encoding/binary"
	"math"

	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/token/route"
)

// A seeker is the route.Seeker of every tagged format. Since each head states how many
// values it holds, passing any number of nested values takes one counter and no stack.
// Its tables go by lead bytes, and are arrays of bytes so that a lookup is one load.
type seeker struct {
	// sizes holds the size of an item that its lead byte decides, or 0, and items how
	// many values follow as parts of it.
	sizes, items [256]uint8
	// heads holds the size of what comes before the contents of an item, or 0 if it has no rule
	// for them. Each unit of its argument, which has the given width, stands for so many bytes and values.
	heads, widths, bytes, values [256]uint8
	// briefs is heads for the items whose argument is one byte that counts bytes.
	briefs [256]uint8
	// names and briefNames are sizes and briefs for strings and bytes alone.
	names, briefNames [256]uint8
	Tables
}

// NewSeeker returns the shortcut along paths.
func (t *Tokens) NewSeeker() route.Seeker {
	s := &seeker{Tables: *t.Tables}
	for c, l := range &s.Leads {
		head, content := 1+l.Width, uint8(0)
		switch own := l.Form == FormOwn; {
		case l.Form == FormInvalid, own && (l.Extent == ExtentUnknown || l.Extent == ExtentOpen):
			continue
		case l.Form == FormString, l.Form == FormBytes, own && l.Extent == ExtentBytes:
			s.bytes[c] = 1
		case own && l.Extent == ExtentExt:
			head, s.bytes[c] = head+1, 1
		case own && l.Extent == ExtentTag:
			content = 1
		case l.Form == FormArray:
			s.values[c] = 1
		case l.Form == FormMap:
			s.values[c] = 2
		}
		s.heads[c], s.widths[c] = head, l.Width
		if l.Width == 0 || s.bytes[c]+s.values[c] == 0 {
			s.sizes[c], s.items[c] = head+s.bytes[c]*l.Arg, content+s.values[c]*l.Arg
		} else if l.Width == 1 && s.bytes[c] == 1 {
			s.briefs[c] = head
		}
		if l.Form == FormString || l.Form == FormBytes {
			s.names[c], s.briefNames[c] = s.sizes[c], s.briefs[c]
		}
	}
	return s
}

// Follow implements route.Seeker.
func (s *seeker) Follow(b []byte, i int, steps []route.Step, kind token.Kind) (route.Progress, route.Leaf) {
	for k := range steps {
		next := s.usualChild(mem.Data(b), len(b), i, &steps[k])
		if next == 0 {
			var outcome route.Outcome
			next, outcome = s.child(b, i, &steps[k])
			if outcome != route.Found {
				return route.Progress{Taken: k, At: i, Outcome: outcome}, route.Leaf{}
			}
		}
		i = next
	}
	word, end := s.leaf(b, i, kind)
	return route.Progress{Taken: len(steps), At: i, Outcome: route.Found}, route.Leaf{Word: word, End: end}
}

// usualChild is child for a key that is there, in a map whose keys are short strings and whose
// values have no length wider than two bytes. Otherwise it returns 0. It calls nothing, so that its
// state stays in registers. The input is the size bytes at p, and each load is checked against that.
func (s *seeker) usualChild(p mem.Pointer, size, i int, step *route.Step) int {
	last := size - 2 // a key, a value and the value that is sought take three bytes
	if size < 8 || i >= last || !step.IsNamed() {
		return 0
	}
	c := mem.Load8(p, i)
	if s.values[c] != 2 {
		return 0
	}
	left := int(s.items[c])
	if left == 0 {
		if s.widths[c]-1 > 1 {
			return 0
		}
		left = 2 * shortArgument(p, i, s.widths[c])
	}
	for i += int(s.heads[c]); left > 0 && uint(i) < uint(last); left -= 2 {
		c := mem.Load8(p, i)
		length := int(s.names[c]) - 1
		if length < 0 {
			if s.briefNames[c] == 0 {
				return 0
			}
			i++
			length = int(mem.Load8(p, i))
		}
		i += 1 + length
		if length == len(step.Name) && uint(i) < uint(size) {
			// The first word is loaded from further back if the input ends too soon.
			from := min(i-length, size-8)
			same := mem.Load64(p, from)>>(8*uint(i-length-from)&63)&step.Mask == step.Head
			for ; same && length > 8; length -= 8 {
				same = mem.Load64(p, i-len(step.Name)+length-8) == mem.Load64(mem.StringData(step.Name), length-8)
			}
			if same {
				return i
			}
		}
		for values := 1; values > 0; values-- {
			if uint(i) >= uint(last) {
				return 0
			}
			c := mem.Load8(p, i)
			if fixed := s.sizes[c]; fixed != 0 {
				i, values = i+int(fixed), values+int(s.items[c])
			} else if head := s.briefs[c]; head != 0 {
				i += int(head) + int(mem.Load8(p, i+1))
			} else if s.widths[c]-1 <= 1 && values < size {
				arg := shortArgument(p, i, s.widths[c])
				i, values = i+int(s.heads[c])+arg*int(s.bytes[c]), values+arg*int(s.values[c])
			} else {
				return 0
			}
		}
	}
	return 0
}

// shortArgument returns the argument, of one or two bytes, of the head at p+i, where there are three.
func shortArgument(p mem.Pointer, i int, width uint8) int {
	if width == 1 {
		return int(mem.Load8(p, i+1))
	}
	return int(mem.Load8(p, i+1))<<8 | int(mem.Load8(p, i+2))
}

// argumentAt returns the argument of the head at b[i:], which has the given width, or the
// largest number if that is cut short.
func argumentAt(b []byte, i int, width uint8) uint64 {
	if i+9 <= len(b) {
		return binary.BigEndian.Uint64(b[i+1:i+9:i+9]) >> (64 - 8*width)
	}
	if end := i + 1 + int(width); end <= len(b) {
		return BigEndian(b[i+1 : end])
	}
	return math.MaxUint64
}

// deepestOpen bounds the nesting of containers without a length, which do take stack.
const deepestOpen = 64

// skip returns the end of the left values at b[i:], or a place beyond b if it cannot tell.
func (s *seeker) skip(b []byte, i int, left int64, levels int) int {
	for {
		i, left = s.skipCounted(b, i, left)
		if left == 0 {
			return i
		}
		if uint(i) >= uint(len(b)) || s.Leads[b[i]].Form != FormOwn || s.Leads[b[i]].Extent != ExtentOpen || levels == 0 {
			return lost
		}
		for i++; uint(i) < uint(len(b)) && b[i] != s.Break; {
			i = s.skip(b, i, 1, levels-1)
		}
		if uint(i) >= uint(len(b)) {
			return lost
		}
		i, left = i+1, left-1
	}
}

// lost is a place beyond any input.
const lost = math.MaxInt

// skipCounted is skip as far as heads state their lengths. It returns where it has stopped, and
// how many values are left. It calls nothing, so that its state stays in registers.
func (s *seeker) skipCounted(b []byte, i int, left int64) (int, int64) {
	for ; left > 0 && uint(i) < uint(len(b)); left-- {
		c := b[i]
		if size := s.sizes[c]; size != 0 {
			i, left = i+int(size), left+int64(s.items[c])
			continue
		}
		if head := s.briefs[c]; head != 0 && uint(i+1) < uint(len(b)) {
			i += int(head) + int(b[i+1])
			continue
		}
		arg := argumentAt(b, i, s.widths[c])
		if s.heads[c] == 0 || arg > uint64(len(b)-i) || left > int64(len(b)) {
			break
		}
		i, left = i+int(s.heads[c])+int(arg)*int(s.bytes[c]), left+int64(arg)*int64(s.values[c])
	}
	return i, left
}

// untilBreak is the length of a container that has none.
const untilBreak = math.MaxUint64

// child returns where the value starts that step selects in the value at b[i:].
func (s *seeker) child(b []byte, i int, step *route.Step) (int, route.Outcome) {
	for uint(i) < uint(len(b)) {
		c := b[i]
		l := &s.Leads[c]
		arg := uint64(l.Arg)
		if l.Width > 0 {
			arg = argumentAt(b, i, l.Width)
			if arg == untilBreak {
				break
			}
		}
		i += 1 + int(l.Width)
		switch {
		case l.Form == FormMap:
			return s.entry(b, i, arg, step)
		case l.Form == FormArray:
			return s.element(b, i, arg, step)
		case l.Form != FormOwn:
			return 0, route.Unsure
		case l.Extent == ExtentOpen && c == s.OpenMap:
			return s.entry(b, i, untilBreak, step)
		case l.Extent == ExtentOpen && c == s.OpenArray:
			return s.element(b, i, untilBreak, step)
		case l.Extent != ExtentTag || s.Indirect != nil && s.Indirect(arg):
			return 0, route.Unsure
		}
	}
	return 0, route.Unsure
}

// element is child for an array of n elements that start at b[i:].
func (s *seeker) element(b []byte, i int, n uint64, step *route.Step) (int, route.Outcome) {
	switch {
	case !step.IsIndex():
		return 0, route.Unsure
	case uint64(step.Integer) >= n:
		return 0, route.Absent
	case n != untilBreak && step.Integer <= int64(len(b)):
		if step.Integer > 0 {
			i = s.skip(b, i, step.Integer, deepestOpen)
		}
		return startAt(b, i)
	}
	for left := step.Integer; uint(i) < uint(len(b)); left-- {
		if n == untilBreak && b[i] == s.Break {
			return 0, route.Absent
		}
		if left == 0 {
			return i, route.Found
		}
		i = s.skip(b, i, 1, deepestOpen)
	}
	return 0, route.Unsure
}

// startAt returns the results of child for a value that is due at b[i:].
func startAt(b []byte, i int) (int, route.Outcome) {
	if uint(i) < uint(len(b)) {
		return i, route.Found
	}
	return 0, route.Unsure
}

// entry is child for a map of n entries that start at b[i:].
func (s *seeker) entry(b []byte, i int, n uint64, step *route.Step) (int, route.Outcome) {
	for left := n; left > 0; left-- {
		if uint(i) >= uint(len(b)) {
			return 0, route.Unsure
		}
		switch l := &s.Leads[b[i]]; {
		case l.Form == FormString || l.Form == FormBytes:
			size := uint64(l.Arg)
			if l.Width > 0 {
				size = argumentAt(b, i, l.Width)
			}
			i += 1 + int(l.Width)
			if i > len(b) || size >= uint64(len(b)-i) {
				return 0, route.Unsure
			}
			i += int(size)
			if step.SelectsText(b[i-int(size):i], false) {
				return i, route.Found
			}
		case n == untilBreak && b[i] == s.Break:
			return 0, route.Absent
		default:
			word, end := s.leaf(b, i, token.KindInt)
			if end == 0 {
				return 0, route.Unsure
			}
			if step.SelectsInt(int64(word)) {
				return startAt(b, end)
			}
			i = end
		}
		i = s.skip(b, i, 1, deepestOpen)
	}
	if uint(i) > uint(len(b)) {
		return 0, route.Unsure
	}
	return 0, route.Absent
}

// leaf returns the fields of the route.Leaf for the value at b[i:].
func (s *seeker) leaf(b []byte, i int, kind token.Kind) (word uint64, end int) {
	if uint(i) >= uint(len(b)) {
		return 0, 0
	}
	q := &s.Quick[b[i]]
	end = i + int(q.Size)
	if end > len(b) {
		return 0, 0
	}
	var arg uint64
	if q.Size > 1 {
		arg = argumentAt(b, i, q.Size-1)
	}
	word = (arg ^ q.Xor) + q.Add
	switch {
	case kind == token.KindString && q.Form == FormString && word <= uint64(len(b)-end):
		return uint64(end), end + int(word)
	case kind == token.KindInt && q.Form == FormUint && arg&q.Beyond == 0,
		kind == token.KindBool && q.Form == FormBool,
		kind == token.KindFloat && q.Form == FormFloat && (q.Size == 9 || q.Size == 1):
		return word, end
	}
	return 0, 0
}
