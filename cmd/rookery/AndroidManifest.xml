<?xml version="1.0" encoding="utf-8"?>
<!-- fyne package takes this in place of its own, which has no leave to use multicast. It adds the icon and the SDK levels. -->
<manifest
	xmlns:android="http://schemas.android.com/apk/res/android"
	package="games.rookery.app"
	android:versionCode="2"
	android:versionName="0.2.0">

	<uses-permission android:name="android.permission.INTERNET" />
	<uses-permission android:name="android.permission.ACCESS_NETWORK_STATE" />
	<uses-permission android:name="android.permission.ACCESS_WIFI_STATE" />
	<uses-permission android:name="android.permission.CHANGE_WIFI_MULTICAST_STATE" />

	<!-- No backups: they would hold the private key, and two copies of a home can forfeit a match. -->
	<application android:label="Rookery" android:allowBackup="false">
		<activity
			android:name="org.golang.app.GoNativeActivity"
			android:label="Rookery"
			android:configChanges="orientation|keyboardHidden|screenSize|uiMode"
			android:exported="true"
			android:theme="@android:style/Theme">
			<meta-data android:name="android.app.lib_name" android:value="Rookery" />
			<intent-filter>
				<action android:name="android.intent.action.MAIN" />
				<category android:name="android.intent.category.LAUNCHER" />
			</intent-filter>
		</activity>
	</application>
</manifest>
