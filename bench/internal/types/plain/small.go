package plain

// Reading is the smallest workload: one int, one string and one float.
type Reading struct {
	Sequence int     `json:"sequence"`
	Sensor   string  `json:"sensor"`
	Value    float64 `json:"value"`
}

// Order is a record of about 350 bytes with small slices and nested structs.
type Order struct {
	ID        int64       `json:"id"`
	Status    string      `json:"status"`
	Paid      bool        `json:"paid"`
	Total     float64     `json:"total"`
	Tags      []string    `json:"tags"`
	CouponIDs []int       `json:"coupon_ids"`
	Buyer     Buyer       `json:"buyer"`
	Lines     []OrderLine `json:"lines"`
}

// Buyer is who placed an [Order].
type Buyer struct {
	Name    string       `json:"name"`
	Email   string       `json:"email"`
	Address BuyerAddress `json:"address"`
}

// BuyerAddress is where an [Order] goes.
type BuyerAddress struct {
	Street string `json:"street"`
	City   string `json:"city"`
	Zip    string `json:"zip"`
}

// OrderLine is one product of an [Order].
type OrderLine struct {
	SKU      string  `json:"sku"`
	Quantity int     `json:"quantity"`
	Price    float64 `json:"price"`
}
