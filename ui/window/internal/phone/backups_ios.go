package phone

/*
#cgo LDFLAGS: -framework CoreFoundation
#include <CoreFoundation/CoreFoundation.h>

static Boolean keep_from_backups(const UInt8 *path, CFIndex length) {
	CFURLRef url = CFURLCreateFromFileSystemRepresentation(NULL, path, length, true);
	if (url == NULL) {
		return false;
	}
	Boolean done = CFURLSetResourcePropertyForKey(url, kCFURLIsExcludedFromBackupKey, kCFBooleanTrue, NULL);
	CFRelease(url);
	return done;
}
*/
import "C"

import (
	"os"
	"unsafe"

	"rookery/engine/message"
)

// KeepFromBackups makes a folder, and keeps it out of iCloud. A backup would hold the private key.
func KeepFromBackups(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	path := []byte(dir)
	if C.keep_from_backups((*C.UInt8)(unsafe.Pointer(&path[0])), C.CFIndex(len(path))) == 0 {
		return message.Errorf("iOS will not keep %s, with your key, out of its backups", dir)
	}
	return nil
}
