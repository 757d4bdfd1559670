package everyday

import (
	"encoding/json"
	"time"

	"github.com/briskjson/briskjson/bench/internal/call"
	"github.com/briskjson/briskjson/bench/internal/fake"
	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/table"
)

// imported is the library that the methods below call. During a pass it is the
// one being measured, as in a program that has changed all its imports.
var imported = &library.Library{Marshal: json.Marshal, Unmarshal: json.Unmarshal}

// throughLibrary makes the passes of the cases set imported.
func throughLibrary(cases []table.Case) []table.Case {
	for i, c := range cases {
		cases[i].Call = func(documents [][]byte) (call.Work, error) {
			work, err := c.Call(documents)
			passOf := work.For
			work.For = func(lib library.Library) call.Pass { return importing(&lib, passOf(lib)) }
			return work, err
		}
	}
	return cases
}

func importing(lib *library.Library, pass call.Pass) call.Pass {
	return func(emit func(call.Result)) error {
		standard := imported
		defer func() { imported = standard }()
		imported = lib
		return pass(func(r call.Result) {
			// While a result is checked, another library's pass takes a step.
			imported = standard
			emit(r)
			imported = lib
		})
	}
}

// A playlist and its tracks have methods that convert to a type without methods, and call the library again.
type playlist struct {
	ID      string    `json:"id"`
	Name    string    `json:"name"`
	Owner   string    `json:"owner,omitempty"`
	Updated time.Time `json:"-"`
	Tracks  []track   `json:"tracks"`
}

type track struct {
	Title   string `json:"title"`
	Artist  string `json:"artist"`
	Seconds int    `json:"seconds"`
	Volume  int    `json:"volume,omitempty"`
	Link    string `json:"link,omitempty"`
}

func newPlaylist(f fake.Source) playlist {
	return playlist{
		ID: f.Token(16), Name: f.Words(2, " "), Owner: fake.Maybe(f, 70, f.Name()), Updated: f.Instant(),
		Tracks: fake.Several(f.Between(1, 6), func() track {
			return track{
				Title: f.Words(f.Between(1, 4), " "), Artist: f.Name(), Seconds: f.Between(60, 600),
				Volume: fake.Maybe(f, 30, f.IntN(100)), Link: fake.Maybe(f, 50, f.URL()),
			}
		}),
	}
}

// MarshalJSON changes the form of one member.
func (p playlist) MarshalJSON() ([]byte, error) {
	type plain playlist
	return imported.Marshal(struct {
		plain
		Updated int64 `json:"updated"`
	}{plain(p), p.Updated.Unix()})
}

func (p *playlist) UnmarshalJSON(text []byte) error {
	type plain playlist
	var outer struct {
		plain
		Updated int64 `json:"updated"`
	}
	err := imported.Unmarshal(text, &outer)
	*p = playlist(outer.plain)
	p.Updated = time.Unix(outer.Updated, 0)
	return err
}

const fullVolume = 100

// MarshalJSON leaves out a default, which UnmarshalJSON supplies.
func (t track) MarshalJSON() ([]byte, error) {
	type plain track
	if t.Volume == fullVolume {
		t.Volume = 0
	}
	return imported.Marshal(plain(t))
}

func (t *track) UnmarshalJSON(text []byte) error {
	type plain track
	*t = track{Volume: fullVolume}
	return imported.Unmarshal(text, (*plain)(t))
}
