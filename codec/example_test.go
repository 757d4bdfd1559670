package codec_test

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/wire"
)

// An Event is one line of a chat service's stream.
type Event interface{ event() }

type Posted struct {
	Author   string `json:",required"`
	SentAt   time.Time
	Parts    []Part
	EditedAt *time.Time `briskjson:"format:unixmilli"`
}

// Presence serves two tags, so it has a field for them.
type Presence struct {
	Type string
	User string
	Idle time.Duration `briskjson:"format:sec"`
}

// OtherEvent keeps the text of an event that this program does not know.
type OtherEvent json.RawMessage

func (*Posted) event()    {}
func (Presence) event()   {}
func (OtherEvent) event() {}

// A Part is a piece of a message.
type Part interface{ part() }

type (
	Text  struct{ Text string }
	Image struct{ Source url.URL }
	Quote struct{ Parts []Part }
)

func (Text) part()   {}
func (*Image) part() {}
func (Quote) part()  {}

var parts = codec.Union("kind", map[string]Part{"text": Text{}, "image": &Image{}, "quote": Quote{}})

func writeURL(w *wire.Writer, u url.URL) { w.Text(u.String()) }

func readURL(r *wire.Reader, u *url.URL) {
	parsed, err := url.Parse(r.Text())
	if err != nil {
		r.Fail(err)
		return
	}
	*u = *parsed
}

func Example() {
	c, err := codec.New(
		codec.Union("type", map[string]Event{"posted": &Posted{}, "joined": Presence{}, "left": Presence{}}),
		codec.Fallback[Event](OtherEvent{}),
		parts,
		codec.For(writeURL, readURL),
		codec.TimeFormat("unix"),
		codec.SnakeCase(),
		codec.OmitEmpty(),
		codec.ParseFlags(json.DisallowUnknownFields),
	)
	if err != nil {
		panic(err)
	}

	stream := `{"type":"joined","user":"ada"}
{"author":"ada","sent_at":1798761600,"parts":[{"text":"Look:","kind":"text"},{"kind":"quote","parts":[{"kind":"image","source":"https://example.com/a.png"}]}],"type":"posted"}
{"type":"typing","user":"bob"}
{"type":"posted","author":"bob","parts":[{"kind":"video"}]}
{"type":"left","user":"ada","idle":90.5}`

	out := c.NewEncoder(os.Stdout)
	for event, err := range json.Lines[Event](strings.NewReader(stream), c) {
		if err == nil {
			err = out.Encode(event)
		}
		if err != nil {
			fmt.Println(err)
		} else if post, ok := event.(*Posted); ok {
			fmt.Println("->", post.SentAt, post.Parts[1].(Quote).Parts[0].(*Image).Source.Host)
		}
	}
	// Output:
	// {"type":"joined","user":"ada"}
	// {"type":"posted","author":"ada","sent_at":1798761600,"parts":[{"kind":"text","text":"Look:"},{"kind":"quote","parts":[{"kind":"image","source":"https://example.com/a.png"}]}]}
	// -> 2027-01-01 00:00:00 +0000 UTC example.com
	// {"type":"typing","user":"bob"}
	// json: line 4: at "/parts/0/kind", offset 49: unknown tag "video" for codec_test.Part: "kind" must be one of ["image" "quote" "text"]
	// {"type":"left","user":"ada","idle":90.5}
}

func ExampleFor() {
	c, _ := codec.New(codec.For(writeURL, readURL))
	var links []*url.URL
	err := c.Unmarshal([]byte(`["https://example.com", null, "::"]`), &links)
	if e, ok := errors.AsType[*codec.Error](err); ok {
		fmt.Println(e.Pointer, e.Offset, e.Err)
	}
	// Output: /2 30 parse "::": missing protocol scheme
}

func ExampleTagKey() {
	c, _ := codec.New(codec.TagKey("db", "json"))
	out, _ := c.Marshal(struct {
		ID   int    `db:"user_id" json:"id"`
		Name string `json:"name"`
	}{7, "Ada"})
	fmt.Println(string(out))
	// Output: {"user_id":7,"name":"Ada"}
}

func ExampleAdjacentUnion() {
	c, _ := codec.New(codec.AdjacentUnion("op", "d", map[int]Part{1: Text{}, 2: Quote{}}))
	var part Part
	err := c.Unmarshal([]byte(`{"d":{"Parts":[{"op":1,"d":{"Text":"Hi"}}]},"op":2}`), &part)
	fmt.Printf("%#v %v\n", part.(Quote).Parts[0], err)
	// Output: codec_test.Text{Text:"Hi"} <nil>
}

func ExampleExternalUnion() {
	c, _ := codec.New(codec.ExternalUnion(map[string]Part{"text": Text{}, "quote": Quote{}}))
	out, _ := c.Marshal(Quote{[]Part{Text{"Hi"}}})
	fmt.Println(string(out))
	// Output: {"quote":{"Parts":[{"text":{"Text":"Hi"}}]}}
}

func ExampleUntaggedUnion() {
	type Content any
	c, _ := codec.New(codec.UntaggedUnion[Content]("", []Text{}))
	var contents []Content
	err := c.Unmarshal([]byte(`["Hi", [{"Text":"Bye"}]]`), &contents)
	fmt.Printf("%T %T %v\n", contents[0], contents[1], err)
	// Output: string []codec_test.Text <nil>
}

func ExampleKeyStyle() {
	afterWord := regexp.MustCompile(`([a-z0-9])([A-Z])`)
	afterInitials := regexp.MustCompile(`([A-Z])([A-Z](?:[a-rt-z]|s[a-z]))`) // a lone s is a plural
	c, _ := codec.New(codec.KeyStyle(func(field string) string {
		field = afterInitials.ReplaceAllString(field, "${1}_${2}")
		return strings.ToLower(afterWord.ReplaceAllString(field, "${1}_${2}"))
	}))
	out, _ := c.Marshal(struct{ UserIDs, HTTPServer, URLsSeen, IsAUser int }{})
	fmt.Println(string(out))
	// Output: {"user_ids":0,"http_server":0,"urls_seen":0,"is_a_user":0}
}
