package opt_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/briskjson/briskjson/compat/easyjson/opt"
	"github.com/briskjson/briskjson/json"
)

func Example() {
	var limits struct{ Min, Max opt.Int }
	err := json.Unmarshal([]byte(`{"Min": 3}`), &limits)
	fmt.Println(limits.Min, limits.Max, limits.Max.Get(10), err)
	// Output: 3 <undefined> 10 <nil>
}

func check[O comparable](t *testing.T, defined O, text string) {
	t.Helper()
	var undefined O
	for text, want := range map[string]O{text: defined, "null": undefined} {
		if data, err := json.Marshal(want); string(data) != text || err != nil {
			t.Errorf("%T: wrote %s, %v, want %s", want, data, err, text)
		}
	}
	var got O
	if err := json.Unmarshal([]byte(text), &got); got != defined || err != nil {
		t.Errorf("%T: read %v, %v from %s", got, got, err, text)
	}
	if err := json.Unmarshal([]byte("null"), &got); got != undefined || err != nil {
		t.Errorf("%T: read %v, %v from null", got, got, err)
	}
	if err := json.Unmarshal([]byte("[]"), &got); err == nil {
		t.Errorf("%T took an array", got)
	}
}

func TestEveryType(t *testing.T) {
	check(t, opt.OInt(-1), "-1")
	check(t, opt.OInt8(math.MinInt8), "-128")
	check(t, opt.OInt16(math.MinInt16), "-32768")
	check(t, opt.OInt32(math.MinInt32), "-2147483648")
	check(t, opt.OInt64(math.MinInt64), "-9223372036854775808")
	check(t, opt.OUint(0), "0")
	check(t, opt.OUint8(math.MaxUint8), "255")
	check(t, opt.OUint16(math.MaxUint16), "65535")
	check(t, opt.OUint32(math.MaxUint32), "4294967295")
	check(t, opt.OUint64(math.MaxUint64), "18446744073709551615")
	check(t, opt.OFloat32(0.1), "0.1")
	check(t, opt.OFloat64(1e6), "1e+06")
	check(t, opt.OBool(false), "false")
	check(t, opt.OString("a\n"), `"a\n"`)
}
