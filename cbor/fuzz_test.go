package cbor_test

import (
	"testing"

	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/testkit"
)

func FuzzDecode(f *testing.F) {
	testkit.Fuzz(f, cbor.Format, cbor.IndefiniteLength(), cbor.TimeAsText())
}
