find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

pkg_check_modules(ENGINE REQUIRED IMPORTED_TARGET sdl2 lua5.4 jansson stb libzstd)
pkg_check_modules(TOOLS REQUIRED IMPORTED_TARGET imgui stb expat zlib libzstd)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
