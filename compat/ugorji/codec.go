// Package codec stands in for github.com/ugorji/go/codec under a replace
// directive, so that a program and its dependencies run on Godwit unchanged.
//
// Each name is that of github.com/godwit-codec/godwit/codec, which documents it.
package codec

import (
	"io"

	godwit "github.com/godwit-codec/godwit/codec"
)

// The types are aliases, so code may import either package.
type (
	BasicHandle             = godwit.BasicHandle
	BincHandle              = godwit.BincHandle
	BytesExt                = godwit.BytesExt
	CborHandle              = godwit.CborHandle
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
	SimpleHandle            = godwit.SimpleHandle
	TypeInfos               = godwit.TypeInfos
)

// The bytes that open and close a CBOR item of indefinite length.
const (
	CborStreamBytes  = godwit.CborStreamBytes
	CborStreamString = godwit.CborStreamString
	CborStreamArray  = godwit.CborStreamArray
	CborStreamMap    = godwit.CborStreamMap
	CborStreamBreak  = godwit.CborStreamBreak
)

// The extension that only adds a tag, and the two RPC framings.
var (
	SelfExt        = godwit.SelfExt
	GoRpc          = godwit.GoRpc
	MsgpackSpecRpc = godwit.MsgpackSpecRpc
)

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer, h Handle) *Encoder { return godwit.NewEncoder(w, h) }

// NewEncoderBytes returns an Encoder that overwrites *out.
func NewEncoderBytes(out *[]byte, h Handle) *Encoder { return godwit.NewEncoderBytes(out, h) }

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader, h Handle) *Decoder { return godwit.NewDecoder(r, h) }

// NewDecoderBytes returns a Decoder that reads from in.
func NewDecoderBytes(in []byte, h Handle) *Decoder { return godwit.NewDecoderBytes(in, h) }

// NewDecoderString returns a Decoder that reads from s.
func NewDecoderString(s string, h Handle) *Decoder { return godwit.NewDecoderString(s, h) }

// NewTypeInfos returns the TypeInfos that reads the given keys of struct tags.
func NewTypeInfos(tags []string) *TypeInfos { return godwit.NewTypeInfos(tags) }
