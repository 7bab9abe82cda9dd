//go:build !godwit.safe

package walk

import "github.com/godwit-codec/godwit/internal/mem"

// A fast path that finds duplicates among text keys by itself charges what the
// reference would. These are those charges, beside the text of each key.

// UnknownKeyCost is that of a key that selects no field, after earlier such keys.
func UnknownKeyCost(earlier int) int64 { return setCost(earlier) + int64(mem.SizeOf[unknownKey]()) }

// SkippedKeyCost is that of key i of a map that has no target.
func SkippedKeyCost(i int) int64 {
	if i < keysInArray {
		return int64(mem.SizeOf[string]())
	}
	return setCost(i-keysInArray) + int64(mem.SizeOf[string]())
}

// setCost is what a keySet charges for a key after earlier ones, beside the key's size.
func setCost(earlier int) int64 {
	if earlier == 0 {
		return keySetCost + keyCost
	}
	return keyCost
}
