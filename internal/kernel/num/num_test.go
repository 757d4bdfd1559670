package num

import (
	"encoding/json"
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

var (
	rounds     = flag.Int("rounds", 200_000, "random values for each test")
	exhaustive = flag.Bool("exhaustive", false, "check every float32")
)

// buffer holds one number, with no more room than the package asks for.
type buffer struct{ text, want []byte }

func (b *buffer) holding(text string) mem.Bytes {
	b.text = append(append(b.text[:0], text...), make([]byte, MaxLen)...)
	return mem.View(b.text[:len(b.text):len(b.text)])
}

func printed[T any](b *buffer, put func(mem.Bytes, int, T) int, x T) []byte {
	end := put(b.holding(""), 0, x)
	return b.text[:end]
}

// oracle formats f by the rule that encoding/json documents, faster than calling it.
func (b *buffer) oracle(f float64, size int) string {
	abs, format := math.Abs(f), byte('f')
	if abs != 0 && (size == 64 && (abs < 1e-6 || abs >= 1e21) || size == 32 && (float32(abs) < 1e-6 || float32(abs) >= 1e21)) {
		format = 'e'
	}
	b.want = strconv.AppendFloat(b.want[:0], f, format, -1, size)
	if format == 'e' {
		return strings.Replace(string(b.want), "e-0", "e-", 1)
	}
	return mem.String(b.want)
}

func (b *buffer) checkFloat64(t *testing.T, f float64) {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return
	}
	want := b.oracle(f, 64)
	if got := printed(b, PutFloat64, f); string(got) != want {
		t.Fatalf("PutFloat64(%x) = %s, want %s", f, got, want)
	}
	b.checkParse(t, want)
}

func (b *buffer) checkFloat32(t *testing.T, f float32) {
	if math.IsNaN(float64(f)) || math.IsInf(float64(f), 0) {
		return
	}
	want := b.oracle(float64(f), 32)
	if got := printed(b, PutFloat32, f); string(got) != want {
		t.Fatalf("PutFloat32(%x) = %s, want %s", f, got, want)
	}
	if got, end := ParseFloat32(b.holding(want), 0); end != 0 && math.Float32bits(got) != math.Float32bits(f) {
		t.Fatalf("%s reads as float32 %x, want %x", want, got, f)
	}
}

// checkParse reports whether ParseFloat took the valid number text.
func (b *buffer) checkParse(t *testing.T, text string) bool {
	got, end := ParseFloat(b.holding(text), 0)
	if end == 0 {
		return false
	}
	want, err := strconv.ParseFloat(text, 64)
	if err != nil || end != len(text) || math.Float64bits(got) != math.Float64bits(want) {
		t.Fatalf("ParseFloat(%s) = %x, %d; want %x, %v", text, got, end, want, err)
	}
	want, err = strconv.ParseFloat(text, 32)
	if narrow, end := ParseFloat32(b.holding(text), 0); end != 0 && (err != nil || end != len(text) || narrow != float32(want)) {
		t.Fatalf("ParseFloat32(%s) = %x, %d; want %x, %v", text, narrow, end, want, err)
	}
	if _, end := ParseFloat32(b.holding("--"+strings.TrimPrefix(text, "-")), 0); end != 0 {
		t.Fatalf("ParseFloat32 takes %s with two signs", text)
	}
	return true
}

func TestOracleIsEncodingJSON(t *testing.T) {
	var b buffer
	for e := -30; e <= 30; e++ {
		f := math.Pow10(e)
		if want, _ := json.Marshal([]any{f, float32(f)}); "["+strings.Clone(b.oracle(f, 64))+","+b.oracle(float64(float32(f)), 32)+"]" != string(want) {
			t.Errorf("the oracle differs from %s", want)
		}
	}
}

func TestFloatBoundaries(t *testing.T) {
	var b buffer
	for step := -3; step <= 3; step++ {
		for e := range 2048 {
			b.checkFloat64(t, math.Float64frombits(uint64(int64(e)<<52+int64(step))))
			b.checkFloat32(t, math.Float32frombits(uint32(e<<23+step)))
			b.checkFloat64(t, math.Float64frombits(uint64(e)))
		}
		for e := -323; e <= 308; e++ {
			b.checkFloat64(t, math.Float64frombits(math.Float64bits(math.Pow10(e))+uint64(step)))
		}
	}
}

