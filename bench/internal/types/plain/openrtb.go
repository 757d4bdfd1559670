package plain

import "encoding/json"

// BidRequest is shaped like an OpenRTB auction.
type BidRequest struct {
	ID                 string          `json:"id"`
	Impressions        []Impression    `json:"imp"`
	Site               *Site           `json:"site,omitempty"`
	Device             *Device         `json:"device,omitempty"`
	User               *Visitor        `json:"user,omitempty"`
	Test               int8            `json:"test,omitempty"`
	AuctionType        int8            `json:"at,omitempty"`
	Timeout            int             `json:"tmax,omitempty"`
	AllowedSeats       []string        `json:"wseat,omitempty"`
	Currencies         []string        `json:"cur,omitempty"`
	BlockedCategories  []string        `json:"bcat,omitempty"`
	BlockedAdvertisers []string        `json:"badv,omitempty"`
	Regulations        *Regulations    `json:"regs,omitempty"`
	Ext                json.RawMessage `json:"ext,omitempty"`
}

// Impression is one advertising slot on offer.
type Impression struct {
	ID            string          `json:"id"`
	Banner        *Banner         `json:"banner,omitempty"`
	Video         *Video          `json:"video,omitempty"`
	Marketplace   *Marketplace    `json:"pmp,omitempty"`
	Interstitial  int8            `json:"instl,omitempty"`
	TagID         string          `json:"tagid,omitempty"`
	Floor         float64         `json:"bidfloor,omitempty"`
	FloorCurrency string          `json:"bidfloorcur,omitempty"`
	Secure        *int8           `json:"secure,omitempty"`
	Expiry        int             `json:"exp,omitempty"`
	Ext           json.RawMessage `json:"ext,omitempty"`
}

// Banner is a slot for a picture.
type Banner struct {
	Formats           []BannerFormat `json:"format,omitempty"`
	Width             *int           `json:"w,omitempty"`
	Height            *int           `json:"h,omitempty"`
	BlockedAttributes []int          `json:"battr,omitempty"`
	Position          *int8          `json:"pos,omitempty"`
	TopFrame          int8           `json:"topframe,omitempty"`
	APIs              []int          `json:"api,omitempty"`
}

// BannerFormat is a size that a [Banner] accepts.
type BannerFormat struct {
	Width  int `json:"w"`
	Height int `json:"h"`
}

// Video is a slot for a film.
type Video struct {
	MIMETypes   []string `json:"mimes"`
	MinDuration int      `json:"minduration,omitempty"`
	MaxDuration int      `json:"maxduration,omitempty"`
	StartDelay  *int     `json:"startdelay,omitempty"`
	Protocols   []int    `json:"protocols,omitempty"`
	Width       *int     `json:"w,omitempty"`
	Height      *int     `json:"h,omitempty"`
	Linearity   int8     `json:"linearity,omitempty"`
	Skip        *int8    `json:"skip,omitempty"`
	MaxBitrate  int      `json:"maxbitrate,omitempty"`
}

// Marketplace lists the deals agreed for an [Impression].
type Marketplace struct {
	PrivateAuction int8   `json:"private_auction,omitempty"`
	Deals          []Deal `json:"deals,omitempty"`
}

// Deal is a price agreed with some buyers.
type Deal struct {
	ID           string   `json:"id"`
	Floor        float64  `json:"bidfloor,omitempty"`
	AuctionType  int8     `json:"at,omitempty"`
	AllowedSeats []string `json:"wseat,omitempty"`
}

// Site is where the slots are shown.
type Site struct {
	ID         string     `json:"id,omitempty"`
	Name       string     `json:"name,omitempty"`
	Domain     string     `json:"domain,omitempty"`
	Categories []string   `json:"cat,omitempty"`
	Page       string     `json:"page,omitempty"`
	Referrer   string     `json:"ref,omitempty"`
	Search     string     `json:"search,omitempty"`
	Mobile     *int8      `json:"mobile,omitempty"`
	Publisher  *Publisher `json:"publisher,omitempty"`
	Keywords   string     `json:"keywords,omitempty"`
}

// Publisher owns a [Site].
type Publisher struct {
	ID     string `json:"id,omitempty"`
	Name   string `json:"name,omitempty"`
	Domain string `json:"domain,omitempty"`
}

// Device is what the [Visitor] uses.
type Device struct {
	Geo            *Geo    `json:"geo,omitempty"`
	DoNotTrack     *int8   `json:"dnt,omitempty"`
	LimitTracking  *int8   `json:"lmt,omitempty"`
	UserAgent      string  `json:"ua,omitempty"`
	IP             string  `json:"ip,omitempty"`
	IPv6           string  `json:"ipv6,omitempty"`
	Type           int8    `json:"devicetype,omitempty"`
	Make           string  `json:"make,omitempty"`
	Model          string  `json:"model,omitempty"`
	OS             string  `json:"os,omitempty"`
	OSVersion      string  `json:"osv,omitempty"`
	Height         int     `json:"h,omitempty"`
	Width          int     `json:"w,omitempty"`
	PixelRatio     float64 `json:"pxratio,omitempty"`
	JavaScript     *int8   `json:"js,omitempty"`
	Language       string  `json:"language,omitempty"`
	Carrier        string  `json:"carrier,omitempty"`
	ConnectionType *int8   `json:"connectiontype,omitempty"`
	AdvertisingID  string  `json:"ifa,omitempty"`
}

// Geo locates a [Device].
type Geo struct {
	Latitude  float64 `json:"lat,omitempty"`
	Longitude float64 `json:"lon,omitempty"`
	Type      int8    `json:"type,omitempty"`
	Country   string  `json:"country,omitempty"`
	Region    string  `json:"region,omitempty"`
	Metro     string  `json:"metro,omitempty"`
	City      string  `json:"city,omitempty"`
	Zip       string  `json:"zip,omitempty"`
	UTCOffset int     `json:"utcoffset,omitempty"`
}

// Visitor is who will see the advertisement.
type Visitor struct {
	ID        string     `json:"id,omitempty"`
	BuyerID   string     `json:"buyeruid,omitempty"`
	BirthYear int        `json:"yob,omitempty"`
	Gender    string     `json:"gender,omitempty"`
	Audiences []Audience `json:"data,omitempty"`
	Consent   string     `json:"consent,omitempty"`
}

// Audience is what one provider knows of a [Visitor].
type Audience struct {
	ID       string    `json:"id,omitempty"`
	Name     string    `json:"name,omitempty"`
	Segments []Segment `json:"segment,omitempty"`
}

// Segment is one fact of an [Audience].
type Segment struct {
	ID    string `json:"id,omitempty"`
	Name  string `json:"name,omitempty"`
	Value string `json:"value,omitempty"`
}

// Regulations says which laws apply.
type Regulations struct {
	COPPA     int8   `json:"coppa,omitempty"`
	GDPR      *int8  `json:"gdpr,omitempty"`
	USPrivacy string `json:"us_privacy,omitempty"`
}
