//go:build !race && !nounsafe && !easyjson_nounsafe && !appengine

// Under the race detector an Arena uses no memory again, and in safe builds it has none.

package codec_test

import (
	"testing"

	"github.com/briskjson/briskjson/json"
)

func TestUnmarshalInAllocatesNothing(t *testing.T) {
	c, input := newPostingCodec(t), []byte(postings)
	var arena json.Arena
	var v []posting
	var err error
	if got := testing.AllocsPerRun(20, func() {
		arena.Reset()
		v = nil
		err = c.UnmarshalIn(&arena, input, &v)
	}); got != 0 || err != nil {
		t.Errorf("%v allocations, %v", got, err)
	}
}
