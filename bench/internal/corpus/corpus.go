// Package corpus reads the documents that other libraries publish for their
// benchmarks. They stay in those libraries' modules.
package corpus

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/bytedance/sonic/testdata"
	stripe "github.com/pquerna/ffjson/tests/go.stripe/base"
	goser "github.com/pquerna/ffjson/tests/goser/base"
)

// now replaces the readings of the clock in ffjson's values.
var now = time.Date(2025, time.March, 14, 9, 26, 53, 589793238, time.UTC)

// LogRecord returns ffjson's Cloudflare log record.
func LogRecord() ([]byte, error) {
	var record goser.Log
	goser.NewLog(&record)
	record.Timestamp = now.UnixNano()
	return json.Marshal(&record)
}

// Customer returns ffjson's Stripe customer.
func Customer() ([]byte, error) {
	customer := stripe.NewCustomer()
	discount, subscription := customer.Discount, customer.Subscription
	for _, instant := range []*int64{
		&customer.Created, &discount.Start, &discount.End, &discount.Coupon.RedeemBy,
		&subscription.Start, &subscription.CurrentPeriodStart, &subscription.CurrentPeriodEnd,
		&subscription.TrialStart, &subscription.TrialEnd,
	} {
		*instant = now.UnixNano()
	}
	for _, card := range customer.Cards.Data {
		card.ExpYear = now.Year() + 1
	}
	return json.Marshal(customer)
}

// TweetSearch returns sonic's tweet search.
func TweetSearch() ([]byte, error) {
	return []byte(testdata.TwitterJson), nil
}

// File returns a function that reads one of the gzipped documents in sonic's
// testdata folder. The working directory must be within this module.
func File(name string) func() ([]byte, error) {
	return func() ([]byte, error) {
		dir, err := sonicDir()
		if err != nil {
			return nil, err
		}
		packed, err := os.ReadFile(filepath.Join(dir, "testdata", name+".json.gz"))
		if err != nil {
			return nil, err
		}
		unpacked, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return nil, err
		}
		return io.ReadAll(unpacked)
	}
}

var sonicDir = sync.OnceValues(func() (string, error) {
	list := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/bytedance/sonic")
	list.Stderr = os.Stderr
	dir, err := list.Output()
	if err != nil {
		return "", fmt.Errorf("finding sonic's documents (run from the bench directory): %w", err)
	}
	return strings.TrimSpace(string(dir)), nil
})
