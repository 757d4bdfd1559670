//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package hook

import (
	"errors"
)

// encoding/json does not export these.
var (
	errNotOneValue  = errors.New("must read or write exactly one value")
	errDeclinedLate = errors.New("unsupported calls must not read or write any tokens")
)

// outcome judges a call by its error, and by the brackets that it left open and the values that it began.
func outcome(err error, depth int, values int64) (declined bool, _ error) {
	switch {
	case err == nil && (depth != 0 || values != 1):
		return false, errNotOneValue
	case err == nil || !errors.Is(err, errors.ErrUnsupported):
		return false, err
	case depth != 0 || values != 0:
		return false, errDeclinedLate
	}
	return true, nil
}
