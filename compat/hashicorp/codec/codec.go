// Package codec stands in for github.com/hashicorp/go-msgpack/v2/codec under a replace
// directive, so that a program and its dependencies run on Godwit unchanged.
//
// Each name is that of github.com/godwit-codec/godwit/dropin/hashicorp/codec, which documents it.
package codec

import (
	"io"

	godwit "github.com/godwit-codec/godwit/dropin/hashicorp/codec"
)

// The types are aliases, so code may import either package.
type (
	BasicHandle             = godwit.BasicHandle
	BytesExt                = godwit.BytesExt
	DecodeOptions           = godwit.DecodeOptions
	Decoder                 = godwit.Decoder
	EncodeOptions           = godwit.EncodeOptions
	Encoder                 = godwit.Encoder
	Ext                     = godwit.Ext
	Handle                  = godwit.Handle
	InterfaceExt            = godwit.InterfaceExt
	JsonHandle              = godwit.JsonHandle
	MapBySlice              = godwit.MapBySlice
	MissingFielder          = godwit.MissingFielder
	MsgpackHandle           = godwit.MsgpackHandle
	MsgpackSpecRpcMultiArgs = godwit.MsgpackSpecRpcMultiArgs
	RPCOptions              = godwit.RPCOptions
	Raw                     = godwit.Raw
	RawExt                  = godwit.RawExt
	Rpc                     = godwit.Rpc
	Selfer                  = godwit.Selfer
	TypeInfos               = godwit.TypeInfos
)

// GenVersion is the version of codecgen whose files work with this package.
const GenVersion = godwit.GenVersion

// The two RPC framings.
var (
	GoRpc          = godwit.GoRpc
	MsgpackSpecRpc = godwit.MsgpackSpecRpc
)

// These functions are for the files that codecgen wrote. They are variables, since
// their results have no exported types.
var (
	GenHelperEncoder = godwit.GenHelperEncoder
	GenHelperDecoder = godwit.GenHelperDecoder
)

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer, h Handle) *Encoder { return godwit.NewEncoder(w, h) }

// NewEncoderBytes returns an Encoder that overwrites *out.
func NewEncoderBytes(out *[]byte, h Handle) *Encoder { return godwit.NewEncoderBytes(out, h) }

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader, h Handle) *Decoder { return godwit.NewDecoder(r, h) }

// NewDecoderBytes returns a Decoder that reads from in.
func NewDecoderBytes(in []byte, h Handle) *Decoder { return godwit.NewDecoderBytes(in, h) }

// NewTypeInfos returns the TypeInfos that reads the given keys of struct tags.
func NewTypeInfos(tags []string) *TypeInfos { return godwit.NewTypeInfos(tags) }
