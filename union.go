package godwit

import (
	"reflect"

	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// Union registers the concrete types of the interface I, so that a value of
// type I decodes to the type that it had. Make the option once and reuse it,
// since compiled types are kept by option.
//
// A value is written as a map whose only key is its variant's name or number,
// as in {"circle":{"R":1}}. With a [Discriminator] it is the variant's own
// fields and one more, as in {"type":"circle","R":1}. A type or a name that is
// not registered is an error that names it. A variant that is a struct without
// fields also reads from its bare name or number, as in "unit".
func Union[I any](members ...Member) Option {
	iface, u := reflect.TypeFor[I](), &plan.Variants{Walker: walk.Unions{}}
	if iface.Kind() != reflect.Interface {
		return invalid("Union: %v is not an interface", iface)
	}
	for _, m := range members {
		switch v := m.variant; {
		case v.Type == nil:
			u.Discriminator = m.discriminator
		case v.Type.Kind() == reflect.Interface:
			return invalid("Union: variant %v is an interface, not a concrete type", v.Type)
		case !v.Type.Implements(iface):
			return invalid("Union: variant %v does not implement %v", v.Type, iface)
		case u.Of(v.Type) != nil:
			return invalid("Union: variant %v is registered twice", v.Type)
		case u.Named(v.Name) != nil:
			return invalid("Union: two variants of %v are called %q", iface, v.Name)
		default:
			u.List = append(u.List, v)
		}
	}
	return Option(u.Override(iface).Option())
}

// A Member is a part of a [Union]: a variant or the discriminator.
type Member struct {
	variant       plan.Variant
	discriminator string
}

// Variant registers T under a name.
func Variant[T any](name string) Member {
	return Member{variant: plan.Variant{Label: plan.Label{Name: name}, Type: reflect.TypeFor[T]()}}
}

// NumberedVariant registers T under a number.
func NumberedVariant[T any](number int64) Member {
	return Member{variant: plan.Variant{Label: plan.NumberLabel(number), Type: reflect.TypeFor[T]()}}
}

// Discriminator names the field that holds the variant's name or number. Every
// variant must then be a struct, or a pointer to one, without such a field.
func Discriminator(field string) Member { return Member{discriminator: field} }
