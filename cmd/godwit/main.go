// Godwit generates serialization code and looks inside encoded data.
//
// Usage:
//
//	godwit COMMAND [flags] [arguments]
//
// Run "godwit -h" for the commands, and "godwit COMMAND -h" for one of them.
// The exit status is 1 if the work fails, as on bad data, and 2 for bad usage.
package main

import "os"

// commands are listed by "godwit -h" in this order.
var commands = []*command{genCommand, convertCommand, getCommand, inspectCommand, explainCommand}

func main() {
	os.Exit(run(&console{os.Stdin, os.Stdout, os.Stderr}, os.Args[1:]))
}
