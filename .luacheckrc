-- What src/platform/prelude.lua gives to a platform script.
files["**/platforms/*.lua"].read_globals = {
    "backbone", "bypass", "cabinet", "cluster", "config", "connect", "down", "host", "host_link",
    "link", "param", "peer", "route", "router", "trace", "trace_connect", "up", "zone",
}
