package everyday

import (
	"strings"
	"time"

	"github.com/briskjson/briskjson/bench/internal/fake"
)

// An order is about 300 bytes.
type order struct {
	ID       int64     `json:"id"`
	Status   string    `json:"status"`
	Placed   time.Time `json:"placed_at"`
	Customer string    `json:"customer"`
	Email    string    `json:"email,omitempty"`
	Gift     bool      `json:"gift,omitempty"`
	Total    float64   `json:"total"`
	Items    []item    `json:"items"`
	Shipping *address  `json:"shipping,omitempty"`
	Tags     []string  `json:"tags,omitempty"`
	Note     string    `json:"note,omitempty"`
}

type item struct {
	SKU      string  `json:"sku"`
	Quantity int     `json:"quantity"`
	Price    float64 `json:"price"`
}

type address struct {
	Street string `json:"street"`
	City   string `json:"city"`
	Zip    string `json:"zip,omitempty"`
}

func newOrder(f fake.Source) order {
	return order{
		ID: f.Int64N(1e10), Status: f.OneOf("new", "paid", "shipped", "delivered", "cancelled"),
		Placed: f.Instant(), Customer: f.Name(), Email: fake.Maybe(f, 60, f.Email()),
		Gift: f.Percent(15), Total: price(f),
		Items: fake.Several(f.Between(1, 3), func() item {
			return item{strings.ToUpper(f.Word()) + "-" + f.Digits(3), f.Between(1, 12), price(f)}
		}),
		Shipping: fake.Maybe(f, 50, &address{
			Street: f.Digits(f.Between(1, 3)) + " " + f.Word() + " Road",
			City:   f.OneOf("Leeds", "Austin", "São Paulo", "Osaka", "Nairobi", "Rotterdam"),
			Zip:    fake.Maybe(f, 80, f.Digits(5)),
		}),
		Tags: fake.Several(f.IntN(3), f.Word), Note: fake.Maybe(f, 15, f.Sentence()),
	}
}

func price(f fake.Source) float64 { return float64(f.Between(50, 40000)) / 100 }

// A page is a few kilobytes.
type page struct {
	Total  int     `json:"total"`
	Next   string  `json:"next,omitempty"`
	Orders []order `json:"orders"`
}

func newPage(f fake.Source) page {
	return page{f.IntN(5000), fake.Maybe(f, 70, f.Token(22)), sliceOf(5, 15, newOrder)(f)}
}

// An account has the keys that a server sends, none of which is the name of its field.
type account struct {
	ID          int64    `json:"id"`
	UserName    string   `json:"userName"`
	DisplayName string   `json:"displayName,omitempty"`
	Email       string   `json:"email"`
	AvatarURL   string   `json:"avatarUrl,omitempty"`
	Active      bool     `json:"active"`
	LoginCount  int      `json:"loginCount,omitempty"`
	Balance     float64  `json:"balance,omitempty"`
	Roles       []string `json:"roles,omitempty"`
	CreatedAt   int64    `json:"createdAt"`
}

type untaggedAccount struct {
	ID                                      int64
	UserName, DisplayName, Email, AvatarURL string
	Active                                  bool
	LoginCount                              int
	Balance                                 float64
	Roles                                   []string
	CreatedAt                               int64
}

func newAccount(f fake.Source) account {
	return account{
		ID: f.Int64N(1e8), UserName: f.Word() + f.Digits(f.IntN(5)), DisplayName: fake.Maybe(f, 70, f.Name()),
		Email: f.Email(), AvatarURL: fake.Maybe(f, 50, f.URL()), Active: f.Percent(80),
		LoginCount: fake.Maybe(f, 80, f.IntN(3000)), Balance: fake.Maybe(f, 50, price(f)),
		Roles: fake.Several(f.IntN(4), f.Word), CreatedAt: f.Instant().Unix(),
	}
}

type settings struct {
	Name     string   `json:"name"`
	Host     string   `json:"host,omitempty"`
	Port     int      `json:"port,omitempty"`
	Timeout  int      `json:"timeout_ms,omitempty"`
	Retries  int      `json:"retries,omitempty"`
	Sampling float64  `json:"sample_rate,omitempty"`
	Level    string   `json:"log_level,omitempty"`
	Verbose  bool     `json:"verbose,omitempty"`
	Webhook  string   `json:"webhook,omitempty"`
	Origins  []string `json:"allowed_origins,omitempty"`
}

