package main

import (
	"bytes"
	"os"
	"testing"
)

func TestCommittedTableIsCurrent(t *testing.T) {
	committed, err := os.ReadFile("../pow10_table.go")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(bytes.ReplaceAll(committed, []byte("\r"), nil), source()) {
		t.Error("pow10_table.go is stale: run go generate ./internal/format/json/jsonwire")
	}
}
