package godwit

import (
	"sync"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/rfc3339"
	"github.com/godwit-codec/godwit/internal/token"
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

// TimeAs writes and reads every time.Time in the given form. For any other,
// use an [Extension].
func TimeAs(form TimeForm) Option {
	if form > TimeUnixNano {
		return invalid("TimeAs(%d) is no time form", form)
	}
	timeOptions.once.Do(func() {
		timeOptions.byForm = [...]Option{
			TimeRFC3339:   textTime(),
			TimeUnix:      unixTime(1),
			TimeUnixMilli: unixTime(1e3),
			TimeUnixMicro: unixTime(1e6),
			TimeUnixNano:  unixTime(1e9),
		}
	})
	return timeOptions.byForm[form]
}

func textTime() Option {
	return Extension(func(t time.Time) (string, error) {
		text, err := rfc3339.Append(nil, rfc3339.Exact(t))
		return string(text), err
	}, func(text string) (time.Time, error) {
		if t, ok := rfc3339.Read([]byte(text)); ok {
			return t, nil
		}
		return rfc3339.Parse([]byte(fault.Clip(text))) // which says what is wrong
	})
}

func unixTime(perSecond int64) Option {
	unit := 1e9 / perSecond // in nanoseconds
	toTime := func(count int64) (time.Time, error) {
		if count/perSecond > token.MaxUnix {
			return time.Time{}, ErrOverflow
		}
		return time.Unix(count/perSecond, count%perSecond*unit).UTC(), nil
	}
	return Extension(func(t time.Time) (int64, error) {
		count := t.Unix()*perSecond + int64(t.Nanosecond())/unit
		if back, _ := toTime(count); back.Unix() != t.Unix() {
			return 0, fault.New(ErrOverflow, fault.NoOffset, "the year %d is beyond the range of the time form", t.Year())
		}
		return count, nil
	}, toTime)
}
