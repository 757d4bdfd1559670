package decode

// forecast predicts how much a call will allocate from chunks, from the recent calls for its type of destination.
type forecast struct {
	// recent has an entry for each hash of a root, and current is the index of the call's.
	current uint8
	recent  [forecastEntries]usage
}

const forecastEntries = 32

// usage is what recent calls for one root have allocated from chunks, and the length of their input. Older calls count for less.
type usage struct {
	root             uint32
	allocated, input float32
}

// start makes r the root of the call.
func (f *forecast) start(r *root) {
	f.current = uint8(r.id % forecastEntries)
	if u := &f.recent[f.current]; u.root != r.id {
		*u = usage{root: r.id, input: 1}
	}
}

// learn records what the call has allocated from chunks, for an input of the given length.
func (f *forecast) learn(cut, input int) {
	// The added ones keep both sums from dwindling to the subnormal numbers, which are slow.
	u := &f.recent[f.current%forecastEntries]
	u.allocated, u.input = 0.75*u.allocated+float32(cut+1), 0.75*u.input+float32(input+1)
}

// expected returns how much the call will probably allocate for an input of the given length, up to a chunk's size.
func (f *forecast) expected(input int) int {
	u := &f.recent[f.current%forecastEntries]
	if cut := float32(input) * u.allocated / u.input; cut < chunkSize {
		return int(cut)
	}
	return chunkSize
}
