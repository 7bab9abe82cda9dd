package vmihailenco

import (
	"fmt"
	"math/bits"

	"github.com/godwit-codec/godwit/internal/format/tagged/msgpackwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
)

// The lead bytes that the leaves must name. Each is the first of a family whose widths double.
const (
	leadExt8    = 0xc7
	leadUint8   = 0xcc
	leadInt8    = 0xd0
	leadFixExt1 = 0xd4
)

// formExt is the form of MessagePack's extensions.
const formExt = taggedtoken.FormOwn

var (
	wire  = msgpackwire.Spec(nil)
	leads = func() (all [256]taggedtoken.Lead) {
		for c := range all {
			all[c] = wire.Lead(byte(c))
		}
		return all
	}()
)

// sizedLead returns the lead byte of an integer that is written in all of its bits.
func sizedLead(signed bool, size int) byte {
	k := byte(bits.TrailingZeros(uint(size / 8)))
	if signed {
		return leadInt8 + k
	}
	return leadUint8 + k
}

// boxInt returns the integer x as the Go type that its lead byte names.
func boxInt(lead byte, x uint64) any {
	switch lead {
	case leadUint8:
		return uint8(x)
	case leadUint8 + 1:
		return uint16(x)
	case leadUint8 + 2:
		return uint32(x)
	case leadUint8 + 3:
		return x
	case leadInt8 + 1:
		return int16(x)
	case leadInt8 + 2:
		return int32(x)
	case leadInt8 + 3:
		return int64(x)
	}
	return int8(x)
}

// boxLooseInt is boxInt for the two widest types.
func boxLooseInt(lead byte, x uint64) any {
	if lead >= leadUint8 && lead < leadInt8 {
		return x
	}
	return int64(x)
}

func intBoxer(loose bool) func(lead byte, x uint64) any {
	if loose {
		return boxLooseInt
	}
	return boxInt
}

// invalidCode and unexpectedCode report a lead byte that does not start what is wanted.
func invalidCode(c byte, wanted string) error {
	return fmt.Errorf("msgpack: invalid code=%x decoding %s", c, wanted)
}

func unexpectedCode(c byte, wanted string) error {
	return fmt.Errorf("msgpack: unexpected code=%x decoding %s", c, wanted)
}
