//go:build !other && go1.18

package main

type Settings struct{ Name string }

func main() {}
