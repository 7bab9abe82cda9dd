package binc_test

import (
	"testing"

	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/internal/testkit"
)

func FuzzDecode(f *testing.F) { testkit.Fuzz(f, binc.Format, binc.Symbols()) }
