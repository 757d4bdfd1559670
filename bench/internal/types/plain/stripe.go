package plain

// Customer is a customer in Stripe's API.
type Customer struct {
	ID             string        `json:"id"`
	Description    string        `json:"description"`
	Email          string        `json:"email"`
	Created        int64         `json:"created"`
	AccountBalance int64         `json:"account_balance"`
	Delinquent     bool          `json:"delinquent"`
	Cards          CardList      `json:"cards"`
	Discount       *Discount     `json:"discount,omitempty"`
	Subscription   *Subscription `json:"subscription,omitempty"`
	LiveMode       bool          `json:"livemode"`
	DefaultCard    string        `json:"default_card"`
}

// CardList is a page of a [Customer]'s cards.
type CardList struct {
	Object string `json:"object"`
	Count  int    `json:"count"`
	URL    string `json:"url"`
	Data   []Card `json:"data"`
}

// Card is a payment card.
type Card struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Type        string `json:"type"`
	ExpMonth    int    `json:"exp_month"`
	ExpYear     int    `json:"exp_year"`
	Last4       string `json:"last4"`
	Fingerprint string `json:"fingerprint"`
	AddressCity string `json:"address_city"`
}

// Discount is a [Coupon] applied to a [Customer].
type Discount struct {
	ID       string `json:"id"`
	Customer string `json:"customer"`
	Start    int64  `json:"start"`
	End      int64  `json:"end"`
	Coupon   Coupon `json:"coupon"`
}

// Coupon is an offer of a lower price.
type Coupon struct {
	ID               string `json:"id"`
	Duration         string `json:"duration"`
	PercentOff       int    `json:"percent_off"`
	DurationInMonths int    `json:"duration_in_months"`
	MaxRedemptions   int    `json:"max_redemptions"`
	RedeemBy         int64  `json:"redeem_by"`
	TimesRedeemed    int    `json:"times_redeemed"`
	LiveMode         bool   `json:"livemode"`
}

// Subscription ties a [Customer] to a [Plan].
type Subscription struct {
	Customer           string `json:"customer"`
	Status             string `json:"status"`
	Plan               Plan   `json:"plan"`
	Start              int64  `json:"start"`
	EndedAt            int64  `json:"ended_at"`
	CurrentPeriodStart int64  `json:"current_period_start"`
	CurrentPeriodEnd   int64  `json:"current_period_end"`
	TrialStart         int64  `json:"trial_start"`
	TrialEnd           int64  `json:"trial_end"`
	CanceledAt         int64  `json:"canceled_at"`
	CancelAtPeriodEnd  bool   `json:"cancel_at_period_end"`
	Quantity           int    `json:"quantity"`
}

// Plan is a recurring charge.
type Plan struct {
	ID              string `json:"id"`
	Name            string `json:"name"`
	Amount          int64  `json:"amount"`
	Interval        string `json:"interval"`
	IntervalCount   int    `json:"interval_count"`
	Currency        string `json:"currency"`
	TrialPeriodDays int    `json:"trial_period_days"`
	LiveMode        bool   `json:"livemode"`
}
