// Package samples tests that the Go samples in README.md and docs/*.md compile,
// and that the links between those pages lead somewhere.
//
// A sample is a block fenced as "go". It is a whole file, or any mix of
// declarations and statements:
//
//   - The samples of a page share their types, functions and constants, and the
//     variables of a sample that has no statements.
//   - A sample's statements form a function that returns an error. Variables
//     may go unused.
//   - Packages are imported by their names, Godwit's before the standard
//     library's, unless the sample has an import of that name.
//   - ctx, r, w, conn, data and err are declared, unless the page declares them.
//   - A line such as <!-- go: var order Order --> adds a hidden declaration, and
//     <!-- go: skip --> exempts the next sample.
//
// The samples of docs/recipes.md are also run. Each must be a part, word for word, of
// package recipes or of bench/frameworks, whose tests do that.
package samples
