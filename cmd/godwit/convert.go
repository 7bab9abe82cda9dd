package main

import (
	"flag"
	"io"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/tool/convert"
	"github.com/godwit-codec/godwit/internal/tool/scan"
	"github.com/godwit-codec/godwit/json"
)

var convertCommand = &command{
	name:      "convert",
	arguments: "[-from F] -to F [-o OUT] [FILE]",
	summary:   "convert data from one format to another",
	help: `Convert reads the values in FILE, or on standard input, and writes them in
another format. Key order and 64-bit integers survive, and the input may be
larger than memory. What the target cannot hold is refused, with its path.
The formats are ` + formatList(scan.Formats, "and") + "; jsonc reads JSON with comments.\n",

	setup: func(flags *flag.FlagSet) action {
		var job convert.Job
		fromFlag(flags, &job.From)
		formatFlag(flags, &job.To, "to", "the `format` of the output (default: by the extension of OUT)")
		name := flags.String("o", "", "write to the file `OUT`, replacing it only on success")
		flags.BoolVar(&job.Indent, "indent", false, "lay JSON out on many lines")
		flags.BoolVar(&job.Lossy, "lossy", false, "drop tags, and replace NaN, invalid UTF-8 and the like, instead of refusing them")
		return func(c *console, args []string) error { return runConvert(c, job, *name, args) }
	},
}

func runConvert(c *console, job convert.Job, outName string, args []string) error {
	if job.To == (godwit.Format{}) {
		var ok bool
		job.To, ok = scan.ByExtension(outName)
		if !ok {
			return usagef("-to is missing; give %s", formatList(scan.Formats, "or"))
		}
	}
	if job.To == scan.JSONC {
		job.To = json.Format
	}
	if job.Indent && job.To != json.Format {
		return usagef("-indent is for JSON, not %v", job.To)
	}
	in, err := openInput(c, args)
	if err != nil {
		return err
	}
	defer in.close()
	out, err := openOutput(c, outName)
	if err != nil {
		return err
	}
	if isTerminal(out.target) && !isText(job.To) {
		return out.finish(usagef("%v is binary, so is not printed to a terminal; give -o, or redirect the output", job.To))
	}
	var source io.Reader
	source, job.From, err = in.start(job.From, false, out)
	if err == nil {
		err = in.blame(job.Run(out, source))
	}
	in.close() // Windows cannot replace a file that is open
	return out.finish(err)
}
