package gocodec

import (
	"reflect"
	"sync"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// The Elem of a channel's node is the node of a slice of its elements.

// channel writes what can be received from v as one array.
func (e *Encoder) channel(n *plan.Node, v reflect.Value) error {
	if n.Type.ChanDir()&reflect.RecvDir == 0 {
		return fault.Unsupported("a send-only channel cannot be encoded")
	}
	received := drain(v, e.Options.Encode.ChanRecvTimeout)
	if n.Type.Elem() == byteType {
		return e.w.Bytes(received.Bytes())
	}
	return walk.WriteArray(e.w, received.Len(), func(i int) error { return e.child(n.Elem.Elem, received.Index(i)) })
}

// drain receives until ch is closed, or before that until it has nothing ready
// if timeout is zero, and until the time is up if it is positive.
func drain(ch reflect.Value, timeout time.Duration) reflect.Value {
	cases := []reflect.SelectCase{{Dir: reflect.SelectRecv, Chan: ch}}
	if timeout == 0 {
		cases = append(cases, reflect.SelectCase{Dir: reflect.SelectDefault})
	} else if timeout > 0 {
		cases = append(cases, reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(time.After(timeout))})
	}
	received := reflect.MakeSlice(reflect.SliceOf(ch.Type().Elem()), 0, ch.Len())
	for {
		chosen, x, ok := reflect.Select(cases)
		if chosen != 0 || !ok {
			return received
		}
		received = reflect.Append(received, x)
	}
}

// channel sends each element to v as it is read. A nil channel has no receiver
// yet, so it is made afterwards, with room for them all.
func (d *Decoder) channel(n *plan.Node, v reflect.Value) error {
	if n.Type.ChanDir()&reflect.SendDir == 0 {
		return fault.Unsupported("nothing can be decoded into a receive-only channel")
	}
	list, elem := n.Elem, n.Type.Elem()
	kind, _ := d.r.Peek() // as the caller has done
	if v.IsNil() || list.BytesFrom.Has(kind) {
		all := reflect.New(reflect.SliceOf(elem)).Elem()
		if err := walk.DecodeSlice(d.r, list, all, kind); err != nil {
			return err
		}
		if v.IsNil() {
			v.Set(reflect.MakeChan(reflect.ChanOf(reflect.BothDir, elem), all.Len()).Convert(n.Type))
		}
		for i := range all.Len() {
			v.Send(all.Index(i))
		}
		return nil
	}
	x := reflect.New(elem).Elem()
	_, err := walk.ReadItems(d.r, list, kind, func(int) error { return nil }, func(i int) error {
		if d.in.Stream != nil && d.in.Piecemeal && !d.inKey { // the stream may never end
			d.r.Release()
		}
		if list.Elem.Lends {
			x = reflect.New(elem).Elem()
		} else {
			x.SetZero()
		}
		if err := d.child(list.Elem, x); err != nil {
			return walk.AtIndex(err, i)
		}
		v.Send(x)
		return nil
	})
	return err
}

var channelHolders struct {
	sync.Mutex    // held to add a type
	mem.TypeCache // of bool
}

// holdsChannel reports whether a value of type t may lead to a channel. Someone
// may then wait for its elements before the rest of the value has arrived.
func holdsChannel(t reflect.Type) bool {
	if holds, ok := channelHolders.Get(t).(bool); ok {
		return holds
	}
	holds := findChannel(t, map[reflect.Type]bool{})
	channelHolders.Lock()
	defer channelHolders.Unlock()
	if channelHolders.Get(t) == nil {
		channelHolders.Put(t, holds)
	}
	return holds
}

func findChannel(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Chan:
		return true
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return findChannel(t.Elem(), seen)
	case reflect.Struct:
		for f := range t.Fields() {
			if (f.IsExported() || f.Anonymous) && findChannel(f.Type, seen) {
				return true
			}
		}
	}
	return false
}
