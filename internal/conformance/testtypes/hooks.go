package testtypes

import (
	"errors"
	"net/netip"
	"strconv"
	"strings"

	"github.com/godwit-codec/godwit"
)

// ErrRefused is what the methods of these types fail with.
var ErrRefused = errors.New("refused")

// Grade is written as the text "g" and its number, by methods on the pointer.
// A negative one cannot be written.
type Grade int

// MarshalText implements encoding.TextMarshaler.
func (g *Grade) MarshalText() ([]byte, error) {
	if *g < 0 {
		return nil, ErrRefused
	}
	return []byte("g" + strconv.Itoa(int(*g))), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (g *Grade) UnmarshalText(text []byte) error {
	digits, ok := strings.CutPrefix(string(text), "g")
	n, err := strconv.Atoi(digits)
	if !ok || err != nil {
		return ErrRefused
	}
	*g = Grade(n)
	return nil
}

// Graded has a Grade in each place that a method may be missed.
type Graded struct {
	Value   Grade
	Pointer *Grade
	Map     map[Grade]Grade
	Array   [1]Grade
}

// Host embeds a type with appenders, and has marshalers of its own.
type Host struct{ netip.Addr }

// MarshalText implements encoding.TextMarshaler.
func (Host) MarshalText() ([]byte, error) { return []byte("own"), nil }

// MarshalBinary implements encoding.BinaryMarshaler.
func (Host) MarshalBinary() ([]byte, error) { return []byte("own"), nil }

// Hollow has methods promoted from a pointer that may be nil.
type Hollow struct{ *Grade }

// Texter has the weakest hook, and each of the next types adds a stronger one.
// All write the name of the method, and keep the name of the one that reads.
type Texter struct{ ReadBy string }

func (t *Texter) readBy(method string) error {
	t.ReadBy = method
	return nil
}

// MarshalText implements encoding.TextMarshaler.
func (Texter) MarshalText() ([]byte, error) { return []byte("text"), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Texter) UnmarshalText([]byte) error { return t.readBy("text") }

// Binarier adds binary methods.
type Binarier struct{ Texter }

// MarshalBinary implements encoding.BinaryMarshaler.
func (Binarier) MarshalBinary() ([]byte, error) { return []byte("binary"), nil }

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (b *Binarier) UnmarshalBinary([]byte) error { return b.readBy("binary") }

// Owner adds the formats' own methods.
type Owner struct{ Binarier }

// MarshalJSON implements json.Marshaler.
func (Owner) MarshalJSON() ([]byte, error) { return []byte(`"own"`), nil }

// MarshalCBOR implements cbor.Marshaler.
func (Owner) MarshalCBOR() ([]byte, error) { return []byte("\x63own"), nil }

// MarshalMsgpack implements msgpack.Marshaler.
func (Owner) MarshalMsgpack() ([]byte, error) { return []byte("\xa3own"), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (o *Owner) UnmarshalJSON([]byte) error { return o.readBy("own") }

// UnmarshalCBOR implements cbor.Unmarshaler.
func (o *Owner) UnmarshalCBOR([]byte) error { return o.readBy("own") }

// UnmarshalMsgpack implements msgpack.Unmarshaler.
func (o *Owner) UnmarshalMsgpack([]byte) error { return o.readBy("own") }

// Selfish adds Selfer.
type Selfish struct{ Owner }

// MarshalSelf implements godwit.Selfer.
func (Selfish) MarshalSelf(e *godwit.Encoder) error { return e.WriteString("self") }

// UnmarshalSelf implements godwit.Selfer.
func (s *Selfish) UnmarshalSelf(d *godwit.Decoder) error {
	_, err := d.ReadString()
	return errors.Join(err, s.readBy("self"))
}

// Hooked has hooks by value and behind pointers.
type Hooked struct {
	Text    Texter
	TextPtr *Texter
	Own     Owner
	OwnPtr  *Owner
}

// Keeper has a field whose unmarshaler keeps the bytes that it is given.
type Keeper struct{ Kept Kept }

// Kept is such bytes.
type Kept []byte

// MarshalBinary implements encoding.BinaryMarshaler.
func (k Kept) MarshalBinary() ([]byte, error) { return k, nil }

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (k *Kept) UnmarshalBinary(data []byte) error {
	*k = data
	return nil
}

// Route is a Selfer that writes a map with an array and a whole value in it.
type Route struct {
	Stops []int64
	Via   *Row
}

// MarshalSelf implements godwit.Selfer.
func (r *Route) MarshalSelf(e *godwit.Encoder) error {
	_ = e.BeginMap(2)
	_ = e.WriteString("stops")
	_ = e.BeginArray(len(r.Stops))
	for _, stop := range r.Stops {
		_ = e.WriteInt(stop)
	}
	_ = e.EndArray()
	_ = e.WriteString("via")
	_ = e.Encode(&r.Via)
	return e.EndMap()
}

// UnmarshalSelf implements godwit.Selfer.
func (r *Route) UnmarshalSelf(d *godwit.Decoder) error {
	for _, _ = d.BeginMap(); d.More(); {
		if key, _ := d.ReadString(); key == "via" {
			_ = d.Decode(&r.Via)
			continue
		}
		for _, _ = d.BeginArray(); d.More(); {
			stop, _ := d.ReadInt()
			r.Stops = append(r.Stops, stop)
		}
		_ = d.EndArray()
	}
	return d.EndMap()
}

// Script is a Selfer that does what a test tells it to.
type Script struct {
	Write func(*godwit.Encoder) error
	Read  func(*godwit.Decoder) error
}

// MarshalSelf implements godwit.Selfer.
func (s Script) MarshalSelf(e *godwit.Encoder) error { return s.Write(e) }

// UnmarshalSelf implements godwit.Selfer.
func (s Script) UnmarshalSelf(d *godwit.Decoder) error { return s.Read(d) }

// Scripted has a Script between two fields.
type Scripted struct {
	A int
	S Script
	Z int
}
