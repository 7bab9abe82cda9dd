package core_test

import (
	"testing"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/format/json/jsonengine"
	"github.com/godwit-codec/godwit/internal/format/json/jsontoken"
)

func depth(n int) config.Option { return config.Func(func(c *config.Config) { c.MaxDepth = n }) }

func profile(t *testing.T, f core.Format, opts ...config.Option) *core.Profile {
	t.Helper()
	p, err := f.Profile(opts...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestEqualOptionsShareAProfile(t *testing.T) {
	f, a, b := core.NewFormat(jsonengine.NewDriver(jsontoken.StandardSpec)), config.Set(config.NilAsEmpty), config.Set(config.MatchCase)
	for i, c := range []struct {
		first, second []config.Option
		shared        bool
	}{
		{nil, []config.Option{{}}, true},
		{[]config.Option{a, b}, []config.Option{b, a, a}, true},
		{[]config.Option{a, depth(5)}, []config.Option{depth(9), depth(5), a}, true},
		{[]config.Option{a}, []config.Option{b}, false},
		{[]config.Option{a, depth(5)}, []config.Option{depth(5)}, false},
		{[]config.Option{depth(5)}, []config.Option{depth(6)}, false},
	} {
		if shared := profile(t, f, c.first...) == profile(t, f, c.second...); shared != c.shared {
			t.Errorf("case %d: shared is %v", i, shared)
		}
	}
}

func TestEverNewOptionsDoNotLeakProfiles(t *testing.T) {
	f := core.NewFormat(jsonengine.NewDriver(jsontoken.StandardSpec))
	first := profile(t, f, depth(1))
	for n := 2; n < 1000; n++ {
		if got := profile(t, f, depth(n)).Config.MaxDepth; got != n {
			t.Fatalf("got the depth %d, want %d", got, n)
		}
	}
	if profile(t, f, depth(1)) == first {
		t.Error("the first of a thousand profiles is still kept")
	}
}

func TestLimitsAreNoPartOfAProfilesKey(t *testing.T) {
	f := core.NewFormat(jsonengine.NewDriver(jsontoken.StandardSpec))
	profiles := map[*core.Profile]bool{}
	for n := 1; n <= config.DepthCeiling; n += 7 {
		limits := config.Func(func(c *config.Config) { c.MaxDepth, c.MaxMemory, c.MaxValueSize = n, int64(n)<<20, n })
		call, err := f.ForDecoding(limits)
		if err != nil || call.Settings.MaxDepth != n || call.Settings.MaxValueSize != n || call.Config.MaxDepth > n {
			t.Fatalf("under limits of %d: got %+v, %v", n, call.Settings, err)
		}
		profiles[call.Profile] = true
	}
	if len(profiles) > 17 {
		t.Errorf("%d profiles were made", len(profiles))
	}
}
