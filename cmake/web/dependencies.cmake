set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
include(cmake/cross_libraries.cmake)

# The page is the window, the input devices and the sound card, so SDL is wanted only to read WAV files.
itg_cross_library(sdl libsdl2/include libsdl2/src/SDL_error.c libsdl2/src/SDL_hints.c libsdl2/src/SDL_log.c
                  libsdl2/src/audio/*.c libsdl2/src/atomic/*.c libsdl2/src/file/*.c libsdl2/src/stdlib/*.c
                  libsdl2/src/thread/*.c libsdl2/src/thread/generic/*.c)
target_compile_options(sdl PRIVATE -fwrapv)

add_library(engine_libraries INTERFACE)
target_link_libraries(engine_libraries INTERFACE sdl lua jansson stb zstd)
add_library(tool_libraries INTERFACE)
target_link_libraries(tool_libraries INTERFACE imgui)

# Of these only the files that end in _web.c are built, which stand in for the rest.
set(ITG_REPLACED src/device/platform/ src/device/audio/speaker src/runtime/script/watchdog src/tools/import/ src/tools/export/)
