package testtypes

import "time"

// Lease has times in forms of their own, beside fields of the same types that have none.
type Lease struct {
	Start   time.Time                  `godwit:"start,time:unixmilli,omitzero"`
	End     *time.Time                 `godwit:"end,omitempty,time:date"`
	Term    time.Duration              `godwit:"term,time:text,omitempty"`
	Renewed []time.Time                `godwit:"renewed,time:unix,omitempty"`
	Grace   map[string][]time.Duration `godwit:"grace,time:text,omitempty"`
	Visits  []time.Time                `godwit:"visits,omitempty"`
	Notice  time.Duration              `godwit:"notice,omitempty"`
}
