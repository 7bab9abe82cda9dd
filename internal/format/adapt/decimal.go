package adapt

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/godwit-codec/godwit/internal/token"
)

// A decimal is a number as JSON spells it. Its value is digits times ten to the exponent.
type decimal struct {
	digits   uint64 // with no zero at the end
	exponent int
	negative bool
	integral bool // it is spelled with no point and no exponent
	tooLong  bool // digits cannot hold its digits
}

// scanDecimal reads the JSON number at the start of text, and returns its length, or
// 0 if there is none.
func scanDecimal(text string) (d decimal, length int) {
	d.negative = byteAt(text, 0) == '-'
	start := 0
	if d.negative {
		start++
	}
	point := skipDigits(text, start)
	if point == start || text[start] == '0' && point > start+1 {
		return d, 0
	}
	end := point
	if byteAt(text, point) == '.' {
		end = skipDigits(text, point+1)
		d.exponent = point + 1 - end
		if d.exponent == 0 {
			return d, 0
		}
	}
	d.setDigits(text[start:end])
	if byteAt(text, end)|0x20 != 'e' {
		d.integral = end == point
		return d, end
	}
	sign, first := byteAt(text, end+1), end+1
	if sign == '-' || sign == '+' {
		first++
	}
	length, power := skipDigits(text, first), 0
	for _, c := range []byte(text[first:length]) {
		power = min(10*power+int(c-'0'), 1e8)
	}
	if sign == '-' {
		power = -power
	}
	d.exponent += power
	if length == first {
		return d, 0
	}
	return d, length
}

// byteAt returns text[i], or 0 beyond its end.
func byteAt(text string, i int) byte {
	if i >= len(text) {
		return 0
	}
	return text[i]
}

func skipDigits(text string, i int) int {
	for byteAt(text, i)-'0' <= 9 {
		i++
	}
	return i
}

// setDigits takes digits, among which a point is ignored.
func (d *decimal) setDigits(text string) {
	zeros := 0
	for _, c := range []byte(text) {
		if c == '0' {
			zeros++
		} else if c != '.' {
			shifted, ok := timesTen(d.digits, zeros+1)
			d.digits, zeros = shifted+uint64(c-'0'), 0
			d.tooLong = d.tooLong || !ok || d.digits < shifted
		}
	}
	d.exponent += zeros
}

// timesTen returns x times ten to the power, and whether that fits.
func timesTen(x uint64, power int) (uint64, bool) {
	var carry uint64
	for ; power > 0 && carry == 0; power-- {
		carry, x = bits.Mul64(x, 10)
	}
	return x, carry == 0
}

// A number is a value of one of the kinds KindInt, KindUint and KindFloat.
type number struct {
	kind token.Kind
	bits uint64 // of the integer or the float
}

// exact returns the integer that d spells, or else the float whose shortest text has
// d's digits, and false if there is neither.
func (d decimal) exact() (number, bool) {
	switch size, ok := timesTen(d.digits, d.exponent); {
	case d.tooLong:
		return number{}, false
	case !ok || !d.integral:
	case !d.negative:
		return number{token.KindUint, size}, true
	case size > 0 && size <= 1<<63:
		return number{token.KindInt, -size}, true
	}
	var sign uint64
	if d.negative {
		sign = 1 << 63
	}
	if d.digits == 0 {
		return number{token.KindFloat, sign}, true
	}
	// The product is rounded a few times, so the float is at most a few steps from it.
	// Trying them all takes less code than strconv.ParseFloat would link.
	const steps, infinity = 6, 0x7ff << 52
	near := math.Float64bits(float64(d.digits) * math.Pow10(d.exponent/2) * math.Pow10(d.exponent-d.exponent/2))
	for step := range uint64(2*steps + 1) {
		candidate := near + step/2 // in the order near, near-1, near+1, near-2
		if step%2 == 1 {
			candidate = near - step/2 - 1
		}
		var space [32]byte
		back, _ := scanDecimal(string(strconv.AppendFloat(space[:0], math.Float64frombits(candidate), 'e', -1, 64)))
		if candidate < infinity && back.digits == d.digits && back.exponent == d.exponent {
			return number{token.KindFloat, sign | candidate}, true
		}
	}
	return number{}, false
}

func (x number) write(w token.Writer) error {
	switch {
	case x.kind == token.KindFloat:
		return w.Float(math.Float64frombits(x.bits), 64)
	case x.kind == token.KindUint && x.bits > math.MaxInt64:
		return w.Uint(x.bits)
	}
	return w.Int(int64(x.bits))
}

// append appends x as JSON has it. A float gets its shortest digits, and an exponent
// where ECMAScript has one.
func (x number) append(b []byte) []byte {
	f := math.Float64frombits(x.bits)
	switch size := math.Abs(f); {
	case x.kind == token.KindInt:
		return strconv.AppendInt(b, int64(x.bits), 10)
	case x.kind == token.KindUint:
		return strconv.AppendUint(b, x.bits, 10)
	case size == 0 || size >= 1e-6 && size < 1e21:
		return strconv.AppendFloat(b, f, 'f', -1, 64)
	}
	b = strconv.AppendFloat(b, f, 'e', -1, 64)
	if tens := len(b) - 2; b[tens-1] == '-' && b[tens] == '0' {
		b[tens], b = b[tens+1], b[:tens+1]
	}
	return b
}
