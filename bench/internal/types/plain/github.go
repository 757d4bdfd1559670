package plain

import "time"

// IssueList is shaped like GitHub's issue search, as API clients model it: every member is optional.
type IssueList struct {
	TotalCount        *int     `json:"total_count,omitempty"`
	IncompleteResults *bool    `json:"incomplete_results,omitempty"`
	Items             []*Issue `json:"items,omitempty"`
}

// Issue is a report or a pull request.
type Issue struct {
	ID                *int64       `json:"id,omitempty"`
	NodeID            *string      `json:"node_id,omitempty"`
	URL               *string      `json:"url,omitempty"`
	HTMLURL           *string      `json:"html_url,omitempty"`
	CommentsURL       *string      `json:"comments_url,omitempty"`
	EventsURL         *string      `json:"events_url,omitempty"`
	LabelsURL         *string      `json:"labels_url,omitempty"`
	RepositoryURL     *string      `json:"repository_url,omitempty"`
	Number            *int         `json:"number,omitempty"`
	State             *string      `json:"state,omitempty"`
	StateReason       *string      `json:"state_reason,omitempty"`
	Locked            *bool        `json:"locked,omitempty"`
	ActiveLockReason  *string      `json:"active_lock_reason,omitempty"`
	Draft             *bool        `json:"draft,omitempty"`
	Title             *string      `json:"title,omitempty"`
	Body              *string      `json:"body,omitempty"`
	BodyHTML          *string      `json:"body_html,omitempty"`
	BodyText          *string      `json:"body_text,omitempty"`
	AuthorAssociation *string      `json:"author_association,omitempty"`
	User              *Account     `json:"user,omitempty"`
	Labels            []*Label     `json:"labels,omitempty"`
	Assignee          *Account     `json:"assignee,omitempty"`
	Assignees         []*Account   `json:"assignees,omitempty"`
	Milestone         *Milestone   `json:"milestone,omitempty"`
	Comments          *int         `json:"comments,omitempty"`
	CreatedAt         *time.Time   `json:"created_at,omitempty"`
	UpdatedAt         *time.Time   `json:"updated_at,omitempty"`
	ClosedAt          *time.Time   `json:"closed_at,omitempty"`
	ClosedBy          *Account     `json:"closed_by,omitempty"`
	PullRequest       *PullRequest `json:"pull_request,omitempty"`
	Reactions         *Reactions   `json:"reactions,omitempty"`
	TimelineURL       *string      `json:"timeline_url,omitempty"`
	Score             *float64     `json:"score,omitempty"`
}

// Account is a user, of whom a list gives only a summary.
type Account struct {
	Login                   *string    `json:"login,omitempty"`
	ID                      *int64     `json:"id,omitempty"`
	NodeID                  *string    `json:"node_id,omitempty"`
	AvatarURL               *string    `json:"avatar_url,omitempty"`
	GravatarID              *string    `json:"gravatar_id,omitempty"`
	URL                     *string    `json:"url,omitempty"`
	HTMLURL                 *string    `json:"html_url,omitempty"`
	Name                    *string    `json:"name,omitempty"`
	Company                 *string    `json:"company,omitempty"`
	Blog                    *string    `json:"blog,omitempty"`
	Location                *string    `json:"location,omitempty"`
	Email                   *string    `json:"email,omitempty"`
	Hireable                *bool      `json:"hireable,omitempty"`
	Bio                     *string    `json:"bio,omitempty"`
	PublicRepos             *int       `json:"public_repos,omitempty"`
	PublicGists             *int       `json:"public_gists,omitempty"`
	Followers               *int       `json:"followers,omitempty"`
	Following               *int       `json:"following,omitempty"`
	CreatedAt               *time.Time `json:"created_at,omitempty"`
	UpdatedAt               *time.Time `json:"updated_at,omitempty"`
	SuspendedAt             *time.Time `json:"suspended_at,omitempty"`
	Type                    *string    `json:"type,omitempty"`
	SiteAdmin               *bool      `json:"site_admin,omitempty"`
	TotalPrivateRepos       *int64     `json:"total_private_repos,omitempty"`
	OwnedPrivateRepos       *int64     `json:"owned_private_repos,omitempty"`
	DiskUsage               *int64     `json:"disk_usage,omitempty"`
	Collaborators           *int       `json:"collaborators,omitempty"`
	TwoFactorAuthentication *bool      `json:"two_factor_authentication,omitempty"`
	EventsURL               *string    `json:"events_url,omitempty"`
	FollowersURL            *string    `json:"followers_url,omitempty"`
	ReposURL                *string    `json:"repos_url,omitempty"`
}

// Label classifies an [Issue].
type Label struct {
	ID          *int64  `json:"id,omitempty"`
	NodeID      *string `json:"node_id,omitempty"`
	URL         *string `json:"url,omitempty"`
	Name        *string `json:"name,omitempty"`
	Color       *string `json:"color,omitempty"`
	Default     *bool   `json:"default,omitempty"`
	Description *string `json:"description,omitempty"`
}

// Milestone groups issues under a date.
type Milestone struct {
	ID           *int64     `json:"id,omitempty"`
	NodeID       *string    `json:"node_id,omitempty"`
	URL          *string    `json:"url,omitempty"`
	HTMLURL      *string    `json:"html_url,omitempty"`
	Number       *int       `json:"number,omitempty"`
	State        *string    `json:"state,omitempty"`
	Title        *string    `json:"title,omitempty"`
	Description  *string    `json:"description,omitempty"`
	Creator      *Account   `json:"creator,omitempty"`
	OpenIssues   *int       `json:"open_issues,omitempty"`
	ClosedIssues *int       `json:"closed_issues,omitempty"`
	CreatedAt    *time.Time `json:"created_at,omitempty"`
	UpdatedAt    *time.Time `json:"updated_at,omitempty"`
	ClosedAt     *time.Time `json:"closed_at,omitempty"`
	DueOn        *time.Time `json:"due_on,omitempty"`
}

// PullRequest holds what an [Issue] has only if it proposes a change.
type PullRequest struct {
	URL      *string    `json:"url,omitempty"`
	HTMLURL  *string    `json:"html_url,omitempty"`
	DiffURL  *string    `json:"diff_url,omitempty"`
	PatchURL *string    `json:"patch_url,omitempty"`
	MergedAt *time.Time `json:"merged_at,omitempty"`
}

// Reactions counts the responses to an [Issue].
type Reactions struct {
	TotalCount *int    `json:"total_count,omitempty"`
	Up         *int    `json:"+1,omitempty"`
	Down       *int    `json:"-1,omitempty"`
	Laugh      *int    `json:"laugh,omitempty"`
	Confused   *int    `json:"confused,omitempty"`
	Heart      *int    `json:"heart,omitempty"`
	Hooray     *int    `json:"hooray,omitempty"`
	Rocket     *int    `json:"rocket,omitempty"`
	Eyes       *int    `json:"eyes,omitempty"`
	URL        *string `json:"url,omitempty"`
}
