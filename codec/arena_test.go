package codec_test

import (
	"reflect"
	"testing"
	"time"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/wire"
)

type (
	posting interface{ isPosting() }
	credit  struct {
		PayerName string
		Due       time.Time
		Digest    []byte
		Term      time.Duration
	}
	debit struct{ PayeeNames []string }
)

func (credit) isPosting() {}
func (*debit) isPosting() {}

const postings = `[{"type":"credit","payer_name":"Ada","due":"2024-01-02","digest":"00ff","term":"1m30s"},{"payee_names":["Bo"],"type":"debit"}]`

func newPostingCodec(t *testing.T) *codec.Codec {
	t.Helper()
	return newCodec(t, codec.SnakeCase(), codec.TimeFormat(time.DateOnly), codec.BytesFormat("hex"), codec.DurationFormat("string"),
		codec.Union("type", map[string]posting{"credit": credit{}, "debit": &debit{}}))
}

func TestUnmarshalIn(t *testing.T) {
	c := newPostingCodec(t)
	var arena json.Arena
	for range 3 {
		arena.Reset()
		var got []posting
		if err := c.UnmarshalIn(&arena, []byte(postings), &got); err != nil {
			t.Fatal(err)
		}
		reads(t, c, postings, got)
	}
}

// A function knows nothing of the arena, and may keep what it reads.
func TestWhatAFunctionReadsOutlivesTheArena(t *testing.T) {
	type symbol int
	var symbols []string
	c := newCodec(t, codec.For(nil, func(r *wire.Reader, s *symbol) {
		symbols = append(symbols, r.Text())
		*s = symbol(len(symbols))
	}))
	var arena json.Arena
	for _, text := range []string{`{"A":"some text first","S":"one"}`, `{"A":"and then some other, longer text","S":"two"}`} {
		arena.Reset()
		if err := c.UnmarshalIn(&arena, []byte(text), new(struct {
			A string
			S symbol
		})); err != nil {
			t.Fatal(err)
		}
	}
	arena.Reset()
	if !reflect.DeepEqual(symbols, []string{"one", "two"}) {
		t.Errorf("the function has kept %q", symbols)
	}
}