func TestRandomFloats(t *testing.T) {
	var b buffer
	r := rand.New(rand.NewPCG(1, 2))
	for range *rounds {
		b.checkFloat64(t, math.Float64frombits(r.Uint64()))
		b.checkFloat64(t, math.Float64frombits(r.Uint64()&^(1<<r.IntN(52)-1)))
		b.checkFloat64(t, float64(r.Int64()>>r.IntN(63))*math.Pow10(r.IntN(50)-30))
		b.checkFloat64(t, math.Ldexp(float64(r.Int64()>>r.IntN(63)), r.IntN(80)-60))
		b.checkFloat64(t, float64(r.Int64N(1e9)>>r.IntN(30))/math.Pow10(r.IntN(9)))
		b.checkFloat32(t, math.Float32frombits(r.Uint32()))
	}
}

func TestEveryFloat32(t *testing.T) {
	if !*exhaustive {
		t.Skip("takes minutes; pass -exhaustive")
	}
	var b buffer
	for raw := range uint64(1 << 32) {
		b.checkFloat32(t, math.Float32frombits(uint32(raw)))
	}
}

func TestParseNearTies(t *testing.T) {
	var b buffer
	r := rand.New(rand.NewPCG(3, 4))
	taken, long, total := 0, 0, *rounds/10
	for range total {
		width := []uint{24, 53}[r.IntN(2)]
		tie := new(big.Float).SetUint64(r.Uint64()>>(63-width) | 1<<width | 1)
		tie.SetMantExp(tie, r.IntN(140)-100)
		if b.checkParse(t, tie.Text('e', 14+r.IntN(5))) {
			taken++
		}
		b.checkParse(t, tie.Text('f', r.IntN(30)))
		b.checkParse(t, tie.Text('e', 19+r.IntN(60)))
		if b.checkParse(t, strconv.FormatFloat(r.NormFloat64(), 'f', 25+r.IntN(20), 64)) {
			long++
		}
	}
	if min(taken, long) < total*8/10 {
		t.Errorf("of %d numbers of each kind, ParseFloat took only %d near ties and %d long ones", total, taken, long)
	}
}

func TestIntegers(t *testing.T) {
	var b buffer
	for _, text := range []string{
		"18446744073709551616", "18446744073709560000", "100000000000000000000", "01234567890123456789",
		"10000000000000000000.5", "10000000000000000000e0",
	} {
		if n, end := ParseUint(b.holding(text), 0); end != 0 {
			t.Errorf("ParseUint(%s) = %d, %d", text, n, end)
		}
	}
	check := func(u uint64) {
		want := strconv.FormatUint(u, 10)
		if got := printed(&b, PutUint, u); string(got) != want {
			t.Fatalf("PutUint(%d) = %s", u, got)
		}
		if got, end := ParseUint(b.holding(want), 0); got != u || end != len(want) {
			t.Fatalf("ParseUint(%d) = %d, %d", u, got, end)
		}
		if _, end := ParseInt(b.holding(want), 0); (end == 0) != (u > math.MaxInt64) {
			t.Fatalf("ParseInt(%d) ends at %d", u, end)
		}
		want = strconv.FormatInt(int64(u), 10)
		if got := printed(&b, PutInt, int64(u)); string(got) != want {
			t.Fatalf("PutInt(%s) = %s", want, got)
		}
		if got, end := ParseInt(b.holding(want), 0); got != int64(u) || end != len(want) {
			t.Fatalf("ParseInt(%s) = %d, %d", want, got, end)
		}
	}
	for _, edge := range append(smallPow10[:], 1<<63, 0) {
		check(edge - 1)
		check(edge)
		check(edge + 1)
	}
	r := rand.New(rand.NewPCG(5, 6))
	for range *rounds {
		check(r.Uint64() >> r.IntN(64))
	}
}

func TestParsersTakeOnlyJSON(t *testing.T) {
	var b buffer
	r := rand.New(rand.NewPCG(7, 8))
	for range *rounds {
		text := make([]byte, r.IntN(24))
		for i := range text {
			text[i] = "000111999888777-+.eE/:\xb0"[r.IntN(23)]
		}
		view := b.holding(string(text))
		_, floatEnd := ParseFloat(view, 0)
		value, intEnd := ParseInt(view, 0)
		if short, n := Short(view.U64(0)); IsShort(view.U64(0)) && (n != intEnd || short != uint64(value)) {
			t.Fatalf("%q: the short length is %d, and ParseInt ends at %d", text, n, intEnd)
		}
		if floatEnd != 0 && !json.Valid(text[:floatEnd]) || intEnd != 0 && intEnd != floatEnd && floatEnd != 0 || intEnd != 0 && !json.Valid(text[:intEnd]) {
			t.Fatalf("%q: ParseFloat ends at %d, ParseInt at %d", text, floatEnd, intEnd)
		}
	}
}
