package compact_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/msgpack"
)

type (
	userV1 struct {
		Name string
		Born time.Time
		Tags []string
	}
	userV2 struct {
		Given, Family string
		Born          time.Time
		Tags          []string
	}
	user struct {
		Given, Family string
		Year          int
		Tags          []string
		Visits        int
		Session       string `godwit:"-"`
	}
	// team has never changed, other than by its users.
	team struct {
		Lead    *user
		Members []user
		ByRole  map[string]user
		Motto   any
	}
	// treeV1 is tree as it was declared, with only its own name changed.
	treeV1 struct {
		Label string
		Kids  []tree
	}
	tree struct {
		Label string
		Size  int
		Kids  []tree
	}
)

var errNameless = errors.New("the user has no name")

var (
	fromV1 = compact.Formerly(func(old *userV1, u *userV2) error {
		if old.Name == "" {
			return errNameless
		}
		u.Given, u.Family, _ = strings.Cut(old.Name, " ")
		u.Born, u.Tags = old.Born, old.Tags
		return nil
	})
	fromV2 = compact.Formerly(func(old *userV2, u *user) error {
		u.Given, u.Family, u.Year, u.Tags = old.Given, old.Family, old.Born.Year(), old.Tags
		return nil
	})
	fromName = compact.Formerly(func(old *string, u *user) error {
		u.Given = *old
		return nil
	})
	fromTreeV1 = compact.Formerly(func(old *treeV1, t *tree) error {
		*t = tree{old.Label, 1, old.Kids}
		for _, kid := range t.Kids {
			t.Size += kid.Size
		}
		return nil
	})
	history = []godwit.Option{fromV2, fromName, compact.Fingerprint(), fromV1, fromTreeV1}

	ann = user{Given: "Ann", Family: "Lee", Year: 2001, Tags: []string{"x"}}
	bo  = user{Given: "Bo", Family: "Ek", Year: 1970}
)

// The first release wrote these, when user was declared as userV1 is, and tree as treeV1.
const (
	releasedUser  = "29fb6d47ecd7c5e40e416e6e204c656580a8d6b90700020278"
	releasedUnix  = "a0f213bf8197cb5f0e416e6e204c656580a8d6b907020278" // under TimeAs(TimeUnix)
	releasedUsers = "a985ce5e5e3eb10e040a426f20456b0a00000e416e6e204c656580a8d6b90700020278"
	releasedTree  = "71c33307cd2705ae026102026200"
	releasedTeam  = "b08c77f2eeba6d05010e416e6e204c656580a8d6b90700020278040a426f20456b0a00000e416e6e204c656580a8d6b907000202780208636f6f6b0a426f20456b0a00000682676f"
)

