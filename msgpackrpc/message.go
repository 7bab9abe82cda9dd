package msgpackrpc

import (
	"cmp"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/rpc/rpcspec"
	"github.com/godwit-codec/godwit/msgpack"
)

// The two lead bytes of MessagePack that this package looks at.
const (
	leadNil        = 0xc0
	leadShortArray = 0x90 // plus the length
)

// A message has been read but for the parts that a caller or a handler gives a type.
type message struct {
	kind    int
	id      uint32     // of a request or a response
	method  string     // of a request or a notification
	failure godwit.Raw // of a response
	body    godwit.Raw // the parameters or the result
}

func isNil(value godwit.Raw) bool { return len(value) == 1 && value[0] == leadNil }

// readMessage returns a bare io.EOF if the stream ends between messages.
func readMessage(d *godwit.Decoder) (m message, err error) {
	// One decode, so that the size limit covers it all. Elements that are
	// absent stay nil, and a fifth shows that there are too many.
	var parts [5]godwit.Raw
	if err := d.Decode(&parts); err != nil {
		return m, err
	}
	n := 0
	for n < len(parts) && parts[n] != nil {
		n++
	}
	field := func(i int, target any) error {
		if isNil(parts[i]) {
			return newError(godwit.ErrType, "element %d of a message is nil", i)
		}
		return msgpack.Unmarshal(parts[i], target)
	}
	if n != 3 && n != 4 {
		return m, newError(godwit.ErrSyntax, "a message is not an array of 3 or 4 elements")
	}
	m.body = parts[n-1]
	err = field(0, &m.kind)
	switch {
	case err != nil:
	case n == 4 && m.kind == rpcspec.Request:
		err = cmp.Or(field(1, &m.id), field(2, &m.method))
	case n == 4 && m.kind == rpcspec.Response:
		m.failure = parts[2]
		err = field(1, &m.id)
	case n == 3 && m.kind == rpcspec.Notification:
		err = field(1, &m.method)
	default:
		err = newError(godwit.ErrSyntax, "no message has type %d and %d elements", m.kind, n)
	}
	return m, err
}

// frame returns the message that consists of head and one more element, which
// is already encoded. No option applies to head, which holds only numbers,
// strings and encoded values, and so always encodes.
func frame(last []byte, head ...any) []byte {
	b, _ := msgpack.Marshal(head)
	b[0] = leadShortArray + byte(len(head)+1)
	return append(b, last...)
}

// failureFrame returns the response to a request that failed with a text or an encoded value.
func failureFrame[F string | godwit.Raw](id uint32, failure F) []byte {
	return frame([]byte{leadNil}, rpcspec.Response, id, failure)
}
