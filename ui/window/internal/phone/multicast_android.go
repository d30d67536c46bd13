package phone

/*
#include <stdbool.h>
#include <stdint.h>

bool hold_multicast_lock(uintptr_t jni, uintptr_t activity, bool held);
*/
import "C"

import (
	"fyne.io/fyne/v2/driver"

	"rookery/engine/message"
)

// HearMulticast takes or releases the lock without which Android's Wi-Fi drops the packets of mDNS. It costs battery
// while it is held.
func HearMulticast(on bool) error {
	return driver.RunNative(func(native any) error {
		android, ok := native.(*driver.AndroidContext)
		if !ok || !bool(C.hold_multicast_lock(C.uintptr_t(android.Env), C.uintptr_t(android.Ctx), C.bool(on))) {
			return message.Errorf("Android will not let this program hear players nearby; invites still work")
		}
		return nil
	})
}
