//go:build go1.27 && goexperiment.jsonv2

package json_test

import (
	"encoding/json/jsontext"
	"errors"
	"fmt"

	"github.com/godwit-codec/godwit/dropin/json/v2"
)

func Example() {
	type Bird struct {
		Name   string   `json:"name"`
		Rings  []string `json:"rings"`
		Weight int      `json:"weight,omitzero"`
	}
	data, _ := json.Marshal(Bird{Name: "godwit"}, jsontext.WithIndent("  "))
	fmt.Println(string(data))

	var bird Bird
	err := json.Unmarshal([]byte(`{"name":"knot","wings":2}`), &bird, json.RejectUnknownMembers(true))
	if e, ok := errors.AsType[*json.SemanticError](err); ok {
		fmt.Println(bird.Name, e.JSONPointer, e.Err == json.ErrUnknownName)
	}
	// Output:
	// {
	//   "name": "godwit",
	//   "rings": []
	// }
	// knot /wings true
}
