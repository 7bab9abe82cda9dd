package gocodec

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format/rfc3339"
	"github.com/godwit-codec/godwit/internal/format/tagged/bincwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/cborwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/msgpackwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/simplewire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// spec returns Godwit's description of a tagged format, with the changes that make it go-codec's.
func (d *dialect) spec(c *config.Config) (s taggedtoken.Spec) {
	switch d.format {
	case CBOR:
		s = d.cborSpec(c)
	case Msgpack:
		s = d.msgpackSpec(c)
	case Binc:
		s = bincSpec(c)
	default:
		s = simplewire.Spec(c)
	}
	head, appendTime, nilByte := s.Head, s.Time, s.Nil
	s.Time = func(b []byte, t time.Time) ([]byte, error) {
		if t.IsZero() {
			return append(b, nilByte), nil
		}
		return appendTime(b, t)
	}
	if amend := d.Edition.TaggedSpec; amend != nil {
		amend(&s, d.flags)
	}
	if d.flags.has(StringToRaw) && !d.Edition.NamesStayText {
		s.Head = func(b []byte, class taggedtoken.Class, arg uint64) []byte {
			if class == taggedtoken.String {
				class = taggedtoken.Bytes
			}
			return head(b, class, arg)
		}
	}
	return s
}

func bincSpec(c *config.Config) taggedtoken.Spec {
	s := bincwire.Spec(c)
	float := s.Float
	s.Float = func(b []byte, f float64, bits int) []byte {
		switch {
		case f == 0:
			f = 0 // without its sign
		case math.IsNaN(f):
			f = math.NaN()
		}
		return float(b, f, bits)
	}
	return s
}

// The lead bytes of MessagePack that the dialect chooses differently.
const (
	msgpackFixStr  = 0xa0
	msgpackUint8   = 0xcc
	msgpackUint64  = 0xcf
	msgpackInt8    = 0xd0
	msgpackStr16   = 0xda
	msgpackTimeExt = 0xff
)

func (d *dialect) msgpackSpec(c *config.Config) taggedtoken.Spec {
	s := msgpackwire.Spec(c)
	s.Head = msgpackHead(s.Head, d.flags)
	// Extension -1 is left for the dialect's reader, since the handle may have a type registered for it.
	s.ReadOwn = (*taggedtoken.Reader).TakeExt
	quickInExt := s.QuickTime
	if !d.flags.has(WriteExt) {
		s.Time, s.Stamp = appendTimeInString, [2]uint16{}
	}
	s.QuickTime = func(b []byte) (time.Time, int) {
		switch b[0] {
		case msgpackFixStr | 4:
			return time.Unix(int64(binary.BigEndian.Uint32(b[1:])), 0).UTC(), 5
		case msgpackFixStr | 8:
			if both := binary.BigEndian.Uint64(b[1:]); both>>34 < 1e9 {
				return time.Unix(int64(both&(1<<34-1)), int64(both>>34)).UTC(), 9
			}
		}
		return quickInExt(b)
	}
	return s
}

// appendTimeInString appends the shortest payload of a timestamp as a string.
func appendTimeInString(b []byte, t time.Time) ([]byte, error) {
	switch seconds, nanoseconds := uint64(t.Unix()), uint64(t.Nanosecond()); {
	case seconds>>32|nanoseconds == 0:
		return binary.BigEndian.AppendUint32(append(b, msgpackFixStr|4), uint32(seconds)), nil
	case seconds>>34 == 0:
		return binary.BigEndian.AppendUint64(append(b, msgpackFixStr|8), nanoseconds<<34|seconds), nil
	default:
		b = binary.BigEndian.AppendUint32(append(b, msgpackFixStr|12), uint32(nanoseconds))
		return binary.BigEndian.AppendUint64(b, seconds), nil
	}
}

type headFunc = func(b []byte, class taggedtoken.Class, arg uint64) []byte

func msgpackHead(current headFunc, flags Flags) headFunc {
	old, noFix, unsigned := !flags.has(WriteExt), flags.has(NoFixedNum), flags.has(PositiveIntUnsigned)
	return func(b []byte, class taggedtoken.Class, arg uint64) []byte {
		if class == taggedtoken.Positive && unsigned {
			class = taggedtoken.Unsigned
		} else if class == taggedtoken.Bytes && old {
			class = taggedtoken.String
		}
		switch {
		case class == taggedtoken.String && old && arg >= 32 && arg <= math.MaxUint8:
			return taggedtoken.AppendArg(b, msgpackStr16, arg, 2)
		case class == taggedtoken.Positive && (noFix || arg > math.MaxInt8):
			k := taggedtoken.Log2Width(arg<<1 | arg&(1<<63))
			return taggedtoken.AppendArg(b, msgpackInt8+byte(k), arg, 1<<k)
		case class == taggedtoken.Unsigned && noFix && arg <= math.MaxInt8:
			return append(b, msgpackUint8, byte(arg))
		case class == taggedtoken.Negative && noFix && arg <= math.MaxInt8:
			return append(b, msgpackInt8, byte(^arg))
		}
		return current(b, class, arg)
	}
}

