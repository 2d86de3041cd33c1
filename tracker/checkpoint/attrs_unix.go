//go:build linux || darwin

package checkpoint

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// readAttrs returns the extended attributes at abs, as names and values in order
// of name. A disk that has none, or will not show them, yields none.
func readAttrs(abs string) string {
	var e encoder
	for _, name := range attrNames(func(buf []byte) (int, error) { return unix.Llistxattr(abs, buf) }) {
		if value, ok := fetch(func(buf []byte) (int, error) { return unix.Lgetxattr(abs, name, buf) }); ok {
			e.string(name)
			e.string(value)
		}
	}
	if flags := flagsOf(abs); flags != 0 {
		e.string(flagsAttr)
		e.string(strconv.Itoa(flags))
	}
	return string(e.buf)
}

// writeAttrs gives f exactly the attributes that readAttrs returned.
func writeAttrs(f *os.File, attrs string) error {
	fd := int(f.Fd())
	stale := attrNames(func(buf []byte) (int, error) { return unix.Flistxattr(fd, buf) })
	var err error
	for d := (decoder{buf: []byte(attrs)}); d.more(); {
		name, value := d.string(), d.string()
		if name == flagsAttr {
			continue
		}
		stale = slices.DeleteFunc(stale, func(s string) bool { return s == name })
		if failed := unix.Fsetxattr(fd, name, []byte(value), 0); !errors.Is(failed, errors.ErrUnsupported) {
			err = errors.Join(err, failed)
		}
	}
	for _, name := range stale {
		err = errors.Join(err, unix.Fremovexattr(fd, name))
	}
	return err
}

// guard gives a file its flags.
func guard(abs, attrs string) error {
	flags, _ := strconv.Atoi(attr(attrs, flagsAttr)) // Most files have none.
	return setFlags(abs, flags)
}

func attrNames(list func([]byte) (int, error)) []string {
	all, _ := fetch(list)
	if all == "" {
		return nil
	}
	names := slices.DeleteFunc(strings.Split(all, "\x00"), func(name string) bool { return name == "" || !keptAttr(name) })
	slices.Sort(names)
	return names
}

// fetch makes a call that first tells the size of its answer and then gives it.
func fetch(call func([]byte) (int, error)) (string, bool) {
	n, err := call(nil)
	if err != nil || n == 0 {
		return "", err == nil
	}
	buf := make([]byte, n)
	if n, err = call(buf); err != nil {
		return "", false
	}
	return string(buf[:n]), true
}
