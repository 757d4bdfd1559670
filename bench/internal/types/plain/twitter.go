package plain

// Timeline is the document twitter_status.
type Timeline struct {
	Statuses       []Tweet       `json:"statuses"`
	SearchMetadata TimelineQuery `json:"search_metadata"`
}

// TimelineQuery describes the query of a [Timeline].
type TimelineQuery struct {
	CompletedIn float64 `json:"completed_in"`
	MaxID       int64   `json:"max_id"`
	MaxIDStr    string  `json:"max_id_str"`
	NextResults string  `json:"next_results"`
	Query       string  `json:"query"`
	RefreshURL  string  `json:"refresh_url"`
	Count       int     `json:"count"`
	SinceID     int64   `json:"since_id"`
	SinceIDStr  string  `json:"since_id_str"`
}

// Tweet is one status of a [Timeline].
type Tweet struct {
	Metadata             TweetMetadata `json:"metadata"`
	CreatedAt            string        `json:"created_at"`
	ID                   int64         `json:"id"`
	IDStr                string        `json:"id_str"`
	Text                 string        `json:"text"`
	Source               string        `json:"source"`
	Truncated            bool          `json:"truncated"`
	InReplyToStatusID    *int64        `json:"in_reply_to_status_id"`
	InReplyToStatusIDStr *string       `json:"in_reply_to_status_id_str"`
	InReplyToUserID      *int64        `json:"in_reply_to_user_id"`
	InReplyToUserIDStr   *string       `json:"in_reply_to_user_id_str"`
	InReplyToScreenName  *string       `json:"in_reply_to_screen_name"`
	User                 TweetUser     `json:"user"`
	Geo                  any           `json:"geo"`
	Coordinates          any           `json:"coordinates"`
	Place                any           `json:"place"`
	Contributors         any           `json:"contributors"`
	RetweetedStatus      *Tweet        `json:"retweeted_status,omitempty"`
	RetweetCount         int           `json:"retweet_count"`
	FavoriteCount        int           `json:"favorite_count"`
	Entities             TweetEntities `json:"entities"`
	Favorited            bool          `json:"favorited"`
	Retweeted            bool          `json:"retweeted"`
	PossiblySensitive    *bool         `json:"possibly_sensitive,omitempty"`
	Lang                 string        `json:"lang"`
}

// TweetMetadata says why a [Tweet] was found.
type TweetMetadata struct {
	ResultType      string `json:"result_type"`
	ISOLanguageCode string `json:"iso_language_code"`
}

// TweetUser is the author of a [Tweet].
type TweetUser struct {
	ID                             int64             `json:"id"`
	IDStr                          string            `json:"id_str"`
	Name                           string            `json:"name"`
	ScreenName                     string            `json:"screen_name"`
	Location                       string            `json:"location"`
	Description                    string            `json:"description"`
	URL                            *string           `json:"url"`
	Entities                       TweetUserEntities `json:"entities"`
	Protected                      bool              `json:"protected"`
	FollowersCount                 int               `json:"followers_count"`
	FriendsCount                   int               `json:"friends_count"`
	ListedCount                    int               `json:"listed_count"`
	CreatedAt                      string            `json:"created_at"`
	FavouritesCount                int               `json:"favourites_count"`
	UTCOffset                      *int              `json:"utc_offset"`
	TimeZone                       *string           `json:"time_zone"`
	GeoEnabled                     bool              `json:"geo_enabled"`
	Verified                       bool              `json:"verified"`
	StatusesCount                  int               `json:"statuses_count"`
	Lang                           string            `json:"lang"`
	ContributorsEnabled            bool              `json:"contributors_enabled"`
	IsTranslator                   bool              `json:"is_translator"`
	IsTranslationEnabled           bool              `json:"is_translation_enabled"`
	ProfileBackgroundColor         string            `json:"profile_background_color"`
	ProfileBackgroundImageURL      string            `json:"profile_background_image_url"`
	ProfileBackgroundImageURLHTTPS string            `json:"profile_background_image_url_https"`
	ProfileBackgroundTile          bool              `json:"profile_background_tile"`
	ProfileImageURL                string            `json:"profile_image_url"`
	ProfileImageURLHTTPS           string            `json:"profile_image_url_https"`
	ProfileBannerURL               string            `json:"profile_banner_url,omitempty"`
	ProfileLinkColor               string            `json:"profile_link_color"`
	ProfileSidebarBorderColor      string            `json:"profile_sidebar_border_color"`
	ProfileSidebarFillColor        string            `json:"profile_sidebar_fill_color"`
	ProfileTextColor               string            `json:"profile_text_color"`
	ProfileUseBackgroundImage      bool              `json:"profile_use_background_image"`
	DefaultProfile                 bool              `json:"default_profile"`
	DefaultProfileImage            bool              `json:"default_profile_image"`
	Following                      bool              `json:"following"`
	FollowRequestSent              bool              `json:"follow_request_sent"`
	Notifications                  bool              `json:"notifications"`
}

