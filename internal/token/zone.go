package token

import "time"

// SpendOnZone pays for the zone that reading t has made, and reports whether the budget
// covers it. Package time keeps the zones of whole hours from -12 to +14, and makes any
// other anew.
func (in *Input) SpendOnZone(t time.Time) bool {
	const hour, zoneCost = 3600, 160
	if zone := t.Location(); zone == time.UTC || zone == time.Local {
		return true
	}
	_, offset := t.Zone()
	return offset%hour == 0 && offset >= -12*hour && offset <= 14*hour || in.Spend(zoneCost)
}

// ChargeZone is [Input.SpendOnZone] with an error, for the time at offset at.
func (in *Input) ChargeZone(t time.Time, at int) error {
	if !in.SpendOnZone(t) {
		return in.OverBudget(at)
	}
	return nil
}
