package main

import (
	"errors"
	"flag"
	"io"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/tool/convert"
	"github.com/godwit-codec/godwit/internal/tool/scan"
	"github.com/godwit-codec/godwit/json"
)

var getCommand = &command{
	name:      "get",
	arguments: "[-from F] [-first] [-optional] PATH [FILE]",
	summary:   "print the value at a path as JSON",
	help: `Get prints the value at PATH in FILE, or on standard input, as JSON. If the
input is a sequence of values, such as JSON Lines, each gives a line. It may be
larger than memory. The formats are json, jsonc, cbor, msgpack, binc and simple.

A path is spelled as in Godwit's errors. Quote it for the shell:

  users[2].name    keys, and elements from 0
  links["a.b"]     a key with other characters than letters, digits and _-$@
  claims[-7]       a key that is an integer
  .                the whole value
`,

	setup: func(flags *flag.FlagSet) action {
		job := convert.Job{To: json.Format, Query: new(scan.Query)}
		fromFlag(flags, &job.From)
		flags.BoolVar(&job.Query.First, "first", false, "stop at the first value that is found, and read no further")
		flags.BoolVar(&job.Query.Optional, "optional", false, "print nothing for a value that lacks the path, instead of failing")
		flags.BoolVar(&job.Indent, "indent", false, "lay JSON out on many lines")
		flags.BoolVar(&job.Lossy, "lossy", false, "drop tags, and replace NaN, invalid UTF-8 and the like, instead of refusing them")
		return func(c *console, args []string) error { return runGet(c, job, args) }
	},
}

func runGet(c *console, job convert.Job, args []string) error {
	if len(args) == 0 {
		return usagef("the path is missing; give one such as users[2].name")
	}
	if e, failed := errors.AsType[*godwit.Error](job.Query.Path.Parse(args[0])); failed {
		return usagef("%s", e.Detail)
	}
	in, err := openInput(c, args[1:])
	if err != nil {
		return err
	}
	defer in.close()
	out := newOutput(c.stdout)
	var source io.Reader
	source, job.From, err = in.start(job.From, false, out)
	switch {
	case err != nil:
	case !core.HasPaths(&core.Format(job.From).Plain().Driver.Traits):
		err = usagef("%s: a value of %v cannot be found by its path; run it through \"godwit convert -to json\" first", in.name, job.From)
	default:
		err = in.blame(job.Run(out, source))
	}
	return out.finish(err)
}
