package cborwire

import (
	"math/big"

	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/token"
)

// The tags that have a meaning here (section 3.4, and RFC 8943 for the dates).
const (
	tagTimeText      = 0
	tagTimeEpoch     = 1
	tagBignum        = 2
	tagNegBignum     = 3
	tagDateEpoch     = 100
	tagDateText      = 1004
	tagSelfDescribed = 55799
)

// The tags whose content must be looked up, or laid out by a table, to give the value.
const (
	tagStringReference = 25
	tagSharedReference = 29
	tagPacked          = 113
	tagPackedSplit     = 1113
	firstRecordTag     = 57342
	lastRecordTag      = 57599
)

func isIndirect(tag uint64) bool {
	switch tag {
	case tagStringReference, tagSharedReference, tagPacked, tagPackedSplit:
		return true
	}
	return firstRecordTag <= tag && tag <= lastRecordTag
}

// readTag reads a time or a bignum whole, and any other tag without its content.
func readTag(r *taggedtoken.Reader, it *taggedtoken.Item) error {
	if it.Arg == tagSelfDescribed {
		return nil // it adds no meaning, so has no kind
	}
	it.Kind = token.KindTag
	if it.Arg > tagNegBignum {
		return nil
	}
	if err := r.Need(1, it.At); err != nil {
		return err
	}
	if !suits(it.Arg, r.Buf[r.Pos]) {
		if !r.Skipping {
			it.Err = it.Malformed("tag %d has content of the wrong type", it.Arg)
		}
		return nil
	}
	tag := *it
	err := r.Read(it) // an Item of the content's own would be allocated
	if r.Skipping {
		return err
	}
	content := *it
	*it = tag
	if err != nil {
		return err
	}
	it.Tag, it.TagSize = uint8(it.Arg), uint8(content.At-it.At)
	switch it.Tag {
	case tagTimeText:
		readTimeText(it, content.Data, r.Exact())
	case tagTimeEpoch:
		readEpoch(it, &content)
	default:
		return readBignum(r, it, content.Data)
	}
	return nil
}

func readBignum(r *taggedtoken.Reader, it *taggedtoken.Item, magnitude []byte) error {
	if err := r.Charge(taggedtoken.BigCost+len(magnitude), 1, it.At); err != nil {
		return err
	}
	z := new(big.Int).SetBytes(magnitude)
	if it.Tag == tagNegBignum {
		z.Not(z)
	}
	it.SetBig(z)
	return nil
}

// suits reports whether a value with this lead byte may be the content of one
// of the tags 0 to 3.
func suits(tag uint64, first byte) bool {
	switch major := first & majorMask; tag {
	case tagTimeText:
		return major == majorText
	case tagTimeEpoch:
		return major <= majorNegative || lead(first).Form == taggedtoken.FormFloat
	default:
		return major == majorBytes
	}
}
