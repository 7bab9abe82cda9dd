package conformance_test

import (
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/compact"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
)

type (
	Audit struct {
		MadeBy string
		UserID int
	}
	account struct {
		UserID   int
		HomeURL  string         `godwit:",omitempty"`
		KeptName int            `json:"KeptName"`
		Labels   map[string]int `godwit:",unknown"`
		Audit
	}
	twoSpellings struct{ UserID, UserId int }
	takenByTag   struct {
		Owner int `godwit:"user_id"`
		Audit
	}
	freedByStyle struct {
		UserID int
		Legacy int `godwit:"UserID"`
	}
)

func TestFieldNamesStyleTheKeysThatNoTagGives(t *testing.T) {
	in := func(style godwit.NameStyle) options { return options{godwit.FieldNames(style)} }
	v := account{UserID: 1, HomeURL: "h", KeptName: 2, Labels: map[string]int{"AsItIs": 3}, Audit: Audit{MadeBy: "m"}}
	check(t, []behaviour{
		{name: "snake", in: keyed, options: in(godwit.SnakeCase), value: v, doc: `{"user_id":1,"home_url":"h","KeptName":2,"made_by":"m","AsItIs":3}`},
		{name: "camel", in: keyed, options: in(godwit.CamelCase), value: v, doc: `{"userId":1,"homeUrl":"h","KeptName":2,"madeBy":"m","AsItIs":3}`},
		{name: "kebab", in: keyed, options: in(godwit.KebabCase), value: v, doc: `{"user-id":1,"home-url":"h","KeptName":2,"made-by":"m","AsItIs":3}`},
		{name: "the last counts", options: append(in(godwit.KebabCase), in(godwit.SnakeCase)...), value: Audit{}, doc: `{"made_by":"","user_id":0}`},
		{name: "inside an any", in: keyed, oneWay: true, options: in(godwit.SnakeCase), value: []any{Audit{}}, doc: `[{"made_by":"","user_id":0}]`},
		{name: "not in stale generated code", options: in(godwit.SnakeCase), value: tt.Sparse{A: 1}, doc: `{"a":1}`},
		{name: "the Go name is unknown", options: append(in(godwit.SnakeCase), godwit.RejectUnknownFields()),
			doc: `{"UserID":1}`, into: to[Audit](), fails: failure{godwit.ErrUnknownField, "*", "UserID"}},
		{name: "paths have the keys", in: typed, options: in(godwit.SnakeCase), doc: `{"user_id":"x"}`, into: to[Audit](), fails: failure{godwit.ErrType, "user_id", ""}},
		{name: "a key that is set free", options: in(godwit.SnakeCase), value: freedByStyle{1, 2}, doc: `{"user_id":1,"UserID":2}`},
	})
}

func TestFieldsThatAStyleGivesOneKeyAreRefused(t *testing.T) {
	snake := godwit.FieldNames(godwit.SnakeCase)
	for _, f := range keyed {
		_, err := godwit.For[twoSpellings](f, snake)
		failure{godwit.ErrUnsupported, "", `UserID and UserId both have the key "user_id"`}.check(t, err)
		_, err = godwit.Marshal(f, takenByTag{}, snake)
		failure{godwit.ErrUnsupported, "", "Owner and Audit.UserID"}.check(t, err)
		_, err = godwit.For[Audit](f, godwit.FieldNames(0))
		failure{godwit.ErrUsage, "", "no style"}.check(t, err)
	}
}

func TestFieldNamesLeaveCompactAsItIs(t *testing.T) {
	s := subject{format: compact.Format}.with(compact.Fingerprint())
	expectBytes(t, s.with(godwit.FieldNames(godwit.SnakeCase)).encoded(t, twoSpellings{1, 2}), s.encoded(t, twoSpellings{1, 2}))
}
