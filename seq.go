package godwit

import (
	"iter"
	"reflect"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// EncodeSeq writes the elements of seq as one array, which is e's next value.
// It takes constant memory in JSON, kv and CBOR. Other formats, and canonical
// CBOR, need the length first and so hold the encoded array until it ends;
// [EncodeSeqN] avoids that.
func EncodeSeq[T any](e *Encoder, seq iter.Seq[T]) error { return EncodeSeqN(e, Uncounted, seq) }

// EncodeSeqN is [EncodeSeq] for a sequence of exactly n elements, and takes
// constant memory in every format.
func EncodeSeqN[T any](e *Encoder, n int, seq iter.Seq[T]) error {
	headed := e.err == nil && e.w != nil && e.p.Headers != nil
	err := e.begin(KindArray, n, func(w token.Writer, n int) error {
		if headed { // the bytes are those of a slice, so its header leads them
			if err := e.p.Headers.Of(e.p.Encoding.Node(reflect.TypeFor[[]T]())).Write(w); err != nil {
				return err
			}
		}
		return w.BeginArray(n)
	})
	if err != nil {
		return err
	}
	if seq != nil {
		element := new(T)
		program := core.EncoderOf(e.p.Encoding.Node(reflect.TypeFor[T]()))
		write := func() error {
			e.out.Headed = headed
			err := program.Run(e.w, core.RefOf(element))
			e.out.Headed = false
			return err
		}
		for x := range seq {
			element = renewed(element, program.Node)
			*element = x
			if err := e.value(write); err != nil {
				return err
			}
		}
	}
	return e.EndArray()
}

// DecodeSeq returns the elements of the array that is d's next value, in
// constant memory. Nil counts as an empty array.
//
// An element that does not suit T comes with its error, and the loop may go
// on. Any other error is the last item. If the loop stops early, d is left
// inside the array, at the next element.
func DecodeSeq[T any](d *Decoder) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var zero T
		if err := decodeElements(d, yield); err != nil {
			yield(zero, err)
		}
	}
}

func decodeElements[T any](d *Decoder, yield func(T, error) bool) error {
	if err := d.before(); err != nil {
		return err
	}
	if !d.p.Driver.Traits.Positional {
		if kind, err := d.Peek(); err != nil {
			return err
		} else if kind == KindNil {
			return d.ReadNil()
		}
	}
	headed, node := d.p.Headers != nil, d.p.Decoding.Node(reflect.TypeFor[T]())
	_, err := d.begin(KindArray, func(r token.Reader) (int, error) {
		if headed {
			switch former, err := d.p.Headers.Of(d.p.Decoding.Node(reflect.TypeFor[[]T]())).Expect(r); {
			case err != nil:
				return 0, err
			case former != nil && former.Kind == plan.Convert:
				return 0, fault.Unsupported("the data is upgraded as a whole, so cannot be read by its elements")
			case former != nil:
				node = former.Elem
			}
		}
		return r.BeginArray()
	})
	if err != nil {
		return err
	}
	var zero T
	element := new(T)
	program := core.DecoderOf(node)
	readHeaded := func() error {
		d.in.Headed = true
		err := program.Run(d.r, core.RefOf(element))
		d.in.Headed = false
		return err
	}
	for {
		if more, err := d.look(); err != nil {
			return err
		} else if !more {
			return d.EndArray()
		}
		element = renewed(element, program.Node)
		*element = zero
		var err error
		if headed {
			err = d.value(readHeaded)
		} else {
			err = d.decode(program, core.RefOf(element))
		}
		if err != nil && (d.err != nil || d.in.Stream.Failed != nil) {
			return err
		}
		if !yield(*element, err) {
			return nil
		}
	}
}

// renewed returns the place for the next element, which is the last one's unless a
// hook may have kept its address.
func renewed[T any](last *T, n *plan.Node) *T {
	if n.Lends {
		return new(T)
	}
	return last
}
