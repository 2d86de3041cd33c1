package approval

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tickmark/agent"
	"tickmark/agent/fence/proxy"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/command"
	"tickmark/tracker/paths"
)

// Given is what a job has.
type Given struct {
	// Coverage is that of the folder's checkpoint, and Fence the one around its commands. Either may be nil.
	Coverage *checkpoint.Coverage
	Fence    Fence
	// Rules holds what the person has allowed for the job, and always in its folder.
	Rules []tracker.Rule
	// Lacks reports whether python or pip is missing, where Tickmark may offer its own. It may be nil.
	Lacks func(program string) bool
}

// Fence is the fence, as in the package of that name.
type Fence interface {
	Scratch() string
	Reads(path string) bool
}

// Has reports whether the person has allowed what a rule covers.
func (g Given) Has(rule *tracker.Rule) bool {
	return rule != nil && slices.ContainsFunc(g.Rules, rule.Same)
}

// Readable lists what the person has let the job read outside its folder.
func (g Given) Readable() (places []string) {
	for _, rule := range g.Rules {
		if rule.Kind == tracker.RuleRead {
			places = append(places, rule.Value)
		}
	}
	return places
}

// Unmet is a need that the person has yet to answer.
type Unmet struct {
	Need   tracker.Need
	Grants []tracker.Rule
	// Always is the rule that would meet it for good, if there can be one.
	Always *tracker.Rule
}

// ForSites returns the need to reach some sites.
func ForSites(sites ...string) Unmet {
	return granting(tracker.NeedSites, tracker.RuleProgramSite, sites)
}

func granting(need tracker.Need, kind tracker.RuleKind, values []string) Unmet {
	unmet := Unmet{Need: need}
	for _, value := range values {
		unmet.Grants = append(unmet.Grants, tracker.Rule{Kind: kind, Value: value})
	}
	unmet.Always = &unmet.Grants[0]
	return unmet
}

func (s *assessor) mayRead(place string) bool {
	invited := append(s.given.Readable(), paths.Real(s.action.places.Attachments))
	return slices.ContainsFunc(invited, func(dir string) bool { return paths.Holds(dir, place) }) ||
		s.given.Fence != nil && s.action.call.Tool == agent.ToolShell && s.given.Fence.Reads(place)
}

// temporary reports whether a place is in the system's folder for such files, and is not the person's.
func (p Places) temporary(place string) bool {
	return !paths.Holds(p.Home, place) && slices.ContainsFunc([]string{"/tmp", "/var/tmp", os.TempDir()}, func(dir string) bool {
		return paths.Holds(paths.Real(dir), place)
	})
}

// addNeeds comes last, once all that the call does is known.
func (s *assessor) addNeeds(ctx context.Context) {
	a, shell := s.action, s.action.call.Tool == agent.ToolShell
	does := func(kind command.Kind) bool {
		return slices.ContainsFunc(s.Acts, func(act tracker.Act) bool { return act.Kind == kind })
	}
	if s.Exit {
		rule := a.Rule(ctx)
		if s.Covered = s.given.Has(rule); !s.Covered {
			s.Unmet = append(s.Unmet, Unmet{Need: tracker.NeedExit, Always: rule})
		}
	}
	if a.manner.Python != "" && s.given.Lacks != nil && s.given.Lacks(a.manner.Python) {
		s.Unmet = append(s.Unmet, Unmet{Need: tracker.NeedPython})
	}
	switch {
	case s.Fenced:
		s.Covered, s.Installs = true, does(command.Install) && !a.manner.InstallsWidely
		s.addInstall(ctx)
		s.addFolders()
		s.addSites()
	case s.Exit:
	case !shell || !s.Changes && !does(command.Network) && s.read != nil && !s.given.Has(&programs):
		s.addFolders()
	case s.Contained || does(command.Install) || does(command.Network) || slices.ContainsFunc(s.Elsewhere, func(place string) bool { return !a.places.temporary(place) }):
	case s.given.Has(&programs):
		s.Covered = true
	default:
		s.Unmet = append(s.Unmet, Unmet{Need: tracker.NeedPrograms, Grants: []tracker.Rule{programs}})
	}
}

var programs = tracker.Rule{Kind: tracker.RulePrograms}

func (s *assessor) addInstall(ctx context.Context) {
	if !s.Installs {
		return
	}
	// A rule for the command itself lets it do more than this.
	rule := s.action.Rule(ctx)
	if s.given.Has(rule) {
		return
	}
	if rule != nil {
		rule.Kind = tracker.RuleInstall
	}
	if !s.given.Has(rule) {
		s.Unmet = append(s.Unmet, Unmet{Need: tracker.NeedInstall, Always: rule})
	}
}

// addFolders asks for the folder of what is read. That is never the person's whole home, or one above it.
func (s *assessor) addFolders() {
	var wanted []string
	for _, place := range s.read {
		info, err := os.Stat(place)
		if err == nil && !info.IsDir() && !s.tooWide(filepath.Dir(place)) {
			place = filepath.Dir(place)
		}
		if err == nil && !s.tooWide(place) {
			wanted = append(wanted, place)
		}
	}
	slices.Sort(wanted)
	var outermost []string
	for _, place := range wanted {
		if !slices.ContainsFunc(outermost, func(dir string) bool { return paths.Holds(dir, place) }) {
			outermost = append(outermost, place)
		}
	}
	if outermost != nil {
		s.Unmet = append(s.Unmet, granting(tracker.NeedFolders, tracker.RuleRead, outermost))
	}
}

func (s *assessor) tooWide(dir string) bool {
	return paths.Holds(dir, paths.Real(s.action.places.Home)) || dir == filepath.Dir(dir) || s.action.places.temporary(dir) && !s.action.places.temporary(filepath.Dir(dir))
}

// addSites asks ahead for the sites that a command names, so that it does not run out of time while it waits.
func (s *assessor) addSites() {
	var wanted []string
	for _, act := range s.Acts {
		for _, site := range act.Names {
			site = strings.TrimSuffix(site, ".")
			if act.Kind == command.Network && !s.Installs && proxy.MaybePublic(site) && !s.given.Has(ForSites(site).Always) {
				wanted = append(wanted, site)
			}
		}
	}
	if wanted != nil {
		s.Unmet = append(s.Unmet, ForSites(wanted...))
	}
}
