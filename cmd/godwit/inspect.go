package main

import (
	"flag"
	"io"
	"os"
	"runtime"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/tool/inspect"
	"github.com/godwit-codec/godwit/internal/tool/scan"
)

var inspectCommand = &command{
	name:      "inspect",
	arguments: "[-from F] [-sizes | -diag] [FILE]",
	summary:   "show each item of encoded data, or which paths take the space",
	help: `Inspect prints the offset, the bytes and the meaning of each item in FILE, or
on standard input. If the input is damaged, it prints all that it could read
and points at the bad byte.
The formats are ` + formatList(scan.Formats, "and") + ".\n",

	setup: func(flags *flag.FlagSet) action {
		var i inspection
		fromFlag(flags, &i.from)
		flags.BoolVar(&i.sizes, "sizes", false, "show which paths take the space, instead of the items")
		flags.BoolVar(&i.diag, "diag", false, "show each value of CBOR on a line, in diagnostic notation")
		flags.IntVar(&i.top, "top", 30, "with -sizes, show the `N` largest paths, or all if N is 0")
		flags.StringVar(&i.colour, "color", "auto", "`when` to use colour: auto, always or never")
		return i.run
	},
}

type inspection struct {
	from   godwit.Format
	sizes  bool
	diag   bool
	top    int
	colour string
}

func (i *inspection) run(c *console, args []string) error {
	coloured, known := map[string]bool{"auto": showsColour(c.stdout), "always": true, "never": false}[i.colour]
	if !known {
		return usagef("-color is %q, want auto, always or never", i.colour)
	}
	if i.top < 0 {
		return usagef("-top is negative")
	}
	if i.diag {
		if i.sizes {
			return usagef("give -diag or -sizes, not both")
		}
		if i.from != (godwit.Format{}) && i.from != cbor.Format {
			return usagef("-diag is for cbor, not %v", i.from)
		}
		i.from = cbor.Format
	}
	in, err := openInput(c, args)
	if err != nil {
		return err
	}
	defer in.close()
	out := newOutput(c.stdout)
	source, from, err := in.start(i.from, true, out)
	if err != nil {
		return err
	}
	switch {
	case i.diag:
		err = inspect.Diagnose(out, source)
	case i.sizes:
		in.progress.hidden = false // nothing is printed before the end
		err = inspect.Sizes(out, scan.New(from, source, 0), i.top)
	default:
		err = inspect.Dump(out, scan.New(from, source, 0), coloured)
	}
	in.close()
	return out.finish(in.blame(err))
}

func showsColour(w io.Writer) bool {
	// Of the consoles of Windows, only Windows Terminal takes escapes unasked.
	return isTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" &&
		(runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
}
