//go:build godwit.safe

package core

import "github.com/godwit-codec/godwit/internal/token"

// wrap makes d zero its target, unless that lies inside one that has been.
func (Recycling) wrap(d *Decoder) {
	run := d.Run
	d.Run = func(r token.Reader, v Ref) error {
		in := r.In()
		if in.Recycling {
			return run(r, v)
		}
		in.Recycling = true
		defer func() { in.Recycling = false }()
		d.Value(v).SetZero()
		return run(r, v)
	}
}
