package synthetic

import (
	"fmt"

	"github.com/briskjson/briskjson/bench/internal/types/plain"
)

// BidRequest returns an OpenRTB-like auction of two banners and a video.
func BidRequest() ([]byte, error) {
	f := newFaker()
	return compact(plain.BidRequest{
		ID:                 f.uuid(),
		Impressions:        []plain.Impression{f.banner("1", 300, 250), f.banner("2", 728, 90), f.video("3")},
		Site:               f.site(),
		Device:             f.device(),
		User:               f.visitor(),
		AuctionType:        1,
		Timeout:            120,
		Currencies:         []string{"USD", "EUR"},
		BlockedCategories:  several(6, f.category),
		BlockedAdvertisers: several(4, f.domain),
		Regulations:        &plain.Regulations{GDPR: new(int8(1)), USPrivacy: "1YNN"},
		Ext:                fmt.Appendf(nil, `{"exchange":{"region":"eu-west","trace":%q,"hops":2}}`, f.hex(16)),
	})
}

func (f faker) impression(id string) plain.Impression {
	return plain.Impression{
		ID:            id,
		TagID:         f.words(3, "_"),
		Floor:         f.price(),
		FloorCurrency: "USD",
		Secure:        new(int8(1)),
		Ext:           fmt.Appendf(nil, `{"placement":%s,"viewability":0.%s}`, f.digits(8), f.digits(2)),
	}
}

func (f faker) banner(id string, width, height int) plain.Impression {
	impression := f.impression(id)
	impression.Banner = &plain.Banner{
		Formats:           []plain.BannerFormat{{Width: width, Height: height}, {Width: 320, Height: 50}},
		Width:             &width,
		Height:            &height,
		BlockedAttributes: []int{1, 3, 8, 14},
		Position:          new(int8(f.IntN(4))),
		APIs:              []int{3, 5},
	}
	return impression
}

func (f faker) video(id string) plain.Impression {
	impression := f.impression(id)
	impression.Video = &plain.Video{
		MIMETypes:   []string{"video/mp4", "video/webm", "application/javascript"},
		MinDuration: 5,
		MaxDuration: 30,
		StartDelay:  new(0),
		Protocols:   []int{2, 3, 5, 6},
		Width:       new(640),
		Height:      new(360),
		Linearity:   1,
	}
	impression.Marketplace = &plain.Marketplace{Deals: several(2, func() plain.Deal {
		return plain.Deal{ID: f.token(14), Floor: f.price(), AuctionType: 3, AllowedSeats: []string{f.digits(4)}}
	})}
	return impression
}

func (f faker) price() float64 { return float64(f.between(5, 1200)) / 100 }

func (f faker) category() string { return fmt.Sprintf("IAB%d-%d", f.between(1, 26), f.between(1, 12)) }

func (f faker) site() *plain.Site {
	domain := f.domain()
	return &plain.Site{
		ID:         f.digits(6),
		Domain:     domain,
		Categories: several(2, f.category),
		Page:       "https://" + domain + "/articles/" + f.words(6, "-") + "?source=feed&campaign=" + f.hex(8),
		Referrer:   "https://" + f.domain() + "/",
		Publisher:  &plain.Publisher{ID: f.digits(5), Name: f.words(2, " ")},
		Keywords:   f.words(5, ","),
	}
}

func (f faker) device() *plain.Device {
	return &plain.Device{
		Geo: &plain.Geo{
			Latitude: 48.1374, Longitude: 11.5755, Type: 2,
			Country: "DEU", Region: "BY", City: "München", Zip: "80331", UTCOffset: 60,
		},
		DoNotTrack: new(int8(0)),
		UserAgent: "Mozilla/5.0 (Linux; Android 14; Pixel 8) AppleWebKit/537.36 " +
			"(KHTML, like Gecko) Chrome/126.0.0.0 Mobile Safari/537.36",
		IP:             f.ip(),
		Type:           4,
		Make:           "Google",
		Model:          "Pixel 8",
		OS:             "Android",
		OSVersion:      "14",
		Height:         2400,
		Width:          1080,
		PixelRatio:     2.625,
		JavaScript:     new(int8(1)),
		Language:       "de",
		ConnectionType: new(int8(2)),
		AdvertisingID:  f.uuid(),
	}
}

func (f faker) visitor() *plain.Visitor {
	segment := func() plain.Segment { return plain.Segment{ID: f.digits(6), Value: f.word()} }
	return &plain.Visitor{
		ID:      f.hex(32),
		BuyerID: f.token(24),
		Audiences: several(2, func() plain.Audience {
			return plain.Audience{ID: f.digits(3), Name: f.domain(), Segments: several(f.between(2, 5), segment)}
		}),
		Consent: f.token(180),
	}
}
