//go:build !godwit.safe

package described

import (
	"encoding/binary"
	"math"
	"reflect"
	"sync/atomic"
	"time"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/compact/compacttoken"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/plan"
)

// An Any is the fast path for one positional node of an empty interface. Most of what
// those hold are scalars, which it handles without a Writer or a Reader of this format.
type Any struct {
	codec      *Codec
	node       *plan.Node
	checksUTF8 bool
	known      atomic.Pointer[anyTwin] // found on first use, since most programs only ever meet nil
}

// An anyTwin is the described node of an [Any].
type anyTwin struct {
	node *plan.Node
	// plain says that no option gives the usual scalars another meaning.
	plain bool
}

// Any returns the fast path of n.
func (c *Codec) Any(n *plan.Node) *Any { return &Any{codec: c, node: n, checksUTF8: n.ChecksUTF8} }

func (a *Any) twin() *anyTwin {
	if t := a.known.Load(); t != nil {
		return t
	}
	return a.findTwin()
}

func (a *Any) findTwin() *anyTwin {
	t := new(anyTwin)
	if profile := a.codec.profile(); a.node.Planner.Decoding {
		t.node = twin(profile.Decoding, a.node)
		t.plain = t.node.PlainAny
	} else {
		is := func(x any, kind plan.Kind) bool { return profile.Encoding.Node(reflect.TypeOf(x)).FastKind() == kind }
		t.node = twin(profile.Encoding, a.node)
		t.plain = is("", plan.String) && is(false, plan.Bool) && is(0.0, plan.Float) &&
			is(0, plan.Int) && is(int64(0), plan.Int) && is(time.Time{}, plan.Time)
	}
	a.known.Store(t)
	return t
}

// Append appends *box, which is not nil and lies at the given depth, with its length.
// w is the Writer that b belongs to, and is not changed.
func (a *Any) Append(w *compacttoken.Writer, b []byte, box *any, depth int) ([]byte, error) {
	t, start := a.twin(), len(b)
	b = append(b, 0) // the length, if it is short
	if t.plain {
		b = a.appendScalar(b, *box)
	}
	if len(b) == start+1 {
		e := core.EncoderOf(t.node)
		inner := e.Profile.Borrow()
		out := inner.Out()
		out.Buf, out.Nesting, out.Config = b, fast.Nesting{Depth: depth, Hops: w.Hops}, w.Config
		if err := t.node.Encode(inner, reflect.ValueOf(box).Elem()); err != nil {
			return b, err
		}
		b = out.Buf
		e.Profile.GiveBack(inner)
	}
	size := len(b) - start - 1
	if size < 64 {
		b[start] = byte(size << 1)
		return b, nil
	}
	var space [binary.MaxVarintLen64]byte
	length := compactwire.AppendInt(space[:0], int64(size))
	b = append(b, length[1:]...) // for room
	copy(b[start+len(length):], b[start+1:])
	copy(b[start:], length)
	return b, nil
}

// appendScalar appends held, or nothing if that has no shortcut.
func (a *Any) appendScalar(b []byte, held any) []byte {
	switch x := held.(type) {
	case string:
		if len(x) <= math.MaxInt32 && (!a.checksUTF8 || fast.ValidUTF8String(x)) {
			return append(appendHead(b, taggedtoken.String, uint64(len(x))), x...)
		}
	case bool:
		if x {
			return append(b, leadTrue)
		}
		return append(b, leadFalse)
	case float64:
		return binary.BigEndian.AppendUint64(append(b, leadFloat64), math.Float64bits(x))
	case int64:
		return appendInt(b, x)
	case int:
		return appendInt(b, int64(x))
	case time.Time:
		b, _ = appendTime(b, x) // never fails
	}
	return b
}

func appendInt(b []byte, x int64) []byte {
	if x < 0 {
		return appendHead(b, taggedtoken.Negative, uint64(^x))
	}
	return appendHead(b, taggedtoken.Positive, uint64(x))
}

// Scalar returns the value that is described in r.Buf[start:end], which is not empty,
// or nil if that has no shortcut. Then it has changed nothing.
func (a *Any) Scalar(r *compacttoken.Reader, start, end int) any {
	if !a.twin().plain {
		return nil
	}
	first, rest := r.Buf[start], r.Buf[start+1:end]
	switch width := 1 << (first & 3); {
	case int(first)-leadShortString == len(rest) && first < leadShortArray:
		return a.text(r, rest, start)
	case first < leadShortString && len(rest) == 0:
		return int64(first)
	case (first == leadFalse || first == leadTrue) && len(rest) == 0:
		return first == leadTrue
	case first == leadFloat64 && len(rest) == 8:
		return r.BoxFloat(math.Float64frombits(binary.BigEndian.Uint64(rest)), start)
	case leadUint <= first && first < leadBytes && width <= len(rest):
		var arg uint64
		for _, c := range rest[:width] {
			arg = arg<<8 | uint64(c)
		}
		rest = rest[width:]
		switch {
		case first >= leadString:
			if arg == uint64(len(rest)) {
				return a.text(r, rest, start)
			}
		case len(rest) > 0 || arg > math.MaxInt64:
		case first >= leadNegative:
			return r.BoxInt(^int64(arg), start)
		default:
			return r.BoxInt(int64(arg), start)
		}
	}
	return nil
}

func (a *Any) text(r *compacttoken.Reader, view []byte, at int) any {
	if a.checksUTF8 && !fast.ValidUTF8(view) {
		return nil
	}
	if text, ok := r.KeepString(view, at); ok {
		return r.BoxString(text)
	}
	return nil
}
