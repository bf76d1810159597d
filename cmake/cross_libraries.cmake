# The libraries that every cross build compiles, from the Debian source packages that cmake/sources.sh has put in
# ITG_SOURCES. A target's own dependencies.cmake adds SDL, and joins them into engine_libraries and tool_libraries.
set(ITG_SOURCES "" CACHE PATH "The unpacked source packages")
set(borrowed "${PROJECT_BINARY_DIR}/borrowed")

# itg_cross_library(NAME INCLUDE_FOLDER PATTERN...): the paths are below ITG_SOURCES.
function(itg_cross_library name include)
  list(TRANSFORM ARGN PREPEND "${ITG_SOURCES}/")
  file(GLOB sources ${ARGN})
  if(NOT sources)
    message(FATAL_ERROR "The source of ${name} is not in '${ITG_SOURCES}'; ./dev players fetches it")
  endif()
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${name} PROPERTIES COMPILE_OPTIONS "-w;-O2;-ffp-contract=off;-ffunction-sections;-fdata-sections"
                                           C_EXTENSIONS ON)
  target_include_directories(${name} SYSTEM PUBLIC "${ITG_SOURCES}/${include}" "${borrowed}")
endfunction()

# Headers that are the same on every system, and must be had without the rest of /usr/include.
file(COPY /usr/include/stb/ /usr/include/xxhash.h /usr/include/GLES3 /usr/include/KHR DESTINATION "${borrowed}")
file(CONFIGURE OUTPUT "${borrowed}/lua5.4-deb-multiarch.h" CONTENT "#define DEB_HOST_MULTIARCH \"\"\n")
file(CONFIGURE OUTPUT "${borrowed}/jansson_private_config.h" CONTENT "")

itg_cross_library(lua lua5.4/src lua5.4/src/l[!u]*.c lua5.4/src/lundump.c lua5.4/src/lutf8lib.c)
target_compile_definitions(lua PRIVATE LUA_COMPAT_5_3)

itg_cross_library(jansson jansson/src jansson/src/*.c)
target_include_directories(jansson SYSTEM PUBLIC "${ITG_SOURCES}/jansson/android")
target_compile_definitions(jansson PRIVATE HAVE_STDINT_H HAVE_UNISTD_H HAVE_GETPID HAVE_ATOMIC_BUILTINS)

itg_cross_library(zstd libzstd/lib libzstd/lib/common/*.c libzstd/lib/compress/*.c libzstd/lib/decompress/*.c)
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)

itg_cross_library(imgui imgui imgui/imgui.cpp imgui/imgui_draw.cpp imgui/imgui_tables.cpp imgui/imgui_widgets.cpp)

add_library(stb STATIC EXCLUDE_FROM_ALL)
foreach(part image image_write truetype rect_pack vorbis)
  string(TOUPPER ${part} name)
  file(CONFIGURE OUTPUT "${borrowed}/stb_${part}.c" CONTENT "#define STB_${name}_IMPLEMENTATION\n#include <stb_${part}.h>\n")
  target_sources(stb PRIVATE "${borrowed}/stb_${part}.c")
endforeach()
set_target_properties(stb PROPERTIES COMPILE_OPTIONS "-w;-O2;-ffp-contract=off;-ffunction-sections" C_EXTENSIONS ON)
target_include_directories(stb SYSTEM PUBLIC "${borrowed}")
