package testkit

import "slices"

// tellingBytes lead, end or escape values in some format.
const tellingBytes = "\x00\x01\x17\x18\x1b\x1f\x5f\x7f\x80\x81\x90\x91\x9f\xa0\xa1\xbf\xc0\xc1\xc2\xc3\xc4\xca\xcb\xcf\xd3\xd6\xd9" +
	"\xdc\xdd\xdf\xe0\xe8\xf0\xf6\xf7\xf9\xfb\xff" + "{}[]\",:\\.-e0n \n"

// Damage returns a copy of data with a few faults in it. The copy has no spare
// capacity, so that a read past its end is one past its allocation.
func (g *Gen) Damage(data []byte) []byte {
	b := slices.Clone(data)
	for range Pick(g, 1, 1, 1, 2, 3) {
		telling := tellingBytes[g.IntN(len(tellingBytes))]
		if len(b) == 0 {
			b = append(b, telling)
			continue
		}
		i := g.IntN(len(b))
		j := min(len(b), i+1+g.IntN(8))
		switch g.IntN(10) {
		case 0:
			b = b[:i]
		case 1:
			b = slices.Delete(b, i, j)
		case 2:
			b = slices.Insert(b, g.IntN(len(b)+1), slices.Clone(b[i:j])...)
		case 3:
			b = slices.Insert(b, g.IntN(len(b)+1), telling)
		case 4:
			b[i] ^= 1 << g.IntN(8)
		case 5:
			b[i] ^= 'a' - 'A'
		case 6:
			b[i] += Pick[byte](g, 1, 255)
		case 7:
			b[i] = byte(g.Uint32())
		default:
			b[i] = telling
		}
	}
	return Exact(b)
}

// Exact returns a copy of data whose capacity is its length.
func Exact(data []byte) []byte { return append(make([]byte, 0, len(data)), data...) }