func defaultSettings(*settings) *settings {
	return &settings{Host: "localhost", Port: 8080, Timeout: 30000, Retries: 3, Sampling: 1, Level: "info"}
}

func newSettings(f fake.Source) settings {
	return settings{
		Name: f.Words(2, "-"), Host: fake.Maybe(f, 70, f.Domain()), Port: fake.Maybe(f, 60, f.Between(80, 65535)),
		Timeout: fake.Maybe(f, 50, 50*f.IntN(400)), Retries: f.IntN(5), Sampling: float64(f.IntN(10)) / 20,
		Level: f.OneOf("", "", "debug", "warn", "error"), Verbose: f.Percent(30),
		Webhook: fake.Maybe(f, 50, f.URL()), Origins: fake.Several(f.IntN(5), f.Domain),
	}
}

// A repository is in the style of API clients, where every member is a pointer so that absence shows.
type repository struct {
	ID          *int64     `json:"id,omitempty"`
	Name        *string    `json:"name,omitempty"`
	Owner       *member    `json:"owner,omitempty"`
	Description *string    `json:"description,omitempty"`
	Homepage    *string    `json:"homepage,omitempty"`
	Branch      *string    `json:"default_branch,omitempty"`
	Language    *string    `json:"language,omitempty"`
	Private     *bool      `json:"private,omitempty"`
	Archived    *bool      `json:"archived,omitempty"`
	Stars       *int       `json:"stars,omitempty"`
	Forks       *int       `json:"forks,omitempty"`
	Score       *float64   `json:"score,omitempty"`
	Pushed      *time.Time `json:"pushed_at,omitempty"`
	Topics      []*string  `json:"topics,omitempty"`
	Maintainers []*member  `json:"maintainers,omitempty"`
}

type member struct {
	ID    *int64  `json:"id,omitempty"`
	Login *string `json:"login,omitempty"`
	Name  *string `json:"name,omitempty"`
	URL   *string `json:"url,omitempty"`
	Admin *bool   `json:"admin,omitempty"`
}

func optional[T any](f fake.Source, v T) *T { return fake.Maybe(f, 70, &v) }

func newRepository(f fake.Source) repository {
	return repository{
		ID: new(f.Int64N(1e9)), Name: new(f.Words(2, "-")), Owner: newMember(f),
		Description: optional(f, f.Sentence()), Homepage: optional(f, f.URL()),
		Branch: optional(f, f.OneOf("main", "trunk", "develop")), Language: optional(f, f.OneOf("Go", "C", "Python")),
		Private: optional(f, f.Percent(30)), Archived: optional(f, f.Percent(10)),
		Stars: optional(f, f.IntN(20000)), Forks: optional(f, f.IntN(300)),
		Score: optional(f, price(f)), Pushed: optional(f, f.Instant()),
		Topics:      fake.Several(f.IntN(5), func() *string { return new(f.Word()) }),
		Maintainers: sliceOf(0, 4, newMember)(f),
	}
}

func newMember(f fake.Source) *member {
	return &member{
		ID: new(f.Int64N(1e8)), Login: new(f.Word() + f.Digits(2)),
		Name: optional(f, f.Name()), URL: optional(f, f.URL()), Admin: optional(f, f.Percent(10)),
	}
}

// A transfer quotes its integers, as APIs do for JavaScript's sake.
type transfer struct {
	ID       uint64 `json:"id,string"`
	From     int64  `json:"from_account,string"`
	To       int64  `json:"to_account,string"`
	Parent   uint64 `json:"parent_id,string,omitempty"`
	Amount   int64  `json:"amount_micros,string"`
	Fee      int64  `json:"fee_micros,string,omitempty"`
	Currency string `json:"currency"`
	Sequence int    `json:"sequence,string,omitempty"`
}

func newTransfer(f fake.Source) transfer {
	return transfer{
		ID: f.Uint64(), From: f.Int64N(1e12), To: f.Int64N(1e12), Parent: fake.Maybe(f, 30, f.Uint64()),
		Amount: newInteger(f), Fee: fake.Maybe(f, 50, f.Int64N(1e6)),
		Currency: f.OneOf("USD", "EUR", "JPY"), Sequence: fake.Maybe(f, 70, f.IntN(5000)),
	}
}
