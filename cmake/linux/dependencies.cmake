find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

set(engine_modules sdl2 lua5.4 jansson stb libzstd libenet libsodium)
pkg_check_modules(ENGINE REQUIRED IMPORTED_TARGET ${engine_modules})
pkg_check_modules(TOOLS REQUIRED IMPORTED_TARGET imgui stb expat zlib libzstd)

add_library(engine_libraries INTERFACE)
target_link_libraries(engine_libraries INTERFACE PkgConfig::ENGINE Threads::Threads m)
add_library(tool_libraries INTERFACE)
target_link_libraries(tool_libraries INTERFACE PkgConfig::TOOLS)
