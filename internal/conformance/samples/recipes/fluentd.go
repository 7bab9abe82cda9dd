package recipes

import (
	"encoding/binary"
	"errors"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/msgpack"
)

// An Event is a request in the Message mode. A sender may leave out the last element.
type Event struct {
	_      struct{} `godwit:",toarray"`
	Tag    string
	Time   EventTime
	Record map[string]any
	Option map[string]any
}

// Events encodes and decodes them. On a connection, use a msgpack.Decoder.
var Events = godwit.MustFor[Event](msgpack.Format, godwit.NilAsEmpty())

// An EventTime is written as extension 0, and is also read from a count of seconds.
type EventTime struct{ time.Time }

// MarshalSelf writes the seconds and the nanoseconds, in 32 bits each.
func (t *EventTime) MarshalSelf(e *godwit.Encoder) error {
	if t.Unix()>>32 != 0 {
		return errors.New("the time is not from 1970 to 2106")
	}
	return e.Encode(godwit.Ext{Number: 0, Data: binary.BigEndian.AppendUint64(nil, uint64(t.Unix())<<32|uint64(t.Nanosecond()))})
}

// UnmarshalSelf reads either form.
func (t *EventTime) UnmarshalSelf(d *godwit.Decoder) error {
	if kind, _ := d.Peek(); kind != godwit.KindExt { // an error comes again from the read
		seconds, err := d.ReadInt()
		t.Time = time.Unix(seconds, 0).UTC()
		return err
	}
	var ext godwit.Ext
	if err := d.Decode(&ext); err != nil {
		return err
	}
	if ext.Number != 0 || len(ext.Data) != 8 {
		return errors.New("the extension is no EventTime")
	}
	t.Time = time.Unix(int64(binary.BigEndian.Uint32(ext.Data)), int64(binary.BigEndian.Uint32(ext.Data[4:]))).UTC()
	return nil
}
