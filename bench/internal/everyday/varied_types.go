package everyday

import (
	"encoding/hex"
	"errors"
	"net/netip"
	"strings"

	"github.com/briskjson/briskjson/bench/internal/fake"
)

// A profile has keys of many lengths, so that each way of ordering them gives another order.
type profile struct {
	ID          int64    `json:"id"`
	UserName    string   `json:"user_name"`
	DisplayName string   `json:"display_name"`
	Email       string   `json:"email"`
	Verified    bool     `json:"email_verified"`
	Biography   string   `json:"bio,omitempty"`
	Home        *address `json:"home_address,omitempty"`
	Followers   int      `json:"followers"`
	Following   int      `json:"following"`
	Rating      float64  `json:"rating"`
	Languages   []string `json:"languages"`
	Wishes      []item   `json:"wish_list"`
	TimeZone    string   `json:"tz"`
	LastSeen    int64    `json:"last_seen_at_millis"`
}

func newProfile(f fake.Source) profile {
	o := newOrder(f)
	return profile{
		ID: f.Int64N(1e9), UserName: f.Word() + f.Digits(2), DisplayName: f.Name(), Email: f.Email(), Verified: f.Percent(70),
		Biography: fake.Maybe(f, 70, f.OneOf(f.Sentence(), f.Sentence(), f.Chinese(20))), Home: o.Shipping,
		Followers: f.IntN(20000), Following: f.IntN(500), Rating: float64(f.IntN(50)) / 10,
		Languages: fake.Several(f.Between(1, 3), func() string { return f.OneOf("en", "de", "pt-BR", "zh-Hans") }),
		Wishes:    o.Items, TimeZone: f.OneOf("UTC", "Europe/Zurich", "America/Sao_Paulo"), LastSeen: f.Instant().UnixMilli(),
	}
}

// An addressBookEntry has few of its many members.
type addressBookEntry struct {
	Name, Nickname, Prefix, Suffix, Company, Department, JobTitle, Assistant, Manager, Spouse string `json:",omitempty"`
	Email, OtherEmail, Phone, Mobile, Fax, Pager, Website, Street, City, Region, Country      string `json:",omitempty"`
	BirthYear, BirthMonth, BirthDay, Floor, Extension, Priority, Calls, Messages              int    `json:",omitempty"`
	Favourite, Blocked, Muted, Archived                                                       bool   `json:",omitempty"`
}

func newAddressBookEntry(f fake.Source) addressBookEntry {
	text, number := func() string { return fake.Maybe(f, 25, f.Word()) }, func() int { return fake.Maybe(f, 25, f.IntN(2000)) }
	return addressBookEntry{
		Name: f.Name(), Nickname: text(), Suffix: text(), Company: text(), JobTitle: text(), Manager: text(),
		Email: fake.Maybe(f, 60, f.Email()), Mobile: fake.Maybe(f, 50, f.Digits(10)), Website: fake.Maybe(f, 20, f.URL()),
		City: text(), Country: text(), BirthYear: number(), Floor: number(), Priority: number(), Messages: number(),
		Favourite: f.Percent(20), Muted: f.Percent(10),
	}
}

func newScores(f fake.Source) map[int64]float64 {
	scores := map[int64]float64{}
	for range f.Between(5, 60) {
		scores[f.Int64N(1e7)] = price(f)
	}
	return scores
}

func newStock(f fake.Source) map[string]item {
	return mapOf(f, 3, 20, func(f fake.Source) item { return item{f.Hex(8), f.IntN(500), price(f)} })
}

func newHeader(f fake.Source) map[string][]string { return mapOf(f, 4, 14, sliceOf(1, 2, newLabel)) }

func newLeases(f fake.Source) map[netip.Addr]int {
	leases := map[netip.Addr]int{}
	for range f.Between(2, 20) {
		leases[netip.MustParseAddr(f.IP())] = f.IntN(86400)
	}
	return leases
}

// newRow is one of a query's result.
func newRow(f fake.Source) []any {
	return []any{f.IntN(1e6), f.Name(), price(f), f.Percent(50), fake.Maybe[any](f, 70, f.Word()), f.Instant()}
}

type node struct {
	Name     string  `json:"name"`
	Size     int     `json:"size,omitempty"`
	Children []*node `json:"children,omitempty"`
}

func newTree(f fake.Source) *node { return newNode(f, 5) }

func newNode(f fake.Source, height int) *node {
	return &node{f.Word(), f.IntN(1e5), fake.Several(f.Between(height/2, height), func() *node { return newNode(f, f.IntN(height)) })}
}

// A connection has types with MarshalText and UnmarshalText.
type connection struct {
	ID      identifier     `json:"id"`
	Client  netip.AddrPort `json:"client"`
	Server  netip.Addr     `json:"server"`
	Network netip.Prefix   `json:"network"`
	State   state          `json:"state"`
	Related []identifier   `json:"related,omitempty"`
}

func newConnection(f fake.Source) connection {
	newID := func() identifier { return identifier([]byte(f.Token(len(identifier{})))) }
	server := netip.MustParseAddr(f.IP())
	return connection{
		ID: newID(), Client: netip.AddrPortFrom(netip.MustParseAddr(f.IP()), uint16(f.Uint32())), Server: server,
		Network: netip.PrefixFrom(server, f.Between(8, 24)).Masked(), State: state(f.IntN(len(stateNames))),
		Related: fake.Several(f.IntN(3), newID),
	}
}

type identifier [16]byte

func (id identifier) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, id[:]), nil }

func (id *identifier) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(id)) {
		return errors.New("an identifier has 32 digits")
	}
	_, err := hex.Decode(id[:], text)
	return err
}

// A message has JSON inside a string, as queues and the tool calls of language models do.
type message struct {
	ID   string `json:"id"`
	Body string `json:"body"`
}

func newMessage(f fake.Source) message { return message{f.UUID(), string(newPayload(f))} }

type post struct {
	Title    string   `json:"title"`
	Author   string   `json:"author"`
	Body     string   `json:"body"`
	Keywords []string `json:"keywords"`
}

func newPost(f fake.Source) post {
	keywords := fake.Several(f.Between(1, 5), func() string { return f.Chinese(f.Between(2, 4)) })
	return post{f.Chinese(f.Between(6, 20)), f.Chinese(3), strings.TrimSpace(f.Chinese(f.Between(50, 800))), keywords}
}
