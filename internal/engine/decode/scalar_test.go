package decode

import (
	"math/big"
	"strings"
	"testing"
	"time"
)

// limits returns the numbers around each power of two at which an integer type ends, and some that are no integers.
func limits() []string {
	all := []string{"0", "-0", "1.0", "1e2", "01", "-", "9999999", "99999999", `"1"`, "null", "  7", "\n-7"}
	for _, bits := range []uint{7, 8, 15, 16, 31, 32, 63, 64} {
		for offset := range int64(3) {
			n := new(big.Int).Lsh(big.NewInt(1), bits)
			n.Add(n, big.NewInt(offset-1))
			all = append(all, n.String(), "-"+n.String())
		}
	}
	return all
}

func checkInteger[T integer](t *testing.T) {
	t.Helper()
	for _, number := range limits() {
		sameAsStandard(t, zero[T], number)
		sameAsStandard(t, zero[*T], number)
		sameAsStandard(t, zero[map[T]bool], `{"`+strings.Trim(number, "\"\n")+`":true}`)
		sameAsStandard(t, zero[struct {
			N T `json:",string"`
		}], `{"N":"`+strings.Trim(number, "\"\n")+`"}`)
	}
}

func TestIntegers(t *testing.T) {
	for _, check := range []func(*testing.T){
		checkInteger[int8], checkInteger[int16], checkInteger[int32], checkInteger[int64],
		checkInteger[uint8], checkInteger[uint16], checkInteger[uint32], checkInteger[uint64],
	} {
		check(t)
	}
	sameAsStandard(t, zero[time.Duration], limits()...)
}

// Strings of every length share chunks, where a wide copy must not spoil a neighbour.
func TestString(t *testing.T) {
	for _, last := range []string{"", "é", `\n`, `\ud800`, "\xff"} {
		var all []string
		for n := range maxSmall + 10 {
			all = append(all, `"`+strings.Repeat(string(rune('a'+n%26)), n)+last+`"`)
		}
		input := "[" + strings.Join(all, ",") + "]"
		sameAsStandard(t, zero[[]string], input)
		sameAsStandard(t, zero[[]*string], input)
		sameAsStandard(t, zero[any], input)
	}
}
