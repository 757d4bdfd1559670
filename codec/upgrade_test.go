package codec_test

import (
	"testing"
	"time"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/codec/internal/fixture"
	"github.com/briskjson/briskjson/opt"
	"github.com/briskjson/briskjson/wire"
)

// ownMethods declares the method that it would otherwise have by embedding.
type ownMethods struct{ Sealed }

func (o *ownMethods) UnmarshalText(text []byte) error { return o.Sealed.UnmarshalText(text) }

// Each text is what 2b65eca wrote under the options, and each type has taken the step that CHANGELOG.md gives.
func TestUpgradeStepsReadStoredJSON(t *testing.T) {
	oslo := zoneNamed(t, "Europe/Oslo")
	when := time.Unix(1800000000, 0).UTC()
	reads(t, newCodec(t, codec.TimeFormat("DateTime"), codec.TimeZone(oslo)), `"2027-01-15 09:00:00"`, when.In(oslo))
	reads(t, newCodec(t, codec.TimeFormat("RFC1123"), codec.TimeZone(oslo)), `"Fri, 15 Jan 2027 09:00:00 CET"`, when.In(oslo))

	reads(t, newCodec(t, codec.For(nil, func(r *wire.Reader, p *time.Time) {
		*p, _ = time.ParseInLocation("2006-01-02T15:04:05Z", r.Text(), oslo)
	})), `"2027-01-15T09:00:00Z"`, when.In(oslo))

	c := newCodec(t, codec.TimeFormat("unix"), codec.DurationFormat("sec"), codec.BytesFormat("hex"),
		masking(fixture.Email("")), masking(Sealed{}), masking(Credentials{}))
	reads(t, c, `{"1000000000":1}`, map[string]time.Duration{"1000000000": time.Second})
	reads(t, c, `{"2027-01-15T09:00:00+01:00":1800000000}`, map[string]time.Time{"2027-01-15T09:00:00+01:00": when})
	reads(t, c, `{"a@example.com":1}`, map[string]int{"a@example.com": 1})
	reads(t, c, `"2027-01-15T08:00:00Z"`, struct {
		time.Time `briskjson:"format:RFC3339Nano"`
	}{when})
	reads(t, c, `"s"`, ownMethods{Sealed{"s"}})
	reads(t, c, `{"V":"yv4="}`, struct {
		V []fixture.Octet `briskjson:"format:base64"`
	}{[]fixture.Octet{0xca, 0xfe}})

	type day time.Time
	reads(t, c, `{"D":{},"N":1}`, struct {
		D day `json:"-"`
		N int
	}{N: 1})
	reads(t, c, `{"N":1,"S":"a"}`, struct {
		N opt.Value[int] `json:",string"`
		S opt.Value[string]
	}{opt.Of(1), opt.Of("a")})
	type Plain Credentials
	reads(t, c, `{"Password":"s","Host":"db"}`, struct {
		Plain
		Host string
	}{Plain{"s"}, "db"})

	reads(t, newCodec(t, codec.TagKey("db")), `{"Hash":"h"}`, struct {
		Hash string `json:"-" db:"Hash"`
	}{"h"})
}
