package json_test

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/dropin/json"
)

// masked marshals a copy of itself, which has no address and so no such method.
type masked struct{ Secret string }

func (m *masked) MarshalJSON() ([]byte, error) {
	c := *m
	c.Secret = "***"
	return json.Marshal(c)
}

func TestAPointerMethodNeedsAnAddress(t *testing.T) {
	m := masked{"x"}
	got, err := json.Marshal([]any{m, &m, []masked{m}, [1]masked{m}, &[1]masked{m}, map[int]masked{0: m}})
	want := `[{"Secret":"x"},{"Secret":"***"},[{"Secret":"***"}],[{"Secret":"x"}],[{"Secret":"***"}],{"0":{"Secret":"x"}}]`
	if string(got) != want || err != nil {
		t.Errorf("got %s, %v, want %s", got, err, want)
	}
}

type row struct {
	A, B int
	Self selfer `godwit:"-" json:",omitzero,required"` //nolint:staticcheck // the option is one that only Godwit has
}

type selfer struct{ N int }

func (*selfer) MarshalSelf(*godwit.Encoder) error   { panic("called") }
func (*selfer) UnmarshalSelf(*godwit.Decoder) error { panic("called") }

func TestTargetsAreLeftAsTheStandardLibraryLeavesThem(t *testing.T) {
	for _, text := range []string{`[{"A":7},{"Self":{"N":1}}]`, `[]`, `[{"A":7},{"B":"x"},{"A":8}]`, `[{"A":7},?]`, `[{"A":7}] x`, "\ufeff[]"} {
		for i, fresh := range []func() any{
			func() any { return new([]row) },
			func() any { return new([]row{{A: 1, B: 2}, {A: 3, B: 4}}[:1]) },
			func() any { return new(any(&[]row{{B: 5}})) },
			func() any { return new([]masked) },
		} {
			got, want := fresh(), fresh()
			err, wantErr := json.Unmarshal([]byte(text), got), std.Unmarshal([]byte(text), want)
			if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(err, wantErr) {
				t.Errorf("%s into target %d: got %v, %v, want %v, %v", text, i, got, err, want, wantErr)
			}
		}
	}
}

// nesting decodes by calling Unmarshal, and counts the calls.
type nesting struct{ calls *int }

func (n *nesting) UnmarshalJSON(data []byte) error {
	*n.calls++
	return json.Unmarshal(data, &[]nesting{*n})
}

func TestAFailureCallsNoMethodTwice(t *testing.T) {
	const depth = 20
	var calls int
	err := json.Unmarshal([]byte(strings.Repeat("[", depth)+"1"+strings.Repeat("]", depth)), &nesting{&calls})
	if _, ok := err.(*std.UnmarshalTypeError); !ok || calls != depth+1 {
		t.Errorf("got %v after %d calls, want a type error after %d", err, calls, depth+1)
	}
}

func TestGodwitsLimitsDoNotApply(t *testing.T) {
	text := []byte("[" + strings.Repeat("[],", 69) + "[]]")
	for _, large := range [][]*[1 << 20]byte{nil, {}} {
		if err := json.Unmarshal(text, &large); err != nil || len(large) != 70 {
			t.Errorf("got %d elements, %v, want 70", len(large), err)
		}
	}
	var deep any
	for range 10_001 {
		deep = []any{deep}
	}
	got, err := json.Marshal(deep)
	want, wantErr := std.Marshal(deep)
	if !bytes.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
		t.Errorf("got %d bytes, %.80v, want %d, %.80v", len(got), err, len(want), wantErr)
	}
}

func TestNoOtherDialectIsLinked(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("runs the go tool")
	}
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil || bytes.Count(out, []byte("/internal/dialect/")) != 1 || bytes.Count(out, []byte("/dropin/")) != 1 {
		t.Errorf("got %v and these packages, want one dialect:\n%s", err, out)
	}
}
