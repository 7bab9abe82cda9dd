package codec

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"time"
)

// go-msgpack's tests are inside its package, and borrow these names from it to build their
// inputs and reach options. Each is written here with the exported API alone.

const recoverPanicToErr, safeMode, codecgen = true, true, false

var (
	bigen      = binary.BigEndian
	bsAll0xff  = bytes.Repeat([]byte{0xff}, 8)
	timeTyp    = reflect.TypeFor[time.Time]()
	fastpathAV [0]struct{ rt reflect.Type } // the fork has none either
)

type encodeError interface {
	error
	Cause() error
}

func basicHandle(h Handle) *BasicHandle {
	return reflect.ValueOf(h).Elem().FieldByName("BasicHandle").Addr().Interface().(*BasicHandle)
}

func isBinary(h Handle) bool     { return h.Name() == "msgpack" }
func stringView(b []byte) string { return string(b) }

// setZero does to v what nil in the input does.
func setZero(v any) { _ = NewDecoderBytes([]byte{0xc0}, new(MsgpackHandle)).Decode(v) }

// pruneSignExt returns how many leading bytes of a big-endian integer only repeat its sign.
func pruneSignExt(b []byte, _ bool) (n int) {
	for n+1 < len(b) && int8(b[n]) == int8(b[n+1])>>7 {
		n++
	}
	return n
}
