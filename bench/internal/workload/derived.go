package workload

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/bench/internal/corpus"
	"github.com/briskjson/briskjson/bench/internal/fake"
	"github.com/briskjson/briskjson/bench/internal/types/generated"
	"github.com/briskjson/briskjson/bench/internal/types/plain"
)

// ClassicSizes returns workloads like those of easyjson's published table.
func ClassicSizes() []Workload {
	return []Workload{
		define[plain.SearchEntities, generated.SearchEntities](Classic, "entities_80b", entities, 0),
		define[plain.Search, generated.Search](Classic, "tweet_search", corpus.TweetSearch, 0),
		define[plain.Search, generated.Search](Classic, "tweets_500kb", manyTweets, 0),
	}
}

// Named returns those of [All] that have one of the names.
func Named(names ...string) []Workload {
	return slices.DeleteFunc(All(), func(w Workload) bool { return !slices.Contains(names, w.Name) })
}

func entities() ([]byte, error) {
	return json.Marshal(plain.SearchEntities{
		URLs:         []plain.SearchLink{},
		Hashtags:     []plain.Hashtag{{Text: "saturday", Indices: [2]int{12, 21}}},
		UserMentions: []plain.Mention{},
	})
}

// manyTweets returns the tweet search, compact, with its tweets repeated to about 500 KB.
func manyTweets() ([]byte, error) {
	document, err := corpus.TweetSearch()
	if err != nil {
		return nil, err
	}
	var search plain.Search
	if err := json.Unmarshal(document, &search); err != nil {
		return nil, err
	}
	once, err := json.Marshal(search.Statuses)
	if err != nil {
		return nil, err
	}
	search.Statuses = slices.Repeat(search.Statuses, 500_000/len(once))
	return json.Marshal(search)
}

// Repeated returns a workload whose document is an array of count copies of w's.
func (w Workload) Repeated(count int) Workload {
	sliceOf := func(element func() any) func() any {
		slice := reflect.SliceOf(reflect.TypeOf(element()).Elem())
		return func() any { return reflect.New(slice).Interface() }
	}
	repeated := w
	repeated.Copies = count
	repeated.NewPlain, repeated.NewGenerated = sliceOf(w.NewPlain), sliceOf(w.NewGenerated)
	repeated.Load = func() ([]byte, error) {
		document, err := w.Load()
		if err != nil {
			return nil, err
		}
		elements := bytes.Join(slices.Repeat([][]byte{document}, count), []byte(","))
		return slices.Concat([]byte("["), elements, []byte("]")), nil
	}
	return repeated
}

// shuffled returns a function that gives load's document, indented, with each object's keys in a random order of its own.
func shuffled(load func() ([]byte, error)) func() ([]byte, error) {
	return func() ([]byte, error) {
		document, err := load()
		if err != nil {
			return nil, err
		}
		return fake.Style{Members: fake.Shuffled, Newline: "\n"}.Rewrite(fake.New(), document)
	}
}
