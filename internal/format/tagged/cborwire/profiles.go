package cborwire

import (
	"encoding/binary"
	"math"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Name is the name of the format.
const Name = "cbor"

// Profiles are the options that restrict what is written as well as what is read.
const Profiles = config.CTAP2 | config.DAG

// TagLink is the tag of an IPLD link, and the only one in DAG-CBOR.
const TagLink = 42

// LastOwnTag ends the tags of times and big integers.
const LastOwnTag = tagNegBignum

// appendDouble appends a float as DAG-CBOR has it: in 64 bits, and zero without a sign.
func appendDouble(b []byte, f float64, _ int) []byte {
	if f == 0 {
		f = math.Abs(f)
	}
	return taggedtoken.AppendArg(b, majorSimple|infoDouble, math.Float64bits(f), 8)
}

// WidenFloats keeps the floats of 32 bits from the fast paths under DAG-CBOR, since
// those would write them in that width. n need only have its Type.
func WidenFloats(b *plan.Builder, n *plan.Node) {
	if b.Decoding || !b.Config.Has(config.DAG) {
		return
	}
	b.Amend(func() {
		if (n.Kind == plan.Float || n.Kind == plan.Complex) && n.Bits == 32 {
			n.KeepToReference("DAG-CBOR widens it")
		}
	})
}

// Objection returns what lead starts and those of the options flags that allow no
// such thing. It leaves tags to [TagObjection].
func Objection(flags config.Flags, lead byte) (what string, options config.Flags) {
	switch major, info := lead&majorMask, lead&^majorMask; {
	case info == infoIndefinite && major >= majorBytes && major <= majorMap:
		return "an indefinite length", flags & (config.RejectIndefiniteLength | config.RequireCanonical | Profiles)
	case major == majorSimple && info == infoUndefined:
		return "undefined", flags & (config.RequireCanonical | config.DAG)
	case major == majorSimple && (info < infoFalse || info == infoOneByte):
		return "a simple value", flags & config.DAG
	}
	return "", 0
}

// TagObjection is [Objection] for a tag. what says what the tag marks, if that is known.
func TagObjection(flags config.Flags, tag uint64) (what string, options config.Flags) {
	switch tag {
	case tagTimeText, tagTimeEpoch:
		what = "a time"
	case tagBignum, tagNegBignum:
		what = "a big integer"
	case TagLink:
		flags &^= config.DAG
	}
	return what, flags & (config.RejectTags | Profiles)
}

// IsTimeTag reports whether tag marks a time.
func IsTimeTag(tag uint64) bool { return tag <= tagTimeEpoch }

// IsLink reports whether data may be the bytes under [TagLink]: a zero, and then a CID.
func IsLink(data []byte) bool {
	const sha256Code, sha256Size = 0x12, 32
	if len(data) == 0 || data[0] != 0 {
		return false
	}
	cid := data[1:]
	if len(cid) == 2+sha256Size && cid[0] == sha256Code && cid[1] == sha256Size {
		return true // version 0 is a bare multihash
	}
	var fields [4]uint64 // the version, the codec, the hash function and the digest's size
	for i := range fields {
		x, size := binary.Uvarint(cid)
		if size <= 0 || size > 9 || size > 1 && cid[size-1] == 0 {
			return false
		}
		fields[i], cid = x, cid[size:]
	}
	return fields[0] == 1 && fields[3] == uint64(len(cid))
}
