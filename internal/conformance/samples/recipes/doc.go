// Package recipes is the code of docs/recipes.md, which its tests run. Package samples
// checks that the page shows just this code.
package recipes
