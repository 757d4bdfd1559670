package lookup

import (
	"time"

	"github.com/briskjson/briskjson/bench/internal/fake"
)

// A record is about 1 KB, as a gateway logs a request.
type record struct {
	ID        string            `json:"id"`
	Time      time.Time         `json:"time"`
	Level     string            `json:"level"`
	Service   string            `json:"service"`
	Method    string            `json:"method"`
	URL       string            `json:"url"`
	Status    int               `json:"status"`
	Millis    float64           `json:"duration_ms"`
	Cached    bool              `json:"cached"`
	Client    client            `json:"client"`
	Labels    map[string]string `json:"labels"`
	Items     []item            `json:"items"`
	Message   string            `json:"message"`
	Tags      []string          `json:"tags"`
	Forwarded *string           `json:"forwarded_for"`
	Trace     trace             `json:"trace"`
}

type client struct {
	ID    int    `json:"id"`
	IP    string `json:"ip"`
	Email string `json:"email"`
}

type item struct {
	Name     string `json:"name"`
	SKU      string `json:"sku"`
	Quantity int    `json:"quantity"`
	Cents    int    `json:"cents"`
}

type trace struct {
	ID   string `json:"id"`
	Span string `json:"span"`
}

func newRecord(f fake.Source) record {
	labels := map[string]string{}
	for range f.Between(2, 5) {
		labels[f.Word()] = f.Word()
	}
	return record{
		ID: f.UUID(), Time: f.Instant(), Level: f.OneOf("info", "warn", "error"), Service: f.Words(2, "-"),
		Method: f.OneOf("GET", "POST", "DELETE"), URL: "https://" + f.Domain() + "/" + f.Words(f.Between(1, 4), "/"),
		Status: f.Between(200, 503), Millis: float64(f.IntN(1e6)) / 1e3, Cached: f.Percent(30),
		Client: client{f.IntN(1e7), f.IP(), f.Word() + "@" + f.Domain()}, Labels: labels,
		Items:   fake.Several(f.Between(3, 7), func() item { return item{f.Words(2, " "), f.Token(10), f.Between(1, 9), f.IntN(1e5)} }),
		Message: f.Words(f.Between(4, 14), " ") + fake.Maybe(f, 30, `: "`+f.Word()+"\"\n"),
		Tags:    fake.Several(f.Between(1, 5), f.Word), Forwarded: fake.Maybe(f, 50, new(f.IP())), Trace: trace{f.Hex(32), f.Hex(16)},
	}
}
