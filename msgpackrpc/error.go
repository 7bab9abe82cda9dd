package msgpackrpc

import (
	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/rpc/rpcspec"
	"github.com/godwit-codec/godwit/msgpack"
)

// An Error is the failure of a remote method. A handler may return one to fail
// with a value other than text.
type Error struct {
	// Value is what was sent, as it decodes into an any, or a [godwit.Raw] if
	// it does not. Neovim sends []any{code, text}.
	Value any
}

// Error returns the text in Value: all of a string, the second of two elements,
// or the entry "message" of a map. Other values are printed as by fmt.Sprint.
func (e *Error) Error() string { return rpcspec.ErrorText(e.Value) }

func (p *Peer) remoteError(failure godwit.Raw) *Error {
	e := &Error{}
	if godwit.Unmarshal(msgpack.Format, failure, &e.Value, p.coding...) != nil {
		e.Value = failure
	}
	return e
}
