package godwit

import (
	"sync"

	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A TimeForm is a way to write time.Time in place of the format's own.
type TimeForm uint8

// The time forms. The Unix forms are integers, which drop the zone and
// whatever is finer than their unit, and decode to UTC.
const (
	TimeRFC3339 TimeForm = iota // a string with the zone's offset and all nanoseconds
	TimeUnix
	TimeUnixMilli
	TimeUnixMicro
	TimeUnixNano // years 1678 to 2262
)

// timeOptions are made once, so that equal calls share their compiled types,
// and on first use, so that only a program that calls TimeAs links them.
var timeOptions struct {
	once   sync.Once
	byForm [TimeUnixNano + 1]Option
}

// TimeAs writes every time.Time in the given form, and reads times in that form only.
// One field can have a form of its own in its tag, as in `godwit:"at,time:unix"`. For
// any other form of every time, use an [Extension].
func TimeAs(form TimeForm) Option {
	if form > TimeUnixNano {
		return invalid("TimeAs(%d) is no time form", form)
	}
	timeOptions.once.Do(func() {
		for form, name := range [...]string{
			TimeRFC3339:   plan.FormRFC3339,
			TimeUnix:      plan.FormUnix,
			TimeUnixMilli: plan.FormUnixMilli,
			TimeUnixMicro: plan.FormUnixMicro,
			TimeUnixNano:  plan.FormUnixNano,
		} {
			timeOptions.byForm[form] = timeOption(name)
		}
	})
	return timeOptions.byForm[form]
}

func timeOption(form string) Option {
	rules := map[bool]plan.Rule{}
	for _, exact := range [...]bool{false, true} {
		e := plan.TimeExtension(form, exact)
		e.Walker = walk.Extensions{}
		rules[exact] = e.Override().Rule
	}
	o := &plan.Override{Rule: func(b *plan.Builder, n *plan.Node) bool { return rules[b.Rules.Accept.Exact](b, n) }}
	return Option(o.Option())
}
