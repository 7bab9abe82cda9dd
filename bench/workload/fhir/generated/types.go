// Copied from ../types.go by go generate; make changes there.

package generated

import "time"

// Bundle is the whole document.
type Bundle struct {
	ResourceType string  `json:"resourceType"`
	Type         string  `json:"type"`
	Entry        []Entry `json:"entry"`
}

// Entry is a resource and the request that stores it.
type Entry struct {
	FullURL  string   `json:"fullUrl"`
	Resource Resource `json:"resource"`
	Request  Request  `json:"request"`
}

// Request says how to store a resource.
type Request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
}

// Resource has the fields of every kind of resource in the document. Name, Type and
// Total differ in form from one kind to another.
type Resource struct {
	ResourceType              string          `json:"resourceType"`
	ID                        string          `json:"id"`
	Text                      *Narrative      `json:"text,omitempty"`
	Extension                 []Extension     `json:"extension,omitempty"`
	Identifier                []Identifier    `json:"identifier,omitempty"`
	Name                      any             `json:"name,omitempty"`
	Telecom                   []Contact       `json:"telecom,omitempty"`
	Gender                    string          `json:"gender,omitempty"`
	BirthDate                 string          `json:"birthDate,omitempty"`
	DeceasedDateTime          *time.Time      `json:"deceasedDateTime,omitempty"`
	Address                   []Address       `json:"address,omitempty"`
	MaritalStatus             *Concept        `json:"maritalStatus,omitempty"`
	MultipleBirthBoolean      *bool           `json:"multipleBirthBoolean,omitempty"`
	Communication             []Communication `json:"communication,omitempty"`
	Active                    bool            `json:"active,omitempty"`
	Contained                 []Contained     `json:"contained,omitempty"`
	Status                    string          `json:"status,omitempty"`
	Class                     *Coding         `json:"class,omitempty"`
	Type                      any             `json:"type,omitempty"`
	Use                       string          `json:"use,omitempty"`
	Intent                    string          `json:"intent,omitempty"`
	LifecycleStatus           string          `json:"lifecycleStatus,omitempty"`
	AchievementStatus         *Concept        `json:"achievementStatus,omitempty"`
	Description               *Concept        `json:"description,omitempty"`
	ClinicalStatus            *Concept        `json:"clinicalStatus,omitempty"`
	VerificationStatus        *Concept        `json:"verificationStatus,omitempty"`
	Category                  []Concept       `json:"category,omitempty"`
	Code                      *Concept        `json:"code,omitempty"`
	VaccineCode               *Concept        `json:"vaccineCode,omitempty"`
	MedicationCodeableConcept *Concept        `json:"medicationCodeableConcept,omitempty"`
	Subject                   *Reference      `json:"subject,omitempty"`
	Patient                   *Reference      `json:"patient,omitempty"`
	Encounter                 *Reference      `json:"encounter,omitempty"`
	Participant               []Participant   `json:"participant,omitempty"`
	Period                    *Period         `json:"period,omitempty"`
	BillablePeriod            *Period         `json:"billablePeriod,omitempty"`
	PerformedPeriod           *Period         `json:"performedPeriod,omitempty"`
	Created                   *time.Time      `json:"created,omitempty"`
	OnsetDateTime             *time.Time      `json:"onsetDateTime,omitempty"`
	AbatementDateTime         *time.Time      `json:"abatementDateTime,omitempty"`
	RecordedDate              *time.Time      `json:"recordedDate,omitempty"`
	AuthoredOn                *time.Time      `json:"authoredOn,omitempty"`
	EffectiveDateTime         *time.Time      `json:"effectiveDateTime,omitempty"`
	Issued                    *time.Time      `json:"issued,omitempty"`
	OccurrenceDateTime        *time.Time      `json:"occurrenceDateTime,omitempty"`
	Started                   *time.Time      `json:"started,omitempty"`
	PrimarySource             bool            `json:"primarySource,omitempty"`
	ReasonCode                []Concept       `json:"reasonCode,omitempty"`
	ReasonReference           []Reference     `json:"reasonReference,omitempty"`
	ServiceProvider           *Reference      `json:"serviceProvider,omitempty"`
	ManagingOrganization      []Reference     `json:"managingOrganization,omitempty"`
	Insurer                   *Reference      `json:"insurer,omitempty"`
	Provider                  *Reference      `json:"provider,omitempty"`
	Requester                 *Reference      `json:"requester,omitempty"`
	Referral                  *Reference      `json:"referral,omitempty"`
	Claim                     *Reference      `json:"claim,omitempty"`
	Outcome                   string          `json:"outcome,omitempty"`
	Priority                  *Concept        `json:"priority,omitempty"`
	Prescription              *Reference      `json:"prescription,omitempty"`
	CareTeam                  []Member        `json:"careTeam,omitempty"`
	SupportingInfo            []Information   `json:"supportingInfo,omitempty"`
	Diagnosis                 []Diagnosis     `json:"diagnosis,omitempty"`
	Procedure                 []Procedure     `json:"procedure,omitempty"`
	Insurance                 []Insurance     `json:"insurance,omitempty"`
	Item                      []Item          `json:"item,omitempty"`
	Total                     any             `json:"total,omitempty"`
	Payment                   *Payment        `json:"payment,omitempty"`
	Addresses                 []Reference     `json:"addresses,omitempty"`
	Goal                      []Reference     `json:"goal,omitempty"`
	Activity                  []Activity      `json:"activity,omitempty"`
	DosageInstruction         []Dosage        `json:"dosageInstruction,omitempty"`
	ValueQuantity             *Quantity       `json:"valueQuantity,omitempty"`
	ValueCodeableConcept      *Concept        `json:"valueCodeableConcept,omitempty"`
	Component                 []Component     `json:"component,omitempty"`
	Result                    []Reference     `json:"result,omitempty"`
	NumberOfSeries            int             `json:"numberOfSeries,omitempty"`
	NumberOfInstances         int             `json:"numberOfInstances,omitempty"`
	Series                    []Series        `json:"series,omitempty"`
}

