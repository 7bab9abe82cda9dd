//go:build ignore

package main

type Plain int
