//go:build !godwit.safe

package mem

// BoxString returns *p in an interface that refers to p, with no allocation. *p must
// never be written again.
func BoxString(p *string) any {
	var v any = ""
	(*words)(Pointer(&v)).data = Pointer(p) // an interface holds a string by its address
	return v
}
