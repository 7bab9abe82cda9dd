// Package rpcspec holds what the two implementations of MessagePack-RPC share.
// It is apart from package netrpc so that a peer does not link net/rpc.
package rpcspec

import "fmt"

// The first element of a message says what the others are.
const (
	Request      = 0 // id, method, parameters
	Response     = 1 // id, error, result
	Notification = 2 // method, parameters
)

// ErrorText puts the error of a response into words. The protocol allows any
// value; text, [code, text] and {"message": text} are the usual ones.
func ErrorText(value any) string {
	inner := value
	switch v := value.(type) {
	case []any:
		if len(v) == 2 {
			inner = v[1]
		}
	case map[string]any:
		inner = v["message"]
	case map[any]any:
		inner = v["message"]
	}
	switch text := inner.(type) {
	case string:
		return text
	case []byte:
		return string(text)
	}
	return fmt.Sprint(value)
}
