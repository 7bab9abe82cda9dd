package inspect

import (
	"io"

	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/tagged/cborwire"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
)

// Diagnose writes each CBOR value of source on a line, in diagnostic notation. If the
// input is damaged, it writes what it could read and returns the error.
func Diagnose(w io.Writer, source io.Reader) error {
	p := core.Format(cbor.Format).Plain()
	r := p.NewStreamReader(source).(*taggedtoken.Reader)
	var line []byte
	for {
		r.Release()
		err := r.Begin()
		if err == io.EOF {
			return nil
		}
		line = line[:0]
		if err == nil {
			line, err = cborwire.AppendDiagnosis(line, r)
		}
		var unwritten error
		if len(line) > 0 {
			line = append(line, '\n')
			_, unwritten = w.Write(line)
		}
		switch {
		case r.Stream.Failed != nil:
			return r.Stream.Failed
		case err != nil:
			return p.FinishAt(r.In(), err)
		case unwritten != nil:
			return unwritten
		}
	}
}
