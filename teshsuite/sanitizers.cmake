# Given to cmake -C, adds the types of build Sanitized and Fuzz.
set(sanitizers "-g1 -fsanitize=address,undefined -fno-sanitize-recover=all")
set(CMAKE_C_FLAGS_SANITIZED "-O0 ${sanitizers}" CACHE STRING "" FORCE)
set(CMAKE_C_FLAGS_FUZZ "-O1 ${sanitizers} -fsanitize=fuzzer-no-link" CACHE STRING "" FORCE)
