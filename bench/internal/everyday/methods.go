package everyday

import (
	"bytes"
	"math"
	"strconv"
	"time"

	"github.com/briskjson/briskjson/bench/internal/fake"
)

// An invoice has members whose MarshalJSON and UnmarshalJSON call no JSON library.
type invoice struct {
	Number string   `json:"number"`
	Issued date     `json:"issued"`
	Paid   *date    `json:"paid,omitempty"`
	Total  cents    `json:"total"`
	Tax    cents    `json:"tax,omitempty"`
	Lines  []charge `json:"lines"`
}

type charge struct {
	Text   string   `json:"text"`
	Amount cents    `json:"amount"`
	Time   duration `json:"time,omitempty"`
}

func newInvoice(f fake.Source) invoice {
	return invoice{
		Number: "INV-" + f.Digits(6), Issued: date(f.Instant()), Paid: optional(f, date(f.Instant())),
		Total: cents(f.IntN(1e6)), Tax: fake.Maybe(f, 60, cents(f.IntN(1e4))),
		Lines: fake.Several(f.Between(1, 5), func() charge {
			spent := duration(time.Duration(f.IntN(600)) * time.Minute)
			return charge{f.Words(2, " "), cents(f.IntN(1e5)), fake.Maybe(f, 50, spent)}
		}),
	}
}

type cents int64

func (c cents) MarshalJSON() ([]byte, error) {
	text := strconv.AppendInt(make([]byte, 0, 16), int64(c/100), 10)
	return append(text, '.', byte('0'+c/10%10), byte('0'+c%10)), nil
}

func (c *cents) UnmarshalJSON(text []byte) error {
	amount, err := strconv.ParseFloat(string(text), 64)
	*c = cents(math.Round(amount * 100))
	return err
}

type date time.Time

const quotedDate = `"` + time.DateOnly + `"`

func (d date) MarshalJSON() ([]byte, error) {
	return time.Time(d).AppendFormat(make([]byte, 0, len(quotedDate)), quotedDate), nil
}

func (d *date) UnmarshalJSON(text []byte) error {
	t, err := time.Parse(quotedDate, string(text))
	*d = date(t)
	return err
}

type duration time.Duration

func (d duration) MarshalJSON() ([]byte, error) {
	return []byte(`"` + time.Duration(d).String() + `"`), nil
}

func (d *duration) UnmarshalJSON(text []byte) error {
	parsed, err := time.ParseDuration(string(bytes.Trim(text, `"`)))
	*d = duration(parsed)
	return err
}
