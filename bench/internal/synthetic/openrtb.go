package synthetic

import (
	"fmt"

	"github.com/briskjson/briskjson/bench/internal/fake"
	"github.com/briskjson/briskjson/bench/internal/types/plain"
)

// BidRequest returns an OpenRTB-like auction of two banners and a video.
func BidRequest() ([]byte, error) {
	f := newFaker()
	return compact(plain.BidRequest{
		ID:                 f.UUID(),
		Impressions:        []plain.Impression{f.banner("1", 300, 250), f.banner("2", 728, 90), f.video("3")},
		Site:               f.site(),
		Device:             f.device(),
		User:               f.visitor(),
		AuctionType:        1,
		Timeout:            120,
		Currencies:         []string{"USD", "EUR"},
		BlockedCategories:  fake.Several(6, f.category),
		BlockedAdvertisers: fake.Several(4, f.Domain),
		Regulations:        &plain.Regulations{GDPR: new(int8(1)), USPrivacy: "1YNN"},
		Ext:                fmt.Appendf(nil, `{"exchange":{"region":"eu-west","trace":%q,"hops":2}}`, f.Hex(16)),
	})
}

func (f faker) impression(id string) plain.Impression {
	return plain.Impression{
		ID:            id,
		TagID:         f.Words(3, "_"),
		Floor:         f.price(),
		FloorCurrency: "USD",
		Secure:        new(int8(1)),
		Ext:           fmt.Appendf(nil, `{"placement":%s,"viewability":0.%s}`, f.Digits(8), f.Digits(2)),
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
	impression.Marketplace = &plain.Marketplace{Deals: fake.Several(2, func() plain.Deal {
		return plain.Deal{ID: f.Token(14), Floor: f.price(), AuctionType: 3, AllowedSeats: []string{f.Digits(4)}}
	})}
	return impression
}

func (f faker) price() float64 { return float64(f.Between(5, 1200)) / 100 }

func (f faker) category() string { return fmt.Sprintf("IAB%d-%d", f.Between(1, 26), f.Between(1, 12)) }

func (f faker) site() *plain.Site {
	domain := f.Domain()
	return &plain.Site{
		ID:         f.Digits(6),
		Domain:     domain,
		Categories: fake.Several(2, f.category),
		Page:       "https://" + domain + "/articles/" + f.Words(6, "-") + "?source=feed&campaign=" + f.Hex(8),
		Referrer:   "https://" + f.Domain() + "/",
		Publisher:  &plain.Publisher{ID: f.Digits(5), Name: f.Words(2, " ")},
		Keywords:   f.Words(5, ","),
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
		IP:             f.IP(),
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
		AdvertisingID:  f.UUID(),
	}
}

func (f faker) visitor() *plain.Visitor {
	segment := func() plain.Segment { return plain.Segment{ID: f.Digits(6), Value: f.Word()} }
	return &plain.Visitor{
		ID:      f.Hex(32),
		BuyerID: f.Token(24),
		Audiences: fake.Several(2, func() plain.Audience {
			return plain.Audience{ID: f.Digits(3), Name: f.Domain(), Segments: fake.Several(f.Between(2, 5), segment)}
		}),
		Consent: f.Token(180),
	}
}
