package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/tool/inspect"
	"github.com/godwit-codec/godwit/internal/tool/scan"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
)

// An input is the file or the standard input that a command reads.
type input struct {
	name     string
	source   io.Reader
	file     *os.File // if the input opened it
	ended    bool
	out      *output
	progress progress
	stderr   io.Writer
	chosen   string // how the format was chosen, if no flag gave it
}

// openInput opens what a command's arguments name.
func openInput(c *console, args []string) (in *input, err error) {
	in = &input{name: "standard input", source: c.stdin, stderr: c.stderr}
	switch {
	case len(args) > 1:
		return nil, usagef("there are %d files, want at most one", len(args))
	case len(args) == 1 && args[0] != "-":
		in.file, err = os.Open(args[0])
		if err != nil {
			return nil, err
		}
		in.name, in.source = args[0], in.file
	case len(args) == 0 && isTerminal(c.stdin):
		return nil, usagef("give a file or pipe data in, or give - to type it")
	}
	in.progress = newProgress(c.stderr, in.source)
	return in, nil
}

func (in *input) close() {
	in.progress.clear()
	if in.file != nil {
		in.file.Close()
		in.file = nil
	}
}

// Read first passes on what has been written, since the source may keep it waiting.
func (in *input) Read(p []byte) (int, error) {
	if err := in.out.Flush(); err != nil {
		return 0, err
	}
	if in.ended { // a terminal would wait for more
		return 0, io.EOF
	}
	n, err := in.source.Read(p)
	in.progress.add(n)
	in.ended = err == io.EOF
	return n, err
}

// start returns the content, with text in UTF-8, and its format: f, unless
// that is zero. For damaged content it may guess, if mayGuess is set.
func (in *input) start(f godwit.Format, mayGuess bool, out *output) (_ io.Reader, _ godwit.Format, err error) {
	if info := statOf(in.source); info != nil && info.Mode().IsRegular() && os.SameFile(info, statOf(out.target)) {
		return nil, f, fmt.Errorf("%s: the output goes to the same file, so would be read again", in.name)
	}
	in.out, in.progress.hidden = out, isTerminal(out.target)
	content, known := bufio.NewReaderSize(in, 2*scan.SampleSize), f != godwit.Format{}
	if !known {
		f, known = scan.ByExtension(in.name)
		in.chosen = "extension"
	}
	if !known {
		in.chosen = "content"
		f, err = in.detect(content, mayGuess)
		if err != nil {
			return nil, f, err
		}
	}
	var source io.Reader = content
	if isText(f) {
		first, _ := content.Peek(2) // an error comes again on reading
		if order := scan.UTF16Order(first); order != nil {
			source = scan.FromUTF16(content, order)
		}
	}
	if f == scan.JSONC {
		return scan.Commented{Reader: source}, json.Format, nil
	}
	return source, f, nil
}

func isText(f godwit.Format) bool { return core.Format(f).Plain().Driver.Traits.Text }

func (in *input) detect(content *bufio.Reader, mayGuess bool) (none godwit.Format, _ error) {
	sample, err := content.Peek(scan.SampleSize)
	if err != nil && err != io.EOF {
		return none, err
	}
	if order := scan.UTF16Order(sample); order != nil {
		wide, _ := content.Peek(content.Size())
		text, _ := io.ReadAll(scan.FromUTF16(bytes.NewReader(wide), order))
		if formats, _ := scan.ByContent(text); len(formats) == 1 && isText(formats[0]) && len(text) > 1 {
			return formats[0], nil
		}
	}
	switch formats, damaged := scan.ByContent(sample); {
	case len(formats) == 1 && !damaged:
		return formats[0], nil
	case len(formats) == 0 && scan.IsText(sample):
		why := fmt.Sprintf("%v; %v", scan.Objection(json.Format, sample), scan.Objection(kv.Format, sample))
		return none, fmt.Errorf("%s: the content is text in none of the formats: %s", in.name, inspect.Printable(why))
	case len(formats) == 0:
		return none, fmt.Errorf("%s: the content is in none of the formats, or is damaged; give -from to see where it fails", in.name)
	case !damaged:
		return none, usagef("%s: the content is ambiguous: it reads as %s; give -from", in.name, formatList(formats, "and as"))
	case len(formats) == 1 && mayGuess:
		fmt.Fprintf(in.stderr, "godwit: %s: no format fits well; showing the closest, %v\n", in.name, formats[0])
		return formats[0], nil
	default:
		return none, fmt.Errorf("%s: no format fits well; the closest is %s; give -from", in.name, formatList(formats, "or"))
	}
}

// blame names the input in an error that its content caused. Such an error may
// quote the content, so what a terminal would act on is escaped.
func (in *input) blame(err error) error {
	e, isData := errors.AsType[*godwit.Error](err)
	if !isData && !errors.Is(err, scan.ErrUTF16) {
		return err
	}
	hint := ""
	if isData && e.Offset == 0 && in.chosen != "" && !errors.Is(err, godwit.ErrUnsupported) && !errors.Is(err, godwit.ErrNotFound) {
		hint = "; the format was chosen by the " + in.chosen + ", and -from overrides that"
	}
	return fmt.Errorf("%s: %s%s", in.name, inspect.Printable(err.Error()), hint)
}