// TweetUserEntities marks up a [TweetUser]'s profile.
type TweetUserEntities struct {
	URL         *Links `json:"url,omitempty"`
	Description Links  `json:"description"`
}

// TweetEntities marks up the text of a [Tweet].
type TweetEntities struct {
	Hashtags     []Hashtag `json:"hashtags"`
	Symbols      []Hashtag `json:"symbols"`
	URLs         []Link    `json:"urls"`
	UserMentions []Mention `json:"user_mentions"`
	Media        []Media   `json:"media,omitempty"`
}

// Links lists the URLs within a text.
type Links struct {
	URLs []Link `json:"urls"`
}

// Link is a URL within a text.
type Link struct {
	URL         string `json:"url"`
	ExpandedURL string `json:"expanded_url"`
	DisplayURL  string `json:"display_url"`
	Indices     [2]int `json:"indices"`
}

// Hashtag is a tag or a ticker symbol within a text.
type Hashtag struct {
	Text    string `json:"text"`
	Indices [2]int `json:"indices"`
}

// Mention is a user's name within a text.
type Mention struct {
	ScreenName string `json:"screen_name"`
	Name       string `json:"name"`
	ID         int64  `json:"id"`
	IDStr      string `json:"id_str"`
	Indices    [2]int `json:"indices"`
}

// Media is a picture attached to a [Tweet].
type Media struct {
	ID                int64      `json:"id"`
	IDStr             string     `json:"id_str"`
	Indices           [2]int     `json:"indices"`
	MediaURL          string     `json:"media_url"`
	MediaURLHTTPS     string     `json:"media_url_https"`
	URL               string     `json:"url"`
	DisplayURL        string     `json:"display_url"`
	ExpandedURL       string     `json:"expanded_url"`
	Type              string     `json:"type"`
	Sizes             MediaSizes `json:"sizes"`
	SourceStatusID    int64      `json:"source_status_id,omitempty"`
	SourceStatusIDStr string     `json:"source_status_id_str,omitempty"`
}

// MediaSizes lists the renditions of a picture.
type MediaSizes struct {
	Medium MediaSize `json:"medium"`
	Small  MediaSize `json:"small"`
	Thumb  MediaSize `json:"thumb"`
	Large  MediaSize `json:"large"`
}

// MediaSize is one rendition of a picture.
type MediaSize struct {
	Width  int    `json:"w"`
	Height int    `json:"h"`
	Resize string `json:"resize"`
}

// Digest reads a little of a [Timeline], so that nearly all of the document is skipped.
type Digest struct {
	Statuses []TweetDigest `json:"statuses"`
}

// TweetDigest is three fields of a [Tweet].
type TweetDigest struct {
	ID           int64  `json:"id"`
	Text         string `json:"text"`
	RetweetCount int    `json:"retweet_count"`
}
