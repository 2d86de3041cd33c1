package command

import "slices"

// installer describes a package manager: the sub-commands that install, its options that take a
// value, and the file that lists what it installs when no package is named.
func installer(tool string) (verbs, short, long string, manifest word) {
	switch tool {
	case "npm", "pnpm", "yarn", "bun":
		return "install i ci add update upgrade", "gDEPSOw:C:", "prefix= registry= workspace= filter= cwd= omit= loglevel= cache= tag=", "package.json"
	case "pip", "pipx":
		return "install", "Uqr:c:i:t:f:e", "requirement= index-url= extra-index-url= target= python= retries= timeout= cache-dir= " +
			"constraint= find-links= prefix= root= proxy= trusted-host= only-binary= no-binary= upgrade-strategy= progress-bar= log=", ""
	case "uv", "poetry":
		return "add sync install", "UqG:", "group= python=", "pyproject.toml"
	case "apt", "apt-get", "dnf", "yum", "zypper", "apk", "snap", "flatpak", "port", "brew", "gem", "choco", "scoop":
		return "install reinstall upgrade add", "yqo:v:", "version=", ""
	case "winget":
		return "install upgrade", "ehs:v:", "source= version= scope=", ""
	case "conda", "mamba", "micromamba":
		return "install create", "yqn:c:p:", "name= channel= prefix=", ""
	case "cargo":
		return "install add", "qF:", "version= features= path= git=", "Cargo.toml"
	case "go":
		return "install get", "uv", "", "go.mod"
	case "bundle":
		return "install add", "", "", "Gemfile"
	case "composer":
		return "install require update", "", "", "composer.json"
	}
	return "", "", "", ""
}

// install records a command that installs software, and reports whether it is one.
func (c *collector) install(tool string, args []word, s state) bool {
	switch {
	case among(tool, "python py") && len(args) > 1 && args[0] == "-m" && args[1] == "pip":
		tool, args = "pip", args[2:]
	case tool == "uv" && len(args) > 0 && among(string(args[0]), "pip tool"):
		tool, args = "pip", args[1:]
	case tool == "yarn" && len(args) == 0:
		args = []word{"install"}
	}
	verbs, short, long, manifest := installer(tool)
	o := parseOptions(args, short, long)
	if len(o.operands) == 0 || !among(string(o.operands[0]), verbs) {
		return false
	}
	c.manner.InstallsWidely = c.manner.InstallsWidely || !among(tool, "npm pnpm yarn bun pip uv poetry go composer")
	packages, lists := o.operands[1:], o.values("r requirement")
	if len(packages) == 0 {
		lists = append(lists, manifest)
	}
	// A bare number is the value of an option that is not known here.
	e := Effect{Kind: Install, Names: slices.DeleteFunc(operandNames(packages), func(name string) bool { return word(name).numeric() })}
	found := c.locate(s, lists)
	if !found.Glob {
		e.Scripts = found.Paths
	}
	c.add(e)
	// The names say less than they seem to if some are missing, or come from another source.
	if found.Unknown || found.Glob || o.dynamic || slices.ContainsFunc(packages, word.unknown) ||
		o.has("i f o registry index-url extra-index-url git prefix cwd C") {
		c.opaque(tool)
	}
	return true
}
