#!/bin/sh
# Its bytes are part of the stored results.
exec ./sweep_point plain
