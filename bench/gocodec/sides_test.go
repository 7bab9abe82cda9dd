package gocodec

import (
	"io"
	"reflect"

	"github.com/godwit-codec/godwit/codec"
	ugorji "github.com/ugorji/go/codec"
)

type encoder interface {
	Encode(any) error
	MustEncode(any)
}

type decoder interface {
	Decode(any) error
	MustDecode(any)
	NumBytesRead() int
}

// A side is one of the two libraries. A case is made once for each, from the
// same seed, since some of its types must come from the library itself.
type side struct {
	handles            map[string]reflect.Type
	raw, rawExt        reflect.Type
	selfer, selferList reflect.Type
	selfExt            any
	typeInfos          func([]string) any

	encoder      func(w io.Writer, h any) encoder
	bytesEncoder func(out *[]byte, h any) encoder
	decoder      func(r io.Reader, h any) decoder
	bytesDecoder func(in []byte, h any) decoder
}

var formats = []string{"json", "cbor", "msgpack", "binc", "simple"}

func handles(samples ...any) map[string]reflect.Type {
	types := map[string]reflect.Type{}
	for i, h := range samples {
		types[formats[i]] = reflect.TypeOf(h).Elem()
	}
	return types
}

var ours = &side{
	handles: handles(new(codec.JsonHandle), new(codec.CborHandle), new(codec.MsgpackHandle), new(codec.BincHandle), new(codec.SimpleHandle)),
	raw:     reflect.TypeFor[codec.Raw](), rawExt: reflect.TypeFor[codec.RawExt](),
	selfer:     reflect.TypeFor[Selfer[*codec.Encoder, *codec.Decoder]](),
	selferList: reflect.TypeFor[SelferList[*codec.Encoder, *codec.Decoder]](),
	selfExt:    codec.SelfExt,
	typeInfos:  func(keys []string) any { return codec.NewTypeInfos(keys) },

	encoder:      func(w io.Writer, h any) encoder { return codec.NewEncoder(w, h.(codec.Handle)) },
	bytesEncoder: func(out *[]byte, h any) encoder { return codec.NewEncoderBytes(out, h.(codec.Handle)) },
	decoder:      func(r io.Reader, h any) decoder { return codec.NewDecoder(r, h.(codec.Handle)) },
	bytesDecoder: func(in []byte, h any) decoder { return codec.NewDecoderBytes(in, h.(codec.Handle)) },
}

var theirs = &side{
	handles: handles(new(ugorji.JsonHandle), new(ugorji.CborHandle), new(ugorji.MsgpackHandle), new(ugorji.BincHandle), new(ugorji.SimpleHandle)),
	raw:     reflect.TypeFor[ugorji.Raw](), rawExt: reflect.TypeFor[ugorji.RawExt](),
	selfer:     reflect.TypeFor[Selfer[*ugorji.Encoder, *ugorji.Decoder]](),
	selferList: reflect.TypeFor[SelferList[*ugorji.Encoder, *ugorji.Decoder]](),
	selfExt:    ugorji.SelfExt,
	typeInfos:  func(keys []string) any { return ugorji.NewTypeInfos(keys) },

	encoder:      func(w io.Writer, h any) encoder { return ugorji.NewEncoder(w, h.(ugorji.Handle)) },
	bytesEncoder: func(out *[]byte, h any) encoder { return ugorji.NewEncoderBytes(out, h.(ugorji.Handle)) },
	decoder:      func(r io.Reader, h any) decoder { return ugorji.NewDecoder(r, h.(ugorji.Handle)) },
	bytesDecoder: func(in []byte, h any) decoder { return ugorji.NewDecoderBytes(in, h.(ugorji.Handle)) },
}

// options are fields of a handle, by name.
type options map[string]any

// handle returns a new handle with those of the options that it has.
func (s *side) handle(format string, o options) any {
	h := reflect.New(s.handles[format])
	for name, value := range o {
		if name == "TypeInfos" {
			value = s.typeInfos(value.([]string))
		}
		if f := h.Elem().FieldByName(name); f.IsValid() {
			f.Set(reflect.ValueOf(value).Convert(f.Type()))
		}
	}
	if o["extensions"] != nil {
		s.register(h)
	}
	return h.Interface()
}

func (s *side) register(h reflect.Value) {
	call := func(method string, args ...any) {
		var values []reflect.Value
		for _, arg := range args {
			values = append(values, reflect.ValueOf(arg))
		}
		if err := h.MethodByName(method).Call(values)[0]; !err.IsNil() {
			panic(err.Interface())
		}
	}
	call("SetExt", reflect.TypeFor[Celsius](), uint64(40), celsiusExt{})
	call("SetExt", reflect.TypeFor[*Span](), uint64(200), spanExt{})
	if s.selfExt != nil {
		call("SetExt", reflect.TypeFor[Marked](), uint64(41), s.selfExt)
	}
	call("Intf2Impl", reflect.TypeFor[Shape](), reflect.TypeFor[*Square]())
}

func (s *side) marshal(h, v any) (data []byte, err error) {
	err = s.bytesEncoder(&data, h).Encode(v)
	return data, err
}
