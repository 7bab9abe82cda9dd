package cbor

import (
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/tagged/cborwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
)

// Diagnose returns the one value in data in the diagnostic notation of RFC 8949, section 8,
// such as {1: h'ff', "at": 1(1363896240)}. The text is printable ASCII, so is safe to log.
//
// It fails on input that is not well formed, on text that is not UTF-8, and beyond the
// default limits on depth and memory.
func Diagnose(data []byte) (string, error) {
	p := core.Format(Format).Plain()
	r := p.NewReader().(*taggedtoken.Reader)
	r.Open(data)
	text, err := cborwire.AppendDiagnosis(nil, r)
	if err == nil && r.Pos < len(data) {
		err = fault.New(fault.ErrSyntax, r.Pos, "%d more bytes follow the value", len(data)-r.Pos)
	}
	if err != nil {
		return "", p.Finish(err)
	}
	return string(text), nil
}
