package plain

import "time"

// Bundle is the document synthea_fhir, one patient's records in FHIR.
type Bundle struct {
	ResourceType string        `json:"resourceType"`
	Type         string        `json:"type"`
	Entry        []BundleEntry `json:"entry"`
}

// BundleEntry is a [Resource] with the request that stores it.
type BundleEntry struct {
	FullURL  string        `json:"fullUrl"`
	Resource Resource      `json:"resource"`
	Request  BundleRequest `json:"request"`
}

// BundleRequest says where a [Resource] is stored.
type BundleRequest struct {
	Method string `json:"method"`
	URL    string `json:"url"`
}

// Resource has the members of every kind of resource. Type, Name and Total change shape with the kind.
type Resource struct {
	ResourceType              string              `json:"resourceType"`
	ID                        string              `json:"id"`
	Contained                 []ContainedResource `json:"contained,omitempty"`
	ClinicalStatus            *Concept            `json:"clinicalStatus,omitempty"`
	VerificationStatus        *Concept            `json:"verificationStatus,omitempty"`
	LifecycleStatus           string              `json:"lifecycleStatus,omitempty"`
	AchievementStatus         *Concept            `json:"achievementStatus,omitempty"`
	Description               *Concept            `json:"description,omitempty"`
	Text                      *Narrative          `json:"text,omitempty"`
	Extension                 []Extension         `json:"extension,omitempty"`
	Identifier                []Identifier        `json:"identifier,omitempty"`
	Status                    string              `json:"status,omitempty"`
	Class                     *Coding             `json:"class,omitempty"`
	VaccineCode               *Concept            `json:"vaccineCode,omitempty"`
	Active                    *bool               `json:"active,omitempty"`
	Type                      any                 `json:"type,omitempty"`
	Use                       string              `json:"use,omitempty"`
	Patient                   *Reference          `json:"patient,omitempty"`
	BillablePeriod            *Period             `json:"billablePeriod,omitempty"`
	Created                   *time.Time          `json:"created,omitempty"`
	Insurer                   *Reference          `json:"insurer,omitempty"`
	Provider                  *Reference          `json:"provider,omitempty"`
	Referral                  *Reference          `json:"referral,omitempty"`
	Claim                     *Reference          `json:"claim,omitempty"`
	Outcome                   string              `json:"outcome,omitempty"`
	Priority                  *Concept            `json:"priority,omitempty"`
	SupportingInfo            []SupportingInfo    `json:"supportingInfo,omitempty"`
	Prescription              *Reference          `json:"prescription,omitempty"`
	Name                      any                 `json:"name,omitempty"`
	Telecom                   []ContactPoint      `json:"telecom,omitempty"`
	Address                   []Address           `json:"address,omitempty"`
	Gender                    string              `json:"gender,omitempty"`
	Intent                    string              `json:"intent,omitempty"`
	Category                  []Concept           `json:"category,omitempty"`
	Code                      *Concept            `json:"code,omitempty"`
	MedicationCodeableConcept *Concept            `json:"medicationCodeableConcept,omitempty"`
	Subject                   *Reference          `json:"subject,omitempty"`
	Encounter                 *Reference          `json:"encounter,omitempty"`
	EffectiveDateTime         *time.Time          `json:"effectiveDateTime,omitempty"`
	Issued                    *time.Time          `json:"issued,omitempty"`
	ValueQuantity             *Quantity           `json:"valueQuantity,omitempty"`
	PerformedPeriod           *Period             `json:"performedPeriod,omitempty"`
	Result                    []Reference         `json:"result,omitempty"`
	Participant               []Participant       `json:"participant,omitempty"`
	Period                    *Period             `json:"period,omitempty"`
	CareTeam                  []CareTeamMember    `json:"careTeam,omitempty"`
	Component                 []Component         `json:"component,omitempty"`
	ValueCodeableConcept      *Concept            `json:"valueCodeableConcept,omitempty"`
	Diagnosis                 []Diagnosis         `json:"diagnosis,omitempty"`
	Procedure                 []Procedure         `json:"procedure,omitempty"`
	Insurance                 []Insurance         `json:"insurance,omitempty"`
	Item                      []ClaimItem         `json:"item,omitempty"`
	Total                     any                 `json:"total,omitempty"`
	Payment                   *Payment            `json:"payment,omitempty"`
	OccurrenceDateTime        *time.Time          `json:"occurrenceDateTime,omitempty"`
	PrimarySource             *bool               `json:"primarySource,omitempty"`
	OnsetDateTime             *time.Time          `json:"onsetDateTime,omitempty"`
	ReasonCode                []Concept           `json:"reasonCode,omitempty"`
	ServiceProvider           *Reference          `json:"serviceProvider,omitempty"`
	ManagingOrganization      []Reference         `json:"managingOrganization,omitempty"`
	AbatementDateTime         *time.Time          `json:"abatementDateTime,omitempty"`
	RecordedDate              *time.Time          `json:"recordedDate,omitempty"`
	Addresses                 []Reference         `json:"addresses,omitempty"`
	AuthoredOn                *time.Time          `json:"authoredOn,omitempty"`
	Requester                 *Reference          `json:"requester,omitempty"`
	ReasonReference           []Reference         `json:"reasonReference,omitempty"`
	DosageInstruction         []Dosage            `json:"dosageInstruction,omitempty"`
	Goal                      []Reference         `json:"goal,omitempty"`
	Activity                  []Activity          `json:"activity,omitempty"`
	BirthDate                 string              `json:"birthDate,omitempty"`
	DeceasedDateTime          *time.Time          `json:"deceasedDateTime,omitempty"`
	MaritalStatus             *Concept            `json:"maritalStatus,omitempty"`
	MultipleBirthBoolean      *bool               `json:"multipleBirthBoolean,omitempty"`
	Communication             []Communication     `json:"communication,omitempty"`
	Started                   *time.Time          `json:"started,omitempty"`
	NumberOfSeries            int                 `json:"numberOfSeries,omitempty"`
	NumberOfInstances         int                 `json:"numberOfInstances,omitempty"`
	Series                    []ImageSeries       `json:"series,omitempty"`
}

