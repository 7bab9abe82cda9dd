package plan

import "reflect"

// Hashable reports whether a Go map can take v as a key. It does what reflect's
// Comparable would, and links less.
func Hashable(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Func, reflect.Map, reflect.Slice:
		return false
	case reflect.Interface:
		return Hashable(v.Elem())
	case reflect.Array:
		for i := range v.Len() {
			if !Hashable(v.Index(i)) {
				return false
			}
		}
		return Hashable(reflect.Zero(v.Type().Elem()))
	case reflect.Struct:
		for i := range v.NumField() {
			if !Hashable(v.Field(i)) {
				return false
			}
		}
	}
	return true
}

// KeyCharge returns what a key of n whose text has size bytes is charged. Parsing copies
// the text once more, which counts if it is long.
func (n *Node) KeyCharge(size int) int64 {
	if n.Kind != String && size > 64 {
		return 2 * int64(size)
	}
	return int64(size)
}
