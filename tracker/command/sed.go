package command

import (
	"regexp"
	"slices"
)

// plainEdit matches the scripts that only print some lines, or replace some text. Others can run or write anything.
var plainEdit = regexp.MustCompile(`^(([0-9]+|\$)(,([0-9]+|\$))?[pdq]|s/[^/\\\[\n]*/[^/\\\n]*/g?)$`)

func (c *collector) sed(args []word, s state) {
	// On macOS, -i takes its empty suffix as the next argument.
	if i := slices.Index(args, "-i"); i >= 0 && i+1 < len(args) && args[i+1] == "" {
		args = slices.Delete(slices.Clone(args), i+1, i+2)
	}
	o := parseOptions(args, "nEi?", "")
	if len(o.operands) == 0 {
		c.opaque("sed")
		return
	}
	script, files := o.operands[0], o.operands[1:]
	// Without that, it takes the script for the suffix, and the first file for the script.
	misread := o.has("i") && len(files) > 0 && files[0].has(" ;\n")
	if !o.understood() || !script.literal() || !plainEdit.MatchString(string(script)) || misread || slices.ContainsFunc(o.values("i"), func(suffix word) bool { return suffix != "" }) {
		c.opaque("sed")
	}
	if o.has("i") {
		c.touch(s, Write, files...)
	} else {
		c.touch(s, Read, files...)
	}
}
