package builds

import (
	stdjson "encoding/json"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/json"
)

func TestTheRestIsGenerated(t *testing.T) {
	if !godwit.MustFor[Plain](json.Format).Generated() || !godwit.MustFor[Modern](json.Format).Generated() {
		t.Error("a type that is the same in every build is not generated")
	}
	if _, isUsual := any(Alias(Job{}.Alias)).(string); isUsual && !godwit.MustFor[Job](json.Format).Generated() {
		t.Error("some fields keep all of a struct from being generated")
	}
	for _, v := range []any{&Job{Name: "a", Handle: Handle(rune(65)), Handles: make(Handles, 1)}, &Copy{}, &Embeds{&State{}}, &Promotes{}} {
		want, _ := stdjson.Marshal(v)
		if got, err := json.Marshal(v); string(got) != string(want) || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}
