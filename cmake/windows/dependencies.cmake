# MinGW's own printf and strtod, as Microsoft's round differently. GCC checks formats against Microsoft's all the same.
add_compile_definitions(__USE_MINGW_ANSI_STDIO=1)
add_compile_options(-Wno-format -Wno-format-nonliteral -Wno-format-security -Wno-format-y2k)
# GCC cannot align the stack for AVX on Windows, yet spills to it as if it had.
add_compile_options(-Wa,-muse-unaligned-vector-move)
# As deep a stack as on Linux, and nothing to install beside the program.
add_link_options(-static LINKER:--stack,8388608 LINKER:--gc-sections LINKER:--no-insert-timestamp $<$<CONFIG:Release>:-s>)

include(cmake/cross_libraries.cmake)

# SDL's own CMake takes minutes to find out what its SDL_config_windows.h already says.
set(parts . atomic audio audio/directsound audio/disk audio/dummy audio/wasapi audio/winmm core/windows cpuinfo dynapi
          events file filesystem/windows haptic haptic/windows hidapi joystick joystick/hidapi joystick/virtual
          joystick/windows libm loadso/windows locale locale/windows misc misc/windows power power/windows render sensor
          sensor/windows stdlib thread thread/windows timer timer/windows video video/dummy video/windows video/yuv2rgb)
list(TRANSFORM parts REPLACE ".+" "libsdl2/src/\\0/*.c")
itg_cross_library(sdl libsdl2/include ${parts} libsdl2/src/thread/generic/SDL_syscond.c libsdl2/src/render/*/SDL_render_d3d*.c)
target_include_directories(sdl PRIVATE "${ITG_SOURCES}/libsdl2/src/video/khronos")
target_compile_definitions(sdl PUBLIC SDL_MAIN_HANDLED PRIVATE HAVE_LIBC=1 SDL_RENDER_DISABLED=1 SDL_LEAN_AND_MEAN=1)
target_compile_options(sdl PRIVATE -O1 -fno-strict-aliasing -fwrapv)

# Debian's MinGW lacks the header of Windows.Gaming.Input. XInput, DirectInput and raw input find the same pads.
file(CONFIGURE OUTPUT "${borrowed}/without_gaming_input.h" CONTENT
     "#include <SDL_config.h>\n#undef HAVE_WINDOWS_GAMING_INPUT_H\n#undef SDL_JOYSTICK_WGI\n")
file(GLOB pads "${ITG_SOURCES}/libsdl2/src/joystick/*.c" "${ITG_SOURCES}/libsdl2/src/joystick/windows/*.c")
set_source_files_properties(${pads} PROPERTIES COMPILE_OPTIONS "-include;${borrowed}/without_gaming_input.h")
target_link_libraries(sdl INTERFACE gdi32 imm32 ole32 oleaut32 setupapi shell32 uuid version winmm)

file(CONFIGURE OUTPUT "${borrowed}/expat_config.h" CONTENT
     "#define XML_NS 1\n#define XML_DTD 1\n#define XML_GE 1\n#define XML_CONTEXT_BYTES 1024\n#define BYTEORDER 1234\n")
itg_cross_library(expat expat/expat/lib expat/expat/lib/xmlparse.c expat/expat/lib/xmlrole.c expat/expat/lib/xmltok.c)
target_compile_definitions(expat PUBLIC XML_STATIC)

add_library(engine_libraries INTERFACE)
target_link_libraries(engine_libraries INTERFACE sdl lua jansson stb zstd winpthread)
add_library(tool_libraries INTERFACE)
target_link_libraries(tool_libraries INTERFACE imgui expat -l:libz.a)
