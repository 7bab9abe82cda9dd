package cbor

import (
	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format/vet"
)

// RejectIndefiniteLength fails with godwit.ErrSyntax on input that has an array, a map
// or a string without its length, in a skipped value and a godwit.Raw too.
func RejectIndefiniteLength() godwit.Option {
	return godwit.Option(vet.Option(config.RejectIndefiniteLength))
}

// RejectTags fails with godwit.ErrSyntax on input that has any tag, those of times and
// big integers included, in a skipped value and a godwit.Raw too.
func RejectTags() godwit.Option { return godwit.Option(vet.Option(config.RejectTags)) }

// CTAP2 writes and reads only FIDO's CTAP2 canonical CBOR encoding form: the shortest
// integers and lengths, definite lengths, valid UTF-8, no tags, and unique keys that are
// sorted by major type, then by size, then bytewise. A float keeps its width.
//
// Other input is godwit.ErrSyntax. A value that cannot be written so is
// godwit.ErrUnsupported: a time, unless godwit.TimeAs gives it a form, an integer beyond 64
// bits, a [Tag], or a godwit.Raw or a hook's output that breaks a rule. For the nesting
// that CTAP2 allows its messages, add godwit.MaxDepth(4).
func CTAP2() godwit.Option { return godwit.Option(vet.Option(config.CTAP2)) }

// DAG writes and reads only IPLD's DAG-CBOR: the shortest integers and lengths, definite
// lengths, valid UTF-8, unique and sorted keys that are strings, finite floats of 64 bits,
// no negative zero, no undefined or other simple value, and no tag but 42. That marks a
// link, whose content is bytes: a zero, and then a CID.
//
// A float32 is widened and a negative zero loses its sign. Anything else outside the
// profile is an error, as under [CTAP2].
func DAG() godwit.Option { return godwit.Option(vet.Option(config.DAG)) }
