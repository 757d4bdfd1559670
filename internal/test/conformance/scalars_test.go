package conformance

import (
	"cmp"
	std "encoding/json"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
)

// places holds a T in each place that a library may give code of its own.
type places[T any] struct {
	Field  T
	Quoted T `json:",string"`
	List   []T
	Any    any
}

func placed[T any](v T) places[T] { return places[T]{v, v, []T{v, v}, v} }

// checkLiteral decodes a literal into each place of a T.
func checkLiteral[T any](literal string) error {
	return cmp.Or(
		differ.Unmarshal([]byte(literal), differ.Zero[T]),
		differ.Unmarshal([]byte(`{"Field":`+literal+`,"List":[`+literal+`,`+literal+`],"Quoted":`+strconv.Quote(literal)+`}`), differ.Zero[places[T]]),
	)
}

// checkString encodes text, and decodes it as the inside of a literal.
func checkString(text string) error {
	value := []any{text, placed(text), map[string]int{text: 1}, specimen.ValueText{T: text}, []byte(text)}
	literal := `"` + text + `"`
	return cmp.Or(
		differ.Marshal(value),
		differ.Encode(value, differ.Layout{KeepHTML: true}),
		differ.Valid([]byte(literal)),
		differ.Unmarshal([]byte(literal), differ.Zero[string]),
		differ.Unmarshal([]byte(literal), differ.Zero[[]byte]),
		differ.Unmarshal([]byte(literal), differ.Zero[specimen.ValueText]),
		differ.Unmarshal([]byte(`{`+literal+`:`+literal+`}`), differ.Zero[any]),
		differ.Unmarshal([]byte(`{`+literal+`:1,"name":`+literal+`}`), differ.Zero[specimen.Point]),
		differ.Unmarshal([]byte(`{"Quoted":`+strconv.Quote(literal)+`}`), differ.Zero[places[string]]),
	)
}

func FuzzString(f *testing.F) {
	for _, text := range []string{"", "plain", `\ud83d\ude00\ud800\n`, "<é\u2028\xff\x00\">", "AQID", strings.Repeat("世界 ", 20)} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { must(t, checkString(text)) })
}

func TestStrings(t *testing.T) {
	repeat(t, 3000, func(s random.Source) error {
		literal := s.StringLiteral()
		inside := literal[1 : len(literal)-1]
		return checkString(random.Pick(s, s.Text(), inside, inside, string(s.Damage([]byte(inside)))))
	})
}

func TestStringsAtEveryOffset(t *testing.T) {
	for _, odd := range []string{`"`, `\`, `\n`, `\ud83d\ude00`, "\x1f", "<", "é", "\u2028", "😀", "\xe2\x80", "\xff"} {
		for offset := range 70 {
			must(t, checkString(strings.Repeat("a", offset)+odd), checkString(strings.Repeat("é", offset/2)+"a"[:offset%2]+odd+strings.Repeat("z", 40)))
		}
	}
	for c := range 256 {
		char := string([]byte{byte(c)})
		must(t, checkString(char), checkString(`\`+char), checkString(`\u00`+char+"0"), checkString(strings.Repeat("a", 40)+char+strings.Repeat("z", 40)))
	}
}

func checkInteger[T comparable](literal string) error {
	return cmp.Or(checkLiteral[T](literal), differ.Unmarshal([]byte(`{"`+literal+`":true}`), differ.Zero[map[T]bool]))
}

// checkNumberText decodes a literal at every width, and encodes it as a Number.
func checkNumberText(literal string) error {
	return cmp.Or(
		checkInteger[int](literal), checkInteger[int8](literal), checkInteger[int16](literal),
		checkInteger[int32](literal), checkInteger[int64](literal), checkInteger[uint](literal),
		checkInteger[uint8](literal), checkInteger[uint16](literal), checkInteger[uint32](literal),
		checkInteger[uint64](literal), checkInteger[uintptr](literal),
		checkLiteral[float32](literal), checkLiteral[float64](literal), checkLiteral[std.Number](literal),
		checkLiteral[any](literal), differ.Valid([]byte(literal)), differ.Marshal(placed(std.Number(literal))),
	)
}

// checkNumberBits encodes the same bits at every width.
func checkNumberBits(bits uint64) error {
	return cmp.Or(
		differ.Marshal([]any{
			placed(int(bits)), placed(int8(bits)), placed(int16(bits)), placed(int32(bits)), placed(int64(bits)),
			placed(uint(bits)), placed(uint8(bits)), placed(uint16(bits)), placed(uint32(bits)), placed(bits),
			placed(uintptr(bits)), map[int64]bool{int64(bits): true, 5: true}, map[uint64]bool{bits: true, 5: true},
		}),
		differ.Marshal(placed(math.Float64frombits(bits))),
		differ.Marshal(placed(math.Float32frombits(uint32(bits)))),
	)
}

func FuzzNumber(f *testing.F) {
	for seed := range uint64(20) {
		s := random.New(seed)
		f.Add(s.NumberLiteral(), s.Bits())
	}
	f.Fuzz(func(t *testing.T, literal string, bits uint64) {
		must(t, checkNumberText(literal), checkNumberBits(bits))
	})
}

func TestNumbers(t *testing.T) {
	repeat(t, 1500, func(s random.Source) error {
		literal := s.NumberLiteral()
		return cmp.Or(
			checkNumberText(random.Pick(s, literal, literal, literal, s.NearNumber(), string(s.Damage([]byte(literal))))),
			checkNumberBits(random.Pick(s, s.Bits(), math.Float64bits(s.Float(64)))),
		)
	})
}

func TestFloats(t *testing.T) {
	repeat(t, 4000, func(s random.Source) error {
		var wide [8]float64
		var narrow [8]float32
		var literals [8]string
		for i := range literals {
			wide[i], narrow[i], literals[i] = s.Float(64), float32(s.Float(32)), s.NumberLiteral()
		}
		input := []byte("[" + strings.Join(literals[:], ",") + "]")
		return cmp.Or(
			differ.Marshal(wide), differ.Marshal(narrow),
			differ.Unmarshal(input, differ.Zero[[]float64]), differ.Unmarshal(input, differ.Zero[[]float32]),
		)
	})
}
