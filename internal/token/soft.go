package token

import "github.com/godwit-codec/godwit/internal/fault"

// Pass records err, which is not nil, in *first: the error that a container will return.
// That is its first soft error, or the hard one that stops it. Pass reports whether
// decoding goes on. Under MaxMemory, soft errors that are dropped are paid for, and
// the first turns hard when the budget runs out.
func (in *Input) Pass(first *error, err error) (goesOn bool) {
	const errorCost, stepCost = 512, 128
	goesOn = fault.IsSoft(err)
	if !goesOn || *first == nil {
		*first = err
		return goesOn
	}
	if in.Config.MaxMemory == 0 || in.Spend(errorCost+stepCost*int64(len(fault.Steps(err.(*fault.Error))))) {
		return true
	}
	*first = fault.Harden(*first)
	return false
}