// The lead bytes and the tags of CBOR that the dialect deals with.
const (
	cborTag        = 0xc0
	cborMajorMask  = 0xe0
	cborOpenBytes  = 0x5f
	cborOpenText   = 0x7f
	cborEmptyArray = 0x80
	cborEmptyMap   = 0xa0
	cborHalf       = 0xf9
	cborDouble     = 0xfb
	cborBreak      = 0xff

	cborShortLengths = 24 // are in the lead byte

	tagTimeText      = 0
	tagTimeEpoch     = 1
	tagBignum        = 2
	tagNegBignum     = 3
	tagDecimal       = 4
	tagBigFloat      = 5
	tagSelfDescribed = 55799
)

func (d *dialect) cborSpec(c *config.Config) taggedtoken.Spec {
	s := cborwire.Spec(c)
	if d.flags.has(OptimumSize) {
		shortest := cborwire.Spec(&config.Config{Flags: config.Canonical})
		s.Plain32, s.Plain64 = shortest.Plain32, shortest.Plain64
		s.Float = func(b []byte, f float64, bits int) []byte {
			narrow := math.Float32bits(float32(f))
			switch {
			case !math.IsNaN(f):
				return shortest.Float(b, f, bits)
			case bits == 32 && narrow&shortest.Plain32 == 0:
				return taggedtoken.AppendArg(b, cborHalf, uint64(narrow>>16&0xfc00|narrow>>13&0x3ff), 2)
			}
			return shortest.AppendFullFloat(b, f, bits)
		}
	}
	base := s
	s.Time = func(b []byte, t time.Time) ([]byte, error) { return appendEpoch(b, &base, t), nil }
	if c.Has(config.TimeAsText) {
		s.Time = func(b []byte, t time.Time) ([]byte, error) {
			var space [48]byte
			text := appendRFC3339(space[:0], t)
			b = append(b, cborTag|tagTimeText)
			if base.Open {
				return appendChunks(b, &base, true, text), nil
			}
			return append(base.Head(b, taggedtoken.String, uint64(len(text))), text...), nil
		}
	}
	// Every tag is left for the dialect's reader, since the handle may have a type registered for it.
	s.ReadOwn = func(r *taggedtoken.Reader, it *taggedtoken.Item) error {
		if it.Lead&cborMajorMask != cborTag {
			return base.ReadOwn(r, it)
		}
		it.Kind = token.KindTag
		return nil
	}
	s.QuickTime = func(b []byte) (time.Time, int) {
		if b[0] == cborTag|tagTimeEpoch && b[1] == cborDouble {
			if t, ok := fromEpoch(math.Float64frombits(binary.BigEndian.Uint64(b[2:]))); ok {
				return t, 10
			}
		}
		t, size := base.QuickTime(b)
		return toMicroseconds(t), size
	}
	return s
}

// toMicroseconds gives t the precision that go-codec keeps in CBOR.
func toMicroseconds(t time.Time) time.Time {
	return time.Unix(t.Unix(), int64(t.Nanosecond()+500)/1000*1000).UTC()
}

func appendEpoch(b []byte, s *taggedtoken.Spec, t time.Time) []byte {
	t, b = toMicroseconds(t), append(b, cborTag|tagTimeEpoch)
	if t.Nanosecond() == 0 {
		return s.AppendInt(b, t.Unix())
	}
	seconds := float64(t.Unix()) + float64(t.Nanosecond())/1e9
	if s.Float != nil {
		return s.Float(b, seconds, 64)
	}
	return s.AppendFullFloat(b, seconds, 64)
}

func fromEpoch(seconds float64) (time.Time, bool) {
	whole, fraction := math.Modf(seconds)
	return toMicroseconds(time.Unix(int64(whole), int64(fraction*1e9))), math.Abs(seconds) < 1<<62
}

// appendRFC3339 appends t as time.RFC3339Nano has it, whatever its year.
func appendRFC3339(b []byte, t time.Time) []byte {
	if quick, err := rfc3339.Append(b, t); err == nil {
		return quick
	}
	return t.AppendFormat(b, time.RFC3339Nano)
}

// appendChunks appends text or bytes of indefinite length, cut where go-codec cuts them.
func appendChunks(b []byte, s *taggedtoken.Spec, isText bool, data []byte) []byte {
	lead, class := byte(cborOpenBytes), taggedtoken.Bytes
	if isText {
		lead, class = cborOpenText, taggedtoken.String
	}
	b = append(b, lead)
	for size := min(max(len(data)/4, 4), 1024); len(data) > 0; {
		n := min(size, len(data))
		if n < cborShortLengths {
			b = append(b, lead&cborMajorMask|byte(n))
		} else {
			b = s.Head(b, class, uint64(n))
		}
		b, data = appendPiece(b, data[:n]), data[n:]
	}
	return append(b, cborBreak)
}
