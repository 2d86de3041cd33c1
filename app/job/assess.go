package job

import (
	"context"
	"slices"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
	"tickmark/agent/fence"
	"tickmark/agent/fence/limits"
	"tickmark/tracker"
	"tickmark/tracker/approval"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/history"
)

// assessor works out what a request's calls would do. It waits on the disk, and touches no state of the goroutine's.
type assessor struct {
	job      *Job
	recorder Recorder
	places   approval.Places
}

// holdings is the part of a job's state that an assessment needs, copied on the job's goroutine.
type holdings struct {
	fence   *fence.Fence
	granted []tracker.Rule
	// agreed lists the needs of this call to which the person has said yes.
	agreed       []tracker.Need
	offersPython bool
}

// assessed is a call and what it would do.
type assessed struct {
	approval.Assessment
	action *approval.Action
	scope  []string
	given  approval.Given
	fence  *fence.Fence
	cover  limits.Cover
}

// assess first saves what the call could change, if save is set.
func (s assessor) assess(ctx context.Context, call agent.Call, setting agent.Setting, has holdings, save bool) assessed {
	a := assessed{action: approval.Read(call, setting.Dir, s.places), fence: has.fence}
	a.scope, a.given = a.action.Scope(), approval.Given{Rules: slices.Concat(has.granted, s.rules())}
	for _, folder := range s.places.Folders().ReadOnly() {
		a.given.Rules = append(a.given.Rules, tracker.Rule{Kind: tracker.RuleRead, Value: folder})
	}
	if has.offersPython {
		a.given.Lacks = s.job.config.Claude.Lacks
	}
	if has.fence != nil {
		a.given.Fence = has.fence
	}
	since := time.Now()
	if save && a.action.Changes() {
		s.recorder.Capture(ctx, a.scope)
	}
	a.given.Coverage = s.recorder.Coverage()
	a.Assessment = a.action.Assess(ctx, a.given)
	a.Unmet = slices.DeleteFunc(a.Unmet, func(unmet approval.Unmet) bool { return unmet.Grants == nil && slices.Contains(has.agreed, unmet.Need) })
	if a.Fenced && a.Changes && a.given.Coverage != nil {
		a.cover = s.cover(a.given.Coverage.Gaps, since)
	}
	return a
}

// rules returns the person's "Always" answers in the folder. If they cannot be read, the person is asked.
func (s assessor) rules() (rules []tracker.Rule) {
	all, _ := s.job.config.Rules.Rules()
	for _, rule := range all {
		if rule.Folder == s.places.Folder {
			rules = append(rules, rule.Rule)
		}
	}
	return rules
}

func (s assessor) remember(rules []tracker.Rule) {
	for _, rule := range rules {
		if err := s.job.config.Rules.AddRule(history.FolderRule{Folder: s.places.Folder, Rule: rule}); err != nil {
			logrus.WithError(err).Warn("could not store a rule")
		}
	}
}

// cover tells the fence what has no copy. A repository or a folder of packages that the job made is its own.
func (s assessor) cover(gaps []checkpoint.Gap, since time.Time) limits.Cover {
	var byTools []string
	for _, gap := range gaps {
		if gap.Reason == checkpoint.GapGit || gap.Reason == checkpoint.GapRebuilt {
			byTools = append(byTools, gap.Path)
		}
	}
	cover, own := limits.Cover{Since: since, Repositories: s.places.Repositories(gaps)}, s.job.View().Made(byTools)
	for _, gap := range gaps {
		switch path := s.places.Folders().Abs(gap.Path); {
		case slices.Contains(own, gap.Path):
			cover.Own = append(cover.Own, path)
		case gap.Reason == checkpoint.GapRebuilt:
			cover.Rebuilt = append(cover.Rebuilt, path)
		default:
			cover.Unsaved = append(cover.Unsaved, path)
		}
	}
	return cover
}
