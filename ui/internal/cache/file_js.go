package cache

// A browser cannot map a file, which bbolt needs, and a guest has few games.
func storeAt(string) store { return memory{} }
