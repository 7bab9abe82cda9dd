package compact

import (
	"fmt"
	"reflect"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format/compact/compactwalk"
)

// Formerly reads, under [Fingerprint], the data that was written while the type New was
// declared as Old is. It applies wherever New stands: as the value itself, or inside
// structs, slices, maps and pointers. Writing is always as New.
//
// upgrade is given the decoded Old, which it may keep, and a New to fill, whose written
// fields are zero. It must not keep the second pointer, and its error ends decoding.
//
// Give the option once for each earlier type. Upgrades chain, so one from V1 to V2 and one
// from V2 to V3 read V1's data into a V3. Make the option once and reuse it, since compiled
// types are kept by option.
//
// A call fails with [godwit.ErrUsage] without Fingerprint, if upgrades form a cycle, or if
// two forms of a type have the same fingerprint. New may be no pointer or interface.
func Formerly[Old, New any](upgrade func(*Old, *New) error) godwit.Option {
	c := &compactwalk.Change{Old: reflect.TypeFor[Old](), New: reflect.TypeFor[New](), Upgrade: func(old, current any) error {
		return upgrade(old.(*Old), current.(*New))
	}}
	switch kind := c.New.Kind(); {
	case upgrade == nil:
		return godwit.Option(config.Invalid(fmt.Sprintf("%v has no function", c)))
	case kind == reflect.Pointer, kind == reflect.Interface:
		return godwit.Option(config.Invalid(fmt.Sprintf("the new type of %v is a pointer or an interface; give the type that it holds, or a struct that holds it", c)))
	}
	return godwit.Option(c.Option())
}
