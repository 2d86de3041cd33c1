package desktop

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"
)

// The desktop portal is called directly. The portal library that Fyne uses
// turns a plus sign in a path into a space, and can miss a quick answer.
const (
	portalService = "org.freedesktop.portal.Desktop"
	portalPath    = "/org/freedesktop/portal/desktop"
	fileChooser   = "org.freedesktop.portal.FileChooser"
	portalRequest = "org.freedesktop.portal.Request"
	getProperty   = "org.freedesktop.DBus.Properties.Get"

	firstVersionWithFolders = 3
)

// The portal's answers. It gives "ended" both for a dialog closed by its frame
// and for one that failed to open, and only the time tells them apart.
const (
	chosen, cancelled = 0, 1
	tooSoonForAPerson = 500 * time.Millisecond
)

func choose(c choice) ([]string, error) {
	paths, err := chooseByPortal(c)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoDialog, err)
	}
	return paths, nil
}

func chooseByPortal(c choice) ([]string, error) {
	conn, err := connect(context.Background())
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	ctx, cancel := context.WithTimeout(context.Background(), busTimeout)
	defer cancel()

	portal := conn.Object(portalService, portalPath)
	var version uint32
	if err := portal.CallWithContext(ctx, getProperty, 0, fileChooser, "version").Store(&version); err != nil {
		return nil, err
	}
	if c.kind == oneFolder && version < firstVersionWithFolders {
		return nil, errors.New("the portal is too old to choose folders")
	}

	signals := make(chan *dbus.Signal, 8)
	conn.Signal(signals)
	if err := errors.Join(
		conn.AddMatchSignalContext(ctx, dbus.WithMatchInterface(portalRequest), dbus.WithMatchSender(portalService)),
		conn.AddMatchSignalContext(ctx, dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, portalService)),
	); err != nil {
		return nil, err
	}
	method := fileChooser + ".OpenFile"
	if c.kind == newFile {
		method = fileChooser + ".SaveFile"
	}
	var request dbus.ObjectPath
	if err := portal.CallWithContext(ctx, method, 0, "", c.title, portalOptions(c)).Store(&request); err != nil {
		return nil, err
	}
	return awaitAnswer(signals, request)
}

func portalOptions(c choice) map[string]any {
	options := map[string]any{"directory": c.kind == oneFolder, "multiple": c.kind == manyFiles}
	if c.start != "" {
		options["current_folder"] = []byte(c.start + "\x00")
	}
	if c.name != "" {
		options["current_name"] = c.name
	}
	if len(c.patterns) > 0 {
		type rule struct {
			IsMediaType uint32
			Pattern     string
		}
		type filter struct {
			Name  string
			Rules []rule
		}
		only := filter{Name: strings.Join(c.patterns, ", ")}
		for _, pattern := range c.patterns {
			only.Rules = append(only.Rules, rule{Pattern: pattern})
		}
		options["filters"] = []filter{only}
	}
	return options
}

func awaitAnswer(signals <-chan *dbus.Signal, request dbus.ObjectPath) ([]string, error) {
	asked := time.Now()
	for signal := range signals {
		if strings.HasSuffix(signal.Name, ".NameOwnerChanged") {
			break
		}
		var answer uint32
		var results map[string]dbus.Variant
		if signal.Path != request || dbus.Store(signal.Body, &answer, &results) != nil {
			continue
		}
		switch {
		case answer == chosen:
			uris, _ := results["uris"].Value().([]string)
			return localPaths(uris)
		case answer != cancelled && time.Since(asked) < tooSoonForAPerson:
			return nil, errors.New("the portal's dialog did not open")
		}
		return nil, nil
	}
	return nil, errors.New("the portal went away")
}

func localPaths(uris []string) ([]string, error) {
	paths := make([]string, len(uris))
	for i, uri := range uris {
		parsed, err := url.Parse(uri)
		if err != nil || parsed.Scheme != "file" {
			return nil, errors.New("the portal chose something that is not a local file")
		}
		paths[i] = parsed.Path
	}
	return paths, nil
}
