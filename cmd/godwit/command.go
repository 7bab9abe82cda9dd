package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
)

// The exit statuses.
const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

// A command is one job of the program.
type command struct {
	name      string
	arguments string // as the usage line shows them
	summary   string // one line for the list of commands
	help      string // paragraphs for -h, ending in a newline

	// setup declares the flags, and returns the action that uses their values.
	setup func(flags *flag.FlagSet) action
}

// An action does a command's work on the arguments that are not flags.
type action func(c *console, args []string) error

// A console is the three standard streams. Messages go to stderr.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
}

// A usageError is a mistake in the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// run runs a command line and returns the exit status.
func run(c *console, args []string) int {
	if len(args) == 0 {
		listCommands(c.stderr)
		return exitUsage
	}
	name, args := args[0], args[1:]
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, name) {
		if len(args) == 0 {
			listCommands(c.stdout)
			return exitOK
		}
		name, args = args[0], []string{"-h"}
	}
	for _, cmd := range commands {
		if cmd.name == name {
			return cmd.run(c, args)
		}
	}
	fmt.Fprintf(c.stderr, "godwit: unknown command %q\n\n", name)
	listCommands(c.stderr)
	return exitUsage
}

func listCommands(w io.Writer) {
	fmt.Fprint(w, "Usage: godwit COMMAND [flags] [arguments]\n\nCommands:\n")
	for _, cmd := range commands {
		fmt.Fprintf(w, "  %-9s %s\n", cmd.name, cmd.summary)
	}
	fmt.Fprint(w, "\nRun \"godwit COMMAND -h\" for a command's flags.\n")
}

func (cmd *command) run(c *console, args []string) int {
	flags := flag.NewFlagSet(cmd.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := cmd.setup(flags)
	args, err := parseFlags(flags, args)
	if err == nil {
		err = act(c, args)
	}
	usage := fmt.Sprintf("Usage: godwit %s %s\n", cmd.name, cmd.arguments)
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprintf(c.stdout, "%s\n%s\nFlags:\n", usage, cmd.help)
		flags.SetOutput(c.stdout)
		flags.PrintDefaults()
		return exitOK
	case errors.As(err, new(usageError)):
		fmt.Fprintf(c.stderr, "godwit %s: %v\n%sRun \"godwit %[1]s -h\" for more.\n", cmd.name, err, usage)
		return exitUsage
	}
	fmt.Fprintf(c.stderr, "godwit %s: %v\n", cmd.name, err)
	return exitFailure
}

// parseFlags returns the arguments that are not flags. Unlike package flag
// alone, it takes flags after them too, as far as "--".
func parseFlags(flags *flag.FlagSet, args []string) (others []string, err error) {
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, usageError{err}
		}
		rest := flags.Args()
		if parsed := len(args) - len(rest); len(rest) == 0 || parsed > 0 && args[parsed-1] == "--" {
			return append(others, rest...), nil
		}
		others, args = append(others, rest[0]), rest[1:]
	}
}
