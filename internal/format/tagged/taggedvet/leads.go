package taggedvet

import (
	"math"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format/tagged/cborwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
)

// An op says what is to be done about the value that a lead byte starts.
type op uint8

const (
	opItem   op = iota // have the Reader read it, and write that again
	opScalar           // nothing: it ends with its head
	opFloat
	opContent // pass over as many bytes as the argument says
	opArray
	opMap
	opTag
	opRefuse // as cborwire.Objection says
)

// A lead is what a vetter knows of one lead byte.
type lead struct {
	least, most uint64 // the arguments that are allowed
	op          op
	width, arg  uint8 // as in taggedtoken.Lead
	open        bool  // the container ends at a break
}

var ops = [...]op{
	taggedtoken.FormNil: opScalar, taggedtoken.FormBool: opScalar, taggedtoken.FormFloat: opScalar,
	taggedtoken.FormUint: opScalar, taggedtoken.FormMagnitude: opScalar, taggedtoken.FormComplement: opScalar, taggedtoken.FormSigned: opScalar,
	taggedtoken.FormString: opContent, taggedtoken.FormBytes: opContent, taggedtoken.FormArray: opArray, taggedtoken.FormMap: opMap,
	taggedtoken.FormOwn: opItem,
}

// hasHead reports whether Spec.Head writes the values of a form.
func hasHead(form taggedtoken.Form) bool {
	return form >= taggedtoken.FormUint && form <= taggedtoken.FormMap && form != taggedtoken.FormFloat
}

func (v *vetter) fillLeads() {
	written := v.tryHeads()
	for b := range v.leads {
		l, described, w := &v.leads[b], v.Leads[b], written[b]
		*l = lead{most: math.MaxUint64, op: ops[described.Form], width: described.Width, arg: described.Arg}
		switch {
		case w.op == opTag:
			l.op = opTag
		case described.Form == taggedtoken.FormFloat && v.rewrites != 0 && v.Float != nil:
			l.op = opFloat
		case v.Break != 0 && byte(b) == v.OpenArray:
			l.op, l.open = opArray, true
		case v.Break != 0 && byte(b) == v.OpenMap:
			l.op, l.open = opMap, true
		}
		if v.sorts != 0 && (l.op == opTag || hasHead(described.Form)) {
			l.least, l.most = w.least, w.most
		}
		if _, option := cborwire.Objection(v.flags, byte(b)); v.isCBOR && option != 0 {
			l.op = opRefuse
		}
		v.sizes[b], v.leadsKey[b] = l.size(), v.flags&config.DAG == 0 || described.Form == taggedtoken.FormString
	}
}

// size returns the size of every value that l starts, or 0 if more must be looked at.
func (l *lead) size() uint8 {
	switch {
	case l.op == opScalar && l.least == 0 && l.most == math.MaxUint64:
		return 1 + l.width
	case l.width > 0 || uint64(l.arg) < l.least || uint64(l.arg) > l.most:
		return 0
	case l.op == opScalar:
		return 1
	case l.op == opContent:
		return 1 + l.arg
	}
	return 0
}

// tryHeads returns, for each lead byte, the range of the arguments that the format
// writes after it, and opTag if it leads a tag. Above 256, a format changes its lead
// byte only next to a power of two.
func (v *vetter) tryHeads() (written [256]lead) {
	for b := range written {
		written[b].least = math.MaxUint64
	}
	note := func(head []byte) *lead {
		w, arg := &written[head[0]], uint64(v.Leads[head[0]].Arg)|taggedtoken.BigEndian(head[1:])
		w.least, w.most = min(w.least, arg), max(w.most, arg)
		return w
	}
	space := make([]byte, 0, 9)
	try := func(arg uint64) {
		for class := range taggedtoken.Map + 1 {
			if head := v.Head(space, class, arg); v.holds(class, head, arg) {
				note(head)
			}
		}
		if v.Tag != nil {
			note(v.Tag(space, arg)).op = opTag
		}
	}
	for arg := range uint64(256) {
		try(arg)
	}
	for power := uint64(256); power != 0; power <<= 1 {
		try(power - 1)
		try(power)
		try(2*power - 2)
	}
	try(math.MaxUint64)
	return written
}

// holds reports whether arg is within what the format can write in a head of that class.
func (v *vetter) holds(class taggedtoken.Class, head []byte, arg uint64) bool {
	switch {
	case class != taggedtoken.Negative:
		return len(head) == 1 || taggedtoken.BigEndian(head[1:]) == arg
	case v.NegativeForm == taggedtoken.FormSigned:
		return arg <= math.MaxInt64
	}
	return arg < math.MaxUint64 || v.NegativeForm == taggedtoken.FormComplement
}

// nameOf returns the name of the narrowest of the options.
func nameOf(options config.Flags) string {
	switch {
	case options&config.DAG != 0:
		return "cbor.DAG"
	case options&config.CTAP2 != 0:
		return "cbor.CTAP2"
	case options&config.RejectTags != 0:
		return "cbor.RejectTags"
	case options&config.RejectIndefiniteLength != 0:
		return "cbor.RejectIndefiniteLength"
	}
	return "godwit.RequireCanonical"
}