// ContainedResource is a referral or a coverage held inside a [Resource].
type ContainedResource struct {
	ResourceType string      `json:"resourceType"`
	ID           string      `json:"id"`
	Status       string      `json:"status"`
	Intent       string      `json:"intent,omitempty"`
	Subject      *Reference  `json:"subject,omitempty"`
	Requester    *Reference  `json:"requester,omitempty"`
	Performer    []Reference `json:"performer,omitempty"`
	Type         *Concept    `json:"type,omitempty"`
	Beneficiary  *Reference  `json:"beneficiary,omitempty"`
	Payor        []Reference `json:"payor,omitempty"`
}

// Concept is a term, as codes and as text.
type Concept struct {
	Coding []Coding `json:"coding,omitempty"`
	Text   string   `json:"text,omitempty"`
}

// Coding is a term in one code system.
type Coding struct {
	System  string `json:"system"`
	Code    string `json:"code"`
	Display string `json:"display,omitempty"`
}

// Reference points to another resource.
type Reference struct {
	Reference string `json:"reference,omitempty"`
	Display   string `json:"display,omitempty"`
}

// Narrative is a summary in XHTML.
type Narrative struct {
	Status string `json:"status"`
	Div    string `json:"div"`
}

// Extension is a member that the standard does not define.
type Extension struct {
	Extension    []Extension `json:"extension,omitempty"`
	URL          string      `json:"url"`
	ValueString  string      `json:"valueString,omitempty"`
	ValueCode    string      `json:"valueCode,omitempty"`
	ValueDecimal *float64    `json:"valueDecimal,omitempty"`
	ValueCoding  *Coding     `json:"valueCoding,omitempty"`
	ValueAddress *Address    `json:"valueAddress,omitempty"`
}

// Identifier is a number issued by some authority.
type Identifier struct {
	Use    string   `json:"use,omitempty"`
	Type   *Concept `json:"type,omitempty"`
	System string   `json:"system"`
	Value  string   `json:"value"`
}

// Period is a span of time that may be open.
type Period struct {
	Start time.Time  `json:"start"`
	End   *time.Time `json:"end,omitempty"`
}

// ContactPoint is a telephone number or the like.
type ContactPoint struct {
	System string `json:"system"`
	Value  string `json:"value"`
	Use    string `json:"use,omitempty"`
}

// Address is a postal address.
type Address struct {
	Extension  []Extension `json:"extension,omitempty"`
	Line       []string    `json:"line,omitempty"`
	City       string      `json:"city"`
	State      string      `json:"state"`
	PostalCode string      `json:"postalCode,omitempty"`
	Country    string      `json:"country"`
}

// Quantity is a measured amount.
type Quantity struct {
	Value  float64 `json:"value"`
	Unit   string  `json:"unit,omitempty"`
	System string  `json:"system,omitempty"`
	Code   string  `json:"code,omitempty"`
}

// Money is an amount in a currency.
type Money struct {
	Value    float64 `json:"value"`
	Currency string  `json:"currency"`
}

