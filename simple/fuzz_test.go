package simple_test

import (
	"testing"

	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/simple"
)

func FuzzDecode(f *testing.F) { testkit.Fuzz(f, simple.Format) }
