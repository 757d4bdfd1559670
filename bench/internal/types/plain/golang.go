package plain

// SourceHistory is the document golang_source: edits to Go's source tree.
type SourceHistory struct {
	Tree     SourceNode `json:"tree"`
	Username string     `json:"username"`
}

// SourceNode is a file or a directory, with the times of its edits.
type SourceNode struct {
	Name     string       `json:"name"`
	Kids     []SourceNode `json:"kids"`
	Weight   float64      `json:"cl_weight"`
	Touches  int          `json:"touches"`
	MinTime  int64        `json:"min_t"`
	MaxTime  int64        `json:"max_t"`
	MeanTime int64        `json:"mean_t"`
}
