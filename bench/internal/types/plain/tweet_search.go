package plain

// Search is a tweet search in the form of 2012, whose members differ from [Timeline]'s in set and order.
type Search struct {
	Statuses       []SearchTweet `json:"statuses"`
	SearchMetadata SearchSummary `json:"search_metadata"`
}

// SearchSummary describes the query of a [Search].
type SearchSummary struct {
	MaxID       int64   `json:"max_id"`
	SinceID     int64   `json:"since_id"`
	RefreshURL  string  `json:"refresh_url"`
	NextResults string  `json:"next_results"`
	Count       int     `json:"count"`
	CompletedIn float64 `json:"completed_in"`
	SinceIDStr  string  `json:"since_id_str"`
	Query       string  `json:"query"`
	MaxIDStr    string  `json:"max_id_str"`
}

// SearchTweet is one result of a [Search].
type SearchTweet struct {
	Coordinates          any                 `json:"coordinates"`
	Favorited            bool                `json:"favorited"`
	Truncated            bool                `json:"truncated"`
	CreatedAt            string              `json:"created_at"`
	IDStr                string              `json:"id_str"`
	Entities             SearchEntities      `json:"entities"`
	InReplyToUserIDStr   *string             `json:"in_reply_to_user_id_str"`
	Contributors         any                 `json:"contributors"`
	Text                 string              `json:"text"`
	Metadata             SearchTweetMetadata `json:"metadata"`
	RetweetCount         int                 `json:"retweet_count"`
	InReplyToStatusIDStr *string             `json:"in_reply_to_status_id_str"`
	ID                   int64               `json:"id"`
	Geo                  any                 `json:"geo"`
	Retweeted            bool                `json:"retweeted"`
	InReplyToUserID      *int64              `json:"in_reply_to_user_id"`
	Place                any                 `json:"place"`
	User                 SearchUser          `json:"user"`
	InReplyToScreenName  *string             `json:"in_reply_to_screen_name"`
	Source               string              `json:"source"`
	InReplyToStatusID    *int64              `json:"in_reply_to_status_id"`
}

// SearchTweetMetadata says why a [SearchTweet] was found.
type SearchTweetMetadata struct {
	ISOLanguageCode string `json:"iso_language_code"`
	ResultType      string `json:"result_type"`
}

// SearchEntities marks up the text of a [SearchTweet].
type SearchEntities struct {
	URLs         []SearchLink `json:"urls"`
	Hashtags     []Hashtag    `json:"hashtags"`
	UserMentions []Mention    `json:"user_mentions"`
}

// SearchLink is a URL within a text.
type SearchLink struct {
	ExpandedURL *string `json:"expanded_url"`
	URL         string  `json:"url"`
	Indices     [2]int  `json:"indices"`
}

// SearchLinks lists the URLs within a text.
type SearchLinks struct {
	URLs []SearchLink `json:"urls"`
}

// SearchUserEntities marks up a [SearchUser]'s profile.
type SearchUserEntities struct {
	URL         SearchLinks `json:"url"`
	Description SearchLinks `json:"description"`
}

// SearchUser is the author of a [SearchTweet].
type SearchUser struct {
	ProfileSidebarFillColor        string             `json:"profile_sidebar_fill_color"`
	ProfileSidebarBorderColor      string             `json:"profile_sidebar_border_color"`
	ProfileBackgroundTile          bool               `json:"profile_background_tile"`
	Name                           string             `json:"name"`
	ProfileImageURL                string             `json:"profile_image_url"`
	CreatedAt                      string             `json:"created_at"`
	Location                       string             `json:"location"`
	FollowRequestSent              *bool              `json:"follow_request_sent"`
	ProfileLinkColor               string             `json:"profile_link_color"`
	IsTranslator                   bool               `json:"is_translator"`
	IDStr                          string             `json:"id_str"`
	Entities                       SearchUserEntities `json:"entities"`
	DefaultProfile                 bool               `json:"default_profile"`
	ContributorsEnabled            bool               `json:"contributors_enabled"`
	FavouritesCount                int                `json:"favourites_count"`
	URL                            *string            `json:"url"`
	ProfileImageURLHTTPS           string             `json:"profile_image_url_https"`
	UTCOffset                      int                `json:"utc_offset"`
	ID                             int64              `json:"id"`
	ProfileUseBackgroundImage      bool               `json:"profile_use_background_image"`
	ListedCount                    int                `json:"listed_count"`
	ProfileTextColor               string             `json:"profile_text_color"`
	Lang                           string             `json:"lang"`
	FollowersCount                 int                `json:"followers_count"`
	Protected                      bool               `json:"protected"`
	Notifications                  *bool              `json:"notifications"`
	ProfileBackgroundImageURLHTTPS string             `json:"profile_background_image_url_https"`
	ProfileBackgroundColor         string             `json:"profile_background_color"`
	Verified                       bool               `json:"verified"`
	GeoEnabled                     bool               `json:"geo_enabled"`
	TimeZone                       string             `json:"time_zone"`
	Description                    string             `json:"description"`
	DefaultProfileImage            bool               `json:"default_profile_image"`
	ProfileBackgroundImageURL      string             `json:"profile_background_image_url"`
	StatusesCount                  int                `json:"statuses_count"`
	FriendsCount                   int                `json:"friends_count"`
	Following                      *bool              `json:"following"`
	ShowAllInlineMedia             bool               `json:"show_all_inline_media"`
	ScreenName                     string             `json:"screen_name"`
}
