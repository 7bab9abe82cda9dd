package plan

import (
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestTagsAreLookedUpAsReflectDoes(t *testing.T) {
	parts := []string{
		`a:"`, `a:"`, `b:"`, `" `, `"`, `"`, " ", ":", "a", "x,y", "é", "\xff", "\ufffd", "\n", "\t", "\x7f", "'",
		`\`, `\"`, `\'`, `\\`, `\n`, `\xff`, `\351`, `\u00e9`, `\ud800`, `\q`,
	}
	random, found := rand.New(rand.NewPCG(1, 2)), 0
	for range 100_000 {
		tag := parts[random.IntN(3)]
		for range random.IntN(8) {
			tag += parts[random.IntN(len(parts))]
		}
		want, has := reflect.StructTag(tag).Lookup("a")
		if got, ok := lookUp(tag, "a"); got != want || ok != has {
			t.Fatalf("%q: got %q, %v, want %q, %v", tag, got, ok, want, has)
		}
		if has {
			found++
		}
	}
	if found < 1000 {
		t.Errorf("only %d tags have the key", found)
	}
}
