"""The extents and attributes of each annotation scheme, cut from one parse."""
