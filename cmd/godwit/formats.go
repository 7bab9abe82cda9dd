package main

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/tool/scan"
)

// formatNamed returns the format with the given name, in any letter case.
func formatNamed(name string) (godwit.Format, error) {
	all := append(slices.Clip(scan.Formats), compact.Format)
	for _, f := range all {
		if strings.EqualFold(name, f.String()) {
			return f, nil
		}
	}
	return godwit.Format{}, usagef("unknown format %q; want %s", name, formatList(all, "or"))
}

// formatList returns the names of formats, with a conjunction before the last.
func formatList(formats []godwit.Format, conjunction string) string {
	var list strings.Builder
	for i, f := range formats {
		switch {
		case i == 0:
		case i == len(formats)-1:
			list.WriteString(" " + conjunction + " ")
		default:
			list.WriteString(", ")
		}
		list.WriteString(f.String())
	}
	return list.String()
}

// formatFlag declares a flag that takes a self-describing format, by its name
// or by an extension such as jsonl.
func formatFlag(flags *flag.FlagSet, f *godwit.Format, name, usage string) {
	flags.Func(name, usage, func(value string) error {
		var known bool
		*f, known = scan.ByExtension("." + value)
		switch {
		case known:
			return nil
		case strings.EqualFold(value, compact.Format.String()):
			return fmt.Errorf("%v has no names or kinds, so needs its Go type", compact.Format)
		}
		return fmt.Errorf("want %s", formatList(scan.Formats, "or"))
	})
}

func fromFlag(flags *flag.FlagSet, f *godwit.Format) {
	formatFlag(flags, f, "from", "the `format` of the input (default: by its extension, then its content)")
}
