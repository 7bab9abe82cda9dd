package cborwire

import (
	"bytes"
	"encoding/hex"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// AppendDiagnosis consumes a value and appends its diagnostic notation (section 8), which
// is printable ASCII. On failure it returns as much as it could read.
func AppendDiagnosis(b []byte, r *taggedtoken.Reader) ([]byte, error) {
	d := diagnosis{r: r, text: b}
	err := d.value()
	return d.text, err
}

// A diagnosis is the notation of a value while it is made.
type diagnosis struct {
	r    *taggedtoken.Reader
	text []byte
	item taggedtoken.Item // the last that was read
}

func (d *diagnosis) put(s string) { d.text = append(d.text, s...) }

// value takes tags and chunks apart itself, since the Reader would join them to their content.
func (d *diagnosis) value() error {
	r, it := d.r, &d.item
	if err := r.Need(1, r.Pos); err != nil {
		return err
	}
	switch first := r.Buf[r.Pos]; {
	case first&majorMask == majorTag && r.Leads[first].Form != taggedtoken.FormInvalid:
		return d.tag()
	case first == majorBytes|infoIndefinite, first == majorText|infoIndefinite:
		return d.chunks()
	}
	if err := r.Read(it); err != nil {
		return err
	}
	if it.Kind == token.KindArray || it.Kind == token.KindMap {
		return d.container()
	}
	return d.scalar()
}

func (d *diagnosis) scalar() error {
	switch it := &d.item; it.Kind {
	case token.KindNil:
		if it.Lead == majorSimple|infoUndefined {
			d.put("undefined")
		} else {
			d.put("null")
		}
	case token.KindBool:
		d.text = strconv.AppendBool(d.text, it.Arg != 0)
	case token.KindInt:
		d.text = strconv.AppendInt(d.text, int64(it.Arg), 10)
	case token.KindUint:
		d.text = strconv.AppendUint(d.text, it.Arg, 10)
	case token.KindBigInt:
		d.text = it.Big.Append(d.text, 10)
	case token.KindFloat:
		d.text = appendDecimal(d.text, it.Float)
	case token.KindBytes:
		d.text = append(hex.AppendEncode(append(d.text, "h'"...), it.Data), '\'')
	case token.KindString:
		if !utf8.Valid(it.Data) {
			return it.Malformed("the string is not valid UTF-8")
		}
		d.text = appendQuoted(d.text, it.Data)
	default:
		d.text = append(strconv.AppendUint(append(d.text, "simple("...), it.Arg, 10), ')')
	}
	return nil
}

func (d *diagnosis) container() error {
	r, head := d.r, &d.item
	isMap, open, count, brackets := head.Kind == token.KindMap, head.Open, head.Arg, "[]"
	if isMap {
		brackets = "{}"
	}
	if err := r.Enter(head.At); err != nil {
		return err
	}
	d.put(brackets[:1])
	if open {
		d.put("_ ")
	}
	for i := uint64(0); open || i < count; i++ {
		if open {
			if more, err := r.NextElement(token.Uncounted, 0); err != nil {
				return err
			} else if !more {
				break
			}
		}
		if i > 0 {
			d.put(", ")
		}
		if isMap {
			if err := d.entry(); err != nil {
				return err
			}
		} else if err := d.value(); err != nil {
			return fault.At(err, fault.Index(int(i)))
		}
	}
	r.Leave()
	d.put(brackets[1:])
	return nil
}

func (d *diagnosis) entry() error {
	key := d.r.Pos
	if err := d.value(); err != nil {
		return err
	}
	d.put(": ")
	if err := d.value(); err != nil {
		return fault.At(err, taggedtoken.StepOfKey(d.r, key))
	}
	return nil
}

func (d *diagnosis) chunks() error {
	r := d.r
	d.item = taggedtoken.Item{At: r.Pos, Lead: r.Buf[r.Pos], Kind: token.KindBytes}
	separator, empty := "(_ ", "''_"
	if d.item.Lead&majorMask == majorText {
		d.item.Kind, empty = token.KindString, `""_`
	}
	r.Pos++
	var invalid error
	err := eachChunk(r, &d.item, func([]byte) {
		if invalid == nil {
			d.put(separator)
			separator, invalid = ", ", d.scalar()
		}
	})
	switch {
	case invalid != nil:
		return invalid
	case err != nil:
		return err
	case separator == ", ":
		d.put(")")
	default:
		d.put(empty)
	}
	return nil
}

// longestDecimal is the size of the longest bignum that is shown as a number. The time
// that decimal takes grows faster than the size.
const longestDecimal = 1 << 10

func (d *diagnosis) tag() error {
	r, start := d.r, len(d.text)
	d.item.At = r.Pos
	l := r.Leads[r.Buf[r.Pos]]
	head, err := r.Take(1+uint64(l.Width), &d.item)
	if err == nil {
		err = r.Enter(d.item.At)
	}
	if err != nil {
		return err
	}
	number, content := uint64(l.Arg)|taggedtoken.BigEndian(head[1:]), r.Pos
	d.text = append(strconv.AppendUint(d.text, number, 10), '(')
	if err := d.value(); err != nil {
		return err
	}
	r.Leave()
	d.put(")")
	// Only a bignum that no other integer could stand for is shown as a number.
	if magnitude := d.item.Data; (number == tagBignum || number == tagNegBignum) && r.Leads[r.Buf[content]].Form == taggedtoken.FormBytes &&
		len(magnitude) > 8 && len(magnitude) <= longestDecimal && magnitude[0] != 0 {
		z := new(big.Int).SetBytes(magnitude)
		if number == tagNegBignum {
			z.Not(z)
		}
		d.text = z.Append(d.text[:start], 10)
	}
	return nil
}

// appendDecimal appends f as appendix A spells floats: always with a point, and with an
// exponent only outside the range in which JavaScript needs none.
func appendDecimal(b []byte, f float64) []byte {
	switch {
	case math.IsNaN(f):
		return append(b, "NaN"...)
	case math.IsInf(f, 1):
		return append(b, "Infinity"...)
	case math.IsInf(f, -1):
		return append(b, "-Infinity"...)
	}
	notation := byte('f')
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e21) {
		notation = 'e'
	}
	var space [32]byte
	digits, exponent, scaled := bytes.Cut(strconv.AppendFloat(space[:0], f, notation, -1, 64), []byte("e"))
	b = append(b, digits...)
	if bytes.IndexByte(digits, '.') < 0 {
		b = append(b, ".0"...)
	}
	if scaled {
		b = append(append(b, 'e', exponent[0]), bytes.TrimPrefix(exponent[1:], []byte("0"))...)
	}
	return b
}

// appendQuoted appends valid text as a JSON string that has only printable ASCII.
func appendQuoted(b, text []byte) []byte {
	const named, names = "\"\\\b\f\n\r\t", `"\bfnrt`
	b = append(b, '"')
	for _, c := range string(text) {
		if i := strings.IndexRune(named, c); i >= 0 {
			b = append(b, '\\', names[i])
		} else if ' ' <= c && c <= '~' {
			b = append(b, byte(c))
		} else {
			var units [2]uint16
			for _, unit := range utf16.AppendRune(units[:0], c) {
				b = hex.AppendEncode(append(b, `\u`...), []byte{byte(unit >> 8), byte(unit)})
			}
		}
	}
	return append(b, '"')
}
