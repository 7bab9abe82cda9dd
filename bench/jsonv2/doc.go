// Package jsonv2 holds the tests that compare dropin/json/v2 with encoding/json/v2, on Go 1.27.
package jsonv2
