package desktop

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// The classes and interfaces of the Common Item Dialog, from shobjidl.h.
const (
	openDialogClass = "{DC1C5A9C-E88A-4DDE-A5A1-60F82A20AEF7}"
	openDialogIID   = "{D57C7288-D4AD-4768-BE02-9D969532D960}"
	saveDialogClass = "{C0B4E2F3-BA21-4773-8DBA-335EC946EB8B}"
	saveDialogIID   = "{84BCCD23-5FDE-4CDB-AEA4-AF64B83D78AB}"
	shellItemIID    = "{43826D1E-E718-42EE-BC55-A1E261C37BFE}"
)

// The places of methods in their interfaces' tables.
const (
	release = 2

	dialogShow                = 3
	dialogSetFileTypes        = 4
	dialogSetOptions          = 9
	dialogSetFolder           = 12
	dialogSetFileName         = 15
	dialogSetTitle            = 17
	dialogGetResult           = 20
	dialogSetDefaultExtension = 22
	dialogGetResults          = 27

	itemGetDisplayName = 5
	arrayGetCount      = 7
	arrayGetItemAt     = 8
)

const (
	overwritePrompt = 0x2
	noChangeDir     = 0x8
	pickFolders     = 0x20
	forceFileSystem = 0x40
	multiSelect     = 0x200
	pathMustExist   = 0x800
	fileMustExist   = 0x1000

	fileSystemPath = 0x80058000
	errCancelled   = hresultError(0x800704C7)
)

// comObject is the start of any COM object: a pointer to its table of methods.
type comObject struct{ methods *[32]uintptr }

//go:uintptrescapes
func (o *comObject) call(method int, args ...uintptr) error {
	result, _, _ := syscall.SyscallN(o.methods[method], append([]uintptr{uintptr(unsafe.Pointer(o))}, args...)...)
	return failure(result)
}

func (o *comObject) release() { _ = o.call(release) }

func guid(text string) *windows.GUID {
	id, _ := windows.GUIDFromString(text) // The texts are the constants above.
	return &id
}

func choose(c choice) (paths []string, err error) {
	err = withCOM(func() error {
		paths, err = showDialog(c)
		return err
	})
	if err != nil && !errors.Is(err, errCancelled) {
		return nil, fmt.Errorf("%w: %w", ErrNoDialog, err)
	}
	return paths, nil
}

func showDialog(c choice) ([]string, error) {
	class, iid := openDialogClass, openDialogIID
	if c.kind == newFile {
		class, iid = saveDialogClass, saveDialogIID
	}
	var dialog *comObject
	result, _, _ := ole32.NewProc("CoCreateInstance").Call(uintptr(unsafe.Pointer(guid(class))), 0,
		windows.CLSCTX_INPROC_SERVER, uintptr(unsafe.Pointer(guid(iid))), uintptr(unsafe.Pointer(&dialog)))
	if err := failure(result); err != nil {
		return nil, err
	}
	defer dialog.release()
	if err := prepare(dialog, c); err != nil {
		return nil, err
	}
	if err := dialog.call(dialogShow, uintptr(ownWindow())); err != nil {
		return nil, err
	}
	if c.kind == manyFiles {
		return chosenPaths(dialog)
	}
	var item *comObject
	if err := dialog.call(dialogGetResult, uintptr(unsafe.Pointer(&item))); err != nil {
		return nil, err
	}
	path, err := takePath(item)
	return []string{path}, err
}

// prepare fails only for the options: a dialog without its other touches still serves.
func prepare(dialog *comObject, c choice) error {
	_ = dialog.call(dialogSetTitle, uintptr(unsafe.Pointer(wide(c.title))))
	if c.name != "" {
		_ = dialog.call(dialogSetFileName, uintptr(unsafe.Pointer(wide(c.name))))
		_ = dialog.call(dialogSetDefaultExtension, uintptr(unsafe.Pointer(wide(strings.TrimPrefix(filepath.Ext(c.name), ".")))))
	}
	if patterns := strings.Join(c.patterns, ";"); patterns != "" {
		filter := struct{ name, patterns *uint16 }{wide(patterns), wide(patterns)}
		_ = dialog.call(dialogSetFileTypes, 1, uintptr(unsafe.Pointer(&filter)))
	}
	if c.start != "" {
		var folder *comObject
		result, _, _ := shell32.NewProc("SHCreateItemFromParsingName").Call(uintptr(unsafe.Pointer(wide(filepath.Clean(c.start)))), 0,
			uintptr(unsafe.Pointer(guid(shellItemIID))), uintptr(unsafe.Pointer(&folder)))
		if failure(result) == nil {
			_ = dialog.call(dialogSetFolder, uintptr(unsafe.Pointer(folder)))
			folder.release()
		}
	}
	options := map[choiceKind]uintptr{
		oneFolder: pickFolders,
		oneFile:   fileMustExist,
		manyFiles: fileMustExist | multiSelect,
		newFile:   overwritePrompt,
	}[c.kind]
	return dialog.call(dialogSetOptions, options|noChangeDir|forceFileSystem|pathMustExist)
}

// ownWindow returns the window in front if it is ours, for the dialog to stay above.
func ownWindow() windows.HWND {
	window := windows.GetForegroundWindow()
	var process uint32
	if _, err := windows.GetWindowThreadProcessId(window, &process); err != nil || process != windows.GetCurrentProcessId() {
		return 0
	}
	return window
}

func chosenPaths(dialog *comObject) ([]string, error) {
	var items *comObject
	if err := dialog.call(dialogGetResults, uintptr(unsafe.Pointer(&items))); err != nil {
		return nil, err
	}
	defer items.release()
	var count uint32
	err := items.call(arrayGetCount, uintptr(unsafe.Pointer(&count)))
	paths := make([]string, count)
	for i := 0; i < len(paths) && err == nil; i++ {
		var item *comObject
		if err = items.call(arrayGetItemAt, uintptr(i), uintptr(unsafe.Pointer(&item))); err == nil {
			paths[i], err = takePath(item)
		}
	}
	return paths, err
}

// takePath returns the path of a shell item and releases the item.
func takePath(item *comObject) (string, error) {
	defer item.release()
	var path *uint16
	if err := item.call(itemGetDisplayName, fileSystemPath, uintptr(unsafe.Pointer(&path))); err != nil {
		return "", err
	}
	defer windows.CoTaskMemFree(unsafe.Pointer(path))
	return windows.UTF16PtrToString(path), nil
}
