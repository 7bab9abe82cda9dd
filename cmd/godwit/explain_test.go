package main

import (
	"os/exec"
	"strings"
	"testing"
)

func explainOutput(arguments string) (status int, output string) {
	var out strings.Builder
	status = run(&console{strings.NewReader(""), &out, &out}, strings.Fields("explain "+arguments))
	return status, strings.Join(strings.Fields(out.String()), " ")
}

func TestExplainShowsATypeOfAnyPackage(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("it runs the go command")
	}
	t.Chdir("testdata/explain")
	for _, test := range []struct {
		arguments string
		status    int
		want      []string
	}{
		{"-format cbor page[order]", exitOK, []string{
			`"Items" Items []main.order - slice of struct`, `"placed" Placed time.Time omitzero time`,
			"UNSUPPORTED: a channel", "note is left out: unexported", "Program for decoding (cbor)",
		}},
		{"-format json image.Point", exitOK, []string{"Plan (json) image.Point: struct with keys"}},
		{"-format json ../explain.Missing", exitFailure, []string{"undefined: Missing"}},
		{"-format json ./nowhere.Order", exitFailure, []string{"nowhere"}},
	} {
		status, output := explainOutput(test.arguments)
		for _, want := range test.want {
			if status != test.status || !strings.Contains(output, want) {
				t.Errorf("%s: want status %d and %q, got %d and: %s", test.arguments, test.status, want, status, output)
			}
		}
	}
}

func TestExplainRefusesBadUsage(t *testing.T) {
	for _, arguments := range []string{"Order", "-format json", "-format json A B", "-format xml Order", "-format json ./shop", "-format json Page["} {
		if status, output := explainOutput(arguments); status != exitUsage {
			t.Errorf("%s: got status %d and: %s", arguments, status, output)
		}
	}
}

func TestATypeNameEndsAtItsLastDot(t *testing.T) {
	for text, want := range map[string]typeName{
		"Order":                    {".", "Order", ""},
		".Order":                   {".", "Order", ""},
		"..Order":                  {".", "Order", ""},
		"./shop.Order":             {"./shop", "Order", ""},
		"example.com/yaml.v3.Node": {"example.com/yaml.v3", "Node", ""},
		"./shop.Page[[]Order]":     {"./shop", "Page", "[[]Order]"},
	} {
		if got, err := parseTypeName(text); err != nil || got != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}
