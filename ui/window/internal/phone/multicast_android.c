#include <jni.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static jobject lock;

// call gives NULL once anything has failed, so that calls can be chained. No JNI call may follow a pending exception.
static jobject call(JNIEnv *env, jobject receiver, bool returns, const char *name, const char *signature, ...) {
	if (receiver == NULL || (*env)->ExceptionCheck(env)) {
		return NULL;
	}
	jmethodID method = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, receiver), name, signature);
	if (method == NULL) {
		return NULL;
	}
	jobject result = receiver;
	va_list arguments;
	va_start(arguments, signature);
	if (returns) {
		result = (*env)->CallObjectMethodV(env, receiver, method, arguments);
	} else {
		(*env)->CallVoidMethodV(env, receiver, method, arguments);
	}
	va_end(arguments);
	return (*env)->ExceptionCheck(env) ? NULL : result;
}

static jobject new_lock(JNIEnv *env, jobject activity) {
	jstring service = (*env)->NewStringUTF(env, "wifi"), tag = (*env)->NewStringUTF(env, "rookery");
	jobject program = call(env, activity, true, "getApplicationContext", "()Landroid/content/Context;");
	jobject wifi = call(env, program, true, "getSystemService", "(Ljava/lang/String;)Ljava/lang/Object;", service);
	jobject made = call(env, wifi, true, "createMulticastLock", "(Ljava/lang/String;)Landroid/net/wifi/WifiManager$MulticastLock;", tag);
	// Uncounted, it may be taken or released twice.
	made = call(env, made, false, "setReferenceCounted", "(Z)V", JNI_FALSE);
	return made == NULL ? NULL : (*env)->NewGlobalRef(env, made);
}

bool hold_multicast_lock(uintptr_t jni, uintptr_t activity, bool held) {
	JNIEnv *env = (JNIEnv *)jni;
	bool done = false;
	if ((*env)->PushLocalFrame(env, 16) == 0) {
		if (lock == NULL) {
			lock = new_lock(env, (jobject)activity);
		}
		done = call(env, lock, false, held ? "acquire" : "release", "()V") != NULL;
		(*env)->PopLocalFrame(env, NULL);
	}
	(*env)->ExceptionClear(env);
	return done;
}
