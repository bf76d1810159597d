/* Whether ENet and libsodium are there. Where they are not, absent.c stands in. */
#pragma once

#if defined(_WIN32) || defined(__EMSCRIPTEN__)
#define ITG_HAS_NETWORK 0
#else
#define ITG_HAS_NETWORK 1
#endif
