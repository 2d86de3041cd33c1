package checkpoint

import (
	"errors"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/windows"
)

const (
	// zoneStream holds the Mark of the Web.
	zoneStream = ":Zone.Identifier"
	aclAttr    = "~acl"
	keptFlags  = windows.FILE_ATTRIBUTE_HIDDEN | windows.FILE_ATTRIBUTE_SYSTEM
)

// readAttrs returns a file's Mark of the Web, its flags and any permissions of its own, as names and
// values in order of name.
func readAttrs(abs string) string {
	var e encoder
	add := func(name, value string) {
		if value != "" {
			e.string(name)
			e.string(value)
		}
	}
	zone, _ := os.ReadFile(abs + zoneStream) // Most files have none.
	add(zoneStream, string(zone))
	add(aclAttr, ownPermissions(abs))
	if flags := flagsOf(abs) & keptFlags; flags != 0 {
		add(flagsAttr, strconv.Itoa(int(flags)))
	}
	return string(e.buf)
}

func flagsOf(abs string) uint32 {
	name, err := windows.UTF16PtrFromString(abs)
	if err != nil {
		return 0
	}
	flags, err := windows.GetFileAttributes(name)
	if err != nil {
		return 0
	}
	return flags
}

// ownPermissions returns a file's access list as SDDL, unless it only inherits one.
func ownPermissions(abs string) string {
	descriptor, err := windows.GetNamedSecurityInfo(abs, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		return ""
	}
	list := descriptor.String()
	for _, entry := range strings.Split(list, "(")[1:] {
		if fields := strings.Split(entry, ";"); len(fields) > 1 && !strings.Contains(fields[1], "ID") {
			return list
		}
	}
	return ""
}

// writeAttrs gives f its Mark of the Web.
func writeAttrs(f *os.File, attrs string) error {
	if zone := attr(attrs, zoneStream); zone != "" {
		return os.WriteFile(f.Name()+zoneStream, []byte(zone), 0o600)
	}
	return nil
}

// guard gives a file its flags and permissions.
func guard(abs, attrs string) (err error) {
	if flags, _ := strconv.Atoi(attr(attrs, flagsAttr)); uint32(flags) != flagsOf(abs)&keptFlags {
		name, _ := windows.UTF16PtrFromString(abs) // Without it, the next call fails.
		err = windows.SetFileAttributes(name, flagsOf(abs)&^keptFlags|uint32(flags)&keptFlags)
	}
	if list := attr(attrs, aclAttr); list != "" && list != ownPermissions(abs) {
		err = errors.Join(err, setPermissions(abs, list))
	}
	return err
}

func setPermissions(abs, list string) error {
	descriptor, err := windows.SecurityDescriptorFromString(list)
	if err != nil {
		return err
	}
	entries, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	what := windows.SECURITY_INFORMATION(windows.DACL_SECURITY_INFORMATION | windows.UNPROTECTED_DACL_SECURITY_INFORMATION)
	if strings.HasPrefix(list, "D:P") {
		what = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	return windows.SetNamedSecurityInfo(abs, windows.SE_FILE_OBJECT, what, nil, nil, entries, nil)
}
