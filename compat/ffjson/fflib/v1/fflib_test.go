package v1_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	fflib "github.com/briskjson/briskjson/compat/ffjson/fflib/v1"
)

func Example() {
	var buf fflib.Buffer
	buf.WriteByte('[')
	for _, s := range []string{"a\tb", "<c>"} {
		fflib.WriteJsonString(&buf, s)
		buf.WriteByte(',')
	}
	err := buf.Rewind(1)
	buf.WriteByte(']')
	fmt.Println(buf.String(), err)
	// Output: ["a\u0009b","\u003cc\u003e"] <nil>
}

func TestFormatBits(t *testing.T) {
	for _, n := range []int64{0, 7, -7, 10, 11, math.MaxInt64, math.MinInt64} {
		for _, base := range []int{2, 10, 36} {
			var own fflib.Buffer
			var other strings.Builder
			fflib.FormatBits2(&own, uint64(n), base, n < 0)
			fflib.FormatBits(nil, &other, uint64(n), base, n < 0)
			if want := strconv.FormatInt(n, base); own.String() != want || other.String() != want {
				t.Errorf("got %s and %s, want %s", &own, &other, want)
			}
		}
	}
}

func TestFailuresLeaveTheBufferAlone(t *testing.T) {
	buf := fflib.NewBufferString("x")
	for _, err := range []error{buf.Rewind(2), buf.Rewind(-1), buf.Encode([]any{1, math.NaN()})} {
		if err == nil {
			t.Error("no error")
		}
	}
	if err := buf.Encode([]int{1}); buf.String() != "x[1]" || err != nil {
		t.Errorf("got %q, %v", buf, err)
	}
}
