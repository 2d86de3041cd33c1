package tracker

import (
	"slices"

	"tickmark/tracker/command"
)

// Consequence is what a call would do. It comes from the call itself, never from Claude's
// description of it.
type Consequence struct {
	Acts []Act `json:"acts"`
	Risk Risk  `json:"risk"`
	// AtRisk names the files that Risk is about, if it is about some.
	AtRisk []string `json:"atRisk"`
	// Always is the rule that "Always in this folder" would store, if that is on offer.
	Always *Rule `json:"always"`
	// Need is what it has yet to be given. Grants are the rules that a yes to that adds for the rest of the
	// job, and that "Always" stores.
	Need   Need   `json:"need"`
	Grants []Rule `json:"grants"`
	// Failure says why the last yes to it came to nothing.
	Failure string `json:"failure"`
	// Fenced is set if it would run inside the fence.
	Fenced bool `json:"fenced"`
}

// Need is something that a call can only have with the person's leave.
type Need string

// The needs.
const (
	// NeedPrograms is to run programs where there is no fence, and NeedExit to leave the one that there is.
	NeedPrograms Need = "programs"
	NeedExit     Need = "exit"
	NeedPython   Need = "python"
	NeedInstall  Need = "install"
	NeedFolders  Need = "folders"
	NeedSites    Need = "sites"
)

// Act is one kind of thing that a call does.
type Act struct {
	Kind command.Kind `json:"kind"`
	// Names are files (relative, if inside the folder), sites, packages or programs.
	Names   []string `json:"names"`
	Outside bool     `json:"outside"`
	// Unknown is set if it also touches files that cannot be told from the call.
	Unknown bool `json:"unknown"`
}

// Risk says why a call could not be undone.
type Risk string

// The risks, from the least to the gravest.
const (
	// Undoable is a call whose every change a checkpoint covers.
	Undoable Risk = ""
	// RiskBeyond is a program or a connection, which may also act outside the folder.
	RiskBeyond Risk = "beyond"
	// RiskOutside changes a named file outside the folder.
	RiskOutside Risk = "outside"
	// RiskRuns changes what makes Claude Code or git run commands later.
	RiskRuns Risk = "runs"
	// RiskLinked writes to a file that has a hard link, perhaps outside the folder.
	RiskLinked Risk = "linked"
	// RiskNotSaved could touch a file that the checkpoint left out.
	RiskNotSaved Risk = "notSaved"
	// RiskHistory deletes or discards git history.
	RiskHistory Risk = "history"
	// RiskNoCheckpoint changes a folder that could not be saved.
	RiskNoCheckpoint Risk = "noCheckpoint"
)

// Graver reports whether a risk is graver than another.
func (r Risk) Graver(than Risk) bool {
	order := []Risk{Undoable, RiskBeyond, RiskOutside, RiskRuns, RiskLinked, RiskNotSaved, RiskHistory, RiskNoCheckpoint}
	return slices.Index(order, r) > slices.Index(order, than)
}

// RuleKind is what a Rule covers.
type RuleKind string

// The kinds of rule.
const (
	RuleCommand   RuleKind = "command"
	RuleSite      RuleKind = "site"
	RuleWebSearch RuleKind = "webSearch"
	RuleTool      RuleKind = "tool"
	RuleWrite     RuleKind = "write"
	// RuleRead covers a file, or a folder with all that it holds.
	RuleRead RuleKind = "read"
	// RuleInstall is RuleCommand for an install, which stays in the fence.
	RuleInstall RuleKind = "install"
	// RuleProgramSite lets programs reach a site. RuleSite only lets Claude read its pages.
	RuleProgramSite RuleKind = "programSite"
	// RulePrograms is never stored for a folder.
	RulePrograms RuleKind = "programs"
)

// Rule lets something through unasked, in one folder or for one job.
type Rule struct {
	Kind  RuleKind `json:"kind"`
	Value string   `json:"value"`
	// Scripts names the files that a command runs.
	Scripts []string `json:"scripts"`
	// Digest covers those files and where the command runs. The rule lapses when it changes.
	Digest string `json:"digest"`
}

// Same reports whether two rules cover the same.
func (r Rule) Same(other Rule) bool {
	return r.Kind == other.Kind && r.Value == other.Value && r.Digest == other.Digest
}
