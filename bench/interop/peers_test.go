package interop

import (
	"reflect"
	"testing"

	fxcbor "github.com/fxamacker/cbor/v2"
	"github.com/tinylib/msgp/msgp"
	ugorji "github.com/ugorji/go/codec"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/bench/workload"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

// A side is one end of an exchange.
type side struct {
	marshal   func(v any) ([]byte, error)
	unmarshal func(data []byte, v any) error
}

// A pairing is Godwit and a peer, set up for one format.
type pairing struct {
	name         string
	ours, theirs side
	loses        workload.Loss // by the peer
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func ours(f godwit.Format, opts ...godwit.Option) side {
	return side{
		func(v any) ([]byte, error) { return godwit.Marshal(f, v, opts...) },
		func(data []byte, v any) error { return godwit.Unmarshal(f, data, v, opts...) },
	}
}

var stringMapType = reflect.TypeFor[map[string]any]()

// goCodec turns on the named options of a handle and returns it as a side.
func goCodec(h ugorji.Handle, options ...string) side {
	fields := reflect.ValueOf(h).Elem()
	fields.FieldByName("MapType").Set(reflect.ValueOf(stringMapType))
	for _, name := range options {
		fields.FieldByName(name).SetBool(true)
	}
	return side{
		func(v any) (data []byte, err error) {
			err = ugorji.NewEncoderBytes(&data, h).Encode(v)
			return data, err
		},
		func(data []byte, v any) error { return ugorji.NewDecoderBytes(data, h).Decode(v) },
	}
}

func fxamacker(options fxcbor.EncOptions) side {
	options.Time, options.TimeTag = fxcbor.TimeRFC3339Nano, fxcbor.EncTagRequired
	decoder := must(fxcbor.DecOptions{DefaultMapType: stringMapType, MaxNestedLevels: 1000}.DecMode())
	return side{must(options.EncMode()).Marshal, decoder.Unmarshal}
}

// reflective lists the peers that take any Go type.
var reflective = []pairing{
	{"msgpack/go-codec", ours(msgpack.Format), goCodec(new(ugorji.MsgpackHandle), "WriteExt"), 0},
	{"msgpack/go-codec arrays", ours(msgpack.Format, godwit.StructAsArray()), goCodec(new(ugorji.MsgpackHandle), "WriteExt", "StructToArray"), workload.LosesNil},
	{"cbor/go-codec", ours(cbor.Format), goCodec(new(ugorji.CborHandle)), workload.LosesNanos},
	{"cbor/go-codec narrow", ours(cbor.Format, godwit.Canonical()), goCodec(new(ugorji.CborHandle), "OptimumSize", "TimeRFC3339", "Canonical"), workload.LosesNanos},
	{"cbor/fxamacker", ours(cbor.Format), fxamacker(fxcbor.EncOptions{}), 0},
	{"cbor/fxamacker deterministic", ours(cbor.Format, godwit.Canonical()), fxamacker(fxcbor.CoreDetEncOptions()), 0},
	{"binc/go-codec", ours(binc.Format), goCodec(new(ugorji.BincHandle)), 0},
	{"binc/go-codec symbols", ours(binc.Format, binc.Symbols()), goCodec(&ugorji.BincHandle{AsSymbols: 1}), 0},
	{"simple/go-codec", ours(simple.Format), goCodec(new(ugorji.SimpleHandle)), 0},
}

// msgp reads nil into a slice or map only where a field is tagged allownil.
var msgpPairing = pairing{"msgpack/msgp", ours(msgpack.Format, godwit.NilAsEmpty()), side{
	func(v any) ([]byte, error) { return v.(msgp.Marshaler).MarshalMsg(nil) },
	func(data []byte, v any) error { _, err := v.(msgp.Unmarshaler).UnmarshalMsg(data); return err },
}, workload.LosesNil}

// exchange sends *v each way.
func (p pairing) exchange(t *testing.T, label string, v any) {
	t.Helper()
	loses := p.loses | workload.LosesNumberTypes
	if err := send(p.ours, p.theirs, v, loses); err != nil {
		t.Errorf("%s, from Godwit: %v", label, err)
	}
	if err := send(p.theirs, p.ours, v, loses); err != nil {
		t.Errorf("%s, to Godwit: %v", label, err)
	}
}

func send(from, to side, v any, loses workload.Loss) error {
	data, err := from.marshal(v)
	if err != nil {
		return err
	}
	got := reflect.New(reflect.TypeOf(v).Elem()).Interface()
	if err := to.unmarshal(data, got); err != nil {
		return err
	}
	return workload.Compare(got, v, loses)
}