func fingerprinted(t *testing.T, v any) []byte {
	t.Helper()
	data, err := godwit.Marshal(compact.Format, v, compact.Fingerprint())
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// wantUpgrade fails unless every way of reading data gives want.
func wantUpgrade[T any](t *testing.T, data []byte, want T, more ...godwit.Option) {
	t.Helper()
	for name, mode := range map[string]godwit.Option{"default": {}, "reference": testkit.Reference(), "Recycle": godwit.Recycle(), "Strict": godwit.Strict()} {
		opts := slices.Concat(history, more, []godwit.Option{mode})
		deserialize, err := compact.MakeDeserializer[T](opts...)
		if err != nil {
			t.Fatal(err)
		}
		stream := godwit.NewDecoder(compact.Format, iotest.OneByteReader(bytes.NewReader(slices.Concat(data, data))), opts...)
		for _, way := range []struct {
			name string
			read func(*T) error
		}{
			{"Unmarshal", func(v *T) error { return godwit.Unmarshal(compact.Format, data, v, opts...) }},
			{"Codec", func(v *T) error { return godwit.MustFor[T](compact.Format, opts...).Unmarshal(data, v) }},
			{"Decoder", func(v *T) error { return stream.Decode(v) }},
			{"Decoder again", func(v *T) error { return stream.Decode(v) }},
			{"BinaryReader", func(v *T) error { return deserialize(struct{ compact.BinaryReader }{compact.NewReader(data)}, v) }},
		} {
			var got T
			if err := way.read(&got); err != nil {
				t.Errorf("%s, %s: %v", name, way.name, err)
			} else if d := testkit.Diff(got, want, testkit.NilEmpty); d != "" {
				t.Errorf("%s, %s: value%s", name, way.name, d)
			}
		}
	}
}

func TestWhatTheFirstReleaseWroteIsUpgraded(t *testing.T) {
	wantUpgrade(t, fromHex(t, releasedUser), ann)
	wantUpgrade(t, fromHex(t, releasedUnix), ann, godwit.TimeAs(godwit.TimeUnix))
	wantUpgrade(t, fromHex(t, releasedUsers), []user{bo, ann})
	wantUpgrade(t, fromHex(t, releasedTeam), team{&ann, []user{bo, ann}, map[string]user{"cook": bo}, "go"})
	wantUpgrade(t, fromHex(t, releasedTree), tree{"a", 2, []tree{{"b", 1, nil}}})
}

func TestEveryFormOfATypeIsRead(t *testing.T) {
	v2 := userV2{"Bo", "Ek", time.Unix(5, 0).UTC(), nil}
	wantUpgrade(t, fingerprinted(t, ann), ann)
	wantUpgrade(t, fingerprinted(t, v2), bo)
	wantUpgrade(t, fingerprinted(t, "Cy"), user{Given: "Cy"})
	wantUpgrade(t, fingerprinted(t, userV1{Name: "Bo Ek", Born: v2.Born}), v2)

	type both[U, T any] struct {
		Users [1]U
		Tree  T
	}
	type oldTree struct {
		Label string
		Kids  []oldTree
	}
	want := both[user, tree]{[1]user{bo}, tree{Label: "a", Size: 1}}
	wantUpgrade(t, fingerprinted(t, both[userV2, tree]{[1]userV2{v2}, want.Tree}), want)
	wantUpgrade(t, fingerprinted(t, both[user, oldTree]{want.Users, oldTree{Label: "a"}}), want)
	wantUpgrade(t, fingerprinted(t, both[userV2, oldTree]{[1]userV2{v2}, oldTree{Label: "a"}}), want)

	type member any
	data, err := godwit.Marshal(compact.Format, []member{&v2}, compact.Fingerprint(), godwit.Union[member](godwit.Variant[*userV2]("u")))
	if err != nil {
		t.Fatal(err)
	}
	wantUpgrade(t, data, []member{&bo}, godwit.Union[member](godwit.Variant[*user]("u")))

	if got, err := godwit.Marshal(compact.Format, ann, history...); err != nil || !bytes.Equal(got, fingerprinted(t, ann)) {
		t.Errorf("the options change what is written: % x, %v", got, err)
	}
}

func TestAnUpgradeKeepsOnlyWhatIsNeverWritten(t *testing.T) {
	got, want := user{Visits: 9, Tags: []string{"old"}, Session: "s"}, ann
	want.Session = "s"
	if err := godwit.Unmarshal(compact.Format, fromHex(t, releasedUser), &got, history...); err != nil || testkit.Diff(got, want, 0) != "" {
		t.Errorf("got %+v, %v", got, err)
	}
	c := godwit.MustFor[team](compact.Format, append([]godwit.Option{godwit.Recycle()}, history...)...)
	members := []user{{Visits: 1, Session: "s"}, {Visits: 2}, {Visits: 3}}
	recycled := team{Lead: &user{Visits: 4}, Members: members, ByRole: map[string]user{"gone": ann}}
	err := c.Unmarshal(fromHex(t, releasedTeam), &recycled)
	if d := testkit.Diff(recycled, team{&ann, []user{bo, ann}, map[string]user{"cook": bo}, "go"}, testkit.NilEmpty); err != nil || d != "" {
		t.Errorf("a recycled value%s, %v", d, err)
	}
}

func TestTheElementsOfAnOldSequenceAreUpgraded(t *testing.T) {
	d := godwit.NewDecoder(compact.Format, bytes.NewReader(slices.Concat(fromHex(t, releasedUsers), fingerprinted(t, []user{ann}))), history...)
	var got []user
	for range 2 {
		for u, err := range godwit.DecodeSeq[user](d) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, u)
		}
	}
	if d := testkit.Diff(got, []user{bo, ann, ann}, testkit.NilEmpty); d != "" {
		t.Errorf("value%s", d)
	}
	whole := compact.Formerly(func(*bool, *[]user) error { return nil })
	var last error
	for _, err := range godwit.DecodeSeq[user](godwit.NewDecoder(compact.Format, bytes.NewReader(fingerprinted(t, true)), compact.Fingerprint(), whole)) {
		last = err
	}
	if !errors.Is(last, godwit.ErrUnsupported) {
		t.Errorf("a slice that is upgraded as a whole gives %v", last)
	}
}