// Concept is a meaning, as codes and as text.
type Concept struct {
	Coding []Coding `json:"coding,omitempty"`
	Text   string   `json:"text,omitempty"`
}

// Coding is a code from a system of terms.
type Coding struct {
	System  string `json:"system,omitempty"`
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

// Extension is a value that the standard has no field for.
type Extension struct {
	Extension    []Extension `json:"extension,omitempty"`
	URL          string      `json:"url"`
	ValueCoding  *Coding     `json:"valueCoding,omitempty"`
	ValueString  string      `json:"valueString,omitempty"`
	ValueCode    string      `json:"valueCode,omitempty"`
	ValueAddress *Address    `json:"valueAddress,omitempty"`
	ValueDecimal *float64    `json:"valueDecimal,omitempty"`
}

// Identifier is a number in some register.
type Identifier struct {
	Use    string   `json:"use,omitempty"`
	Type   *Concept `json:"type,omitempty"`
	System string   `json:"system"`
	Value  string   `json:"value"`
}

// Contact is a way to reach someone.
type Contact struct {
	System string `json:"system"`
	Value  string `json:"value"`
	Use    string `json:"use,omitempty"`
}

// Address is a place.
type Address struct {
	Extension  []Extension `json:"extension,omitempty"`
	Line       []string    `json:"line,omitempty"`
	City       string      `json:"city"`
	State      string      `json:"state"`
	PostalCode string      `json:"postalCode,omitempty"`
	Country    string      `json:"country"`
}

// Communication is a language that a patient speaks.
type Communication struct {
	Language Concept `json:"language"`
}

// Contained is a resource that exists only inside another.
type Contained struct {
	ResourceType string      `json:"resourceType"`
	ID           string      `json:"id"`
	Status       string      `json:"status"`
	Intent       string      `json:"intent,omitempty"`
	Type         *Concept    `json:"type,omitempty"`
	Subject      *Reference  `json:"subject,omitempty"`
	Requester    *Reference  `json:"requester,omitempty"`
	Performer    []Reference `json:"performer,omitempty"`
	Beneficiary  *Reference  `json:"beneficiary,omitempty"`
	Payor        []Reference `json:"payor,omitempty"`
}

// Participant is someone who takes part in an encounter or a team.
type Participant struct {
	Individual *Reference `json:"individual,omitempty"`
	Role       []Concept  `json:"role,omitempty"`
	Member     *Reference `json:"member,omitempty"`
}

// Period is a span of time that may not have ended.
type Period struct {
	Start time.Time  `json:"start"`
	End   *time.Time `json:"end,omitempty"`
}

// Member is one of a care team, or a reference to the team.
type Member struct {
	Sequence  int        `json:"sequence,omitempty"`
	Provider  *Reference `json:"provider,omitempty"`
	Role      *Concept   `json:"role,omitempty"`
	Reference string     `json:"reference,omitempty"`
}

// Information supports a claim.
type Information struct {
	Sequence       int       `json:"sequence"`
	Category       Concept   `json:"category"`
	ValueReference Reference `json:"valueReference"`
}

// Diagnosis is a condition that a claim is for.
type Diagnosis struct {
	Sequence           int       `json:"sequence"`
	DiagnosisReference Reference `json:"diagnosisReference"`
	Type               []Concept `json:"type,omitempty"`
}

// Procedure is a treatment that a claim is for.
type Procedure struct {
	Sequence           int       `json:"sequence"`
	ProcedureReference Reference `json:"procedureReference"`
}

// Insurance is the cover that a claim is made on.
type Insurance struct {
	Sequence int       `json:"sequence,omitempty"`
	Focal    bool      `json:"focal"`
	Coverage Reference `json:"coverage"`
}

// Item is one line of a claim.
type Item struct {
	Sequence                int            `json:"sequence"`
	DiagnosisSequence       []int          `json:"diagnosisSequence,omitempty"`
	ProcedureSequence       []int          `json:"procedureSequence,omitempty"`
	InformationSequence     []int          `json:"informationSequence,omitempty"`
	Category                *Concept       `json:"category,omitempty"`
	ProductOrService        Concept        `json:"productOrService"`
	ServicedPeriod          *Period        `json:"servicedPeriod,omitempty"`
	LocationCodeableConcept *Concept       `json:"locationCodeableConcept,omitempty"`
	Encounter               []Reference    `json:"encounter,omitempty"`
	Net                     *Money         `json:"net,omitempty"`
	Adjudication            []Adjudication `json:"adjudication,omitempty"`
}

// Adjudication is a ruling on an Item.
type Adjudication struct {
	Category Concept `json:"category"`
	Amount   *Money  `json:"amount,omitempty"`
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

// Activity is one step of a care plan.
type Activity struct {
	Detail Detail `json:"detail"`
}

// Detail describes an Activity.
type Detail struct {
	Code     Concept   `json:"code"`
	Status   string    `json:"status"`
	Location Reference `json:"location"`
}

// Dosage says how to take a medicine.
type Dosage struct {
	Sequence        int     `json:"sequence"`
	Timing          *Timing `json:"timing,omitempty"`
	AsNeededBoolean bool    `json:"asNeededBoolean"`
	DoseAndRate     []Dose  `json:"doseAndRate,omitempty"`
}

// Timing says when.
type Timing struct {
	Repeat Repeat `json:"repeat"`
}

// Repeat is a number of times in a period.
type Repeat struct {
	Frequency  int     `json:"frequency"`
	Period     float64 `json:"period"`
	PeriodUnit string  `json:"periodUnit"`
}

// Dose says how much.
type Dose struct {
	Type         Concept  `json:"type"`
	DoseQuantity Quantity `json:"doseQuantity"`
}

// Quantity is a measured amount.
type Quantity struct {
	Value  float64 `json:"value"`
	Unit   string  `json:"unit,omitempty"`
	System string  `json:"system,omitempty"`
	Code   string  `json:"code,omitempty"`
}

// Component is one part of an observation.
type Component struct {
	Code          Concept  `json:"code"`
	ValueQuantity Quantity `json:"valueQuantity"`
}

// Series is a run of images.
type Series struct {
	UID               string     `json:"uid"`
	Number            int        `json:"number"`
	Modality          Coding     `json:"modality"`
	NumberOfInstances int        `json:"numberOfInstances"`
	BodySite          Coding     `json:"bodySite"`
	Started           time.Time  `json:"started"`
	Instance          []Instance `json:"instance"`
}

// Instance is one image.
type Instance struct {
	UID      string `json:"uid"`
	SOPClass Coding `json:"sopClass"`
	Number   int    `json:"number"`
	Title    string `json:"title"`
}
