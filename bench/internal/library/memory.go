package library

import "github.com/briskjson/briskjson/json"

// AgainstArena returns the libraries of [All]. Ours decode in an arena, and the peers into the given destination.
func AgainstArena(peers Destination) []Library {
	libraries := All()
	for n := range libraries {
		lib := &libraries[n]
		if lib.Destination = peers; lib.Ours {
			var arena json.Arena
			lib.Destination, lib.Unmarshal = Cleared, func(data []byte, v any) error {
				arena.Reset()
				return arena.Unmarshal(data, v)
			}
		}
	}
	return libraries
}

// ZeroCopy returns our Parse with the flag ZeroCopy, and our Unmarshal as its peer.
func ZeroCopy() []Library {
	return []Library{Fastest()[1], {Name: "Unmarshal", Unmarshal: json.Unmarshal}}
}
