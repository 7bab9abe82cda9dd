package conformance_test

import (
	"bytes"
	"io"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

// checkPackage takes a package's functions by the signatures of encoding/json,
// and checks that they are its Format without options.
func checkPackage[E interface{ Encode(any) error }, D interface{ Decode(any) error }](
	t *testing.T, name string, f godwit.Format,
	marshal func(any) ([]byte, error), unmarshal func([]byte, any) error,
	newEncoder func(io.Writer) E, newDecoder func(io.Reader) D,
) {
	t.Run(name, func(t *testing.T) {
		s, order := subject{format: f}, tt.NewOrder()
		var stream bytes.Buffer
		var fromMemory, fromStream tt.Order
		data, err := marshal(order)
		must(t, err, unmarshal(data, &fromMemory), newEncoder(&stream).Encode(order))
		expectBytes(t, data, s.encoded(t, order))
		expectBytes(t, stream.Bytes(), s.stream(t, order))
		must(t, newDecoder(&stream).Decode(&fromStream))
		expect(t, []any{f.String(), &fromMemory, &fromStream}, []any{name, order, order})
	})
}

func TestEveryPackageHasTheFourFunctions(t *testing.T) {
	checkPackage(t, "binc", binc.Format, binc.Marshal, binc.Unmarshal, binc.NewEncoder, binc.NewDecoder)
	checkPackage(t, "cbor", cbor.Format, cbor.Marshal, cbor.Unmarshal, cbor.NewEncoder, cbor.NewDecoder)
	checkPackage(t, "compact", compact.Format, compact.Marshal, compact.Unmarshal, compact.NewEncoder, compact.NewDecoder)
	checkPackage(t, "json", json.Format, json.Marshal, json.Unmarshal, json.NewEncoder, json.NewDecoder)
	checkPackage(t, "kv", kv.Format, kv.Marshal, kv.Unmarshal, kv.NewEncoder, kv.NewDecoder)
	checkPackage(t, "msgpack", msgpack.Format, msgpack.Marshal, msgpack.Unmarshal, msgpack.NewEncoder, msgpack.NewDecoder)
	checkPackage(t, "simple", simple.Format, simple.Marshal, simple.Unmarshal, simple.NewEncoder, simple.NewDecoder)
}

// Without this, the tables could run on one back end under three names.
func TestOnlyTheThirdBackEndIsGenerated(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		expect(t, godwit.MustFor[tt.Order](s.format, s.options...).Generated(), s.backEnd == "generated" && !mem.Safe)
	})
}