func TestBadOldData(t *testing.T) {
	c := godwit.MustFor[[]user](compact.Format, history...)
	err := c.Unmarshal(fingerprinted(t, []userV1{{Name: "A"}, {}}), new([]user))
	if e, ok := errors.AsType[*godwit.Error](err); !ok || e.Err != errNameless || e.Path != "[1]" || e.Offset != 19 {
		t.Errorf("a failed upgrade gives %v", err)
	}
	if err := c.Unmarshal(fingerprinted(t, []bool{}), new([]user)); !errors.Is(err, godwit.ErrType) {
		t.Errorf("another type gives %v", err)
	}
	data := fromHex(t, releasedUsers)
	for end := range len(data) {
		if err := c.Unmarshal(data[:end], new([]user)); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%d bytes give %v", end, err)
		}
	}
	deep := slices.Concat(fromHex(t, releasedTree)[:8], bytes.Repeat([]byte{0, 2}, 1e5), []byte{0, 0})
	if err := godwit.Unmarshal(compact.Format, deep, new(tree), history...); !errors.Is(err, godwit.ErrLimit) {
		t.Errorf("deep data gives %.200v", err)
	}
}

func TestUpgradesAreFoundByManyGoroutinesAtOnce(t *testing.T) {
	c, data := godwit.MustFor[team](compact.Format, append([]godwit.Option{godwit.NoSlabs()}, history...)...), fromHex(t, releasedTeam)
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			var got team
			if err := c.Unmarshal(data, &got); err != nil || got.Lead.Year != ann.Year {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
	all.Wait()
}

func change[Old, New any]() godwit.Option {
	return compact.Formerly(func(*Old, *New) error { return nil })
}

func TestMisusesOfFormerly(t *testing.T) {
	type sameShape userV1
	with := func(opts ...godwit.Option) []godwit.Option { return append(opts, compact.Fingerprint()) }
	for words, opts := range map[string][]godwit.Option{
		"needs the option Fingerprint": {fromV1},
		"has no function":              with(compact.Formerly[userV1, user](nil)),
		"a pointer or an interface":    with(change[userV1, *user]()),
		"cycle":                        with(fromV1, fromV2, change[user, userV1]()),
		"part of a cycle":              with(change[user, user]()),
		"C: a channel":                 with(change[struct{ C chan int }, user]()),
		"same fingerprint today as by Formerly[compact_test.sameShape, compact_test.userV1]": with(change[sameShape, userV1]()),
		"cannot be told apart": with(change[userV1, user](), change[sameShape, user]()),
		"as by Formerly[compact_test.userV1, compact_test.user]": with(fromV1, fromV2, change[userV1, user]()),
	} {
		_, forErr := godwit.For[user](compact.Format, opts...)
		_, marshalErr := godwit.Marshal(compact.Format, ann, opts...)
		for _, err := range []error{
			forErr, marshalErr, godwit.Unmarshal(compact.Format, nil, new(user), opts...),
			godwit.NewDecoder(compact.Format, strings.NewReader(""), opts...).Decode(new(user)),
		} {
			if !errors.Is(err, godwit.ErrUsage) || !strings.Contains(err.Error(), words) {
				t.Errorf("got %v, want ErrUsage and %q", err, words)
			}
		}
	}
	if _, err := godwit.For[user](msgpack.Format, fromV1); err != nil {
		t.Errorf("another format minds the option: %v", err)
	}
	if _, err := godwit.For[user](compact.Format, with(fromV2, fromV2)...); err != nil {
		t.Errorf("one option given twice: %v", err)
	}
}

func TestTheFormsOfATypeAreBounded(t *testing.T) {
	type many struct {
		A [1]bool
		B [2]bool
		C [3]bool
		D [4]bool
		E [5]bool
		F [6]bool
		G [7]bool
	}
	opts := slices.Concat([]godwit.Option{compact.Fingerprint()}, threeChanges[[1]bool](), threeChanges[[2]bool](), threeChanges[[3]bool](),
		threeChanges[[4]bool](), threeChanges[[5]bool](), threeChanges[[6]bool](), threeChanges[[7]bool]())
	if err := godwit.Unmarshal(compact.Format, fingerprinted(t, 1), new(many), opts...); !errors.Is(err, godwit.ErrUsage) || !strings.Contains(err.Error(), "4096 forms") {
		t.Errorf("got %v", err)
	}
}

func threeChanges[T any]() []godwit.Option {
	return []godwit.Option{change[int8, T](), change[int16, T](), change[int32, T]()}
}
