package main

import (
	"errors"
	"flag"
	"strings"

	"github.com/godwit-codec/godwit"
)

// namesFlag declares the flag that stands for [godwit.FieldNames]. It takes a style as the
// library spells it too, or in the style itself, as in snake_case.
func namesFlag(flags *flag.FlagSet, style *godwit.NameStyle) {
	flags.Func("names", "the `style` that the program gives to FieldNames: snake, camel or kebab", func(value string) error {
		styles := map[string]godwit.NameStyle{"snake": godwit.SnakeCase, "camel": godwit.CamelCase, "kebab": godwit.KebabCase}
		*style = styles[strings.TrimRight(strings.TrimSuffix(strings.ToLower(value), "case"), "_-")]
		if *style == 0 {
			return errors.New("want snake, camel or kebab")
		}
		return nil
	})
}
