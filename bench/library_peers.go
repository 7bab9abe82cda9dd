package main

import (
	"bytes"
	"encoding/gob"
	stdjson "encoding/json"
	"reflect"

	"github.com/bytedance/sonic"
	fxcbor "github.com/fxamacker/cbor/v2"
	jsonv2 "github.com/go-json-experiment/json"
	goccy "github.com/goccy/go-json"
	ugorji "github.com/ugorji/go/codec"

	"github.com/godwit-codec/godwit/bench/workload"
)

// The JSON libraries are all called as drop-ins, through Marshal and Unmarshal.
// Version 2 comes from its module, since the GOEXPERIMENT that puts it in the
// standard library would replace encoding/json too.
var (
	goccyPeer        = plainLibrary("goccy", goccy.Marshal, goccy.Unmarshal, workload.LosesNumberTypes)
	sonicPeer        = plainLibrary("sonic", sonic.ConfigStd.Marshal, sonic.ConfigStd.Unmarshal, workload.LosesNumberTypes)
	sonicDefaultPeer = plainLibrary("sonic default", sonic.ConfigDefault.Marshal, sonic.ConfigDefault.Unmarshal, workload.LosesNumberTypes)
	stdJSONPeer      = plainLibrary("encoding/json", stdjson.Marshal, stdjson.Unmarshal, workload.LosesNumberTypes)
	jsonV2Peer       = plainLibrary("json/v2",
		func(v any) ([]byte, error) { return jsonv2.Marshal(v) },
		func(data []byte, v any) error { return jsonv2.Unmarshal(data, v) },
		workload.LosesNumberTypes|workload.LosesNil)
)

var msgpPeer = library{
	name:  "msgp",
	loses: workload.LosesNil,
	bind:  func(s *subject) (binding, error) { return s.msgp(nil), nil },
}

// bindMsgp calls msgp's generated methods, appending to a reused buffer.
func bindMsgp[T any, P msgpPointer[T]](values []*T, buf buffer) binding {
	return binding{
		encode: func(i int) ([]byte, error) { return buf.keep(P(values[i]).MarshalMsg(buf)) },
		decode: func(data []byte) (any, error) {
			fresh := P(new(T))
			_, err := fresh.UnmarshalMsg(data)
			return fresh, err
		},
	}
}

var stringMapType = reflect.TypeFor[map[string]any]()

var (
	goCodecCBOR   = goCodec(new(ugorji.CborHandle), workload.LosesNanos)
	goCodecBinc   = goCodec(new(ugorji.BincHandle), 0)
	goCodecSimple = goCodec(new(ugorji.SimpleHandle), 0)
	goCodecJSON   = goCodec(&ugorji.JsonHandle{PreferFloat: true}, 0)
)

// goCodec returns ugorji/go/codec with its encoder, decoder and buffer reused.
func goCodec(h ugorji.Handle, loses workload.Loss) library {
	// Every handle has this option, but through no common exported type.
	reflect.ValueOf(h).Elem().FieldByName("MapType").Set(reflect.ValueOf(stringMapType))
	return library{name: "go-codec", loses: loses | workload.LosesNumberTypes, bind: func(s *subject) (binding, error) {
		var buf []byte
		encoder, decoder := ugorji.NewEncoderBytes(&buf, h), ugorji.NewDecoderBytes(nil, h)
		return binding{
			encode: func(i int) ([]byte, error) {
				encoder.ResetBytes(&buf)
				err := encoder.Encode(s.values[i])
				return buf, err
			},
			decode: func(data []byte) (any, error) {
				v := s.fresh()
				decoder.ResetBytes(data)
				return v, decoder.Decode(v)
			},
		}, nil
	}}
}

// fxamackerPeer writes to a reused buffer and, like the others, does not check
// UTF-8. Its times are in the cheapest form that keeps microseconds.
var fxamackerPeer = library{
	name:  "fxamacker",
	loses: workload.LosesNanos | workload.LosesNumberTypes,
	bind: func(s *subject) (binding, error) {
		encoder, err := fxcbor.EncOptions{Time: fxcbor.TimeUnixMicro, TimeTag: fxcbor.EncTagRequired}.UserBufferEncMode()
		if err != nil {
			return binding{}, err
		}
		decoder, err := fxcbor.DecOptions{DefaultMapType: stringMapType, MaxNestedLevels: 1000, UTF8: fxcbor.UTF8DecodeInvalid}.DecMode()
		var buf bytes.Buffer
		return binding{
			encode: func(i int) ([]byte, error) {
				buf.Reset()
				err := encoder.MarshalToBuffer(s.values[i], &buf)
				return buf.Bytes(), err
			},
			decode: func(data []byte) (any, error) {
				v := s.fresh()
				return v, decoder.Unmarshal(data, v)
			},
		}, err
	},
}

// gobPeer is a long-lived stream: the types are sent once, before the timing,
// and count towards neither time nor size.
var gobPeer = library{
	name:  "gob",
	loses: workload.LosesNil | workload.LosesZeroPointers,
	bind: func(s *subject) (binding, error) {
		gob.Register([]any{})
		gob.Register(map[string]any{})
		var out bytes.Buffer
		var in bytes.Reader
		encoder, decoder := gob.NewEncoder(&out), gob.NewDecoder(&in)
		b := binding{
			encode: func(i int) ([]byte, error) {
				out.Reset()
				err := encoder.Encode(s.values[i])
				return out.Bytes(), err
			},
			decode: func(data []byte) (any, error) {
				v := s.fresh()
				in.Reset(data)
				return v, decoder.Decode(v)
			},
		}
		withTypes, err := b.encode(0)
		if err == nil {
			_, err = b.decode(withTypes)
		}
		return b, err
	},
}
