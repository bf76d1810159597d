cmake_minimum_required(VERSION 3.21)
project(Integral VERSION 0.1.0 LANGUAGES C CXX)

option(ITG_WERROR "Treat warnings as errors" OFF)
option(ITG_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/flags.cmake)
include(cmake/dependencies.cmake)
include(cmake/folders.cmake)

# The engine, and the tools that a plain export leaves out.
itg_library(integral_engine FLOORS core sim device runtime)
target_include_directories(integral_engine PUBLIC include src)
target_compile_definitions(integral_engine PUBLIC ITG_VERSION="${PROJECT_VERSION}")
target_link_libraries(integral_engine PUBLIC PkgConfig::ENGINE Threads::Threads m)

itg_library(integral_tools FLOORS tools)
if(TARGET integral_tools)
  target_link_libraries(integral_tools PUBLIC integral_engine PkgConfig::TOOLS)
else()
  add_library(integral_tools ALIAS integral_engine)
endif()

include(cmake/embedded.cmake)

itg_program(integral src/main/cli integral_tools)
itg_program(player src/main/player integral_engine)
itg_program(orbit examples/orbit integral_engine)
itg_program(bench bench integral_tools)

enable_testing()
include(cmake/tests.cmake)
