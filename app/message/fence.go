package message

import (
	"fmt"
	"slices"
	"strings"

	"tickmark/agent/fence/limits"
	"tickmark/tracker"
)

// NoPython tells Claude that the person has not let it be downloaded.
const NoPython = "This computer lacks the Python that the command needs, and the person chose not to download it. " +
	"Do not install it another way. Do what you can with other tools, and say what you could not do."

const howToLeave = "If the job cannot be done without this, run the one command again with dangerouslyDisableSandbox set to true, and the person is asked."

// UseScratch turns Claude away from the system's temporary folder.
func UseScratch(scratch string) string {
	return fmt.Sprintf("Tickmark: keep scratch files in $TMPDIR, which is %s.", scratch)
}

// Refused tells Claude what the fence has refused a command, and how to ask for it. With blocked set, the
// command has complained of something that may not have been seen.
func Refused(job *tracker.Job, refusals []limits.Refusal, blocked bool, scratch string) string {
	var lines []string
	for _, refusal := range refusals {
		lines = append(lines, fmt.Sprintf("%q: %s", refusal.What, advice(job, refusal, scratch)))
	}
	if lines != nil {
		return "Tickmark's fence refused some things that this command tried. If it worked all the same, ignore this.\n" + bullets(lines) + howToLeave
	}
	if !blocked {
		return ""
	}
	return strings.Join([]string{
		"If permission was denied, that may be Tickmark's fence. Commands can read and write only the working folder and $TMPDIR, which is " + scratch + ".",
		"To read another folder, name it in a plain command such as ls, and the person is asked once.", howToLeave,
	}, " ")
}

func advice(job *tracker.Job, refusal limits.Refusal, scratch string) string {
	switch refusal.Reason {
	case limits.Outside:
		return "it is outside the folder. Keep scratch files in $TMPDIR, which is " + scratch + "."
	case limits.ReadOnly:
		return "this command was taken to only read, or its request has ended. Make the change in a command of its own."
	case limits.Unsaved:
		return "undo has no copy of it."
	case limits.Linked:
		return "it has a hard link, which undo could not put back."
	case limits.Newer:
		return "someone else changed it while the command ran. Look at it afresh, and run the command again."
	case limits.History:
		return "undo has no copy of git history."
	case limits.Runs:
		return "it could make Claude Code or git run commands later. Use the Write or Edit tool, and the person is asked."
	case limits.Denied:
		return "the person's rules or Tickmark's own safety forbid it. Do not try another way."
	case limits.Signal:
		return "that process is not one of yours."
	case limits.Private:
		return "the proxy does not reach this computer or its network."
	case limits.Site:
		if slices.ContainsFunc(job.Granted, tracker.Rule{Kind: tracker.RuleProgramSite, Value: refusal.What}.Same) {
			return "the person has allowed this site only now. Run the command again."
		}
		return "the person has not allowed this site. Do not try to reach it another way."
	}
	return "only your own servers can be reached directly, and websites through the proxy in the environment."
}
