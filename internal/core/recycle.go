//go:build !godwit.safe

package core

import (
	"github.com/godwit-codec/godwit/internal/fast/recycle"
	"github.com/godwit-codec/godwit/internal/token"
)

// wrap makes d recycle its target, unless that lies inside one that is being recycled.
func (Recycling) wrap(d *Decoder) {
	if flat := d.Flat; flat != nil {
		d.Flat = func(data []byte, v Ref) bool {
			d.Type.Clear(v, 1) // the fields that it reads have no spares
			return flat(data, v)
		}
	}
	run := d.Run
	d.Run = func(r token.Reader, v Ref) error {
		in := r.In()
		if in.Recycling {
			return run(r, v)
		}
		spares, ok := in.Scratch.Spares.(*recycle.Spares)
		if !ok {
			spares = new(recycle.Spares)
			in.Scratch.Spares = spares
		}
		in.Recycling, in.Slab.Ample = true, true
		spares.Begin(&in.Decoding, d.Type, v)
		defer func() {
			in.Recycling = false
			spares.End()
		}()
		return run(r, v)
	}
}
