"""Settings, folders, and the YAML that describes the ready crews and tools."""