// Payment is what an insurer paid.
type Payment struct {
	Amount Money `json:"amount"`
}

// SupportingInfo is evidence for a claim.
type SupportingInfo struct {
	Sequence       int       `json:"sequence"`
	Category       Concept   `json:"category"`
	ValueReference Reference `json:"valueReference"`
}

// Participant is someone present at an encounter or in a team.
type Participant struct {
	Role       []Concept  `json:"role,omitempty"`
	Member     *Reference `json:"member,omitempty"`
	Individual *Reference `json:"individual,omitempty"`
}

// CareTeamMember is a provider of care, or a reference to a whole team.
type CareTeamMember struct {
	Sequence  int        `json:"sequence,omitempty"`
	Provider  *Reference `json:"provider,omitempty"`
	Role      *Concept   `json:"role,omitempty"`
	Reference string     `json:"reference,omitempty"`
}

// Component is one value of an observation that has several.
type Component struct {
	Code          Concept  `json:"code"`
	ValueQuantity Quantity `json:"valueQuantity"`
}

// Diagnosis is a condition named in a claim.
type Diagnosis struct {
	Sequence           int       `json:"sequence"`
	DiagnosisReference Reference `json:"diagnosisReference"`
	Type               []Concept `json:"type,omitempty"`
}

// Procedure is a treatment named in a claim.
type Procedure struct {
	Sequence           int       `json:"sequence"`
	ProcedureReference Reference `json:"procedureReference"`
}

// Insurance is a coverage named in a claim.
type Insurance struct {
	Sequence int       `json:"sequence,omitempty"`
	Focal    bool      `json:"focal"`
	Coverage Reference `json:"coverage"`
}

// ClaimItem is one billed product or service.
type ClaimItem struct {
	Sequence                int            `json:"sequence"`
	ProcedureSequence       []int          `json:"procedureSequence,omitempty"`
	DiagnosisSequence       []int          `json:"diagnosisSequence,omitempty"`
	InformationSequence     []int          `json:"informationSequence,omitempty"`
	Category                *Concept       `json:"category,omitempty"`
	ProductOrService        Concept        `json:"productOrService"`
	ServicedPeriod          *Period        `json:"servicedPeriod,omitempty"`
	LocationCodeableConcept *Concept       `json:"locationCodeableConcept,omitempty"`
	Net                     *Money         `json:"net,omitempty"`
	Adjudication            []Adjudication `json:"adjudication,omitempty"`
	Encounter               []Reference    `json:"encounter,omitempty"`
}

// Adjudication is an insurer's ruling on a [ClaimItem].
type Adjudication struct {
	Category Concept `json:"category"`
	Amount   *Money  `json:"amount,omitempty"`
}

// Dosage says how to take a medication.
type Dosage struct {
	Sequence        int     `json:"sequence"`
	Timing          *Timing `json:"timing,omitempty"`
	AsNeededBoolean bool    `json:"asNeededBoolean"`
	DoseAndRate     []Dose  `json:"doseAndRate,omitempty"`
}

// Timing is the schedule of a [Dosage].
type Timing struct {
	Repeat Repetition `json:"repeat"`
}

// Repetition is a number of times in a period.
type Repetition struct {
	Frequency  int     `json:"frequency"`
	Period     float64 `json:"period"`
	PeriodUnit string  `json:"periodUnit"`
}

// Dose is the amount of a [Dosage].
type Dose struct {
	Type         Concept  `json:"type"`
	DoseQuantity Quantity `json:"doseQuantity"`
}

// Activity is a step of a care plan.
type Activity struct {
	Detail ActivityDetail `json:"detail"`
}

// ActivityDetail describes an [Activity].
type ActivityDetail struct {
	Code     Concept   `json:"code"`
	Status   string    `json:"status"`
	Location Reference `json:"location"`
}

// Communication is a language that the patient speaks.
type Communication struct {
	Language Concept `json:"language"`
}

// ImageSeries is a run of images in a study.
type ImageSeries struct {
	UID               string          `json:"uid"`
	Number            int             `json:"number"`
	Modality          Coding          `json:"modality"`
	NumberOfInstances int             `json:"numberOfInstances"`
	BodySite          Coding          `json:"bodySite"`
	Started           time.Time       `json:"started"`
	Instance          []ImageInstance `json:"instance"`
}

// ImageInstance is one image of an [ImageSeries].
type ImageInstance struct {
	UID      string `json:"uid"`
	SOPClass Coding `json:"sopClass"`
	Number   int    `json:"number"`
	Title    string `json:"title"`
}
