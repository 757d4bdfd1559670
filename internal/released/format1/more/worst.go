package more

// Worst writes the most that the generator puts after one check for room, twice over. Each member
// takes four unchecked calls: a separator, a key of 32 bytes, the longest number and a quote.
type Worst struct {
	A float64 `json:"the_longest_unchecked_key_00,string,omitempty"`
	B float64 `json:"the_longest_unchecked_key_01,string,omitempty"`
	C float64 `json:"the_longest_unchecked_key_02,string,omitempty"`
	D float64 `json:"the_longest_unchecked_key_03,string,omitempty"`
	E float64 `json:"the_longest_unchecked_key_04,string,omitempty"`
	F float64 `json:"the_longest_unchecked_key_05,string,omitempty"`
	G float64 `json:"the_longest_unchecked_key_06,string,omitempty"`
	H float64 `json:"the_longest_unchecked_key_07,string,omitempty"`
	I float64 `json:"the_longest_unchecked_key_08,string,omitempty"`
	J float64 `json:"the_longest_unchecked_key_09,string,omitempty"`
	K float64 `json:"the_longest_unchecked_key_10,string,omitempty"`
	L float64 `json:"the_longest_unchecked_key_11,string,omitempty"`
	M float64 `json:"the_longest_unchecked_key_12,string,omitempty"`
	N float64 `json:"the_longest_unchecked_key_13,string,omitempty"`
	O float64 `json:"the_longest_unchecked_key_14,string,omitempty"`
	P float64 `json:"the_longest_unchecked_key_15,string,omitempty"`
	Q float64 `json:"the_longest_unchecked_key_16,string,omitempty"`
	R float64 `json:"the_longest_unchecked_key_17,string,omitempty"`
	S float64 `json:"the_longest_unchecked_key_18,string,omitempty"`
	T float64 `json:"the_longest_unchecked_key_19,string,omitempty"`
}
