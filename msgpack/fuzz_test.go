package msgpack_test

import (
	"testing"

	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/msgpack"
)

func FuzzDecode(f *testing.F) { testkit.Fuzz(f, msgpack.Format) }
