package selfcheck

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"
)

const rounds = 5000

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// damage replaces one of the bytes between the first and the last in half of the texts.
func damage(r *rand.Rand, text []byte, alphabet string) []byte {
	if text = bytes.Clone(text); len(text) > 2 && r.IntN(2) == 0 {
		text[1+r.IntN(len(text)-2)] = alphabet[r.IntN(len(alphabet))]
	}
	return text
}

func TestTimes(t *testing.T) {
	r := newRandom()
	for range rounds {
		nanoseconds := r.Int64N(1e9)
		nanoseconds -= nanoseconds % int64(math.Pow10(r.IntN(10)))
		at := time.Unix(r.Int64N(4e11)-1e11, nanoseconds).In(time.FixedZone("", 900*r.IntN(2)*(r.IntN(201)-100)))
		want, wantErr := at.MarshalJSON()
		if got, err := json.Marshal(at); (err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(got, want) {
			t.Fatalf("writing %v: got %s, %v; package time gives %s, %v", at, got, err, want, wantErr)
		}
		text := damage(r, want, "0123456789-+:.,TZtz ")
		var got, read time.Time
		wantErr = read.UnmarshalJSON(text)
		if err := json.Unmarshal(text, &got); (err == nil) != (wantErr == nil) || err == nil && got.String() != read.String() {
			t.Fatalf("reading %s: got %v, %v; package time gives %v, %v", text, got, err, read, wantErr)
		}
	}
}

func TestFloats(t *testing.T) {
	r := newRandom()
	for range rounds {
		// In this range JSON has no exponent.
		f := (1 + r.Float64()) * math.Pow10(r.IntN(26)-6)
		if got, err := json.Marshal(f); err != nil || string(got) != strconv.FormatFloat(f, 'f', -1, 64) {
			t.Fatalf("writing %v: got %s, %v", f, got, err)
		}
		text := strconv.FormatUint(r.Uint64()>>r.IntN(64), 10) + "e" + strconv.Itoa(r.IntN(700)-350)
		want, wantErr := strconv.ParseFloat(text, 64)
		if err := json.Unmarshal([]byte(text), &f); (err == nil) != (wantErr == nil) || err == nil && f != want {
			t.Fatalf("reading %s: got %v, %v; package strconv gives %v, %v", text, f, err, want, wantErr)
		}
	}
}

func TestBase64(t *testing.T) {
	r := newRandom()
	for range rounds {
		data := make([]byte, r.IntN(100))
		for n := range data {
			data[n] = byte(r.Uint32())
		}
		want := []byte(`"` + base64.StdEncoding.EncodeToString(data) + `"`)
		if got, err := json.Marshal(data); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("writing %x: got %s, %v; package base64 gives %s", data, got, err, want)
		}
		text := damage(r, want, "=-_+/Az9 ")
		read, wantErr := base64.StdEncoding.AppendDecode(nil, text[1:len(text)-1])
		var got []byte
		if err := json.Unmarshal(text, &got); (err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(got, read) {
			t.Fatalf("reading %s: got %x, %v; package base64 gives %x, %v", text, got, err, read, wantErr)
		}
	}
}
