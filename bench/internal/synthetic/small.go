package synthetic

import "github.com/briskjson/briskjson/bench/internal/types/plain"

// Reading returns an object of one int, one string and one float.
func Reading() ([]byte, error) {
	return compact(plain.Reading{Sequence: 48213, Sensor: "boiler-inlet", Value: 71.625})
}

// Order returns a record of about 350 bytes.
func Order() ([]byte, error) {
	return compact(plain.Order{
		ID:        7310482265,
		Status:    "shipped",
		Paid:      true,
		Total:     104.48,
		Tags:      []string{"gift", "express", "fragile"},
		CouponIDs: []int{17, 2048, 90311},
		Buyer: plain.Buyer{
			Name:    "Maren Okafor",
			Email:   "maren@example.com",
			Address: plain.BuyerAddress{Street: "14 Harbour Lane", City: "Bristol", Zip: "BS1 4RN"},
		},
		Lines: []plain.OrderLine{
			{SKU: "MUG-0412", Quantity: 2, Price: 12.49},
			{SKU: "POT-7730", Quantity: 1, Price: 79.5},
		},
	})
}
