package main

import (
	"bytes"
	"flag"
	"fmt"
	"runtime/debug"
)

var genCommand = &command{
	name:      "gen",
	arguments: "[flags] [files]",
	summary:   "generate code for a package's types",
	help: `Gen writes code that Marshal, For and the streams use in place of the engine,
with the same results. It covers the struct types of the package in the working
directory, or every named type in the given files of one package:

	//go:generate go tool godwit gen -formats json,msgpack

It also takes the command line of go-codec's codecgen.
`,
	setup: func(flags *flag.FlagSet) action {
		var o genOptions
		flags.StringVar(&o.formats, "formats", "", "the `formats`, with commas between (default: those that the package imports, or else all)")
		flags.StringVar(&o.output, "o", "", "the output `file` (default godwit_gen.go)")
		flags.StringVar(&o.types, "type", "", "cover only the types with these `names`, with commas between")
		flags.StringVar(&o.include, "r", "", "cover only the types whose names match this `regexp`")
		flags.StringVar(&o.exclude, "nr", "", "leave out the types whose names match this `regexp`")
		flags.BoolVar(&o.check, "check", false, "write nothing, and fail if the output is not current")
		flags.BoolVar(&o.verbose, "v", false, "say which values are left to the engine, and why")
		flags.BoolVar(&o.compat, "compat", false, "generate for the handles of package codec")
		flags.StringVar(&o.buildTags, "t", "", "a build `constraint` for the output")
		flags.StringVar(&o.runTags, "rt", "", "the build `tags` under which the package is read")
		flags.StringVar(&o.tagKeys, "st", "", "the struct tag `keys` that the program reads, with commas between")
		flags.StringVar(&o.suffix, "d", "", "a `suffix` for identifiers (default: from the output's name)")
		flags.Var(&o.onlyJSON, "j", "true: JSON only; false: every format but JSON")
		flags.Var(&o.toArray, "ta", "true: the program writes every struct as an array")
		flags.Var(&o.omitEmpty, "oe", "true: the program gives every field omitempty")
		namesFlag(flags, &o.names)
		flags.BoolVar(&o.keep, "x", false, "keep the helper's temporary files")
		flags.StringVar(&o.codecPath, "c", "", "the import `path` of package codec; it implies -compat")
		flags.Bool("nx", false, "no effect: a check for extensions costs nothing")
		flags.Bool("u", false, "no effect")
		version := flags.Bool("version", false, "print the version")
		return func(c *console, args []string) error {
			if *version {
				info, _ := debug.ReadBuildInfo()
				fmt.Fprintln(c.stdout, "godwit gen", godwitVersion(info))
				return nil
			}
			o.files = args
			return generate(c, &o)
		}
	},
}

func godwitVersion(info *debug.BuildInfo) string {
	if info == nil || info.Main.Version == "" {
		return "(devel)"
	}
	return info.Main.Version
}

func generate(c *console, o *genOptions) error {
	g, err := newGeneration(o)
	if err != nil {
		return err
	}
	result, err := g.run(c)
	if err != nil {
		return err
	}
	for _, line := range result.Skipped {
		fmt.Fprintln(c.stderr, "godwit gen: skipped", line)
	}
	for i := 0; o.verbose && i < len(result.Notes); i++ {
		fmt.Fprintln(c.stderr, "godwit gen: left to the engine:", result.Notes[i])
	}
	switch {
	case string(bytes.ReplaceAll(g.old, []byte("\r\n"), []byte("\n"))) == result.Source:
		return nil
	case o.check:
		return fmt.Errorf("%s is not current; run the same command without -check", g.output)
	}
	out, err := openOutput(c, g.output)
	if err != nil {
		return err
	}
	_, err = out.WriteString(result.Source)
	return out.finish(err)
}
